// The kinds of record that hold a member's titles, and the clock on a faction's goal.
import * as v from "valibot";
import { listText, t } from "../../host/text.ts";
import { factionKey } from "../../store/schemas/keys.ts";
import { recordKind } from "../../store/schemas/kinds.ts";
import { between, factionId, userText } from "../../store/schemas/schemas.ts";
import { nameAt } from "../visibility/names.ts";

/**
 * A person's title in each faction, by the faction's id. Titles are apart from the memberships, which every client reads
 * for the rules, so an NPC's stay the GM's, and all are still there if the person leaves and joins again.
 */
export const TITLES = recordKind<Record<string, string>>({
  name: "details/titles",
  schema: v.record(factionId, userText),
  seenBy: "owner",
  tokenFollows: true,
  foundBy: (titles, { factions }) => factions.flatMap((id) => titles[id] ?? []),
  join: (older, newer) => ({ ...older, ...newer }),
  describe: (titles) =>
    listText(
      Object.entries(titles).map(([id, title]) => t("record.title", { title, faction: nameAt(factionKey(id)) })),
    ),
});

export const CLOCK_SIZES = [4, 6, 8] as const;

const GoalClockSchema = v.object({ size: v.picklist(CLOCK_SIZES), filled: between([0, Math.max(...CLOCK_SIZES)]) });
export type GoalClock = v.InferOutput<typeof GoalClockSchema>;

/** How near a faction is to its goal: how many segments its clock has, and how many of them the GM has ticked. */
export const GOAL_CLOCK = recordKind({
  name: "details/clock",
  schema: GoalClockSchema,
  seenBy: "gm",
  tokenFollows: false,
  describe: (clock) => t("record.clock", clock),
});
