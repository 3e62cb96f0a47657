// The adapter for D&D Fifth Edition (dnd5e).
import { rollVisibilityOption } from "../host/compat.ts";
import { MODULE } from "../host/module.ts";
import { foreignSetting } from "../host/settings.ts";
import { t } from "../host/text.ts";
import { peek, wholeNumber } from "../host/unknown-values.ts";
import { ALL_SKILLS, type Skill } from "../rules/basics/skills.ts";
import { diceOf, type RolledDice, type RollOptions, type SystemAdapter, type SystemSkill } from "./adapter.ts";
import { date } from "./dnd5e-calendar.ts";
import { peopleAmong } from "./generic.ts";
import { nameFromId, skillNamed } from "./skills.ts";

const SKILL_KEYS: Record<Skill, string> = {
  deception: "dec",
  diplomacy: "per",
  intimidation: "itm",
  performance: "prf",
  animalHandling: "ani",
};

const skillForKey = (key: unknown): Skill | undefined => ALL_SKILLS.find((skill) => SKILL_KEYS[skill] === key);

interface Actor5e {
  rollSkill(config: object, dialog: { configure: boolean }, message: object): Promise<unknown>;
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

/** Reads a message's skill check, if it has one. */
function checkIn(message: ChatMessage.Implementation): { key: string; dice: RolledDice } | null {
  const key = skillKey(message);
  const dice = typeof key === "string" && diceOf(message);
  if (!dice) return null;
  const favour = wholeNumber(peek(message.rolls, 0, "options", "advantageMode")) ?? dice.favour;
  return { key, dice: { ...dice, favour } };
}

/** Rolls a skill. Passing `advantage: false` would override the character's own, so what does not apply is left out. */
const rollCheck = (
  actor: Actor.Implementation,
  key: string,
  { favour, bonus }: RollOptions,
  message: object = {},
): Promise<unknown> =>
  (actor as unknown as Actor5e).rollSkill(
    {
      skill: key,
      [MODULE]: true,
      ...(favour > 0 && { advantage: true }),
      ...(favour < 0 && { disadvantage: true }),
      ...(bonus !== 0 && { bonus: String(bonus) }),
    },
    { configure: false },
    message,
  );

/** dnd5e calls this option `rollMode` on every version of Foundry, but takes that version's own name for the mode. */
function blindMessage(): object {
  const [rollMode] = Object.values(rollVisibilityOption("blind"));
  return { rollMode };
}

/** An actor has every skill in dnd5e's configuration, even one that a module has added. A vehicle or a group has none. */
const skillKeysOf = (actor: Actor.Implementation): string[] => Object.keys(peek(actor.system, "skills") ?? {});

/** dnd5e has translated each `label` by the time a world is ready. `fullKey` is English, but a custom skill may lack it. */
function describeSkill(key: string): SystemSkill {
  const config = peek(CONFIG, "DND5E", "skills", key);
  const fullKey = peek(config, "fullKey");
  return skillNamed(key, [
    peek(config, "label"),
    typeof fullKey === "string" && nameFromId(fullKey),
    key === SKILL_KEYS.diplomacy && "Diplomacy",
  ]);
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
    const check = checkIn(message);
    const skill = skillForKey(check?.key);
    return check && skill ? { ...check.dice, skill } : null;
  },

  roll: (actor, skill, options) => rollCheck(actor, SKILL_KEYS[skill], options),

  skills: (actor) => skillKeysOf(actor).map(describeSkill),

  recogniseSkill(message) {
    const check = checkIn(message);
    const speaker = check && message.speakerActor;
    return speaker && skillKeysOf(speaker).includes(check.key) ? { ...check.dice, key: check.key } : null;
  },

  rollSkill: (actor, key, { secret }) => rollCheck(actor, key, { favour: 0, bonus: 0 }, secret ? blindMessage() : {}),
};
