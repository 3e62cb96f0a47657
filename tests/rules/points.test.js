// Tracks by themselves: each preset's table, the ranks that points have, and the limits. tests/world/points.test.js has
// the worked examples, with the attitudes that they set.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { PRESETS } from "../../src/rules/points/presets/all.ts";
import { attitudeAt, movePoints, nameOrNumberOf, rankAt, sizeOf } from "../../src/rules/points/track.ts";
import { validateTrack } from "../../src/rules/points/validate.ts";

const [reputation, renown, status] = ["reputation", "renown", "status"].map((id) => validateTrack(PRESETS[id]));
const span = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index);
const nameAt = (track, points) => (rankAt(track, points) ? nameOrNumberOf(track, rankAt(track, points)) : null);
const refusalOf = (work) => {
  try {
    work();
  } catch ({ code, details }) {
    return [code, details.field].filter(Boolean).join(" ");
  }
  return null;
};

const ANY = [1, 2, 5];

describe("reputation", () => {
  test.each([
    ["revered", 30, 50, [5], [2, 5], "helpful"],
    ["admired", 15, 29, [5], ANY, "friendly"],
    ["liked", 5, 14, [2, 5], ANY, "friendly"],
    ["ignored", -4, 4, ANY, ANY, "neutral"],
    ["disliked", -14, -5, ANY, [2, 5], "dislike"],
    ["hated", -29, -15, ANY, [5], "dislike"],
    ["hunted", -50, -30, [2, 5], [5], "hostile"],
  ])("%s runs from %i to %i, and counts the gains %j and the losses %j", (name, from, to, gains, losses, attitude) => {
    for (const points of span(from, to)) {
      const counting = (sign) =>
        ANY.filter((size) => movePoints(reputation, points, { points: sign * size, sized: true }).counted);
      expect([nameAt(reputation, points), attitudeAt(reputation, points), counting(1), counting(-1)]).toEqual([
        name,
        attitude,
        gains,
        losses,
      ]);
    }
  });

  test("is one pool from −50 to 50, in which a plain number always counts and a major loss may be larger", () => {
    const to = (from, points, sized) => movePoints(reputation, from, { points, sized }).to;
    expect([reputation.pool, to(48, 5, true), to(-48, -5, true), to(30, 1), to(-30, -1), to(-15, -9, true)]).toEqual([
      true,
      50,
      -50,
      31,
      -31,
      -24,
    ]);
  });
});

test("a deed's size is 1 for minor, 2 to 4 for moderate, and 5 or more for major", () => {
  expect([1, -1, 2, -4, 5, -12].map(sizeOf)).toEqual(["minor", "minor", "moderate", "moderate", "major", "major"]);
});

test.each([
  [0, 0, null, "neutral"],
  [1, 2, 1, "neutral"],
  [3, 9, 2, "friendly"],
  [10, 24, 3, "friendly"],
  [25, 49, 4, "friendly"],
  [50, 200, 5, "friendly"],
])("renown from %i to %i is rank %s, and %s", (from, to, rank, attitude) => {
  for (const points of span(from, to))
    expect([nameAt(renown, points), attitudeAt(renown, points)]).toEqual([rank, attitude]);
});

test("renown is for each character, from 0, with no ceiling", () => {
  expect(renown).toMatchObject({ pool: false, floor: 0, ceiling: null });
  expect(PRESETS.renown.deeds).toEqual({ interests: 1, mission: 2 });
});

test("status is one pool from −3 to 3, with a rank and an attitude for each", () => {
  expect(status).toMatchObject({ pool: true, floor: -3, ceiling: 3 });
  expect(span(-3, 3).map((points) => `${nameAt(status, points)} ${attitudeAt(status, points)}`)).toEqual([
    "war enraged",
    "hostile hostile",
    "interfering negative",
    "neutral neutral",
    "helpful positive",
    "friendly friendly",
    "allies helpful",
  ]);
});

test("a rank without an attitude has that of the next toward zero, and one without a name has a number", () => {
  const ranks = [{ at: -9 }, { at: -3, attitude: "dislike" }, { at: 2 }, { at: 4, attitude: "helpful" }, { at: 8 }];
  const track = validateTrack({ ranks });
  expect([-9, -3, -2, 1, 2, 4, 8].map((points) => [nameAt(track, points), attitudeAt(track, points)])).toEqual([
    [-2, "dislike"],
    [-1, "dislike"],
    [null, "neutral"],
    [null, "neutral"],
    [1, "neutral"],
    [2, "helpful"],
    [3, "helpful"],
  ]);
  expect(track).toMatchObject({ floor: -9, ceiling: null, pool: false, shown: "nothing" });
});

test("points stay between the floor and the ceiling, and set an attitude only where it differs", () => {
  const award = fc.record({ points: fc.integer({ min: -60, max: 60 }), sized: fc.constantFrom(true, undefined) });
  fc.assert(
    fc.property(fc.constantFrom(reputation, renown, status), fc.array(award), (track, awards) => {
      let points = 0;
      for (const each of awards) {
        const { from, to, attitude } = movePoints(track, points, each);
        expect([from, to >= track.floor && to <= (track.ceiling ?? Infinity)]).toEqual([points, true]);
        expect((to - from) * each.points + 0).toBeGreaterThanOrEqual(0);
        expect(attitude ?? attitudeAt(track, from)).toBe(attitudeAt(track, to));
        expect(attitude).not.toBe(attitudeAt(track, from));
        points = to;
      }
    }),
  );
});

test("points have a limit of ±10,000, and a track 30 ranks", () => {
  const ranks = (count) => span(1, count).map((at) => ({ at }));
  expect([movePoints(renown, 0, { points: 10_000 }).to, validateTrack({ ranks: ranks(30) }).ranks.length]).toEqual([
    10_000, 30,
  ]);
  expect(
    [
      () => movePoints(reputation, 0, { points: -10_001 }),
      () => movePoints(renown, 10_000, { points: 1 }),
      () => movePoints(renown, 0, { points: 1.5 }),
      () => validateTrack({ ranks: ranks(31) }),
      () => validateTrack({ ranks: [{ at: 10_001 }] }),
      () => validateTrack({ ranks: [{ at: 9 }], ceiling: 5 }),
      () => validateTrack({ ranks: [], floor: 1 }),
      () => validateTrack({ ranks: [{ at: 2 }, { at: 2 }] }),
      () => validateTrack({ ranks: [{ at: 2, attitude: "fond" }] }),
      () => validateTrack({}),
    ].map(refusalOf),
  ).toEqual([
    "outOfRange points",
    "outOfRange total",
    "outOfRange points",
    "tooManyRanks",
    "outOfRange threshold",
    "outOfRange threshold",
    "outOfRange floor",
    "sameThreshold",
    "badValue degree",
    "badTrack",
  ]);
});
