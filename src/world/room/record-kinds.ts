// The kind of record that says whom the GM has put in the room, or taken out of it.
import * as v from "valibot";
import { recordKind } from "../../store/schemas/kinds.ts";

/** `true` for a guest, who is in the room in every scene. Otherwise, the ids of the scenes whose room they have left. */
export type Presence = true | string[];

/**
 * One NPC's presence. It is kept on the world journal, so that every GM has the same room. It is written as
 * bookkeeping, since coming and going changes no attitude and is no part of the story.
 */
export const PRESENCE = recordKind<Presence>({
  name: "room",
  keys: ["person"],
  schema: v.union([v.literal(true), v.array(v.string())]),
  seenBy: "gm",
  tokenFollows: false,
  isLocal: true,
});
