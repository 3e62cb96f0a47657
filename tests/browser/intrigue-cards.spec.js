// What an intrigue adds to cards: aliases, hidden facts, a lie's claim and promises. None of it is for players but the alias.
import { expectNoViolations } from "./axe.js";
import { chooseInMenu } from "./editor.js";
import { dice, expect, messages, openSheet, say, settled, target, test } from "./table.js";
import {
  api,
  button,
  card,
  closeWindow,
  edit,
  expectStanding,
  markup,
  MARTA,
  openPeople,
  personWindow,
  rollButton,
  told,
  unfold,
  windowOf,
} from "./ui.js";

const LADY = "Lady Rosznar";
const GM_ONLY = /Sees through|Make it an alias|What was claimed|Make a promise|Hidden from/i;

let gm, player;

/** Marta hates Aria, whose player has targeted her. */
test.beforeEach(async ({ table }) => {
  [gm, player] = [
    await table.join("Gamemaster", { system: "dnd5e" }),
    await table.join("Player1", { system: "dnd5e" }),
  ];
  await api(gm, "set", MARTA, "Aria", "hostile");
  await target(player, MARTA);
});

/** Has the player roll a skill from Aria's sheet, and gives the GM's card for it. */
async function roll(skill, face = 19) {
  await settled(gm, player);
  const count = await messages(gm).count();
  const sheet = await openSheet(player, "Aria");
  await dice(player, [face]);
  await rollButton(sheet, skill).click();
  await expect(messages(gm)).toHaveCount(count + 1);
  await closeWindow(sheet);
  return messages(gm).nth(count);
}

const degreeTowardLady = () =>
  gm.evaluate(
    async ([npc, alias]) => {
      const subject = { alias, of: game.actors.getName("Aria") };
      return (await game.modules.get("npc-affinity").api.get(game.actors.getName(npc), subject)).degree;
    },
    [MARTA, LADY],
  );

const renameToken = (name, to) =>
  gm.evaluate(
    ([name, to]) =>
      canvas.scene.tokens
        .getName(name)
        .update({ name: to })
        .then(() => null),
    [name, to],
  );

const factsKnown = async () => (await api(player, "facts", MARTA)).map(({ text }) => text);

async function expectPlayerNotShown(pattern = GM_ONLY) {
  await settled(gm, player);
  expect(await markup(player)).not.toMatch(pattern);
}

test("both seats see who is worn, and the GM alone is offered to see through it, at a stated cost", async () => {
  await api(gm, "wearAlias", "Aria", LADY);
  const check = await roll("per");
  await button(check, "Apply").click();
  await expect.poll(degreeTowardLady).toBe("positive");
  for (const seat of [gm, player]) await expect(card(seat)).toContainText(`Aria as ${LADY}`);
  await expect(check).toContainText("Hostile → Enraged toward Aria");
  await expectNoViolations(gm);
  await expectPlayerNotShown();
  const playersCard = await card(player).locator(".aff-card").innerHTML();

  await button(check, "Sees through it").dblclick();
  await expectStanding(gm, MARTA, "Aria", { permanent: "enraged" });
  await expect(button(check, "Sees through it")).toBeDisabled();
  await settled(gm, player);
  expect(await card(player).locator(".aff-card").innerHTML()).toBe(playersCard);

  const later = await roll("itm");
  await expect(later).toContainText("toward Aria");
  await expect(button(later, "Sees through it")).toHaveCount(0);

  await button(check, `Undo: ${MARTA} does not see through ${LADY}`).click();
  await expectStanding(gm, MARTA, "Aria", { permanent: "hostile" });
  await expect.poll(degreeTowardLady).toBe("positive");
  await expect(button(check, "Sees through it")).toBeEnabled();
});

test("another name on the token becomes an alias in one click, which an applied lie then counts for", async () => {
  await expect(await roll("per")).not.toContainText("The token is named");
  await renameToken("Aria", LADY);
  const check = await roll("dec", 20);
  await expect(check).toContainText(`The token is named “${LADY}”.`);
  await expectPlayerNotShown();
  await button(check, "Apply").click();
  await check.getByLabel("What was claimed?").fill("I own the dye works");
  await gm.keyboard.press("Enter");
  await expectStanding(gm, MARTA, "Aria", { degree: "dislike", lies: 1 });

  await button(check, "Make it an alias").dblclick();
  await expect(card(player)).toContainText(`Aria as ${LADY}`);
  await expectStanding(gm, MARTA, "Aria", { degree: "hostile", lies: 0 });
  await expect.poll(degreeTowardLady).toBe("positive");
  await expect(check.getByLabel("What was claimed?")).toHaveValue("I own the dye works");

  await button(check, "Undo the alias").click();
  await expect(button(check, "Make it an alias")).toBeVisible();
  await expectStanding(gm, MARTA, "Aria", { degree: "dislike", lies: 1 });
  await expect(card(player).locator(".aff-card")).not.toContainText(LADY);
});

test("an Insight card offers three hidden facts at a time, and one click tells one of them", async () => {
  await gm.evaluate(async (name) => {
    for (const text of ["Waters the ale", "Hides a deserter", "Reads the guests' letters", "Owes Silas money"])
      await game.modules.get("npc-affinity").api.addFact(game.actors.getName(name), { label: "Secret", text });
  }, MARTA);
  await api(gm, "introduce", MARTA);
  await renameToken("Aria", LADY);
  const insight = await roll("ins");
  const facts = insight.getByRole("group", { name: "Hidden from Aria" });
  await expect(insight).toContainText("Tell the player: Hostile");
  await button(insight, "Make it an alias").click();
  await expect(insight).toContainText("Tell the player: Neutral");
  await expect(facts.getByRole("listitem")).toHaveCount(3);
  await button(facts, "1 more").click();
  await expectNoViolations(gm);

  const reveal = facts.getByRole("listitem").filter({ hasText: "deserter" }).getByRole("button").first();
  await reveal.hover();
  const place = await reveal.boundingBox();
  await reveal.dblclick();
  await expect.poll(factsKnown).toEqual(["Hides a deserter"]);
  await expect(button(facts, "Takes back")).toBeVisible();
  expect((await reveal.boundingBox()).y).toBe(place.y);
  await expect(facts.getByRole("listitem")).toHaveCount(4);
  await expect(await openPeople(player)).toContainText("Hides a deserter");
  await expectPlayerNotShown(/Waters the ale|letters|Owes Silas/);
  await expectPlayerNotShown();

  await button(facts, "Takes back").click();
  await expect.poll(factsKnown).toEqual([]);
  await button(insight, "Undo the alias").click();
  await expect(insight).toContainText("Tell the player: Hostile");
});

test("a lie's card asks what was claimed, which is then in the history and the open lies, whatever its grade", async () => {
  const claim = "We are the king's tasters";
  const check = await roll("dec", 20);
  await button(check, "Apply").click();
  const field = check.getByLabel("What was claimed?");
  await field.fill("x".repeat(5000));
  await field.press("Enter");
  await told(gm, "and this one has 5000");
  await expect(field).toHaveValue("x".repeat(5000));
  await field.fill(claim);
  await field.press("Enter");
  await expectNoViolations(gm);
  await expectPlayerNotShown(/tasters|What was claimed/);

  const sheet = await openSheet(gm, MARTA);
  const editor = await edit(sheet, "Aria");
  await expect(editor).toContainText(claim);
  await expect(button(editor, "Found out")).toBeVisible();
  await button(editor, "Close").click();
  await closeWindow(sheet);

  await unfold(check);
  await button(check, "Failure").last().click();
  await expectStanding(gm, MARTA, "Aria", { degree: "hostile" });
  await unfold(check);
  await expect(field).toHaveValue(claim);
  const [latest] = await gm.evaluate(
    (name) =>
      game.modules
        .get("npc-affinity")
        .api.log({ npc: game.actors.getName(name), all: true, text: "tasters" })
        .then((rows) => rows.map(({ reason }) => reason)),
    MARTA,
  );
  expect(latest).toBe(claim);
});

test("a lie to a crowd has one claim, and one listener can see through the alias", async () => {
  await api(gm, "wearAlias", "Aria", LADY);
  await target(player, "Old Brannoc", { shift: true });
  const speech = await roll("dec", 20);
  await button(speech, "Apply").click();
  await speech.getByLabel("What was claimed?").fill("The duke is dead");
  await gm.keyboard.press("Enter");
  const claims = async () => (await api(gm, "log")).filter(({ reason }) => reason === "The duke is dead").length;
  await expect.poll(claims).toBe(2);

  await expect(button(speech, "Sees through it")).toHaveCount(0);
  await speech.getByLabel("Details for Old Brannoc").click();
  await button(speech, "Sees through it").click();
  await expectStanding(gm, "Old Brannoc", "Aria", { permanent: "negative" });
  await expectStanding(gm, MARTA, "Aria", { permanent: "hostile" });
  await expectPlayerNotShown();
});

test("a promise is made from a card, in the name that was given, and undone there", async () => {
  await api(gm, "wearAlias", "Aria", LADY);
  const check = await roll("per");
  await button(check, `Make a promise with ${MARTA}`).click();
  const dialog = gm.locator("[id^=npc-affinity-promise]");
  await expect(dialog.getByLabel("Who owes it").locator(":checked")).toContainText(LADY);
  await expect(dialog.getByLabel("To whom").locator(":checked")).toHaveText(MARTA);
  await dialog.getByLabel("What is promised").fill("Find her brother");
  await gm.keyboard.press("Enter");
  const promises = async () => (await api(gm, "promises")).map(({ text }) => text);
  await expect.poll(promises).toEqual(["Find her brother"]);
  await expect(check).toContainText("Promise: Find her brother");
  await expectPlayerNotShown(/her brother|Make a promise/);

  await check.locator("[data-affinity=undoPromised]").click();
  await expect.poll(promises).toEqual([]);
  await check.locator("[data-affinity=redoPromised]").click();
  await expect.poll(promises).toEqual(["Find her brother"]);
});

test("telling a stranger's name offers their occupation, wants and open factions, and no secret", async () => {
  await gm.evaluate(async (name) => {
    const [{ api }, marta] = [game.modules.get("npc-affinity"), game.actors.getName(name)];
    await api.importData(`Name,Occupation,Wants\n${name},Brewer,A quiet life`);
    await api.joinFaction(marta, "Guild");
    await api.joinFaction(marta, "Lantern", { secret: true });
    await api.addFact(marta, { label: "Secret", text: "Waters the ale" });
    await marta.update({ "ownership.default": 0 });
    await canvas.scene.tokens.getName(name).update({ displayName: 0 });
  }, MARTA);
  const check = await roll("per");
  await button(check, "Apply").click();
  const facts = check.getByRole("group", { name: "Hidden from Aria" });
  await expect(check.locator("[data-affinity=tellName]")).toBeVisible();
  await expect(facts).toHaveCount(0);
  await check.locator("[data-affinity=tellName]").click();
  await expect(facts.getByRole("listitem")).toContainText(["Brewer", "A quiet life", "Guild"]);
  await expect(check).not.toContainText(/Lantern|Waters/);
  const people = await openPeople(player);
  await expect(people).toContainText(MARTA);
  await expectPlayerNotShown(/Brewer|quiet life|Guild/);
  await facts.getByRole("listitem").first().getByRole("button").first().click();
  await expect(people).toContainText("Brewer");
  await expectPlayerNotShown(/quiet life|Guild/);
});

test("a deed that only names someone is done under the alias, and is a line in their history", async () => {
  await api(gm, "wearAlias", "Aria", LADY);
  await target(gm, "Old Brannoc");
  await say(gm, "/deed Aria heard his story");
  const dialog = windowOf(gm, "deed");
  await expect(dialog).toContainText(`as ${LADY}`);
  await expect(dialog).toContainText("The deed goes into their history.");
  await button(dialog, "Record").click();
  await expect(card(gm)).toContainText(
    new RegExp(`Aria heard his story.*Aria as ${LADY}.*Old Brannoc does not move`, "s"),
  );
  await expectPlayerNotShown(/heard his story/);

  const sheet = await openSheet(gm, "Old Brannoc");
  await chooseInMenu(await edit(sheet, `Aria as ${LADY}`), "History");
  await expect(personWindow(gm).getByLabel("Reason for Deed")).toHaveValue("Aria heard his story");
  await closeWindow(personWindow(gm));
  await closeWindow(sheet);
  await button(card(gm), "Undo the deed").click();
  await expect(card(gm)).toContainText("Undone.");
});
