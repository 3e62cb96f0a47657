// Rolls whose message does not say how they went, as many systems post them. None can be judged by `rolls[0].total`.
import { Roll } from "../client/dice/roll.ts";
import type { Actor } from "../client/documents/actor.ts";
import { ChatMessage } from "../client/documents/chat-message.ts";
import type { SheetRoll } from "./system.ts";

/** The skills that are rolled under, as percentages. */
export const PERCENTAGES = { charm: 60, gossip: 40 };

const LOWEST_FUMBLE = 96;
const SWAY_BONUS = 4;

function verdictUnder(total: number, skill: number): string {
  if (total >= LOWEST_FUMBLE) return "Fumble";
  return total <= skill ? "Passed" : "Missed";
}

/** Rolls d100 under a skill. With `keepsRoll` false, the dice are only in the message's text. */
function testUnder(actor: Actor, key: keyof typeof PERCENTAGES, label: string, keepsRoll: boolean): SheetRoll {
  const skill = Number((actor.system.percentages as Partial<typeof PERCENTAGES> | undefined)?.[key] ?? 0);
  async function roll(): Promise<unknown> {
    const d100 = await new Roll("1d100").evaluate();
    const total = Number(d100.total);
    const speaker = ChatMessage.getSpeaker({ actor });
    const flavor = `${label} ${skill}%: ${verdictUnder(total, skill)}`;
    if (keepsRoll) return d100.toMessage({ speaker, flavor });
    return ChatMessage.create({ speaker, flavor, content: `<p>Rolled ${total}.</p>` });
  }
  return { key, label, bonus: skill, shown: `${skill}%`, roll };
}

/** Rolls with a bonus, and posts the bare dice as the message's first roll. */
function testInTwoRolls(actor: Actor): SheetRoll {
  async function roll(): Promise<unknown> {
    const bare = await new Roll("2d10").evaluate();
    const whole = await new Roll(`${Number(bare.total)} + ${SWAY_BONUS}`).evaluate();
    return ChatMessage.create({ speaker: ChatMessage.getSpeaker({ actor }), flavor: "Sway", rolls: [bare, whole] });
  }
  return { key: "sway", label: "Sway", bonus: SWAY_BONUS, roll };
}

export const unreadableTests = (actor: Actor): SheetRoll[] => [
  testUnder(actor, "charm", "Charm", true),
  testUnder(actor, "gossip", "Gossip", false),
  testInTwoRolls(actor),
];
