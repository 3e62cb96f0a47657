// Checks a track that a GM has typed or a program has given, and fills in what it leaves out.
import { DEGREES } from "../basics/degrees.ts";
import { MAX_RANKS, optionalText, RANGES, requireInRange, requireOneOf } from "../basics/limits.ts";
import { Refusal } from "../basics/refusal.ts";
import { type Rank, SHOWN_STANDINGS, SIZES, type Track } from "./track.ts";

type Unchecked<T> = { [Field in keyof T]?: unknown };

function validateRank(given: Unchecked<Rank>, range: readonly [number, number]): Rank {
  const name = optionalText("name", given.name);
  const earns = optionalText("note", given.earns);
  return {
    at: requireInRange("threshold", given.at, range),
    ...(name && { name }),
    ...(Boolean(given.attitude) && { attitude: requireOneOf("degree", DEGREES, given.attitude) }),
    ...(earns && { earns }),
    ...(earns && Boolean(given.revealed) && { revealed: true }),
    ...(Boolean(given.leastGain) && { leastGain: requireOneOf("size", SIZES, given.leastGain) }),
    ...(Boolean(given.leastLoss) && { leastLoss: requireOneOf("size", SIZES, given.leastLoss) }),
  };
}

function validateRanks(given: unknown, range: readonly [number, number]): Rank[] {
  if (!Array.isArray(given)) throw new Refusal("badTrack");
  if (given.length > MAX_RANKS) throw new Refusal("tooManyRanks", { count: given.length, max: MAX_RANKS });
  const ranks = given.map((rank: Unchecked<Rank> | null) => validateRank({ ...rank }, range));
  ranks.sort((a, b) => a.at - b.at);
  const repeated = ranks.find(({ at }, index) => at === ranks[index - 1]?.at);
  if (repeated) throw new Refusal("sameThreshold", { at: repeated.at });
  return ranks;
}

/**
 * Gives a track as it is stored. Everyone starts at 0, so that must lie between the floor and the ceiling. Without a
 * floor, it is 0 or else the lowest threshold.
 *
 * @throws {Refusal} If any part of it is not valid.
 */
export function validateTrack(given: Unchecked<Track>): Track {
  const [lowest, highest] = RANGES.points;
  const givenFloor = given.floor == null ? null : requireInRange("floor", given.floor);
  const ceiling = given.ceiling == null ? null : requireInRange("ceiling", given.ceiling);
  const ranks = validateRanks(given.ranks, [givenFloor ?? lowest, ceiling ?? highest]);
  return {
    name: optionalText("name", given.name),
    pool: Boolean(given.pool),
    floor: givenFloor ?? Math.min(0, ranks[0]?.at ?? 0),
    ceiling,
    ranks,
    shown: requireOneOf("shown", SHOWN_STANDINGS, given.shown ?? "nothing"),
    ...(typeof given.preset === "string" && { preset: given.preset }),
  };
}
