// Says how the card of an attempt stands, and who has acted in a round. A card stores no result: the guest's records say
// whether it has been applied, so a reload or another GM finds it as it was.
import { Refusal } from "../../rules/basics/refusal.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { Log } from "../../store/log/log.ts";
import { type AttemptCard, attemptOn, changeIdOf, type Message } from "../chat/card-data.ts";
import { markStale } from "../events/stale.ts";
import { currentKeyOf, personAt } from "../people/people.ts";
import { attemptsIn, type CountedEvent, eventsOf } from "./points.ts";

export const personOnAttempt = (key: string | null): Person | null => (key ? personAt(currentKeyOf(key)) : null);

/** Gives the attempt on a message, unless its sender had no right to roll for that character. */
export function trustedAttemptOn(message: Message): AttemptCard | null {
  const card = attemptOn(message);
  if (!card || card instanceof Refusal) return null;
  const { author } = message;
  return author && personOnAttempt(card.roller)?.testUserPermission(author, "OWNER") ? card : null;
}

/** Gives the start of the ids of a card's changes, by which a guest's records name the card. */
export const cardIdOf = (message: Message): string => changeIdOf(message, 0);

/**
 * Finds the event that a card would take the place of on a guest: its own earlier result, or that of the roll which it
 * rerolls. A player can write anything on a card, so it is never another character's attempt.
 */
export function eventReplacedBy(message: Message, card: AttemptCard, npc: Person): CountedEvent | undefined {
  const roller = currentKeyOf(card.roller);
  return eventsOf(npc).find(
    ({ id, attempt }) => attempt?.character === roller && (attempt.card === cardIdOf(message) || id === card.rerolls),
  );
}

/** `undone` means that it was applied once, and `waiting` that the GM has done nothing with it yet. */
export type AttemptStatus = "waiting" | "applied" | "undone" | "declined";

export function attemptStatus(message: Message, card: AttemptCard): AttemptStatus {
  const npc = personOnAttempt(card.npc);
  if (npc && eventsOf(npc).some(({ attempt }) => attempt?.card === cardIdOf(message))) return "applied";
  if (card.declined) return "declined";
  return npc && new Log(npc).idsStartingWith(cardIdOf(message)).length > 0 ? "undone" : "waiting";
}

/** The messages that carry an attempt. It is null until first needed, and is then updated message by message. */
let attemptMessages: Set<Message> | null = null;

/** Brings that list up to date after a message has been posted, updated or deleted. */
export function reviewAttemptCard(message: Message): void {
  const card = attemptOn(message);
  if (!card) return;
  if (game.messages.has(message.id ?? "")) attemptMessages?.add(message);
  else attemptMessages?.delete(message);
  if (!(card instanceof Refusal)) markStale(personOnAttempt(card.roller));
}

type Round = Pick<AttemptCard, "encounter" | "round">;

/** Lists the cards of one round that wait for the GM, oldest first. */
function waitingIn({ encounter, round }: Round): { message: Message; card: AttemptCard }[] {
  attemptMessages ??= new Set(game.messages.filter((message) => attemptOn(message) !== null));
  return [...attemptMessages].flatMap((message) => {
    const card = game.messages.has(message.id ?? "") ? trustedAttemptOn(message) : null;
    const isOfRound = card?.encounter === encounter && card.round === round;
    return isOfRound && attemptStatus(message, card) === "waiting" ? { message, card } : [];
  });
}

/** A character has `acted` once an attempt of theirs is applied, and has `rolled` while one waits for the GM. */
export type Turn = "acted" | "rolled" | "ready";

/** Makes a function that says how far a character's turn in a round has got. */
export function turnsIn(round: Round): (character: Person) => Turn {
  const applied = attemptsIn(round.encounter).filter(({ attempt }) => attempt.round === round.round);
  const waiting = waitingIn(round);
  return (character) => {
    if (applied.some(({ attempt }) => attempt.character === keyOf(character))) return "acted";
    return waiting.some(({ card }) => personOnAttempt(card.roller) === character) ? "rolled" : "ready";
  };
}

/** Tells whether a card's character has had their turn in its round already, apart from the roll that it replaces. */
export function isSecondAttempt(message: Message, card: AttemptCard): boolean {
  const roller = currentKeyOf(card.roller);
  return attemptsIn(card.encounter).some(
    ({ id, attempt }) =>
      attempt.round === card.round &&
      attempt.character === roller &&
      attempt.card !== cardIdOf(message) &&
      id !== card.rerolls,
  );
}
