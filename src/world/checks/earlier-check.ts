// Reads from an NPC's log what an earlier check did and what has come after it, for the rules to take it back.
import { dequal } from "dequal";
import { ruleSet } from "../../host/rule-set.ts";
import { PERMANENT_CAUSES } from "../../rules/basics/causes.ts";
import { type Degree, readAs } from "../../rules/basics/degrees.ts";
import { ALL_SKILLS } from "../../rules/basics/skills.ts";
import { actionOf } from "../../rules/engine/check.ts";
import type { Command } from "../../rules/engine/reduce.ts";
import { type Attitude, NO_ATTITUDE } from "../../rules/engine/state.ts";
import type { EarlierCheck } from "../../rules/engine/take-back.ts";
import type { LogEntry } from "../../rules/log/entry.ts";
import { attitudePath, type AttitudeValue, type RecordPath, subjectOf } from "../../rules/log/records.ts";
import type { Log } from "../../store/log/log.ts";
import { valueAfter } from "../../store/log/past-values.ts";
import { rulesContext } from "../clock/rules-context.ts";

const asAttitude = (value: unknown): Attitude => ({ ...NO_ATTITUDE, ...(value as AttitudeValue | null) });

/** Gives an attitude as a change found it, and as the change left it. */
function aroundChange(log: Log, entry: LogEntry, path: RecordPath): Pick<EarlierCheck, "before" | "after"> {
  const old = entry.parts[path]?.before;
  return { before: asAttitude(old?.value), after: asAttitude(old && valueAfter(log, entry, path)) };
}

/**
 * Gives an attitude without what a check that has been taken back had left in it. A good day that stayed because a
 * second check had earned it too is then that second check's own.
 */
function withoutCheck(attitude: Attitude, { before, after }: Pick<EarlierCheck, "before" | "after">): Attitude {
  const marks = attitude.marks.filter((day) => before.marks.includes(day) || !after.marks.includes(day));
  const grudges = (["resentful", "resents", "wary", "barred"] as const)
    .filter((field) => dequal(attitude[field], after[field]))
    .map((field) => [field, before[field]] as const);
  return { ...attitude, marks, ...Object.fromEntries(grudges) };
}

/** Tells whether a change moves the temporary degree by steps from where it was, and does not set it outright. */
function movesBySteps({ cause, roll }: LogEntry): boolean {
  const skill = ALL_SKILLS.find((name) => name === cause);
  if (!roll || !skill) return cause === "takenBack";
  return !actionOf({ skill, goal: "improve" }, rulesContext())?.results.success?.becomes;
}

/**
 * Follows a change's temporary steps through the checks that came after it, oldest first. Any other move of the degree
 * ends them, and so does the end of the count.
 */
function stepsCarried(entry: LogEntry, path: RecordPath, later: readonly LogEntry[]): EarlierCheck["carried"] {
  const { scale } = ruleSet();
  const { now, rules } = rulesContext();
  const indexOf = (degree: Degree): number => scale.indexOf(readAs(scale, degree));
  const own = entry.parts[path]?.moves ?? [];
  const [first] = own;
  const last = own.at(-1);
  if (!first || !last || own.some(({ cause = entry.cause }) => PERMANENT_CAUSES.includes(cause))) return undefined;

  let latest = { ...last, time: entry.time };
  // Where steps up and down have cancelled out, there is no temporary degree whose lapse would show.
  const hasLapsedBy = (time: number): boolean => !latest.temporary && time >= latest.time + rules.lapseSeconds;
  for (const change of later) {
    const { parts, time } = change;
    for (const move of parts[path]?.moves.filter((each) => each.from !== each.to) ?? []) {
      if (!movesBySteps(change) || move.from !== latest.to || hasLapsedBy(time)) return undefined;
      latest = { ...move, time };
    }
  }
  return hasLapsedBy(now) ? undefined : { steps: indexOf(last.to) - indexOf(first.from), to: latest.to };
}

/** Makes the commands that take back what is left of a change. `undone` has the changes that will be undone first. */
export function takeBackCommands(log: Log, entry: LogEntry, undone: readonly string[]): Command[] {
  const subjects = new Set(Object.keys(entry.parts).flatMap((path) => subjectOf(path) ?? []));
  return [...subjects].map((subject) => {
    const path = attitudePath(subject);
    const chain = log.idsOn(path).filter((id) => !undone.includes(id));
    const index = chain.indexOf(entry.id);
    const entriesOf = (ids: string[]): LogEntry[] => (index < 0 ? [] : ids.flatMap((id) => log.entry(id) ?? []));
    const isTakenBackSince = (id: string): boolean => log.timestampOf(log.takenBackBy(id)) > entry.timestamp;
    // Earlier checks that have been taken back since may have left something to this one, and to those in between.
    const inherited = chain.slice(index + 1).filter(isTakenBackSince);
    const others = entriesOf(chain.slice(0, chain.indexOf(inherited.at(-1) ?? entry.id)));
    const { before, after } = aroundChange(log, entry, path);
    return {
      type: "takeBack",
      id: entry.id,
      subject,
      before: entriesOf(inherited)
        .map((earlier) => aroundChange(log, earlier, path))
        .reduce(withoutCheck, before),
      after,
      carried: stepsCarried(entry, path, entriesOf(chain.slice(0, index)).reverse()),
      others: others.flatMap(({ id, time, roll }) =>
        roll && id !== entry.id && !log.takenBackBy(id) ? { time, effects: roll.effects } : [],
      ),
    };
  });
}
