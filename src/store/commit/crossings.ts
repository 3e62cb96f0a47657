// Notices when another GM's write has overwritten one of this client's. Foundry has no lock, so of two writes that cross
// the later wins. The GM who made the earlier is told, and can make it again.
import { dequal } from "dequal";
import { notify } from "../../host/notify.ts";
import { joinFirstSentences, t } from "../../host/text.ts";
import { chainedPaths } from "../../rules/log/entry.ts";
import type { RecordPath, RecordValues } from "../../rules/log/records.ts";
import { features } from "../features.ts";
import { type AffinityDocument, keyOf } from "../flags/documents.ts";
import { Log } from "../log/log.ts";
import { keysIn, kindAt } from "../schemas/kinds.ts";

/** Writes cross only while both are on their way, so a change is watched for no longer than this. */
const WATCH_MS = 300_000;

interface WatchedChange {
  doc: AffinityDocument;
  id: string;
  /** What the change put in place outside the rules. Nothing is lost where the other GM put the same. */
  values: RecordValues;
  makeAgain(lostPaths: readonly RecordPath[]): Promise<unknown>;
}

/** A change of this client's that was overwritten. */
export interface Crossing {
  /** A key that is unique among the crossings. */
  key: string;
  text: string;
  /** What each GM stored in the records that were lost, where the kind of record can say. */
  versions: { mine: string; theirs: string }[];
  makeAgain(): Promise<unknown>;
  dismiss(): void;
}

const watched = new Map<string, (WatchedChange & { since: number })[]>();
const crossed = new Map<string, WatchedChange>();

const recentOn = (key: string): (WatchedChange & { since: number })[] =>
  (watched.get(key) ?? []).filter(({ since }) => since > Date.now() - WATCH_MS);

/** How many of a document's latest changes are watched, so that a long run of them costs no more for each. */
const MOST_WATCHED = 20;

export function watchForCrossing(change: WatchedChange): void {
  const key = keyOf(change.doc);
  const others = recentOn(key).filter(({ id }) => id !== change.id);
  watched.set(key, [...others, { ...change, since: Date.now() }].slice(-MOST_WATCHED));
}

function lostPathsOf({ doc, id, values }: WatchedChange, log = new Log(doc)): RecordPath[] {
  const entry = log.ownEntry(id);
  if (!entry || entry.undone) return [];
  const isSame = (path: RecordPath): boolean => values[path] !== undefined && dequal(log.value(path), values[path]);
  return chainedPaths(entry).filter((path) => log.positionOn(path, entry) === "off" && !isSame(path));
}

function textOf({ doc, id }: WatchedChange): string {
  const log = new Log(doc);
  const entry = log.ownEntry(id);
  return t("attention.crossed", {
    name: features().nameOf(doc),
    change: entry ? features().describeChange(log, entry) : "",
  });
}

function versionsOf(change: WatchedChange): Crossing["versions"] {
  const log = new Log(change.doc);
  return lostPathsOf(change, log).flatMap((path) => {
    const describe = kindAt(path)?.describe;
    if (!describe || !(path in change.values)) return [];
    const lineFor = (value: unknown): string => (value == null ? "" : describe(value, keysIn(path)));
    return { mine: lineFor(change.values[path]), theirs: lineFor(log.value(path)) };
  });
}

/** Looks at a document that someone has updated, and tells the GM of each change of theirs that it has just lost. */
export function noticeCrossings(doc: AffinityDocument): boolean {
  const key = keyOf(doc);
  if (!watched.has(key)) return false;
  const log = new Log(doc);
  const lost = recentOn(key).filter((change) => lostPathsOf(change, log).length > 0);
  const rest = recentOn(key).filter((change) => !lost.includes(change));
  if (rest.length > 0) watched.set(key, rest);
  else watched.delete(key);
  for (const change of lost) crossed.set(`${key} ${change.id}`, change);
  if (lost.length > 0) notify("warn", joinFirstSentences(lost.map(textOf)));
  return lost.length > 0;
}

/** Lists this client's changes that were overwritten, and that the GM has yet to make again or to dismiss. */
export const crossings = (): Crossing[] =>
  [...crossed]
    .filter(([, change]) => lostPathsOf(change).length > 0)
    .map(([key, change]) => ({
      key,
      text: textOf(change),
      versions: versionsOf(change),
      async makeAgain() {
        await change.makeAgain(lostPathsOf(change));
        crossed.delete(key);
      },
      dismiss: () => crossed.delete(key),
    }));
