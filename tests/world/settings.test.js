import { expect, test } from "vitest";
import { MODULE, openTable } from "./table.js";

const PATHS = ["deceptionPath", "diplomacyPath", "intimidationPath", "performancePath", "beautyPath"];
const NOT_IN_UNBOUND =
  /factions$|ruleSet|^(drafts|spareCopies|boardLayout|handedOver|npcType|winOverAnyway|sheetFavour|animalHandlingPath|reactionPath)$/i;
/** Longer than the wait for the rest of a form. */
const PATIENCE = { timeout: 5000 };

const value = ({ game }, name) => game.settings.get(MODULE, name);
const hidden = ({ game }) =>
  [...game.settings.settings.values()]
    .filter(({ namespace, key, config }) => namespace === MODULE && !NOT_IN_UNBOUND.test(key) && !config)
    .map(({ key }) => key);

test.each([
  ["dnd5e", ["systemDifficulty", ...PATHS]],
  ["pf2e", ["syncDisposition", ...PATHS]],
  ["generic", ["autoApply", "systemDice", "systemDifficulty"]],
])("a %s table is not shown %j, nor its players the badges", async (system, needless) => {
  const table = openTable({ system });
  expect(hidden(await table.join())).toEqual(needless);
  expect(hidden(await table.join("Player1"))).toContain("badges");
});

test("what is shown follows a new adapter, and a path that is in use stays", async () => {
  const gm = await openTable().join();
  await gm.set("beautyPath", "skills.diplomacy");
  await gm.api.registerAdapter({ id: "generic", bonus: () => 1, difficulty: () => 10 });
  expect(hidden(gm)).toEqual(["autoApply", "systemDice", ...PATHS.slice(0, 4)]);
});

test.each([0, -5, ""])("a lapse of %j is put back, with a notice that players do not get", async (lapse) => {
  const table = openTable();
  const [other, gm] = [await table.join(), await table.join()];
  const player = await table.join("Player1");
  await gm.set("lapseSeconds", 600);
  await gm.set("lapseSeconds", lapse);
  await table.settled();
  expect([value(other, "lapseSeconds"), player.told()]).toEqual([600, ""]);
  expect(gm.told()).toContain("It stays at 600");
});

test("ten days in seven are put back", async () => {
  const gm = await openTable().join();
  await gm.set("daysNeeded", 10);
  await expect.poll(() => value(gm, "daysNeeded"), PATIENCE).toBe(5);
  expect(gm.told()).toContain("10 good days within 7");
});

test.each([
  [{ daysNeeded: 10, dayWindow: 14 }],
  [{ dayWindow: 14, daysNeeded: 10 }],
  [{ dayWindow: 3, daysNeeded: 2 }],
])("one form can save %j", async (form) => {
  const gm = await openTable().join();
  for (const [name, days] of Object.entries(form)) await gm.set(name, days);
  await new Promise((resolve) => setTimeout(resolve, 1500));
  expect([value(gm, "daysNeeded"), value(gm, "dayWindow"), gm.told()]).toEqual([form.daysNeeded, form.dayWindow, ""]);
});

test("a lapse of 0 that the last release kept is corrected when the GM arrives", async () => {
  const table = openTable();
  table.world.store.settings[`${MODULE}.lapseSeconds`] = 0;
  const gm = await table.join();
  await table.settled();
  expect(value(gm, "lapseSeconds")).toBe(300);
});

test("a data path that finds no number gets a notice", async () => {
  const gm = await openTable().join();
  await gm.set("diplomacyPath", "system.skills.diplomacy");
  await gm.set("deceptionPath", "");
  expect(gm.told()).toBe("");
  await gm.set("diplomacyPath", "system.skils.diplomacy");
  expect(gm.told()).toContain("No actor has a number at “system.skils.diplomacy”");
});

test("a Beauty of 12 at the data path gets a notice on saving, and whenever it is rolled as 10", async () => {
  const gm = await openTable().join();
  await gm.aria.update({ "system.looks": 12 });
  await gm.set("beautyPath", "looks");
  expect(gm.told()).toContain("Aria (12)");
  gm.sandbox.resetStats();
  await gm.api.rollChemistry(gm.silas, gm.aria, { beauty: 3 });
  expect(gm.told()).toBe("");
  await gm.api.rollChemistry(gm.marta, gm.aria);
  expect(gm.told()).toContain("Aria (12)");
});

test("the board has no key until one is chosen, so Shift+B is left to dnd5e 6", async () => {
  const gm = await openTable({ system: "dnd5e", core: 14 }).join();
  expect(gm.game.keybindings.actions.get("npc-affinity.overview").editable).toEqual([]);
});
