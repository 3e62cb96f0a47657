import { dice, drag, expect, messages, openSheet, say, select, settled, target, test, token } from "./table.js";
import { api, button, card, expectNothingHidden, expectStanding, MARTA, row, setting, shown, step } from "./widget.js";

const rollButton = (sheet, key) => sheet.locator(`[data-sandbox-roll="${key}"]`);

async function fromMenu(page, label) {
  await card(page).locator(".message-sender").click({ button: "right" });
  await page.getByRole("menuitem", { name: label }).click();
}

async function seats(table, options) {
  const [gm, player] = [await table.join("Gamemaster", options), await table.join("Player1", options)];
  await target(player, MARTA);
  return [gm, player, await openSheet(player, "Aria")];
}

for (const [name, options, key, faces, against] of [
  ["dnd5e 5", { system: "dnd5e", core: 13, version: 5 }, "per", [9], "12 against 12"],
  ["dnd5e 6", { system: "dnd5e", core: 14, version: 6 }, "per", [9], "12 against 12"],
  ["pf2e", { system: "pf2e", core: 14 }, "make-an-impression", [12], "15 against 15"],
  ["generic on v13", { core: 13 }, "diplomacy", [4, 5], "12 against 12"],
  ["generic on v14", { core: 14 }, "diplomacy", [4, 5], "12 against 12"],
]) {
  test(`${name}: a roll from the player's sheet is applied and undone by the GM, and hides what it should`, async ({
    table,
  }) => {
    const [gm, player, sheet] = await seats(table, options);
    await dice(player, faces);
    await rollButton(sheet, key).click();
    if (!options.system) await fromMenu(gm, "Use as a social check");
    await expect(card(gm)).toContainText(new RegExp(`${MARTA}.*Would succeed.*Neutral.*Positive.*${against}`, "s"));
    await expectStanding(gm, MARTA, "Aria", { degree: "neutral" });
    await settled(gm, player);
    await expect(card(player).locator(".aff-card")).toHaveCount(0);

    await button(card(gm), "Apply").click();
    await expectStanding(gm, MARTA, "Aria", { temporary: "positive", days: 1 });
    await expect(card(player)).toContainText("Success");
    await expectNothingHidden(player);
    await button(card(gm), "Undo").click();
    await expectStanding(gm, MARTA, "Aria", { temporary: null, days: 0 });
  });
}

test("the strip takes a crowd, a goal and a third party, and says what favour was lacking", async ({ table }) => {
  const [gm, player, sheet] = await seats(table, { system: "dnd5e" });
  await dice(player, [15]);
  await rollButton(sheet, "dec").click();
  await card(gm).getByLabel("NPC").selectOption("Old Brannoc");
  await card(gm).getByLabel("Goal").selectOption("Worsen");
  await card(gm).getByLabel("About").selectOption("Silas the Fence");
  await expect(card(gm)).toContainText("This roll lacked the 1 slight that was due.");
  await button(card(gm), "Apply").click();
  for (const npc of [MARTA, "Old Brannoc"]) {
    await expectStanding(gm, npc, "Silas the Fence", { temporary: "negative" });
    await expectStanding(gm, npc, "Aria", { lies: 1 });
  }
  await button(card(gm), "Undo").click();
  for (const npc of [MARTA, "Old Brannoc"]) await expectStanding(gm, npc, "Aria", { lies: 0 });
});

test("a plain roll can be a Performance, which a 1 spoils", async ({ table }) => {
  const [gm, player] = await seats(table, {});
  await dice(player, [1, 10]);
  await say(player, "/r 2d10+3");
  await fromMenu(gm, "Use as a social check");
  await expect(card(gm)).toContainText("Would succeed");
  await card(gm).getByLabel("Skill").selectOption("Performance");
  await expect(card(gm)).toContainText(/Would fail.*A 1 spoils/s);
});

for (const [second, degree, days] of [
  [2, "neutral", 0],
  [20, "positive", 1],
]) {
  test(`a pf2e reroll of ${second} replaces the first result, and its breakdown shows nothing hidden`, async ({
    table,
  }) => {
    const [gm, player, sheet] = await seats(table, { system: "pf2e" });
    await dice(player, [18, second]);
    await rollButton(sheet, "diplomacy").click();
    await button(card(gm), "Apply").click();
    await expect(card(player)).toContainText("Success");
    await fromMenu(player, "Reroll using a hero point");
    await expect(card(gm)).toContainText(`${second + 3} against 15`);
    await expect(button(card(gm), "Apply")).toHaveCount(0);
    await expectStanding(gm, MARTA, "Aria", { degree, days });
    await expect(messages(player)).toHaveCount(1);
    await expectNothingHidden(player);
  });
}

test("a blind roll stays blind, and no outcome shows before the dice have landed", async ({ table }) => {
  const [gm, player] = [await table.join("Gamemaster", { dice3d: 1 }), await table.join("Player1")];
  await player.getByLabel("Roll visibility").selectOption("blind");
  await dice(player, [9, 9]);
  await say(player, "/social diplomacy vs Marta");
  await settled(player, gm);
  await expect(card(gm)).toContainText("Being applied");
  expect((await api(gm, "get", MARTA, "Aria")).degree).toBe("neutral");
  await gm.evaluate(() => sandbox.landDice());
  await expect(card(gm)).toContainText("Success");
  await settled(gm, player);
  await expect(card(player)).not.toContainText(/Success|18/);
});

test("walking behind a wall lands resentment", async ({ table }) => {
  const gm = await table.join();
  await dice(gm, [9, 9]);
  await api(gm, "check", MARTA, "Borin", { skill: "intimidation" });
  const silas = await token(gm, "Silas the Fence").boundingBox();
  await drag(gm, token(gm, "Borin"), { x: silas.x - silas.width / 2, y: silas.y + silas.height / 2 });
  await expectStanding(gm, MARTA, "Borin", { permanent: "negative", temporary: "helpful", resentful: false });
});

test("the token HUD sets a degree, and badges show it to the GM alone", async ({ table }) => {
  const [gm, player] = [await table.join(), await table.join("Player1")];
  for (const page of [gm, player]) await setting(page, "badges", true);
  await token(gm, MARTA).click({ button: "right" });
  await button(gm.locator("#token-hud"), "Affinity").click();
  await step(gm.getByRole("radiogroup", { name: /Whole party/ }), "Friendly").click();
  await step(gm.getByRole("radiogroup", { name: /toward Borin/ }), "Hostile").click();
  await expect(gm.locator(".aff-badge", { hasText: "Friendly" })).toHaveCount(1);
  await select(gm, "Borin");
  await expect(gm.locator(".aff-badge", { hasText: "Hostile" })).toHaveCount(1);
  await expectStanding(gm, MARTA, "Cass", { degree: "friendly" });
  await expectNothingHidden(player);
});

for (const [name, options, place] of [
  ["dnd5e", { system: "dnd5e" }, ".sidebar > .npc-affinity"],
  ["Tidy 5e", { system: "dnd5e", sheet: "tidy" }, ".npc-affinity:has(+ .sheet-body)"],
  ["pf2e", { system: "pf2e" }, ".npc-affinity:has(+ .sheet-tabs)"],
  ["an unknown V1", { core: 13, sheet: "v1" }, "form > .npc-affinity"],
  ["an unknown V2", { core: 13, system: "dnd5e", sheet: "bare" }, ".window-content > .npc-affinity"],
]) {
  test(`on ${name} sheet the widget and its header button are there once, and leave the form alone`, async ({
    table,
  }) => {
    const gm = await table.join("Gamemaster", options);
    const sheet = await openSheet(gm, MARTA);
    await step(row(sheet, "Aria"), "Friendly").click();
    await sheet.getByText("Details").click();
    await sheet.getByLabel("Beauty").fill("7");
    await gm.keyboard.press("Enter");
    await gm.evaluate((name) => Promise.all([1, 2, 3, 4].map(() => game.actors.getName(name).sheet.render())), MARTA);
    await settled(gm);
    await expect(sheet.locator(".npc-affinity")).toHaveCount(1);
    await expect(shown(sheet.locator(place), "Aria")).toHaveText("Friendly");
    await expect(sheet.getByLabel("Beauty")).toBeFocused();
    const form = await sheet.evaluate((element) => [
      sandbox.stats.submits,
      ...new FormData(element.querySelector("form") ?? element).keys(),
    ]);
    expect(form).toEqual([0, "name"]);

    if (await button(sheet, "Toggle controls").count()) await button(sheet, "Toggle controls").click();
    await sheet.locator(".header-button, .header-control").filter({ hasText: "Affinity" }).click();
    await expect(shown(gm.getByRole("dialog", { name: `Affinity: ${MARTA}` }), "Aria")).toHaveText("Friendly");
  });
}

test("the widget works in a detached window", async ({ table }) => {
  const gm = await table.join();
  const sheet = await openSheet(gm, MARTA);
  await button(sheet, "Toggle controls").click();
  const [popup] = await Promise.all([
    gm.waitForEvent("popup"),
    gm.getByRole("menuitem", { name: "Detach window" }).click(),
  ]);
  await step(row(popup, "Aria"), "Helpful").click({ modifiers: ["Shift"] });
  await expect(shown(popup, "Aria")).toHaveText(/Helpful\s+5:00/);
  await button(gm, "+1 min").click();
  await expect(shown(popup, "Aria")).toHaveText(/Helpful\s+4:00/);
});
