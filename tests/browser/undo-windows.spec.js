// Taking changes back in the windows, finishing those that failed half way, and giving up on damaged data.
import { readFile } from "node:fs/promises";
import { dice, expect, messages, openSheet, say, settled, test } from "./table.js";
import {
  addFaction,
  answer,
  api,
  button,
  card,
  editor,
  expectStanding,
  factionPage,
  MARTA,
  openBoard,
  openPerson,
  openImport,
  personWindow,
  setFaction,
  setting,
  shown,
  step,
  told,
  windowOf,
} from "./ui.js";

const SILAS = "Silas the Fence";
const BRANNOC = "Old Brannoc";
const ARIA_KEY = "Actor_aria000000000000";

let gm;
test.beforeEach(async ({ table }) => (gm = await table.join()));

const close = (window) => button(window, "Close window").click();
const tie = (window, name) => window.locator(`.aff-row[data-name="${name}"]`);
const lastLine = (window) => window.locator(".aff-last");
const bulkStep = (board, degree) => step(board.getByRole("radiogroup", { name: "Set the selected NPCs" }), degree);
const rejectWrite = () => gm.evaluate(() => sandbox.rejectWrites({ type: "Actor" }));

async function openOwn(name, tab) {
  await say(gm, `/affinity ${name}`);
  await personWindow(gm).getByRole("button", { name: tab, exact: true }).click();
  return personWindow(gm);
}

async function addFactions(defaults) {
  for (const [name, degree] of Object.entries(defaults)) {
    await addFaction(gm, name);
    await setFaction(gm, name, "Default attitude", degree);
    await settled(gm);
  }
  return windowOf(gm, "board");
}

async function preview(text) {
  const window = await openImport(gm);
  await window
    .getByLabel("A JSON export")
    .setInputFiles({ name: "backup.txt", mimeType: "text/plain", buffer: Buffer.from(text) });
  return window;
}

const confirmImport = (window) => window.getByRole("button", { name: "Import", exact: true }).click();

/** Adds unlinked tokens of Guard to the demo's two. */
const addGuards = (count) =>
  gm.evaluate(async (count) => {
    const { id: actorId } = game.actors.getName("Guard");
    const tokens = Array.from({ length: count }, (_, index) => ({ name: `Guard ${index + 1}`, actorId, y: 1000 }));
    await canvas.scene.createEmbeddedDocuments("Token", tokens);
  }, count);

async function selectAll(search) {
  const board = await openBoard(gm);
  await board.getByRole("searchbox").fill(search);
  await board.getByLabel("Select all that are shown").check();
  return board;
}

test("the Undo of a removed row does not overwrite the row that was added since", async () => {
  await api(gm, "set", MARTA, SILAS, "hostile");
  const window = await openOwn("Marta", "Dossier");
  await button(window, `Remove ${SILAS}`).click();
  await expect(tie(window, SILAS)).toHaveCount(0);
  await button(window, "Add a tie").click();
  await windowOf(gm, "picker").getByRole("searchbox").fill("silas");
  await gm.keyboard.press("Enter");
  await step(editor(gm), "Devoted").click();
  await expect(tie(window, SILAS).locator(".aff-degree")).toHaveText("Devoted");
  await gm.keyboard.press("Escape");
  await button(lastLine(window), "Undo: Removed").click();
  await told(gm, "First undo this: Set by the GM, toward Silas");
  await expectStanding(gm, MARTA, SILAS, { degree: "devoted" });
});

test("Undo on one member's details takes that member alone out of the faction that ten joined", async () => {
  await addGuards(8);
  await close(await addFactions({ Watch: "Dislike" }));
  const board = await selectAll("Guard");
  // Without the actor, whom the tokens would go on following.
  await board.getByLabel("Select Guard", { exact: true }).uncheck();
  await board.getByLabel("Put in a faction").selectOption("Watch");
  await expect(lastLine(board)).toContainText("10 NPCs changed");
  await close(board);
  await expectStanding(gm, "Guard 7", "Aria", { degree: "dislike" });
  await button(await openOwn("Door Guard", "Details"), "Undo: Faction").click();
  await expectStanding(gm, "Door Guard", "Aria", { degree: "neutral" });
  await expectStanding(gm, "Guard 7", "Aria", { degree: "dislike" });
  await button(personWindow(gm), "Redo").click();
  await expectStanding(gm, "Door Guard", "Aria", { degree: "dislike" });
});

test("an import that removes a row, overwrites a reason and ends a conversation says so, and is undone", async () => {
  await api(gm, "set", MARTA, SILAS, "hostile");
  await api(gm, "set", MARTA, "Aria", "friendly", { reason: "Paid the bill" });
  const window = await openOwn("Marta", "Dossier");
  await button(window, `Remove ${SILAS}`).click();
  await expect(tie(window, SILAS)).toHaveCount(0);
  const backup = await api(gm, "exportData", "json");

  await api(gm, "set", MARTA, SILAS, "helpful");
  await window.getByLabel("In conversation").check();
  await button(window, "History").click();
  await window.getByLabel("Reason for Set by the GM").fill("Saved the inn");
  await gm.keyboard.press("Enter");
  await expect(window).toContainText("The reason is saved.");
  await close(window);

  const transfer = await preview(backup);
  await expect(transfer).toContainText("3 changes");
  await expect(transfer.getByRole("listitem")).toHaveText([
    /In conversation: Yes → No/,
    /toward Silas the Fence: removed\s*Helpful\s*Neutral/,
    /Reason: Saved the inn → Paid the bill/,
  ]);
  async function expectWorld(degree, reason, talking) {
    await expectStanding(gm, MARTA, SILAS, { degree });
    expect(await api(gm, "log", { text: reason })).toHaveLength(1);
    const window = await openOwn("Marta", "Dossier");
    await expect(window.getByLabel("In conversation")).toBeChecked({ checked: talking });
    await close(window);
  }
  await confirmImport(transfer);
  await expect(lastLine(transfer)).toContainText("Imported. 1 actor changed");
  await expectWorld("neutral", "Paid the bill", false);
  await button(transfer, "Undo").click();
  await expect(lastLine(transfer)).toContainText("Undone.");
  await expectWorld("helpful", "Saved the inn", true);
});

test("a backup restores two factions apart, and previews old and new values and the degree in force", async () => {
  await close(await addFactions({ Watch: "Dislike", Guild: "Friendly" }));
  for (const [npc, name] of [
    [MARTA, "Guild"],
    [SILAS, "Watch"],
  ]) {
    const details = await openOwn(npc, "Details");
    await details.getByRole("combobox", { name: "Faction" }).selectOption(name);
    await close(details);
  }
  await api(gm, "set", BRANNOC, "Aria", "hostile");
  await api(gm, "set", BRANNOC, "Aria", "helpful", { temporary: true });
  const backup = await api(gm, "exportData", "json");

  await api(gm, "set", BRANNOC, "Aria", "positive");
  await api(gm, "setDefault", BRANNOC, "negative");
  await api(gm, "setDefault", SILAS, "enraged");
  await setting(gm, "lapseSeconds", 600);
  await button(await factionPage(gm, "Watch"), "Delete Watch").click();
  await setFaction(gm, "Guild", "Default attitude", "Devoted");
  const guild = await factionPage(gm, "Guild");
  await guild.getByLabel("Name of the faction").fill("Watch");
  await gm.keyboard.press("Enter");
  await expect(guild).toHaveCount(0);

  const transfer = await preview(backup);
  for (const line of [
    /How long a temporary attitude lasts.*: 600 → 300/,
    /Faction: Watch, Exists: No → Yes/,
    /Faction: Guild, Name: Watch → Guild/,
    /Faction: Guild, Default attitude: Devoted → Friendly/,
    /Silas the Fence, Default attitude: Enraged → Not set/,
    /Old Brannoc toward Aria\s*Positive\s*Helpful/,
  ])
    await expect(transfer.getByRole("listitem").filter({ hasText: line })).toHaveCount(1);
  await confirmImport(transfer);
  await expectStanding(gm, MARTA, "Aria", { degree: "friendly" });
  await expectStanding(gm, SILAS, "Aria", { degree: "dislike" });
  await expectStanding(gm, BRANNOC, "Aria", { degree: "helpful", permanent: "hostile" });
  for (const name of ["Guild", "Watch"]) await expect(await factionPage(gm, name)).toContainText("1 member");
  await openImport(gm);

  await button(transfer, "Undo").click();
  await expect(lastLine(transfer)).toContainText("Undone.");
  await expectStanding(gm, MARTA, "Aria", { degree: "devoted" });
  expect(await gm.evaluate(() => game.settings.get("npc-affinity", "lapseSeconds"))).toBe(600);
});

test("two GMs who edit different factions, or different details of one NPC, keep both edits", async ({ table }) => {
  await addFactions({ Watch: "Dislike", Guild: "Friendly" });
  const assistant = await table.join("Assistant");
  const pages = [gm, assistant];
  /** Neither hears of the other's edit before making their own. */
  async function overlap(edit) {
    for (const page of pages) await page.evaluate(() => (sandbox.resetStats(), sandbox.holdWrites()));
    for (const [index, page] of pages.entries()) {
      await edit(page, index);
      await page.waitForFunction(() => sandbox.stats.writes > 0);
    }
    for (const page of pages) await page.evaluate(() => sandbox.releaseWrites());
    await settled(...pages);
  }

  const degrees = [
    ["Watch", "Hostile"],
    ["Guild", "Devoted"],
  ];
  await overlap((page, index) => setFaction(page, degrees[index][0], "Aria", degrees[index][1]));
  for (const page of pages) {
    for (const [name, degree] of degrees) await expect(shown(await factionPage(page, name), "Aria")).toHaveText(degree);
    await say(page, "/affinity Marta");
    await button(personWindow(page), "Details").click();
  }
  const details = [
    ["Faction", "Watch"],
    ["Players see", "The true attitude"],
  ];
  const detail = (page, name) => personWindow(page).getByRole("combobox", { name });
  await overlap((page, index) => detail(page, details[index][0]).selectOption(details[index][1]));
  for (const page of pages) {
    await expect(personWindow(page).getByRole("listitem")).toContainText("Watch");
    await expect(detail(page, "Players see").locator(":checked")).toHaveText("The true attitude");
  }
  await expectStanding(assistant, MARTA, "Aria", { degree: "hostile" });
});

test("an import with a failed write says what was stored, and is finished and undone as one", async () => {
  const transfer = await preview(`NPC,Aria\n${MARTA},friendly\n${SILAS},friendly\n${BRANNOC},friendly\n`);
  await rejectWrite();
  await confirmImport(transfer);
  await expect(lastLine(transfer)).toContainText(/Imported. 2 actors changed.*Marta the Innkeeper could not be saved/s);
  await expectStanding(gm, MARTA, "Aria", { degree: "neutral" });
  await expect(button(transfer, "Undo for all 2")).toBeVisible();
  await button(transfer, "Finish").click();
  await expect(lastLine(transfer)).toContainText("Imported. 3 actors changed");
  await expectStanding(gm, MARTA, "Aria", { degree: "friendly" });

  await rejectWrite();
  await button(transfer, "Undo for all 3").click();
  await expect(lastLine(transfer)).toContainText(/Undone, except.*could not be saved/s);
  await expect(lastLine(transfer)).not.toContainText(/changed since|later change/);
  await button(transfer, "Undo").click();
  await expect(lastLine(transfer)).toContainText("Undone.");
  for (const npc of [MARTA, SILAS, BRANNOC]) await expectStanding(gm, npc, "Aria", { degree: "neutral" });
});

test("Meet the party with a failed write is finished, and its card finishes an Undo that failed", async () => {
  const guards = ["Guard", "Door Guard", "Bar Guard"];
  const board = await selectAll("Guard");
  await rejectWrite();
  await button(board, "Meet the party").click();
  // A token's write fails, and its actor waits for it.
  await expect(lastLine(board)).toContainText(/1 NPC changed.*could not be saved/s);
  await expect(card(gm)).toContainText("3 reactions, strongest first");
  await button(board, "Finish").click();
  await expect(lastLine(board)).toContainText("3 NPCs changed");
  await expect(card(gm)).toContainText("6 reactions, strongest first");
  for (const npc of guards) await expectStanding(gm, npc, "Cass", { chemistry: expect.any(Number) });
  await close(board);

  await rejectWrite();
  await button(card(gm), "Undo for all").click();
  await told(gm, /These were not undone.*could not be saved/);
  await button(card(gm), "Undo").click();
  for (const npc of guards) await expectStanding(gm, npc, "Cass", { chemistry: null, degree: "neutral" });
  await expect(button(messages(gm), "Undo")).toHaveCount(0);
});

test("twelve tokens and their actor each get a result of their own", async () => {
  await addGuards(10);
  const guards = () =>
    gm.evaluate(() => {
      const { api } = game.modules.get("npc-affinity");
      const guard = game.actors.getName("Guard");
      const tokens = canvas.scene.tokens.filter(({ actorId }) => actorId === guard.id);
      return [guard, ...tokens].map((each) => api.get(each, game.actors.getName("Aria")));
    });
  const board = await selectAll("Guard");
  await button(board, "Meet the party").click();
  await expect(lastLine(board)).toContainText("13 NPCs changed");
  await expect(lastLine(board).getByRole("listitem")).toHaveCount(0);
  await expect(card(gm)).toContainText("39 reactions, strongest first");
  const rolled = await gm.evaluate(() => game.messages.contents.at(-1).getFlag("npc-affinity", "meeting")[0].rolls);
  for (const { holder, score } of rolled.filter(({ subject }) => subject === ARIA_KEY))
    await expectStanding(gm, holder.replaceAll("_", "."), "Aria", { chemistry: score });
  await button(lastLine(board), "Undo for all 13").click();
  await answer(gm, "Undo");
  await expect(lastLine(board)).toContainText("Undone.");
  expect((await guards()).map(({ chemistry }) => chemistry)).toEqual(Array(13).fill(null));

  await bulkStep(board, "Hostile").click();
  await expect(lastLine(board)).toContainText("13 NPCs changed");
  await api(gm, "set", "Guard", "Aria", "friendly");
  expect((await guards()).map(({ degree }) => degree)).toEqual(["friendly", ...Array(12).fill("hostile")]);
});

test("Save to actor saves only what lasts, and has an Undo", async () => {
  await api(gm, "set", "Door Guard", "Borin", "positive");
  await dice(gm, [10, 10, 10]);
  await api(gm, "check", "Door Guard", "Borin", { skill: "intimidation" });
  const threatened = { degree: "helpful", permanent: "positive", resentful: true };
  const window = await openOwn("Door Guard", "Dossier");
  await button(window, "Save to actor").click();
  for (const npc of ["Guard", "Bar Guard"])
    await expectStanding(gm, npc, "Borin", { degree: "positive", temporary: null, resentful: false });
  await expectStanding(gm, "Door Guard", "Borin", threatened);
  await button(lastLine(window), "Undo").click();
  await expectStanding(gm, "Bar Guard", "Borin", { degree: "neutral" });
  await expectStanding(gm, "Door Guard", "Borin", threatened);
});

test.describe("data that cannot be read", () => {
  const discardButton = (within) => button(within, "Save to a file and remove");
  const store = (uuid, path, value) =>
    gm.evaluate(
      async ([uuid, path, value]) => void (await fromUuidSync(uuid).update({ [`flags.npc-affinity.${path}`]: value })),
      [uuid, path, value],
    );

  /** Stores a newer record and then a damaged one. Only the second can be discarded, and its file has it. */
  async function expectDiscard(within, uuid, path) {
    await store(uuid, path, [{ v: 4, value: "from the future" }]);
    await expect(within).toContainText("a newer version");
    await expect(discardButton(within)).toHaveCount(0);

    await store(uuid, path, [{ v: 3, value: "smitten" }]);
    await expect(within).toContainText("is damaged");
    const [download] = await Promise.all([gm.waitForEvent("download"), discardButton(within).click()]);
    const { damaged } = JSON.parse(await readFile(await download.path(), "utf8"));
    expect(Object.keys(damaged)).toEqual([uuid]);
    expect(JSON.stringify(damaged)).toContain("smitten");
    await expect(within).not.toContainText("is damaged");
    expect(await gm.evaluate((uuid) => JSON.stringify(fromUuidSync(uuid).flags), uuid)).not.toContain("smitten");
  }

  test("an NPC's relation and detail are saved to a file and removed, and the rest stays", async () => {
    const uuid = await gm.evaluate((name) => game.actors.getName(name).uuid, MARTA);
    await api(gm, "setDefault", MARTA, "negative");
    await api(gm, "set", MARTA, "Aria", "devoted");
    await api(gm, "set", MARTA, "Borin", "friendly", { reason: "Paid the bill" });
    await openPerson(await openSheet(gm, MARTA));
    const window = windowOf(gm, uuid.replace(".", "_"));
    await expectDiscard(window, uuid, `attitudes.${ARIA_KEY}`);
    await expect(shown(window, "Aria")).toHaveText("Negative");

    await button(window, "Details").click();
    await expectDiscard(window, uuid, "details.shown");
    await expect(window.getByLabel("Players see")).toHaveValue("");
    await expectStanding(gm, MARTA, "Aria", { degree: "negative" });
    await expectStanding(gm, MARTA, "Borin", { degree: "friendly" });
    expect(await api(gm, "log", { text: "Paid the bill" })).toHaveLength(1);
    await api(gm, "set", MARTA, "Aria", "helpful");
    await api(gm, "undo", MARTA, "Aria");
    await expectStanding(gm, MARTA, "Aria", { degree: "negative" });
  });

  test("so are a faction's degree and a card", async () => {
    const factions = await addFactions({ Watch: "Dislike", Guild: "Friendly" });
    await expectDiscard(factions, await gm.evaluate(() => game.journal.getName("Watch").uuid), `attitudes.${ARIA_KEY}`);
    await expect(shown(await factionPage(gm, "Watch"), "Default attitude")).toHaveText("Dislike");
    await expect(shown(await factionPage(gm, "Guild"), "Default attitude")).toHaveText("Friendly");
    await close(factions);

    await dice(gm, [9, 9]);
    await api(gm, "check", MARTA, "Aria", { skill: "diplomacy" });
    await expectDiscard(card(gm), await gm.evaluate(() => game.messages.contents[0].uuid), "check");
    await expect(card(gm)).toContainText("21");
    await expectStanding(gm, MARTA, "Aria", { degree: "positive" });
  });
});
