// A character's standing on the track of a faction or an NPC, in "People we know".
import { t } from "../../host/text.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { aliasAt, aliasesOf } from "../../world/people/aliases.ts";
import { personOrFactionAt } from "../../world/people/people.ts";
import { type KnownStanding, standingShownTo } from "../../world/points/known.ts";
import { pointsText, rankName, trackName } from "../../world/points/wording.ts";
import { type BarModel, barModel, nextRankText } from "../points/bar.ts";

/** The model of known-people/standing.hbs. */
export interface KnownStandingModel {
  name: string;
  rows: { alias: string | null; bar: BarModel; points: string; next: string }[];
  earned: { rank: string; earns: string; isReached: boolean }[];
}

function rowModel({ track, earner, rank, points }: KnownStanding): KnownStandingModel["rows"][number] {
  const alias = aliasAt(earner ?? "");
  return {
    alias: alias && t("alias.worn", { alias: alias.name }),
    bar: barModel(track, rank, points),
    points: points === null ? "" : pointsText(points),
    next: points === null ? "" : nextRankText(track, points),
  };
}

/** Builds the standing with whoever has this key. An alias has a bar of its own once it has something to show. */
export function knownStandingModel(character: Person, key: string): KnownStandingModel | null {
  const doc = personOrFactionAt(key);
  const own = doc && standingShownTo(keyOf(character), doc);
  if (!own) return null;
  const { track, revealed } = own;
  const ofAliases = (track.pool ? [] : aliasesOf(character))
    .flatMap((alias) => standingShownTo(alias.key, doc) ?? [])
    .filter(({ points, rank }) => points ?? rank?.at);
  return {
    name: trackName(track),
    rows: [own, ...ofAliases].map(rowModel),
    earned: revealed.map(({ rank, isReached }) => ({
      rank: rankName(track, rank),
      earns: rank.earns ?? "",
      isReached,
    })),
  };
}
