// What the module can work out about any game system, for when no adapter answers.
import { setting } from "../host/settings.ts";
import { peek, wholeNumber } from "../host/unknown-values.ts";
import type { Bonus } from "../rules/basics/skills.ts";

/**
 * Reads the number at the data path that the GM has set. A path may be typed as in a roll formula, without `system.`.
 */
export function numberAtPath(actor: Actor.Implementation, name: Bonus | "beauty"): number | null {
  const path = setting(`${name}Path`).trim().replace(/^@/, "");
  if (!path) return null;
  return wholeNumber(foundry.utils.getProperty(actor, path) ?? foundry.utils.getProperty(actor, `system.${path}`));
}

/** Picks the characters and NPCs from a group's members, leaving out vehicles, familiars and deleted actors. */
export const peopleAmong = (members: readonly unknown[]): Actor.Implementation[] =>
  members.filter((member) => ["character", "npc"].includes(String(peek(member, "type")))) as Actor.Implementation[];

/** Lists the types that an actor can be given. */
export const actorTypes = (): Actor.SubType[] => game.documentTypes.Actor.filter((type) => type !== "base");

export const hasActorType = (type: string): boolean => (game.documentTypes.Actor as string[]).includes(type);

/**
 * Gives the wanted actor type if the system has it. Otherwise it prefers "character", since a system's first type may
 * be a vehicle.
 */
export function actorTypeFor(wanted: string): Actor.SubType {
  const types = actorTypes();
  const typeNamed = (name: string): Actor.SubType | undefined =>
    types.find((type) => type.toLowerCase() === name.toLowerCase());
  return typeNamed(wanted) ?? typeNamed("character") ?? types[0] ?? "base";
}

/**
 * Tells whether an actor has the type "npc". In a system without that type, an NPC is any actor that no player owns.
 */
export const isNpcByType = (actor: Actor.Implementation): boolean =>
  hasActorType("npc") ? (actor.type as string) === "npc" : !actor.hasPlayerOwner;
