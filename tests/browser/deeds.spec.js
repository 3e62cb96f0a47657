import { chooseInMenu } from "./editor.js";
import { dice, drag, entry, expect, messages, openSheet, reload, say, settled, target, test } from "./table.js";
import {
  addFaction,
  advance,
  api,
  button,
  card,
  edit,
  editor,
  expectStanding,
  face,
  factionPage,
  known,
  markup,
  MARTA,
  openBoard,
  openGrid,
  openPeople,
  openTab,
  personWindow,
  shown,
  step,
  told,
  unfold,
  windowOf,
} from "./ui.js";

const [SILAS, BRANNOC] = ["Silas the Fence", "Old Brannoc"];
const [GUILD, LANTERN] = [{ faction: "Guild" }, { faction: "Lantern" }];
const DAY = 86_400;

let gm;

/** Marta is the Guild's master, Brannoc follows it, and Silas is of its rival, in secret. */
test.beforeEach(async ({ table }) => {
  gm = await table.join();
  for (const npc of [MARTA, BRANNOC]) await api(gm, "joinFaction", npc, "Guild");
  await api(gm, "joinFaction", SILAS, "Lantern", { secret: true });
  await api(gm, "set", GUILD, LANTERN, "hostile", { label: "rivals", bothWays: true });
  await api(gm, "set", MARTA, "Aria", "helpful");
  await api(gm, "set", MARTA, "Borin", "negative");
});

const close = (window) => button(window, "Close window").click();
const degrees = (holder) =>
  Promise.all(["Aria", "Borin"].map(async (doer) => (await api(gm, "get", holder, doer)).degree));
const town = () => Promise.all([GUILD, BRANNOC, MARTA, LANTERN, SILAS].map(degrees));
const doer = (dialog, name) => button(dialog.getByRole("group", { name: "Done by" }), name);
const doers = (dialog) => dialog.getByRole("group", { name: "Done by" }).getByRole("button", { pressed: true });
const offered = (dialog) => dialog.locator(".aff-offer.aff-mentioned .aff-name");
const countClicks = () =>
  gm.evaluate(() =>
    document.addEventListener("pointerdown", () => (globalThis.clicks = (globalThis.clicks ?? 0) + 1), true),
  );
const NEUTRAL = ["neutral", "neutral"];

test("the dye works burn: from the sentence to one Undo in under ten clicks, and the players' recap leaks nothing", async ({
  table,
}) => {
  for (const npc of [MARTA, SILAS]) await api(gm, "introduce", npc);
  const [player, before] = [await table.join("Player1"), await town()];
  await countClicks();

  await say(gm, "/deed Burned the dye works");
  const dialog = windowOf(gm, "deed");
  await button(dialog, "Guild −1").click();
  await button(dialog.getByRole("group", { name: "Guild" }), "One step down").click();
  const rival = dialog.getByRole("group", { name: "Lantern" });
  await expect(rival).toContainText(/rivals · Hostile toward Guild\s*\+1/);
  await rival.getByLabel("When the news arrives").click();
  await gm.keyboard.type("In a d\n");
  await expect(dialog.getByRole("listitem")).toHaveText([
    /Guild toward the party\s*Neutral\s*Dislike/,
    /Marta the Innkeeper toward Aria\s*Helpful\s*Positive/,
    /Marta the Innkeeper toward Borin\s*Negative\s*Hostile/,
    /Marta the Innkeeper toward Cass, same as the faction\s*Neutral\s*Dislike/,
    /Old Brannoc toward the party, same as the faction\s*Neutral\s*Dislike/,
    /Lantern toward the party, later\s*Neutral\s*Positive/,
    /Silas the Fence toward the party, same as the faction, later\s*Neutral\s*Positive/,
  ]);
  expect(await town()).toEqual(before);
  await dialog.getByLabel("Tell the players about this deed").check();
  await button(dialog, "Record").click();
  await expect(dialog).toHaveCount(0);
  await expect(messages(gm)).toHaveCount(1);
  const burned = [
    ["dislike", "dislike"],
    ["dislike", "dislike"],
    ["positive", "hostile"],
  ];
  expect(await town()).toEqual([...burned, NEUTRAL, NEUTRAL]);

  await gm.getByRole("button", { name: "Next day" }).first().click();
  await button(windowOf(gm, "word"), "Apply").click();
  await expect(windowOf(gm, "word")).toHaveCount(0);
  expect(await town()).toEqual([...burned, ["positive", "positive"], ["positive", "positive"]]);
  const clicks = await gm.evaluate(() => globalThis.clicks);

  const sheet = await openSheet(gm, MARTA);
  await expect((await edit(sheet, "Borin")).getByRole("list", { name: "Latest reasons" })).toHaveText(
    /−2\s*Burned the dye works/,
  );
  await expect(await edit(sheet, "Cass")).toContainText(/Same as Guild.*Burned the dye works/s);
  await gm.keyboard.press("Escape");
  await close(sheet);

  await button(await openTab(gm, "Chronicle"), /^Recap$/).click();
  const recap = windowOf(gm, "recap");
  await recap.getByLabel("Covers").selectOption("The whole campaign");
  await expect(recap).toContainText("Silas the Fence joined Lantern in secret");
  await recap.getByRole("combobox", { name: "For" }).selectOption("All players");
  await button(recap, "Write to the journal").click();
  await settled(gm, player);
  const pages = await player.evaluate(() =>
    game.journal.filter((each) => each.visible).map((each) => each.pages.contents[0].text.content),
  );
  const MET = "<li>Met at The Gilded Goose.</li>";
  expect(pages).toEqual([
    `<h2>Deeds</h2><ul><li>Burned the dye works</li></ul><h2>${MARTA}</h2><ul>${MET}<li>Burned the dye works</li></ul><h2>${SILAS}</h2><ul>${MET}</ul>`,
  ]);
  await expect(known(await openPeople(player), SILAS)).not.toContainText("dye works");
  expect(await markup(player)).not.toMatch(/Lantern|Guild|dislike|hostile/i);
  await close(windowOf(gm, "board"));

  await button(card(gm), "Undo the deed").click();
  await expect.poll(town).toEqual(before);
  await expect(card(gm)).toContainText("Undone.");
  await expect(card(gm).locator("button:not(.aff-visit)")).toHaveText(["Redo"]);
  expect(clicks + 1).toBeLessThan(10);
});

for (const [sentence, expectedClicks] of [
  ["Aria saved the guild's ledgers", 2],
  ["Saved the ledgers", 3],
]) {
  test(`one character is rewarded with one faction in ${expectedClicks} clicks, after typing “${sentence}”`, async () => {
    await say(gm, `/deed ${sentence}`);
    const dialog = windowOf(gm, "deed");
    await countClicks();
    if (!sentence.includes("Aria")) await doer(dialog, "Aria").click();
    await expect(doers(dialog)).toHaveText(["Aria"]);
    await button(dialog, "Guild +1").click();
    await button(dialog, "Record").click();
    await expect(dialog).toHaveCount(0);
    expect(await degrees(GUILD)).toEqual(["positive", "neutral"]);
    expect(await gm.evaluate(() => globalThis.clicks)).toBe(expectedClicks);
  });
}

test("an effect without steps is neither recorded nor copied", async () => {
  await target(gm, SILAS);
  await say(gm, "/deed Burned the dye works");
  const [dialog, before] = [windowOf(gm, "deed"), await town()];
  await expect(dialog.getByRole("listitem")).toHaveCount(0);
  await button(dialog, "Old Brannoc −1").click();
  await button(dialog, "Record").click();
  await told(gm, `Choose how many steps the deed moves ${SILAS}`);
  await button(dialog, "Copy for a journal").click();
  const warnings = () => gm.evaluate(() => sandbox.notifications.filter(({ type }) => type !== "info").length);
  await expect.poll(warnings).toBe(2);
  expect(await town()).toEqual(before);

  await button(dialog.getByRole("group", { name: SILAS }), "One step up").click();
  await button(dialog, "Record").click();
  await expect(dialog).toHaveCount(0);
  expect(await Promise.all([SILAS, BRANNOC].map(degrees))).toEqual([
    ["positive", "positive"],
    ["negative", "negative"],
  ]);
});

test("the sentence offers whom it names, chooses no namesake, and leaves the doers alone once the GM has chosen", async () => {
  await gm.evaluate(() => Actor.create({ name: "Cass Tallow", type: "npc" }).then(() => null));
  await say(gm, "/deed");
  const dialog = windowOf(gm, "deed");
  const type = (sentence) => dialog.getByLabel("What did they do").fill(sentence);
  await type("borin and Aria hid MÁRTA from the lantern");
  await expect(doers(dialog)).toHaveText(["Aria", "Borin"]);
  await expect(offered(dialog)).toHaveText([MARTA, "Lantern"]);
  await expect(dialog.locator(".aff-effect")).toHaveCount(0);

  await type("Cass paid the guildsmen");
  await expect(offered(dialog)).toHaveText(["Cass Tallow"]);
  await expect(doers(dialog)).toHaveText(["Whole party"]);

  await type("Aria fled");
  await expect(doers(dialog)).toHaveText(["Aria"]);
  await doer(dialog, "Whole party").click();
  await type("Aria and Borin fled from Silas");
  await expect(offered(dialog)).toHaveText([SILAS]);
  await expect(doers(dialog)).toHaveText(["Whole party"]);
});

test("effects come from targets, a search and the sidebar, and a suggestion can be edited or dropped", async () => {
  await api(gm, "set", "Door Guard", MARTA, "devoted");
  await target(gm, MARTA);
  await say(gm, "/deed");
  const dialog = windowOf(gm, "deed");
  const row = (name) => dialog.getByRole("group", { name, exact: true });
  await dialog.getByLabel("Whom does it affect").pressSequentially("guil\n");
  await drag(gm, entry(gm, "Guard"), dialog.getByLabel("Effects"));
  const names = dialog.locator(".aff-effect .aff-visit");
  await expect(names).toHaveText([MARTA, "Guild", "Guard"]);
  for (const name of [MARTA, "Guild", "Guard"]) await button(row(name), "One step down").click();
  await expect(names).toHaveText([MARTA, "Guild", "Guard", "Lantern", "Door Guard"]);
  await drag(gm, entry(gm, "Aria"), dialog.getByLabel("Effects"));
  await told(gm, "Aria is not an NPC");
  await button(row("Guard"), "Remove Guard").click();
  await row("Lantern").getByLabel("Keep this suggestion").uncheck();
  await button(row("Door Guard"), "One step down").dblclick();
  for (const name of ["Aria", "Cass"]) await doer(dialog, name).click();

  await button(dialog, "Record").click();
  await told(gm, "A deed needs a sentence");
  await gm.keyboard.type("Insulted the master");
  await close(dialog);
  await say(gm, "/deed");
  await expect(dialog.getByLabel("What did they do")).toHaveValue("Insulted the master");
  await button(dialog, "Record").dblclick();
  await expect(messages(gm)).toHaveCount(1);
  expect(await Promise.all([MARTA, "Door Guard", "Guard", LANTERN].map(degrees))).toEqual([
    ["friendly", "negative"],
    ["hostile", "neutral"],
    NEUTRAL,
    NEUTRAL,
  ]);
});

test("a deed whose write fails stays in its dialog, to be finished", async () => {
  await say(gm, "/deed Burned the dye works");
  const dialog = windowOf(gm, "deed");
  await button(dialog, "Guild −1").click();
  await gm.evaluate(() => sandbox.rejectWrites({ type: "JournalEntry" }));
  await button(dialog, "Record").click();
  await expect(dialog).toContainText("could not be saved");
  await expect(button(dialog, "Record")).toBeDisabled();
  await button(dialog, "Finish").click();
  await expect(dialog).toHaveCount(0);
  await expect(messages(gm)).toHaveCount(1);
  expect(await Promise.all([GUILD, MARTA].map(degrees))).toEqual([
    ["negative", "negative"],
    ["friendly", "dislike"],
  ]);
});

test("news that is due is offered after a reload and to another GM, takes no focus, and goes once it is dealt with", async ({
  table,
}) => {
  await api(gm, "recordDeed", { text: "Burned the dye works", effects: [{ who: LANTERN, steps: 1, delay: DAY }] });
  await expect(button(card(gm), "Apply")).toBeDisabled();
  await gm.locator("#chat-message").focus();
  await advance(gm, DAY);
  await expect(windowOf(gm, "word")).toContainText("Lantern +1 · Burned the dye works");
  await expect(gm.locator("#chat-message")).toBeFocused();
  await reload(gm);
  await expect(windowOf(gm, "word")).toBeVisible();

  const assistant = await table.join("Assistant");
  await button(windowOf(assistant, "word"), "Drop").click();
  await expect(windowOf(gm, "word")).toHaveCount(0);
  await expect(card(gm)).toContainText("News dropped");
  await button(card(gm), "Undo the news").click();
  await button(card(gm), "Apply").dblclick();
  await expect(card(gm)).toContainText("News applied");
  expect(await degrees(SILAS)).toEqual(["positive", "positive"]);
});

test("a faction's page makes members and ties, and offers to shift those who do not follow", async () => {
  await addFaction(gm, "Watch");
  const page = await factionPage(gm, "Watch");
  const pick = (name) => windowOf(gm, "picker").getByRole("button", { name, exact: true }).click();
  await button(page, "Add a member").click();
  await pick(MARTA);
  await page.getByLabel("Secret").check();
  await button(page, "Add a tie").click();
  await pick("Lantern");
  const tie = editor(gm);
  await tie.getByLabel("Both ways").check();
  await step(tie, "Enraged").click();
  await tie.getByLabel("Label").fill("old enemies");
  await gm.keyboard.press("Enter");
  await expect(page.getByRole("group", { name: "How others feel" })).toHaveText(/Lantern\s*Enraged\s*old enemies/);
  await gm.keyboard.press("Escape");
  await expect(windowOf(gm, "board")).toContainText("is now in Watch in secret");

  const guild = await factionPage(gm, "Guild");
  await button(guild, "Each character").click();
  await step(await edit(guild, "Aria"), "Dislike").click();
  await expect(editor(gm)).toContainText("One member has an attitude of their own.");
  await expectStanding(gm, BRANNOC, "Aria", { degree: "dislike" });
  await expectStanding(gm, MARTA, "Aria", { degree: "helpful" });
  await button(editor(gm), "Shift them −2 too").dblclick();
  await expectStanding(gm, MARTA, "Aria", { degree: "positive" });
  await button(editor(gm), "Undo that").click();
  await expectStanding(gm, MARTA, "Aria", { degree: "helpful" });
  await chooseInMenu(editor(gm), "Clear this attitude");
  await expectStanding(gm, BRANNOC, "Aria", { degree: "neutral" });
  await gm.keyboard.press("Escape");

  await button(await factionPage(gm, "Watch"), /main faction/).click();
  await api(gm, "joinFaction", "Guard", "Lantern");
  await expectStanding(gm, MARTA, "Guard", { degree: "enraged" });
});

test("the grid sorts, groups, steps a selection from where each stands, and leads to the NPC", async () => {
  const board = await openGrid(gm);
  const names = board.getByRole("rowheader").locator(".aff-name");
  const sortBy = (name) => button(board.getByRole("columnheader", { name }), name).click();
  await expect(board.getByRole("row", { name: /Silas/ })).toContainText("Lantern (secret)");
  await sortBy("Borin");
  await expect(names.first()).toHaveText(MARTA);
  await gm.waitForTimeout(600);
  await sortBy("Borin");
  await expect(names.last()).toHaveText(MARTA);
  await sortBy("Faction");
  await expect(names).toHaveText([MARTA, BRANNOC, SILAS, "Bar Guard", "Door Guard", "Guard"]);

  await board.getByRole("combobox", { name: "Group" }).selectOption("By folder");
  await expect(names.nth(4)).toHaveText("The Gilded Goose / Town Watch");
  await board.getByRole("combobox", { name: "Group" }).selectOption("By faction");
  await board.getByLabel("Select Guild").check();
  await button(board, "one step up").click();
  await expect(board).toContainText("2 NPCs changed");
  expect(await Promise.all([MARTA, BRANNOC].map(degrees))).toEqual([
    ["devoted", "neutral"],
    ["positive", "positive"],
  ]);

  await board.getByRole("button", { name: SILAS, exact: true }).click();
  await expect(personWindow(gm).locator(".window-title")).toHaveText(SILAS);
  await close(personWindow(gm));
  await openTab(gm, "Chronicle");
  await say(gm, "/affinity board");
  await expect(board.getByLabel("Select Guild")).toBeChecked();
});

test("the chronicle finds a deed a year later, charts it and undoes it", async () => {
  await advance(gm, DAY);
  await api(gm, "recordDeed", { text: "Burned the dye works", effects: [{ who: GUILD, steps: -2 }] });
  await advance(gm, 365 * DAY);
  await api(gm, "set", SILAS, "Cass", "friendly");
  const board = await openTab(gm, "Chronicle");
  await expect(board.locator(".aff-day > .aff-heading")).toHaveText([
    /2 January, year 1 today/,
    /2 January, year 0 365 days ago/,
    /1 January, year 0/,
  ]);
  await board.getByRole("combobox", { name: "Person" }).selectOption(BRANNOC);
  await expect(board).not.toContainText("toward Cass");
  await board.getByLabel("Search reasons").fill("dye");
  const line = board.locator(".aff-chronicle-item");
  await expect(line).toHaveCount(1);
  await button(line, "Details").click();
  await button(line, "Chart the attitude toward Aria").last().click();
  const labels = await line.locator(".aff-point").evaluateAll((points) => points.map(({ title }) => title));
  expect(labels).toEqual([
    "Neutral · At first · Their default attitude",
    "Helpful · 1 January, year 0 · Set by the GM",
    "Positive · 2 January, year 0 · Burned the dye works",
  ]);
  await button(line, /^Undo\./).click();
  await expect(line).toContainText("Undone");
  expect(await degrees(MARTA)).toEqual(["helpful", "negative"]);
});

test("a duration is chosen before the degree or after it, and outlasts the conversation", async () => {
  const sheet = await openSheet(gm, MARTA);
  const floating = await edit(sheet, "Borin");
  await floating.getByLabel("Lasts").selectOption("A week");
  await step(floating, "Devoted").click();
  await expect(shown(sheet, "Borin")).toHaveText(/Devoted\s*7 d/);
  await expect(button(floating, "End conversation")).toHaveCount(0);
  await floating.getByLabel("Lasts").selectOption("Until dawn tomorrow");
  await expect(face(sheet, "Borin")).toHaveAccessibleName(/11:00:00 left/);
  await say(gm, "/affinity end");
  await advance(gm, 11 * 3600 - 1);
  await expect(shown(sheet, "Borin")).toHaveText(/Devoted/);
  await advance(gm, 1);
  await expect(shown(sheet, "Borin")).toHaveText("Negative");
});

test("downtime posts one card, whose Undo leaves the clock", async () => {
  await button(await openBoard(gm), "Downtime").click();
  const dialog = windowOf(gm, "downtime");
  await dialog.getByLabel("Whom Aria works on").selectOption(BRANNOC);
  await dialog.getByLabel("Days").fill("400");
  await expect(dialog).toContainText("from 1 to 365");
  await dialog.getByLabel("Days").fill("5");
  await dice(gm, Array(10).fill(9));
  await button(dialog, "Roll, and move the clock").dblclick();
  await expect(card(gm)).toContainText(/5 of 5 checks succeeded.\s*Neutral\s*Positive/);
  await close(windowOf(gm, "board"));
  await button(card(gm), "Undo the downtime").click();
  await expectStanding(gm, BRANNOC, "Aria", { degree: "neutral", days: 0 });
  expect(await gm.evaluate(() => Math.floor(game.time.worldTime / 86_400))).toBe(5);
});

test("the GM says how much is asked, in the dialog or on a player's card, and only the GM is told the terms", async ({
  table,
}) => {
  const player = await table.join("Player1");
  await dice(player, [9, 9, 9]);
  await say(player, "/social diplomacy other vs Marta");
  await expect(card(gm)).toContainText("Success");
  await unfold(card(gm));
  await card(gm).getByLabel("How much is asked").selectOption("Help at risk of life");
  await expect(card(gm)).toContainText("Help at risk of life: refuses.");
  await settled(gm, player);
  expect(await markup(player)).not.toMatch(/risk of life|refuses/);

  await button(await edit(await openSheet(gm, MARTA), "Borin"), "Check").click();
  const dialog = windowOf(gm, "check");
  await dialog.getByRole("combobox", { name: "Goal" }).selectOption("Get something");
  await dialog.getByLabel("How much is asked").selectOption("Help at some cost");
  await expect(dialog).toContainText("Help at some cost: for high pay.");
  await button(dialog, "Roll").click();
  await expect(card(gm)).toContainText("Help at some cost: for high pay.");
});

test("the demo opens with a past, which its players cannot see", async ({ table }) => {
  table.world = `demo-past-${crypto.randomUUID()}`;
  const [newcomer, player] = [await table.join(), await table.join("Player1")];
  await expect((await openTab(newcomer, "Chronicle")).locator(".aff-chronicle-item", { hasText: "Deed" })).toHaveCount(
    3,
  );
  await expect(await factionPage(newcomer, "The Black Lantern")).toContainText(/rivals.*Old Brannoc/s);
  expect(await markup(player)).not.toMatch(/Lantern|sealed parcel/);
});

test("only the characters that a sentence starts with are taken to have done it", async () => {
  await say(gm, "/deed");
  const dialog = windowOf(gm, "deed");
  for (const [sentence, chosen] of [
    ["Aria, Borin and Marta freed Cass", ["Aria", "Borin"]],
    ["The party rescued Aria from the Town Watch", ["Whole party"]],
    ["Cass rescued Aria", ["Cass"]],
    ["Paid Borin's fine", ["Whole party"]],
  ]) {
    await dialog.getByLabel("What did they do?").fill(sentence);
    await expect(doers(dialog)).toHaveText(chosen);
  }
});
