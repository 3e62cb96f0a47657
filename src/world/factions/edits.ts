// Making, renaming, deleting and setting factions. Each is an ordinary change to the faction's journal entry.
import { t } from "../../host/text.ts";
import type { Cause } from "../../rules/causes.ts";
import type { Degree } from "../../rules/degrees.ts";
import { requireLength } from "../../rules/limits.ts";
import { type Detail, detailPath } from "../../rules/log/records.ts";
import { plainName } from "../../rules/plain-name.ts";
import type { Command } from "../../rules/reduce.ts";
import { Refusal } from "../../rules/refusal.ts";
import { type Change, commit } from "../changes/commit.ts";
import { requireGm } from "../changes/permission.ts";
import { queued } from "../changes/queue.ts";
import { factions, upgradeFactions } from "../storage/factions.ts";
import { blankFaction, factionJournal, type Journal, makeJournals } from "../storage/journal.ts";

export { factionProblems, factions } from "../storage/factions.ts";

function checkedName(typed: string, id?: string): string {
  const name = typed.trim();
  requireLength("name", name);
  if (!name || factions().some((other) => other.id !== id && plainName(other.name) === plainName(name)))
    throw new Refusal("nameTaken", { name });
  return name;
}

/** In one queue, so that two quick requests cannot take the same name. */
const onFactions = (work: () => Promise<Change>): Promise<Change> =>
  queued("factions", async () => {
    requireGm();
    await upgradeFactions();
    return work();
  });

export function requireFaction(id: string): Journal {
  const journal = factionJournal(id);
  if (!journal) throw new Refusal("unknownActor", { name: t("traits.faction") });
  return journal;
}

const putDetail = (id: string, cause: Cause, detail: Detail, value: unknown): Promise<Change> =>
  commit(requireFaction(id), [], { cause, put: { [detailPath(detail)]: { value } } });

export const addFaction = (name: string): Promise<Change> =>
  onFactions(async () => {
    const id = foundry.utils.randomID();
    await makeJournals([blankFaction(id, checkedName(name))]);
    return putDetail(id, "factionAdded", "listed", true);
  });

export const renameFaction = (id: string, name: string): Promise<Change> =>
  onFactions(async () => putDetail(id, "factionRenamed", "name", checkedName(name, id)));

/** It is only marked as removed, and its members keep its id, so that Undo gives them their faction back. */
export const removeFaction = (id: string): Promise<Change> =>
  onFactions(async () => putDetail(id, "factionRemoved", "listed", null));

/** Sets a faction's degree toward a subject, or with a null subject its default. A null degree unsets it. */
export function setFactionDegree(id: string, subject: string | null, degree: Degree | null): Promise<Change> {
  const toward = (key: string): Command =>
    degree ? { type: "set", subject: key, degree } : { type: "follow", subject: key };
  return onFactions(async () =>
    commit(requireFaction(id), [subject === null ? { type: "traits", traits: { default: degree } } : toward(subject)]),
  );
}
