// The awards that a track offers by name: the sizes of its game's deeds.
import { signed, t } from "../../host/text.ts";
import { PRESET_IDS, PRESETS } from "../../rules/points/presets/all.ts";
import { type Award, isSized, POINTS_FOR_SIZE, sizeOf, SIZES, type Track } from "../../rules/points/track.ts";
import { presetKey } from "../../world/points/tracks.ts";

export interface NamedAward {
  /** What a list has as its value. */
  id: string;
  label: string;
  award: Award;
}

const named = (name: string, award: Award): NamedAward => ({
  id: `${award.sized ? "sized" : "plain"} ${award.points}`,
  label: t("points.option", { name, points: signed(award.points) }),
  award,
});

/** Lists a track's named awards, gains first. A track whose game names none has none. */
export function namedAwardsOf(track: Track): NamedAward[] {
  if (isSized(track))
    return (["gain", "loss"] as const).flatMap((way) =>
      SIZES.map((size) =>
        named(t(`points.named.${way}.${size}`), {
          points: POINTS_FOR_SIZE[size] * (way === "gain" ? 1 : -1),
          sized: true,
        }),
      ),
    );
  const preset = PRESET_IDS.find((id) => id === track.preset);
  const deeds = Object.entries((preset && PRESETS[preset].deeds) ?? {});
  return deeds.map(([deed, points]) => named(t(presetKey(preset ?? "", `deeds.${deed}`)), { points }));
}

/** Finds the named award that another is, or is a larger form of. */
export const namedAwardLike = (offered: readonly NamedAward[], { points, sized }: Award): NamedAward | undefined =>
  offered.find(({ award }) => {
    if (award.sized !== sized || Math.sign(award.points) !== Math.sign(points)) return false;
    return sized ? sizeOf(award.points) === sizeOf(points) : award.points === points;
  });

/** Gives the award for a number that is typed over an earlier one. A major loss that is made larger is still one. */
export function typedAward(points: number, earlier: Award | undefined): Award {
  const isMajorLoss = (each: number): boolean => each <= -POINTS_FOR_SIZE.major;
  return earlier?.sized && isMajorLoss(earlier.points) && isMajorLoss(points) ? { points, sized: true } : { points };
}
