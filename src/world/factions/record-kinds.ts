// The kind of record that holds a member's titles.
import * as v from "valibot";
import { listText, t } from "../../host/text.ts";
import { factionKey } from "../../store/schemas/keys.ts";
import { recordKind } from "../../store/schemas/kinds.ts";
import { factionId, userText } from "../../store/schemas/schemas.ts";
import { nameAt } from "../visibility/names.ts";

/**
 * A person's title in each faction, by the faction's id. Titles are apart from the memberships, which every client reads
 * for the rules, so they stay the GM's and are still there if the person leaves and joins again.
 */
export const TITLES = recordKind<Record<string, string>>({
  name: "details/titles",
  schema: v.record(factionId, userText),
  seenBy: "gm",
  tokenFollows: true,
  foundBy: (titles, { factions }) => factions.flatMap((id) => titles[id] ?? []),
  join: (older, newer) => ({ ...older, ...newer }),
  describe: (titles) =>
    listText(
      Object.entries(titles).map(([id, title]) => t("record.title", { title, faction: nameAt(factionKey(id)) })),
    ),
});
