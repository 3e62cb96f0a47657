// Notices when a document that holds the module's data is deleted or overwritten, and has its records kept.
//
// Foundry fires no hook for a token that goes with its scene, or for a document that is replaced under its id, and an
// update's hook does not say what was there before. So each GM's client remembers every document's flags, and compares
// them with the world after anything that may have removed some. The active GM's client then does the writing.
import { MODULE } from "../../host/module.ts";
import { notify, reportError, runAndReport } from "../../host/notify.ts";
import { enqueue } from "../../host/queue.ts";
import { shortListText, t } from "../../host/text.ts";
import { isPlainObject, peek } from "../../host/unknown-values.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import { features } from "../features.ts";
import { allTokens, archivedAt, liveDocumentAt, liveTokenAt, type Person, tokenOf } from "../flags/documents.ts";
import { keysAt, ownFlags, storedDeltaFlags, storedFlags } from "../flags/flags.ts";
import { FlagsLog } from "../log/log.ts";
import { currentFlags, withoutOldFlags } from "../migrations/convert.ts";
import {
  connectLostJournals,
  type Journal,
  moduleJournalById,
  moduleJournals,
  type NewJournal,
  remakeLostJournals,
} from "../records/journals.ts";
import { allPathsIn } from "../records/read.ts";
import { mayReplaceRecords } from "../records/updates.ts";
import { factionIdIn, isFactionKey, isTokenKey, keyOfUuid } from "../schemas/keys.ts";
import { type Flags, leavesOf } from "../schemas/leaves.ts";
import {
  type About,
  aboutArchived,
  addToArchive,
  isOnPurpose,
  type NewArchiveItem,
  wasRemovedForGood,
} from "./items.ts";
import { keysNamedInWorld } from "./mentions.ts";
import { hasLostFlags, newerThanKept, putFlagsBack, returnArchivedRecords } from "./put-back.ts";
import { archiveSpareCopies, dropArchivedCopies, keepSpareCopies } from "./spare-copies.ts";

type Token = TokenDocument.Implementation;
type Watched = Person | Token | Journal;

/** A document's flags as they were stored when it was last seen. */
interface Seen {
  doc: Watched;
  flags: unknown;
  /** Its name at that time. An update that overwrites the flags may overwrite that too. */
  name: string;
  /** For a token, the name of its actor, who may be deleted along with it. */
  actorName: string | undefined;
}

/** What has gone: flags in the current format, and the real time at which that was noticed. */
interface Loss extends Seen {
  timestamp: number;
}

const lastSeen = new Map<string, Seen>();
/** What has gone and is not in the archive yet. Every GM's client keeps it, in case it has to take over. */
const pending = new Map<string, Loss>();
const RETRY_MS = 15_000;
let isLookDue = false;

const keyOfWatched = (doc: Watched): string => keyOfUuid(doc.uuid ?? "");

function flagsOfWatched(doc: Watched): unknown {
  if (doc.documentName === "Token") return storedDeltaFlags(doc);
  return doc.documentName === "Actor" || moduleJournalById(doc.id ?? "") ? storedFlags(doc) : undefined;
}

const watchedAt = (key: string): Watched | null => (isTokenKey(key) ? liveTokenAt(key) : liveDocumentAt(key));

function remember(doc: Watched): void {
  const flags = flagsOfWatched(doc);
  if (!isPlainObject(flags) || doc.pack) return;
  lastSeen.set(keyOfWatched(doc), {
    doc,
    flags,
    name: doc.name,
    actorName: doc.documentName === "Token" ? doc.baseActor?.name : undefined,
  });
}

const lossOf = (key: string, seen: Seen): Loss => ({
  ...seen,
  flags: withoutOldFlags(currentFlags(seen.flags, () => key) as Flags),
  timestamp: Date.now(),
});

/** Notes that some flags have gone. They take the place of an earlier loss only if they had got all of that back. */
function noteLoss(key: string, seen: Seen): void {
  const loss = lossOf(key, seen);
  if (!hasLostFlags(pending.get(key)?.flags, loss.flags)) pending.set(key, loss);
}

/** Looks again at the archived tokens whose actors have gone. A write that was on its way reaches one with no hook. */
function noteLateWrites(): void {
  for (const token of allTokens().filter(({ baseActor }) => !baseActor)) {
    const key = keyOfWatched(token);
    const flags = flagsOfWatched(token);
    const archived = archivedAt(key);
    if (archived && isPlainObject(flags) && !pending.has(key))
      noteLoss(key, { doc: token, flags, name: token.name, actorName: aboutArchived(archived).actorName });
  }
}

/** Compares what was last seen with the world, and notes what has gone. */
function findLosses(): void {
  isLookDue = false;
  for (const [key, seen] of lastSeen) {
    const doc = watchedAt(key);
    const flags = doc && flagsOfWatched(doc);
    if (flags === seen.flags) continue;
    lastSeen.delete(key);
    if (!doc || hasLostFlags(seen.flags, flags)) noteLoss(key, seen);
    if (doc) remember(doc);
  }
  noteLateWrites();
  for (const [key, { flags }] of pending) {
    const doc = watchedAt(key);
    const archived = archivedAt(key);
    const holders = [doc && currentFlags(flagsOfWatched(doc), () => key), archived && ownFlags(archived)];
    // Another client may have put it in the archive, or back on its document.
    if (holders.some((holder) => holder && !hasLostFlags(flags, holder))) pending.delete(key);
  }
}

/** Tells whether flags have anything that is their document's own. A copy of another's, with no change since, has not. */
function hasOwnStory(flags: unknown, key: string): boolean {
  const owners = keysAt(flags, "log").map((id) => peek(flags, "log", id, "change", 0, "on"));
  return owners.length > 0 ? owners.includes(key) : allPathsIn(flags).length > 0;
}

/** Says what the archive is to note of a person. Null for one that is not worth keeping. */
export function describeForArchive(doc: Person | Token, actorName?: string): Omit<About, "why"> | null {
  if (doc.documentName === "Actor") {
    const role = features().roleToArchive(doc);
    return role && { name: doc.name, img: doc.img, role };
  }
  if (peek(doc.parent, "flags", MODULE, "selfTest")) return null;
  const actor = keyOfUuid(`Actor.${doc.actorId}`);
  return { name: doc.name, img: doc.texture.src, role: "npc", actor, actorName, scene: doc.parent?.name };
}

/**
 * Leaves out the records that would take a change or an Undo away from the archive, if it has this document already.
 * Their entries are still kept, and read as overwritten.
 */
function withoutChangesInArchive(key: string, flags: unknown): unknown {
  const archived = archivedAt(key);
  if (!archived) return flags;
  const there = ownFlags(archived);
  const log = new FlagsLog(flags, key);
  const isChangedThere = newerThanKept(key, there, flags, aboutArchived(archived).at ?? Infinity);
  /** Tells whether a crossing write has, in these flags, overwritten the change that the archive has on a record. */
  function overwritesArchive(names: readonly string[]): boolean {
    const last = names[0] !== "log" && peek(there, ...names, 0, "last");
    const entry = typeof last === "string" && log.ownEntry(last);
    return !!entry && !entry.undone && log.positionOn(names.join("/"), entry) === "off";
  }
  const isWanted = (path: string): boolean => !isChangedThere(path) && !overwritesArchive(path.split("."));
  return foundry.utils.expandObject(
    Object.fromEntries(Object.entries(leavesOf(flags)).filter(([path]) => isWanted(path))),
  );
}

function itemsFor(losses: readonly [string, Loss][]): NewArchiveItem[] {
  let named: Set<string> | undefined;
  return losses.flatMap(([key, { doc, flags, actorName, timestamp }]) => {
    if (doc.documentName === "JournalEntry") return [];

    const isLive = watchedAt(key) !== null;
    const about = describeForArchive(doc, actorName);
    if (!about) return [];
    // An actor with no story of its own is kept for its name, if the story of others needs that.
    const isNamed = (): boolean => !isLive && doc.documentName === "Actor" && (named ??= keysNamedInWorld()).has(key);
    // A check notes a meeting on a character with no entry, so even a copy of one may have something of its own.
    const mayHaveMet = isLive && about.role === "character";
    if (!hasOwnStory(flags, key) && !mayHaveMet && !isNamed()) return [];
    return {
      key,
      flags: withoutChangesInArchive(key, flags),
      about: { ...about, at: timestamp, why: isLive ? "replaced" : "deleted" },
    } as const;
  });
}

/** Lists the module's journal entries that have been deleted and are not back yet, as they are to be made again. */
const lostJournals = (): NewJournal[] =>
  [...pending]
    .filter(([key]) => isFactionKey(key) && !watchedAt(key))
    .map(([key, { doc, flags }]) => ({
      id: factionIdIn(key),
      name: doc.name,
      patch: leavesOf(flags),
      source: doc.toObject(),
    }));

/** Makes the module's journal entries again, or puts their flags back. */
async function restoreJournals(losses: readonly [string, Loss][]): Promise<void> {
  if (losses.length === 0) return;
  await remakeLostJournals();
  for (const [key, loss] of losses) {
    const journal = game.journal.get(factionIdIn(key));
    // It may have been deleted again in the meantime.
    if (!journal) continue;
    await putFlagsBack(journal, loss.flags, loss.timestamp, { name: loss.name });
    forget(key, loss);
  }
  notify("info", t("archive.madeAgain", { names: shortListText(losses.map(([, { doc }]) => doc.name)) }));
}

/** Forgets a loss that has been kept. The same document may have been lost again while that was being written. */
function forget(key: string, loss: Loss): void {
  if (pending.get(key) === loss) pending.delete(key);
}

/** Stores all that has gone, and puts back the records of whatever has returned. */
async function keepLosses(): Promise<void> {
  // The journal entries come first, since the archive itself is in one.
  await restoreJournals([...pending].filter(([key]) => isFactionKey(key)));
  const losses = [...pending].filter(([key]) => !isFactionKey(key));
  // This client's changes to those who are in the archive already must arrive before it is compared with.
  await enqueue(losses.map(([key]) => key).filter(archivedAt), async () => {
    await addToArchive(itemsFor(losses));
  });
  for (const [key, loss] of losses) forget(key, loss);
  dropArchivedCopies();
  await returnArchivedRecords();
}

async function keepLossesIfDue(): Promise<void> {
  findLosses();
  dropArchivedCopies();
  // The active GM may have joined after a deletion, and know nothing of it. Another GM waits, and then takes over.
  const isOverdue = [...pending.values()].some(({ timestamp }) => Date.now() - timestamp >= RETRY_MS);
  if (!game.user.isActiveGM && !isOverdue) {
    if (pending.size > 0) retryTimer = setTimeout(() => void reviewArchive(), RETRY_MS);
    return;
  }
  await keepLosses();
}

/**
 * Keeps at once whatever this client has seen go, without leaving that to the active GM. Await it before deciding that
 * a document is missing and making it afresh, since that one would start without its records.
 */
export const keepLossesNow = (): Promise<void> =>
  enqueue("archive", async () => {
    findLosses();
    if (pending.size > 0) await keepLosses();
  });

let nextReview: Promise<void> | null = null;
let retryTimer: ReturnType<typeof setTimeout> | undefined;

/**
 * Archives what has gone from the world, and puts back what has returned to it. Any number of calls at one time make one
 * review, and each resolves when that is over. A failed write is reported, and tried again later.
 */
export function reviewArchive(): Promise<void> {
  if (!game.user.isGM) return Promise.resolve();
  // The review may have to wait for an earlier one's writes, and the documents may change again meanwhile.
  if (!isLookDue) queueMicrotask(findLosses);
  isLookDue = true;
  nextReview ??= enqueue("archive", async () => {
    nextReview = null;
    clearTimeout(retryTimer);
    await keepLossesIfDue().catch((error: unknown) => {
      reportError(error);
      if (error instanceof Refusal && error.code === "writeFailed")
        retryTimer = setTimeout(() => void reviewArchive(), RETRY_MS);
    });
  });
  return nextReview;
}

/** Starts to watch every document. A token whose actor was deleted while no GM was watching is archived now. */
export function startWatching(): void {
  if (!game.user.isGM) return;
  connectLostJournals(lostJournals);
  const tokens = allTokens().filter((token) => token.baseActor || !wasRemovedForGood(keyOfWatched(token)));
  for (const doc of [...game.actors, ...tokens, ...moduleJournals()]) remember(doc);
  void runAndReport(() => enqueue("archive", archiveSpareCopies));
  void reviewArchive();
}

/** What this client has begun to delete. It is copied after a moment, so that a deletion of many is copied once. */
const beingDeleted = new Map<string, Seen>();

function copyBeingDeleted(): void {
  const items = itemsFor([...beingDeleted].map(([key, seen]) => [key, lossOf(key, seen)]));
  beingDeleted.clear();
  keepSpareCopies(items.map((item) => ({ ...item, about: { ...item.about, why: "deleted" } })));
}

/** Call this just before this client deletes an actor, a token, a scene or a folder. */
export function watchDeleting(deleted: object, options: unknown): void {
  if (isOnPurpose(options)) return;
  function goesAlong(doc: Watched): boolean {
    const top = doc.documentName === "Token" ? doc.parent : doc;
    const folders = top?.folder && peek(options, "deleteContents") ? [top.folder, ...top.folder.ancestors] : [];
    return [doc, top, ...folders].some((each) => each === deleted);
  }
  const going = [...lastSeen].filter(([, { doc }]) => goesAlong(doc));
  if (going.length > 0 && beingDeleted.size === 0) setTimeout(copyBeingDeleted);
  for (const [key, seen] of going) beingDeleted.set(key, seen);
}

/** Call this with documents that have been made. One may have taken the place of another, or be back from the archive. */
export function watchCreated(docs: readonly Watched[]): void {
  if (!game.user.isGM) return;
  const isKnown = (key: string): boolean => lastSeen.has(key) || pending.has(key) || archivedAt(key) !== null;
  if (docs.map(keyOfWatched).some(isKnown)) void reviewArchive();
  for (const doc of docs) if (!lastSeen.has(keyOfWatched(doc))) remember(doc);
}

/** Call this when a document has been updated. An update that only merges records into its flags loses none. */
export function watchUpdated(updated: Watched, changed: object, options: unknown): void {
  if (!game.user.isGM) return;
  const doc = (updated.documentName === "Actor" && tokenOf(updated)) || updated;
  if (mayReplaceRecords(changed, options)) watchCreated([doc]);
  else remember(doc);
}

/** Call this when an actor or a journal entry has been deleted. Tokens and scenes need only `reviewArchive`. */
export function watchDeleted(doc: Person | Journal, options: unknown): void {
  if (!game.user.isGM || doc.pack) return;
  const key = keyOfWatched(doc);
  if (isOnPurpose(options)) lastSeen.delete(key);
  else if (doc.documentName === "Actor" && !lastSeen.has(key))
    pending.set(key, { doc, flags: {}, name: doc.name, actorName: undefined, timestamp: Date.now() });
  void reviewArchive();
}
