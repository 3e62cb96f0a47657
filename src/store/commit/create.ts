// Makes the documents that a change needs: actors, factions' journal entries, and items of the archive.
import { MODULE } from "../../host/module.ts";
import { runAndReport } from "../../host/notify.ts";
import { shortListText } from "../../host/text.ts";
import { peek } from "../../host/unknown-values.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import { createInSystem } from "../../systems/new-actors.ts";
import { addToArchive, type NewArchiveItem, ON_PURPOSE, removeFromArchive } from "../archive/items.ts";
import { archivedAt, archiveItemAt, liveOrArchivedAt } from "../flags/documents.ts";
import { ownFlags } from "../flags/flags.ts";
import { ensureModuleFolder } from "../records/folders.ts";
import { createJournals, type NewJournal } from "../records/journals.ts";
import { awaitWrite } from "../records/write.ts";
import { factionKey, keyOfUuid } from "../schemas/keys.ts";
import { type Flags, leavesOf } from "../schemas/leaves.ts";

/** The data of a new actor, as Foundry takes it. */
export type ActorData = { _id: string; name: string } & Record<string, unknown>;

export interface NewDocuments {
  actors?: readonly ActorData[];
  journals?: readonly NewJournal[];
  archived?: readonly NewArchiveItem[];
}

/** Gives the flags with which a document starts. One that has been here before gets its records back from the archive. */
function firstFlagsFor(key: string): Flags {
  const archived = archivedAt(key);
  return archived ? (ownFlags(archived) as Flags) : {};
}

/** Creates all of the actors or none, in the module's folder unless they name another that exists. */
async function createActors(actors: readonly ActorData[]): Promise<void> {
  if (actors.length === 0) return;
  const isFiled = ({ folder }: ActorData): boolean => game.folders.has(String(folder));
  const folder = actors.every(isFiled) ? null : await ensureModuleFolder("Actor");
  const data = actors.map((actor) => {
    const flags = firstFlagsFor(keyOfUuid(`Actor.${actor._id}`));
    const withRecords = Object.keys(flags).length > 0 && { flags: { ...(actor.flags as object), [MODULE]: flags } };
    return { ...actor, ...(!isFiled(actor) && { folder }), ...withRecords } as Actor.CreateData;
  });
  const names = (listed: readonly ActorData[]): string => shortListText(listed.map(({ name }) => name));
  try {
    await awaitWrite(names(actors), createInSystem(data));
    const refused = actors.filter(({ _id }) => !game.actors.has(_id));
    if (refused.length > 0) throw new Refusal("cancelled", { name: names(refused) });
  } catch (error) {
    const created = actors.map(({ _id }) => _id).filter((id) => game.actors.has(id));
    if (created.length > 0) await awaitWrite(names(actors), Actor.implementation.deleteDocuments(created, ON_PURPOSE));
    throw error;
  }
}

const wasDeletedByUndo = (key: string): boolean => peek(archiveItemAt(key), "about", 0, "why") === "undone";

/** Makes whichever of some documents are missing. If it cannot make the actors, it leaves no new journal entry. */
export async function createDocuments({ actors = [], journals = [], archived = [] }: NewDocuments): Promise<void> {
  const newJournals = journals
    .filter(({ id }) => !game.journal.has(id))
    .map((journal) => ({
      ...journal,
      patch: { ...leavesOf(firstFlagsFor(factionKey(journal.id))), ...journal.patch },
    }));
  await createJournals(newJournals);
  try {
    await addToArchive(archived.filter(({ key }) => !liveOrArchivedAt(key) || wasDeletedByUndo(key)));
    await createActors(actors.filter(({ _id }) => !game.actors.has(_id)));
  } catch (error) {
    // Report the first failure, and ignore one in tidying up: a blank journal entry that stays is not a faction.
    await JournalEntry.deleteDocuments(
      newJournals.map(({ id }) => id),
      ON_PURPOSE,
    ).catch(() => null);
    throw error;
  }
  const keys = [...actors.map(({ _id }) => keyOfUuid(`Actor.${_id}`)), ...journals.map(({ id }) => factionKey(id))];
  await runAndReport(() => removeFromArchive(keys.filter(wasDeletedByUndo)));
}
