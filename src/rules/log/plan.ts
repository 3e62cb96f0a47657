// Works out one change to one document: what to write, what its log entry holds, and which events to announce.
import { type Cause, PERMANENT_CAUSES } from "../basics/causes.ts";
import { type ChangeContext, type ChangeEvent, eventBetween, hasMoved } from "../engine/draft.ts";
import { type Check, thirdParty } from "../engine/check.ts";
import { causeOf, type Command, reduce, type ReduceResult } from "../engine/reduce.ts";
import type { Outcome } from "../engine/resolve.ts";
import { standing } from "../engine/standing.ts";
import type { AffinityState } from "../engine/state.ts";
import { recordCommands } from "./commands.ts";
import type { DegreeMove, LogEntry, LoggedRoll } from "./entry.ts";
import { type AwardedPoints, type PointsRequest, rankCommands, recordAward } from "./points.ts";
import {
  attitudePath,
  INHERITANCE_PATHS,
  mentionPath,
  type RecordContent,
  type RecordPath,
  type Records,
  stateFromValues,
  type StoredRecord,
  subjectOf,
} from "./records.ts";
import { Transaction } from "./transaction.ts";
import { type KeepBookkeeping, redoRecords, restoreRecords } from "./undo.ts";

/** What is to be done to a document, in this order. */
export interface ChangeRequest {
  undo?: readonly LogEntry[] | undefined;
  redo?: readonly LogEntry[] | undefined;
  commands?: readonly Command[] | undefined;
  /** Points to add to the document's track. A rank that they lead to sets its attitude after the commands. */
  award?: PointsRequest | undefined;
  /** Records that come with their own history. That explains them, so the change itself notes no move of a degree. */
  adopt?: Record<RecordPath, StoredRecord> | undefined;
  /** Records to put in place as they are, outside the game's rules. */
  put?: Record<RecordPath, RecordContent> | undefined;
  /**
   * The subjects of the relations in whose history the change is listed even if it leaves them as they were. A check is
   * listed under the relation that it aims at without this.
   */
  mentions?: readonly string[] | undefined;
  /** What the change is called. If this is left out, it is named after its first command. */
  cause?: Cause | undefined;
}

/** All that comes of a request. Nothing has been stored yet. */
export interface ChangePlan {
  /** The state after any Undo, as the commands found it. */
  before: AffinityState;
  /** The state after the whole change. */
  state: AffinityState;
  events: ChangeEvent[];
  outcome: Outcome | null;
  awarded: AwardedPoints[];
  writes: Record<RecordPath, StoredRecord>;
  redos: Transaction["redos"];
  /** What to add to the log. Null if the request was only bookkeeping or Undo. */
  entry: Pick<LogEntry, "cause" | "parts" | "roll"> | null;
}

export interface PlanContext extends ChangeContext {
  /** Without this, Undo and Redo put back exactly what the entry has. */
  keepBookkeeping?: KeepBookkeeping;
}

/** What every step of the planning works with. */
interface Planning {
  identity: Pick<AffinityState, "key" | "npc">;
  transaction: Transaction;
  context: PlanContext;
}

/** Reads the state as the planning so far has left it. */
const currentState = ({ identity, transaction }: Planning): AffinityState =>
  stateFromValues(identity, transaction.values);

/** Compares an earlier state with the current one, for each subject. The subject null stands for the default. */
function eventsSince(
  planning: Planning,
  earlier: AffinityState,
  cause: ChangeEvent["cause"],
  subjects: Iterable<string | null>,
): ChangeEvent[] {
  const { context } = planning;
  const current = currentState(planning);
  return [...subjects].map((subject) => eventBetween(subject, cause, [earlier, context], [current, context]));
}

/** Describes an event for the history: by the permanent degree if that moved, and otherwise by the degree in force. */
function moveOf({ from, to, permanentFrom, permanentTo }: ChangeEvent): DegreeMove {
  if (permanentFrom !== permanentTo) return { from: permanentFrom, to: permanentTo };
  return to === permanentTo ? { from, to } : { from, to, temporary: true };
}

/** Undoes or redoes one entry. Each relation in it gets an event, and the default gets one if it moved. */
function replayEntry(planning: Planning, entry: LogEntry, direction: "undo" | "redo"): ChangeEvent[] {
  const { transaction, context } = planning;
  const { keepBookkeeping = (_path, value): unknown => value } = context;
  const earlier = currentState(planning);
  const paths =
    direction === "undo"
      ? restoreRecords(transaction, entry, context, keepBookkeeping)
      : redoRecords(transaction, entry, keepBookkeeping);
  const events = eventsSince(planning, earlier, direction, new Set(paths.map(subjectOf)));
  return events.filter((event) => event.subject !== null || hasMoved(event));
}

/** Tells whether putting these records in place gives an NPC another default or other factions. */
function replacesDefault({ identity, transaction }: Planning, put: Record<RecordPath, RecordContent>): boolean {
  return (
    identity.npc &&
    INHERITANCE_PATHS.some((path) => path in put && put[path]?.value !== (transaction.values[path] ?? null))
  );
}

/** Runs the commands through the engine, and records what it did. Returns null if there are none. */
function runCommands(
  planning: Planning,
  before: AffinityState,
  commands: Command[],
  cause: Cause | null,
): ReduceResult | null {
  if (commands.length === 0) return null;
  const reduced = reduce(before, commands, planning.context);
  recordCommands(planning.transaction, before, reduced, cause, planning.context);
  // The changes since a check remember values that have its result in them, so undoing one would bring that back.
  for (const command of commands)
    if (command.type === "takeBack") planning.transaction.joinChain(attitudePath(command.subject));
  return reduced;
}

/**
 * Puts records in place as they are. A copy announces each relation that it touches, and any other change announces
 * only those that moved.
 */
function putRecords(planning: Planning, { put = {}, adopt = {} }: ChangeRequest, cause: Cause | null): ChangeEvent[] {
  if (Object.keys({ ...put, ...adopt }).length === 0) return [];
  const { transaction } = planning;
  const earlier = currentState(planning);
  for (const [path, content] of Object.entries(put)) transaction.writeLogged(path, content);
  for (const [path, record] of Object.entries(adopt)) transaction.adopt(path, record);
  const subjectsPut = new Set(Object.keys(put).map(subjectOf));

  const isCopy = !cause || cause === "import" || cause === "savedToActor";
  const relationEvents = eventsSince(planning, earlier, isCopy ? "import" : cause, transaction.subjects());
  for (const event of relationEvents) {
    const path = attitudePath(event.subject ?? "");
    // An adopted relation brings its own moves, and one that the commands have changed has them already.
    const hasMoves = path in adopt || (Boolean(transaction.parts[path]?.moves.length) && !hasMoved(event));
    if (!hasMoves || subjectsPut.has(event.subject)) transaction.addMoves(event.subject ?? "", [moveOf(event)]);
  }
  const defaultEvents = eventsSince(planning, earlier, "default", [null]);
  return [...relationEvents.filter((event) => isCopy || hasMoved(event)), ...defaultEvents.filter(hasMoved)];
}

/** If the change set the default or the factions, notes for the history how the degree toward a stranger moved. */
function recordDefaultMove(planning: Planning, before: AffinityState, { adopt = {} }: ChangeRequest): void {
  const part = INHERITANCE_PATHS.filter((path) => !(path in adopt))
    .map((path) => planning.transaction.parts[path])
    .find(Boolean);
  part?.moves.push(...eventsSince(planning, before, "default", [null]).map(moveOf));
}

/** Finds the check among some commands. A change has at most one. */
const checkIn = (commands: readonly Command[] = []): Check | undefined =>
  commands.find((command) => command.type === "check")?.check;

/** Gives the part of a check's outcome that its entry keeps. */
function loggedRoll(check: Check, { favour, from, to, changed, rules, ...roll }: Outcome): LoggedRoll {
  return thirdParty(check) ? { ...roll, roller: check.roller } : roll;
}

/** Lists a change under each relation that it concerns and has not touched, with the degree at which that stands. */
function recordMentions(planning: Planning, { commands, mentions = [] }: ChangeRequest, cause: Cause): void {
  const { identity, transaction, context } = planning;
  const check = checkIn(commands);
  const aimedAt = check ? [thirdParty(check) ?? check.roller] : [];
  for (const subject of new Set([...mentions, ...aimedAt])) {
    if (transaction.subjects().includes(subject)) continue;
    const path = mentionPath(subject, context.id);
    transaction.writeLogged(path, { value: true });
    if (!identity.npc) continue;
    const { degree, permanent } = standing(currentState(planning), subject, context);
    const shown = PERMANENT_CAUSES.includes(cause) ? permanent : degree;
    const temporary = shown === permanent ? {} : ({ temporary: true } as const);
    transaction.parts[path]?.moves.push({ from: shown, to: shown, ...temporary, unmoved: true });
  }
}

/**
 * Works out what a request does to one document's records.
 *
 * @throws {Refusal} If the rules turn down one of the commands.
 */
export function planChange(
  identity: Pick<AffinityState, "key" | "npc">,
  records: Records,
  request: ChangeRequest,
  context: PlanContext,
): ChangePlan {
  const { undo = [], redo = [], commands = [], award, put = {}, adopt = {} } = request;
  const cause = request.cause ?? commands.map(causeOf).find(Boolean) ?? null;
  const transaction = new Transaction(records, context.id);
  const planning = { identity, transaction, context };

  const undoEvents = undo.flatMap((entry) => replayEntry(planning, entry, "undo"));
  const redoEvents = redo.flatMap((entry) => replayEntry(planning, entry, "redo"));
  const before = currentState(planning);

  // Store what time has done before the default is replaced: resentment that has lapsed falls from the old default.
  const storeElapsedTime: Command[] = replacesDefault(planning, { ...put, ...adopt }) ? [{ type: "settle" }] : [];
  const awarded = award ? recordAward(transaction, award, context.id) : [];
  const ofRanks = rankCommands(awarded, award?.party ?? []);
  const reduced = runCommands(planning, before, [...commands, ...ofRanks, ...storeElapsedTime], cause);
  const putEvents = putRecords(planning, request, cause);
  recordDefaultMove(planning, before, request);
  if (cause) recordMentions(planning, request, cause);

  const { writes, parts, redos } = transaction;
  const check = checkIn(commands);
  const roll = check && reduced?.outcome && loggedRoll(check, reduced.outcome);
  return {
    before,
    state: currentState(planning),
    events: [...undoEvents, ...redoEvents, ...(reduced?.events ?? []), ...putEvents],
    outcome: reduced?.outcome ?? null,
    awarded,
    writes,
    redos,
    entry: cause && Object.keys(parts).length > 0 ? { cause, parts, ...(roll && { roll }) } : null,
  };
}
