// The players' rolls that wait for the GM's click, found without reading the whole chat log each time.
import { peek } from "../../host/module.ts";
import { Refusal } from "../../rules/refusal.ts";
import { type Message, type Request, requestOn, resultOn } from "./card.ts";
import { markStale } from "../changes/notices.ts";
import { ownFlags } from "../storage/flags.ts";
import { personAt } from "../people/people.ts";

export interface HeldRoll {
  message: Message;
  request: Request;
}

let held: Set<Message> | null = null;

const npcsOn = (message: Message): string[] => Object.keys(peek(ownFlags(message), "results") ?? {});

const isHeld = (message: Message): boolean =>
  npcsOn(message).some((npc) => peek(ownFlags(message), "results", npc, 0, "status") === "waiting");

/** Those of one roller against one NPC. */
export function heldRolls(npc: string, roller: string): HeldRoll[] {
  held ??= new Set(game.messages.filter(isHeld));
  if (held.size === 0) return [];
  return [...held].flatMap((message) => {
    const request = resultOn(message, npc)?.status === "waiting" && requestOn(message);
    return request && !(request instanceof Refusal) && request.roller === roller ? { message, request } : [];
  });
}

/** Call when a message has been updated or deleted. */
export function reviewHeldRoll(message: Message): void {
  if (!held) return;
  const was = held.has(message);
  const is = game.messages.has(message.id ?? "") && isHeld(message);
  held[is ? "add" : "delete"](message);
  if (was || is) for (const npc of npcsOn(message).map(personAt)) if (npc) markStale(npc);
}
