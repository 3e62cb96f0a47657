// The archive: the records and logs of documents that are no longer in the world, or are not in it yet. Each is an item
// in the world journal's flags, and is read as an `ArchivedDocument`.
import * as v from "valibot";
import { MODULE } from "../../host/module.ts";
import { isPlainObject, peek } from "../../host/unknown-values.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import {
  archivedAt,
  type ArchivedDocument,
  archiveItemAt,
  archiveItems,
  liveDocumentAt,
  liveTokenAt,
} from "../flags/documents.ts";
import { keysAt, ownFlags } from "../flags/flags.ts";
import { STAMP, withoutOldFlags } from "../migrations/convert.ts";
import { ensureWorldJournal, findWorldJournal } from "../records/journals.ts";
import { mergedKeyIn } from "../records/raw-flags.ts";
import { allPathsIn } from "../records/read.ts";
import { type Patch, writeFlags } from "../records/write.ts";
import { isTokenKey } from "../schemas/keys.ts";
import { kindAt } from "../schemas/kinds.ts";
import { finite, personKey, unwrap, wrap } from "../schemas/schemas.ts";

/** What the archive says of a document, beside its flags. */
export const AboutSchema = v.object({
  name: v.string(),
  img: v.nullish(v.string()),
  role: v.picklist(["npc", "character", "neither", "faction"]),
  /**
   * Why it is here. `replaced` is a document whose data was overwritten, until its records are put back. `undone` is one
   * that Undo deleted, and `awaited` is someone in a backup who does not exist in this world yet.
   */
  why: v.picklist(["deleted", "replaced", "undone", "awaited"]),
  /** The world time and the real time at which it came here. */
  time: v.optional(finite),
  at: v.optional(finite),
  /** For an unlinked token, its actor's key and name, and its scene's name. */
  actor: v.optional(personKey),
  actorName: v.optional(v.string()),
  scene: v.optional(v.string()),
  /** For a document that Undo deleted, the rest of its data as JSON, from which Redo makes it again. */
  source: v.optional(v.string()),
});
export type About = v.InferOutput<typeof AboutSchema>;

export interface NewArchiveItem {
  key: string;
  about: About;
  /** Its flags, in the current format. */
  flags?: unknown;
}

/** The option with which the module deletes a document itself, so that it is neither guarded nor made again. */
export const ON_PURPOSE = { [MODULE]: "deleted" } as object;

export const isOnPurpose = (options: unknown): boolean => peek(options, MODULE) === "deleted";

/** Reads what the archive says of a document. One whose description is damaged is still there, under its name. */
export function aboutArchived(doc: ArchivedDocument): About {
  const about = unwrap(AboutSchema, peek(archiveItemAt(doc.id), "about"));
  return about && !(about instanceof Refusal) ? about : { name: doc.name, role: "npc", why: "deleted" };
}

/** Lists every item, including those whose documents are back in the world and are about to get their records. */
export const archiveContents = (): ArchivedDocument[] => keysAt(archiveItems()).flatMap((key) => archivedAt(key) ?? []);

/** Lists the archived documents that stand in for one which is missing from the world. */
export const archivedDocuments = (): ArchivedDocument[] =>
  archiveContents().filter(({ id }) => !(isTokenKey(id) ? liveTokenAt(id) : liveDocumentAt(id)));

/** Tells whether Same person has merged an archived person into someone else, who now has their story. */
export const isMergedAway = (doc: ArchivedDocument): boolean => mergedKeyIn(ownFlags(doc), () => doc.id) !== null;

/** Tells whether an archived document has any record with a value. One whose every change is undone has none. */
export function hasAnyValue(doc: ArchivedDocument): boolean {
  const flags = ownFlags(doc);
  return allPathsIn(flags).some(
    (path) => !kindAt(path)?.isHistory && peek(flags, ...path.split("/"), 0, "value") != null,
  );
}

/** Stores some documents' records in the archive, in one update. */
export async function addToArchive(items: readonly NewArchiveItem[]): Promise<void> {
  if (items.length === 0) return;
  const patch = items.map(({ key, about, flags }) => [
    `archive.${key}`,
    {
      about: wrap({ time: game.time.worldTime, at: Date.now(), ...about }),
      flags: { ...withoutOldFlags(isPlainObject(flags) ? flags : {}), ...STAMP },
    },
  ]);
  await writeFlags(await ensureWorldJournal(), Object.fromEntries(patch) as Patch);
}

/** Removes items from the archive for good. */
export async function removeFromArchive(keys: readonly string[]): Promise<void> {
  const journal = findWorldJournal();
  if (journal && keys.length > 0)
    await writeFlags(journal, Object.fromEntries(keys.map((key) => [`archive.${key}`, null])));
}

/** Notes that something has been removed for good, so that it is not archived again, nor its id given to another. */
export const noteRemoval = async (key: string): Promise<void> =>
  writeFlags(await ensureWorldJournal(), { [`removed.${key}`]: wrap({}) });

export const wasRemovedForGood = (key: string): boolean =>
  peek(findWorldJournal(), "flags", MODULE, "removed", key) != null;
