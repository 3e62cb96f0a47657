// Faults that GMs have met in modules like this one. The rest are in world/field-cases.test.js; the reroll and the
// replacement sheet are in systems.spec.js, and ten NPCs at once in board.spec.js.
import { chooseInMenu } from "./editor.js";
import { dice, drag, entry, expect, openSheet, say, settled, test } from "./table.js";
import {
  addFaction,
  api,
  button,
  card,
  edit,
  editor,
  expectStanding,
  face,
  MARTA,
  openBoard,
  openGrid,
  openImport,
  openPerson,
  openTab,
  personWindow,
  shown,
  step,
  strip,
  told,
  windowOf,
} from "./ui.js";

test("a deleted character keeps their last known name, every window opens, and the row can be removed", async ({
  table,
}) => {
  const gm = await table.join();
  await api(gm, "rollChemistry", MARTA, "Cass");
  await api(gm, "check", MARTA, "Cass", { skill: "deception" });
  await gm.evaluate(() => game.actors.getName("Cass").delete());
  const sheet = await openSheet(gm, MARTA);
  await chooseInMenu(await edit(sheet, "Cass"), "History");
  await expect(personWindow(gm).getByLabel("Toward").locator(":checked")).toHaveText("Cass");
  const board = await openBoard(gm);
  await button(board, "What players know").click();
  await button(windowOf(gm, "people"), "Close window").click();
  await openGrid(gm);
  await openImport(gm);
  for (const name of ["Factions", "Chronicle"]) await openTab(gm, name);
  await expect(board).toContainText("Deception");
  await button(board, "Close window").click();
  await button(personWindow(gm), "Dossier").click();
  await button(personWindow(gm), "Remove Cass").click();
  await expect(face(sheet, "Cass")).toHaveCount(0);
  await button(personWindow(gm).locator(".aff-last"), "Undo").click();
  await expect(face(sheet, "Cass")).toHaveAccessibleName(/Believes a lie/);
});

test("any actor can be marked as an NPC, or as not one", async ({ table }) => {
  const gm = await table.join();
  await gm.evaluate(() => Actor.create({ name: "Rival", type: "character" }));
  const sheet = await openSheet(gm, "Rival");
  const details = await openPerson(sheet, "Details");
  await details.getByLabel("Counts as").selectOption("An NPC");
  // The page has opened over the sheet, which this brings to the front.
  await openSheet(gm, "Rival");
  await step(await edit(sheet, "Aria"), "Hostile").click();
  await gm.keyboard.press("Escape");
  await gm.evaluate(() => game.actors.getName("Rival").sheet.close());
  await expectStanding(gm, "Rival", "Aria", { degree: "hostile" });
  await details.getByLabel("Counts as").selectOption("A character");
  await expect.poll(() => api(gm, "get", "Rival", "Aria")).toBeNull();
});

test("a drop that makes no sense says why, and the sheet beneath does not react", async ({ table }) => {
  const gm = await table.join("Gamemaster", { system: "dnd5e" });
  const sheet = await openSheet(gm, MARTA);
  await settled(gm);
  const writes = await gm.evaluate(() => sandbox.stats.writes);
  await drag(gm, gm.getByText("Town Watch"), face(sheet, "Aria"));
  await told(gm, "Only an attitude, a portrait or an actor can be dropped here.");
  await drag(gm, entry(gm, MARTA), face(sheet, "Aria"));
  await told(gm, "cannot have an attitude toward themselves");
  expect(await gm.evaluate(() => sandbox.stats)).toMatchObject({ drops: 0, writes });
  await drag(gm, entry(gm, "Guard"), sheet.locator(".sandbox-biography"));
  await expect(gm.getByRole("dialog", { name: "Transform" })).toBeVisible();
});

test("one NPC is set for the whole party in one gesture, and one Undo", async ({ table }) => {
  const gm = await table.join();
  const sheet = await openSheet(gm, MARTA);
  await drag(gm, step(await edit(sheet, "Cass"), "Hostile"), sheet.locator(".sandbox-portrait"));
  await expect(shown(sheet, "Cass")).toHaveText("Hostile");
  await gm.keyboard.press("Escape");
  await button(sheet, "Whole party").click();
  await button(editor(gm), "Undo").click();
  for (const name of ["Aria", "Borin", "Cass"]) await expect(shown(sheet, name)).toHaveText("Neutral");
});

test("a locked compendium's NPC is read-only, and says why", async ({ table }) => {
  const gm = await table.join();
  await gm.evaluate(async () => void (await game.packs.get("world.archive").getDocuments())[0].sheet.render(true));
  await expect(await edit(strip(gm), "Aria")).toContainText("this actor is in a locked compendium");
  await expect(step(editor(gm), "Friendly")).toBeDisabled();
});

test("damaged data is reported where it is shown, and hides no one else", async ({ table }) => {
  const gm = await table.join();
  await gm.evaluate(
    (name) =>
      game.actors
        .getName(name)
        .setFlag("npc-affinity", `relations.Actor_${game.actors.getName("Aria").id}`, [{ v: 9 }]),
    MARTA,
  );
  const sheet = await openSheet(gm, MARTA);
  await expect(await edit(sheet, "Aria")).toContainText("newer version");
  await expect(shown(sheet, "Borin")).toHaveText("Neutral");
  await gm.evaluate(() => ChatMessage.create({ content: "?", flags: { "npc-affinity": { check: [{ v: 1 }] } } }));
  await expect(card(gm)).toContainText("damaged");
  const board = await openBoard(gm);
  await expect(board.getByRole("group", { name: MARTA }).getByTitle("newer version")).toBeVisible();
  await expect(board.getByRole("group", { name: "Old Brannoc" })).toContainText("Neutral");
  await openGrid(gm);
  await expect(board.getByRole("row", { name: MARTA })).toContainText("newer version");
  await expect(board.getByRole("row", { name: "Old Brannoc" })).toContainText("Neutral");
});

test("markup in names and notes stays text", async ({ table }) => {
  const MARKUP = `"><u data-planted>{{x}}</u> &amp;`;
  const gm = await table.join();
  await gm.evaluate(
    (markup) =>
      Promise.all(
        [...game.actors, ...canvas.scene.tokens, ...game.folders].map((each) =>
          each.update({ name: `${each.name} ${markup}` }),
        ),
      ),
    MARKUP,
  );
  const [marta, aria] = [`${MARTA} ${MARKUP}`, `Aria ${MARKUP}`];
  const sheet = await openSheet(gm, marta);
  await dice(gm, [9, 9]);
  await api(gm, "check", marta, aria, { skill: "deception" });
  await api(gm, "rollChemistry", marta, aria);
  await api(gm, "rollChemistry", aria, marta);
  await chooseInMenu(await edit(sheet, aria), "History");
  await gm.getByLabel("Reason for Deception").fill(MARKUP);
  await gm.keyboard.press("Tab");
  await button(personWindow(gm), "Close window").click();
  await expect((await edit(sheet, aria)).locator("[data-key^=lie] .aff-name")).toHaveText(MARKUP);
  await say(gm, `/social diplomacy vs ${MARKUP}!`);
  await api(gm, "set", marta, aria, "devoted", { temporary: true });
  await say(gm, "/affinity wait");
  await told(gm, `Time has passed: ${marta}`);
  const board = await openBoard(gm);
  await addFaction(gm, MARKUP);
  await say(gm, `/deed ${MARKUP}`);
  await windowOf(gm, "deed").locator("[data-affinity=pick]").first().click();
  await button(windowOf(gm, "deed"), "Record").click();
  await expect(card(gm)).toContainText(`${MARKUP} −1`);
  await button(await openTab(gm, "Chronicle"), /^Recap$/).click();
  await expect(windowOf(gm, "recap")).toContainText(`“${MARKUP}”`);
  await expect(board.getByRole("option", { name: MARKUP, exact: true })).not.toHaveCount(0);
  await settled(gm);
  await expect(gm.locator(".chat-log")).toContainText(marta);
  await expect(gm.locator("[data-planted]")).toHaveCount(0);
});
