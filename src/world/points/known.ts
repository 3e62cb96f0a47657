// What a character is shown of their own standing on a track.
import { type Rank, ranksReached, type Track } from "../../rules/points/track.ts";
import type { AffinityDocument } from "../../store/flags/documents.ts";
import { earnerOn, standingOn, trackOf } from "./tracks.ts";

export interface KnownStanding {
  track: Track;
  /** The key of the character or the alias, or null for the party's pool. */
  earner: string | null;
  rank: Rank | undefined;
  /** Null if players are shown only the rank. */
  points: number | null;
  /** The ranks whose earnings the GM has revealed, with whether each has been reached. */
  revealed: { rank: Rank; isReached: boolean }[];
}

/** Gives the standing of a character or an alias as its player may know it. Null if the track shows nothing. */
export function standingShownTo(subject: string, doc: AffinityDocument): KnownStanding | null {
  const track = trackOf(doc);
  if (!track || track.shown === "nothing") return null;
  const earner = earnerOn(track, subject);
  const { points, rank } = standingOn(doc, track, earner);
  const reached = ranksReached(track, points);
  return {
    track,
    earner,
    rank,
    points: track.shown === "points" ? points : null,
    revealed: track.ranks
      .filter(({ revealed }) => revealed)
      .map((each) => ({ rank: each, isReached: reached.includes(each) })),
  };
}
