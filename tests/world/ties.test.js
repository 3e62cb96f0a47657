// Several factions, factions' degrees toward anyone, and labelled ties.
import { expect, test } from "vitest";
import { keyOf, MODULE, plain, refusal, stored } from "./table.js";
import { GUILD, LANTERN, openTown, WATCH } from "./town.js";

test("a relation follows the first that is set of the NPC's default and three things of its faction's", async () => {
  const { gm } = await openTown();
  const { api, marta, silas } = gm;
  await api.joinFaction(silas, "Lantern");
  const seen = [api.get(marta, silas).degree];
  for (const set of [
    () => api.setDefault(GUILD, "negative"),
    () => api.set(GUILD, LANTERN, "hostile"),
    () => api.set(GUILD, silas, "positive"),
    () => api.setDefault(marta, "friendly"),
    () => api.set(marta, silas, "devoted"),
  ]) {
    await set();
    seen.push(api.get(marta, silas).degree);
  }
  expect(seen).toEqual(["neutral", "negative", "hostile", "positive", "friendly", "devoted"]);
});

test("an NPC follows its first faction, even a secret one, and is judged by its first open one", async () => {
  const { gm } = await openTown();
  const { api, marta, silas, aria } = gm;
  await api.joinFaction(silas, "Lantern", { secret: true });
  await api.set(GUILD, LANTERN, "enraged");
  await api.setDefault(LANTERN, "dislike");
  expect([api.get(marta, silas).degree, api.get(silas, aria).degree]).toEqual(["neutral", "dislike"]);

  await api.joinFaction(silas, " WATCH ");
  await api.set(GUILD, WATCH, "helpful");
  await api.setDefault(WATCH, "positive");
  expect([api.get(marta, silas).degree, api.get(silas, aria).degree]).toEqual(["helpful", "dislike"]);
  await gm.inside.removeFaction(gm.faction(LANTERN).id);
  expect(api.get(silas, aria).degree).toBe("positive");
});

test("a new faction's members are Neutral to each other under a surly default, until it says otherwise", async () => {
  const { gm } = await openTown();
  await gm.api.setDefault(GUILD, "hostile");
  expect([gm.brannoc, gm.silas].map((each) => gm.api.get(gm.marta, each).degree)).toEqual(["neutral", "hostile"]);
  await gm.api.shift(GUILD, GUILD, 2);
  expect(gm.api.get(gm.marta, gm.brannoc).degree).toBe("friendly");
});

test("joining a new faction is one change, and joining again is none", async () => {
  const { gm } = await openTown();
  const [id, again] = await Promise.all([
    gm.api.joinFaction(gm.silas, "Lantern"),
    gm.api.joinFaction(gm.silas, "lantern"),
  ]);
  expect(again).toBeUndefined();
  expect((await gm.api.undoChange(id)).undone).toHaveLength(2);
  expect((await refusal(() => gm.api.get(LANTERN, gm.aria))).code).toBe("unknownFaction");
});

test("what makes no sense is refused, and writes nothing", async () => {
  const { gm, join } = await openTown();
  const { api, marta, aria } = gm;
  const player = await join("Player1");
  const cart = await gm.Actor.create({ name: "Cart", type: "npc" });
  await api.mark(cart, { role: "neither" });
  gm.sandbox.resetStats();
  for (const [work, code] of [
    [() => api.joinFaction(cart, "Watch"), "notNpc"],
    [() => api.joinFaction(marta, " "), "nameTaken"],
    [() => api.joinFaction(marta), "notText"],
    [() => api.set(GUILD, aria, "hostile", { temporary: true }), "alwaysPermanent"],
    [() => api.shift(GUILD, aria, 1, { seconds: 60 }), "alwaysPermanent"],
    [() => api.set(marta, aria, "hostile", { bothWays: true }), "noTie"],
    [() => api.set(marta, aria, "hostile", { label: "rival" }), "noTie"],
    [() => api.set(marta, GUILD, "hostile", { bothWays: true, temporary: true }), "alwaysPermanent"],
    [() => api.set(marta, WATCH, "hostile"), "unknownFaction"],
    [() => player.api.set(GUILD, player.aria, "devoted"), "gmOnly"],
    [() => player.api.joinFaction(player.marta, "Watch"), "gmOnly"],
  ])
    expect((await refusal(work)).code).toBe(code);
  expect(gm.sandbox.stats.writes).toBe(0);
  expect([GUILD, WATCH].map((faction) => player.api.get(faction, player.aria))).toEqual([null, null]);
});

test("a tie is made both ways as one change, and keeps its label through later ones", async () => {
  const { gm } = await openTown();
  const { api, marta, silas } = gm;
  const id = await api.set(marta, silas, "dislike", { label: " rival ", bothWays: true, reason: "An old debt" });
  const later = await api.shift(marta, silas, -1);
  expect([stored(marta, silas).value, stored(silas, marta).value]).toEqual([
    { permanent: "hostile", label: "rival" },
    { permanent: "dislike", label: "rival" },
  ]);
  for (const each of [later, id]) await api.undoChange(each);
  expect([stored(marta, silas).value, stored(silas, marta).value]).toEqual([null, null]);
});

test("the released hooks carry only actors, and factions have a hook of their own, for GMs", async () => {
  const { gm, join, settled } = await openTown();
  const [heard, player] = [[], await join("Player1")];
  for (const [who, { Hooks }] of [
    ["gm", gm],
    ["player", player],
  ]) {
    Hooks.on(`${MODULE}.change`, ({ npc, subject, to }) => heard.push(`${who}: ${npc.name}, ${subject?.name}, ${to}`));
    Hooks.on(`${MODULE}.factionChange`, ({ holder, subject, to }) =>
      heard.push(`${who}, of factions: ${holder.name}, ${subject.name}, ${to}`),
    );
  }
  await gm.api.set(GUILD, gm.silas, "dislike");
  await gm.api.set(gm.silas, GUILD, "hostile");
  await settled();
  expect(heard).toEqual([
    "gm: Marta the Innkeeper, Silas the Fence, dislike",
    "gm: Old Brannoc, Silas the Fence, dislike",
    "gm, of factions: Guild, Silas the Fence, dislike",
    "gm, of factions: Silas the Fence, Guild, hostile",
  ]);
  expect(plain(await gm.api.log({ npc: GUILD, subject: gm.silas }))).toMatchObject([
    { npc: gm.faction(GUILD).uuid, to: "dislike" },
  ]);
  expect(plain(await gm.api.log({ npc: gm.silas, subject: GUILD }))).toMatchObject([{ to: "hostile" }]);
});

test("those who do not follow a faction's degree are counted", async () => {
  const { gm } = await openTown();
  for (const name of ["Watch", "Guild"]) await gm.api.joinFaction(gm.silas, name);
  await gm.api.set(GUILD, gm.aria, "hostile");
  await gm.api.set(gm.marta, gm.aria, "friendly");
  expect(gm.inside.overridingMembers(gm.faction(GUILD).id, keyOf(gm.aria)).map(({ name }) => name)).toEqual([
    gm.marta.name,
    gm.silas.name,
  ]);
});

test("memberships, ties and labels come through an export into a world whose factions have other ids", async () => {
  const { gm } = await openTown();
  await gm.api.joinFaction(gm.silas, "Lantern", { secret: true });
  await gm.api.joinFaction(gm.silas, "Guild");
  await gm.api.set(GUILD, GUILD, "helpful");
  await gm.api.set(LANTERN, GUILD, "hostile", { label: "rivals", bothWays: true });
  await gm.api.set(gm.guard, GUILD, "friendly");
  const { gm: elsewhere } = await openTown();
  const { api, marta, silas, guard } = elsewhere;
  const file = await gm.api.exportData("json");
  await api.importData(file);
  expect([api.get(marta, silas), api.get(silas, marta), api.get(guard, GUILD)].map(({ degree }) => degree)).toEqual([
    "helpful",
    "hostile",
    "friendly",
  ]);
  expect(stored(elsewhere.faction(LANTERN), elsewhere.faction(GUILD)).value.label).toBe("rivals");
  expect((await api.importData(file)).id).toBeUndefined();
  await api.exportData("csv");
  expect(elsewhere.told()).toBe("");
});

test("the board's quick look gives the degrees that the rules do, and nothing for what is damaged", async () => {
  const { gm } = await openTown();
  const { api, aria, borin, cass } = gm;
  await api.set(GUILD, borin, "dislike");
  await api.set(gm.marta, aria, "helpful");
  await api.rollChemistry(gm.marta, cass);
  await api.set(gm.brannoc, aria, "devoted", { temporary: true });
  await api.setDefault(gm.guard, "hostile");
  for (const npc of [gm.marta, gm.brannoc, gm.silas, gm.guard, gm.doorGuard])
    expect(plain(gm.inside.currentDegrees(npc, [aria, borin, cass]).toward)).toEqual(
      [aria, borin, cass].map((each) => api.get(npc, each).degree),
    );
  await gm.silas.setFlag(MODULE, `attitudes.${keyOf(aria)}`, [{ v: 2, value: { permanent: "furious" } }]);
  expect(gm.inside.currentDegrees(gm.silas, [aria])).toBeNull();
});

test("the change that made a faction leaves it while others have joined, or it has changed", async () => {
  const { gm } = await openTown();
  const made = await gm.api.joinFaction(gm.silas, "Lantern");
  const later = [await gm.api.joinFaction(gm.guard, "Lantern"), await gm.api.set(LANTERN, gm.aria, "dislike")];
  expect(plain(await gm.api.undoChange(made)).left).toEqual([gm.faction(LANTERN).uuid]);
  expect(gm.degrees([gm.silas, gm.guard])).toEqual(["neutral", "dislike"]);
  expect((await refusal(() => gm.api.undoChange(made))).code).toBe("changedSince");
  await gm.api.undoChange(later[1]);
  expect((await refusal(() => gm.api.undoChange(made))).message).toContain("First undo this: Guard joined Lantern.");
  await gm.api.undoChange(later[0]);
  await gm.api.undoChange(made);
  expect((await refusal(() => gm.api.get(LANTERN, gm.aria))).code).toBe("unknownFaction");
});

test("the API takes a faction as hooks and the log give it, and joining again keeps a secret", async () => {
  const { gm } = await openTown();
  await gm.api.set(gm.faction(GUILD), gm.aria, "friendly");
  expect(gm.degrees([GUILD, gm.faction(GUILD).uuid])).toEqual(["friendly", "friendly"]);
  await gm.api.joinFaction(gm.silas, "Guild", { secret: true });
  expect(await gm.api.joinFaction(gm.silas, "guild")).toBeUndefined();
});
