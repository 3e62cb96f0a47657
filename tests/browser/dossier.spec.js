import { openJournal, pageEntry, writeJournal } from "./journal.js";
import { dice, drag, expect, openSheet, say, test } from "./table.js";
import { advance, api, button, editor, MARTA, openPerson, personWindow, step, strip, webNode, windowOf } from "./ui.js";

let gm;
test.beforeEach(async ({ table }) => void (gm = await table.join()));

const open = async (name) => openPerson(await openSheet(gm, name));
const feelingToward = (window, name) => window.locator(".aff-feelings > li").filter({ hasText: `Toward ${name}:` });
const rowToward = (window, name) => window.locator(`.aff-row[data-name="${name}"]`);

test("occupation, wants and notes are kept as text, undone, and followed by an actor's tokens", async () => {
  const window = await open("Guard");
  await window.getByRole("textbox", { name: "Occupation" }).fill("  <b>Sergeant</b> ");
  await window.getByRole("textbox", { name: "Wants" }).fill("A quiet night.\nA pension.");
  await window.getByLabel("Notes").fill("x".repeat(2001));
  await gm.keyboard.press("Tab");
  await expect(gm.locator("#notifications")).toContainText("2000");
  await expect(window.getByLabel("Notes")).toHaveValue("x".repeat(2001));
  await button(window, "Close window").click();

  await say(gm, "/affinity Door Guard");
  await expect(window.getByRole("textbox", { name: "Occupation" })).toHaveValue("<b>Sergeant</b>");
  await expect(window.getByRole("textbox", { name: "Wants" })).toHaveValue("A quiet night.\nA pension.");
  await window.getByRole("textbox", { name: "Occupation" }).fill("Doorman");
  await gm.keyboard.press("Enter");
  await expect(window).toContainText("Saved: Occupation.");
  expect(await api(gm, "exportData", "json")).toMatch(/Sergeant[^]*Doorman/);
  await button(window, "Undo: Dossier").click();
  await expect(window.getByRole("textbox", { name: "Occupation" })).toHaveValue("<b>Sergeant</b>");
});

test("it says how she feels and why, her factions, and her ties both ways", async () => {
  await api(gm, "joinFaction", MARTA, "Guild");
  await api(gm, "joinFaction", MARTA, "Lantern", { secret: true });
  await api(gm, "shift", { faction: "Guild" }, "Borin", -2, { reason: "Burned the dye works" });
  await advance(gm, 86_400);
  await api(gm, "set", MARTA, "Aria", "friendly", { reason: "Sang at the wedding" });
  await api(gm, "set", MARTA, "Silas the Fence", "dislike", { label: "owes her rent" });
  await api(gm, "set", "Old Brannoc", MARTA, "devoted", { label: "sweet on her" });
  const window = await open(MARTA);
  await expect(window.locator(".aff-dossier .aff-faction-badge")).toHaveText(["Guild", /Lantern.*secret/]);
  await expect(feelingToward(window, "Aria")).toContainText("+2 Sang at the wedding (today)");
  await expect(feelingToward(window, "Borin")).toContainText("Same as Guild · −2 Burned the dye works (yesterday)");
  await expect(rowToward(window, "Silas the Fence")).toContainText("owes her rent");
  await expect(window.getByRole("group", { name: "How others feel about them" })).toContainText(
    /sweet on her\s*Devoted/,
  );
  await button(window, "Web of ties").click();
  await expect(webNode(windowOf(gm, "board"), "Lantern")).toBeVisible();
});

test("a lie moves from what she has not found out to what she knows, and back on Undo", async () => {
  await dice(gm, [9, 9]);
  await api(gm, "check", MARTA, "Cass", { skill: "deception" });
  const window = await open(MARTA);
  await button(window, "History").click();
  await window.getByLabel("Toward").first().selectOption("Cass");
  await window.getByLabel("Reason for Deception").fill("I am the duke's niece");
  await gm.keyboard.press("Enter");
  await button(window, "Dossier").click();
  const [unknown, known] = ["Has not found out", "Knows to be a lie"].map((name) =>
    window.getByRole("group", { name }),
  );
  await expect(unknown).toContainText("I am the duke's niece · Told by Cass, today");
  await expect(known).toHaveCount(0);

  const id = await api(gm, "revealLie", MARTA, "Cass");
  await expect(known).toContainText("I am the duke's niece · Told by Cass, and found out today");
  await expect(unknown).toHaveCount(0);
  await api(gm, "undoChange", id);
  await expect(unknown).toBeVisible();
  await expect(known).toHaveCount(0);
});

test("a page that is dropped on it is hers, and opens from it until it is deleted", async () => {
  await writeJournal(gm, "Town", { Streets: "<p>Mud.</p>", "The Goose": "<p>Her inn.</p>" });
  await say(gm, "/affinity Marta");
  const window = personWindow(gm);
  await expect(window).toBeVisible();
  const journal = await openJournal(gm, "Town");
  await gm.evaluate(() =>
    [...foundry.applications.instances.values()].forEach((app, at) => app.setPosition({ left: at * 540 })),
  );
  await drag(gm, pageEntry(journal, "The Goose"), window.locator(".aff-dossier .aff-portrait"));
  await button(journal, "Close window").click();
  await button(window, "The Goose").click();
  await expect(journal).toContainText("Her inn.");
  await gm.evaluate(() => game.journal.getName("Town").delete());
  await button(window, /^(The Goose|The page has been deleted)/).dispatchEvent("click");
  await expect(button(window, "The page has been deleted")).toBeDisabled();
});

test("a lie that a token knows of is listed once after Save to actor", async () => {
  await dice(gm, [9, 9]);
  await api(gm, "check", "Door Guard", "Cass", { skill: "deception" });
  await api(gm, "revealLie", "Door Guard", "Cass");
  const window = await open("Door Guard");
  await button(window, "Save to actor").click();
  await expect(window).toContainText("Saved to the actor.");
  await expect(window.getByRole("group", { name: "Knows to be a lie" }).locator("li")).toHaveCount(1);
});

test("what is the same for the whole party is said once, and the text looks like text until it is clicked", async () => {
  await api(gm, "joinFaction", "Old Brannoc", "Guild");
  await api(gm, "recordDeed", { text: "Put out the fire", effects: [{ who: { faction: "Guild" }, steps: 2 }] });
  const window = await open("Old Brannoc");
  const lines = window.locator(".aff-feelings > li");
  await expect(lines).toHaveText([/Toward the party:.*Put out the fire/s]);
  await api(gm, "set", "Old Brannoc", "Borin", "hostile", { reason: "Started it" });
  await expect(lines).toHaveText([/Toward Aria and Cass:.*Put out the fire/s, /Toward Borin:.*Started it/s]);

  const wants = window.getByRole("textbox", { name: "Wants" });
  await expect(wants).toHaveCSS("border-top-color", "rgba(0, 0, 0, 0)");
  await wants.click();
  await expect(wants).not.toHaveCSS("border-top-color", "rgba(0, 0, 0, 0)");
});

test("a character's page lists who likes and dislikes them, strongest first, and holds still while one is edited", async () => {
  const window = await open("Aria");
  await expect(window).toContainText("Nobody has made up their mind about Aria");
  await api(gm, "joinFaction", "Old Brannoc", "Guild");
  await api(gm, "set", { faction: "Guild" }, "Aria", "positive");
  await api(gm, "set", MARTA, "Aria", "devoted", { reason: "Sang at the wedding" });
  await api(gm, "set", "Silas the Fence", "Aria", "hostile");
  const [likes, dislikes] = ["Who likes Aria", "Who dislikes Aria"].map((name) => window.getByRole("group", { name }));
  await expect(likes.locator("li")).toHaveText([
    /Guild/,
    /Marta.*Sang at the wedding.*Devoted/s,
    /Old Brannoc.*Positive/s,
  ]);

  await button(dislikes, "Silas the Fence: Hostile").click();
  await step(editor(gm), "Helpful").click();
  await expect(dislikes.locator("li")).toHaveText([/Silas the Fence.*Helpful/s]);
  await gm.keyboard.press("Escape");
  await expect(likes.locator("li")).toHaveText([/Guild/, /Marta/, /Silas/, /Old Brannoc/]);
});

test("the button on a player's own sheet opens People we know", async ({ table }) => {
  await api(gm, "introduce", MARTA);
  const player = await table.join("Player1");
  await button(strip(await openSheet(player, "Aria")), "People we know").click();
  await expect(windowOf(player, "people")).toContainText(MARTA);
});
