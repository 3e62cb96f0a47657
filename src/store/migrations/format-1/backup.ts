// Converts an export from format 1, which held each person's flags as they were stored, to format 2.
import { isPlainObject, peek } from "../../../host/unknown-values.ts";
import { unlessRefused } from "../../../rules/basics/refusal.ts";
import { detailPath } from "../../../rules/log/records.ts";
import { toCopiedEntry } from "../../schemas/entries.ts";
import { type Flags, formatOfLeaf, leavesOf } from "../../schemas/leaves.ts";
import { formerEntries } from "./entries.ts";
import { factionsAsJournals } from "./factions.ts";
import { convertFormat1Flags } from "./flags.ts";
import { impliedMeeting } from "./meetings.ts";
import { formerKeys } from "./records.ts";
import { factionIdFor } from "./schemas.ts";

const entriesOf = (value: unknown): [string, unknown][] => Object.entries(isPlainObject(value) ? value : {});

/** Lists the values of the records in some flags of format 2. One that could not be converted is left as it is. */
function recordsIn(flags: Flags): Flags {
  const { attitudes, lies, details, reasons, past } = flags;
  const records = Object.entries(leavesOf({ attitudes, lies, details, reasons, past })).flatMap(([path, leaf]) => {
    if (leaf == null || peek(leaf, 0, "follows")) return [];
    return [[path.replaceAll(".", "/"), formatOfLeaf(leaf) === 2 ? peek(leaf, 0, "value") : leaf]];
  });
  return Object.fromEntries(records) as Flags;
}

function convertPerson(key: string, flags: unknown): Flags {
  // Flags that are no object are damaged, and so is a default that is a list.
  if (!isPlainObject(flags)) return { records: { [detailPath("default")]: [flags] }, log: {} };
  const entries = [...formerEntries(flags, key).values()].map((entry) => [entry.id, toCopiedEntry(entry, "stands")]);
  return { records: recordsIn(convertFormat1Flags(flags, key)), log: Object.fromEntries(entries) as Flags };
}

function convertFactions(raw: unknown): Flags {
  const convert = (): Flags =>
    Object.fromEntries(factionsAsJournals(raw).map(({ id, flags }) => [id, { records: recordsIn(flags), log: {} }]));
  return unlessRefused(convert, () => ({
    [factionIdFor("")]: { records: { [detailPath("default")]: [raw] }, log: {} },
  }));
}

/** Lists who must have met whom. The file does not say who is a character, so the import picks those out. */
function meetingsIn({ names, records }: Flags): Flags[] {
  const people = entriesOf(names).map(([key]): [string, unknown] => [key, peek(records, key)]);
  const subjects = new Set(
    people.flatMap(([, flags]) => [...formerKeys(flags, "relations"), ...formerKeys(flags, "ledger")]),
  );
  const mayBeCharacters = people.filter(([key, flags]) => subjects.has(key) || peek(flags, "profile") == null);
  return mayBeCharacters.flatMap((character) =>
    people.flatMap((npc) => {
      const meeting = npc !== character && impliedMeeting(character, npc);
      return meeting ? { character: character[0], npc: npc[0], ...meeting } : [];
    }),
  );
}

export function convertFormat1Backup({ records, factions, ...file }: Flags): Flags {
  const lastKnownNames = entriesOf(records)
    .flatMap(([, flags]) => entriesOf(peek(flags, "relations")))
    .map(([subject, relation]) => [subject, peek(relation, 0, "name")])
    .filter(([, name]) => name && typeof name === "string");
  return {
    ...file,
    format: 2,
    gone: Object.fromEntries(lastKnownNames) as Flags,
    people:
      isPlainObject(records) &&
      Object.fromEntries(entriesOf(records).map(([key, flags]) => [key, convertPerson(key, flags)])),
    factions: convertFactions(factions),
    meetings: meetingsIn({ names: file.names, records }),
  };
}
