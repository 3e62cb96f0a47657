// An influence encounter from start to end, by real clicks in the GM's seat and in a player's.
import { expectNoViolations } from "./axe.js";
import { dice, expect, messages, openSheet, reload, say, settled, test } from "./table.js";
import {
  button,
  card,
  chronicleLine,
  closeWindow,
  fromMenu,
  markup,
  openBoard,
  openRoom,
  openTab,
  pick,
  rollButton,
  setting,
  told,
  windowOf,
} from "./ui.js";

const [LADY, ABBOT] = ["Lady Orsolya", "Abbot Fenn"];

const BLOCKS = {
  [LADY]: `Perception +8
Will +11
Discovery DC 14 Cooking Lore, DC 18 Perception, DC 16 Society
Influence Skills DC 15 Alcohol Lore (praising her cellar), DC 18 Crafting (mending
the roof), DC 21 Diplomacy
Influence 2 She shares a rumour.
Influence 4 She lends the back room.
Resistances She hates flattery, which increases the DC by 2.
Weaknesses Asking after her son reduces the Diplomacy DC by 2.
Penalty A threat ends the talk a round early.`,
  [ABBOT]: `Discovery Skills: DC 17 Perception; DC 13 Religion
Influence Skills: DC 16 Medicine or Occultism (his gout), DC 23 Diplomacy
Influence 3: He opens the library.
Strengths: He distrusts wit, which increases the DC by 5.`,
};

const theirRoom = (player) => windowOf(player, "players-room");
const guestIn = (within, name) => within.getByRole("group", { name, exact: true });
const pointsOf = (gm, name) => guestIn(windowOf(gm, "room"), name).locator(".aff-guest-points > b");

/** Makes two NPCs who have no tokens, pastes their stat blocks, and starts. */
async function startBanquet(gm, names = [LADY, ABBOT]) {
  await gm.evaluate((all) => Actor.createDocuments(all.map((name) => ({ name, type: "npc" }))), names);
  await button(await openRoom(gm), "Encounter").click();
  const setup = windowOf(gm, "encounter-setup");
  for (const name of names) {
    await button(setup, "Add a guest").first().click();
    await pick(gm, name);
    await button(guestIn(setup, name), "Paste a stat block").click();
    const profile = gm.locator(".aff-profile");
    await profile.getByLabel("Paste a stat block").fill(BLOCKS[name]);
    await expect(profile.getByLabel("Skill", { exact: true }).last()).toHaveValue("Diplomacy");
    await expectNoViolations(gm);
    await button(profile, "Save").click();
    await expect(guestIn(setup, name)).toContainText("3 skills");
  }
  await expect(guestIn(setup, LADY)).toContainText("Players see: A stranger");
  await setup.getByLabel("Tell the players the guests' names").check();
  await expectNoViolations(gm);
  await button(setup, "Start").click();
  await expect(setup).toHaveCount(0);
}

/** Has a player turn to a guest, and roll a skill from a character's own sheet. */
async function rollFromSheet(player, character, guest, skill, face) {
  await button(theirRoom(player), guest).first().click();
  const sheet = await openSheet(player, character);
  await dice(player, [face]);
  await rollButton(sheet, skill).click();
  await closeWindow(sheet);
}

test("a three-round banquet with two pasted guests plays from the players' own sheets", async ({ table }) => {
  test.setTimeout(240_000);
  const gm = await table.join("Gamemaster", { system: "pf2e" });
  const [first, second] = [await table.join("Player1"), await table.join("Player2")];
  await setting(gm, "ruleSet", "pf2e");
  const started = await gm.evaluate(() => game.time.worldTime);
  const room = windowOf(gm, "room");

  /** No player's page has a DC, a threshold, or any line that has not been discovered. */
  async function expectHidden(...words) {
    await settled(gm, first, second);
    for (const player of [first, second]) {
      const page = await markup(player);
      expect([...words, "rumour", "back room", "library", "gout"].filter((word) => page.includes(word))).toEqual([]);
      expect(page).not.toMatch(/\bDC\s*\d/);
    }
  }
  async function nextRound(number) {
    await button(room, "Next round").click();
    await expect(theirRoom(first)).toContainText(`Round ${number} of 3`);
  }

  await startBanquet(gm);
  await expect(theirRoom(first)).toContainText("Round 1 of 3");
  await expectHidden("cellar", "roof", "flattery");

  await test.step("Aria discovers something true, and Borin something false", async () => {
    await rollFromSheet(first, "Aria", LADY, "lore-cooking", 12);
    await expect(card(gm)).toContainText("16 against DC 14");
    await expect(theirRoom(second).getByRole("img", { name: /^Aria has rolled/ })).toBeVisible();
    await expectNoViolations(gm);
    await button(card(gm), /Alcohol Lore/).click();
    await expect(button(guestIn(theirRoom(first), LADY), "Alcohol Lore (praising her cellar)")).toBeVisible();
    await expect(theirRoom(second).getByRole("img", { name: "Aria has acted" })).toBeVisible();

    await dice(second, [1]);
    await button(guestIn(theirRoom(second), ABBOT), "Discover").click();
    await expect(card(gm)).toContainText("Critical failure");
    await card(gm).getByRole("textbox").fill("Intimidation (a firm hand)");
    await gm.keyboard.press("Enter");
    await expect(button(guestIn(theirRoom(first), ABBOT), "Intimidation (a firm hand)")).toBeVisible();
    expect(await gm.evaluate(() => game.messages.contents.at(-1).blind)).toBe(true);
    await expectHidden("roof", "flattery", "false)", "Critical");
  });

  await test.step("Aria reaches a threshold, of which only the GM is told", async () => {
    await nextRound(2);
    await dice(first, [20]);
    await button(theirRoom(first), /^Alcohol Lore/).click();
    await expect(card(gm)).toContainText("Critical success (+2)");
    await button(card(gm), "Apply").dblclick();
    await expect(pointsOf(gm, LADY)).toHaveText("2");
    await told(gm, `${LADY} has reached Influence 2: She shares a rumour.`);
    await expect(card(gm)).toContainText("She shares a rumour.");
    await expectHidden("roof", "flattery");

    await rollFromSheet(second, "Borin", ABBOT, "intimidation", 15);
    await expect(card(gm)).toContainText("Intimidation is not listed");
    await expect(card(gm)).toContainText("19 against DC 23");
    await button(card(gm), "Apply").click();
    await expect(card(second)).toContainText("Counted");
  });

  await test.step("it survives a reload, and a reroll replaces the first result", async () => {
    await nextRound(3);
    await Promise.all([gm, first].map(reload));
    await expect(pointsOf(gm, LADY)).toHaveText("2");
    await rollFromSheet(first, "Aria", LADY, "diplomacy", 2);
    await card(gm)
      .getByLabel(/Asking after her son/)
      .check();
    await expect(card(gm)).toContainText("5 against DC 19");
    await button(card(gm), "Apply").click();
    await expect(pointsOf(gm, LADY)).toHaveText("1");

    await dice(first, [16]);
    await fromMenu(first, "Reroll using a hero point");
    await expect(card(gm)).toContainText("19 against DC 19");
    await expect(card(gm)).toContainText("This replaces the first roll.");
    await button(card(gm), "Apply").click();
    await expect(pointsOf(gm, LADY)).toHaveText("3");
    await button(guestIn(room, LADY), "Profile").click();
    await expectNoViolations(gm);
    await expectNoViolations(first);
  });

  await test.step("an early attempt has its own Undo, and the end leaves one summary and one line", async () => {
    await button(room.locator(".aff-attempt-line").filter({ hasText: "Alcohol Lore" }), /^Undo/).click();
    await expect(pointsOf(gm, LADY)).toHaveText("1");
    const count = await messages(gm).count();
    await button(room, "End the encounter").click();
    await expect(messages(gm)).toHaveCount(count + 1);
    await expect(card(gm)).toContainText(`${LADY}: 1 influence point`);
    await expect(theirRoom(first)).toHaveCount(0);
    await expectHidden("roof", "flattery", "influence point");
    expect(await gm.evaluate(() => game.time.worldTime)).toBe(started + 2 * 15 * 60);

    const board = await openBoard(gm);
    await openTab(gm, "Chronicle");
    await expect(chronicleLine(board, "")).toHaveCount(1);
    await expect(chronicleLine(board, "Influence encounter")).toContainText(`${LADY}: 1 influence point`);
  });
});

test("in another system the GM gives the grade, and a new encounter asks about the old points", async ({ table }) => {
  const [gm, player] = [await table.join(), await table.join("Player1")];
  await startBanquet(gm, [LADY]);
  await theirRoom(player).getByLabel("Skill", { exact: true }).fill("crafting");
  await button(theirRoom(player), "Influence").click();
  await expect(card(gm)).toContainText("DC 18");
  await button(card(gm), "Success").click();
  await expect(pointsOf(gm, LADY)).toHaveText("1");

  await say(player, "/r 1d6");
  await expect(card(gm)).toContainText("1d6");
  await fromMenu(gm, "Use as an attempt on a guest");
  await expect(card(gm)).toContainText("Aria has already acted in this round.");
  await button(card(gm), "Ignore").click();
  await expect(card(player)).toContainText("Not counted");

  await button(windowOf(gm, "room"), "End the encounter").click();
  await button(windowOf(gm, "room"), /^Encounter/).click();
  const setup = windowOf(gm, "encounter-setup");
  await guestIn(setup, LADY).getByRole("checkbox").check();
  await setup.getByLabel("Start again from 0. They have 1 point from before.").check();
  await button(setup, "Start").click();
  await expect(pointsOf(gm, LADY)).toHaveText("0");
});
