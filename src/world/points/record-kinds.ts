// The kinds of record that hold a track and its points. They are on the faction or the NPC that has the track.
import * as v from "valibot";
import { t } from "../../host/text.ts";
import { MAX_RANKS, RANGES } from "../../rules/basics/limits.ts";
import { POOL_PATH, type PointsValue, TRACK_PATH } from "../../rules/log/points.ts";
import { SHOWN_STANDINGS, SIZES, type Track } from "../../rules/points/track.ts";
import { type KindSpec, recordKind } from "../../store/schemas/kinds.ts";
import { anyKey, between, degree, optionalTrue, userText } from "../../store/schemas/schemas.ts";
import { moveText, trackName, uncountedText } from "./wording.ts";

const points = between(RANGES.points);
const size = v.optional(v.picklist(SIZES));

const RankSchema = v.object({
  at: points,
  name: v.optional(userText),
  attitude: v.optional(degree),
  earns: v.optional(userText),
  revealed: optionalTrue,
  leastGain: size,
  leastLoss: size,
});

export const TRACK = recordKind<Track>({
  name: TRACK_PATH,
  schema: v.object({
    name: userText,
    pool: v.boolean(),
    floor: points,
    ceiling: v.nullable(points),
    ranks: v.pipe(v.array(RankSchema), v.maxLength(MAX_RANKS)),
    shown: v.picklist(SHOWN_STANDINGS),
    preset: v.optional(v.string()),
  }),
  seenBy: "rules",
  tokenFollows: true,
  // The names of ranks are the same on many tracks, and would find them all.
  foundBy: ({ ranks }) => ranks.flatMap(({ earns }) => earns ?? []),
  describe: (track) => t("record.track", { name: trackName(track) }),
});

const pointsKind: Omit<KindSpec<PointsValue>, "name"> = {
  schema: v.object({ points, rank: v.optional(v.union([v.string(), v.number()])) }),
  seenBy: "rules",
  tokenFollows: true,
  describe: (value, [subject = null]) => moveText(subject, null, value),
  describeChange: (before, after, [subject = null]) => (after ? moveText(subject, before, after) : ""),
};

/** The party's points, on a track with one pool. They are kept if the track is removed, and so come back with it. */
export const POOL = recordKind({ name: POOL_PATH, ...pointsKind });

/** The points of one character or alias, on a track that counts for each. */
export const POINTS = recordKind({ name: "points", keys: ["person"], ...pointsKind });

const UncountedSchema = v.object({ points, subjects: v.array(anyKey) });
export type Uncounted = v.InferOutput<typeof UncountedSchema>;

/** A deed that was too small to count, by the id of its change. Counting it all the same empties the record. */
export const UNCOUNTED = recordKind({
  name: "uncounted",
  keys: ["id"],
  schema: UncountedSchema,
  seenBy: "gm",
  tokenFollows: false,
  describe: uncountedText,
});

export const POINTS_KINDS = [TRACK, POOL, POINTS, UNCOUNTED];
