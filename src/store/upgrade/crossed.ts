// Puts back what an upgrade has overwritten. An upgrade is made from what its GM had seen, so it may replace a record that
// was written while it was on its way. Its GM may be gone by then, so every GM's client remembers such writes.
//
// Putting back is marked as an upgrade too. If it is itself overtaken by a later write, that is put back in its turn.
import { dequal } from "dequal";
import { MODULE } from "../../host/module.ts";
import { runAndReport } from "../../host/notify.ts";
import { enqueueFirst } from "../../host/queue.ts";
import { isPlainObject, peek } from "../../host/unknown-values.ts";
import { type AffinityDocument, keyOf, liveDocumentAt, tokenOf } from "../flags/documents.ts";
import { ownFlags, storedFlags } from "../flags/flags.ts";
import { convertFlags, needsConverting } from "../migrations/convert.ts";
import { mayReplaceRecords } from "../records/updates.ts";
import { writeFlags } from "../records/write.ts";
import { type Flags, formatOfLeaf, leavesOf, setLeaf } from "../schemas/leaves.ts";
import { FORMAT } from "../schemas/schemas.ts";

/** The option that marks an update as the upgrade's, which changes nothing that anyone reads. */
export const AS_UPGRADE = { [MODULE]: "upgrade" };

export const isUpgradeWrite = (options: unknown): boolean => peek(options, MODULE) === "upgrade";

/** For each document that an upgrade may reach, the flags that anything else has written to it, in the current format. */
const written = new WeakMap<object, Flags>();

/** Gives the object under which a document is remembered. Foundry may build a token's actor anew, and keeps the token. */
const holderOf = (doc: AffinityDocument): object => tokenOf(doc) ?? doc;

/** Puts back whatever an upgrade has overwritten on a document, before any change that is waiting can start from that. */
export const putBackOverwritten = (given: AffinityDocument): Promise<void> =>
  enqueueFirst(keyOf(given), async () => {
    const doc = liveDocumentAt(keyOf(given));
    // A document with no stamp is yet to be upgraded, and is looked at after that.
    if (!doc || needsConverting(storedFlags(doc))) return;
    const overwritten = Object.entries(leavesOf(written.get(holderOf(doc)))).filter(
      ([path, leaf]) => path !== "format" && !dequal(leaf, peek(storedFlags(doc), ...path.split(".")) ?? null),
    );
    if (overwritten.length > 0) await writeFlags(doc, Object.fromEntries(overwritten), {}, AS_UPGRADE);
  });

/** Remembers what an update has written. After one that brings old records or removes any, that is all of the flags. */
function remember(doc: AffinityDocument, changed: object, options: unknown): void {
  const stored = storedFlags(doc);
  if (mayReplaceRecords(changed, options)) {
    const converted = isPlainObject(stored) ? convertFlags(stored, keyOf(doc)) : {};
    written.set(holderOf(doc), foundry.utils.deepClone(converted));
    return;
  }
  const flags = written.get(holderOf(doc)) ?? {};
  for (const [path, leaf] of Object.entries(leavesOf(peek(changed, "flags", MODULE))))
    setLeaf(flags, path.split("."), leaf, true);
}

/** Gives what has been written to a document in the current format before any upgrade, perhaps before this GM joined. */
function writtenBeforeUpgrade(doc: AffinityDocument): Flags {
  const stored = storedFlags(doc);
  if (!needsConverting(stored)) return {};
  const flags: Flags = {};
  for (const [path, leaf] of Object.entries(leavesOf(stored))) {
    const names = path.split(".");
    // A record that converting changes or drops is not kept, since putting it back would undo that.
    if (formatOfLeaf(leaf) === FORMAT && dequal(leaf, peek(ownFlags(doc), ...names))) setLeaf(flags, names, leaf);
  }
  return flags;
}

/** Starts to remember the writes to a document, since an upgrade of it may be on its way. */
export function expectUpgrade(doc: AffinityDocument): void {
  if (!written.has(holderOf(doc))) written.set(holderOf(doc), writtenBeforeUpgrade(doc));
}

function onUpdated(doc: AffinityDocument, changed: object, options: unknown): void {
  if (doc.pack) return;
  // Several GMs may be upgrading at once, so one upgrade's arrival does not mean that no other is on its way.
  if (isUpgradeWrite(options) || needsConverting(storedFlags(doc))) expectUpgrade(doc);
  if (isUpgradeWrite(options)) void runAndReport(() => putBackOverwritten(doc));
  else if (written.has(holderOf(doc))) remember(doc, changed, options);
}

let isWatching = false;

/** Has a GM's client watch for writes that cross an upgrade, if it is not doing so already. */
export function watchForCrossedUpgrades(): void {
  if (isWatching || !game.user.isGM) return;
  isWatching = true;
  Hooks.on("updateActor", onUpdated);
  Hooks.on("updateJournalEntry", onUpdated);
}
