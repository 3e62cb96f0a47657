// Facts and promises on the pages of NPCs, factions and characters.
import { expectNoViolations } from "./axe.js";
import { openJournal, pageEntry, writeJournal } from "./journal.js";
import { drag, entry, expect, reload, settled, test } from "./table.js";
import {
  advance,
  api,
  button,
  chooseInRow,
  closeWindow,
  expectStanding,
  factionPage,
  known,
  markup,
  MARTA,
  openBoard,
  openPage,
  openPeople,
  told,
  windowOf,
} from "./ui.js";

test.use({ viewport: { width: 1366, height: 768 } });

const ALE = "Secret: waters the ale";
const DAY = 86_400;

const fact = (within, text) => within.locator(`.aff-fact[aria-label*=${JSON.stringify(text)}]`);
const status = (row) => row.locator(".aff-fact-status");
const written = (within) => within.locator(".aff-facts > ul").first().locator(".aff-fact-line > p");

async function addFact(within, line) {
  await within.getByLabel("New fact").fill(line);
  await within.page().keyboard.press("Enter");
  await expect(within.getByLabel("New fact")).toHaveValue("");
}

async function write(within, label, text) {
  await within.getByRole("textbox", { name: label }).fill(text);
  await within.page().keyboard.press("Tab");
  await settled(within.page());
}

/** Puts the open windows side by side, from the left edge, so that something can be dragged from one to another. */
const spreadWindows = (gm) =>
  gm.evaluate(() =>
    [...foundry.applications.instances.values()].forEach((app, at) => app.setPosition({ left: at * 540 })),
  );

/** Opens People we know as Aria's player, once the party has met Marta. */
async function ariasPage(table, gm) {
  await api(gm, "introduce", MARTA);
  const player = await table.join("Player1");
  const people = await openPeople(player);
  await expect(known(people, MARTA)).toBeVisible();
  return { player, people };
}

test("a fact reaches only those to whom it is revealed, and leaves them when it is hidden again", async ({ table }) => {
  const gm = await table.join();
  const { player, people } = await ariasPage(table, gm);
  const page = await openPage(gm, MARTA);
  await addFact(page, ALE);
  const row = fact(page, ALE);
  await expect(status(row)).toHaveText("Hidden");

  await button(row, "Reveal to Borin").click();
  await expect(status(row)).toHaveText("Known to Borin");
  await settled(gm, player);
  expect(await markup(player)).not.toContain("waters the ale");

  const place = await button(row, "Reveal to the party").boundingBox();
  await button(row, "Reveal to the party").dblclick();
  await expect(status(row)).toHaveText("Known to the party");
  await expect(people).toContainText("waters the ale");
  expect(await button(row, "Revealed to the party").boundingBox()).toEqual(place);
  await button(page, "Undo: Fact revealed").click();
  await expect(status(row)).toHaveText("Known to Borin");
  await button(page, /^Redo/).click();
  await expect(people).toContainText("waters the ale");

  await chooseInRow(row, "Hide from Aria");
  await expect(status(row)).toHaveText("Known to Borin and Cass");
  await expect(people).not.toContainText("waters the ale");
  await chooseInRow(row, "Hide again");
  await expect(status(row)).toHaveText("Hidden");
});

test("an edit or a false mark tells the players nothing, and a removal can be undone", async ({ table }) => {
  const gm = await table.join();
  const { player, people } = await ariasPage(table, gm);
  const page = await openPage(gm, MARTA);
  await addFact(page, ALE);
  const row = fact(page, "Secret:");
  await button(row, "Reveal to Aria").click();
  await expect(people).toContainText("waters the ale");
  const before = await people.innerHTML();
  await chooseInRow(row, "Mark as false");
  await expect(row.locator(".aff-false")).toBeVisible();

  const field = row.getByLabel("Edit the fact");
  await expect(field).toHaveCSS("opacity", "0");
  await field.click();
  await expect(field).toHaveCSS("opacity", "1");
  await field.fill("Secret: waters the <b>wine</b>");
  await gm.keyboard.press("Enter");
  await expect(status(row)).toHaveText("Told to Aria in earlier words");
  await expect(written(page)).toHaveText(["Secret waters the <b>wine</b> false"]);
  await settled(gm, player);
  expect(await people.innerHTML()).toBe(before);

  await button(row, "Reveal anew to Aria").click();
  await expect(people).toContainText("waters the <b>wine</b>");
  await chooseInRow(row, "Remove");
  await expect(row).toHaveCount(0);
  await expect(people).not.toContainText("waters the");
  await button(page, "Undo: Fact removed").click();
  await expect(status(row)).toHaveText("Known to Aria");
  await expect(people).toContainText("waters the <b>wine</b>");
});

test("facts are typed one after another, and no text is lost to a refusal or a reload", async ({ table }) => {
  const gm = await table.join();
  const page = await openPage(gm, MARTA);
  const lines = Array.from({ length: 9 }, (_, index) => `No ${index}`);
  await page.getByLabel("New fact").click();
  await gm.keyboard.type(lines.map((line) => `${line}\n`).join(""));
  await expect(written(page)).toHaveText(lines);

  const long = "x".repeat(2001);
  const field = fact(page, "No 0").getByLabel("Edit the fact");
  await field.fill(long);
  await gm.keyboard.press("Enter");
  await told(gm, "characters");
  await expect(field).toHaveValue(long);
  await expect(field).toHaveCSS("opacity", "1");
  await field.fill("");
  await gm.keyboard.press("Enter");
  await expect(written(page)).toHaveText(lines.slice(1));

  await page.getByLabel("New fact").fill(long);
  await button(page, /^Add$/).click();
  await settled(gm);
  await expect(page.getByLabel("New fact")).toHaveValue(long);
  await reload(gm);
  await expect((await openPage(gm, MARTA)).getByLabel("New fact")).toHaveValue(long);
  expect(await api(gm, "facts", MARTA)).toHaveLength(8);
});

test("the occupation, wants and open factions are offered beside Introduce, which reveals none", async ({ table }) => {
  const gm = await table.join();
  await api(gm, "joinFaction", MARTA, "Guild");
  await api(gm, "joinFaction", MARTA, "Lantern", { secret: true });
  const player = await table.join("Player1");
  const people = await openPeople(player);
  const page = await openPage(gm, MARTA);
  await write(page, "Occupation", "Brewer");
  await write(page, "Wants", "A new roof");
  await button(page, /^Players$/).click();
  const offer = page.getByRole("group", { name: "Reveal as you introduce them" });
  await expect(offer.locator(".aff-fact-line")).toHaveText(["Occupation", "Wants A new roof", "Member of Guild"]);

  await button(fact(offer, "Brewer"), "Reveal to the party").click();
  await expect(status(fact(offer, "Brewer"))).toHaveText("Revealed to the party, and shown once they have met");
  await settled(gm, player);
  expect(await markup(player)).not.toContain("Brewer");
  await page.locator("[data-affinity=introduce]").click();
  await expect(known(people, MARTA)).toContainText("Brewer");
  expect(await markup(player)).not.toMatch(/new roof|Guild|Lantern/);

  await button(page, "Dossier").click();
  await write(page, "Occupation", "");
  await expect(status(fact(page, "Brewer"))).toHaveText("No longer written · Told to the party");
  await chooseInRow(fact(page, "Brewer"), "Hide again");
  await expect(people).not.toContainText("Brewer");
});

test("the board reveals one detail of everyone who is selected, as one change", async ({ table }) => {
  const gm = await table.join();
  await api(gm, "joinFaction", MARTA, "Guild");
  await api(gm, "joinFaction", MARTA, "Lantern", { secret: true });
  await api(gm, "joinFaction", "Old Brannoc", "Choir");
  await api(gm, "joinFaction", "Silas the Fence", "Fences");
  const player = await table.join("Player1");
  const people = await openPeople(player);
  const board = await openBoard(gm);
  for (const name of [MARTA, "Old Brannoc", "Guard"]) await board.getByLabel(`Select ${name}`, { exact: true }).check();
  await board.locator("[data-affinity=introduce]").click();
  await board.getByLabel("Reveal…").selectOption("Open factions");
  await expect(known(people, MARTA)).toContainText("Guild");
  await expect(known(people, "Old Brannoc")).toContainText("Choir");
  expect(await markup(player)).not.toMatch(/Lantern|Fences/);
  await button(board, "Undo for all 2: Fact revealed").click();
  await expect(people).not.toContainText(/Guild|Choir/);
});

test("a page or an actor that is dropped on a fact becomes a link in it, which tells players no name", async ({
  table,
}) => {
  const gm = await table.join();
  await writeJournal(gm, "Town", { Streets: "<p>Mud.</p>", Cellar: "<p>Ten kegs.</p>" });
  const page = await openPage(gm, MARTA);
  const journal = await openJournal(gm, "Town");
  await spreadWindows(gm);
  await page.getByLabel("New fact").fill("Hides: kegs in the");
  await drag(gm, pageEntry(journal, "Cellar"), page.getByLabel("New fact"));
  await expect(page.getByLabel("New fact")).toHaveValue(/^Hides: kegs in the @UUID\[JournalEntry[\w.]+]$/);
  await gm.keyboard.press("Enter");
  const row = fact(page, "Hides");
  await closeWindow(journal);
  await button(row, /^Cellar$/).click();
  await expect(journal).toContainText("Ten kegs.");
  await closeWindow(journal);

  await drag(gm, entry(gm, "Silas the Fence"), row.locator(".aff-fact-line"));
  await expect(row.getByLabel("Edit the fact")).toHaveValue(/] @UUID\[Actor[\w.]+]$/);
  await gm.keyboard.press("Enter");
  await expect(row.locator(".aff-text-link")).toHaveText(["Cellar", "Silas the Fence"]);
  await expect(page.locator('.aff-row[data-name="Silas the Fence"]')).toHaveCount(0);

  await api(gm, "introduce", MARTA);
  await api(gm, "revealFact", (await api(gm, "facts", MARTA))[0].id);
  const [told] = await api(await table.join("Player1"), "facts", MARTA);
  expect(told.text).toBe("kegs in the (a link) (a link)");
});

test("each faction's page has its own facts, which the tab's Undo reaches", async ({ table }) => {
  const gm = await table.join();
  for (const name of ["Guild", "Watch"]) await api(gm, "joinFaction", MARTA, name);
  const people = await openPeople(await table.join("Player1"));
  const guild = await factionPage(gm, "Guild");
  await spreadWindows(gm);
  await guild.getByLabel("New fact").fill("Led by:");
  await drag(gm, entry(gm, "Aria"), guild.getByLabel("New fact"));
  await expect(guild.getByLabel("New fact")).toHaveValue(/^Led by: @UUID\[Actor/);

  const watch = await factionPage(gm, "Watch");
  await expect(watch.getByLabel("New fact")).toHaveValue("");
  await addFact(watch, "Meets: at the toll house");
  await button(fact(watch, "Meets"), "Reveal to Aria").click();
  await expect(people).toContainText("at the toll house");
  await button(windowOf(gm, "board").locator(".aff-faction-list"), /^Undo.*Fact revealed/).click();
  await expect(status(fact(watch, "Meets"))).toHaveText("Hidden");
  await expect(people).not.toContainText("at the toll house");

  await factionPage(gm, "Guild");
  await expect(written(guild)).toHaveCount(0);
  await button(guild, /^Add$/).click();
  await expect(written(guild)).toHaveText(["Led by Aria"]);
});

test("a promise is made and settled on a page, and is on the page of each side", async ({ table }) => {
  const gm = await table.join();
  await api(gm, "joinFaction", "Old Brannoc", "Guild");
  await api(gm, "addPromise", { from: { faction: "Guild" }, to: "party", text: "A barge" });
  const promises = (within) => within.getByRole("group", { name: "Promises" });
  const lines = (within) => promises(within).locator(".aff-brief").filter({ visible: true });

  let page = await openPage(gm, MARTA);
  await button(page, "Add a promise").click();
  const dialog = gm.locator(".aff-promise-dialog");
  await dialog.getByLabel("What is promised").fill("Find her brother");
  await dialog.getByLabel("Who owes it").selectOption("Aria");
  await dialog.getByLabel("Due", { exact: true }).fill("10 days");
  await gm.keyboard.press("Enter");
  await expect(promises(page)).toContainText(`Aria owes ${MARTA}`);
  await expect(button(page, "Undo: Promise made")).toBeEnabled();
  await advance(gm, 21 * DAY);
  await expect(promises(page)).toContainText("Overdue by 11 days");
  await closeWindow(page);

  await expect(lines(await openPage(gm, "Borin"))).toHaveText(["A barge"]);
  await closeWindow(page);
  page = await openPage(gm, "Aria");
  await expect(lines(page)).toHaveText(["Find her brother", "A barge"]);
  await button(page, "Settle “Find her brother”").click();
  await button(page, "Kept, and one step up").click();
  await expectStanding(gm, MARTA, "Aria", { permanent: "positive" });
  await closeWindow(page);

  page = await openPage(gm, MARTA);
  await expect(lines(page)).toHaveCount(0);
  await page.getByText("1 settled promise").click();
  await expect(lines(page)).toHaveText(["Find her brother"]);
  await closeWindow(page);
  await expect(lines(await factionPage(gm, "Guild"))).toHaveText(["A barge"]);
});

for (const theme of ["light", "dark"]) {
  test(`axe finds no violation in facts and promises on a page, in the ${theme} theme`, async ({ table }) => {
    const gm = await table.join("Gamemaster", { theme });
    await api(gm, "joinFaction", MARTA, "Guild");
    for (const who of ["Actor.marta00000000000", { faction: "Guild" }]) {
      await api(gm, "revealFact", await api(gm, "addFact", who, { label: "Secret", text: "Ale", isFalse: true }));
      await api(gm, "addFact", who, { text: "Knows @UUID[Actor.silas00000000000]{a fence}" });
      await api(gm, "addPromise", { from: "party", to: who, text: "A favour", due: 0 });
      await api(gm, "settlePromise", await api(gm, "addPromise", { from: who, to: "party", text: "Rope" }), "kept");
    }
    const page = await openPage(gm, MARTA);
    await button(fact(page, "Knows"), "Reveal to Aria").click();
    await button(fact(page, "Knows"), /^More for/).click();
    await expectNoViolations(gm);
    await button(page, /^Players$/).click();
    await expectNoViolations(gm);
    await closeWindow(page);
    await fact(await factionPage(gm, "Guild"), "Secret").hover();
    await expectNoViolations(gm);
  });
}
