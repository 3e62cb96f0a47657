// What is looked at in the world of tests/fixtures/format-2. Release e8f78ee was shown the same places.
// Each tour takes a function `see(label, read)`, where `read` resolves to the text of each card or window.
import { readFileSync } from "node:fs";
import { openJournal } from "./journal.js";
import { expect, say, settled } from "./table.js";
import { button, openGrid, openPeople, openTab, personWindow } from "./ui.js";

export const world = JSON.parse(readFileSync("tests/fixtures/format-2/world.json", "utf8"));

async function loadWorld(table) {
  const loader = await table.empty().join("Gamemaster", { module: "none" });
  await loader.evaluate(async ({ settings, tables }) => {
    const rows = (type, entry) =>
      tables.find(({ address }) => address.type === type && address.entry === entry && !address.pack)?.data ?? [];
    const create = (type, data = rows(type)) => globalThis[type].createDocuments(data, { keepId: true });
    const withPages = (entry) => ({ ...entry, pages: rows("JournalEntryPage", entry._id) });
    await create("Folder");
    await create("Actor");
    await create("JournalEntry", rows("JournalEntry").map(withPages));
    await create("Scene", [{ ...rows("Scene")[0], tokens: rows("Token"), walls: rows("Wall") }]);
    // The last message is a roll that no GM has seen. Its place in the chronicle would depend on this computer's date.
    await create("ChatMessage", rows("ChatMessage").slice(0, -1));
    for (const { _id, character, flags } of rows("User")) await game.users.get(_id).update({ character, flags });
    const { "core.time": time, ...ours } = settings;
    await game.time.set(time);
    for (const [id, value] of Object.entries(ours)) {
      game.settings.register(...id.split("."), { scope: "world", config: false });
      await game.settings.set(...id.split("."), value);
    }
  }, world);
  await loader.close();
}

/** A line for each element: its visible text, and then what is typed in its fields. */
const textOfEach = (locator) => () =>
  locator.evaluateAll((elements) =>
    elements.map((element) => {
      const typed = [...element.querySelectorAll("textarea, input[type=text], input[type=number]")];
      const text = [element.innerText, ...typed.filter(({ value }) => value).map(({ value }) => `[${value}]`)];
      return text.join(" ").replace(/\s+/g, " ").trim();
    }),
  );

const chatCards = (page) => textOfEach(page.locator("#chat .aff-card"));

async function seePerson(gm, name, see) {
  await say(gm, `/affinity ${name}`);
  const window = personWindow(gm);
  for (const tab of ["Dossier", "History", "Players", "Details"]) {
    const tabButton = window.locator("[data-affinity=tab]").filter({ hasText: tab });
    await tabButton.click();
    await expect(tabButton).toHaveAttribute("aria-pressed", "true");
    await see(`${name}: ${tab}`, textOfEach(window));
  }
  await button(window, "Close window").click();
  await expect(window).toHaveCount(0);
}

export const TOURS = {
  async gm(table, see) {
    await loadWorld(table);
    const gm = await table.join();
    await settled(gm);
    await gm.locator("#chat .aff-card [data-affinity=more]").click();
    await gm.locator("#chat .aff-card details").evaluateAll((folds) => folds.forEach((fold) => (fold.open = true)));
    await see("chat cards", chatCards(gm));
    for (const name of ["Marta the Innkeeper", "Lady Vex"]) await seePerson(gm, name, see);

    const board = await openGrid(gm);
    await see("board: People", textOfEach(board));
    for (const tab of ["Factions", "Web", "Chronicle"]) {
      await openTab(gm, tab);
      if (tab === "Web") await board.getByRole("button", { name: "List", exact: true }).click();
      if (tab === "Chronicle") await board.locator("[data-affinity=moreLines]").click();
      await see(`board: ${tab}`, textOfEach(board));
    }
    await button(await openTab(gm, "People"), "Close window").click();

    // One of the two prepared deeds has been recorded, which the module knows only by a hash of its text.
    const sheet = await openJournal(gm, "Prep");
    await see("prepared deeds", textOfEach(sheet.getByRole("group", { name: /^Deed: / })));
  },

  /** With no GM online. */
  async players(table, see) {
    await loadWorld(table);
    for (const user of ["Player1", "Player2"]) {
      const player = await table.join(user);
      await see(`${user}: chat cards`, chatCards(player));
      await see(`${user}: People we know`, textOfEach((await openPeople(player)).locator(".aff-known")));
    }
  },
};
