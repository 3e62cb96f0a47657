import { readFileSync } from "node:fs";
import { runInContext } from "node:vm";
import { expect, test } from "vitest";
import { MODULE, openTable, plain } from "./table.js";

const latest = ({ game }) => game.messages.contents.at(-1);

test.each([
  ["dnd5e", 13, "2d20adv + 3", "2d20dis + 3", 12],
  ["dnd5e", 14, "2d20adv + 3", "2d20dis + 3", 12],
  ["pf2e", 13, "2d20kh + 3", "2d20kl + 3", 15],
  ["pf2e", 14, "2d20kh + 3", "2d20kl + 3", 15],
])("%s on v%i rolls its own skill, with net favour and slight", async (system, core, favoured, slighted, tn) => {
  const gm = await openTable({ system, core }).join();
  expect(await gm.check(gm.marta, gm.aria, [4, 15], { goal: "other", favour: 3 })).toMatchObject({
    total: 18,
    tn,
    success: true,
  });
  expect(latest(gm).rolls[0].formula).toBe(favoured);
  await gm.api.set(gm.marta, gm.aria, "negative");
  expect(await gm.check(gm.marta, gm.aria, [4, 15], { goal: "other" })).toMatchObject({ total: 7, success: false });
  expect(latest(gm).rolls[0].formula).toBe(slighted);
  expect(await gm.check(gm.marta, gm.aria, [10], { bonus: 7 })).toMatchObject({ total: 17, tn: tn + 3 });

  await gm.set("systemDice", false);
  await gm.set("systemDifficulty", false);
  expect(await gm.check(gm.silas, gm.aria, [4, 5])).toMatchObject({ total: 12, tn: 12 });
  expect(latest(gm).rolls[0].formula).toBe("2d10 + 3");
});

test("a natural 1 spoils a dnd5e performance, even when a feature raises the die", async () => {
  const gm = await openTable({ system: "dnd5e" }).join();
  await gm.aria.setFlag("dnd5e", "reliableTalent", true);
  expect(await gm.check(gm.marta, gm.aria, [1], { skill: "performance" })).toMatchObject({ total: 14, success: false });
  expect(await gm.check(gm.marta, gm.aria, [1, 12], { skill: "performance", favour: 1 })).toMatchObject({
    success: true,
  });
});

test.each([
  ["make-an-impression", "diplomacy", "improve"],
  ["coerce", "intimidation", "improve"],
  ["request", "diplomacy", "other"],
  ["lie", "deception", "other"],
  ["demoralize", "intimidation", undefined],
  ["feint", "deception", undefined],
  ["bon-mot", "diplomacy", undefined],
  ["climb", "athletics", undefined],
])("pf2e's %s, rolled with %s, suggests %s", async (action, skill, goal) => {
  const player = await openTable({ system: "pf2e" }).join("Player1");
  await player.aria.skills[skill].roll({ skipDialog: true, extraRollOptions: [`action:${action}`] });
  expect(latest(player).flags[MODULE]?.check[0].goal).toBe(goal);
});

test("a sheet roll applies at once only with the setting, a target, and no combat", async () => {
  const table = openTable({ system: "dnd5e" });
  const [gm, player] = [await table.join(), await table.join("Player1")];
  async function rollAt(npc) {
    await table.settled();
    player.token(npc.name).object.setTarget();
    player.sandbox.dice([18]);
    await player.aria.rollSkill({ skill: "per" }, { configure: false });
    await table.settled();
    return gm.api.get(npc, gm.aria).degree;
  }
  expect(await rollAt(gm.marta)).toBe("neutral");
  await gm.set("autoApply", true);
  expect(await rollAt(gm.silas)).toBe("positive");
  await (await gm.Combat.create({})).startCombat();
  expect(await rollAt(gm.brannoc)).toBe("neutral");
});

test("the generic adapter reads the paths that the GM gives", async () => {
  const gm = await openTable().join();
  await gm.aria.update({ "system.looks": "8" });
  await gm.set("diplomacyPath", " @skills.diplomacy ");
  await gm.set("beautyPath", "system.looks");
  expect(await gm.check(gm.marta, gm.aria, [4, 5])).toMatchObject({ total: 12 });
  gm.sandbox.dice(Array(10).fill(4));
  expect((await gm.api.rollChemistry(gm.marta, gm.aria)).score).toBe(10);
});

test("an adapter that throws or answers nonsense breaks no roll", async () => {
  const gm = await openTable().join();
  const fail = () => {
    throw new Error("An unknown shape");
  };
  await gm.api.registerAdapter({
    id: "generic",
    isNpc: fail,
    bonus: () => "many",
    difficulty: fail,
    recognise: () => ({ skill: 3 }),
  });
  await gm.say("/r 1d20");
  expect(plain(latest(gm).flags)).toEqual({});
  expect(await gm.check(gm.marta, gm.aria, [6, 6])).toMatchObject({ total: 12, tn: 12, success: true });
});

test("the adapter in the manual works", async () => {
  const [, example] = /```js\n(.*?)```/s.exec(readFileSync("docs/adapters.md", "utf8"));
  const gm = await openTable().join();
  runInContext(example.replace('"my-system"', '"generic"'), gm);
  gm.Hooks.callAll(`${MODULE}.ready`, gm.api);
  await gm.aria.update({ "system.talents.charm": 2 });
  await gm.marta.update({ "system.resolve": 14 });
  expect(gm.api.odds(gm.marta, gm.aria, { skill: "diplomacy" })).toBe(0.45);
  expect(plain(await gm.check(gm.marta, gm.aria, [3, 12], { favour: 1 }))).toEqual({
    total: 14,
    success: true,
    tn: 14,
    favour: 1,
  });
  expect(gm.api.get(gm.marta, gm.aria).degree).toBe("positive");
});

test.each([
  ["resolves later", async () => true],
  ["rejects", () => Promise.reject(new Error("Too late"))],
  ["is of the wrong type", () => "yes"],
])("an answer that %s is no answer", async (_how, answer) => {
  const gm = await openTable().join();
  const questions = ["isNpc", "bonus", "difficulty", "recognise", "original", "shape", "members", "dayOffset"];
  await gm.api.registerAdapter({ id: "generic", ...Object.fromEntries(questions.map((name) => [name, answer])) });
  await gm.say("/r 1d20");
  expect(gm.api.get(gm.aria, gm.marta)).toBeNull();
  expect(await gm.check(gm.marta, gm.aria, [6, 6])).toMatchObject({ total: 12, tn: 12, success: true });
  expect(gm.api.get(gm.marta, gm.aria).days).toBe(1);
});

test("a die or a roll of the wrong type is as if left out", async () => {
  const gm = await openTable().join();
  await gm.api.registerAdapter({ id: "generic", die: "d12", roll() {} });
  expect(gm.api.odds(gm.marta, gm.aria, { skill: "diplomacy" })).toBeNull();
  await gm.api.registerAdapter({ id: "generic", roll: "1d20" });
  expect(await gm.check(gm.marta, gm.aria, [6, 6])).toMatchObject({ total: 12 });
});

test("actors that name each other as their original stay themselves", async () => {
  const gm = await openTable({ system: "dnd5e" }).join();
  await gm.aria.setFlag("dnd5e", "originalActor", gm.borin.id);
  await gm.borin.setFlag("dnd5e", "originalActor", gm.aria.id);
  await gm.api.set(gm.marta, gm.aria, "hostile");
  expect([gm.aria, gm.borin].map((each) => gm.api.get(gm.marta, each).degree)).toEqual(["hostile", "neutral"]);
});

test("when sixes roll again, the Chemistry roll's own total is the score", async () => {
  const gm = await openTable().join();
  await gm.set("sixesExplode", true);
  gm.sandbox.dice([6, 5, 4, 1, 1, 1, 1, 1, 4, 6, 1]);
  expect((await gm.api.rollChemistry(gm.aria, gm.marta, { dice: -1 })).score).toBe(3);
  expect(latest(gm).rolls[0].total).toBe(3);
});
