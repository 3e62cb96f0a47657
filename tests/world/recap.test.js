// Where a recap starts, and whom it names.
import { expect, test } from "vitest";
import { GUILD, openTown } from "./town.js";

test("the players' recap from a line leaves out what came before it, though the clock has not moved", async () => {
  const { gm } = await openTown();
  async function visit(npc, degree, reason) {
    const first = await gm.api.introduce(npc);
    await gm.api.shareReason(await gm.api.set(npc, gm.aria, degree, { reason }));
    await gm.api.giveReading(npc, gm.aria);
    return first;
  }
  await visit(gm.brannoc, "hostile", "An old grudge");
  const line = await visit(gm.marta, "friendly", "A song");
  await gm.check(gm.doorGuard, gm.aria, [9, 9]);
  const recap = gm.inside.playersRecapFrom(line, [gm.aria]);
  expect(recap).toMatch(/Marta the Innkeeper\n- Met.*\n- Seemed Friendly toward Aria.\n- A song/);
  expect(recap.match(/- Met/g)).toHaveLength(2);
  expect(recap).not.toMatch(/Brannoc|grudge|Hostile/);
});

test("the GM's recap names the members who followed a faction then, and each of them once", async () => {
  const { gm } = await openTown();
  await gm.api.set(gm.marta, gm.borin, "helpful");
  await gm.deed([GUILD, -2]);
  await gm.api.joinFaction(gm.silas, "Guild");
  await gm.api.set(gm.brannoc, gm.aria, "devoted");
  const deed = gm.inside
    .gmRecap()
    .split("\n")
    .find((line) => line.includes("dye works"));
  expect(
    deed
      .split(/(?<=\.) /)
      .slice(1)
      .sort(),
  ).toEqual([
    "Guild toward the party: Neutral → Dislike.",
    "Marta the Innkeeper toward Aria and Cass: Neutral → Dislike.",
    "Marta the Innkeeper toward Borin: Helpful → Positive.",
    "Old Brannoc toward the party: Neutral → Dislike.",
  ]);
});
