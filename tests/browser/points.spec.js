// Tracks by real clicks: renown in two seats, reputation's sizes, the dialog for ranks, links, and a goal's clock.
import { expectNoViolations } from "./axe.js";
import { expect, say, settled, test } from "./table.js";
import {
  addFaction,
  button,
  card,
  markup,
  openBoard,
  openPeople,
  openTab,
  pick,
  setting,
  told,
  windowOf,
} from "./ui.js";

const WARDENS = "River Wardens";

async function openFaction(gm) {
  await openBoard(gm);
  await openTab(gm, "Factions");
  await addFaction(gm, WARDENS);
  return gm.locator(".aff-faction");
}

const earner = (page, name) => page.locator(".aff-earner").filter({ hasText: name });
const filled = (within) => within.locator(".aff-track-fill").evaluate(({ style }) => parseFloat(style.width));

/** Opens the deed dialog with a sentence that names the faction, and chooses the size of the deed. */
async function draftDeed(gm, sentence, size) {
  await say(gm, `/deed ${sentence}`);
  const dialog = windowOf(gm, "deed");
  await dialog.locator(".aff-offer-name").filter({ hasText: WARDENS }).click();
  await dialog.locator(".aff-effect-points select").selectOption({ label: size });
  return dialog;
}

async function record(dialog) {
  await button(dialog, "Record").click();
  await expect(dialog).toHaveCount(0);
}

test("Aria joins a faction and rises two ranks by deeds, as her player watches the bar", async ({ table }) => {
  const [gm, player] = [await table.join("Gamemaster", { system: "dnd5e" }), await table.join("Player1")];
  await setting(gm, "ruleSet", "dnd2024");
  const page = await openFaction(gm);
  const people = await openPeople(player);
  const theirs = people.locator(".aff-known-faction");

  await button(page, "Track Renown").click();
  await expect(page.locator(".aff-earner")).toHaveCount(3);
  await settled(gm, player);
  expect(await markup(player)).not.toContain(WARDENS);

  await button(page, "Add a member").click();
  await pick(gm, "Aria");
  await page.getByLabel(`Title of Aria in ${WARDENS}`).fill("Lookout");
  await page.getByLabel(`Title of Aria in ${WARDENS}`).press("Enter");
  await expect(theirs).toContainText("Aria is a member: Lookout");
  await expect(theirs.locator(".aff-track-bar")).toHaveCount(0);

  await page.getByLabel("What players see").selectOption("points");
  await expect(theirs).toContainText("No rank yet");
  expect(await filled(theirs)).toBe(0);

  await record(await draftDeed(gm, `Aria warned the ${WARDENS} of a raid`, "Advanced its interests (+1)"));
  await expect(theirs).toContainText(/Rank 1\s*1 point/);
  expect(await filled(theirs)).toBe(20);

  const dialog = await draftDeed(gm, `Aria carried a letter for the ${WARDENS}`, "Did its own mission (+2)");
  await expect(dialog.locator(".aff-preview")).toContainText("Aria: 1 → 3 points");
  await expect(dialog.locator(".aff-preview")).toContainText("Friendly");
  await expectNoViolations(gm);
  await record(dialog);
  await expect(theirs).toContainText(/Rank 2\s*3 points/);
  expect(await filled(theirs)).toBe(40);
  await told(gm, `Aria has a new rank with ${WARDENS}: Rank 2.`);
  await expect(player.locator("#notifications")).not.toContainText("Rank");
  await expect(earner(page, "Borin")).toContainText("No rank yet");

  await button(earner(page, "Aria"), "Chart the points").click();
  await expect(page.locator(".aff-chart .aff-point")).toHaveCount(3);
  await expectNoViolations(gm);
  await expectNoViolations(player);

  await button(card(gm), /^Undo/).click();
  await expect(theirs).toContainText(/Rank 1\s*1 point/);
});

test("a deed that is too small for a reputation says so, and one click counts it", async ({ table }) => {
  const gm = await table.join("Gamemaster", { system: "pf2e" });
  const page = await openFaction(gm);
  await button(page, "Track Reputation").click();
  const total = page.getByLabel("Points of The party");
  await total.fill("5");
  await total.press("Enter");
  await expect(earner(page, "The party")).toContainText("Liked");
  await page.locator(".aff-track").getByPlaceholder("because…").fill("Old friends");
  await gm.keyboard.press("Enter");
  await expect(page.locator(".aff-faction-history")).toContainText("Old friends");

  const dialog = await draftDeed(gm, `Swept the hall of the ${WARDENS}`, "Minor gain (+1)");
  await expect(dialog.locator(".aff-preview")).toContainText("A minor gain does not count");
  await record(dialog);
  await expect(card(gm)).toContainText("A minor gain does not count");
  await button(card(gm), "Count it anyway").dblclick();
  await expect(total).toHaveValue("6");
  await expect(button(gm, "Count it anyway")).toHaveCount(0);

  const loss = await draftDeed(gm, `Betrayed the ${WARDENS}`, "Major loss (−5)");
  await loss.getByLabel("Points", { exact: true }).fill("-12");
  await button(loss, "Record").click();
  await expect(card(gm)).toContainText("major loss of 12");
  await expect(total).toHaveValue("-6");

  await total.fill("99");
  await total.press("Enter");
  await told(gm, "from -50 to 50, and not 99");
});

test("a GM edits a copy of a preset, is told what is wrong with it, and reveals what a rank earns", async ({
  table,
}) => {
  const [gm, player] = [await table.join(), await table.join("Player1")];
  const page = await openFaction(gm);
  await button(page, "Track points").click();
  const editor = gm.locator(".aff-track-editor");
  await button(editor, /^Reputation/).click();
  await button(editor, /^Renown/).click();
  const [first, second] = await editor.locator("[data-rank]").all();
  await first.getByLabel("Rank", { exact: true }).fill("<b>Ferryman</b>");
  await first.getByLabel("What it earns").fill("Free passage");
  await second.getByLabel("From").fill("1");
  await button(editor, "Save").click();
  await told(gm, "Two ranks begin at 1");
  await second.getByLabel("From").fill("4");
  await expectNoViolations(gm);
  await button(editor, "Save").click();

  await page.getByLabel("What players see").selectOption("rank");
  await button(earner(page, "Aria"), "One point more").dblclick();
  await expect(page.getByLabel("Points of Aria")).toHaveValue("2");
  const theirs = (await openPeople(player)).locator(".aff-known-standing");
  await expect(theirs).toHaveText(/^\s*Renown\s*<b>Ferryman<\/b>\s*$/);
  await button(page, /^Show players what/).click();
  await expect(theirs).toContainText("Free passage");

  // An edit that was left unsaved does not reveal again what has been hidden since, even below its rank.
  await button(page, "Ranks").click();
  await second.getByLabel("Rank", { exact: true }).fill("Pilot");
  await button(gm.locator(".application", { has: editor }), "Close window").click();
  await button(earner(page, "Aria"), "One point less").dblclick();
  await expect(page.getByLabel("Points of Aria")).toHaveValue("0");
  await button(page, /^Show players what/).click();
  await button(page, "Ranks").click();
  await button(editor, "Save").click();
  await page.getByLabel("Points of Aria").fill("4");
  await page.getByLabel("Points of Aria").press("Enter");
  await expect(theirs).toHaveText(/^\s*Renown\s*Pilot\s*$/);
});

test("a prepared deed gives steps and points, and a bare number is steps", async ({ table }) => {
  const gm = await table.join("Gamemaster", { system: "pf2e" });
  await gm.evaluate(async (name) => {
    const { api } = game.modules.get("npc-affinity");
    await api.joinFaction(game.actors.getName("Old Brannoc"), name);
    await api.setTrack({ faction: name }, "reputation");
  }, WARDENS);
  await say(gm, `@Deed[${WARDENS} +1, ${WARDENS} moderate gain]{Mended the weir} @Deed[Marta +2 points]{Paid}`);
  await expect(card(gm)).toContainText(`${WARDENS} +1 and moderate gain`);
  await expect(card(gm)).toContainText("Marta the Innkeeper has no track");
  await button(card(gm), /^(Open|Edit)/)
    .first()
    .click();
  await record(windowOf(gm, "deed"));
  const standing = await gm.evaluate((faction) => {
    const { api } = game.modules.get("npc-affinity");
    return [api.points({ faction }, "party").points, api.get({ faction }, game.actors.getName("Aria")).degree];
  }, WARDENS);
  expect(standing).toEqual([2, "positive"]);
});

test("a faction's goal gets a clock, which the GM ticks, and a world without a track shows no points", async ({
  table,
}) => {
  const gm = await table.join();
  const page = await openFaction(gm);
  await page.getByLabel("Goal", { exact: true }).fill("Dam the river");
  await page.getByLabel("Name of the faction").click();
  await button(page, "Add a clock").click();
  await page.getByLabel("Size of the clock").selectOption("6");
  await button(page, "Segment 3 of 6").dblclick();
  await expect(page.locator(".aff-goal-clock")).toContainText("3 of 6");
  await button(page, "Segment 3 of 6").click();
  await expect(page.locator(".aff-segment[aria-pressed=true]")).toHaveCount(2);

  await say(gm, `/deed Helped the ${WARDENS}`);
  await windowOf(gm, "deed").locator(".aff-offer-name").filter({ hasText: WARDENS }).click();
  await expect(windowOf(gm, "deed")).not.toContainText(/point/i);
  await expect(gm.locator(".aff-track-bar")).toHaveCount(0);
});
