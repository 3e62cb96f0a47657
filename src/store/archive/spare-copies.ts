// Keeps a copy, in the GM's browser, of what they are deleting until the archive has it. The archive is written only after
// the deletion, so a connection that is lost between the two would otherwise lose the story.
import * as v from "valibot";
import { saveSetting, setting } from "../../host/settings.ts";
import { archivedAt, liveDocumentAt, liveTokenAt } from "../flags/documents.ts";
import { isTokenKey } from "../schemas/keys.ts";
import { AboutSchema, addToArchive, type NewArchiveItem, wasRemovedForGood } from "./items.ts";

const CopySchema = v.object({ world: v.string(), key: v.string(), about: AboutSchema, flags: v.optional(v.unknown()) });
type SpareCopy = v.InferOutput<typeof CopySchema>;

const allCopies = (): SpareCopy[] => setting("spareCopies").filter((copy) => v.is(CopySchema, copy));

/** One browser may open several worlds, and a copy of a world has the same keys as its original. */
const isOfThisWorld = ({ world }: SpareCopy): boolean => world === game.world.id;

/** Drops some of this world's copies, and adds others. A browser whose storage is full must not hold up the archive. */
function replaceCopies(isDropped: (copy: SpareCopy) => boolean, added: readonly NewArchiveItem[] = []): void {
  const copies = allCopies();
  const kept = copies.filter((copy) => !(isOfThisWorld(copy) && isDropped(copy)));
  if (kept.length === copies.length && added.length === 0) return;
  const world = game.world.id;
  saveSetting("spareCopies", [...kept, ...added.map((item) => ({ ...item, world }))]).catch(console.warn);
}

export function keepSpareCopies(items: readonly NewArchiveItem[]): void {
  const added = items.filter(({ key }) => !archivedAt(key));
  const keys = new Set(added.map(({ key }) => key));
  replaceCopies(({ key }) => keys.has(key), added);
}

export const dropArchivedCopies = (): void => replaceCopies(({ key }) => archivedAt(key) !== null);

/** Archives the copies that an earlier visit has left, of whoever is now neither in the world nor in the archive. */
export async function archiveSpareCopies(): Promise<void> {
  const isInWorld = (key: string): boolean => (isTokenKey(key) ? liveTokenAt(key) : liveDocumentAt(key)) !== null;
  const isLost = ({ key }: SpareCopy): boolean => !isInWorld(key) && !archivedAt(key) && !wasRemovedForGood(key);
  replaceCopies((copy) => !isLost(copy));
  await addToArchive(allCopies().filter(isOfThisWorld).filter(isLost));
  dropArchivedCopies();
}
