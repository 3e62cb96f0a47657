// Keeps track of the players' rolls that wait for the GM's click, so that finding them does not read the whole chat
// log.
import { Refusal } from "../../rules/basics/refusal.ts";
import { type CheckRequest, hasWaitingResult, type Message, npcsWithResults, requestOn } from "../chat/card-data.ts";
import { markStale } from "../events/stale.ts";
import { personAt } from "../people/people.ts";
import { rollerFor } from "./roller-alias.ts";
import { cardStatus } from "./status.ts";

export interface HeldRoll {
  message: Message;
  request: CheckRequest;
}

/** The messages that have a waiting result. It is null until first needed, and is then updated message by message. */
let held: Set<Message> | null = null;

/** Lists the held rolls against the NPC with this key that would count for one character, or for one alias. */
export function heldRolls(key: string, roller: string): HeldRoll[] {
  held ??= new Set(game.messages.filter(hasWaitingResult));
  const npc = held.size > 0 && personAt(key);
  if (!npc) return [];
  return [...held].flatMap((message) => {
    const request = requestOn(message);
    if (!request || request instanceof Refusal || !request.npcs.includes(key)) return [];
    const isTheirs = rollerFor(message, request, npc) === roller;
    return isTheirs && cardStatus(message, request, npc) === "waiting" ? { message, request } : [];
  });
}

/** Brings the list up to date after a message has been updated or deleted. */
export function reviewHeldRoll(message: Message): void {
  if (!held) return;
  const wasHeld = held.has(message);
  const isHeld = game.messages.has(message.id ?? "") && hasWaitingResult(message);
  if (isHeld) held.add(message);
  else held.delete(message);
  if (!wasHeld && !isHeld) return;
  for (const npc of npcsWithResults(message).map(personAt)) if (npc) markStale(npc);
}
