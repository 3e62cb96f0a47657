// The briefing, and the sessions in the chronicle and the recap.
import { expectNoViolations } from "./axe.js";
import { dice, expect, test } from "./table.js";
import { advance, api, button, closeWindow, MARTA, openBoard, openTab, personWindow, windowOf } from "./ui.js";

const DAY = 86_400;

const group = (within, name) => within.getByRole("group", { name, exact: true });
const openTabOf = (board) => board.locator("[data-affinity=tab][aria-pressed=true]");
const sessions = (board) => board.locator(".aff-session:has(input)");

/** Joins the demo whose two sessions were played one and two weeks ago. */
function joinAfterBreak(table, options) {
  table.world = `demo-past-${crypto.randomUUID()}`;
  return table.join("Gamemaster", options);
}

test("after a break the board opens on the briefing, where a promise is settled, and then on the people", async ({
  table,
}) => {
  const gm = await joinAfterBreak(table);
  const board = await openBoard(gm);
  await expect(openTabOf(board)).toHaveText("Briefing");
  const last = group(board, "Last session");
  await expect(group(last, MARTA)).toContainText("Cooled toward Borin, from Positive to Negative");
  await expect(last).not.toContainText("millrace");
  await expect(group(group(board, "Who is here: The Gilded Goose"), MARTA)).toContainText("The back room's rent");

  const promises = group(board, "Promises");
  await expect(promises.locator(".aff-promise")).toHaveText([/her brother.*Overdue by 1 day/s, /A barge/]);
  const overdue = promises.locator(".aff-promise").first();
  await button(overdue, "Settle").click();
  await overdue.getByRole("button", { name: "Kept", exact: true }).click();
  await expect(group(board, "This session")).toContainText(`The party kept a promise to ${MARTA}`);
  await expect(last).toContainText("Broke a watchman's nose");
  await expect(promises).not.toContainText(/overdue/i);

  await group(last, MARTA).getByRole("button", { name: MARTA, exact: true }).click();
  await expect(personWindow(gm)).toContainText(MARTA);
  await closeWindow(personWindow(gm));
  await closeWindow(board);
  await expect(board).toHaveCount(0);
  await expect(openTabOf(await openBoard(gm))).toHaveText("People");
});

test("a briefing starts empty, follows play and the clock, and shows the rest of a long list", async ({ table }) => {
  const gm = await table.join();
  await expect(openTabOf(await openBoard(gm))).toHaveText("People");
  const board = await openTab(gm, "Briefing");
  await expect(board).toContainText("No session has been played yet");

  await api(gm, "wearAlias", "Aria", "Lady <b>Rosznar</b>");
  await dice(gm, [10, 9]);
  await api(gm, "check", MARTA, "Aria", { skill: "deception" });
  await expect(group(board, "Open lies")).toContainText(`${MARTA} believes a lie told by Aria as Lady <b>Rosznar</b>`);
  await expect(board.locator(".aff-briefing-now")).toContainText("Aria goes as Lady <b>Rosznar</b>");

  const [now, uuid] = await gm.evaluate((name) => [game.time.worldTime, game.actors.getName(name).uuid], MARTA);
  for (const days of [7, 6, 5, 4, 3, 2, 1])
    await api(gm, "addPromise", { from: "party", to: uuid, text: `Errand ${days}`, due: now + days * DAY });
  const promises = group(board, "Promises");
  await expect(promises.locator(".aff-brief")).toHaveText([1, 2, 3, 4, 5].map((days) => `Errand ${days}`));
  await button(promises, "2 more").click();
  await expect(promises.locator(".aff-promise")).toHaveCount(7);
  const marta = group(group(board, "This session"), MARTA);
  await button(marta, "2 more").click();
  await expect(marta).toContainText("Errand 1");

  await api(gm, "recordDeed", { text: "Sank the barge", effects: [{ who: uuid, steps: -1, delay: 30 * DAY }] });
  await expect(group(board, "News that waits")).toContainText("Sank the barge");
  await advance(gm, 2.5 * DAY);
  await expect(promises).toContainText("2 are overdue");
});

test("in the chronicle a session is named, joined to the one before with an Undo, and recapped", async ({ table }) => {
  const gm = await joinAfterBreak(table);
  const board = await openTab(gm, "Chronicle");
  await expect(sessions(board)).toHaveCount(2);
  const name = sessions(board).first().getByRole("textbox");
  await name.fill("The sealed parcel");
  await name.press("Enter");
  await expect(board.locator(".aff-last")).toContainText("The session is named.");

  async function choose(item) {
    await button(sessions(board).first(), "More for the session").click();
    await gm.getByRole("menuitem", { name: item }).click();
  }
  await choose("Join to the session before");
  await expect(sessions(board)).toHaveCount(1);
  await button(board.locator(".aff-last"), "Undo").click();
  await expect(sessions(board)).toHaveCount(2);
  await expect(name).toHaveValue("The sealed parcel");

  await choose("Recap this session");
  const recap = windowOf(gm, "recap");
  const covers = recap.getByLabel("Covers");
  await expect(covers.locator(":checked")).toHaveText("The sealed parcel");
  await expect(recap).toContainText("Broke a watchman's nose");
  await expect(recap).not.toContainText("millrace");
  await covers.selectOption("The whole campaign");
  await expect(recap).toContainText("millrace");
  await expect(recap).not.toContainText("Waters the ale");
  await recap.getByLabel("Show bookkeeping").check();
  await expect(recap).toContainText("Waters the ale");

  // The name of a session is the GM's own, and would be the title of the players' page.
  await recap.getByRole("combobox", { name: "For" }).selectOption("All players");
  await expect(covers).not.toContainText("The sealed parcel");
  await closeWindow(recap);
  await expect(group(await openTab(gm, "Briefing"), "Last session")).toContainText("The sealed parcel");
});

for (const theme of ["light", "dark"]) {
  test(`axe finds no violation in the briefing, in the ${theme} theme`, async ({ table }) => {
    const gm = await joinAfterBreak(table, { theme });
    await dice(gm, [10, 9]);
    await api(gm, "check", MARTA, "Aria", { skill: "deception" });
    await expect(group(await openTab(gm, "Briefing"), "Open lies")).toBeVisible();
    await expectNoViolations(gm);
  });
}
