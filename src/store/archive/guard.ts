// Stops a deletion or an overwrite that would lose the module's data. Each function is for one of Foundry's `pre`
// hooks, and a guard returns false to cancel.
import { MODULE } from "../../host/module.ts";
import { notify } from "../../host/notify.ts";
import { t } from "../../host/text.ts";
import { isPlainObject, peek } from "../../host/unknown-values.ts";
import { unlessRefused } from "../../rules/basics/refusal.ts";
import type { Person } from "../flags/documents.ts";
import { deltaFlags, ownFlags, storedFlags } from "../flags/flags.ts";
import { needsConverting } from "../migrations/convert.ts";
import { type Journal, moduleJournalById, moduleJournals } from "../records/journals.ts";
import { allPathsIn } from "../records/read.ts";
import { mayReplaceRecords, mergedFlags } from "../records/updates.ts";
import { isOwnWrite } from "../records/write.ts";
import { unpackRecord } from "../schemas/entries.ts";
import { formatOfLeaf, leavesOf } from "../schemas/leaves.ts";
import { FORMAT } from "../schemas/schemas.ts";
import { isOnPurpose } from "./items.ts";
import { hasLostFlags } from "./put-back.ts";

/** The archive is written by a GM's client, so with no GM online a document's records would be gone for good. */
function allowUnlessNoGm(doc: { name: string; pack: string | null }, losesRecords: () => boolean): boolean {
  if (game.users.activeGM || doc.pack || !losesRecords()) return true;
  notify("warn", t("archive.needsGm", { name: doc.name }));
  return false;
}

const holdsData = (flags: unknown): boolean => allPathsIn(flags).length > 0;

export const guardActorDeletion = (actor: Person): boolean => allowUnlessNoGm(actor, () => holdsData(ownFlags(actor)));

export const guardTokenDeletion = (token: TokenDocument.Implementation): boolean =>
  allowUnlessNoGm(token, () => holdsData(deltaFlags(token)));

/** Guards against an update that replaces an actor's flags, as an importer's does. */
export const guardActorUpdate = (actor: Person, changed: object, options: unknown): boolean =>
  allowUnlessNoGm(actor, () => {
    if (!mayReplaceRecords(changed, options) || !holdsData(ownFlags(actor))) return false;
    const flags = peek(changed, "==flags") ?? peek(changed, "flags");
    return flags !== undefined && hasLostFlags(storedFlags(actor), peek(flags, MODULE) ?? peek(flags, `==${MODULE}`));
  });

/** Tells whether a leaf that is being merged into some flags is from a copy of them, made before they were last changed. */
function isOutOfDate(flags: unknown, path: readonly string[], leaf: unknown): boolean {
  if (needsConverting(flags) || peek(flags, ...path) === undefined) return false;
  const format = formatOfLeaf(leaf);
  if (path[0] === "log") return leaf === null || format === FORMAT;
  const last = peek(leaf, 0, "last");
  const isKnown = typeof last !== "string" || peek(flags, "log", last) != null;
  return (
    isKnown &&
    format === FORMAT &&
    unlessRefused(
      () => unpackRecord(path.join("/"), leaf) !== null,
      () => false,
    )
  );
}

/** Takes out of someone else's update whatever would turn a record back, as `actor.update(olderCopy)` would. */
export function dropOutOfDateRecords(doc: Person | Journal, changed: object, options: unknown): void {
  const merged = mergedFlags(changed);
  if (isOwnWrite(options) || doc.pack || peek(options, "recursive") === false) return;
  for (const [dotted, leaf] of Object.entries(leavesOf(merged))) {
    const path = dotted.split(".");
    const parent = peek(merged, ...path.slice(0, -1));
    if (isPlainObject(parent) && isOutOfDate(storedFlags(doc), path, leaf))
      Reflect.deleteProperty(parent, path.at(-1) ?? "");
  }
}

/** Guards against a new actor that takes the place of one with the same id. */
export function guardActorCreation(actor: Person, options: unknown): boolean {
  const replaced = peek(options, "keepId") && !actor.pack ? game.actors.get(actor.id ?? "") : undefined;
  return !replaced || allowUnlessNoGm(replaced, () => hasLostFlags(storedFlags(replaced), storedFlags(actor)));
}

/** Tells whether a deletion would remove one of the module's own journal entries, other than by the module's wish. */
export const isGuardedJournal = (journal: Journal, options: unknown): boolean =>
  !journal.pack && !isOnPurpose(options) && moduleJournalById(journal.id ?? "") !== null;

/** Guards against deleting a folder with its contents, when the module's journal entries are among them. */
export function guardFolderDeletion(folder: Folder.Implementation, options: unknown): boolean {
  if (!peek(options, "deleteContents")) return true;
  const isInside = ({ folder: own }: Journal): boolean =>
    own === folder || own?.ancestors.includes(folder as Folder.Stored) === true;
  if (!moduleJournals().some(isInside)) return true;
  notify("warn", t("archive.folderGuarded", { name: folder.name }));
  return false;
}
