// Gives points, counts those that were too small to count, and tells the GM of a new rank.
import { notify } from "../../host/notify.ts";
import { enqueue } from "../../host/queue.ts";
import { t } from "../../host/text.ts";
import { RANGES, requireInRange } from "../../rules/basics/limits.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import type { LogEntry } from "../../rules/log/entry.ts";
import type { AwardedPoints, PointsRequest } from "../../rules/log/points.ts";
import { type Award, rankAt, ranksReached, type Track } from "../../rules/points/track.ts";
import { type Change, type CommitOptions, commitUnwatched, commitWithinQueue } from "../../store/commit/commit.ts";
import { requireGm } from "../../store/commit/permission.ts";
import { isInForce } from "../../store/commit/undoable.ts";
import { type AffinityDocument, isActor, keyOf } from "../../store/flags/documents.ts";
import { Log } from "../../store/log/log.ts";
import { recordValue } from "../../store/values.ts";
import { requireNpc } from "../attitudes/require-npc.ts";
import { keyBehind } from "../people/aliases.ts";
import { party } from "../people/lists.ts";
import { personAt } from "../people/people.ts";
import { isNpc } from "../people/roles.ts";
import { nameAt, nameOf } from "../visibility/names.ts";
import { UNCOUNTED, type Uncounted } from "./record-kinds.ts";
import { earnerOn, standingOn, trackOf } from "./tracks.ts";
import { earnerName, moveText, rankName, uncountedText } from "./wording.ts";

/** @throws {Refusal} If the faction or the NPC has no track. */
export function requireTrack(doc: AffinityDocument): Track {
  const track = trackOf(doc);
  if (!track) throw new Refusal("noTrack", { name: nameOf(doc) });
  return track;
}

/** Addresses an award to some characters or aliases. */
export const requestFor = (subjects: readonly string[], award: Award): PointsRequest => ({
  ...award,
  subjects,
  party: party().map(keyOf),
});

/** Says that someone has come to another rank, and what the ranks that they have passed on the way there earn. */
function newRankText(doc: AffinityDocument, { subject, from, to }: AwardedPoints): string[] | null {
  const track = trackOf(doc);
  const rank = track ? rankAt(track, to) : undefined;
  if (!track || rank === rankAt(track, from)) return null;
  const words = { name: earnerName(subject), holder: nameOf(doc) };
  if (!rank) return [t("points.noLongerRanked", words)];
  const passed = ranksReached(track, to).filter((each) => !ranksReached(track, from).includes(each));
  const earned = passed.flatMap(({ earns }) => (earns ? t("points.earned", { earns }) : []));
  return [t("points.reached", { ...words, rank: rankName(track, rank) }), ...earned];
}

/** Says what some points did: each total that moved, and each new rank. */
export const awardedTexts = (doc: AffinityDocument, awarded: readonly AwardedPoints[]): string[] =>
  awarded
    .filter(({ counted }) => counted)
    .flatMap((move) => [
      moveText(move.subject, { points: move.from }, { points: move.to }),
      ...(newRankText(doc, move) ?? []),
    ]);

/** Tells the GM who made some changes of each rank that they led to, and of points that did not count. */
export function announceRanks(changes: readonly Change[]): void {
  for (const { id, doc, awarded } of changes) {
    const uncounted = awarded.length > 0 && recordValue(doc, UNCOUNTED, id);
    const texts = awarded.flatMap((move) => newRankText(doc, move) ?? []);
    if (uncounted) texts.push(uncountedText(uncounted));
    if (texts.length > 0) notify("info", texts.join(" "));
  }
}

/** Makes the options of a change that adds points, or refuses if they cannot be added. */
function awarding(doc: AffinityDocument, subjects: readonly string[], award: Award): CommitOptions {
  requireGm();
  if (isActor(doc)) requireNpc(doc);
  for (const key of subjects) {
    const person = personAt(keyBehind(key));
    if (!person || isNpc(person)) throw new Refusal("notEarner", { name: nameAt(key) });
  }
  if (!requireTrack(doc).pool && subjects.length === 0) throw new Refusal("noCharacter");
  return { cause: "points", award: requestFor(subjects, award) };
}

/** Runs a change of points in the document's queue, so that nothing comes between reading them and changing them. */
const withRanksTold = (doc: AffinityDocument, work: () => Promise<Change>): Promise<Change> =>
  enqueue(keyOf(doc), async () => {
    const change = await work();
    announceRanks([change]);
    return change;
  });

/** Adds points toward some characters or aliases, or once to the pool, as one change. */
export const addPoints = (
  doc: AffinityDocument,
  subjects: readonly string[],
  award: Award,
  { reason }: Pick<CommitOptions, "reason"> = {},
): Promise<Change> =>
  withRanksTold(doc, () => commitWithinQueue(doc, [], { ...awarding(doc, subjects, award), reason }));

/** Brings the points of some characters, who all have the same, to a total. */
export const setPoints = (doc: AffinityDocument, subjects: readonly string[], total: number): Promise<Change> =>
  withRanksTold(doc, () => {
    const track = requireTrack(doc);
    const { points } = standingOn(doc, track, earnerOn(track, subjects[0] ?? ""));
    requireInRange("total", total, [track.floor, track.ceiling ?? RANGES.points[1]]);
    return commitUnwatched(doc, [], awarding(doc, subjects, { points: total - points }));
  });

/** Lists the entries of the changes that have counted the points of another after all, whether or not they stand. */
const countingEntries = (log: Log, id: string): LogEntry[] =>
  log.ownEntriesWith("parent", id).filter(({ cause }) => cause === "points");

/**
 * Gives the points of one change that have not counted on a document. Its record alone does not say, since a Redo or a
 * backup may have brought that back while the points that were counted all the same still stand.
 */
export function uncountedOn(doc: AffinityDocument, id: string): Uncounted | null {
  const uncounted = recordValue(doc, UNCOUNTED, id);
  const log = new Log(doc);
  return uncounted && !countingEntries(log, id).some((entry) => isInForce(log, entry)) ? uncounted : null;
}

/** Counts the points that the change with this id gave and that did not count. Undoing that change undoes this too. */
export const countAnyway = (doc: AffinityDocument, id: string): Promise<Change> =>
  withRanksTold(doc, () => {
    const uncounted = uncountedOn(doc, id);
    if (!uncounted) throw new Refusal("alreadyCounted");
    const { points, subjects } = uncounted;
    return commitUnwatched(doc, [], {
      ...awarding(doc, subjects, { points }),
      parent: id,
      put: UNCOUNTED.put(null, id),
      reason: new Log(doc).reason(id),
    });
  });

/**
 * Lists the ids of the changes that have counted the points of another on some documents. It goes by that change's entry,
 * since a backup leaves out a record that is empty.
 */
export const countingIdsOf = (id: string, docs: readonly AffinityDocument[]): string[] =>
  docs
    .map((doc) => new Log(doc))
    .filter((log) => log.ownEntry(id)?.parts[UNCOUNTED.path(id)])
    .flatMap((log) => countingEntries(log, id).map((entry) => entry.id));
