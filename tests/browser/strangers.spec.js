// Strangers and disguises at the table: the GM's one click to tell more, and names that players type or read in links.
import { openJournal, preparedDeed, writeJournal } from "./journal.js";
import { openFromHeader } from "./sheet-header.js";
import { dice, expect, messages, openSheet, say, settled, target, test } from "./table.js";
import {
  api,
  button,
  card,
  expectStanding,
  fromMenu,
  known,
  markup,
  openBoard,
  openPeople,
  openPerson,
  openTab,
  windowOf,
} from "./ui.js";

const DUKE = "Duke Varro (Beggar)";
const READ = { default: 2 };
const twoSeats = async (table) => [await table.join(), await table.join("Player1")];

/** Makes an NPC on whom players have no permission and, given its look, a token. */
const addNpc = (gm, name, look) =>
  gm.evaluate(
    async ([name, look]) => {
      const { id } = await Actor.create({ name, type: "npc", img: "sandbox/art/silas.svg" });
      const token = { actorId: id, actorLink: true, x: 100, y: 600, texture: { src: "sandbox/art/beggar.svg" } };
      if (look) await canvas.scene.createEmbeddedDocuments("Token", [{ ...token, name, ...look }]);
    },
    [name, look],
  );

async function check(player, line = "") {
  const count = await messages(player).count();
  await dice(player, [9, 9]);
  await say(player, `/social diplomacy ${line}`);
  await expect(messages(player)).toHaveCount(count + 1);
  await expect(card(player)).toContainText("Success");
}

const paragraphs = (sheet) => sheet.locator(".journal-page-content > p");

test("Duke Varro (Beggar) stays a beggar on every card, page, link and recap until he is unmasked", async ({
  table,
}) => {
  const [gm, player] = await twoSeats(table);
  await addNpc(gm, DUKE, { name: "Beggar", displayName: 30 });
  await api(gm, "joinFaction", DUKE, "The Court");
  const handout = "<p>The city is ruled by @Affinity[Duke Varro].</p><p>Ask @Affinity[Beggar].</p>";
  await writeJournal(gm, "Handout", { City: handout }, READ);
  await check(player, "vs beggar");
  await api(gm, "recordDeed", {
    text: "Saved the heir",
    shared: true,
    effects: [{ who: { faction: "The Court" }, steps: 1 }],
  });

  const board = await openTab(gm, "Chronicle");
  await button(board, "Recap").first().click();
  const recap = windowOf(gm, "recap");
  await recap.locator("[data-affinity=audience]").selectOption({ label: "Aria" });
  const recapText = () =>
    recap.evaluate((window) => window.innerText + (window.querySelector("textarea")?.value ?? ""));
  await expect.poll(recapText).toMatch(/Beggar/);
  expect(await recapText()).not.toMatch(/Varro|Beggar.*Saved the heir/s);

  const sheet = await openJournal(player, "Handout");
  await expect(paragraphs(sheet)).toHaveText([/ruled by Someone\s*\./, /Ask Beggar\s*\./]);
  const people = await openPeople(player);
  await expect(known(people, "Beggar")).not.toContainText("Saved the heir");
  await expect(card(player)).toContainText("Beggar");
  expect(await markup(player)).not.toMatch(/Varro/);

  await api(gm, "unmask", DUKE);
  await expect(paragraphs(sheet).first()).toContainText(`ruled by ${DUKE}`);
  await expect(paragraphs(sheet).last()).toContainText(`Ask ${DUKE}`);
  await expect(known(people, DUKE)).toContainText("Saved the heir");
  await expect(messages(player).first()).toContainText(DUKE);
  await expect.poll(recapText).toMatch(/Varro.*Saved the heir/s);
});

test("a link to someone whom players know reads the same whether or not they have a disguise", async ({ table }) => {
  const [gm, player] = await twoSeats(table);
  await addNpc(gm, DUKE, { displayName: 30 });
  await api(gm, "giveReading", DUKE, "Aria", { degree: "friendly" });
  await writeJournal(gm, "Handout", { City: "<p>@Affinity[Duke Varro]</p><p>@Affinity[Beggar]</p>" }, READ);
  await gm.evaluate(async (name) => void (await canvas.scene.tokens.getName(name).update({ name: "Beggar" })), DUKE);
  await settled(gm, player);
  await expect(paragraphs(await openJournal(player, "Handout"))).toHaveText([`${DUKE} Friendly Aria`, "Someone"]);
});

test("a link to a disguise, and a check about it, never give the true name to those who know both", async ({
  table,
}) => {
  const [gm, player] = await twoSeats(table);
  await addNpc(gm, DUKE, { displayName: 30 });
  await api(gm, "introduce", DUKE);
  await gm.evaluate(async (name) => void (await canvas.scene.tokens.getName(name).update({ name: "Beggar" })), DUKE);
  await api(gm, "introduce", DUKE);
  await writeJournal(gm, "Handout", { City: "<p>@Affinity[Beggar]</p>" }, READ);
  await settled(gm, player);
  await say(player, "/social diplomacy vs beggar about duke");
  await expect(card(player)).toContainText(`speaking for ${DUKE}`);
  const name = (await openPerson(await openSheet(gm, DUKE), "Players")).getByLabel("Known as").last();
  await name.fill("Old Tom");
  await name.press("Enter");
  await expect(paragraphs(await openJournal(player, "Handout"))).toHaveText("Old Tom");
});

test("an NPC's Chemistry and a reading offer to tell a stranger's name too", async ({ table }) => {
  const gm = await table.join();
  await addNpc(gm, "Odile", {});
  await api(gm, "rollChemistry", "Odile", "Aria");
  await api(gm, "giveReading", "Odile", "Aria");
  await expect(button(messages(gm), "Tell name")).toHaveCount(2);
  await button(card(gm), "Tell name").click();
  await expect(button(messages(gm), "Tell name")).toHaveCount(0);
});

test("a player who types a name that they have only heard learns nothing", async ({ table }) => {
  const [gm, player] = await twoSeats(table);
  await addNpc(gm, "Duke Varro");
  await settled(gm, player);
  for (const name of ["duke varr", "earl nobody"]) await say(player, `/social diplomacy vs ${name}`);
  await expect.poll(() => player.evaluate(() => sandbox.notifications.length)).toBe(2);
  const [heard, invented] = await player.evaluate(() => sandbox.notifications.map(({ message }) => message));
  expect(heard.replace("duke varr", "earl nobody")).toBe(invented);
  await expect(messages(player)).toHaveCount(0);
  await expect(await openPeople(player)).toContainText("has not met anyone");
});

test("the GM tells a stranger's name, and then that it is no disguise, with one click each", async ({ table }) => {
  const [gm, player] = await twoSeats(table);
  await addNpc(gm, "Odile the Spy", { name: "Odile" });
  await writeJournal(gm, "Handout", { City: "<p>@Affinity[Odile the Spy]</p>" }, READ);
  await target(player, "Odile");
  await check(player);
  await expect(card(player)).toContainText("A stranger");
  const link = paragraphs(await openJournal(player, "Handout"));
  const people = await openPeople(player);
  await expect(known(people, "A stranger").locator("img")).toHaveAttribute("src", /beggar\.svg/);
  expect(await markup(player)).not.toMatch(/Odile|Tell name/);

  await button(card(gm), "Tell name").click();
  await expect(card(player)).toContainText("Odile");
  await expect(known(people, "Odile")).toBeVisible();
  await expect(link).toHaveText("Someone");
  await button(card(gm), "This is no disguise").click();
  await expect(link).toHaveText("Odile");

  await button(card(gm), /Takes back.*No disguise/).click();
  await expect(link).toHaveText("Someone");
  const window = await openPerson(await openSheet(gm, "Odile the Spy"), "Players");
  await button(window, "Undo: Name told").click();
  await expect(card(player)).toContainText("A stranger");
});

test("a roll that the GM applies to someone without a token offers to introduce them and tell the result", async ({
  table,
}) => {
  const [gm, player] = await twoSeats(table);
  await addNpc(gm, "Odo the Ferryman");
  await dice(player, [9, 9]);
  await say(player, "/r 2d10");
  await settled(player, gm);
  await fromMenu(gm, "Use as a social check");
  await card(gm).locator("[data-affinity=addNpc]").selectOption("*");
  await windowOf(gm, "picker").getByRole("searchbox").fill("odo");
  await gm.keyboard.press("Enter");
  await button(card(gm), /^(Apply|Success)$/).click();
  await expectStanding(gm, "Odo the Ferryman", "Aria", { degree: "positive" });
  const people = await openPeople(player);
  await settled(gm, player);
  expect(await markup(player)).not.toMatch(/Odo|Success/);

  await button(card(gm), /^Introduce$/).click();
  await expect(card(player)).toContainText(/Odo the Ferryman\s*Success/);
  await expect(known(people, "Odo the Ferryman")).toContainText("Last met today");
  await button(card(gm), /Takes back.*Introduce/).click();
  await expect(card(player)).not.toContainText("Odo");
  await expect(people).toContainText("has not met anyone");
});

test("a command asks which guard, and moves only that one", async ({ table }) => {
  const [gm, player] = await twoSeats(table);
  await dice(player, [9, 9]);
  await say(player, "/social intimidation vs guard");
  const picker = windowOf(player, "picker");
  await expect(picker.locator("[data-affinity=pick]")).toHaveText(["Door Guard", "Bar Guard"]);
  await button(picker, "Bar Guard").click();
  await expectStanding(gm, "Bar Guard", "Aria", { resentful: true });
  for (const other of ["Door Guard", "Guard"]) await expectStanding(gm, other, "Aria", { resentful: false });

  await say(gm, "/affinity hostile guard");
  await expect(windowOf(gm, "picker")).toContainText("Guard: the actor, and so all its tokens");
  await button(windowOf(gm, "picker"), "Close window").click();
  await expect(gm.locator("#notifications")).toContainText("“guard” fits more than one");
  await expectStanding(gm, "Guard", "Aria", { permanent: "neutral" });
});

test("a player's lists have each appearance that they know, as if it were another person", async ({ table }) => {
  const [gm, player] = await twoSeats(table);
  await addNpc(gm, DUKE, { displayName: 30 });
  await api(gm, "introduce", DUKE);
  await gm.evaluate(async (name) => void (await canvas.scene.tokens.getName(name).update({ name: "Beggar" })), DUKE);
  await api(gm, "rollChemistry", "Aria", DUKE);
  await settled(gm, player);
  await say(player, "/chemistry");
  const dialog = windowOf(player, "chemistry");
  await dialog.locator("[data-affinity=subject]").selectOption("*");
  const choices = windowOf(player, "picker").locator("[data-affinity=pick]").filter({ hasText: "Beggar" });
  await expect(choices).toHaveText(["Beggar", DUKE]);
  expect(new Set(await choices.evaluateAll((all) => all.map(({ value }) => value))).size).toBe(2);
  await choices.last().click();
  await button(dialog, "Roll").click();
  await expect(card(player)).toContainText(DUKE);
  await expect(messages(player).first()).not.toContainText("Varro");
  const page = await openFromHeader(await openSheet(player, "Aria"));
  await expect(page.locator(".aff-person > .aff-name")).toHaveText(["Beggar", DUKE]);
});

test("players learn that someone is gone when the GM tells them", async ({ table }) => {
  const [gm, player] = await twoSeats(table);
  await api(gm, "introduce", "Old Brannoc");
  await api(gm, "mark", "Old Brannoc", { gone: true });
  await settled(gm, player);
  const people = await openPeople(player);
  await expect(button(known(people, "Old Brannoc"), "Talk to")).toBeVisible();
  const window = await openPerson(await openSheet(gm, "Old Brannoc"), "Players");
  await button(window, "Tell the players they are dead or departed").click();
  await expect(known(people, "Old Brannoc")).toHaveCount(0);
  await button(window, "Undo: Players told").click();
  await expect(known(people, "Old Brannoc")).toBeVisible();
});

test("a deed that formatting has cut in pieces is whole for the GM, and none of it is there for a player", async ({
  table,
}) => {
  const [gm, player] = await twoSeats(table);
  const deeds = [
    "@Deed[Marta -1]{The <strong>secret</strong> deed 0}",
    "@Deed[Marta -1]{The secret<br>deed 1}",
    "@Deed[<em>Marta</em> -1]{The secret deed 2}",
    "<b>@Deed</b>[Marta -1]{The secret deed 3}",
    "@Deed[Marta -1]<b>{The secret deed 4}</b>",
    "<b>@Deed[Marta -1]{The secret</b> deed 5}",
    "@Deed[Marta -1]{The secret</p><p>deed 6}",
    "@Deed[@Actor[Marta the Innkeeper] -1]{The secret deed 7}",
  ];
  const others = "<p>Write to a@<b>b</b>.</p><p>@Deed[Marta -1]{A <b>secret</b> left open</p><p>The end.</p>";
  await writeJournal(
    gm,
    "Handout",
    { City: deeds.map((deed) => `<p>Before ${deed} after.</p>`).join("") + others },
    READ,
  );
  const page = (await openJournal(player, "Handout")).locator(".journal-page-content");
  await expect(page).toHaveText(`${"Before after.".repeat(deeds.length)}Write to a@b.The end.`);
  expect(await page.innerHTML()).not.toMatch(/secret|Marta/);
  const sheet = await openJournal(gm, "Handout");
  for (const index of deeds.keys())
    await expect(button(preparedDeed(sheet, `The secret deed ${index}`), "Record")).toBeEnabled();
});

test("the board finds an NPC by occupation and by faction, and any search by a name without its accents", async ({
  table,
}) => {
  const gm = await table.join();
  await api(gm, "importData", "Name,Role,Faction\nÉloïse,Moneylender,Café Society", { create: true });
  const board = await openBoard(gm);
  for (const typed of ["moneylender", "cafe", "eloise money"]) {
    await board.getByRole("searchbox").fill(typed);
    await expect(board).toContainText("Éloïse");
    await expect(board).not.toContainText("Old Brannoc");
  }
});

test("the GM of an old world says with a click which short names are no disguise, or that none is", async ({
  table,
}) => {
  const [gm, player] = await twoSeats(table);
  await gm.evaluate(async () => {
    const names = { "Marta the Innkeeper": "Marta", "Old Brannoc": "Brannoc", "Silas the Fence": "Silas" };
    const met = Object.entries(names).map(([actor, name]) => [
      `Actor_${game.actors.getName(actor).id}`,
      [{ v: 2, value: [{ name, img: null, time: 0, how: "check" }] }],
    ]);
    await game.actors.getName("Aria").setFlag("npc-affinity", "met", Object.fromEntries(met));
  });
  const people = await openPeople(player);
  const portraits = people.locator(".aff-known img");
  await expect(button(card(gm), "This is no disguise")).toHaveCount(3);
  await expect(known(people, "Marta")).toBeVisible();
  await expect(portraits).toHaveCount(0);
  await button(card(gm), "This is no disguise").first().click();
  await expect(portraits).toHaveCount(1);
  await button(card(gm), "None is a disguise").click();
  await expect(portraits).toHaveCount(3);
  await button(card(gm), "Undo").click();
  await expect(portraits).toHaveCount(1);
  await expect(messages(player)).toHaveCount(0);
});
