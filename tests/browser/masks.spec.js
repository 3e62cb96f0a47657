// What players are told of who someone is.
import { CAST, fillCampaign } from "./campaign.js";
import { dice, expect, messages, openSheet, reload, say, settled, target, test } from "./table.js";
import {
  answer,
  api,
  button,
  card,
  edit,
  expectStanding,
  known,
  markup,
  MARTA,
  openGrid,
  openPeople,
  openPerson,
  rollButton,
  setting,
  told,
  unfold,
  windowOf,
} from "./ui.js";

const NOBLE = "Duke Veyron";
const BEGGAR = "Old Beggar";
const SECRETS = /Veyron|silas\.svg|nobleActorId0000|Plot Thickens/;

const twoSeats = async (table, system) => [
  await table.join("Gamemaster", { system }),
  await table.join("Player1", { system }),
];

const placeNoble = (gm, token = {}) =>
  gm.evaluate(
    async ([name, token]) => {
      await game.actors.getName("Silas the Fence").delete();
      const data = { _id: "nobleActorId0000", name, type: "npc", img: "sandbox/art/silas.svg" };
      const { id } = await Actor.create(data, { keepId: true });
      const disguise = { name: "Old Beggar", texture: { src: "sandbox/art/beggar.svg" }, displayName: 30 };
      await canvas.scene.createEmbeddedDocuments("Token", [
        { actorId: id, actorLink: true, x: 100, y: 600, ...disguise, ...token },
      ]);
    },
    [NOBLE, token],
  );

const changeScene = (gm) =>
  gm.evaluate(
    async () => void (await (await Scene.create({ name: "The Plot Thickens", navName: "Palace" })).activate()),
  );

test("a noble who is met as a beggar stays one through a new scene, a deleted token and a reload, until unmasked", async ({
  table,
}) => {
  const [gm, player] = await twoSeats(table);
  await placeNoble(gm);
  await target(player, BEGGAR);
  await dice(player, [9, 9]);
  await say(player, "/social diplomacy");
  const roll = messages(player).first();
  let people = await openPeople(player);

  async function expectBeggar() {
    await settled(gm, player);
    await expect(roll).toContainText(BEGGAR);
    await expect(people.locator(".aff-known")).toHaveText([/Old Beggar.*Last met today, at The Gilded Goose/s]);
    await expect(known(people, BEGGAR).locator("img")).toHaveAttribute("src", /beggar\.svg/);
    expect(await markup(player)).not.toMatch(SECRETS);
  }
  await expectBeggar();
  await expect(messages(gm).first()).toContainText(NOBLE);
  await changeScene(gm);
  await expectBeggar();
  await gm.evaluate(() => game.scenes.getName("The Gilded Goose").tokens.getName("Old Beggar").delete());
  await expectBeggar();
  await reload(player);
  people = await openPeople(player);
  await expectBeggar();

  await button(people, "Talk to Old Beggar").click();
  await expect(windowOf(player, "check")).toContainText(BEGGAR);
  expect(await markup(player)).not.toMatch(SECRETS);
  await button(windowOf(player, "check"), "Roll").click();
  await expect(messages(player)).toHaveText([/Old Beggar/, /Old Beggar/]);
  expect(await markup(player)).not.toMatch(SECRETS);

  const editor = await edit(await openSheet(gm, NOBLE), "Aria");
  await expect(editor).toContainText("Known as Old Beggar");
  await button(editor, "Unmask").click();
  await expect(card(player)).toContainText(/Duke Veyron\s*Unmasked. You knew them as Old Beggar/);
  await expect(roll).toContainText(NOBLE);
  await expect(known(people, NOBLE).locator("img")).toHaveAttribute("src", /silas\.svg/);
  await expect(editor).not.toContainText("Known as");

  await button(card(gm), "Undo").click();
  await expect(card(player)).toContainText("The GM has taken this back.");
  await expect(roll).toContainText(BEGGAR);
  expect(await markup(player)).not.toMatch(SECRETS);
});

test("the GM introduces someone, edits what they are known as, and takes a meeting back", async ({ table }) => {
  const [gm, player] = await twoSeats(table);
  await placeNoble(gm);
  const people = await openPeople(player);
  await expect(people).toContainText("Aria has not met anyone yet.");
  const window = await openPerson(await openSheet(gm, NOBLE), "Players");
  await expect(window.getByLabel("Known as")).toHaveValue(BEGGAR);

  await button(window, "Introduce").click();
  await expect(known(people, BEGGAR)).toBeVisible();
  await window.getByLabel("Known as").fill("<b>Rags</b>");
  await window.getByLabel("Known as").press("Enter");
  await window.getByLabel("Portrait").selectOption("None");
  await expect(known(people, "<b>Rags</b>").locator("[data-initials]")).toBeVisible();
  await button(window, /^Undo/).click();
  await expect(known(people, "<b>Rags</b>").locator("img")).toBeVisible();

  await window.getByLabel("Aria has met them").uncheck();
  await expect(people).toContainText("Aria has not met anyone yet.");
  await button(window, "Open People we know, as Borin sees it").click();
  await expect(known(windowOf(gm, "people"), "<b>Rags</b>")).toBeVisible();
  expect(await markup(player)).not.toMatch(SECRETS);
});

for (const [kind, prepare] of Object.entries({
  hidden: (gm) => placeNoble(gm, { hidden: true }),
  "off the map": async (gm) => {
    await placeNoble(gm);
    await gm.evaluate(() => canvas.scene.tokens.getName("Old Beggar").delete());
  },
  blind: async (gm) => {
    await placeNoble(gm);
    const sheet = await openSheet(gm, NOBLE);
    const window = await openPerson(sheet, "Details");
    await window.getByLabel("Players cannot see their dice").check();
    for (const each of [window, sheet]) await button(each, "Close window").click();
  },
})) {
  test(`an NPC who is ${kind}, and whom the GM adds to a roll, leaves no trace on the player's card`, async ({
    table,
  }) => {
    const [gm, player] = await twoSeats(table, "dnd5e");
    await setting(gm, "playersSee", "degree");
    await prepare(gm);
    await target(player, MARTA);
    await dice(player, [20]);
    await rollButton(await openSheet(player, "Aria"), "per").click();
    await expect(button(card(gm), "Apply")).toBeVisible();

    await unfold(card(gm));
    await card(gm).locator("details [data-affinity=addNpc]").selectOption("Someone else…");
    await button(windowOf(gm, "picker"), NOBLE).click();
    await button(card(gm), "Apply").click();
    await expectStanding(gm, NOBLE, "Aria", { degree: "positive" });
    await settled(gm, player);
    await expect(card(player).locator(".aff-card")).toHaveText(/^\s*Marta the Innkeeper\s*Success\s*Positive\s*$/);
    await expect((await openPeople(player)).locator(".aff-known")).toHaveText([/Marta/]);
    expect(await markup(player)).not.toMatch(SECRETS);
  });
}

test("a name that pf2e hides is in no dialog, card or list", async ({ table }) => {
  const [gm, player] = await twoSeats(table, "pf2e");
  await gm.evaluate(() => game.settings.set("pf2e", "metagame_tokenSetsNameVisibility", true));
  await placeNoble(gm, { name: NOBLE, displayName: 0 });
  await target(player, NOBLE);
  await say(player, "/social");
  await expect(windowOf(player, "check")).toContainText("A stranger");
  expect(await markup(player)).not.toMatch(SECRETS);
  await button(windowOf(player, "check"), "Roll").click();
  await expect(card(player)).toContainText("A stranger");
  await rollButton(await openSheet(player, "Aria"), "diplomacy").click();
  await button(card(gm), "Apply").click();
  await expect(messages(player)).toHaveText([/A stranger/, /A stranger/]);
  await expect((await openPeople(player)).locator(".aff-known")).toHaveText([/A stranger/]);
  expect(await markup(player)).not.toMatch(SECRETS);
});

test("a true name finds nobody for a player, and a refusal names someone as they know them", async ({ table }) => {
  const [gm, player] = await twoSeats(table);
  await placeNoble(gm);
  await target(player, BEGGAR);
  await say(player, "/social diplomacy about Old Beggar");
  await told(player, "cannot be about");
  await say(player, "/chemistry Aria toward Veyron");
  await told(player, "No actor was found for “Veyron”");
  await say(player, "/chemistry Old Beggar toward Aria");
  await told(player, /Only an owner of Old Beggar|Only a GM/);
  expect(await markup(player)).not.toMatch(/Duke|silas\.svg|nobleActorId0000/);
});

test("a change to 200 NPCs introduces none of them, and Introduce only those chosen", async ({ table }) => {
  const gm = await table.empty().join();
  await fillCampaign(gm);
  await setting(gm, "playersSee", "degree");
  const player = await table.join("Player1");
  const people = await openPeople(player);
  const board = await openGrid(gm);
  await board.locator("[data-affinity=selectAll]").check();
  await board.getByRole("radio", { name: "Hostile" }).or(button(board, "Hostile")).first().click();
  await expect(board).toContainText(`${CAST.length} NPCs changed`, { timeout: 30_000 });
  await settled(gm, player);
  await expect(people).toContainText("Aria has not met anyone yet.");

  await board.locator("[data-affinity=selectAll]").uncheck();
  for (const name of CAST.slice(0, 2)) await board.getByLabel(`Select ${name}`).check();
  await button(board, "Introduce").click();
  await expect(people.locator(".aff-known")).toHaveText([/Alda Ashby.*Hostile/s, /Alda Barrow.*Hostile/s]);
  await button(board, /^Undo/).click();
  await answer(gm, "Undo");
  await expect(people).toContainText("Aria has not met anyone yet.");
});

test("someone who is met under two names is two people, each with their own reading, reasons and notes", async ({
  table,
}) => {
  const [gm, player] = [await table.join(), await table.join("Player2")];
  const SILAS = "Silas the Fence";
  await api(gm, "giveReading", SILAS, "Borin", { degree: "friendly" });
  const people = await openPeople(player);
  await people.getByLabel("Known to").selectOption("Borin");
  await people.getByLabel(`Your notes on ${SILAS}`).fill("Fences our loot");
  await people.getByRole("searchbox").focus();

  await gm.evaluate(
    (name) =>
      void canvas.scene.tokens.getName(name).update({ name: "Old Beggar", "texture.src": "sandbox/art/beggar.svg" }),
    SILAS,
  );
  await settled(gm);
  for (const character of ["Borin", "Cass"]) await api(gm, "giveReading", SILAS, character, { degree: "dislike" });
  await api(gm, "shareReason", await api(gm, "set", SILAS, "Borin", "hostile", { reason: "Kicked his bowl" }));
  await expect(known(people, BEGGAR)).toContainText(/Dislike.*Kicked his bowl/s);
  await expect(known(people, SILAS)).toContainText("Friendly");
  await expect(known(people, SILAS)).not.toContainText("bowl");
  await expect(people.getByLabel(`Your notes on ${SILAS}`)).toHaveValue("Fences our loot");
  await people.getByLabel("Known to").selectOption("Cass");
  await expect(people.locator(".aff-known")).toHaveCount(1);
  await expect(people.getByLabel(`Your notes on ${BEGGAR}`)).toHaveValue("");

  await api(gm, "unmask", SILAS);
  await people.getByLabel("Known to").selectOption("Borin");
  await expect(people.locator(".aff-known")).toHaveText([/Silas the Fence.*Kicked his bowl/s]);
  await expect(people.getByLabel(`Your notes on ${SILAS}`)).toHaveValue("Fences our loot");
});

test("a beggar who was only seen or heard of stays one in an open dialog and in a reading, when his token goes", async ({
  table,
}) => {
  const [gm, player] = await twoSeats(table);
  await placeNoble(gm);
  await gm.evaluate(
    ([npc, subject]) => {
      const named = (name) => game.actors.getName(name);
      return game.modules.get("npc-affinity").api.giveReading(named(npc), named("Aria"), { subject: named(subject) });
    },
    [MARTA, NOBLE],
  );
  await target(player, BEGGAR);
  await say(player, "/social");
  await expect(windowOf(player, "check")).toContainText(BEGGAR);
  await gm.evaluate(() => canvas.scene.tokens.getName("Old Beggar").delete());
  await windowOf(player, "check").getByLabel("Bonus").fill("2");
  await settled(gm, player);
  expect(await markup(player)).not.toMatch(SECRETS);
  await reload(player);
  await expect(known(await openPeople(player), MARTA)).toContainText("Toward Old Beggar");
});
