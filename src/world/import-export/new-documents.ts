// Plans the NPCs and factions that an import names and this world lacks.
import { requireLength } from "../../rules/basics/limits.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import type { ActorData } from "../../store/commit/create.ts";
import type { Journal } from "../../store/records/journals.ts";
import { factionKey, keyOfUuid } from "../../store/schemas/keys.ts";
import { plainNpcData } from "../../systems/new-actors.ts";
import { bareName } from "../../words/plain-name.ts";
import { newFactionId } from "../factions/edits.ts";
import { factionNamed, requireFaction } from "../factions/find.ts";
import type { ImportPlan, NewActor } from "./plan.ts";

/** An actor, or a faction's journal entry, that an import is to create. */
export interface PlannedDocument extends NewActor {
  isPlanned: true;
  /** The key that it will have once it is created. */
  key: string;
}

/**
 * Plans a new actor. It takes the id in `fileKey` if that is free, so that this world's records which name that key
 * mean the new actor.
 */
export function planActor(name: string, fileKey = ""): PlannedDocument {
  requireLength("name", name);
  const fileId = /^Actor_([^\W_]{16})$/.exec(fileKey)?.[1];
  const id = fileId && !game.actors.has(fileId) ? fileId : foundry.utils.randomID();
  return { isPlanned: true, id, key: keyOfUuid(`Actor.${id}`), name: name.replace(/\s+/g, " ").trim() };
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
  holder: Journal | PlannedDocument;
}

/**
 * Makes a function that finds a faction by name. It notes a missing one in the plan, and then refuses it or, if it is
 * to be created, gives the same one each time.
 */
export function factionFinder(plan: ImportPlan): (name: string) => PlannedFaction {
  const planned = new Map<string, PlannedFaction>();
  function planFaction(name: string): PlannedFaction {
    const id = newFactionId(name);
    return { id, name, holder: { isPlanned: true, id, key: factionKey(id), name } };
  }
  return (name) => {
    const existing = factionNamed(name);
    if (existing) return { id: existing.id, name: existing.name, holder: requireFaction(existing.id, name) };
    requireLength("name", name);
    const faction = planned.get(bareName(name)) ?? planFaction(name);
    planned.set(bareName(name), faction);
    plan.missing.add(faction.name);
    if (!plan.create) throw new Refusal("unknownFaction", { name });
    return faction;
  };
}
