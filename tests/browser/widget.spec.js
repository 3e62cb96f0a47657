import { dice, drag, entry, expect, openSheet, select, settled, test, token } from "./table.js";
import { advance, api, button, card, expectStanding, MARTA, row, shown, step, told, windowOf } from "./widget.js";

let gm, sheet;
test.beforeEach(async ({ table }) => {
  gm = await table.join();
  sheet = await openSheet(gm, MARTA);
});

test("one click sets a degree, for good or for a while, and follow-ups appear only when they apply", async () => {
  const aria = row(sheet, "Aria");
  await expect(button(aria, /Make permanent|Out of sight|Reveal/)).toHaveCount(0);
  await step(aria, "Dislike").click();
  await step(aria, "Helpful").click({ modifiers: ["Shift"] });
  await expectStanding(gm, MARTA, "Aria", { permanent: "dislike", temporary: "helpful" });
  await expect(sheet.getByRole("status")).toHaveText("Marta the Innkeeper is Helpful toward Aria");
  await button(aria, "Make permanent").click();
  await expectStanding(gm, MARTA, "Aria", { permanent: "helpful", temporary: null });

  await sheet.getByLabel("Temporary", { exact: true }).check();
  await step(row(sheet, "Borin"), "Hostile").click();
  await step(row(sheet, "Default"), "Positive").click();
  await expectStanding(gm, MARTA, "Borin", { permanent: "positive", temporary: "hostile" });
  await button(sheet, "Unset the default").click();
  await expect(shown(sheet, "Cass")).toHaveText("Neutral");
});

test("a conversation holds the count, and the clock controls end or skip it", async () => {
  await api(gm, "set", MARTA, "Aria", "helpful", { temporary: true });
  await button(sheet, "In conversation").click();
  await expect(shown(sheet, "Aria")).toHaveText(/Helpful\s+held/);
  await button(sheet, "Next day").click();
  await expect(gm.locator("#clock")).toHaveText("Day 2, 19:00:00");
  await button(sheet, "In conversation").click();
  await expect(shown(sheet, "Aria")).toHaveText(/Helpful\s+5:00/);
  await button(sheet, "Five minutes pass").click();
  await told(gm, "Marta the Innkeeper is Neutral toward Aria");
  await button(sheet, "Take the time back").click();
  await expect(shown(sheet, "Aria")).toHaveText(/Helpful\s+5:00/);
  await button(sheet, "End all conversations").click();
  await expect(shown(sheet, "Aria")).toHaveText("Neutral");
  await expect(gm.locator("#clock")).toHaveText("Day 2, 19:00:00");
});

test("the dialog gives the exact chance, and a lie can be labelled and revealed", async () => {
  await button(row(sheet, "Cass"), "Roll a check").click();
  const dialog = windowOf(gm, "check");
  await expect(dialog).toContainText("45%");
  await dialog.getByLabel("Extra favour").fill("21");
  await expect(dialog).toContainText("from -20 to 20");
  await expect(button(dialog, /Roll$/)).toBeDisabled();
  await dialog.getByLabel("Extra favour").fill("");
  await dialog.getByLabel("Skill").selectOption("Deception");
  await dialog.getByLabel("About").selectOption("Silas the Fence");
  await expect(dialog).toContainText(/21\.5%.*third party: 1 slight/s);
  await dice(gm, [2, 9, 4]);
  await button(dialog, /Roll$/).click();
  await expect(card(gm).locator(".aff-die.aff-out")).toHaveText("9 discarded");

  await button(row(sheet, "Cass"), "History").click();
  const why = windowOf(gm, "why");
  await expect(why).toContainText("0000-01-01 19:00:00");
  await why.getByLabel("Note on Deception").fill("x".repeat(2001));
  await gm.keyboard.press("Tab");
  await told(gm, "2000 characters");
  await expect(why.getByLabel("Note on Deception")).toHaveValue(/^x{2001}$/);
  await why.getByLabel("Note on Deception").fill("He is a duke");
  await gm.keyboard.press("Tab");
  await button(why, "Close window").click();
  await expect(row(sheet, "Cass")).toContainText("He is a duke");
  await button(row(sheet, "Cass"), "Reveal").click();
  await expectStanding(gm, MARTA, "Cass", { permanent: "negative", lies: 0 });
});

test("a card offers Backfire, Undo, Apply again, and Fail outright", async () => {
  await dice(gm, [1, 2, 10, 10, 10]);
  await api(gm, "check", MARTA, "Aria", { skill: "diplomacy" });
  await button(card(gm), "Backfire").click();
  await expectStanding(gm, MARTA, "Aria", { temporary: "negative" });
  await expect(card(gm)).toContainText(/It backfired:\s*Neutral\s*Negative/);
  await button(card(gm), "Undo the backfire").click();
  await expectStanding(gm, MARTA, "Aria", { temporary: null });

  await api(gm, "set", MARTA, "Borin", "hostile");
  await api(gm, "check", MARTA, "Borin", { skill: "intimidation", goal: "other" });
  await button(card(gm), "Undo").click();
  await expectStanding(gm, MARTA, "Borin", { resentful: false });
  await button(card(gm), "Apply").dblclick();
  await expectStanding(gm, MARTA, "Borin", { resentful: true });
  await button(card(gm), "Fail outright").click();
  await expect(card(gm)).toContainText("Failure");
  await expectStanding(gm, MARTA, "Borin", { resentful: false });
});

test("a player's retry waits for the GM, who is told of a bonus that differs from the sheet's", async ({ table }) => {
  await gm.evaluate(() => game.settings.set("npc-affinity", "diplomacyPath", "skills.diplomacy"));
  const player = await table.join("Player1");
  await dice(player, [1, 1, 5, 5]);
  for (const bonus of [3, 8]) await api(player, "check", MARTA, "Aria", { skill: "diplomacy", bonus });
  await expect(card(gm)).toContainText(/Would succeed.*waits for your click.*The bonus was \+8; the sheet says \+3/s);
  await expect(card(player)).toContainText("With the GM.");
  await button(card(gm), "Apply").click();
  await expect(card(player)).toContainText("Success");
});

test("3d6 posts its dice, and the card undoes it", async () => {
  await dice(gm, [5, 5, 6]);
  await button(row(sheet, "Borin"), "Roll 3d6").click();
  await expect(shown(sheet, "Borin")).toHaveText("Friendly");
  await button(card(gm), "Undo").click();
  await expect(shown(sheet, "Borin")).toHaveText("Neutral");
  await expect(card(gm)).toContainText("Undone.");
});

test("degrees, attitudes and actors can be dragged", async () => {
  const helpful = step(row(sheet, "Default"), "Helpful");
  await drag(gm, helpful, row(sheet, "Borin").locator(".aff-conduct"), { shift: true });
  await expectStanding(gm, MARTA, "Borin", { permanent: "neutral", temporary: "helpful" });
  await drag(gm, row(sheet, "Borin").locator(".aff-who"), row(sheet, "Cass").locator(".aff-conduct"));
  await expectStanding(gm, MARTA, "Cass", { permanent: "neutral", temporary: "helpful" });
  await drag(gm, row(sheet, "Borin").locator(".aff-who"), entry(gm, "Old Brannoc"));
  await expectStanding(gm, "Old Brannoc", "Borin", { temporary: "helpful" });

  await select(gm, "Aria");
  await drag(gm, helpful, entry(gm, "Silas the Fence"));
  await drag(gm, helpful, sheet.locator(".sandbox-biography"));
  await expectStanding(gm, "Silas the Fence", "Aria", { permanent: "helpful" });
  await expectStanding(gm, "Silas the Fence", "Borin", { permanent: "neutral" });
  await expectStanding(gm, MARTA, "Aria", { permanent: "helpful" });

  await drag(gm, entry(gm, "Silas the Fence"), row(sheet, "Aria"));
  await expect(shown(sheet, "Silas the Fence")).toHaveText("Neutral");
  await drag(gm, helpful, token(gm, "Cass"));
  await told(gm, "Cass is not an NPC");
  expect(await gm.evaluate(() => sandbox.stats.drops)).toBe(0);
});

test("a token's widget says so, and saves to its actor", async () => {
  await button(sheet, "Close window").click();
  const guard = await openSheet(gm, "Door Guard");
  await expect(guard).toContainText("This token only");
  await step(row(guard, "Aria"), "Hostile").click();
  await button(guard, "Save to actor").click();
  await expectStanding(gm, "Bar Guard", "Aria", { degree: "hostile" });
  await expect(button(guard, "Save to actor")).toBeDisabled();
  await api(gm, "undo", "Guard", "Aria");
  await expectStanding(gm, "Bar Guard", "Aria", { degree: "neutral" });
  await expect(shown(guard, "Aria")).toHaveText("Hostile");
  await button(guard, "Save to actor").click();
  await expect(button(guard, "Save to actor")).toBeDisabled();
  await api(gm, "set", "Guard", "Aria", "friendly");
  await expect(shown(guard, "Aria")).toHaveText("Friendly");
});

test("a player keeps their own Beauty and bonuses, and rolls their own Chemistry", async ({ table }) => {
  const player = await table.join("Player1");
  const own = await openSheet(player, "Aria");
  await button(own, "Chemistry").click();
  await own.getByText("Details").click();
  await own.getByLabel("Beauty").fill("11");
  await player.keyboard.press("Tab");
  await told(player, "from 1 to 10");
  await own.getByLabel("Beauty").fill("9");
  await own.getByRole("spinbutton", { name: "Diplomacy" }).fill("9");
  await button(own, "Roll Chemistry").click();
  await windowOf(player, "chemistry").getByLabel("Toward").selectOption(MARTA);
  await dice(player, [1, 1, 1, 1, 1, 1, 4, 4]);
  await button(windowOf(player, "chemistry"), /Roll$/).click();
  await expect(own).toContainText(/Marta the Innkeeper\s*Hate \(2\)/);

  await settled(player, gm);
  expect(await api(gm, "odds", MARTA, "Aria", { skill: "diplomacy" })).toBe(0.99);
  await button(row(sheet, "Aria"), "Roll Chemistry").click();
  await expect(windowOf(gm, "chemistry")).toContainText("11d6");
});

test("marks, the score and what a relation follows are edited in its history", async () => {
  await api(gm, "set", MARTA, "Aria", "friendly");
  await button(row(sheet, "Aria"), "History").click();
  const why = windowOf(gm, "why");
  await why.getByLabel("Today").check();
  await why.getByLabel("Chemistry score").fill("7");
  await gm.keyboard.press("Tab");
  await expectStanding(gm, MARTA, "Aria", { days: 1, chemistry: 7 });
  await advance(gm, 7 * 86_400);
  await expect(row(sheet, "Aria")).not.toContainText("of 5 days");
  await button(why, "Copy to another NPC").click();
  await expect(windowOf(gm, "picker").getByRole("searchbox")).toBeFocused();
  await gm.keyboard.type("silas");
  await button(windowOf(gm, "picker"), "Silas the Fence").click();
  await expectStanding(gm, "Silas the Fence", "Aria", { degree: "friendly" });
  await button(why, "Follow the default instead: Neutral").click();
  await expect(shown(sheet, "Aria")).toHaveText("Neutral");
});
