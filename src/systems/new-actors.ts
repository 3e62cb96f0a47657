// Creates actors in the way that the game system wants, and says which type a new NPC has.
import { setting } from "../host/settings.ts";
import { peek } from "../host/unknown-values.ts";
import { activeAdapter, systemNpcType, systemPlainNpc } from "./active.ts";
import { actorTypeFor, hasActorType } from "./generic.ts";

/** Gives the type that the system's NPCs usually have. */
export const usualNpcType = (): Actor.SubType => actorTypeFor(systemNpcType() ?? "npc");

/** Gives the type of a new NPC: the one that the GM has chosen, as long as the system has it, or else the usual one. */
export function newNpcType(): Actor.SubType {
  const chosen = setting("npcType");
  return hasActorType(chosen) ? (chosen as Actor.SubType) : usualNpcType();
}

/** Gives a new NPC's type and `system` data. Some systems take any `system`, even an empty one, for a finished actor's. */
export function plainNpcData(): { type: Actor.SubType; system?: object } {
  const type = newNpcType();
  const system = type === usualNpcType() && systemPlainNpc();
  return { type, ...(system && { system: foundry.utils.deepClone(system) }) };
}

/** Gives the update that puts back a new actor's token, if the system has unlinked one that was to be linked. */
function tokenRepair({ _id, prototypeToken }: Actor.CreateData): object[] {
  const isUnlinked = game.actors.get(String(_id))?.prototypeToken.actorLink === false;
  return isUnlinked && peek(prototypeToken, "actorLink") === true ? [{ _id, prototypeToken }] : [];
}

/** Creates actors under the ids in their data. If it fails, some of them may exist. */
export async function createInSystem(data: Actor.CreateData[]): Promise<void> {
  const adapter = activeAdapter();
  // A system may change the data that it is given.
  const copies = foundry.utils.deepClone(data);
  if (adapter?.createActors) await adapter.createActors(copies, { keepId: true });
  else await Actor.implementation.createDocuments(copies, { keepId: true });
  const repairs = data.flatMap(tokenRepair);
  if (repairs.length > 0) await Actor.implementation.updateDocuments(repairs);
}
