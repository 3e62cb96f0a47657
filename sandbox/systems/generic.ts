import { Roll } from "../client/dice/roll.ts";
import { Actor } from "../client/documents/actor.ts";
import { ChatMessage } from "../client/documents/chat-message.ts";
import { titleCase } from "../common/text.ts";
import { PERCENTAGES, unreadableTests } from "./generic-tests.ts";
import type { GameSystem, SheetRoll } from "./system.ts";

const DICE = { [-1]: "3d10kl2", 0: "2d10", 1: "3d10kh2" };

export class GenericActor extends Actor {
  static override template = {
    skills: { diplomacy: 0, deception: 0, intimidation: 0, performance: 0, athletics: 0 },
    percentages: PERCENTAGES,
  };
}

const skillRolls = (actor: Actor): SheetRoll[] =>
  Object.entries(actor.system.skills as Record<string, unknown>).map(([key, value]) => {
    const bonus = Number(value) || 0;
    const label = titleCase(key);
    return {
      key,
      label,
      bonus,
      roll: (edge) =>
        new Roll(`${DICE[edge]} + ${bonus}`).toMessage({ speaker: ChatMessage.getSpeaker({ actor }), flavor: label }),
    };
  });

/** A system that no module knows: its rolls carry a speaker and a flavour, and nothing else. */
export const generic: GameSystem = {
  title: "Generic",
  version: () => "1.0.0",
  Actor: GenericActor,
  rolls: (actor) => [...skillRolls(actor), ...(actor.type === "character" ? unreadableTests(actor) : [])],
};
