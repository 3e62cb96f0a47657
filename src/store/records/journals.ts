// Finds and creates the module's journal entries: one for each faction, and the world journal for changes that touch
// nobody.
import { MODULE } from "../../host/module.ts";
import { enqueue } from "../../host/queue.ts";
import { t } from "../../host/text.ts";
import { peek } from "../../host/unknown-values.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import { type AffinityDocument, WORLD_JOURNAL_ID } from "../flags/documents.ts";
import { storedFlags } from "../flags/flags.ts";
import { STAMP } from "../migrations/convert.ts";
import { wrap } from "../schemas/schemas.ts";
import { createUnlessPresent, ensureModuleFolder } from "./folders.ts";

export type Journal = JournalEntry.Implementation;

/** Tells whether a journal entry is a faction's. Its flag holds the entry's own id, so a duplicate is not a faction. */
const isFaction = (journal: Journal): boolean => peek(storedFlags(journal), "faction", 0, "id") === journal.id;

export const factionJournal = (id: string): Journal | null => {
  const journal = game.journal.get(id);
  return journal && isFaction(journal) ? journal : null;
};

/** Lists the factions' journal entries, including those of deleted factions. */
export const factionJournals = (): Journal[] => game.journal.filter(isFaction);

export const moduleJournalById = (id: string): Journal | null =>
  factionJournal(id) ?? (id === WORLD_JOURNAL_ID ? (game.journal.get(id) ?? null) : null);

export const moduleJournals = (): Journal[] =>
  game.journal.filter((journal) => isFaction(journal) || journal.id === WORLD_JOURNAL_ID);

export interface NewJournal {
  id: string;
  name: string;
  /** Its flags, by their dotted paths below the module's scope. */
  patch: Record<string, unknown>;
  /** For an entry that is made again, the rest of the data that it had. */
  source?: object;
}

/** Creates whichever of these journal entries are missing, in the module's folder. Players get no ownership of them. */
async function createMissing(wanted: readonly NewJournal[]): Promise<void> {
  const missing = (): NewJournal[] => wanted.filter(({ id }) => !game.journal.has(id));
  if (missing().length === 0) return;
  const title = t("common.title");
  const folder = await ensureModuleFolder("JournalEntry");
  const data = missing().map(({ id, name, patch, source }) => ({
    ...source,
    _id: id,
    name,
    folder,
    ownership: { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.NONE },
    flags: {
      ...(peek(source, "flags") as object),
      [MODULE]: foundry.utils.expandObject({ ...patch, ...STAMP }) as Record<string, unknown>,
    },
  }));

  // Foundry replaces a document whose id is taken, as happens when another GM has just made the same one. The archive's
  // watch then puts back whatever they had stored on it.
  const create = (): Promise<unknown> => JournalEntry.createDocuments(data, { keepId: true });
  await createUnlessPresent(title, () => missing().length === 0, create);
}

let lostJournals = (): NewJournal[] => [];

/** Lets the archive's watch say which journal entries have been deleted and are yet to be made again, with their data. */
export function connectLostJournals(list: () => NewJournal[]): void {
  lostJournals = list;
}

/**
 * Makes again, by one write, the journal entries that this client has seen deleted. Await it before deciding that a
 * faction or the world journal does not exist.
 */
export const remakeLostJournals = (): Promise<void> => enqueue("lost journals", () => createMissing(lostJournals()));

/**
 * Creates whichever of some new journal entries are missing.
 *
 * @throws {Refusal} If one is not new, but has been deleted with its data. That one is made again instead.
 */
export async function createJournals(wanted: readonly NewJournal[]): Promise<void> {
  const lost = lostJournals().find(({ id }) => wanted.some((journal) => journal.id === id));
  if (!lost) return createMissing(wanted);
  await remakeLostJournals();
  throw new Refusal("cancelled", { name: lost.name });
}

/** Gives the flag that marks the journal entry with this id as a faction's. */
const factionFlag = (id: string): Record<string, unknown> => ({ faction: wrap({ id }) });

/**
 * Describes a new faction's journal entry. The faction does not exist for the GM until a change sets `listed` on it.
 */
export const blankFaction = (id: string, name: string): NewJournal => ({ id, name, patch: factionFlag(id) });

export const findWorldJournal = (): Journal | undefined => game.journal.get(WORLD_JOURNAL_ID);

/** Leaves the people and the factions among some documents. */
export const withoutWorldJournal = (docs: readonly AffinityDocument[]): AffinityDocument[] =>
  docs.filter((doc) => doc !== findWorldJournal());

/** Gives the world journal, and creates it first if it is missing. */
export async function ensureWorldJournal(): Promise<Journal> {
  if (!findWorldJournal()) await remakeLostJournals();
  await createJournals([{ id: WORLD_JOURNAL_ID, name: t("common.ownJournal"), patch: {} }]);
  return game.journal.get(WORLD_JOURNAL_ID, { strict: true });
}
