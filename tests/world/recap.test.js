// Where a recap starts, whom it names, and how it reads.
import { expect, test } from "vitest";
import { GUILD, openTown } from "./town.js";

const MARTA = "Marta the Innkeeper";

/** Lists the lines that the GM's recap has under a heading. */
function linesOf(gm, heading) {
  const sections = gm.inside.gmRecap().split("\n\n");
  return sections
    .find((section) => section.startsWith(`${heading}\n`))
    ?.split("\n- ")
    .slice(1);
}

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
  expect(linesOf(gm, "Guild")).toEqual([
    "Cooled toward the party, from Neutral to Dislike: “Burned the dye works”. So did Marta the Innkeeper, toward Aria and Cass. So did Old Brannoc.",
  ]);
  expect(linesOf(gm, MARTA)).toContain("Cooled toward Borin, from Helpful to Positive: “Burned the dye works”.");
});

test("the GM's recap tells several edits of one attitude as one move, and none if they cancel out", async () => {
  const { gm } = await openTown();
  for (const degree of ["positive", "hostile", "friendly"]) await gm.api.set(gm.silas, gm.aria, degree);
  for (const degree of ["positive", "neutral"]) await gm.api.set(gm.silas, gm.borin, degree);
  await gm.api.set(gm.silas, gm.aria, "helpful", { reason: "She kept quiet!" });
  await gm.api.set(gm.silas, gm.aria, "positive");
  expect(linesOf(gm, "Silas the Fence")).toEqual([
    "Warmed to Aria, from Neutral to Friendly.",
    "Warmed to Aria, from Friendly to Helpful: “She kept quiet!”",
    "Cooled toward Aria, from Helpful to Positive.",
  ]);
});

test("the GM's recap names aliases, and tells of facts, promises and checks that moved nothing", async () => {
  const { gm } = await openTown();
  const { api, silas, aria, borin } = gm;
  const fact = await api.addFact(silas, { label: "Secret", text: "Has a key" });
  await api.introduce(silas);
  await api.wearAlias(aria, "Lady Rosznar");
  await gm.check(silas, aria, [10, 9]);
  for (const die of [1, 2]) await gm.check(silas, borin, [die, 2], { goal: "other" });
  await api.revealFact(fact, [aria]);
  await api.revealFact(fact, [borin]);
  await api.settlePromise(await api.addPromise({ from: silas, to: "party", text: "A boat" }), "kept");
  await api.undoChange(await api.addPromise({ from: silas, to: "party", text: "The moon" }));
  expect(linesOf(gm, "The party")).toEqual(["Has met Silas the Fence."]);
  expect(linesOf(gm, "Aria")).toEqual(["Goes as Lady Rosznar."]);
  expect(linesOf(gm, "Silas the Fence")).toEqual([
    "Aria as Lady Rosznar succeeded at Diplomacy. Warmed to them, from Neutral to Positive, temporarily.",
    "Borin failed at Diplomacy. (2 times.)",
    "Revealed to Aria: “Secret: Has a key”.",
    "Revealed to Borin: “Secret: Has a key”.",
    "Silas the Fence promised the party: “A boat”.",
    "Silas the Fence kept a promise to the party: “A boat”.",
  ]);
});

test("the GM's recap lists the deeds that moved nobody", async () => {
  const { gm } = await openTown();
  await gm.api.recordDeed({ text: "Slept in a barn", effects: [] });
  await gm.api.recordDeed({ text: "Hired us", doers: [gm.borin], effects: [{ who: gm.silas, steps: 0 }] });
  expect(linesOf(gm, "Deeds")).toEqual(["“Slept in a barn”, by the party.", "“Hired us”, by Borin."]);
  expect(linesOf(gm, "Silas the Fence")).toEqual(["Deed: “Hired us”."]);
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

test.each(["en", "de", "fr", "es"])(
  "a recap in %s has a promise's words once, and one full stop after them",
  async (lang) => {
    const gm = await (await openTown()).join("Assistant", { lang });
    const id = await gm.api.addPromise({ from: gm.aria, to: gm.marta, text: "Bring the ring." });
    await gm.api.settlePromise(id, "broken");
    const lines = gm.inside
      .gmRecap()
      .split("\n")
      .filter((line) => line.includes("Bring the ring"));
    expect(lines).not.toEqual([]);
    for (const line of lines) expect(line).not.toMatch(/Bring the ring.*Bring the ring|ring\.\s?\S\./);
  },
);
