// The active system's adapter, behind a guard: what it throws or gets wrong counts as "does not know".
import * as v from "valibot";
import { MODULE, peek, wholeNumber } from "../host/module.ts";
import { setting } from "../host/settings.ts";
import { GOALS, type Skill, SKILLS } from "../rules/check.ts";
import { Refusal } from "../rules/refusal.ts";
import type { Recognised, SystemAdapter } from "./adapter.ts";
import { dnd5e } from "./dnd5e.ts";
import { isNpcByType, numberAtPath } from "./generic.ts";
import { pf2e } from "./pf2e.ts";

const adapters = new Map([dnd5e, pf2e].map((adapter) => [adapter.id, adapter]));

const RecognisedSchema = v.object({
  skill: v.picklist(SKILLS),
  total: v.pipe(v.number(), v.finite()),
  kept: v.array(v.number()),
  goal: v.optional(v.picklist(GOALS)),
  target: v.optional(v.string()),
  favour: v.optional(v.number()),
  reroll: v.optional(v.boolean()),
});

export function registerAdapter(adapter: SystemAdapter): void {
  const id = peek(adapter, "id");
  if (typeof id !== "string")
    throw new Refusal("badValue", { field: "adapter", value: String(id), choices: game.system.id });
  adapters.set(id, adapter);
}

export const activeAdapter = (): SystemAdapter | undefined => adapters.get(game.system.id);

function ask<T>(question: (adapter: SystemAdapter) => T | undefined): T | null {
  const adapter = activeAdapter();
  try {
    return (adapter && question(adapter)) ?? null;
  } catch (error) {
    console.warn(`${MODULE} | ${game.system.id}`, error);
    return null;
  }
}

export const systemSaysNpc = (actor: Actor.Implementation): boolean =>
  ask((adapter) => adapter.isNpc?.(actor)) ?? isNpcByType(actor);

export const systemBonus = (actor: Actor.Implementation, skill: Skill): number | null =>
  wholeNumber(ask((adapter) => adapter.bonus?.(actor, skill))) ?? numberAtPath(actor, skill);

export const systemDifficulty = (npc: Actor.Implementation): number | null =>
  setting("systemDifficulty") ? wholeNumber(ask((adapter) => adapter.difficulty?.(npc))) : null;

export const recognise = (message: ChatMessage.Implementation): Recognised | null =>
  ask((adapter) => v.parse(v.nullish(RecognisedSchema), adapter.recognise?.(message)));

/** The adapter that rolls this actor's skill, or null if the module rolls its own 2d10. */
export function rollingAdapter(actor: Actor.Implementation, skill: Skill): SystemAdapter | null {
  const adapter = activeAdapter();
  const hasSkill = !adapter?.bonus || systemBonus(actor, skill) !== null;
  return setting("systemDice") && adapter?.roll && hasSkill ? adapter : null;
}
