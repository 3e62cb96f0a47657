import { dice, drag, expect, messages, openSheet, reload, say, select, settled, target, test, token } from "./table.js";
import {
  api,
  button,
  card,
  editor,
  expectNothingHidden,
  expectStanding,
  face,
  fromMenu,
  MARTA,
  rollButton,
  setting,
  step,
  unfold,
} from "./ui.js";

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
    const preview = options.system
      ? `${MARTA}.*Would succeed.*Neutral.*Positive`
      : `${MARTA}.*Neutral.*Go by the total`;
    await expect(card(gm)).toContainText(new RegExp(`${preview}.*${against}`, "s"));
    await expectStanding(gm, MARTA, "Aria", { degree: "neutral" });
    await settled(gm, player);
    await expect(card(player).locator(".aff-card")).toHaveCount(0);

    await button(card(gm), options.system ? "Apply" : "Go by the total").click();
    await expectStanding(gm, MARTA, "Aria", { temporary: "positive", days: 1 });
    await expect(card(player)).toContainText("Success");
    await expectNothingHidden(player);
    await button(card(gm), "Undo").click();
    await expectStanding(gm, MARTA, "Aria", { temporary: null, days: 0 });
  });
}

test("a sheet roll takes a crowd, a goal and a third party, and says what favour was lacking", async ({ table }) => {
  const [gm, player, sheet] = await seats(table, { system: "dnd5e" });
  await dice(player, [15]);
  await rollButton(sheet, "dec").click();
  await unfold(card(gm));
  await card(gm).getByRole("combobox", { name: "NPC" }).selectOption("Old Brannoc");
  await card(gm).getByRole("combobox", { name: "Goal" }).selectOption("Worsen attitude");
  await card(gm).getByLabel("Attitude toward").selectOption("Silas the Fence");
  await expect(card(gm)).toContainText("This roll was due 1 slight");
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
  await unfold(card(gm));
  await card(gm).getByLabel("Skill").selectOption("Performance");
  await button(card(gm), "Go by the total: 14 against 12").click();
  await expect(card(gm)).toContainText(/Failure.*A 1 spoils/s);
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

test("the token HUD sets a degree, and badges show it to the GM alone, after a reload too", async ({ table }) => {
  const [gm, player] = [await table.join(), await table.join("Player1")];
  await token(gm, MARTA).click({ button: "right" });
  await button(gm.locator("#token-hud"), "Affinity").click();
  await step(editor(gm), "Friendly").click();
  await face(editor(gm), "Borin").click();
  await step(editor(gm), "Hostile").click();
  await expectStanding(gm, MARTA, "Borin", { degree: "hostile" });
  await expectStanding(gm, MARTA, "Cass", { degree: "friendly" });
  await reload(gm);
  await expect(gm.locator(".aff-badge", { hasText: "Friendly" })).toHaveCount(1);
  await select(gm, "Borin");
  await expect(gm.locator(".aff-badge", { hasText: "Hostile" })).toHaveCount(1);
  await expectNothingHidden(player);
  await setting(gm, "badges", false);
  await expect(gm.locator(".aff-badge")).toHaveCount(0);
});

test("the HUD's editor outlasts a redraw of the HUD, whose Undo it keeps", async ({ table }) => {
  const gm = await table.join();
  await setting(gm, "syncDisposition", true);
  await token(gm, MARTA).click({ button: "right" });
  await button(gm.locator("#token-hud"), "Affinity").click();
  await step(editor(gm), "Hostile").click();
  await expect.poll(() => gm.evaluate((name) => canvas.scene.tokens.getName(name).disposition, MARTA)).toBe(-1);
  await button(editor(gm), "Undo").click();
  await expectStanding(gm, MARTA, "Cass", { degree: "neutral" });
});

test("in dnd5e 6 the GM can apply a check that was rolled from an activity's card", async ({ table }) => {
  const [gm, player] = await seats(table, { system: "dnd5e", core: 14 });
  await player.evaluate(() => game.user.character.useCheckActivity("per"));
  await dice(player, [14]);
  await button(messages(player), "Persuasion Check").click();
  await button(card(gm), "Apply").click();
  await expectStanding(gm, MARTA, "Aria", { degree: "positive" });
});

test("of two characters' rolls in one message, the GM picks one", async ({ table }) => {
  const gm = await table.join();
  await target(gm, MARTA);
  await dice(gm, [2, 19]);
  await gm.evaluate(async () => {
    const rolls = [await new Roll("1d20").evaluate(), await new Roll("1d20").evaluate()];
    await ChatMessage.create({ rolls, speaker: ChatMessage.getSpeaker({ actor: game.actors.getName("Aria") }) });
  });
  await fromMenu(gm, "Use as a social check");
  await card(gm).getByLabel("Which roll").selectOption("Roll 2: 19 (1d20)");
  await card(gm).getByLabel("Who rolls").selectOption("Borin");
  await button(card(gm), "Go by the total: 19").click();
  await expectStanding(gm, MARTA, "Borin", { degree: "positive" });
  await expect(card(gm)).toContainText(/toward Borin.*19 against 12/s);
});
