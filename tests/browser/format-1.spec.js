// The cards and Undo buttons of a campaign that release ce6d9ed stored, against the answers that it gave.
import { readFileSync } from "node:fs";
import { expect, say, settled, test } from "./table.js";
import { button, openTab, personWindow, told } from "./ui.js";

const fixture = (name) => JSON.parse(readFileSync(`tests/fixtures/format-1/campaign/${name}.json`, "utf8"));
const [world, answers] = [fixture("world"), fixture("answers")];

const LEFT_HISTORY = "Applied; its line has left a full history";

let gm;
/** The standings that are not blank, as the release would have them after the clicks so far. */
let expected;

test.beforeEach(async ({ table }) => {
  const loader = await table.empty().join("Gamemaster", { module: "none" });
  await loader.evaluate(async ({ settings, tables }) => {
    const rows = (type) => tables.find(({ address }) => address.type === type && !address.pack).data;
    const create = (type, data = rows(type)) => globalThis[type].createDocuments(data, { keepId: true });
    await create("Folder");
    await create("Actor");
    await create("Scene", [{ ...rows("Scene")[0], tokens: rows("Token"), walls: rows("Wall") }]);
    await create("ChatMessage");
    for (const { _id, character } of rows("User")) await game.users.get(_id).update({ character });
    const { "core.time": time, ...ours } = settings;
    await game.time.set(time);
    for (const [id, value] of Object.entries(ours)) {
      game.settings.register(...id.split("."), { scope: "world", config: false });
      await game.settings.set(...id.split("."), value);
    }
  }, world);
  await loader.close();
  gm = await table.join();
  await settled(gm);
  expected = { ...answers.standings.Gamemaster };
});

const cardOf = ({ message }) => gm.locator(`#chat [data-message-id="${message}"]`);
const labelled = (label) => [...answers.cards, ...answers.meetings].find((each) => each.label === label);

/** Compares every pair with the release's answers, once a button has changed those in `differs`. */
async function expectOutcome({ differs = {} }) {
  Object.assign(expected, differs);
  const { npcs, people, blank } = answers;
  const pairs = npcs.flatMap((npc) => Object.keys(people).flatMap((each) => (each === npc ? [] : `${npc} > ${each}`)));
  const read = ([pairs, people]) => {
    const { api } = game.modules.get("npc-affinity");
    return Object.fromEntries(pairs.map((pair) => [pair, api.get(...pair.split(" > ").map((name) => people[name]))]));
  };
  await settled(gm);
  await expect
    .poll(() => gm.evaluate(read, [pairs, people]))
    .toMatchObject(Object.fromEntries(pairs.map((pair) => [pair, { ...blank, ...expected[pair] }])));
}

test("each old card reads as it did, and offers the same buttons", async () => {
  await expectOutcome({});
  const notices = { undone: /Undone\./, waiting: /waits for your click/i, refused: /already Devoted/ };
  for (const each of answers.cards) {
    const { label, results, undo, apply } = each;
    const [{ status, success, backfired, canBackfire = false }] = results;
    const card = cardOf(each);
    const verdict = backfired ? /Backfired/ : success ? /Success/ : /Failure/;
    const text = await card.locator(".aff-card").textContent();
    expect.soft(text, label).toMatch(status === "gone" ? /Someone who was deleted/ : (notices[status] ?? verdict));
    if (label === LEFT_HISTORY) expect.soft(text, label).toContain("No longer recorded");
    else if (status === "applied") expect.soft(text, label).not.toMatch(/Undone|No longer recorded|Would/);

    const names = await card.getByRole("button").allTextContents();
    const offered = ["Apply", "Undo: ", "Backfire"].map((name) => names.some((each) => each.trim().startsWith(name)));
    // The release offered an Undo that it would then refuse, and none for a check that had changed nothing.
    expect.soft(offered, label).toEqual([Boolean(apply), Boolean(undo?.differs), canBackfire]);
  }
  for (const each of answers.meetings) {
    await expect(cardOf(each), each.label).toContainText(each.rolls > 1 ? `${each.rolls} reactions` : /toward/);
    await expect(cardOf(each), each.label).not.toContainText(/Undone|No longer recorded/);
    await expect(button(cardOf(each), "Undo"), each.label).toHaveCount(Number(each.canUndo));
  }
});

test("Undo and Apply on old cards do what they did", async () => {
  for (const label of [
    "Applied by the queue; good day 4 of 4, still running",
    "Applied to two relations; left an open lie about a third party",
    "Applied; a plain roll used as a speech to two NPCs",
    "Applied; its resentment has lapsed and is not settled",
    "Undone on the card, and applied again",
  ]) {
    const each = labelled(label);
    await button(cardOf(each), "Undo: ").click();
    await expect(cardOf(each), label).toContainText("Undone.");
    await expectOutcome(each.undo);
  }
  for (const each of ["Undone on the row", "Waiting, as a retry"].map(labelled)) {
    await button(cardOf(each), "Apply").click();
    await expect(cardOf(each), each.label).toContainText("Success");
    await expectOutcome(each.apply);
  }
  await button(cardOf(labelled("Refused: a blind roll to improve Devoted")), "Apply").click();
  await told(gm, "already Devoted");
  await expectOutcome({});
});

test("the old Undo of the factions, of a crowd's meeting and of details do what they did", async () => {
  const board = await openTab(gm, "Factions");
  const factions = board.locator(".aff-faction-list");
  await button(factions, "Undo on Dawn Temple").click();
  await expectOutcome(answers.factionsUndo);
  await expect(button(factions, "Undo")).toBeDisabled();
  await button(board, "Close window").click();

  const crowd = labelled("Meet the party, both ways");
  await button(cardOf(crowd), "Undo for all").click();
  await expectOutcome(crowd.undo);

  await say(gm, "/affinity Sister Wren");
  await button(personWindow(gm), "Details").click();
  await button(personWindow(gm), "Undo").click();
  await expectOutcome(answers.detailsUndo.find(({ npc }) => npc === "Sister Wren"));
});
