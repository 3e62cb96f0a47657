// Asks the active game system's adapter questions. An adapter may be anyone's code, so an error, an answer of the wrong
// type and a promise all count as "does not know".
import * as v from "valibot";
import { MODULE } from "../host/module.ts";
import { ruleSet } from "../host/rule-set.ts";
import { setting } from "../host/settings.ts";
import { isPlainObject, peek, wholeNumber } from "../host/unknown-values.ts";
import { GRADES } from "../rules/basics/grades.ts";
import { Refusal } from "../rules/basics/refusal.ts";
import { ALL_SKILLS, type Bonus, GOALS, type Skill } from "../rules/basics/skills.ts";
import { BUILT_IN_IDS, type BuiltInId } from "../rules/sets/built-in.ts";
import type { CheckDice } from "../rules/sets/dice.ts";
import { judgesSystemDice, systemDiceNamed } from "../rules/sets/grading.ts";
import type { Difficulty } from "../rules/sets/rule-set.ts";
import type {
  AnyToken,
  Insight,
  RecognisedRoll,
  RecognisedSkill,
  SkillRollOptions,
  SystemAdapter,
  SystemSkill,
} from "./adapter.ts";
import { dnd5e } from "./dnd5e.ts";
import { isNpcByType, numberAtPath } from "./generic.ts";
import { OTHER_ADAPTERS } from "./others.ts";
import { pf2e } from "./pf2e.ts";

/** Starfinder 2e runs Pathfinder's code under its own id. */
const sf2e: SystemAdapter = { ...pf2e, id: "sf2e" };

const adapters = new Map([dnd5e, pf2e, sf2e, ...OTHER_ADAPTERS].map((adapter) => [adapter.id, adapter]));

const RecognisedSchema = v.object({
  skill: v.picklist(ALL_SKILLS),
  total: v.pipe(v.number(), v.finite()),
  kept: v.array(v.number()),
  goal: v.optional(v.picklist(GOALS)),
  target: v.optional(v.string()),
  favour: v.optional(v.number()),
  reroll: v.optional(v.boolean()),
  action: v.optional(v.string()),
  graded: v.optional(v.object({ grade: v.picklist(GRADES), tn: v.pipe(v.number(), v.finite()) })),
});

const NameSchema = v.pipe(v.string(), v.nonEmpty());
const SkillSchema = v.object({ key: NameSchema, names: v.pipe(v.array(NameSchema), v.nonEmpty()) });
const RecognisedSkillSchema = v.object({
  ...v.pick(RecognisedSchema, ["total", "kept", "target", "reroll"]).entries,
  key: NameSchema,
  otherAction: v.optional(v.boolean()),
});

export function registerAdapter(adapter: SystemAdapter): void {
  const id = peek(adapter, "id");
  if (typeof id !== "string")
    throw new Refusal("badValue", { field: "adapter", value: String(id), choices: game.system.id });
  adapters.set(id, adapter);
}

export const activeAdapter = (): SystemAdapter | undefined => adapters.get(game.system.id);

/** Asks the adapter a question, and validates its answer with `read`. Null if there is no usable answer. */
function ask<T>(question: (adapter: SystemAdapter) => unknown, read: (answer: unknown) => T | null): T | null {
  const adapter = activeAdapter();
  try {
    const answer = adapter && question(adapter);
    if (typeof peek(answer, "then") !== "function") return answer == null ? null : read(answer);
    // The answer is a promise. No caller can wait for it, and nothing else would catch its failure.
    Promise.resolve(answer).catch(warn);
  } catch (error) {
    warn(error);
  }
  return null;
}

const warn = (error: unknown): void => console.warn(`${MODULE} | ${game.system.id}`, error);

const asBoolean = (answer: unknown): boolean | null => (typeof answer === "boolean" ? answer : null);
const asText = (answer: unknown): string | null => (typeof answer === "string" ? answer : null);
const asWorldActor = (answer: unknown): Actor.Implementation | null =>
  game.actors.get(String(peek(answer, "id"))) === answer ? (answer as Actor.Implementation) : null;
const asWorldActors = (answer: unknown): Actor.Implementation[] | null =>
  Array.isArray(answer) ? answer.flatMap((item) => asWorldActor(item) ?? []) : null;

/** Tells whether the adapter has a method. */
export const systemCan = (member: "bonus" | "difficulty" | "recognise" | "roll" | "rollSkill"): boolean =>
  typeof activeAdapter()?.[member] === "function";

export const systemSaysNpc = (actor: Actor.Implementation): boolean =>
  ask((adapter) => adapter.isNpc?.(actor), asBoolean) ?? isNpcByType(actor);

export const systemSaysNeither = (actor: Actor.Implementation): boolean =>
  ask((adapter) => adapter.isNeither?.(actor), asBoolean) ?? false;

export const systemHidesName = (token: AnyToken): boolean =>
  ask((adapter) => adapter.hidesName?.(token), asBoolean) ?? false;

const systemDieName = (): string | null => ask((adapter) => adapter.die, asText);

/**
 * Tells whether the adapter gives the numbers that the rule set needs for skills. A bonus that a system adds to its die
 * is no number to roll under.
 */
export const systemGivesSkills = (): boolean =>
  systemCan("bonus") && !(ruleSet().checks?.rollsUnder && systemDieName() !== null);

/** Gives an actor's bonus: the adapter's, or else the number at the data path that the GM has set. */
export const systemBonus = (actor: Actor.Implementation, name: Bonus): number | null =>
  ask((adapter) => (name === "reaction" || !systemGivesSkills() ? null : adapter.bonus?.(actor, name)), wholeNumber) ??
  numberAtPath(actor, name);

/** Gives the difficulty that the system has for an NPC, such as its Will DC. */
export const ownDifficulty = (npc: Actor.Implementation): number | null =>
  ask((adapter) => adapter.difficulty?.(npc), wholeNumber);

/** Gives the NPC's number that an action is rolled against. */
export function systemDefence(npc: Actor.Implementation, { against }: Difficulty): number | null {
  if (against === "any") return setting("systemDifficulty") ? ownDifficulty(npc) : null;
  return against ? ask((adapter) => adapter.defence?.(npc, against), wholeNumber) : null;
}

export const systemRuleSet = (): BuiltInId | null =>
  ask(
    (adapter) => adapter.ruleSet,
    (answer) => BUILT_IN_IDS.find((id) => id === answer) ?? null,
  );

export const systemRuleSetNote = (): string | null => ask((adapter) => adapter.ruleSetNote?.(), asText);

export const systemFavoursSheetRolls = (): boolean => ask((adapter) => adapter.favoursSheetRolls, asBoolean) ?? false;

export const systemOriginal = (actor: Actor.Implementation): Actor.Implementation | null =>
  ask((adapter) => adapter.original?.(actor), asWorldActor);

export const systemShape = (actor: Actor.Implementation): Actor.Implementation | null =>
  ask((adapter) => adapter.shape?.(actor), asWorldActor);

export const systemMembers = (actor: Actor.Implementation): Actor.Implementation[] | null =>
  ask((adapter) => adapter.members?.(actor), asWorldActors);

export const systemDayOffset = (): number | null => ask((adapter) => adapter.dayOffset?.(), wholeNumber);

export const systemDate = (time: number, dayOnly = false): string | null =>
  ask((adapter) => adapter.date?.(time, dayOnly), asText);

export const systemNpcType = (): string | null => ask((adapter) => adapter.npcType, asText);

export const systemPlainNpc = (): object | null =>
  ask(
    (adapter) => adapter.plainNpc,
    (data) => (isPlainObject(data) ? data : null),
  );

export const systemOwnsDisposition = (): boolean => ask((adapter) => adapter.ownsDisposition, asBoolean) ?? false;

/** Gives the social check in a chat message, if the adapter finds one. */
export const recognise = (message: ChatMessage.Implementation): RecognisedRoll | null =>
  ask(
    (adapter) => adapter.recognise?.(message),
    (answer) => v.parse(RecognisedSchema, answer),
  );

export const recogniseInsight = (message: ChatMessage.Implementation): Insight | null =>
  ask(
    (adapter) => adapter.recogniseInsight?.(message),
    (answer) => v.parse(v.pick(RecognisedSchema, ["target"]), answer),
  );

/** Lists every skill that an actor can roll in the game system. The list is empty if the adapter does not know. */
export const systemSkills = (actor: Actor.Implementation): SystemSkill[] =>
  ask(
    (adapter) => adapter.skills?.(actor),
    (answer) => v.parse(v.array(SkillSchema), answer),
  ) ?? [];

/** Gives the check of any skill in a chat message, if the adapter finds one. */
export const recogniseSkill = (message: ChatMessage.Implementation): RecognisedSkill | null =>
  ask(
    (adapter) => adapter.recogniseSkill?.(message),
    (answer) => v.parse(RecognisedSkillSchema, answer),
  );

/**
 * Rolls the system's own check for one of an actor's `systemSkills`. Nothing is posted for any other key, or if the
 * adapter cannot roll. If the adapter fails, the promise is rejected, so that the user can be told.
 */
export async function rollSystemSkill(
  actor: Actor.Implementation,
  key: string,
  options: SkillRollOptions,
): Promise<unknown> {
  if (!systemSkills(actor).some((skill) => skill.key === key)) return null;
  return activeAdapter()?.rollSkill?.(actor, key, options);
}

/** Tells whether the rule set can judge the total of one of the system's own skill rolls. */
export function canJudgeSystemRolls(): boolean {
  const { checks } = ruleSet();
  return checks !== null && judgesSystemDice(checks, systemDieName());
}

/** The system's way to roll a skill, and the dice that it rolls, if their odds are known. */
export interface SystemDice extends Pick<SystemAdapter, "roll"> {
  dice: CheckDice | null;
}

/** Tells how the system rolls an actor's skill. Null if the module is to roll the rule set's dice itself. */
export function systemDiceFor(actor: Actor.Implementation, skill: Skill): SystemDice | null {
  const { checks } = ruleSet();
  const hasSkill = !systemCan("bonus") || systemBonus(actor, skill) !== null;
  if (!checks || !setting("systemDice") || !systemCan("roll") || !hasSkill || !canJudgeSystemRolls()) return null;
  return { dice: systemDiceNamed(checks, systemDieName()), roll: async (...args) => activeAdapter()?.roll?.(...args) };
}
