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

test("the players' recap from a line has a meeting through a check that changed nothing, if that came after it", async () => {
  const { gm } = await openTown();
  await gm.check(gm.brannoc, gm.aria, [1, 2], { goal: "other" });
  const line = await gm.api.set(gm.silas, gm.aria, "friendly");
  await gm.check(gm.marta, gm.aria, [1, 2], { goal: "other" });
  expect(await gm.api.log({ npc: gm.marta, subject: gm.aria })).toHaveLength(0);
  expect(gm.inside.playersRecapFrom(line, [gm.aria]).match(/- Met/g)).toHaveLength(1);
});

test("the players' recap from a line leaves out an earlier meeting with someone whom another character meets", async () => {
  const { gm } = await openTown();
  await gm.api.introduce(gm.marta, [gm.aria]);
  const line = await gm.api.introduce(gm.marta, [gm.borin]);
  expect(gm.inside.playersRecapFrom(line, [gm.borin])).toContain("- Met");
  expect(gm.inside.playersRecapFrom(line, [gm.aria])).not.toContain("- Met");
});
