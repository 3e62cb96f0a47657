// Format 1 kept all factions in one world setting. This reads each as the records of a document of its own.
import type { Cause } from "../../../rules/basics/causes.ts";
import type { DegreeMove, RecordChange } from "../../../rules/log/entry.ts";
import { attitudePath, detailPath, type RecordPath, type RecordValues } from "../../../rules/log/records.ts";
import { DEFAULT_RULE_SET } from "../../../rules/sets/in-use.ts";
import { factionKey } from "../../schemas/keys.ts";
import type { Flags } from "../../schemas/leaves.ts";
import { COPIED_ENTRIES, type CopiedEntry } from "../../schemas/own-kinds.ts";
import { addEntry, addRecords } from "./output.ts";
import { type Unit, unitOf } from "./records.ts";
import { factionIdFor, FactionsSchema, type FormerFaction, readFormer } from "./schemas.ts";

const LISTED_PATH = "details/listed";
const NAME_PATH = "details/name";

/** A faction of format 1 as records. `id` is that of the journal entry which it becomes. */
interface ConvertedFaction extends Unit {
  id: string;
  name: string;
}

const valuesOf = (faction: FormerFaction | undefined): RecordValues => ({
  [LISTED_PATH]: faction ? true : null,
  [NAME_PATH]: faction?.name,
  [detailPath("default")]: faction?.default,
  ...Object.fromEntries(
    Object.entries(faction?.degrees ?? {}).map(([key, permanent]) => [attitudePath(key), { permanent }]),
  ),
});

/** Turns a faction's history into copied entries, which are shown but cannot be undone. */
function copiedEntriesOf({ id, history, default: defaultDegree }: FormerFaction): RecordValues {
  const entries = history.map(({ time, subject, from, to }, index): [string, CopiedEntry] => {
    const unset = (subject === null ? null : defaultDegree) ?? "neutral";
    const move: DegreeMove = { from: from ?? unset, to: to ?? unset };
    const relationCause = to ? "set" : "follow";
    const cause = subject === null ? "default" : relationCause;
    const moves = { [subject ?? "default"]: [move] };
    return [
      COPIED_ENTRIES.path(`${id}L${index}`),
      { time, at: index - history.length, by: null, cause, rules: DEFAULT_RULE_SET.id, status: "stands", moves },
    ];
  });
  return Object.fromEntries(entries);
}

/**
 * Converts the setting's factions, and any deleted one whose deletion can still be undone.
 *
 * @throws {Refusal} If the setting is damaged, or newer.
 */
function convertFactions(raw: unknown): ConvertedFaction[] {
  const { factions, undo } = readFormer(FactionsSchema, raw) ?? { factions: [], undo: null };
  const latest = new Map([...(undo?.before ?? []), ...factions].map((faction) => [faction.id, faction]));
  return [...latest.values()].map((faction) => {
    const before = undo?.before.find(({ id }) => id === faction.id);
    const values = {
      ...valuesOf(faction),
      ...copiedEntriesOf(faction),
      [LISTED_PATH]: factions.includes(faction) || null,
    };
    const was = before ? { ...valuesOf(before), ...copiedEntriesOf(before) } : { ...values, [LISTED_PATH]: null };
    const isPending = undo && (before ?? undo.added.includes(faction.id));
    return {
      id: factionIdFor(faction.id),
      name: faction.name,
      ...unitOf(values, isPending ? { id: undo.id, was } : undefined),
    };
  });
}

/** Works out the cause of the one change to a faction that could be undone, from the records that it touched. */
function causeOfPending(parts: Record<RecordPath, RecordChange>): Cause {
  const listed = parts[LISTED_PATH];
  if (listed) return listed.before?.value ? "factionRemoved" : "factionAdded";
  return NAME_PATH in parts ? "factionRenamed" : "set";
}

/**
 * Gives the journal entry that each of the setting's factions becomes, with its flags in format 2.
 *
 * @throws {Refusal} If the setting is damaged, or newer.
 */
export const factionsAsJournals = (raw: unknown): { id: string; name: string; flags: Flags }[] =>
  convertFactions(raw).map(({ id, name, slots, pending }) => {
    const flags: Flags = { faction: [{ v: 2, id }] };
    addRecords(flags, slots);
    if (pending) {
      const { parts } = pending;
      const header = { on: factionKey(id), time: 0, timestamp: -1, by: null, rules: DEFAULT_RULE_SET.id };
      addEntry(flags, {
        ...header,
        id: pending.id,
        cause: causeOfPending(parts),
        multiDocument: true,
        undone: false,
        parts,
      });
    }
    return { id, name, flags };
  });
