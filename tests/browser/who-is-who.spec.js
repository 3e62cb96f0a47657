// Neither, gone and Same person, by the GM's clicks.
import { dice, entry, expect, messages, openSheet, say, settled, target, test } from "./table.js";
import {
  api,
  button,
  card,
  edit,
  expectStanding,
  face,
  known,
  MARTA,
  openGrid,
  openPeople,
  openPerson,
  personWindow,
  shown,
  step,
  windowOf,
} from "./ui.js";

const SILAS = "Silas the Fence";

async function remove(gm, name) {
  await entry(gm, name).click({ button: "right" });
  await gm.getByRole("menuitem", { name: "Delete" }).click();
  await gm.getByRole("button", { name: "Yes", exact: true }).click();
}

/** As an importer makes one: a new id, and none of the old flags. */
const importCharacter = (gm, name) =>
  gm.evaluate(async (name) => {
    const player = game.users.getName("Player1");
    const data = { name, type: "character", img: "sandbox/art/aria.svg", ownership: { [player.id]: 3 } };
    await player.update({ character: (await Actor.create(data)).id });
  }, name);

test("a character who is deleted and imported again gets every attitude back, with one click and one Undo", async ({
  table,
}) => {
  const [gm, player] = [await table.join(), await table.join("Player1")];
  const sheet = await openSheet(gm, MARTA);
  const editor = await edit(sheet, "Aria");
  await editor.getByRole("textbox", { name: "Reason" }).fill("Burned the dye works");
  await step(editor, "Hostile").click();
  await api(gm, "set", "Door Guard", "Aria", "devoted");
  await target(player, SILAS);
  await dice(player, [9, 9]);
  await say(player, "/social deception");
  await expectStanding(gm, SILAS, "Aria", { degree: "positive" });
  const standings = () => Promise.all([MARTA, SILAS, "Door Guard"].map((npc) => api(gm, "get", npc, "Aria")));
  const before = await standings();

  await remove(gm, "Aria");
  await importCharacter(gm, "Aria");
  await expect(card(gm)).toContainText("Is this the Aria who was deleted?");
  await expect(shown(sheet, "Aria")).toHaveText("Neutral");
  await expect(shown(sheet, "Aria (deleted)")).toHaveText("Hostile");
  await settled(gm, player);
  await expect(messages(player)).toHaveCount(1);

  await button(card(gm), "Same person").click();
  await expect(shown(sheet, "Aria")).toHaveText("Hostile");
  await expect.poll(standings).toEqual(before);
  await expect(face(sheet, "Aria (deleted)")).toHaveCount(0);
  await expect(await edit(sheet, "Aria")).toContainText("Burned the dye works");
  await expect(known(await openPeople(player), SILAS)).toBeVisible();

  await button(card(gm), "Undo").click();
  await expect.poll(async () => (await standings()).map(({ degree }) => degree)).toEqual(Array(3).fill("neutral"));
  await button(card(gm), "Same person").click();
  await expect.poll(standings).toEqual(before);
});

test("under another name, the GM joins them from either end", async ({ table }) => {
  const gm = await table.join();
  await api(gm, "set", MARTA, "Aria", "hostile");
  await api(gm, "set", MARTA, "Borin", "helpful");
  for (const name of ["Aria", "Borin"]) await remove(gm, name);
  for (const name of ["Lark", "Stone"]) await importCharacter(gm, name);

  const sheet = await openSheet(gm, MARTA);
  const relations = await openPerson(sheet);
  await button(relations.locator(".aff-row[data-name=Aria]"), /Same person as/).click();
  await button(windowOf(gm, "picker"), "Lark").click();
  await expect(shown(sheet, "Lark")).toHaveText("Hostile");
  for (const window of [relations, sheet]) await button(window, "Close window").click();

  await say(gm, "/affinity Stone");
  await button(gm.locator(".npc-affinity-window"), "Details").click();
  await button(gm.locator(".npc-affinity-window"), /Same person as/).click();
  await button(windowOf(gm, "picker"), "Borin (deleted)").click();
  await expectStanding(gm, MARTA, "Stone", { degree: "helpful" });
});

test("a character who counts as neither leaves the party, and Undo brings them back", async ({ table }) => {
  const gm = await table.join();
  const sheet = await openSheet(gm, MARTA);
  await say(gm, "/affinity Cass");
  const window = gm.locator(".npc-affinity-window");
  await button(window, "Details").click();
  await window.getByLabel("Counts as").selectOption("Neither NPC nor character");
  await expect(face(sheet, "Cass")).toHaveCount(0);
  await button(window, /^Undo/).click();
  await expect(face(sheet, "Cass")).toBeVisible();
});

test("those who are gone leave the board, and the players' page once they are told, and are one tick away on both", async ({
  table,
}) => {
  const [gm, player] = [await table.join(), await table.join("Player1")];
  for (const npc of [MARTA, SILAS]) await api(gm, "introduce", npc);
  await api(gm, "set", SILAS, "Aria", "devoted");
  const [board, people] = [await openGrid(gm), await openPeople(player)];
  await board.getByLabel(`Select ${SILAS}`).check();
  await board.getByLabel("Mark as…").selectOption("Dead or departed");
  await expect(board.getByLabel(`Select ${SILAS}`)).toHaveCount(0);
  await say(gm, `/affinity ${SILAS}`);
  const window = personWindow(gm);
  await window.getByRole("button", { name: "Players", exact: true }).click();
  await button(window, "Tell the players they are dead or departed").click();
  await expect(people.locator(".aff-known")).toHaveText([/Marta/]);

  await people.getByLabel("Dead or departed (1)").check();
  await expect(people.locator(".aff-known")).toHaveText([/Silas/]);
  await expect(button(people, "Talk")).toHaveCount(0);
  await button(window, "Undo: Players told").click();
  await button(window, "Close window").click();
  await board.getByLabel("Dead or departed", { exact: true }).check();
  await expect(board.getByRole("row").filter({ hasText: SILAS })).toContainText("Devoted");
  await button(board, /^Undo/).click();
  await expect(board.getByRole("row").filter({ hasText: SILAS })).toHaveCount(0);
  await expect(people.locator(".aff-known")).toHaveCount(2);
});

test("a note follows someone through Same person, and back when that is undone", async ({ table }) => {
  const [gm, player] = [await table.join(), await table.join("Player1")];
  await api(gm, "introduce", SILAS);
  await gm.evaluate(async () => void (await Actor.create({ name: "Silas, Thief", type: "npc" })));
  const people = await openPeople(player);
  const note = people.getByLabel(`Your notes on ${SILAS}`);
  async function write(text) {
    await note.fill(text);
    await note.blur();
    await settled(player, gm);
  }
  await write("Owes us");
  // The window draws a new row for the new person, a moment after the change.
  const first = await note.getAttribute("data-control");
  const id = await api(gm, "samePerson", SILAS, "Silas, Thief");
  await expect(note).not.toHaveAttribute("data-control", first);
  await expect(note).toHaveValue("Owes us");
  await write("Paid up");
  await api(gm, "undoChange", id);
  await expect(note).toHaveAttribute("data-control", first);
  await expect(note).toHaveValue("Paid up");
});
