// The Chronicle tab: its names, its empty states, and the bookkeeping that it hides.
import axe from "axe-core";
import { expect, openSheet, say, test } from "./table.js";
import {
  answer,
  api,
  button,
  chronicleLine,
  closeWindow,
  edit,
  factionPage,
  MARTA,
  openTab,
  personWindow,
  question,
  windowOf,
} from "./ui.js";

const SILAS = "Silas the Fence";

const lines = (within) => within.locator(".aff-chronicle-item");
const bookkeeping = (within) => within.getByRole("checkbox", { name: "Show bookkeeping" });

/** Makes a line of bookkeeping on Marta. */
async function endConversation(gm) {
  await api(gm, "set", MARTA, "Borin", "friendly", { temporary: true, reason: "Bought a round" });
  await say(gm, "/affinity end");
}

test("an empty chronicle offers a deed, and a name in a line opens its page", async ({ table }) => {
  const gm = await table.join();
  const board = await openTab(gm, "Chronicle");
  const offer = button(board.locator(".aff-empty"), "Record a deed");
  await offer.click();
  await button(windowOf(gm, "deed"), "Close window").click();

  await api(gm, "set", MARTA, "Aria", "friendly");
  await expect(offer).toHaveCount(0);
  await lines(board).getByRole("button", { name: MARTA, exact: true }).click();
  await expect(personWindow(gm)).toContainText(MARTA);
  await expect(lines(board).locator(".aff-opened")).toHaveCount(0);
});

test("bookkeeping is hidden until it is asked for, and a search says what it hides", async ({ table }) => {
  const gm = await table.join();
  await endConversation(gm);
  const board = await openTab(gm, "Chronicle");
  await board.getByRole("searchbox").fill("marta");
  await expect(board).toContainText("1 change matches. 1 line of bookkeeping is hidden.");
  await expect(lines(board)).toHaveText([/Bought a round/]);

  await board.getByRole("searchbox").fill("ended");
  await expect(board).toContainText("Only bookkeeping matches");
  await button(board, "Show bookkeeping").click();
  await expect(lines(board)).toHaveText([/Conversation ended/]);
  await bookkeeping(board).uncheck();
  await expect(lines(board)).toHaveCount(0);

  await board.getByRole("searchbox").fill("dragon");
  await button(board, "Show all changes").click();
  await expect(board.getByRole("searchbox")).toHaveValue("");
  await expect(lines(board)).toHaveText([/Bought a round/]);
});

test("a link to a line of bookkeeping shows that line", async ({ table }) => {
  const gm = await table.join();
  await api(gm, "joinFaction", MARTA, "Guild");
  await api(gm, "set", { faction: "Guild" }, SILAS, "friendly");
  await (await edit(await factionPage(gm, "Guild"), SILAS)).getByLabel("Label").fill("patron");
  await gm.keyboard.press("Enter");
  await gm.keyboard.press("Escape");
  await closeWindow(windowOf(gm, "board"));
  // Only a tie has a label, and only a member of the party has a face on every strip.
  await api(gm, "mark", SILAS, { role: "character" });
  await gm.evaluate(async (name) => {
    await game.actors.getName(name).update({ ownership: { [game.users.getName("Player2").id]: 3 } });
  }, SILAS);
  await button(await edit(await openSheet(gm, MARTA), SILAS), "Show in the chronicle").click();
  const board = windowOf(gm, "board");
  await expect(lines(board)).toHaveText([/Label/]);
  await button(board, "Show all changes").click();
  await expect(chronicleLine(board, "Set by the GM")).toBeVisible();
  await expect(chronicleLine(board, "Label")).toHaveCount(0);
});

test("Recap from here and Undo back to here both reach past hidden lines", async ({ table }) => {
  const gm = await table.join();
  await api(gm, "set", MARTA, "Cass", "hostile", { reason: "Long before" });
  await endConversation(gm);
  await api(gm, "set", MARTA, "Aria", "helpful", { reason: "Paid the bill" });
  const board = await openTab(gm, "Chronicle");
  const line = chronicleLine(board, "Bought a round");
  await button(line, "Details").click();
  await button(line, "Recap from here").click();
  const recap = windowOf(gm, "recap");
  await expect(recap.getByRole("listitem")).toHaveText([/Bought a round/, /Paid the bill/]);
  await recap.getByLabel("Show bookkeeping").check();
  await expect(recap.getByRole("listitem")).toHaveText([/Bought a round/, /Conversation ended/, /Paid the bill/]);
  await button(recap, "Close window").click();

  await button(line, "Undo back to here").click();
  await expect(question(gm)).toContainText(/Paid the bill.*Conversation ended.*Bought a round/s);
  await answer(gm, "Undo");
  const degrees = () =>
    Promise.all(["Aria", "Borin", "Cass"].map(async (name) => (await api(gm, "get", MARTA, name)).degree));
  await expect.poll(degrees).toEqual(["neutral", "neutral", "hostile"]);
});

for (const theme of ["light", "dark"]) {
  test(`axe finds no violation in the chronicle or the deed dialog, in the ${theme} theme`, async ({ table }) => {
    table.world = `demo-past-${crypto.randomUUID()}`;
    const gm = await table.join("Gamemaster", { theme });
    await gm.evaluate(axe.source);
    async function violationsIn(id) {
      const { violations } = await gm.evaluate((id) => globalThis.axe.run(`#npc-affinity-${id} .npc-affinity`), id);
      return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    }
    await button(chronicleLine(await openTab(gm, "Chronicle"), "Deed").first(), "Details").click();
    expect(await violationsIn("board")).toEqual([]);
    await say(gm, "/deed Aria warned the dyers and Silas");
    const dialog = windowOf(gm, "deed");
    await button(dialog, "Dyers' Guild +1").click();
    await dialog.locator(".aff-offer-name", { hasText: "Silas" }).click();
    expect(await violationsIn("deed")).toEqual([]);
  });
}
