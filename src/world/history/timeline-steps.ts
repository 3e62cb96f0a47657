// Reads documents' logs as steps that can be taken back one at a time, for the timeline of a relation.
import { peek } from "../../host/unknown-values.ts";
import { PERMANENT_CAUSES } from "../../rules/basics/causes.ts";
import type { Degree } from "../../rules/basics/degrees.ts";
import type { ResentmentDrop } from "../../rules/engine/standing.ts";
import { compareNewestFirst, type LogEntry, movesBySubject, netMove, subjectIn } from "../../rules/log/entry.ts";
import {
  attitudePath,
  detailPath,
  INHERITANCE_PATHS,
  type RecordContent,
  type RecordPath,
  type Records,
  subjectOf,
} from "../../rules/log/records.ts";
import type { Log } from "../../store/log/log.ts";
import { isCopy } from "../../store/log/past-values.ts";
import { LISTED } from "../people/record-kinds.ts";

/** A document that bears on the degree: the holder, an unlinked token's actor, or a faction. */
export interface TimelineSource {
  log: Log;
  /** The document's records. They start as they are today, and are overwritten as each step is taken back. */
  records: Records;
}

/** One change to one source. */
export interface TimelineStep extends Pick<LogEntry, "id" | "timestamp" | "time" | "cause" | "rules"> {
  source: TimelineSource;
  reason: string;
  /** What the source's records held before the change. */
  before: Record<RecordPath, RecordContent>;
}

const LISTED_PATH = LISTED.path();

/** Makes the content of an attitude record that holds only a permanent degree. */
export const permanentAttitude = (permanent: Degree): RecordContent => ({ value: { permanent } });

/** Reads what an entry stored for Undo: the attitude toward a subject or, with null, the default and the factions. */
function storedBefore(entry: LogEntry, subject: string | null): TimelineStep["before"] | null {
  const contents: TimelineStep["before"] = {};
  for (const [path, { before }] of Object.entries(entry.parts)) {
    if (!before) continue;
    if (subject === null) {
      if (INHERITANCE_PATHS.includes(path)) contents[path] = before;
    } else if (path === attitudePath(subjectOf(path) ?? "") && subjectIn(entry, path) === subject) {
      // The entry's own path may name someone who has since been merged into the subject.
      contents[attitudePath(subject)] = before;
    }
  }
  return Object.keys(contents).length > 0 ? contents : null;
}

/** Works out the earlier degree from an entry's moves, for one that stored nothing for Undo, such as an imported one. */
function inferredBefore(entry: LogEntry, subject: string | null): TimelineStep["before"] | null {
  const move = netMove(entry, movesBySubject(entry).get(subject) ?? []);
  if (!move || move.unmoved) return null;
  if (subject === null) return { [detailPath("default")]: { value: move.from } };
  const isPermanent = PERMANENT_CAUSES.includes(move.cause ?? entry.cause);
  return isPermanent ? { [attitudePath(subject)]: permanentAttitude(move.from) } : null;
}

/** Lists, newest first, the changes in force on an attitude toward a subject or, with null, on the default and factions. */
export function stepsIn(log: Log, subject: string | null): Omit<TimelineStep, "source">[] {
  return [...log.entries(subject)]
    .filter((entry) => log.statusToward(entry, subject) === "stands" && !isCopy(log, entry))
    .flatMap((entry) => {
      const before = storedBefore(entry, subject) ?? inferredBefore(entry, subject);
      return before ? { ...entry, reason: log.reason(entry.id, subject), before } : [];
    });
}

export const stepsOn = (source: TimelineSource, subject: string | null): TimelineStep[] =>
  stepsIn(source.log, subject).map((step) => ({ ...step, source }));

/** Gives the step that deleted a faction, if there is one, since its members followed it until then. */
export function factionRemovalSteps(source: TimelineSource): TimelineStep[] {
  const entry = source.log.entry(source.log.latestIdOn(LISTED_PATH) ?? "");
  if (entry?.cause !== "factionRemoved") return [];
  return [{ ...entry, source, reason: "", before: { [LISTED_PATH]: { value: true } } }];
}

/** Added to a timestamp, this sorts a step after that timestamp's change and before the next millisecond's. */
const HALF_A_MILLISECOND = 0.5;

/**
 * Makes up a timestamp for a resentment drop, which has only a world time. The drop goes after the change that left
 * the resentment, and after every other step up to its world time, but before the next change to the same attitude.
 */
function timestampOfDrop(
  drop: ResentmentDrop,
  origin: TimelineStep,
  next: TimelineStep | undefined,
  steps: readonly TimelineStep[],
): number {
  const limit = next?.timestamp ?? Infinity;
  const earlier = steps.filter(({ timestamp, time }) => time <= drop.time && timestamp < limit);
  const latest = earlier.reduce((max, { timestamp }) => Math.max(max, timestamp), origin.timestamp);
  return latest + HALF_A_MILLISECOND;
}

/**
 * Makes a step for each time that resentment lowered a source's degree, since those have no log entries.
 * `pendingDrop` is one that is due after the newest change, and has not been stored yet.
 */
export function resentmentSteps(
  source: TimelineSource,
  subject: string,
  steps: readonly TimelineStep[],
  pendingDrop: ResentmentDrop | null,
): TimelineStep[] {
  const path = attitudePath(subject);
  const attitudeSteps = steps.filter((step) => step.source === source && path in step.before).sort(compareNewestFirst);
  return attitudeSteps.flatMap((step, index): TimelineStep | [] => {
    const next = attitudeSteps[index - 1];
    const drop = !next && pendingDrop ? pendingDrop : source.log.resentmentDrop(subject, step.id);
    if (!drop) return [];
    const hadOwnDegree = PERMANENT_CAUSES.includes(step.cause) || peek(step.before[path]?.value, "permanent");
    return {
      ...step,
      timestamp: timestampOfDrop(drop, step, next, steps),
      time: drop.time,
      cause: "resentment",
      reason: "",
      before: { [path]: hadOwnDegree ? permanentAttitude(drop.from) : { value: null } },
    };
  });
}
