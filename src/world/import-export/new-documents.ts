// Plans the NPCs and factions that an import names and this world lacks.
import { t } from "../../host/text.ts";
import { requireLength } from "../../rules/basics/limits.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import type { ActorData } from "../../store/commit/create.ts";
import { keyOfUuid } from "../../store/schemas/keys.ts";
import { plainNpcData } from "../../systems/new-actors.ts";
import { bareName } from "../../words/plain-name.ts";
import { newFactionId, newFactionRecords } from "../factions/edits.ts";
import { factionNamed } from "../factions/find.ts";
import { emblemDesigner } from "../factions/profile.ts";
import type { ImportPlan, NewActor } from "./plan.ts";

export interface PlannedActor extends NewActor {
  /** The key that the actor will have once it is created. */
  key: string;
}

/**
 * Plans a new actor. It takes the id in `fileKey` if that is free, so that this world's records which name that key
 * mean the new actor.
 */
export function planActor(name: string, fileKey = ""): PlannedActor {
  requireLength("name", name);
  const fileId = /^Actor_([^\W_]{16})$/.exec(fileKey)?.[1];
  const id = fileId && !game.actors.has(fileId) ? fileId : foundry.utils.randomID();
  return { id, key: keyOfUuid(`Actor.${id}`), name: name.replace(/\s+/g, " ").trim() };
}

/** Gives the data of a plain NPC: a name, a portrait, and whatever its system gives a new one. Players do not own it. */
export const actorDataFor = ({ id, name, img }: NewActor): ActorData => ({
  _id: id,
  name,
  ...plainNpcData(),
  ownership: { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.NONE },
  ...(img && { img }),
  prototypeToken: {
    name,
    actorLink: true,
    disposition: CONST.TOKEN_DISPOSITIONS.NEUTRAL,
    ...(img && { texture: { src: img } }),
  },
});

export interface PlannedFaction {
  id: string;
  name: string;
  isNew: boolean;
}

/**
 * Makes a function that finds a faction by name. It notes a missing one in the plan, and then refuses it or, if it is
 * to be created, gives it the same id each time.
 */
export function factionFinder(plan: ImportPlan): (name: string) => PlannedFaction {
  const planned = new Map<string, PlannedFaction>();
  return (name) => {
    const existing = factionNamed(name);
    if (existing) return { id: existing.id, name: existing.name, isNew: false };
    requireLength("name", name);
    const identity = bareName(name);
    const faction = planned.get(identity) ?? { id: newFactionId(name), name, isNew: true };
    planned.set(identity, faction);
    plan.missing.add(faction.name);
    if (!plan.create) throw new Refusal("unknownFaction", { name });
    return faction;
  };
}

export function planNewFactions(plan: ImportPlan, newFactions: Iterable<PlannedFaction>): void {
  const emblemFor = emblemDesigner();
  for (const { id, name } of newFactions) {
    plan.factions.push({ id, name, put: newFactionRecords(id, emblemFor(name)) });
    plan.changes.push({ text: t("transfer.newFaction", { name }) });
  }
}
