// The engine's entry point: the commands that can be applied to an NPC's state, and what each of them does.
import { dequal } from "dequal";
import type { Cause } from "../basics/causes.ts";
import type { Degree } from "../basics/degrees.ts";
import { requireInRange, requireLength } from "../basics/limits.ts";
import { Refusal } from "../basics/refusal.ts";
import { degreeForTotal } from "../sets/first-impression.ts";
import { ruleSetIn } from "../sets/in-use.ts";
import type { Check, Dice, GivenGrade } from "./check.ts";
import { degreeFromChemistry } from "./chemistry.ts";
import { type ChangeContext, type ChangeEvent, type EngineReport, eventBetween, StateDraft } from "./draft.ts";
import {
  backfire,
  dismissLie,
  type Duration,
  keepEquivalentDegree,
  markGoodDay,
  revealLie,
  seeThrough,
  setPermanent,
  setPermanentToStep,
  setTemporary,
  setTemporaryToStep,
  stepPermanent,
  takeRank,
  winOver,
} from "./edits.ts";
import { inheritedDegree, isFaction } from "./factions.ts";
import { type Outcome, resolveCheck } from "./resolve.ts";
import { applyResentment, withoutTimedEffects, standing } from "./standing.ts";
import type { AffinityState, Traits } from "./state.ts";
import { type EarlierCheck, takeBack } from "./take-back.ts";

type Toward<T> = T & { subject: string };

interface AsStep {
  /** The degree was chosen as a step of the rule set, so a stored degree that already reads as that step is kept. */
  asStep?: boolean;
}

export type Command =
  /** Sets a degree. A temporary one lasts for at least `seconds`, if that is given. */
  | Toward<{ type: "set"; degree: Degree; temporary?: boolean; seconds?: Duration | undefined } & AsStep>
  /** Moves the permanent degree for a deed, or for a deed's delayed effect (`word`). */
  | Toward<{ type: "deed" | "word"; steps: number }>
  /** Moves the permanent degree one step, up for a promise that was kept and down for one that was broken. */
  | Toward<{ type: "promiseKept" | "promiseBroken" }>
  /** Lowers the permanent degree toward a character whose alias has been seen through. `alias` is that one's key. */
  | Toward<{ type: "seeThrough"; alias: string }>
  /** Sets the permanent degree that comes with a rank, unless a gain would lower it or a loss would raise it. */
  | Toward<{ type: "rank"; degree: Degree; isGain: boolean }>
  | Toward<{ type: "label"; label: string }>
  /**
   * Applies a first impression. `rules` is the id of the set that it was rolled for: another would misread the total.
   */
  | Toward<{ type: "rollAffinity"; total: number; rules?: string }>
  | Toward<{ type: "rollChemistry"; score: number }>
  | Toward<{ type: "editChemistry"; score: number | null }>
  /** Reveals a lie. `blamed` is whose degree falls, if that is not the subject's: the character behind a known alias. */
  | Toward<{ type: "revealLie"; lie?: string | undefined; blamed?: string | undefined }>
  | Toward<{ type: "dismissLie"; lie?: string | undefined }>
  | Toward<{ type: "mark"; day: number; marked: boolean }>
  | Toward<{ type: "follow" | "backfire" | "interact" | "outOfSight" | "winOver" }>
  | { type: "check"; check: Check; dice: Dice | GivenGrade; failOutright?: boolean }
  /** Takes back what is left of an earlier check, ahead of the check that replaces it. */
  | ({ type: "takeBack" } & EarlierCheck)
  /** Stores what time has done to the relations that follow a default, before that default is changed elsewhere. */
  | { type: "settle" }
  /** Marks the NPC as in conversation, which pauses their timers, or takes the mark off, which restarts them. */
  | { type: "talk"; talking: boolean }
  /** The End conversation button. It takes that mark off too, and ends at once what the timers would have ended. */
  | { type: "endConversation"; subject?: string | undefined }
  | ({ type: "traits"; traits: Partial<Traits> } & AsStep);

export interface ReduceResult {
  /** The state after the commands. */
  holder: AffinityState;
  events: ChangeEvent[];
  /** All that happened, in order and in more detail than `events`. The module's log is written from these. */
  reports: EngineReport[];
  /** The outcome of the check, if there was one. */
  outcome: Outcome | null;
}

/** The commands that also apply to a player character. The rest concern Affinity, which only NPCs hold. */
const FOR_ANYONE: readonly Command["type"][] = ["rollChemistry", "editChemistry", "traits"];

/**
 * Applies commands to a state. The input is never modified, and attitudes that are left alone keep their identity.
 *
 * @throws {Refusal} If any of the commands is turned down.
 */
export function reduce(state: AffinityState, commands: readonly Command[], context: ChangeContext): ReduceResult {
  const draft = new StateDraft(state, context);
  const isFactionItself = isFaction(state, context);
  let outcome: Outcome | null = null;
  for (const command of commands) {
    if (!draft.state.npc && !FOR_ANYONE.includes(command.type)) throw new Refusal("notNpc");
    if ("subject" in command && command.subject === state.key && !isFactionItself) throw new Refusal("sameActor");
    if (isFactionItself && command.type === "set" && command.temporary) throw new Refusal("alwaysPermanent");
    if (command.type === "check") outcome = resolveCheck(draft, command.check, command.dice, command.failOutright);
    else applyCommand(draft, command);
  }
  return { holder: draft.state, events: draft.events, reports: draft.reports, outcome };
}

function applyCommand(draft: StateDraft, command: Exclude<Command, { type: "check" }>): void {
  const { context } = draft;
  switch (command.type) {
    case "set": {
      const { subject, degree, temporary, seconds, asStep } = command;
      if (!temporary)
        return draft.change(subject, "set", asStep ? setPermanentToStep(degree, context) : setPermanent(degree));
      draft.interact(subject);
      const edit = asStep ? setTemporaryToStep(degree, context, seconds) : setTemporary(degree, context.now, seconds);
      return draft.change(subject, "setTemporary", edit);
    }
    case "deed":
    case "word":
      return draft.change(command.subject, command.type, stepPermanent(command.steps, context));
    case "promiseKept":
      return draft.change(command.subject, command.type, stepPermanent(1, context));
    case "promiseBroken":
      return draft.change(command.subject, command.type, stepPermanent(-1, context));
    case "seeThrough":
      return draft.change(command.subject, "seenThrough", seeThrough(degreeSetToward(draft, command.alias), context));
    case "rank":
      return draft.change(command.subject, "points", takeRank(command.degree, command.isGain, context));
    case "label": {
      const label = command.label.trim();
      requireLength("label", label);
      return draft.change(command.subject, "label", ({ label: _earlier, ...attitude }) => ({
        ...attitude,
        ...(label && { label }),
      }));
    }
    case "follow":
      return draft.change(command.subject, "follow", setPermanent(null));
    case "rollAffinity": {
      const { id, firstImpression } = ruleSetIn(context);
      if ((command.rules ?? id) !== id) throw new Refusal("otherRules");
      const degree = degreeForTotal(firstImpression, command.total);
      return draft.change(command.subject, "affinityRoll", setPermanent(degree));
    }
    case "rollChemistry":
      return applyChemistryRoll(draft, command.subject, requireInRange("score", command.score));
    case "editChemistry": {
      const chemistry = command.score === null ? null : requireInRange("score", command.score);
      return draft.change(command.subject, "chemistry", (attitude) => ({ ...attitude, chemistry }));
    }
    case "backfire":
      draft.interact(command.subject);
      return draft.change(command.subject, "backfire", backfire(context));
    case "takeBack":
      return takeBack(draft, command);
    case "interact":
      return draft.interact(command.subject);
    case "outOfSight":
      return draft.change(command.subject, "resentment", applyResentment);
    case "revealLie":
    case "dismissLie": {
      const lie = draft.storedAttitude(command.subject).lies.find(({ id }) => id === (command.lie ?? id));
      if (!lie) throw new Refusal("noLie");
      if (command.type === "dismissLie") return draft.change(command.subject, "lieDismissed", dismissLie(lie.id));
      if (command.blamed) draft.change(command.subject, "lieRevealed", dismissLie(lie.id));
      return draft.change(command.blamed ?? command.subject, "lieRevealed", revealLie(lie.id, context));
    }
    case "mark":
      return draft.change(command.subject, "marks", (attitude) =>
        command.marked
          ? markGoodDay(attitude, context, command.day)
          : { ...attitude, marks: attitude.marks.filter((day) => day !== command.day) },
      );
    case "winOver":
      return draft.change(command.subject, "wonOver", winOver(context));
    case "settle":
      return storeElapsedTimeWhereInherited(draft);
    case "talk":
      return setTalking(draft, command.talking);
    case "endConversation":
      setTalking(draft, false);
      for (const subject of command.subject ? [command.subject] : draft.runningSubjects()) {
        draft.change(subject, "conversationEnded", (attitude) => withoutTimedEffects(attitude, null, context.now));
        draft.change(subject, "resentment", applyResentment);
      }
      return;
    case "traits": {
      const traits = { ...draft.state.traits, ...command.traits };
      if (command.asStep && traits.default)
        traits.default = keepEquivalentDegree(
          traits.default,
          [inheritedDegree(draft.state, "", context).degree],
          context,
        );
      return setTraits(draft, traits);
    }
  }
}

/** Gives the permanent degree that has been set toward a subject, on the NPC or on their faction. Null for a default. */
function degreeSetToward(draft: StateDraft, subject: string): Degree | null {
  const { degree, source } = inheritedDegree(draft.state, subject, draft.context);
  return draft.afterElapsedTime(subject).attitude.permanent ?? (source === "factionDegree" ? degree : null);
}

/** Stores a Chemistry roll. An NPC with no permanent degree of their own toward the subject also gets one from it. */
function applyChemistryRoll(draft: StateDraft, subject: string, score: number): void {
  if (draft.storedAttitude(subject).chemistry !== null) throw new Refusal("alreadyMet");
  const impresses = draft.state.npc && draft.context.rules.chemistrySetsAffinity;
  draft.change(subject, "chemistry", (attitude, inherited) => ({
    ...attitude,
    chemistry: score,
    ...(impresses && attitude.permanent === null && { permanent: degreeFromChemistry(inherited, score), marks: [] }),
  }));
}

/** Starts or stops a conversation. Stopping it restarts every timer that the conversation paused. */
function setTalking(draft: StateDraft, talking: boolean): void {
  if (talking === (draft.state.talking !== null)) return;
  for (const subject of draft.runningSubjects()) {
    // Store what time has done before the conversation pauses it. If the clock has been set back, that drops a degree
    // that has yet to start.
    if (talking) draft.storeElapsedTime(subject);
    else draft.interact(subject);
  }
  draft.state = { ...draft.state, talking: talking ? draft.context.now : null };
}

/** Stores what has come of following a default, before that default is changed somewhere outside this state. */
function storeElapsedTimeWhereInherited(draft: StateDraft): void {
  for (const [subject, { permanent, temporary }] of Object.entries(draft.state.relations)) {
    const elapsed = draft.afterElapsedTime(subject);
    const ended = temporary?.degree === standing(draft.state, subject, draft.context).permanent;
    if (permanent === null && (elapsed.drop || ended)) draft.storeElapsedTime(subject, elapsed);
  }
}

function setTraits(draft: StateDraft, traits: Traits): void {
  const { state, context } = draft;
  if (dequal(traits, state.traits)) return;
  const baseOf = (withTraits: Traits, subject: string): Degree =>
    inheritedDegree({ key: state.key, traits: withTraits }, subject, context).degree;
  const moved = Object.keys(state.relations)
    .filter((subject) => baseOf(traits, subject) !== baseOf(state.traits, subject))
    .map((subject) => ({ subject, elapsed: draft.afterElapsedTime(subject) }));
  draft.state = { ...state, traits };

  for (const { subject, elapsed } of moved) {
    // Store resentment that has lapsed as a fall from the old default, and end a temporary degree that equals the new.
    if (elapsed.drop || elapsed.attitude.temporary) draft.change(subject, "default", (attitude) => attitude, elapsed);
  }
  const event = eventBetween(null, "default", [state, context], [draft.state, context]);
  if (event.from !== event.to || !dequal(traits.faction, state.traits.faction)) draft.events.push(event);
}

/** Lists the subjects whose relations a command reads, so that only those need loading. Null means all of them. */
export function subjectsRead(command: Command): string[] | null {
  if (command.type === "check") return [command.check.roller, command.check.about ?? command.check.roller];
  if (command.type === "revealLie" && command.blamed) return [command.subject, command.blamed];
  if (command.type === "seeThrough") return [command.subject, command.alias];
  if (command.type === "traits") return "default" in command.traits || "faction" in command.traits ? null : [];
  return "subject" in command && command.type !== "endConversation" ? [command.subject] : null;
}

/** Gives the cause under which the log lists a command. Null for a command that is only bookkeeping. */
export function causeOf(command: Command): Cause | null {
  if (command.type === "check") return command.check.skill;
  if (command.type === "set") return command.temporary ? "setTemporary" : "set";
  if (command.type !== "traits") return CAUSE_OF[command.type];
  if ("default" in command.traits) return "default";
  return "faction" in command.traits ? "membership" : "details";
}

const CAUSE_OF = {
  rollAffinity: "affinityRoll",
  rollChemistry: "chemistry",
  editChemistry: "chemistry",
  revealLie: "lieRevealed",
  dismissLie: "lieDismissed",
  mark: "marks",
  deed: "deed",
  word: "word",
  promiseKept: "promiseKept",
  promiseBroken: "promiseBroken",
  seeThrough: "seenThrough",
  rank: "points",
  label: "label",
  follow: "follow",
  backfire: "backfire",
  outOfSight: "resentment",
  winOver: "wonOver",
  endConversation: "conversationEnded",
  interact: null,
  takeBack: "takenBack",
  settle: null,
  talk: null,
} as const;
