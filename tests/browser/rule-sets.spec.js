// The worked examples of the rule sets from a player's own sheet, and choosing and making a set, by real clicks.
import { readFile } from "node:fs/promises";
import axe from "axe-core";
import { chooseInMenu } from "./editor.js";
import { dice, drag, expect, messages, openSheet, ready, say, settled, target, test } from "./table.js";
import {
  advance,
  api,
  button,
  card,
  edit,
  editor,
  expectStanding,
  face,
  fromMenu,
  markup,
  MARTA,
  openBoard,
  openGrid,
  openImport,
  openPerson,
  rollButton,
  setting,
  shown,
  step,
  strip,
  told,
  unfold,
  windowOf,
} from "./ui.js";

const SILAS = "Silas the Fence";
const stepsIn = (within) => within.locator(".aff-step input").evaluateAll((all) => all.map((each) => each.ariaLabel));

async function openRuleSets(gm) {
  await button(gm, "Game settings").click();
  await button(gm, "Choose a rule set").click();
  await expect(windowOf(gm, "rule-sets").locator(".aff-steps")).toBeVisible();
  await button(gm.locator("#settings-config"), "Close window").dispatchEvent("click");
  return windowOf(gm, "rule-sets");
}

const pick = (window, name) => window.getByRole("button", { name, exact: true }).click();

async function use(window, name) {
  await pick(window, name);
  await button(window, /^Use |Save and use/).click();
  await expect(window.locator("[data-affinity=use]")).toHaveText("In use");
}

/** A GM who has taken up the offer, and a player with Aria's sheet open and an NPC targeted. */
async function ownGame(table, system, npc = MARTA) {
  const [gm, player] = [await table.join("Gamemaster", { system }), await table.join("Player1", { system })];
  await button(card(gm), /^Use /).click();
  await expect(card(gm)).toContainText("Rule set in use");
  await target(player, npc);
  const [sheet, own] = [await openSheet(gm, npc), await openSheet(player, "Aria")];
  async function roll(key, ...faces) {
    await settled(gm, player);
    await dice(player, faces);
    await rollButton(own, key).click();
    await settled(gm, player);
    return card(gm);
  }
  const apply = async (...given) => button(await roll(...given), "Apply").click();
  async function set(degree) {
    await step(await edit(sheet, "Aria"), degree).click();
    await gm.keyboard.press("Escape");
    await expect(shown(sheet, "Aria")).toHaveText(degree);
  }
  return { gm, player, sheet, roll, apply, set };
}

test.describe("pf2e", () => {
  test("Indifferent; Make an Impression, 25 against 15: Helpful for a while", async ({ table }) => {
    const { gm, player, sheet, apply } = await ownGame(table, "pf2e");
    await gm.evaluate(() => game.actors.getName("Aria").update({ "system.skills.diplomacy.base": 8 }));
    await expect(shown(sheet, "Aria")).toHaveText("Indifferent");
    await apply("make-an-impression", 17);
    await expect(card(gm)).toContainText(
      /Critical success.*Indifferent\s*Helpful\s*25 against 15\s*Make an Impression/s,
    );
    await expect(shown(sheet, "Aria")).toHaveText(/Helpful\s+5:00/);
    await expect(card(player)).toContainText("Critical success");
    expect(await markup(player)).not.toMatch(/helpful|indifferent|against 15/i);
    await advance(gm, 300);
    await expect(shown(sheet, "Aria")).toHaveText("Indifferent");
  });

  test("Friendly; Make an Impression, 16 against 15: Helpful for a while", async ({ table }) => {
    const { gm, sheet, apply, set } = await ownGame(table, "pf2e");
    await set("Friendly");
    await apply("make-an-impression", 13);
    await expect(card(gm).locator(".aff-verdict")).toHaveText("Success");
    await expect(shown(sheet, "Aria")).toHaveText(/Helpful\s+5:00/);
    await expect(button(card(gm), "Backfire")).toHaveCount(0);
  });

  test("Indifferent; Make an Impression, a natural 1 for 14 against 15: Unfriendly for a while", async ({ table }) => {
    const { gm, sheet, apply } = await ownGame(table, "pf2e");
    await gm.evaluate(() => game.actors.getName("Aria").update({ "system.skills.diplomacy.base": 13 }));
    await apply("make-an-impression", 1);
    await expect(card(gm)).toContainText(/Critical failure.*14 against 15/s);
    await expect(shown(sheet, "Aria")).toHaveText(/Unfriendly\s+5:00/);
    await expect(button(card(gm), "Backfire")).toHaveCount(0);
  });

  test("Friendly; Coerce, 17 against 15; then End conversation: cowed, then Unfriendly for good", async ({ table }) => {
    const { gm, sheet, apply, set } = await ownGame(table, "pf2e");
    await set("Friendly");
    await apply("coerce", 17);
    await expect(card(gm)).toContainText(/Cowed.*17 against 15/s);
    await expect(face(sheet, "Aria")).toHaveAccessibleName(/Friendly.*Cowed/);
    await button(await edit(sheet, "Aria"), "End conversation").click();
    await expect(shown(sheet, "Aria")).toHaveText("Unfriendly");
    await expectStanding(gm, MARTA, "Aria", { permanent: "dislike", temporary: null, resentful: false });
  });

  test("a Request asks the GM for its DC, and a fumbled one can be made permanent", async ({ table }) => {
    const { gm, player, sheet, apply, set } = await ownGame(table, "pf2e");
    await set("Friendly");
    await apply("request", 2);
    await told(gm, "The GM has to name the DC");
    await card(gm).getByLabel("DC", { exact: true }).pressSequentially("18");
    await expect(card(gm)).toContainText("Would fail critically");
    await gm.keyboard.press("Enter");
    await expect(shown(sheet, "Aria")).toHaveText(/Indifferent\s+5:00/);
    await button(card(gm), "Make permanent").click();
    await expect(shown(sheet, "Aria")).toHaveText("Indifferent");

    await dice(player, [19]);
    await say(player, "/social request");
    await expect(card(player)).toContainText("Waits for the GM");
    await settled(gm, player);
    await card(gm).getByLabel("DC", { exact: true }).fill("10");
    await button(card(gm), "Apply").click();
    await expect(card(gm)).toContainText(/Failure.*Refuses.*not friendly enough/s);
    await expect(card(player).locator(".aff-card")).toHaveText(/^\s*Marta the Innkeeper\s*Failure\s*$/);
  });

  test("a Request that pf2e calls a success is never called a failure", async ({ table }) => {
    const { gm, player } = await ownGame(table, "pf2e");
    await dice(player, [15]);
    await player.evaluate(() =>
      game.user.character.skills.diplomacy.roll({ dc: 12, skipDialog: true, extraRollOptions: ["action:request"] }),
    );
    await expect(card(gm)).toContainText("Would be refused");
    await unfold(card(gm));
    await expect(card(gm).getByLabel("DC", { exact: true })).toHaveCount(0);
    await button(card(gm), "Apply").click();
    for (const page of [gm, player]) await expect(card(page).locator(".aff-verdict")).toHaveText("Refused");
  });

  test("a Lie is secret; one that fails leaves the NPC wary, and one that is believed can be revealed", async ({
    table,
  }) => {
    const { gm, player, sheet, apply } = await ownGame(table, "pf2e");
    await apply("lie", 5);
    await expect(face(sheet, "Aria")).toHaveAccessibleName(/Wary/);
    await apply("lie", 12);
    await expect(card(gm)).toContainText(/Success.*Believes it.*leaves out the NPC's wariness/s);
    await expect(player.locator(".aff-card")).toHaveCount(0);
    await button(card(gm), "Lie found out").click();
    await expectStanding(gm, MARTA, "Aria", { permanent: "dislike", lies: 0 });
  });
});

test("in pf2e, plain Deception tells the player nothing, and a Coerce offers to keep nothing", async ({ table }) => {
  const { gm, player, apply } = await ownGame(table, "pf2e");
  await apply("deception", 19);
  await expect(card(gm)).toContainText("Believes it");
  await settled(gm, player);
  await expect(card(player)).toContainText("1d20 + 2");
  await expect(card(player).locator(".aff-verdict")).toHaveCount(0);

  await apply("make-an-impression", 14);
  await expect(button(card(gm), "Make permanent")).toBeVisible();
  await apply("coerce", 17);
  await expect(card(gm).getByText("Cowed, and gives in.")).toHaveCount(1);
  await expect(button(card(gm), "Make permanent")).toHaveCount(0);
});

test("no field of pf2e's check dialog moves when the skill is changed", async ({ table }) => {
  const { gm, sheet } = await ownGame(table, "pf2e");
  await button(await edit(sheet, "Aria"), "Check").click();
  const dc = windowOf(gm, "check").getByLabel("DC", { exact: true });
  const before = await dc.boundingBox();
  await windowOf(gm, "check").getByLabel("Skill").selectOption("Deception");
  await expect(windowOf(gm, "check")).toContainText("DC 13");
  expect(await dc.boundingBox()).toEqual(before);
});

test("a system's roll that the set has no rule for can be made any check, and unmade", async ({ table }) => {
  const gm = await table.join("Gamemaster", { system: "dnd5e" });
  await target(gm, MARTA);
  await rollButton(await openSheet(gm, "Aria"), "ani").click();
  await fromMenu(gm, "Use as a social check");
  await unfold(card(gm));
  await expect(card(gm).locator("[data-affinity=skill]")).toBeVisible();
  await card(gm).locator("[data-affinity=drop]").click();
  await expect(card(gm).locator(".aff-card")).toHaveCount(0);
});

test("Fail outright is offered only under the set that judged the roll", async ({ table }) => {
  const gm = await table.join();
  await api(gm, "set", MARTA, "Aria", "hostile");
  await dice(gm, [9, 9, 9]);
  await api(gm, "check", MARTA, "Aria", { skill: "diplomacy", goal: "other" });
  const fail = card(gm).locator("[data-affinity=failOutright]");
  await expect(fail).toHaveCount(1);
  await setting(gm, "ruleSet", "dnd2024");
  await expect(fail).toHaveCount(0);
  await setting(gm, "ruleSet", "unbound");
  await expect(fail).toHaveCount(1);
});

test("an import's preview names the stored degrees of a change that the steps would hide", async ({ table }) => {
  const gm = await table.join();
  await api(gm, "set", MARTA, "Aria", "devoted");
  await setting(gm, "ruleSet", "dnd2024");
  await openImport(gm);
  const file = { name: "grid.csv", mimeType: "text/csv", buffer: Buffer.from(`NPC,Aria\n${MARTA},Friendly`) };
  await windowOf(gm, "board").locator("input[type=file]").setInputFiles(file);
  await expect(windowOf(gm, "board")).toContainText(/toward Aria\s*Devoted\s*Friendly/);
});

test.describe("dnd2024", () => {
  test("Friendly, Intelligence 17; Persuasion +2: DC 17 with advantage, 51%", async ({ table }) => {
    const { gm, player, sheet, roll, set } = await ownGame(table, "dnd5e", SILAS);
    await gm.evaluate(() => game.actors.getName("Aria").update({ "system.skills.per.total": 2 }));
    await set("Friendly");
    await expect(await edit(sheet, "Aria")).toContainText("Influence: DC 17, with advantage.");
    await button(editor(gm), "Check").click();
    await expect(windowOf(gm, "check")).toContainText(/Persuasion.*51%.*DC 17.*attitude: advantage/s);
    await expect(windowOf(gm, "check").getByLabel(/Goal|trust|Attitude toward/)).toHaveCount(0);
    await button(windowOf(gm, "check"), "Close window").click();

    await button(await roll("per", 4, 15), "Apply").click();
    await expect(card(player)).toContainText("2d20adv + 2");
    await expect(card(gm)).toContainText(/Success.*Does as urged.*17 against 17/s);
    await expect(shown(sheet, "Aria")).toHaveText("Friendly");
    await expect(button(card(gm), "One step up")).toBeDisabled();
    await button(card(gm), "One step down, to Indifferent").dblclick();
    await expect(shown(sheet, "Aria")).toHaveText("Indifferent");
    await button(card(gm), "Undo the step").click();
    await expect(shown(sheet, "Aria")).toHaveText("Friendly");
  });

  test("stored as Positive it reads Indifferent, and old cards and history keep their words", async ({ table }) => {
    const gm = await table.join("Gamemaster", { system: "dnd5e" });
    const offer = messages(gm).first();
    await dice(gm, [18]);
    await api(gm, "check", MARTA, "Aria", { skill: "diplomacy" });
    await button(card(gm), "Make permanent").click();
    await expectStanding(gm, MARTA, "Aria", { permanent: "positive" });
    await button(offer, "Use D&D 2024").click();
    const window = windowOf(gm, "rule-sets");
    await expect(window).toContainText(/differently\s*Neutral\s*Indifferent\s*Positive\s*Indifferent\s*× 1/);
    expect(await api(gm, "get", MARTA, "Aria")).toMatchObject({ label: "Positive" });
    await button(window, "Use D&D 2024").click();
    await expect(gm.locator(".aff-badge").filter({ hasText: "Indifferent" })).toHaveCount(1);
    await expect(card(gm)).toContainText(/Neutral\s*Positive.*Diplomacy, to improve/s);
    await button(window, "Close window").click();

    const sheet = await openSheet(gm, MARTA);
    expect(await stepsIn(await edit(sheet, "Aria"))).toEqual(["Hostile", "Indifferent", "Friendly"]);
    await step(editor(gm), "Indifferent").click();
    await gm.keyboard.press("Escape");
    await expect(await openPerson(sheet, "History")).toContainText(/Diplomacy\s*Neutral\s*Positive/);
    await button(await openRuleSets(gm), "Undo: Rule set").click();
    await expect(shown(sheet, "Aria")).toHaveText("Positive");
  });
});

test("a temporary degree that the set reads as the permanent one shows no countdown", async ({ table }) => {
  const gm = await table.join();
  const sheet = await openSheet(gm, MARTA);
  await say(gm, "/affinity positive temporary Marta toward Aria");
  await expect(shown(sheet, "Aria")).toHaveText(/Positive\s+5:00/);
  await setting(gm, "ruleSet", "dnd2024");
  await expect(shown(sheet, "Aria")).toHaveText("Indifferent");
  await advance(gm, 300);
  await settled(gm);
  expect(await gm.evaluate(() => sandbox.notifications.at(-1).message)).toContain("Rule set in use");
});

test("a reaction roll adds the modifier under Details, and nothing offers a check", async ({ table }) => {
  const gm = await table.join();
  await setting(gm, "ruleSet", "reaction");
  const details = await openPerson(await openSheet(gm, "Aria"), "Details");
  await details.getByLabel("Reaction modifier").fill("2");
  await gm.keyboard.press("Enter");
  await button(details, "Close window").click();
  const sheet = await openSheet(gm, MARTA);
  await dice(gm, [3, 4]);
  await chooseInMenu(await edit(sheet, "Aria"), "Reaction roll");
  await expect(shown(sheet, "Aria")).toHaveText("Open to talk");
  await expect(card(gm)).toContainText(/Uncertain\s*Open to talk\s*Reaction roll: 9/);
  await expect(button(editor(gm), "Check")).toHaveCount(0);
});

test("the board's lanes, keys and drags use the set's steps", async ({ table }) => {
  const gm = await table.join();
  await api(gm, "setDefault", SILAS, "devoted");
  await setting(gm, "ruleSet", "pf2e");
  const board = await openGrid(gm);
  await board.locator(".aff-cell").first().focus();
  await gm.keyboard.press("2");
  await expect(board.locator(".aff-cell").first()).toHaveText("Unfriendly");
  await button(board, "Lanes").click();
  await expect(board.locator(".aff-lane .aff-degree")).toHaveText([
    "Hostile",
    "Unfriendly",
    "Indifferent",
    "Friendly",
    "Helpful",
  ]);
  const lane = (name) => board.getByRole("group", { name, exact: true });
  await drag(gm, lane("Helpful").getByText(SILAS), lane("Unfriendly"), {
    beforeDrop: () => expect(gm.locator(".npc-affinity-hint")).toHaveText(`${SILAS}: Unfriendly toward the party.`),
  });
  await expectStanding(gm, SILAS, "Cass", { degree: "dislike" });
});

test("with Chemistry hidden, nothing on any screen speaks of it", async ({ table }) => {
  const [gm, player] = [await table.join(), await table.join("Player1")];
  for (const pair of [
    [MARTA, "Aria"],
    ["Aria", MARTA],
  ])
    await api(gm, "rollChemistry", ...pair);
  await gm.evaluate(() => ChatMessage.deleteDocuments(game.messages.map(({ id }) => id)));
  await setting(gm, "chemistry", false);
  const flasks = (page) => page.locator(".npc-affinity .fa-flask");
  const sheet = await openSheet(gm, MARTA);
  await expect(await edit(sheet, "Aria")).toContainText("Random attitude");
  await expect(flasks(gm)).toHaveCount(0);
  await gm.keyboard.press("Escape");
  const window = await openPerson(sheet);
  for (const tab of ["Dossier", "History", "Details"]) {
    await pick(window, tab);
    await expect(window.getByLabel(/^Chemistry|Chemistry dice|Beauty/)).toHaveCount(0);
  }
  const board = await openBoard(gm);
  await board.getByLabel("Select all").check();
  await expect(button(board, "Introduce")).toBeVisible();
  await expect(button(board, "Meet the party")).toHaveCount(0);
  await expect(strip(await openSheet(player, "Aria")).locator("button")).toHaveText(["People we know"]);
  await say(player, "/chemistry Marta");
  await told(player, "Chemistry is turned off");
  await expect(api(player, "rollChemistry", "Aria", MARTA)).rejects.toThrow("Chemistry is turned off");
});

test("the GM's own set shows its odds as it is typed, is refused with the cause, and travels as a file", async ({
  table,
}) => {
  const gm = await table.join();
  const window = await openRuleSets(gm);
  await pick(window, "Your own");
  await window.getByLabel("Start again from…").selectOption("D&D 2024");
  const field = (row, name) => window.getByLabel(`Step ${row}: ${name}`, { exact: true });
  const figures = (degree) => window.locator(`tr[data-key=${degree}] .aff-figure`);
  await expect(figures("friendly")).toHaveText(["4.63%", "51%"]);
  await field(7, "Harder by").fill("-5");
  await expect(figures("friendly")).toHaveText(["4.63%", "79.75%"]);

  await window.getByLabel("Step 9", { exact: true }).check();
  await field(9, "Name").fill("<b>Sworn</b>");
  await field(9, "From").fill("18");
  await expect(window.locator(".aff-problem")).toHaveText(/The totals of Friendly and <b>Sworn<\/b> overlap/);
  await expect(button(window, "Save and use")).toBeDisabled();
  await field(7, "To").fill("17");
  await expect(figures("devoted")).toHaveText(["0.46%", "30%"]);
  await window.getByLabel("Persuasion").fill("Charm");
  await use(window, "Your own");

  await api(gm, "set", MARTA, "Aria", "devoted");
  await dice(gm, [15]);
  await api(gm, "check", MARTA, "Aria", { skill: "charm" });
  await field(9, "Name").fill("Oathbound");
  await expect(window).toContainText(/<b>Sworn<\/b>\s*Oathbound\s*× 1/);
  await use(window, "Your own");
  await expectStanding(gm, MARTA, "Aria", { label: "Oathbound" });
  await expect(card(gm)).toContainText(/<b>Sworn<\/b>.*Influence \(Charm\)/s);

  const [download] = await Promise.all([gm.waitForEvent("download"), button(window, "Save to a file").click()]);
  await window.getByLabel("Start again from…").selectOption("Unbound");
  await expect(field(9, "Name")).toHaveValue("Devoted");
  await window.getByLabel("Start again from…").selectOption("Your saved set");
  await expect(field(9, "Name")).toHaveValue("Oathbound");
  await field(9, "Name").fill("Day");
  await expect(window.locator(".aff-problem")).toContainText("already take “Day”");
  await expect(window.getByLabel(/reaction modifier/)).toHaveCount(0);
  const file = { name: "set.json", mimeType: "application/json", buffer: await readFile(await download.path()) };
  await window.getByLabel("Open a file").focus();
  await window.getByLabel("Open a file").setInputFiles(file);
  await expect(field(9, "Name")).toHaveValue("Oathbound");
  await expect(window.locator("[data-affinity=use]")).toHaveText("In use");
});

test("a world switched through all five sets and back exports the same relations", async ({ table }) => {
  const gm = await table.join();
  const degrees = [
    "enraged",
    "hostile",
    "dislike",
    "negative",
    "neutral",
    "positive",
    "friendly",
    "helpful",
    "devoted",
  ];
  for (const [index, degree] of degrees.entries())
    await api(
      gm,
      "set",
      [MARTA, SILAS, "Door Guard"][index % 3],
      ["Aria", "Borin", "Cass"][Math.floor(index / 3)],
      degree,
    );
  for (const skill of ["diplomacy", "deception", "intimidation"])
    await api(gm, "check", "Old Brannoc", "Aria", {
      skill,
      bonus: 30,
      goal: skill === "intimidation" ? "other" : "improve",
    });
  const exported = async () => [
    JSON.parse(await api(gm, "exportData", "json")).people,
    await api(gm, "exportData", "csv"),
  ];
  const before = await exported();

  const sheet = await openSheet(gm, MARTA);
  const window = await openRuleSets(gm);
  for (const [name, reads] of [
    ["Pathfinder 2e", ["Hostile", "Indifferent", "Friendly"]],
    ["D&D 2024", ["Hostile", "Indifferent", "Friendly"]],
    ["Reaction rolls", ["Attacks", "Uncertain", "Friendly"]],
    ["Your own", ["Attacks", "Uncertain", "Friendly"]],
    ["Unbound", ["Enraged", "Negative", "Friendly"]],
  ]) {
    await use(window, name);
    await expect(sheet.locator(".aff-face .aff-degree")).toHaveText(reads);
    expect(await exported()).toEqual(before);
  }
});

for (const theme of ["light", "dark"]) {
  test(`axe finds no violation in the rule sets' surfaces, in the ${theme} theme`, async ({ table }) => {
    const gm = await table.join("Gamemaster", { system: "pf2e", theme });
    await gm.evaluate(axe.source);
    await api(gm, "set", MARTA, "Aria", "devoted");
    await setting(gm, "ruleSet", "dnd2024");
    await api(gm, "check", MARTA, "Aria", { skill: "diplomacy" });
    const window = await openRuleSets(gm);
    for (const name of ["Unbound", "Reaction rolls", "Your own"]) {
      await pick(window, name);
      await settled(gm);
      const { violations, passes } = await gm.evaluate(() => globalThis.axe.run(".npc-affinity"));
      expect(passes.length).toBeGreaterThan(5);
      expect
        .soft(
          violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
          name,
        )
        .toEqual([]);
    }
  });
}

for (const [system, terms] of [
  ["dnd5e", "Influence: DC 15."],
  ["pf2e", "Make an Impression: DC 15."],
]) {
  test(`the ${system} demo plays by its own game`, async ({ page }) => {
    await page.goto(`?system=${system}`);
    await ready(page);
    await expect(await edit(await openSheet(page, MARTA), "Aria")).toContainText(terms);
    await expect(messages(page)).toHaveCount(0);
  });
}
