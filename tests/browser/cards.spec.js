// Cards: their buttons, their size, and how they read as things change under them.
import { dice, expect, openSheet, say, select, settled, target, test } from "./table.js";
import {
  advance,
  api,
  button,
  card,
  closeWindow,
  expectStanding,
  edit,
  face,
  fromMenu,
  markup,
  MARTA,
  openBoard,
  openGrid,
  openPerson,
  personWindow,
  rollButton,
  setting,
  shown,
  step,
  told,
  unfold,
} from "./ui.js";

test("follow-ups go when the degree lapses, and a deleted NPC's card keeps its outcome", async ({ table }) => {
  const gm = await table.join();
  await dice(gm, [9, 9]);
  await api(gm, "check", MARTA, "Borin", { skill: "intimidation" });
  await expect(button(card(gm), /Make permanent|Out of sight/)).toHaveCount(2);
  await advance(gm, 300);
  await expect(button(card(gm), /Make permanent|Out of sight/)).toHaveCount(0);
  await gm.evaluate((name) => game.actors.getName(name).delete(), MARTA);
  await expect(card(gm)).toContainText(/Marta the Innkeeper.*Success.*Helpful/s);
  await expect(card(gm).getByRole("button")).toHaveCount(0);
});

test("a player's card keeps the degree that they were shown at the time", async ({ table }) => {
  const [gm, player] = [await table.join(), await table.join("Player1")];
  await dice(gm, [9, 9, 9, 9]);
  await api(gm, "check", MARTA, "Aria", { skill: "diplomacy" });
  await setting(gm, "playersSee", "degree");
  await api(gm, "check", MARTA, "Aria", { skill: "diplomacy" });
  const details = await openPerson(await openSheet(gm, MARTA), "Details");
  await details.getByLabel("Players see").selectOption("Falsely: Devoted");
  await expect((await openSheet(player, MARTA)).locator(".aff-degree")).toHaveText(["Devoted"]);
  await expect(player.locator("#chat .aff-degree")).toHaveText(["Friendly"]);
});

for (const [between, act, standing] of [
  ["a Backfire", (gm) => button(card(gm), "Backfire").click(), { degree: "positive", lies: 1 }],
  [
    "the GM's own edit",
    async (gm) => step(await edit(await openSheet(gm, MARTA), "Aria"), "Negative").click(),
    { degree: "neutral", lies: 1 },
  ],
]) {
  test(`a pf2e reroll after ${between} can be applied`, async ({ table }) => {
    const [gm, player] = [
      await table.join("Gamemaster", { system: "pf2e" }),
      await table.join("Player1", { system: "pf2e" }),
    ];
    await target(player, MARTA);
    await dice(player, [2, 20]);
    await (await openSheet(player, "Aria")).locator("[data-sandbox-roll=deception]").click();
    await button(card(gm), "Apply").click();
    await expect(card(player)).toContainText("Failure");
    await act(gm);
    await expectStanding(gm, MARTA, "Aria", { degree: "negative" });
    await fromMenu(player, "Reroll");
    if (standing.degree === "neutral") {
      await expect(card(gm)).toContainText("has changed since");
      await button(card(gm), "Apply").click();
    }
    await expectStanding(gm, MARTA, "Aria", standing);
  });
}

test("a card offers Backfire, which says whom it hit, and Undo, Apply again, and Fail outright", async ({ table }) => {
  const gm = await table.join();
  await dice(gm, [1, 2, 1, 10, 10, 10]);
  await gm.evaluate(() => {
    const [marta, aria, about] = ["Marta the Innkeeper", "Aria", "Cass"].map((name) => game.actors.getName(name));
    return game.modules.get("npc-affinity").api.check(marta, aria, { skill: "diplomacy", about });
  });
  await expect(card(gm)).toContainText(/toward Cass.*Failure/s);
  await button(card(gm), "Backfire").click();
  await expectStanding(gm, MARTA, "Aria", { temporary: "negative" });
  await expect(card(gm)).toContainText(/toward Aria\s*Backfired\s*Neutral\s*Negative/s);
  await expect(card(gm).locator(".aff-temporary")).toHaveText("Negative");
  await button(card(gm), "Undo the backfire").click();
  await expectStanding(gm, MARTA, "Aria", { temporary: null });

  await api(gm, "set", MARTA, "Borin", "hostile");
  await api(gm, "check", MARTA, "Borin", { skill: "intimidation", goal: "other" });
  await button(card(gm), "Undo").click();
  await expectStanding(gm, MARTA, "Borin", { resentful: false });
  await button(card(gm), "Apply").click();
  await expectStanding(gm, MARTA, "Borin", { resentful: true });
  await button(card(gm), "Fail outright").click();
  await expect(card(gm)).toContainText("Failure");
  await expectStanding(gm, MARTA, "Borin", { resentful: false });
});

test("a card says who and then the outcome, draws a temporary degree as one, and folds the dice", async ({ table }) => {
  const gm = await table.join();
  await dice(gm, [2, 9, 4]);
  await api(gm, "check", MARTA, "Aria", { skill: "diplomacy", favour: 1 });
  await expect(card(gm).locator(".aff-card")).toHaveText(/^\s*Marta the Innkeeper\s+Success\s+Neutral\s+Positive/);
  await expect(card(gm).locator(".aff-temporary")).toHaveText("Positive");
  await expect(card(gm).locator(".aff-die.aff-out")).toBeHidden();
  await unfold(card(gm));
  await expect(card(gm).getByText("From the GM: 1 favour")).toBeVisible();
  // Foundry draws the message afresh when it is updated.
  await button(card(gm), "Undo").click();
  await expect(card(gm)).toContainText("Undone.");
  await expect(card(gm).locator(".aff-die.aff-out")).toBeVisible();
});

test("a player's retry waits, is pending everywhere, and can be declined or applied", async ({ table }) => {
  const [gm, player] = [await table.join(), await table.join("Player1")];
  const sheet = await openSheet(gm, MARTA);
  await dice(player, [1, 1, 5, 5, 5, 5]);
  for (const bonus of [3, 8]) await api(player, "check", MARTA, "Aria", { skill: "diplomacy", bonus });
  await expect(card(gm)).toContainText(/Would succeed.*waits for your click.*The bonus was \+8; the sheet says \+3/s);
  await expect(card(player)).toContainText("Waits for the GM.");
  await expect(face(sheet, "Aria")).toHaveAccessibleName(/A roll waits for you/);
  const board = await openGrid(gm);
  await board.getByLabel("Something unresolved").check();
  await expect(board.getByRole("rowheader")).toHaveText([MARTA]);
  await gm.evaluate(() => foundry.applications.instances.get("npc-affinity-board").setPosition({ left: 0 }));

  await button(card(gm), "Decline").click();
  await expect(card(player)).toContainText("Not applied.");
  await expect(board.getByRole("rowheader")).toHaveCount(0);
  await button(board, "Close window").click();
  await expect(shown(sheet, "Aria")).toHaveText("Neutral");

  await api(player, "check", MARTA, "Aria", { skill: "diplomacy" });
  await button(await edit(sheet, "Aria"), "Apply").click();
  await expect(card(player)).toContainText("Success");
  await expect(face(sheet, "Aria")).not.toHaveAccessibleName(/wait/);
});

test("a player's card tells namesakes apart without saying where they are", async ({ table }) => {
  const [gm, player] = [await table.join(), await table.join("Player1")];
  await target(player, "Door Guard");
  await target(player, "Bar Guard", { shift: true });
  await gm.evaluate(() =>
    Promise.all(["Door Guard", "Bar Guard"].map((name) => canvas.scene.tokens.getName(name).update({ name: "Guard" }))),
  );
  await settled(gm, player);
  await say(player, "/social diplomacy");
  await expect(card(gm)).toContainText(/Guard \(at \d+, \d+\)/);
  await expect(card(player)).toContainText(/Guard \(1\).*Guard \(2\)/s);
});

test("a random attitude posts its dice, and the card undoes it", async ({ table }) => {
  const gm = await table.join();
  const sheet = await openSheet(gm, MARTA);
  await dice(gm, [5, 5, 6]);
  await button(await edit(sheet, "Borin"), "Random attitude").click();
  await expect(shown(sheet, "Borin")).toHaveText("Friendly");
  await button(card(gm), "Undo").click();
  await expect(shown(sheet, "Borin")).toHaveText("Neutral");
  await expect(card(gm)).toContainText("Undone.");
});

test("a name on a card opens that person for a GM, and is only text for a player", async ({ table }) => {
  const [gm, player] = [await table.join(), await table.join("Player1")];
  const key = await gm.evaluate((name) => `Actor_${game.actors.getName(name).id}`, MARTA);
  await dice(gm, [9, 9]);
  for (const post of [
    () => api(gm, "check", MARTA, "Aria", { skill: "diplomacy" }),
    () => api(gm, "giveReading", MARTA, "Aria"),
    () => api(player, "rollChemistry", "Aria", MARTA),
  ]) {
    await post();
    await settled(gm, player);
    await card(gm).getByRole("button", { name: MARTA, exact: true }).click();
    await expect(personWindow(gm)).toContainText(MARTA);
    await closeWindow(personWindow(gm));
    await expect(card(player).locator(".aff-card")).toContainText(MARTA);
    await expect(card(player).locator("[data-affinity=visit]")).toHaveCount(0);
  }
  expect(await markup(gm)).toContain(key);
  expect(await markup(player)).not.toContain(key);
});

test("Meet the party lists the strongest reactions first, with whole names", async ({ table }) => {
  const gm = await table.join();
  const name = "Margravine Ottoline Featherstonehaugh-Cholmondeley of the Lower Marches";
  await gm.evaluate(([old, name]) => game.actors.getName(old).update({ name }), [MARTA, name]);
  const board = await openBoard(gm);
  await board.getByLabel("Select all").check();
  await button(board, "Meet the party").click();
  await expect(card(gm)).toContainText("strongest first");
  await closeWindow(board);
  await button(card(gm), /\d+ more/).click();
  await expect(button(card(gm), name)).toHaveCount(3);
  const feelings = await card(gm).locator(".aff-verdict").allTextContents();
  const strengths = feelings.map((text) => Math.abs(Number(/\((.+)\)/.exec(text)[1].replace("−", "-")) - 4));
  expect(new Set(strengths).size).toBeGreaterThan(1);
  expect(strengths).toEqual([...strengths].sort((a, b) => b - a));
  const cutShort = await card(gm)
    .locator(".aff-visit")
    .evaluateAll((all) => all.filter((each) => each.scrollWidth > each.clientWidth).length);
  expect(cutShort).toBe(0);
});

test("the card that offers a rule set asks whether the table wants Chemistry", async ({ table }) => {
  const gm = await table.empty().join("Gamemaster", { system: "dnd5e" });
  const question = card(gm).getByRole("radiogroup", { name: "Does your table want Chemistry?" });
  const isOn = () => gm.evaluate(() => game.settings.get("npc-affinity", "chemistry"));
  await question.getByLabel("No, hide it").click();
  await expect.poll(isOn).toBe(false);
  await button(card(gm), /^Use /).click();
  await expect(card(gm)).toContainText("Rule set in use");
  await expect(question.getByLabel("No, hide it")).toBeChecked();
  await question.getByLabel("Yes, use it").click();
  await expect.poll(isOn).toBe(true);
});

test("a Target Number of 5000 is refused, and stays to be corrected", async ({ table }) => {
  const gm = await table.join("Gamemaster", { system: "dnd5e" });
  await target(gm, MARTA);
  await dice(gm, [15]);
  await rollButton(await openSheet(gm, "Aria"), "per").click();
  await unfold(card(gm));
  const tn = card(gm).getByRole("spinbutton", { name: "Target Number" });
  await tn.fill("5000");
  await button(card(gm), "Apply").click();
  await told(gm, "from -1000 to 1000");
  await expectStanding(gm, MARTA, "Aria", { degree: "neutral" });
  await expect(tn).toHaveValue("5000");
  await tn.fill("18");
  await tn.press("Enter");
  await expect(card(gm)).toContainText(/Success.*18 against 18/s);
});

test.describe("in a 300 px column", () => {
  const LONG = "Margravine Ottoline Featherstonehaugh-Cholmondeley of the Lower Marches";

  async function expectAtMost(gm, height, part = card(gm)) {
    await settled(gm);
    expect((await gm.locator("#chat").boundingBox()).width).toBeLessThanOrEqual(300);
    await expect(card(gm).locator(".aff-card")).toBeVisible();
    expect((await part.boundingBox()).height).toBeLessThanOrEqual(height);
  }

  test("a whole message for one NPC is at most 220 px tall", async ({ table }) => {
    const [gm, player] = [await table.join(), await table.join("Player1")];
    await gm.evaluate(([old, name]) => game.actors.getName(old).update({ name }), [MARTA, LONG]);
    await api(gm, "rollChemistry", LONG, "Cass", { dice: 20 });
    await expectAtMost(gm, 220);
    await dice(gm, Array(44).fill(10));
    await api(gm, "check", LONG, "Borin", { skill: "intimidation", bonus: 9, favour: 20 });
    await expectAtMost(gm, 220);
    await dice(player, [1, 1, 1, 1]);
    await api(player, "check", LONG, "Aria", { skill: "deception", bonus: 1 });
    await button(card(gm), "Backfire").click();
    await expect(card(gm)).toContainText("Backfired");
    await expectAtMost(gm, 220);
    await api(player, "check", LONG, "Aria", { skill: "performance", bonus: 1 });
    await expect(button(card(gm), "Decline")).toBeVisible();
    await expectAtMost(gm, 220);
  });

  test("what is added to a system's own card is at most 160 px tall", async ({ table }) => {
    const gm = await table.join("Gamemaster", { system: "dnd5e" });
    const ours = card(gm).locator(".npc-affinity");
    await dice(gm, [19]);
    await rollButton(await openSheet(gm, "Aria"), "dec").click();
    await expectAtMost(gm, 40, ours);
    await card(gm).getByRole("combobox", { name: "NPC" }).selectOption(MARTA);
    await expectAtMost(gm, 160, ours);
    await button(card(gm), "Apply").click();
    await expect(button(card(gm), "Lie found out")).toBeVisible();
    await expectAtMost(gm, 160, ours);
  });

  for (const system of ["generic", "dnd5e"]) {
    test(`a speech and Meet the party are at most 400 px tall until opened, in ${system}`, async ({ table }) => {
      const gm = await table.join("Gamemaster", { system });
      await gm.evaluate(async () => {
        const { id: actorId } = game.actors.getName("Guard");
        const more = [1, 2, 3, 4, 5, 6, 7].map((number) => ({
          name: `Guard ${number}`,
          actorId,
          x: 100 * number,
          y: 1000,
        }));
        await canvas.scene.createEmbeddedDocuments("Token", more);
        for (const each of canvas.tokens.placeables)
          if (each.actor.type === "npc") each.setTarget(true, { releaseOthers: false });
      });
      await select(gm, "Aria");
      await dice(gm, system === "generic" ? [9, 9] : [18]);
      await say(gm, "/social deception");
      await expect(card(gm)).toContainText("Succeeded with 12 of 12");
      await expectAtMost(gm, 400);
      await button(card(gm), "7 more").click();
      await expect(card(gm).locator(".aff-listed")).toHaveCount(12);
      await card(gm).getByLabel("Details for Guard 7").click();
      await button(card(gm), "Lie found out").click();
      await expectStanding(gm, "Guard 7", "Aria", { degree: "negative" });

      const board = await openBoard(gm);
      await board.getByLabel("Select all").check();
      await button(board, "Meet the party").click();
      await expect(card(gm)).toContainText("strongest first");
      await expectAtMost(gm, 400);
    });
  }
});
