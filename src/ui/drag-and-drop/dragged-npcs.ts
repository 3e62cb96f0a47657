// Finds the NPCs that a drag carries, for the lanes and the room.
import { MODULE } from "../../host/module.ts";
import type { Person } from "../../store/flags/documents.ts";
import { requireNpc } from "../../world/attitudes/require-npc.ts";
import { npcsInFolder } from "../../world/people/actor-folders.ts";
import { requirePerson, requirePersonAt } from "../../world/people/people.ts";
import type { DragPayload } from "./drop-zone.ts";

/** Lists a card with the rest of its selection, an actor, a token, or a folder's NPCs. It refuses an actor who is no NPC. */
export function npcsInDrag({ type, npcs, uuid }: NonNullable<DragPayload>): Person[] {
  if (type === MODULE) return Array.isArray(npcs) ? npcs.map((key) => requirePersonAt(String(key))) : [];
  if (type === "Folder") return npcsInFolder(String(uuid));
  if (type !== "Actor" && type !== "Token") return [];
  const person = requirePerson(uuid);
  requireNpc(person);
  return [person];
}
