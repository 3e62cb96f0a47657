// The kind of record that holds what has moved a guest's influence points. The encounter itself is in `world/room`, and
// the profile in `world/facts`.
import * as v from "valibot";
import { signed, t } from "../../host/text.ts";
import { GRADES } from "../../rules/basics/grades.ts";
import { RANGES } from "../../rules/basics/limits.ts";
import { USES } from "../../rules/influence/profile.ts";
import { recordKind } from "../../store/schemas/kinds.ts";
import { between, changeId, finite, optionalTrue, personKey } from "../../store/schemas/schemas.ts";
import { nameAt } from "../visibility/names.ts";

const AttemptSchema = v.object({
  /** The change that applied it, and the card that it came from, by the start of the ids of that card's changes. */
  change: changeId,
  card: changeId,
  encounter: changeId,
  round: between(RANGES.rounds),
  character: personKey,
  use: v.picklist(USES),
  skill: v.string(),
  grade: v.picklist(GRADES),
  /** The total and the DC, unless the GM gave the grade. */
  total: v.optional(finite),
  dc: v.optional(finite),
  /** The ids of the lines that the GM ticked as changing the DC, and of those that were discovered. */
  adjustments: v.array(changeId),
  discovered: v.array(changeId),
});
export type Attempt = v.InferOutput<typeof AttemptSchema>;

const EventSchema = v.object({
  /** Events add up in this order, which is the real time of each. A reroll keeps the place of the first roll. */
  order: finite,
  points: between(RANGES.points),
  restarts: optionalTrue,
  /** It is left out where the GM moved the points by hand. */
  attempt: v.optional(AttemptSchema),
});
export type InfluenceEvent = v.InferOutput<typeof EventSchema>;

/** Says what an attempt was and how it went, as in "Aria, Influence with Crafting: Success". */
export const attemptText = ({ character, use, skill, grade }: Attempt): string =>
  t("influence.attempt", {
    name: nameAt(character),
    use: t(`influence.use.${use}`),
    skill: skill || t("influence.anySkill"),
    grade: t(`verdict.${grade}`),
  });

/**
 * One attempt, correction or restart. Each is a record of its own, so it can be undone whatever has happened since, and
 * two GMs never overwrite each other's. Players' clients read them to show who has acted.
 */
export const INFLUENCE_EVENTS = recordKind({
  name: "influence",
  keys: ["self", "id"],
  schema: EventSchema,
  seenBy: "rules",
  tokenFollows: false,
  describe({ points, restarts, attempt }) {
    if (attempt) return attemptText(attempt);
    return restarts ? t("influence.restarted") : t("influence.corrected", { points: signed(points) });
  },
});
