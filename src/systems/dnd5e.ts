import { peek, wholeNumber } from "../host/module.ts";
import { type Skill, SKILLS } from "../rules/check.ts";
import { diceOf, type SystemAdapter } from "./adapter.ts";

const KEYS: Record<Skill, string> = { deception: "dec", diplomacy: "per", intimidation: "itm", performance: "prf" };

interface Actor5e {
  rollSkill(config: object, dialog: { configure: boolean }): Promise<unknown>;
}

/** 5.x names the skill in the message's flags; 6.x has a message type for checks. */
function skillKey(message: ChatMessage.Implementation): unknown {
  if ((message.type as string) === "check") return peek(message.system, "skill");
  const roll = peek(message.flags, "dnd5e", "roll");
  return peek(roll, "type") === "skill" ? peek(roll, "skillId") : null;
}

export const dnd5e: SystemAdapter = {
  id: "dnd5e",
  die: "d20",

  bonus: (actor, skill) => wholeNumber(peek(actor.system, "skills", KEYS[skill], "total")),

  recognise(message) {
    const key = skillKey(message);
    const skill = SKILLS.find((each) => KEYS[each] === key);
    const dice = skill && diceOf(message);
    if (!dice) return null;
    return { ...dice, skill, favour: wholeNumber(peek(message.rolls, 0, "options", "advantageMode")) ?? dice.favour };
  },

  // Passing `advantage: false` would override the character's own, so what does not apply is left out.
  roll: (actor, skill, { favour, bonus }) =>
    (actor as unknown as Actor5e).rollSkill(
      {
        skill: KEYS[skill],
        ...(favour > 0 && { advantage: true }),
        ...(favour < 0 && { disadvantage: true }),
        ...(bonus !== 0 && { bonus: String(bonus) }),
      },
      { configure: false },
    ),
};
