import type { Check, Dice } from "./check.ts";
import { firstImpression } from "./chemistry.ts";
import { type Degree, degreeFor3d6 } from "./degrees.ts";
import { type ChangeEvent, type Context, Draft, eventBetween, same } from "./draft.ts";
import { backfire, dismissLie, markDay, revealLie, setPermanent, setTemporary, winOver } from "./edits.ts";
import { within } from "./limits.ts";
import { Refusal } from "./refusal.ts";
import { type Outcome, resolveCheck } from "./resolve.ts";
import { followed, landResentment, standing } from "./standing.ts";
import { type Holder, NO_RELATION, type Relation, type Traits } from "./state.ts";
import { undoChange } from "./undo.ts";

type Toward<T> = T & { subject: string };

export type Command =
  | Toward<{ type: "set"; degree: Degree; temporary?: boolean }>
  | Toward<{ type: "rollAffinity"; total: number }>
  | Toward<{ type: "rollChemistry"; score: number }>
  | Toward<{ type: "editChemistry"; score: number | null }>
  | Toward<{ type: "revealLie" | "dismissLie"; lie?: string | undefined }>
  | Toward<{ type: "mark"; day: number; marked: boolean }>
  | Toward<{ type: "restore" } & Omit<Relation, "undo">>
  | Toward<{ type: "add" | "remove" | "follow" | "backfire" | "interact" | "outOfSight" | "winOver" }>
  | { type: "check"; check: Check; dice: Dice; failOutright?: boolean }
  | { type: "settle" }
  | { type: "talk"; talking: boolean }
  | { type: "endConversation"; subject?: string | undefined }
  | { type: "traits"; traits: Partial<Traits> }
  | { type: "undo"; id: string };

export interface Reduced {
  holder: Holder;
  events: ChangeEvent[];
  /** Whether the commands made a change that Undo can take back. */
  changed: boolean;
  /** The outcome of the check, if there was one. */
  outcome: Outcome | null;
}

/** Anyone feels Chemistry and has traits; the rest is Affinity, which only NPCs hold. */
const FOR_ANYONE: readonly Command["type"][] = [
  "rollChemistry",
  "editChemistry",
  "traits",
  "restore",
  "remove",
  "undo",
];

/**
 * Applies commands to a holder, as one change. The input is never modified, and records that the change leaves
 * alone keep their identity.
 *
 * @throws {Refusal} If any of the commands is turned down.
 */
export function reduce(holder: Holder, commands: readonly Command[], context: Context): Reduced {
  const draft = new Draft(holder, context);
  let outcome: Outcome | null = null;
  for (const command of commands) {
    if (!draft.holder.npc && !FOR_ANYONE.includes(command.type)) throw new Refusal("notNpc");
    if ("subject" in command && command.subject === holder.key && command.type !== "remove") {
      throw new Refusal("sameActor");
    }
    if (command.type === "check") outcome = resolveCheck(draft, command.check, command.dice, command.failOutright);
    else apply(draft, command);
  }
  return { holder: draft.finish(holder), events: draft.events, changed: draft.changed, outcome };
}

function apply(draft: Draft, command: Exclude<Command, { type: "check" }>): void {
  const { context } = draft;
  switch (command.type) {
    case "set":
      if (!command.temporary) return draft.change(command.subject, "set", setPermanent(command.degree));
      draft.interact(command.subject);
      return draft.change(command.subject, "setTemporary", setTemporary(command.degree, context.now));
    case "follow":
      return draft.change(command.subject, "follow", setPermanent(null));
    case "rollAffinity":
      return draft.change(command.subject, "affinityRoll", setPermanent(degreeFor3d6(command.total)));
    case "rollChemistry":
      return meet(draft, command.subject, within("score", command.score));
    case "editChemistry": {
      const chemistry = command.score === null ? null : within("score", command.score);
      return draft.change(command.subject, "chemistry", (attitude) => ({ ...attitude, chemistry }));
    }
    case "backfire":
      draft.interact(command.subject);
      return draft.change(command.subject, "backfire", backfire(context.now));
    case "interact":
      return draft.interact(command.subject);
    case "outOfSight":
      return draft.change(command.subject, "resentment", landResentment);
    case "revealLie":
    case "dismissLie": {
      const lie = draft.stored(command.subject).attitude.lies.find(({ id }) => id === (command.lie ?? id));
      if (!lie) throw new Refusal("noLie");
      return command.type === "revealLie"
        ? draft.change(command.subject, "lieRevealed", revealLie(lie.id))
        : draft.change(command.subject, "lieDismissed", dismissLie(lie.id));
    }
    case "mark":
      return draft.change(command.subject, "marks", (attitude) =>
        command.marked
          ? markDay(attitude, context, command.day)
          : { ...attitude, marks: attitude.marks.filter((day) => day !== command.day) },
      );
    case "winOver":
      return draft.change(command.subject, "wonOver", winOver(context));
    case "settle":
      return settleInherited(draft);
    case "talk":
      return talk(draft, command.talking);
    case "endConversation":
      talk(draft, false);
      for (const subject of command.subject ? [command.subject] : draft.running()) {
        draft.change(subject, "conversationEnded", (attitude) => ({ ...attitude, temporary: null }));
        draft.change(subject, "resentment", landResentment);
      }
      return;
    case "traits":
      return setTraits(draft, { ...draft.holder.profile.traits, ...command.traits });
    case "add":
      draft.holder = { ...draft.holder, relations: { [command.subject]: NO_RELATION, ...draft.holder.relations } };
      return;
    case "remove": {
      const { [command.subject]: removed, ...relations } = draft.holder.relations;
      draft.holder = { ...draft.holder, relations };
      return;
    }
    case "restore":
      return restore(draft, command.subject, command);
    case "undo":
      return undoChange(draft, command.id);
  }
}

function meet(draft: Draft, subject: string, score: number): void {
  if (draft.stored(subject).attitude.chemistry !== null) throw new Refusal("alreadyMet");
  const impresses = draft.holder.npc && draft.context.rules.chemistrySetsAffinity;
  draft.change(subject, "chemistry", (attitude, base) => ({
    ...attitude,
    chemistry: score,
    ...(impresses && attitude.permanent === null && { permanent: firstImpression(base, score), marks: [] }),
  }));
}

function talk(draft: Draft, talking: boolean): void {
  if (talking === (draft.holder.talking !== null)) return;
  for (const subject of draft.running()) {
    // In a flashback, a temporary degree that has yet to start is discarded, and not held.
    if (talking) draft.put(subject, draft.settled(subject));
    else draft.interact(subject);
  }
  draft.holder = { ...draft.holder, talking: talking ? draft.context.now : null };
}

/** Stores what has come of following a default, before that default changes somewhere outside this holder. */
function settleInherited(draft: Draft): void {
  for (const [subject, { attitude }] of Object.entries(draft.holder.relations)) {
    const settled = draft.settled(subject);
    const landed = attitude.resentful && !settled.attitude.resentful;
    const ended = attitude.temporary?.degree === standing(draft.holder, subject, draft.context).permanent;
    if (attitude.permanent === null && (landed || ended)) draft.put(subject, settled);
  }
}

function setTraits(draft: Draft, traits: Traits): void {
  const { holder, context } = draft;
  const baseOf = (of: Traits, subject: string): Degree => followed(of, subject, context.factions).degree;
  const moved = Object.keys(holder.relations)
    .filter((subject) => baseOf(traits, subject) !== baseOf(holder.profile.traits, subject))
    .map((subject) => ({ subject, settled: draft.settled(subject) }));
  draft.setTraits(traits);

  for (const { subject, settled } of moved) {
    // Resentment that has lapsed fell from the old default, and a temporary degree equal to the new one ends.
    const landed = draft.stored(subject).attitude.resentful && !settled.attitude.resentful;
    if (landed || settled.attitude.temporary) draft.change(subject, "default", (attitude) => attitude, settled);
  }
  const event = eventBetween(null, "default", [holder, context], [draft.holder, context]);
  if (event.from !== event.to || traits.faction !== holder.profile.traits.faction) draft.events.push(event);
}

/** Puts a whole relation in place, history and all, as an import does. */
function restore(draft: Draft, subject: string, { attitude, history }: Omit<Relation, "undo">): void {
  const { holder, context } = draft;
  const old = draft.stored(subject);
  if (same([old.attitude, old.history], [attitude, history])) return apply(draft, { type: "add", subject });
  const undo = { history: old.history, ...draft.snapshot(subject, old.undo, old.attitude) };
  draft.put(subject, { attitude, history, undo });
  draft.events.push(eventBetween(subject, "import", [holder, context], [draft.holder, context]));
}
