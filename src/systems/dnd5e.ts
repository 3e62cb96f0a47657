// The adapter for D&D Fifth Edition (dnd5e).
import { MODULE } from "../host/module.ts";
import { foreignSetting } from "../host/settings.ts";
import { t } from "../host/text.ts";
import { peek, wholeNumber } from "../host/unknown-values.ts";
import { ALL_SKILLS, type Skill } from "../rules/basics/skills.ts";
import { diceOf, type SystemAdapter } from "./adapter.ts";
import { date } from "./dnd5e-calendar.ts";
import { peopleAmong } from "./generic.ts";

const SKILL_KEYS: Record<Skill, string> = {
  deception: "dec",
  diplomacy: "per",
  intimidation: "itm",
  performance: "prf",
  animalHandling: "ani",
};

const skillForKey = (key: unknown): Skill | undefined => ALL_SKILLS.find((skill) => SKILL_KEYS[skill] === key);

interface Actor5e {
  rollSkill(config: object, dialog: { configure: boolean }): Promise<unknown>;
}

/**
 * Gives dnd5e's key for the skill that a message rolled. In 5.x it is in the flags, and 6.x has a message type for
 * checks.
 */
function skillKey(message: ChatMessage.Implementation): unknown {
  if ((message.type as string) === "check") return peek(message.system, "skill");
  const roll = peek(message.flags, "dnd5e", "roll");
  return peek(roll, "type") === "skill" ? peek(roll, "skillId") : null;
}

const flag = (actor: Actor.Implementation, ...path: string[]): unknown => peek(actor.flags, "dnd5e", ...path);
const timesTransformed = (actor: Actor.Implementation): number =>
  Number(flag(actor, "previousActorIds", "length") ?? 0);

/** Tells whether dnd5e imported an actor by itself, to summon it or to place an encounter. Its tokens may be anyone. */
const isTemplate = (actor: Actor.Implementation): boolean =>
  flag(actor, "isAutoImported") === true && !actor.isToken && !actor.prototypeToken.actorLink;

/**
 * Adds advantage or disadvantage to a roll from a sheet, in the hook `dnd5e.preRollSkill`. It only adds, so the
 * character's own advantage or disadvantage cancels ours, and the player can still choose in the dialog. It skips the
 * module's own rolls, which have their favour already.
 */
export function favourSheetRoll(
  config: object,
  favourFor: (actor: Actor.Implementation, skill: Skill) => number,
): void {
  const actor = peek(config, "subject") as Actor.Implementation | undefined;
  const skill = skillForKey(peek(config, "skill"));
  const favour = actor && skill && !(MODULE in config) ? favourFor(actor, skill) : 0;
  if (favour !== 0) Object.assign(config, { [favour > 0 ? "advantage" : "disadvantage"]: true });
}

export const dnd5e: SystemAdapter = {
  id: "dnd5e",
  ruleSet: "dnd2024",
  die: "d20",
  favoursSheetRolls: true,
  date,

  ruleSetNote: () => (foreignSetting("dnd5e", "rulesVersion") === "legacy" ? t("welcome.dnd2014") : null),

  isNeither: (actor) => Boolean(flag(actor, "summon")) || isTemplate(actor),

  recogniseInsight: (message) => (skillKey(message) === "ins" ? {} : null),

  bonus: (actor, skill) => wholeNumber(peek(actor.system, "skills", SKILL_KEYS[skill], "total")),

  defence: (npc, name) => (name === "intelligence" ? wholeNumber(peek(npc.system, "abilities", "int", "value")) : null),

  // A player cannot delete a shape on reverting, so it stays in the world. It loses `isPolymorphed`, but keeps
  // `originalActor`.
  original: (actor) => game.actors.get(String(flag(actor, "originalActor"))) ?? null,

  shape: (actor) =>
    game.actors
      .filter((other) => flag(other, "isPolymorphed") === true && flag(other, "originalActor") === actor.id)
      .sort((a, b) => timesTransformed(a) - timesTransformed(b))
      .at(-1) ?? null,

  members(actor) {
    const members = (actor.type as string) === "group" && peek(actor.system, "members");
    return Array.isArray(members) ? peopleAmong(members.map((member) => peek(member, "actor"))) : null;
  },

  recognise(message) {
    const skill = skillForKey(skillKey(message));
    const dice = skill && diceOf(message);
    if (!dice) return null;
    return { ...dice, skill, favour: wholeNumber(peek(message.rolls, 0, "options", "advantageMode")) ?? dice.favour };
  },

  // Passing `advantage: false` would override the character's own, so what does not apply is left out.
  roll: (actor, skill, { favour, bonus }) =>
    (actor as unknown as Actor5e).rollSkill(
      {
        skill: SKILL_KEYS[skill],
        [MODULE]: true,
        ...(favour > 0 && { advantage: true }),
        ...(favour < 0 && { disadvantage: true }),
        ...(bonus !== 0 && { bonus: String(bonus) }),
      },
      { configure: false },
    ),
};
