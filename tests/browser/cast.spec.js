// Cast, the one search, and the portraits of those who have no picture.
import { fillCampaign } from "./campaign.js";
import { fillCity } from "./city.js";
import { drag, expect, say, test } from "./table.js";
import {
  api,
  button,
  closeWindow,
  editor,
  expectStanding,
  openBoard,
  openGrid,
  openTab,
  personWindow,
  step,
  windowOf,
} from "./ui.js";

test.use({ viewport: { width: 1366, height: 768 } });

let gm, board;
test.beforeEach(async ({ table }) => {
  gm = await table.empty().join();
});

/** Fills the world and only then opens the board, since an open board shows the stages of an import for a moment. */
async function openOn(fill) {
  await fill(gm);
  board = await openBoard(gm);
}

const cardOf = (name) => board.locator(".aff-cast").getByRole("group", { name, exact: true });
const names = () => board.locator(".aff-cast-who > b");
const search = (text) => board.getByRole("searchbox").fill(text);

test("an empty world says what the board is for, and its one button fills it", async () => {
  board = await openBoard(gm);
  await expect(board.locator(".aff-board").getByRole("button")).toHaveText(["Add people"]);
  await button(board, "Add people").click();
  await windowOf(gm, "add-people").getByRole("textbox").fill("Odo - ferryman");
  await windowOf(gm, "add-people").getByRole("button", { name: "Add", exact: true }).click();
  await expect(cardOf("Odo")).toContainText("ferryman");
});

test("Cast comes first, with each card under its faction's banner", async () => {
  await openOn(fillCity);
  await expect(cardOf("Odo Finch")).toContainText(/Moneylender\s*Dislike/);
  const banner = await board.locator(".aff-banner", { hasText: "Merchants' League" }).boundingBox();
  for (const name of ["Bram Cobb", "Éloïse Varga", "Odo Finch"]) {
    const { x, y, width } = await cardOf(name).boundingBox();
    expect(x).toBeGreaterThanOrEqual(banner.x - 1);
    expect(x + width).toBeLessThanOrEqual(banner.x + banner.width + 1);
    expect(y - banner.y - banner.height).toBeLessThan(10);
  }
  await button(board, "Merchants' League").click();
  await expect(board.getByLabel("Name of the faction")).toHaveValue("Merchants' League");
});

test("a board that is open through an import ends with a banner for each faction", async () => {
  board = await openBoard(gm);
  await fillCity(gm);
  const factions = ["Ferrymen", "House Orsen", "Merchants' League", "Temple of the Dawn", "The Red Hand", "Town Watch"];
  await expect(board.locator(".aff-banner")).toContainText(factions.map((name) => new RegExp(`${name}\\s*3`)));
});

test("the board opens in the layout that the GM last chose", async () => {
  await openOn(fillCity);
  await button(board, "Lanes").click();
  await closeWindow(board);
  await expect((await openBoard(gm)).locator(".aff-lanes")).toBeVisible();
});

test("the NPC whose occupation is remembered opens with typing and one click", async () => {
  await openOn(fillCity);
  await expect(board.getByRole("searchbox")).toBeFocused();
  await gm.keyboard.type("moneylender");
  await expect(names()).toHaveText(["Odo Finch"]);
  await names().click();
  await expect(personWindow(gm).getByRole("heading", { name: "Odo Finch", level: 3 })).toBeVisible();
});

test("five selected NPCs without tokens are put in the room with one click", async () => {
  await openOn(fillCity);
  const guests = ["Garrick Stone", "Hilde Marsh", "Pip", "Duke Orsen", "Odo Finch"];
  for (const name of guests) await board.getByLabel(`Select ${name}`).check();
  await button(board, "Put in the room").click();
  for (const name of guests) await expect(windowOf(gm, "room").getByRole("group", { name })).toBeVisible();
  await expect(windowOf(gm, "room")).not.toContainText("Bram Cobb");
});

test("the search looks in all that is written of someone, and follows each change", async () => {
  await openOn(fillCity);
  const id = await api(gm, "set", "Pip", "Aria", "devoted", { reason: "Fished him out of the weir" });
  for (const [typed, found] of [
    ["ELOISE", ["Éloïse Varga"]],
    ["red hand", ["Jory Vane", "Nyx", "Old Tam"]],
    ["mill deeds", ["Odo Finch"]],
    ["hums", ["Mother Aune"]],
    ["weir", ["Pip"]],
  ]) {
    await search(typed);
    await expect(names()).toHaveText(found);
  }
  await api(gm, "undoChange", id);
  await expect(board).toContainText("Nobody matches");
  await api(gm, "set", "Nyx", "Cass", "hostile", { reason: "Pushed her over the weir" });
  await expect(names()).toHaveText(["Nyx"]);
  await search("nobody at all");
  await button(board, "Show everyone").click();
  await expect(board.getByRole("searchbox")).toHaveValue("");
  await expect(board).toContainText("20 NPCs");
});

test("a picker has the same search, and a name comes before a note", async () => {
  await openOn(fillCity);
  await say(gm, "/affinity Sable");
  await button(personWindow(gm), "Add a tie").click();
  const picker = windowOf(gm, "picker");
  await picker.getByRole("searchbox").fill("moneylender");
  await expect(picker.locator("li")).toHaveText([/Odo Finch\s*Moneylender/]);
  await picker.getByRole("searchbox").fill("duke");
  await expect(picker.locator("li")).toHaveText([/Duke Orsen/, /Lady Maren Orsen/]);
  await gm.keyboard.press("Enter");
  await expect(editor(gm).getByRole("dialog")).toHaveAccessibleName("Sable toward Duke Orsen");
});

test("an attitude is dragged onto a card, clicked on it, or typed, and the card stays where it is", async () => {
  await openOn(fillCity);
  const place = await cardOf("Pip").boundingBox();
  await drag(gm, step(board, "Hostile"), cardOf("Pip").locator(".aff-portrait"));
  await expectStanding(gm, "Pip", "Cass", { permanent: "hostile" });
  await board.getByRole("combobox", { name: /^Toward/ }).selectOption("Borin");
  await button(cardOf("Pip"), "Pip toward Borin").click();
  await step(editor(gm), "Devoted").click();
  await gm.keyboard.press("Escape");
  await expect(cardOf("Pip")).toContainText("Devoted");
  await expectStanding(gm, "Pip", "Cass", { permanent: "hostile" });
  expect(await cardOf("Pip").boundingBox()).toEqual(place);

  for (const key of ["ArrowDown", "ArrowLeft", "Digit1"]) await gm.keyboard.press(key);
  await expect(cardOf("Éloïse Varga")).toContainText("Enraged");
  await gm.keyboard.press("Space");
  await expect(board.getByLabel("Select Éloïse Varga")).toBeChecked();
});

test("a name opens that person in every layout, and only a tick box selects", async () => {
  await openOn(fillCity);
  for (const layout of ["Cast", "Grid", "Lanes"]) {
    await board.getByRole("button", { name: layout, exact: true }).click();
    await board.locator(".aff-viewport").getByText("Duke Orsen", { exact: true }).click();
    await expect(personWindow(gm).locator(".aff-display")).toHaveText("Duke Orsen");
    await closeWindow(personWindow(gm));
    await expect(board.getByLabel("Select Duke Orsen")).not.toBeChecked();
  }
  await button(board, "Cast").click();
  await board.getByLabel("Select all under “Ferrymen”").check();
  await expect(board).toContainText("3 selected");
});

test("a large cast is drawn a screenful at a time, and fits a window of any width", async () => {
  await openOn(fillCampaign);
  await expect(cardOf("Alda Ashby")).toBeVisible();
  expect(await names().count()).toBeLessThan(40);
  await board.getByLabel("Select Alda Ashby").press("End");
  await expect(cardOf("Tamsin Judd")).toBeInViewport();
  await gm.evaluate(() => foundry.applications.instances.get("npc-affinity-board").setPosition({ width: 520 }));
  // Cards are replaced as they are set out again, so one is found and measured in a single step.
  await expect.poll(() => gm.evaluate(() => document.querySelector(".aff-cast-card").offsetWidth)).toBeGreaterThan(140);
  expect(await names().count()).toBeLessThan(40);
});

test("an empty lane is narrow, and still takes a drop", async () => {
  await openOn(fillCampaign);
  await button(board, "Lanes").click();
  const lane = (name) => board.getByRole("group", { name, exact: true });
  expect((await lane("Hostile").boundingBox()).width).toBeLessThan(40);
  await drag(gm, button(board, "Alda Cobb"), lane("Hostile").locator(".aff-columns"));
  await expect(button(lane("Hostile"), "Alda Cobb")).toBeVisible();
  expect((await lane("Hostile").boundingBox()).width).toBeGreaterThan(100);
});

test("someone with only the system's silhouette has initials, on one colour wherever they appear", async ({
  table,
}) => {
  gm = await table.empty().join("Gamemaster", { system: "dnd5e" });
  await gm.evaluate(() =>
    Actor.createDocuments([
      { name: "Marta the Innkeeper", type: "npc", img: Actor.implementation.getDefaultArtwork({ type: "npc" }).img },
      { name: "<b>Ödön</b>", type: "npc" },
      { name: "Silas", type: "npc", img: "sandbox/art/silas.svg" },
    ]),
  );
  board = await openTab(gm, "People");
  const portrait = cardOf("Marta the Innkeeper").locator(".aff-portrait");
  await expect(portrait).toHaveAttribute("data-initials", "MI");
  await expect(cardOf("Silas").locator("img")).toHaveAttribute("src", "sandbox/art/silas.svg");
  await expect(names().first()).toHaveText("<b>Ödön</b>");
  const colour = await portrait.getAttribute("data-colour");
  await expect((await openGrid(gm)).locator("[data-initials=MI]")).toHaveAttribute("data-colour", colour);
});

test("with no party yet, an attitude that is dropped on a card is the default", async () => {
  await openOn(() => api(gm, "importData", "Name\nOdo", { create: true }));
  await drag(gm, step(board, "Hostile"), cardOf("Odo").locator(".aff-portrait"));
  await expect(button(cardOf("Odo"), "Odo's default attitude: Hostile")).toBeVisible();
});

test("a card that is dragged to the room takes the rest of the selection, whom a deed then offers", async () => {
  await openOn(fillCity);
  for (const name of ["Garrick Stone", "Pip"]) await board.getByLabel(`Select ${name}`).check();
  await button(board, /^The room/).click();
  const room = windowOf(gm, "room");
  await expect(room).toBeVisible();
  await gm.evaluate(() => {
    foundry.applications.instances.get("npc-affinity-board").setPosition({ left: 0, width: 860 });
    foundry.applications.instances.get("npc-affinity-room").setPosition({ left: 900 });
  });
  await drag(gm, cardOf("Garrick Stone").locator(".aff-portrait"), room.locator(".aff-empty"));
  await expect(room.locator(".aff-present")).toHaveText([/Garrick Stone/, /Pip/]);
  await closeWindow(room);
  await button(board, "Record a deed").click();
  await expect(button(windowOf(gm, "deed"), "Pip +1")).toBeVisible();
});

test("a faction keeps its emblem through a new name, and a title is found only while its holder is a member", async () => {
  await openOn(fillCity);
  const emblem = (name) => board.locator(".aff-banner", { hasText: name }).locator(".aff-emblem");
  const looksOf = (name) => emblem(name).evaluate(({ className, dataset }) => [className, dataset.colour]);
  const before = await looksOf("Ferrymen");
  await button(board, "Ferrymen").click();
  await board.getByLabel("Title of Pip in Ferrymen").fill("Admiral");
  await board.getByLabel("Name of the faction").fill("The Ferrymen");
  await gm.keyboard.press("Enter");
  await openTab(gm, "People");
  await search("admiral");
  await expect(names()).toHaveText(["Pip"]);
  expect(await looksOf("The Ferrymen")).toEqual(before);
  await button(board, "The Ferrymen").click();
  await button(board, "Take Pip out of The Ferrymen").click();
  await openTab(gm, "People");
  await expect(board).toContainText("Nobody matches");
});

test("an attitude that varies does not show the timer of one character's as if it were its own", async () => {
  await openOn(fillCity);
  await api(gm, "set", "Pip", "Aria", "hostile", { temporary: true });
  await expect(button(cardOf("Pip"), "Pip toward the party")).toHaveAccessibleName(
    /^Pip toward the party: Friendly\. /,
  );
  await expect(cardOf("Pip").locator(".aff-varies")).toBeVisible();
});
