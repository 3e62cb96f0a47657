// `@Affinity[…]` and `@Deed[…]{…}` in journal pages and in chat.
import axe from "axe-core";
import { chooseInMenu } from "./editor.js";
import { editPage, fireDeed, openJournal, preparedDeed, writeJournal } from "./journal.js";
import { expect, openSheet, reload, say, settled, test } from "./table.js";
import {
  advance,
  api,
  button,
  card,
  edit,
  editor,
  expectStanding,
  markup,
  MARTA,
  setting,
  step,
  told,
  windowOf,
} from "./ui.js";

const [GUILD, SILAS, BURNED] = [{ faction: "Dyers' Guild" }, "Silas the Fence", "Burned the dye works"];
const [READ, OWN] = [{ default: 2 }, { default: 3 }];

const paragraphs = (lines) => lines.map((line) => `<p>${line}</p>`).join("");
const linesOf = (sheet) => sheet.locator(".journal-page-content > p");
const deedsIn = async (gm) =>
  new Set((await api(gm, "log")).filter(({ cause }) => cause === "deed").map(({ id }) => id));

async function prep(gm, lines, ownership) {
  await writeJournal(gm, "Prep", { Page: paragraphs(lines) }, ownership);
  return openJournal(gm, "Prep");
}

/** What a gesture puts on the clipboard. */
async function copied(page, copy) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate(() => navigator.clipboard.writeText(""));
  await copy();
  const read = () => page.evaluate(() => navigator.clipboard.readText());
  await expect.poll(read).not.toBe("");
  return read();
}

for (const core of [13, 14]) {
  test(`the demo's prep shows live degrees, opens the editor, and records a deed once, on v${core}`, async ({
    table,
  }) => {
    table.world = `demo-past-${crypto.randomUUID()}`;
    const gm = await table.join("Gamemaster", { core });
    let sheet = await openJournal(gm, "Tonight's prep");
    const marta = sheet.locator(".aff-link").first();
    await expect(marta).toHaveText(`${MARTA} Positive Cass Neutral Aria Negative Borin`);
    await marta.getByText("Neutral").dblclick();
    await step(editor(gm), "Friendly").click();
    await expect(marta).toHaveText(`${MARTA} Friendly`);
    await button(editor(gm), "Close").click();

    const before = (await deedsIn(gm)).size;
    let deed = preparedDeed(sheet, BURNED);
    await expect(deed).toContainText(
      /Dyers' Guild −2.*The Black Lantern \+1.*Town Watch −1\s+In a day.*the party.*Marta/s,
    );
    await button(deed, "Record").dblclick();
    await expect(button(deed, "Recorded")).toBeDisabled();
    await expect(marta).toHaveText(`${MARTA} Neutral`);
    expect((await deedsIn(gm)).size).toBe(before + 1);
    await expect(card(gm)).toContainText("News arrives");

    await reload(gm);
    sheet = await openJournal(gm, "Tonight's prep");
    deed = preparedDeed(sheet, BURNED);
    await expect(button(preparedDeed(sheet, "Stood watch over the dye works"), "Record")).toBeEnabled();
    await button(deed, "Undo").dblclick();
    await expectStanding(gm, MARTA, "Aria", { degree: "friendly" });
    await fireDeed(sheet, BURNED);
    await expectStanding(gm, GUILD, "Aria", { degree: "dislike" });
    await button(card(gm), "Undo the deed").click();
    await expect(button(deed, "Record")).toBeEnabled();
  });

  test(`a player reads only what they know, and nothing of a deed, on v${core}`, async ({ table }) => {
    const [gm, player] = [await table.join("Gamemaster", { core }), await table.join("Player1", { core })];
    await api(gm, "joinFaction", MARTA, "Lantern");
    await api(gm, "set", MARTA, "Aria", "hostile");
    await api(gm, "set", MARTA, "Borin", "devoted");
    await gm.evaluate(() => void Actor.create({ name: "Zorvath", type: "npc" }));
    const lines = ["@Affinity[Marta]", "@Affinity[Marta]{the landlady}", "@Affinity[Zorvath]", "@Affinity[Lantern]"];
    const source = [
      ...lines,
      "@Affinity[Qwerty]",
      "If @Deed[Zorvath -2; shared]{Killed the cat}",
      "@Deed[Zorvath -2, ",
    ];
    await prep(gm, source, READ);
    const sheet = await openJournal(player, "Prep");
    await expect(linesOf(sheet)).toHaveText([MARTA, "the landlady", "Someone", "Someone", "Someone", "If", ""]);
    const SECRETS = /Zorvath|Lantern|Qwerty|Killed|hostile|devoted|[-−]2\b|Actor[._]/i;
    expect(await sheet.locator(".journal-page-content").innerHTML()).not.toMatch(SECRETS);
    await expect(sheet.locator(".journal-page-content button")).toHaveCount(0);

    await setting(gm, "playersSee", "degree");
    await expect(linesOf(sheet).first()).toHaveText(`${MARTA} Hostile Aria`);
    await api(gm, "giveReading", MARTA, "Aria", { degree: "friendly" });
    await expect(linesOf(sheet).nth(1)).toHaveText("the landlady Friendly Aria");

    // What a system enriches on the GM's client, it may store and show to anyone.
    const enrich = (html) => foundry.applications.ux.TextEditor.implementation.enrichHTML(html, { secrets: true });
    const content = await gm.evaluate(enrich, paragraphs(source));
    expect(content.replace(/data-ticket="\w+"/g, "")).not.toMatch(SECRETS);
    await gm.evaluate((content) => void ChatMessage.create({ content }), content);
    await expect(card(player).locator("p")).toHaveText([
      "Someone",
      "the landlady",
      "Someone",
      "Someone",
      "Someone",
      "If",
      "",
    ]);
  });
}

test("no link joins a disguise to a true name, whoever writes it", async ({ table }) => {
  const [gm, player] = [await table.join(), await table.join("Player1")];
  const uuid = await gm.evaluate(async () => {
    const { id, uuid } = await Actor.create({ name: "Duke Veyron", type: "npc" });
    await canvas.scene.createEmbeddedDocuments("Token", [
      { actorId: id, actorLink: true, name: "Old Beggar", displayName: 30 },
    ]);
    return uuid;
  });
  await api(gm, "giveReading", "Duke Veyron", "Aria", { degree: "friendly" });
  const lines = ["Veyron]", `${uuid}]`, "Veyron]{His Grace}", "Veyron]{the old beggar}", "Old Beggar]"];
  await prep(
    gm,
    lines.map((line) => `@Affinity[${line}`),
    READ,
  );
  const sheet = await openJournal(player, "Prep");
  const beggar = ["the old beggar Friendly Aria", "Old Beggar Friendly Aria"];
  await expect(linesOf(sheet)).toHaveText(["Someone", "Someone", "His Grace", ...beggar]);
  expect(await markup(player)).not.toMatch(new RegExp(`Veyron|${uuid.slice(6)}`));
  const tickets = await sheet.locator("[data-ticket]").evaluateAll((all) => all.map(({ dataset }) => dataset.ticket));
  expect(new Set(tickets).size).toBe(lines.length);

  await say(player, "@Affinity[Veyron]{Old Beggar} / @Affinity[beggar]");
  await expect(card(player).locator(".message-content")).toHaveText("Old Beggar / Old Beggar Friendly Aria");

  await api(gm, "unmask", "Duke Veyron");
  await expect(linesOf(sheet).first()).toHaveText("Duke Veyron Friendly Aria");
});

test("a deed where a player can write is recorded only from the dialog, which starts as it was written", async ({
  table,
}) => {
  const [gm, player] = [await table.join(), await table.join("Player1")];
  await api(gm, "set", SILAS, MARTA, "devoted");
  const source = "@Deed[Marta +4 in 3 days, Brannoc +1 by Aria]{Click to see the map}";
  await say(player, source);
  const sheet = await prep(gm, [source], OWN);
  for (const within of [card(gm), sheet]) {
    await expect(within).toContainText(/Marta the Innkeeper \+4.*so open it to record it/s);
    await expect(button(within, "Record")).toHaveCount(0);
  }
  await button(preparedDeed(sheet, "Click to see the map"), "Open").click();
  const dialog = windowOf(gm, "deed");
  await expect(dialog.getByRole("group", { name: MARTA }).locator("option:checked")).toHaveText("In 3 days");
  await expect(dialog.getByLabel("Keep this suggestion")).not.toBeChecked();
  await button(dialog, /^Record$/).click();
  await expect(button(sheet, "Undo")).toBeVisible();
  await expectStanding(gm, "Old Brannoc", "Aria", { degree: "positive" });
  await expectStanding(gm, "Old Brannoc", "Borin", { degree: "neutral" });
  await advance(gm, 3 * 86_400 - 1);
  await expect(button(card(gm), "Apply")).toBeDisabled();
  await advance(gm, 1);
  await expect(button(card(gm), "Apply")).toBeEnabled();
});

test("two GMs who click at once move everyone once", async ({ table }) => {
  const gms = [await table.join(), await table.join("Assistant")];
  const sheets = [await prep(gms[0], [`@Deed[Marta and Silas -1]{${BURNED}}`]), await openJournal(gms[1], "Prep")];
  await gms[0].evaluate(() => sandbox.holdWrites({ type: "Actor" }));
  for (const sheet of sheets) await button(sheet, "Record").click();
  await expect(button(sheets[1], "Undo")).toBeVisible();
  await gms[0].evaluate(() => sandbox.releaseWrites());
  await settled(...gms);
  await expectStanding(gms[0], SILAS, "Aria", { degree: "negative" });
  expect((await deedsIn(gms[0])).size).toBe(1);
  await button(sheets[0], "Undo").click();
  await expectStanding(gms[1], SILAS, "Aria", { degree: "neutral" });
});

test("a deed whose write fails half way says so, and can be finished", async ({ table }) => {
  const gm = await table.join();
  await api(gm, "joinFaction", SILAS, GUILD.faction);
  const sheet = await prep(gm, [`@Deed[the dyers guild -2, Marta +1]{${BURNED}}`]);
  await gm.evaluate(() => sandbox.rejectWrites({ type: "JournalEntry" }));
  const deed = await fireDeed(sheet, BURNED);
  await expect(deed).toContainText("could not be saved");
  await gm.evaluate(() => sandbox.releaseWrites());
  await button(deed, "Finish").click();
  await expectStanding(gm, SILAS, "Aria", { degree: "dislike" });
  await expectStanding(gm, MARTA, "Aria", { degree: "positive" });
  await expect(deed).not.toContainText("could not be saved");
});

test("a link that is wrong tells the GM why, and mends itself when the world does", async ({ table }) => {
  const gm = await table.join();
  await gm.evaluate(() => void Actor.create({ name: "Marta the Younger", type: "npc" }));
  const causes = {
    "@Affinity[Odo]": "No actor, token or faction is called “Odo”",
    "@Affinity[Marta]": "any of these: Marta the Innkeeper and Marta the Younger",
    "@Affinity[Aria]": "Aria is not an NPC",
    "@Affinity[Silas toward Silas]": "toward themselves",
    "@Deed[Silas 2]{x}": "“Silas 2” cannot be understood",
    "@Deed[Silas +1, the Fence -1]{x}": "Silas the Fence has two effects",
    "@Deed[Silas +1 by Brannoc]{x}": "Old Brannoc is not in the party",
    "@Deed[Silas +1]{A <b>bold</b> deed": "not closed",
    "@Deed[@Actor[Aria] +1]{x}": "Aria is not an NPC",
    "@Affinity[&lt;img src=x&gt;]": "“<img src=x>”",
  };
  const sheet = await prep(gm, Object.keys(causes));
  await expect(linesOf(sheet)).toContainText(Object.values(causes));
  await gm.evaluate(() => void Actor.create({ name: "Odo the Ferryman", type: "npc" }));
  await expect(linesOf(sheet).first()).toHaveText("Odo the Ferryman Neutral");
});

test("what the editor and the deed dialog copy means the same people on a page, whatever their names", async ({
  table,
}) => {
  const gm = await table.join();
  const ODD = 'Odo [[the "Oar"]], {Jr} +1';
  const twin = await gm.evaluate(
    async (names) => {
      const made = await Actor.createDocuments(names.map((name) => ({ name, type: "npc" })));
      return made[1].uuid;
    },
    [ODD, SILAS],
  );
  await api(gm, "set", twin, "Aria", "devoted");
  await api(gm, "set", ODD, "Aria", "helpful");
  const sources = [];
  for (const name of [MARTA, ODD, "Door Guard", SILAS]) {
    const aria = await edit(await openSheet(gm, name), "Aria");
    sources.push(await copied(gm, () => chooseInMenu(aria, "Copy for a journal")));
    await gm.keyboard.press("Escape");
  }
  expect(sources[0]).toBe(`@Affinity[${MARTA} toward Aria]`);

  const sentence = "Rolled [[1d6]] }{ at https://example.com";
  await say(gm, "/deed");
  const dialog = windowOf(gm, "deed");
  await button(dialog, "Copy for a journal").click();
  await told(gm, "A deed needs a sentence");
  await dialog.getByLabel("What did they do?").fill(sentence);
  await dialog.getByRole("searchbox").fill("Odo");
  await gm.keyboard.press("Enter");
  await button(dialog.getByLabel("Effects"), "One step down").first().click();
  for (const name of ["Aria", "Cass"]) await button(dialog.getByRole("group", { name: "Done by" }), name).click();
  sources.push(await copied(gm, () => button(dialog, "Copy for a journal").click()));
  await button(dialog, "Close window").click();

  const sheet = await prep(gm, []);
  await editPage(sheet, paragraphs(sources));
  await expect(sheet.locator(".aff-link")).toHaveText([
    `${MARTA} toward Aria Neutral`,
    `${ODD} toward Aria Helpful`,
    "Door Guard toward Aria Neutral",
    `${SILAS} toward Aria Neutral`,
  ]);
  await fireDeed(sheet, sentence);
  await expectStanding(gm, ODD, "Aria", { degree: "friendly" });
  await expectStanding(gm, ODD, "Borin", { degree: "neutral" });
});

for (const theme of ["light", "dark"]) {
  test(`axe finds no violation in a page's links, in the ${theme} theme`, async ({ table }) => {
    const [gm, player] = [await table.join("Gamemaster", { theme }), await table.join("Player1", { theme })];
    await api(gm, "giveReading", MARTA, "Aria", { degree: "friendly" });
    await api(gm, "set", MARTA, "Borin", "hostile", { temporary: true });
    const lines = ["@Affinity[Marta]", "@Affinity[Odo]", "@Deed[Silas -1]{One}", "@Deed[Silas +1 in a day]{Two}"];
    await say(gm, lines.join(" "));
    await fireDeed(await prep(gm, lines, READ), "One");
    await expect(await openJournal(player, "Prep")).toContainText("Friendly");
    for (const page of [gm, player]) {
      await page.evaluate(axe.source);
      const { violations, passes } = await page.evaluate(() => globalThis.axe.run(".npc-affinity"));
      expect(passes.length).toBeGreaterThan(3);
      expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
    }
  });
}

test("a link finds a group once the GM has marked it as an NPC", async ({ table }) => {
  const gm = await table.join("Gamemaster", { system: "dnd5e" });
  await gm.evaluate(async () => void (await Actor.create({ name: "Tanners", type: "group" })));
  const sheet = await prep(gm, ["@Affinity[Tanners]"]);
  await expect(linesOf(sheet)).not.toContainText("Neutral");
  await expect(linesOf(sheet)).toContainText("Tanners");

  await gm.evaluate(() => game.modules.get("npc-affinity").api.mark(game.actors.getName("Tanners"), { role: "npc" }));
  await editPage(sheet, "<p>@Affinity[Tanners toward Aria]</p>");
  await expect(linesOf(sheet)).toContainText("Neutral");
});

test("a prepared deed that moves nobody is recorded once, for the alias that is worn", async ({ table }) => {
  const gm = await table.join();
  await api(gm, "wearAlias", "Aria", "Lady Rosznar");
  const sheet = await prep(gm, ["@Deed[Marta +0]{Heard her story}", "@Deed[]{Left the town}"]);
  for (const text of ["Heard her story", "Left the town"]) {
    await expect(preparedDeed(sheet, text)).toContainText(/Aria as Lady Rosznar.*It moves nobody\./s);
    const deed = await fireDeed(sheet, text);
    await expect(button(deed, "Recorded")).toBeDisabled();
    await expect(card(gm)).toContainText(text);
    await button(deed, "Undo").click();
    await expect(button(deed, "Record")).toBeEnabled();
  }
});
