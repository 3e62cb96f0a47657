// Draws the pictures in docs/images again: npm run screenshots
import { chromium } from "@playwright/test";
import { CITY } from "../tests/browser/city.js";
import { dice, openSheet, ready, reload, say, settled, target } from "../tests/browser/table.js";
import {
  advance,
  api,
  button,
  edit,
  factionPage,
  MARTA,
  openBoard,
  openPeople,
  openRoom,
  openTab,
  personWindow,
  pick,
  setting,
  shown,
  windowOf,
} from "../tests/browser/ui.js";
import { ensureBrowser, launchOptions } from "./lib/browser.js";
import { serve } from "./lib/serve.js";
import { run } from "./lib/shell.js";

run("node scripts/build.js");
ensureBrowser();
const [server, browser] = await Promise.all([serve(), chromium.launch(launchOptions())]);

async function saveSideBySide(pictures, path) {
  const page = await browser.newPage({ viewport: { width: 1800, height: 900 } });
  const images = pictures.map((picture) => `<img src="data:image/png;base64,${picture.toString("base64")}">`);
  await page.setContent(`<div style="display: inline-flex; align-items: start; gap: 12px">${images.join("")}</div>`);
  await page.locator("div").screenshot({ path, omitBackground: true });
}

async function join(query) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  // The demo's overdue promise is announced at each load, over whatever the picture is of.
  page.on("load", () => page.addStyleTag({ content: "#notifications { display: none }" }));
  await page.goto(`${server.url}?luck=7&${query}`);
  await ready(page);
  return page;
}

/** The demo's people have portraits, and the city's have none, as when a GM has just pasted them. */
async function cast() {
  const gm = await join("world=demo-past-cast");
  await api(gm, "importData", CITY, { create: true });
  await api(gm, "set", MARTA, "Aria", "friendly", { reason: "Sang at her daughter's wedding" });
  await api(gm, "set", MARTA, "Odo Finch", "hostile", { label: "holds the mortgage on the Goose" });
  const board = await openTab(gm, "People");
  await gm.mouse.move(0, 0);
  const pictures = [await board.screenshot({ path: "docs/images/cast.png" })];
  await button(board, MARTA).first().click();
  await gm.mouse.move(0, 0);
  pictures.push(await personWindow(gm).screenshot());
  await saveSideBySide(pictures, "docs/images/overview.png");
}

async function tavern() {
  const [gm, player] = [await join("user=Gamemaster"), await join("user=Player1")];
  // The editor has room below the strip only on a taller screen.
  await gm.setViewportSize({ width: 1440, height: 1240 });
  const sheet = await openSheet(gm, MARTA);
  await dice(gm, [4, 1, 1, 2, 2, 3, 5, 6, 2, 9, 8, 6]);
  await api(gm, "rollChemistry", MARTA, "Cass");
  await api(gm, "check", MARTA, "Cass", { skill: "deception" });
  await api(gm, "check", MARTA, "Borin", { skill: "intimidation" });
  await advance(gm, 75);
  await target(player, MARTA);
  await dice(player, [5, 6]);
  await say(player, "/social diplomacy +3");
  await shown(sheet, "Aria").getByText("Positive").waitFor();
  await edit(sheet, "Borin");
  await settled(gm);
  await gm.locator("#table").screenshot({ path: "docs/images/table.png" });
}

async function people() {
  const [gm, player] = [await join("world=demo-past-people"), await join("world=demo-past-people&user=Player1")];
  await player.setViewportSize({ width: 1440, height: 1120 });
  const beggar = { name: "Old Beggar", texture: { src: "sandbox/art/beggar.svg" } };
  await gm.evaluate((beggar) => void canvas.scene.tokens.getName("Silas the Fence").update(beggar), beggar);
  await setting(gm, "poolKnowledge", true);
  for (const npc of ["Door Guard", "Old Brannoc"]) await api(gm, "introduce", npc);
  await api(gm, "shareReason", await api(gm, "set", MARTA, "Aria", "dislike", { reason: "You left without paying." }));
  await advance(gm, 3 * 86_400);
  await api(gm, "giveReading", "Silas the Fence", "Aria", { degree: "friendly" });
  await advance(gm, 86_400);
  await api(gm, "set", MARTA, "Borin", "helpful");
  for (const character of ["Aria", "Borin"]) await api(gm, "giveReading", MARTA, character);
  const window = await openPeople(player);
  await window.getByLabel(`Your notes on ${MARTA}`).fill("Pay her, and then ask about the cellar.");
  await window.click({ position: { x: 200, y: 15 } });
  await settled(gm, player);
  await window
    .getByRole("heading")
    .nth(1)
    .evaluate((heading) => heading.scrollIntoView({ block: "end" }));
  await window.screenshot({ path: "docs/images/people.png" });
}

async function intrigue() {
  const gm = await join("world=demo-past-intrigue");
  const [aria, marta] = ["Actor.aria000000000000", "Actor.marta00000000000"];
  await gm.clock.setSystemTime(Date.now() - 3 * 86_400_000);
  await api(gm, "set", MARTA, "Aria", "hostile", { reason: "Left without paying" });
  await api(gm, "wearAlias", "Aria", "Lady Rosznar");
  await api(gm, "set", MARTA, { alias: "Lady Rosznar", of: aria }, "friendly", { reason: "Took the best room" });
  const [secret] = await api(gm, "facts", MARTA);
  await api(gm, "revealFact", secret.id, ["Actor.cass000000000000"]);
  await api(gm, "addPromise", { from: marta, to: aria, text: "A word with the toll keeper", due: 9 * 86_400 });
  await dice(gm, [9, 8]);
  await api(gm, "check", "Silas the Fence", "Borin", { skill: "deception" });
  await gm.clock.setSystemTime(Date.now());
  await reload(gm);
  const board = await openBoard(gm);
  await gm.mouse.move(0, 0);
  await board.screenshot({ path: "docs/images/briefing.png" });
  await button(board, MARTA).first().click();
  const facts = personWindow(gm).getByRole("group", { name: "Facts" });
  await facts.getByRole("listitem", { name: /^Owes/ }).hover();
  await personWindow(gm).screenshot({ path: "docs/images/facts.png" });
}

async function renown() {
  const gm = await join("system=dnd5e");
  const guild = { faction: "Dyers' Guild" };
  await api(gm, "joinFaction", "Cass", guild.faction);
  for (const [name, points] of [
    ["Cass", 1],
    ["Aria", 1],
    ["Cass", 2],
    ["Cass", -1],
    ["Cass", 2],
  ])
    await api(gm, "addPoints", guild, name, points);
  const board = await openBoard(gm);
  const page = await factionPage(gm, guild.faction);
  await button(page.locator(".aff-earner").last(), "Chart the points").click();
  await gm.mouse.move(0, 0);
  await board.screenshot({ path: "docs/images/renown.png" });
}

async function banquet() {
  const query = "system=pf2e";
  const [gm, player] = [await join(query), await join(`${query}&user=Player1`)];
  const room = await openRoom(gm);
  await button(room, "Encounter").click();
  const setup = windowOf(gm, "encounter-setup");
  await setup.getByRole("group", { name: "Silas the Fence" }).getByRole("button").click();
  await gm
    .getByLabel("Paste a stat block")
    .fill(
      "Discovery DC 18 Perception\nInfluence Skills DC 16 Thievery, DC 22 Diplomacy\nInfluence 3 He names his buyer.",
    );
  await button(gm.locator(".aff-profile"), "Save").click();
  await setup.getByLabel("Tell the players the guests' names").check();
  await button(setup, "Start").click();

  const theirs = windowOf(player, "players-room");
  const card = gm.locator("#chat .chat-message").last();
  async function attempt(face, name) {
    await dice(player, [face]);
    await button(theirs.getByRole("group", { name: MARTA }), name).click();
    await settled(player, gm);
  }
  await attempt(16, "Discover");
  await button(card, /Alcohol Lore/).click();
  await button(room, "Next round").click();
  await attempt(20, /^Alcohol Lore/);
  await button(card, "Apply").click();
  await button(room, "Next round").click();
  await attempt(15, "Discover");
  for (const page of [gm, player]) await page.mouse.move(0, 0);
  await gm.setViewportSize({ width: 1440, height: 1200 });
  const pictures = [await room.screenshot(), await card.screenshot(), await theirs.screenshot()];
  await saveSideBySide(pictures, "docs/images/banquet.png");
}

async function campaign() {
  const gm = await join("world=demo-past");
  await say(gm, "/deed Burned the dye works");
  const dialog = windowOf(gm, "deed");
  await button(dialog, "Dyers' Guild −1").click();
  await button(dialog, "One step down").first().click();
  await dialog.getByLabel("When the news arrives").last().selectOption("In a day");
  await dialog.screenshot({ path: "docs/images/deed.png" });
  await button(dialog, "Record").click();
  await dialog.waitFor({ state: "detached" });
  const window = await openTab(gm, "Chronicle");
  await window.locator("[data-affinity=unfold]").first().click();
  await button(window, "Chart the attitude toward Borin").last().click();
  await window.screenshot({ path: "docs/images/chronicle.png" });
  await factionPage(gm, "Dyers' Guild");
  await window.screenshot({ path: "docs/images/faction.png" });
}

async function town() {
  const gm = await join("world=demo-past-town");
  await api(gm, "importData", "Name,Occupation,Faction\nCaptain Hale,Captain,Town Watch\nDuke Orsen,Duke,", {
    create: true,
  });
  await gm.evaluate(() => game.actors.getName("Captain Hale").update({ img: "sandbox/art/guard.svg" }));
  await api(gm, "set", "Duke Orsen", "Captain Hale", "friendly", { label: "trusts" });
  await api(gm, "set", "Captain Hale", MARTA, "helpful", { label: "his sister" });
  await api(gm, "set", MARTA, "Aria", "friendly", { reason: "Sang at her daughter's wedding" });
  const web = await openTab(gm, "Web");
  await button(web, "Who can introduce us?").click();
  await pick(gm, "Duke Orsen");
  await web.locator(".aff-chain").waitFor();
  await settled(gm);
  await web.screenshot({ path: "docs/images/web.png" });
  await button(web, "Close window").click();

  await dice(gm, [9, 8, 6, 5, 4, 4, 5, 6, 6, 1, 1, 2, 1, 3, 2, 2, 5, 1]);
  await api(gm, "check", "Old Brannoc", "Aria", { skill: "diplomacy" });
  for (const npc of [MARTA, "Silas the Fence"]) await api(gm, "rollChemistry", npc, "Aria");
  const room = await openRoom(gm);
  const halves = [await room.screenshot()];
  await button(room, "Ask the room").click();
  halves.push(await room.screenshot());
  await saveSideBySide(halves, "docs/images/room.png");
}

async function ownSet() {
  const gm = await join("world=demo-own");
  await button(gm, "Game settings").click();
  await button(gm, "Choose a rule set").click();
  const window = windowOf(gm, "rule-sets");
  await button(window, "Your own").click();
  await window.getByLabel("Start again from…").selectOption("D&D 2024");
  await window.getByLabel("Step 9", { exact: true }).check();
  const typed = { "9: Name": "Sworn", "9: From": "18", "9: Harder by": "-5", "7: To": "17" };
  for (const [field, text] of Object.entries(typed))
    await window.getByLabel(`Step ${field}`, { exact: true }).fill(text);
  await window.screenshot({ path: "docs/images/own-set.png" });
}

async function importing() {
  const gm = await join("world=demo-import");
  await button(await openBoard(gm), "Add people").click();
  const form = windowOf(gm, "add-people");
  const note = (name, text) => ({ name, mimeType: "text/markdown", buffer: Buffer.from(text) });
  await form
    .locator("[type=file]")
    .setInputFiles([
      note("Tilda Marsh.md", "---\nrole: Ferry keeper\nfaction: Ferrymen\nattitude: helpful\n---"),
      note("Osk Renner.md", "**Role:** Bailiff\n**Faction:** Town Watch\n**Attitude:** hostile"),
    ]);
  await form.getByText("2 files").waitFor();
  await form
    .getByLabel("A name, or a list")
    .fill(
      "Name,Trade,Crew,Attitude\nOdo,Ferryman,Ferrymen,friendly\nWat,Smith,Town Watch,dislike\nWe met them at dawn.",
    );
  await form.getByLabel("What Crew holds").selectOption("Faction");
  await form
    .getByRole("listitem")
    .filter({ hasText: /Odo\s+Faction/ })
    .waitFor();
  await form.screenshot({ path: "docs/images/import.png" });
}

await cast();
await tavern();
await people();
await intrigue();
await renown();
await banquet();
await campaign();
await town();
await ownSet();
await importing();
await browser.close();
server.close();
