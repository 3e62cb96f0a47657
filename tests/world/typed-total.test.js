// A total that the GM types is worked out from the track and the points as they are when it is stored.
import { expect, test } from "vitest";
import { bundle } from "../../scripts/lib/bundle.js";
import { keyOf, openTable } from "./table.js";

const code = await bundle("tests/world/inside-points.js", "iife");

test("a typed total is not thrown off by a change of track that is made while it waits", async () => {
  const gm = await openTable().join("Gamemaster", { code });
  await gm.api.setTrack(gm.marta, "status");
  await gm.api.addPoints(gm.marta, "party", 3);
  const typed = gm.inside.setPoints(gm.marta, [keyOf(gm.aria)], 0);
  // This lets the total take its place in the queue first.
  for (let turn = 0; turn < 3; turn++) await null;
  await Promise.all([typed, gm.api.setTrack(gm.marta, { floor: -5, ranks: [] })]);
  expect(gm.api.points(gm.marta, gm.aria).points).toBe(0);
});
