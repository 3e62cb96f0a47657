// The kinds of record that say whom the GM has put in the room or taken out of it, and which encounter is running there.
import * as v from "valibot";
import { listText, t } from "../../host/text.ts";
import { RANGES } from "../../rules/basics/limits.ts";
import { recordKind } from "../../store/schemas/kinds.ts";
import { APPEARANCE_FIELDS, between, changeId, personKey } from "../../store/schemas/schemas.ts";
import { nameAt } from "../visibility/names.ts";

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

const EncounterSchema = v.object({
  /** The id of the change that started it. */
  id: changeId,
  /** Each guest, and how they appear to the players. */
  guests: v.array(v.object({ key: personKey, as: v.object(APPEARANCE_FIELDS) })),
  /** How many rounds it has, how long each is, and which one it is in. */
  rounds: between(RANGES.rounds),
  seconds: between(RANGES.seconds),
  round: between(RANGES.rounds),
  /** How far the clock moved at the end of each round before this one, since the GM can change their length. */
  lengths: v.optional(v.array(between(RANGES.seconds))),
  /** Each guest's points at the end. It is left out while the encounter is running. */
  results: v.optional(v.array(v.object({ key: personKey, points: between(RANGES.total) }))),
});
export type Encounter = v.InferOutput<typeof EncounterSchema>;

/** The latest influence encounter. It is kept on the world journal, so it outlasts a reload and a change of GM. */
export const ENCOUNTER = recordKind({
  name: "encounter/latest",
  schema: EncounterSchema,
  seenBy: "rules",
  tokenFollows: false,
  describe({ results, round, rounds }) {
    if (!results) return t("influence.round", { round, rounds });
    const guests = results.map(({ key, points }) => t("influence.result", { name: nameAt(key), count: points }));
    return listText(guests);
  },
});
