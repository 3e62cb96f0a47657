// The players' page, and the readings that feed it.
import { chooseInMenu, tellAs } from "./editor.js";
import { dice, expect, messages, openSheet, reload, say, settled, target, test } from "./table.js";
import {
  advance,
  api,
  button,
  card,
  edit,
  expectStanding,
  fromMenu,
  known,
  markup,
  MARTA,
  openBoard,
  openPeople,
  personWindow,
  rollButton,
  setting,
  step,
  windowOf,
} from "./ui.js";

const [SILAS, BRANNOC] = ["Silas the Fence", "Old Brannoc"];
const DAY = 86_400;
const names = (people) => people.locator(".aff-known .aff-subtitle");

test("a false belief looks like a true one, and follows no later change", async ({ table }) => {
  const [gm, player, other] = [await table.join(), await table.join("Player1"), await table.join("Player2")];
  const people = await openPeople(player);
  const editor = await edit(await openSheet(gm, MARTA), "Aria");
  /** What the player is sent and shown, without the ids and times that differ from any one card to the next. */
  async function seen() {
    await settled(gm, player);
    await expect(card(player)).toContainText(/Marta the Innkeeper\s*What Aria believes\s*Friendly/);
    const stored = await player.evaluate(() => {
      const { content, flavor, whisper, flags } = game.messages.contents.at(-1).toObject();
      return JSON.stringify([content, flavor, whisper, flags, game.user.character.flags["npc-affinity"].readings]);
    });
    const html = [await card(player).locator(".message-content").innerHTML(), await people.innerHTML()];
    return [stored.replace(/"(id|last)":"[^"]+"/g, ""), ...html];
  }

  await step(editor, "Friendly").click();
  await chooseInMenu(editor, "Tell the player");
  const truth = await seen();
  await button(card(gm), "Undo").click();
  await expect(people).toContainText("Aria has not met anyone yet.");

  const again = await edit(gm.locator(".sheet"), "Aria");
  await step(again, "Hostile").click();
  await tellAs(again, "Aria", "Falsely: Friendly");
  await expect(messages(player)).toHaveCount(2);
  expect(await seen()).toEqual(truth);
  await expect(again).toContainText(/Aria wrongly believes\s*Friendly/);
  await expect(card(gm)).toContainText("it is Hostile now");
  await expect(messages(other)).toHaveCount(0);

  await step(again, "Enraged").click();
  await advance(gm, 3 * DAY);
  await expect(known(people, MARTA)).toContainText(/Friendly.*So it seemed 3 days ago/s);
  expect(await markup(player)).not.toMatch(/hostile|enraged|wrongly/i);
});

for (const [system, roll] of [
  ["dnd5e", "ins"],
  ["pf2e", "sense-motive"],
]) {
  test(`under a roll to read someone in ${system}, the GM tells the truth or a falsehood in one click`, async ({
    table,
  }) => {
    const [gm, player] = [await table.join("Gamemaster", { system }), await table.join("Player1", { system })];
    await api(gm, "set", MARTA, "Aria", "hostile");
    await target(player, MARTA);
    await rollButton(await openSheet(player, "Aria"), roll).click();
    const offer = messages(gm).filter({ hasText: "Or let them believe something else" });
    await step(offer, "Helpful").click();
    await expect(card(player)).toContainText(/Marta the Innkeeper\s*What Aria believes\s*Helpful/);
    expect(await markup(player)).not.toMatch(/hostile|Tell the player/i);
    await button(offer, "Tell the player").click();
    await expect(card(player)).toContainText("Hostile");
    await expect(known(await openPeople(player), MARTA)).toContainText("Hostile");
    await expectStanding(gm, MARTA, "Aria", { degree: "hostile", temporary: null });
  });
}

test("any roll can be used as a reading, of how someone feels about a third person", async ({ table }) => {
  const [gm, player] = [await table.join(), await table.join("Player1")];
  await api(gm, "set", MARTA, SILAS, "devoted");
  await say(player, "/r 1d20");
  await expect(messages(gm)).toHaveCount(1);
  await fromMenu(gm, "Use to sense an attitude");
  const offer = messages(gm).first();
  await offer.locator("[data-affinity=npc]").selectOption(MARTA);
  await offer.locator("[data-affinity=subject]").selectOption(SILAS);
  await button(offer, "Tell the player").click();
  await expect(known(await openPeople(player), MARTA)).toContainText(/Devoted\s*Toward Silas the Fence/);
  await button(offer, "Not this roll").click();
  await expect(offer.locator(".aff-card")).toHaveCount(0);
});

test("the page says whom to ask and who should talk, and a click starts the check", async ({ table }) => {
  const [gm, player] = [await table.join(), await table.join("Player1")];
  for (const npc of [MARTA, SILAS, BRANNOC]) {
    await api(gm, "introduce", npc);
    await advance(gm, DAY);
  }
  await api(gm, "set", MARTA, "Borin", "helpful");
  await api(gm, "set", MARTA, "Cass", "devoted");
  await api(gm, "set", SILAS, "Aria", "hostile");
  await api(gm, "giveReading", SILAS, "Aria");
  await api(gm, "giveReading", MARTA, "Aria");
  await api(gm, "giveReading", MARTA, "Borin");
  const people = await openPeople(player);
  await expect(names(people)).toHaveText([BRANNOC, SILAS, MARTA]);
  await expect(people).not.toContainText("Best received");

  await setting(gm, "poolKnowledge", true);
  await expect(known(people, MARTA)).toContainText(/Helpful\s*Best received, as far as you know: Borin/);
  await people.getByLabel("Order").selectOption("Warmest first");
  await expect(names(people)).toHaveText([MARTA, BRANNOC, SILAS]);
  await people.getByRole("searchbox").fill("  FENCE sil");
  await expect(names(people)).toHaveText([SILAS]);

  await button(people, "Talk to Silas").click();
  await dice(player, [10, 10]);
  await windowOf(player, "check").getByLabel("Bonus").fill("9");
  await button(windowOf(player, "check"), "Roll").click();
  await expectStanding(gm, SILAS, "Aria", { degree: "dislike" });
});

test("a reason is the GM's own until it is shared, and again when that is taken back", async ({ table }) => {
  const [gm, player] = [await table.join(), await table.join("Player1")];
  await api(gm, "introduce", MARTA);
  await api(gm, "set", MARTA, "Aria", "dislike", { reason: "<i>Left</i> without paying" });
  await api(gm, "set", MARTA, "Aria", "hostile", { reason: "She is the cult's spy" });
  const people = await openPeople(player);
  const editor = await edit(await openSheet(gm, MARTA), "Aria");
  await expect(known(people, MARTA)).not.toContainText("paying");
  await chooseInMenu(editor, /^Share .*without paying/);
  await expect(known(people, MARTA)).toContainText("<i>Left</i> without paying");
  expect(await markup(player)).not.toMatch(/cult|hostile|dislike/i);
  await chooseInMenu(editor, /^Stop sharing .*without paying/);
  await expect(known(people, MARTA)).not.toContainText("paying");
});

test("notes are kept with no GM online, found by a search, and read by the GM who looks as that character", async ({
  table,
}) => {
  const gm = await table.join();
  for (const npc of [MARTA, SILAS]) await api(gm, "introduce", npc);
  const flags = (page) => page.evaluate(() => game.actors.map((actor) => actor.flags));
  const before = await flags(gm);
  await gm.context().close();

  const player = await table.join("Player1");
  const note = (people) => people.getByLabel(`Your notes on ${MARTA}`);
  await note(await openPeople(player)).fill("Owes us <b>a favour</b>.\nAsk about the cellar.");
  await button(windowOf(player, "people"), "Close window").click();
  await settled(player);
  await reload(player);
  const people = await openPeople(player);
  await expect(note(people)).toHaveValue("Owes us <b>a favour</b>.\nAsk about the cellar.");
  await people.getByRole("searchbox").fill("cellar");
  await expect(names(people)).toHaveText([MARTA]);
  expect(await flags(player)).toEqual(before);

  const board = await openBoard(await table.join());
  await button(board, "What players know").click();
  const later = windowOf(board.page(), "people");
  await expect(known(later, MARTA)).toContainText("Owes us <b>a favour</b>.");
  await later.getByLabel("Known to").selectOption("Borin");
  await expect(known(later, MARTA)).not.toContainText("Owes");
});

test("the search looks in all that the player knows, and in nothing that is the GM's", async ({ table }) => {
  const [gm, player] = [await table.join(), await table.join("Player1")];
  const dossier = `Name,Role,Wants,Notes,Faction\n${MARTA},Moneylender,Revenge,Poisoner,Lantern`;
  expect(await api(gm, "importData", dossier, { create: true })).toMatchObject({ changed: 1, failed: [] });
  await gm.evaluate((name) => canvas.scene.tokens.getName(name).update({ name: "A beggar" }), SILAS);
  for (const npc of [MARTA, SILAS]) await api(gm, "introduce", npc);
  const shared = await api(gm, "set", MARTA, "Aria", "dislike", { reason: "Spilled the rosé" });
  await api(gm, "set", MARTA, "Aria", "hostile", { reason: "Cultist" });
  const people = await openPeople(player);
  await people.getByLabel("Your notes on A beggar").fill("Limps");
  const search = people.getByRole("searchbox");
  async function expectFound(typed, found) {
    await search.fill(typed);
    await expect(names(people)).toHaveText(found);
  }

  await expectFound("limps", ["A beggar"]);
  await expectFound("goose marta", [MARTA]);
  for (const secret of ["moneylender", "revenge", "poisoner", "lantern", "cultist", "silas", "ROSE"])
    await expectFound(secret, []);
  await expect(people).toContainText("Nobody matches.");
  await api(gm, "shareReason", shared);
  await expect(names(people)).toHaveText([MARTA]);
  await api(gm, "shareReason", shared, false);
  await expect(names(people)).toHaveCount(0);
});

test("an empty page says what it is for, and a name opens a page only for a GM", async ({ table }) => {
  const [gm, player] = [await table.join(), await table.join("Player1")];
  const people = await openPeople(player);
  await expect(people.locator(".aff-empty")).toContainText("Everyone you meet is remembered here");
  await expect(people.getByRole("searchbox")).toHaveCount(0);
  await api(gm, "introduce", MARTA);
  await expect(names(people)).toHaveText([MARTA]);
  expect(await people.innerHTML()).not.toMatch(/Actor_|data-affinity="visit"/);

  await button(await openBoard(gm), "What players know").click();
  await windowOf(gm, "people").getByRole("button", { name: MARTA, exact: true }).click();
  await expect(personWindow(gm)).toContainText(MARTA);
});

test("a note that is being typed outlives a change that redraws the page", async ({ table }) => {
  const [gm, player] = [await table.join(), await table.join("Player1")];
  await api(gm, "introduce", MARTA);
  const people = await openPeople(player);
  const note = people.getByLabel(`Your notes on ${MARTA}`);
  await note.pressSequentially("Half a");
  await advance(gm, DAY);
  await api(gm, "introduce", SILAS);
  await expect(names(people)).toHaveText([SILAS, MARTA]);
  await player.keyboard.type(" thought");
  await expect(note).toHaveValue("Half a thought");
});

test.describe("on a laptop's screen", () => {
  test.use({ viewport: { width: 1280, height: 640 } });

  test("1,500 people fit: a page at a time, with the search always in view", async ({ table }) => {
    test.slow();
    const gm = await table.join();
    await gm.evaluate(async () => {
      const data = Array.from({ length: 1500 }, (_, index) => ({ name: `Villager ${index + 1}`, type: "npc" }));
      await Actor.createDocuments(data);
    });
    const board = await openBoard(gm);
    await board.locator("[data-affinity=selectAll]").check();
    await button(board, "Introduce").click();
    await expect(button(board, /^Undo/)).toBeEnabled({ timeout: 60_000 });
    const people = await openPeople(await table.join("Player1"));
    await expect(names(people)).toHaveCount(20);
    await expect(people).toBeInViewport({ ratio: 1 });
    await button(people.getByRole("region", { name: "People" }), /more/).click();
    await expect(names(people)).toHaveCount(40);
    await expect(people.getByRole("searchbox")).toBeInViewport({ ratio: 1 });
    await people.getByRole("searchbox").fill("1499");
    await expect(names(people)).toHaveText(["Villager 1499"]);
  });
});
