// Decides what a check takes the place of when it is applied to an NPC, and whether it may. A reroll replaces the first
// roll, which is on another card. A card that is applied again replaces its own earlier rounds.
import { ruleSet } from "../../host/rule-set.ts";
import { PERMANENT_CAUSES } from "../../rules/basics/causes.ts";
import { type Degree, readAs } from "../../rules/basics/degrees.ts";
import { orThrow, Refusal } from "../../rules/basics/refusal.ts";
import type { Check } from "../../rules/engine/check.ts";
import type { Command } from "../../rules/engine/reduce.ts";
import { type Attitude, NO_ATTITUDE } from "../../rules/engine/state.ts";
import type { EarlierCheck } from "../../rules/engine/take-back.ts";
import type { FirstRoll } from "../../rules/hold.ts";
import { type LogEntry, narrowed } from "../../rules/log/entry.ts";
import { attitudePath, type AttitudeValue, type RecordPath, subjectOf } from "../../rules/log/records.ts";
import { undoablePart } from "../../store/commit/undoable.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { Log } from "../../store/log/log.ts";
import { valueAfter } from "../../store/log/past-values.ts";
import { statusOn } from "../../store/undo/status.ts";
import type { CheckRequest, Message } from "../chat/card-data.ts";
import { changeIdOf } from "./request.ts";
import { attemptsBy } from "./roller-records.ts";
import { checkChangesInForce, recordedOutcome, roundsOn } from "./status.ts";

export interface Replacement {
  /** The ids of the changes to undo before the check is applied, in order. */
  undo: string[];
  /** The commands that take back what is left of those that a later change keeps Undo from reaching. */
  takeBack: Command[];
  /** How the first roll stands. It is null unless the check is a reroll of one that the NPC remembers. */
  firstRollStatus: FirstRoll | null;
  /** The Target Number of the first roll, which a reroll has to reach too unless the GM names another. */
  inheritedTn: number | undefined;
}

/** Tells whether a card has the right to replace a check. A GM's may replace any, and a player's only their latest. */
function mayReplace(message: Message, log: Log, roller: string, id: string): boolean {
  const isGmsCard = message.author?.isGM === true;
  return isGmsCard || attemptsBy(log, roller)?.latest === id;
}

/** Tells whether an entry is a check that changed the relation toward its roller, or toward its third party. */
const isCheckLike = (entry: LogEntry | null, { roller, about }: Check): boolean =>
  entry?.roll !== undefined &&
  Object.keys(entry.parts).some((path) => [roller, about ?? roller].includes(subjectOf(path) ?? ""));

/** Follows a change's temporary steps through the checks that came after it. Any other move of the degree ends them. */
function stepsCarried(log: Log, entry: LogEntry, path: RecordPath, undone: readonly string[]): EarlierCheck["carried"] {
  const { scale } = ruleSet();
  const indexOf = (degree: Degree): number => scale.indexOf(readAs(scale, degree));
  const own = entry.parts[path]?.moves ?? [];
  const [first] = own;
  const last = own.at(-1);
  if (!first || !last || own.some(({ cause = entry.cause }) => PERMANENT_CAUSES.includes(cause))) return undefined;

  let { to } = last;
  const laterIds = log.laterThan(narrowed(entry, (other) => other === path)).filter((id) => !undone.includes(id));
  for (const later of laterIds.toReversed().flatMap((id) => log.entry(id) ?? [])) {
    for (const move of later.parts[path]?.moves.filter((each) => each.from !== each.to) ?? []) {
      if (!later.roll || move.from !== to) return undefined;
      to = move.to;
    }
  }
  return { steps: indexOf(last.to) - indexOf(first.from), to };
}

function takeBackCommands(log: Log, entry: LogEntry, undone: readonly string[]): Command[] {
  const asAttitude = (value: unknown): Attitude => ({ ...NO_ATTITUDE, ...(value as AttitudeValue | null) });
  const subjects = new Set(Object.keys(entry.parts).flatMap((path) => subjectOf(path) ?? []));
  return [...subjects].map((subject) => {
    const path = attitudePath(subject);
    const old = entry.parts[path]?.before;
    return {
      type: "takeBack",
      id: entry.id,
      subject,
      before: asAttitude(old?.value),
      after: asAttitude(old && valueAfter(log, entry, path)),
      carried: stepsCarried(log, entry, path, undone),
    };
  });
}

/** Sorts some changes into those that Undo can reach, and those that have to be taken back by commands. */
function undoOrTakeBack(log: Log, ids: readonly string[]): Pick<Replacement, "undo" | "takeBack"> {
  const undo: string[] = [];
  const takeBack: Command[] = [];
  for (const entry of ids.flatMap((id) => log.ownEntry(id) ?? [])) {
    const isOutOfReach = undoablePart(log, entry.id, { undoneFirst: undo }) instanceof Refusal;
    if (isOutOfReach) takeBack.push(...takeBackCommands(log, entry, undo));
    else undo.push(entry.id);
  }
  return { undo, takeBack };
}

/**
 * Works out what a check replaces on one NPC. A player's reroll applies by itself only if it replaces their latest
 * check and nothing has changed since. Any other is refused, and waits for the GM's click.
 */
export function planReplacement(
  npc: Person,
  message: Message,
  check: Check,
  { replaces }: CheckRequest,
  byGm: boolean,
): Replacement {
  const { roller, about } = check;
  const log = new Log(npc);
  const firstId = replaces[keyOf(npc)] ?? "";
  const firstRoll = firstId ? recordedOutcome(log, firstId, roller, about) : null;
  const hasRight = mayReplace(message, log, roller, firstId);
  if (firstRoll && !hasRight && !byGm) throw new Refusal("changedSince");
  // A player can write any id on their card, so not even the GM's click takes back what is no check of theirs.
  const replacesFirst = firstRoll !== null && (hasRight || isCheckLike(log.ownEntry(firstId), check));
  // The log notes any damage in the records that were read above.
  orThrow(log.problem);

  const earlierRounds = roundsOn(npc, message, roller).map((round) => changeIdOf(message, round));
  const inForce = checkChangesInForce(npc, [...earlierRounds, ...(replacesFirst ? [firstId] : [])]);
  return {
    ...(byGm ? undoOrTakeBack(log, inForce) : { undo: inForce, takeBack: [] }),
    firstRollStatus: firstRoll && (statusOn(npc, firstId) === "undone" ? "undone" : "stands"),
    inheritedTn: replacesFirst ? firstRoll.outcome?.tn : undefined,
  };
}
