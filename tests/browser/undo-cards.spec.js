// What a card says of its change, and taking that change back.
import { dice, expect, messages, openSheet, reload, say, select, settled, target, test } from "./table.js";
import {
  advance,
  api,
  button,
  card,
  edit,
  editor,
  expectStanding,
  fromMenu,
  MARTA,
  rollButton,
  setting,
  step,
  unfold,
} from "./ui.js";

const DAY = 86_400;

const changeOften = (gm, subject, count) =>
  gm.evaluate(
    async ([names, count]) => {
      const [npc, subject] = names.map((name) => game.actors.getName(name));
      for (let index = 0; index < count; index++)
        await game.modules.get("npc-affinity").api.set(npc, subject, index % 2 ? "negative" : "dislike");
    },
    [[MARTA, subject], count],
  );

async function seats(table, options) {
  const [gm, player] = [await table.join("Gamemaster", options), await table.join("Player1", options)];
  await target(player, MARTA);
  return [gm, player];
}

test("a card stands or is undone whatever the number of changes that follow it", async ({ table }) => {
  const gm = await table.join();
  const [stands, chemistry, undone] = [0, 1, 2].map((index) => messages(gm).nth(index));
  await dice(gm, [9, 9]);
  await api(gm, "check", MARTA, "Aria", { skill: "diplomacy" });
  const { score } = await api(gm, "rollChemistry", MARTA, "Aria");
  await changeOften(gm, "Aria", 22);
  const undo = button(await edit(await openSheet(gm, MARTA), "Aria"), "Undo");
  await undo.click();
  await expectStanding(gm, MARTA, "Aria", { degree: "dislike" });

  await dice(gm, [10, 10]);
  await api(gm, "check", MARTA, "Aria", { skill: "diplomacy" });
  await expect(undo).toHaveText("Undo: Diplomacy");
  await undo.click();
  await expect(undone).toContainText("Undone.");
  await step(editor(gm), "Positive").click();
  await expectStanding(gm, MARTA, "Aria", { degree: "positive", chemistry: score });

  async function expectCards() {
    await expect(stands).toContainText("Success");
    await expect(chemistry).toContainText(`(${score})`);
    for (const each of [stands, chemistry]) {
      await expect(each.locator(".aff-notice")).toHaveCount(0);
      await expect(button(each, /Apply|Undo/)).toHaveCount(0);
    }
    await expect(undone).toContainText("Undone.");
    await expect(undone).not.toContainText("Success");
    await expect(button(undone, "Apply")).toBeVisible();
  }
  await expectCards();
  await reload(gm);
  await expectCards();
});

test("a roll that another module updates is applied as previewed, in place of its first result", async ({ table }) => {
  const [gm, player] = await seats(table, { system: "dnd5e" });
  const sheet = await openSheet(player, "Aria");
  async function updateRoll(face) {
    await settled(gm, player);
    await dice(player, [face]);
    await player.evaluate(async () => {
      const message = game.messages.contents.at(-1);
      await message.update({ rolls: [JSON.stringify(await new Roll(message.rolls[0].formula).evaluate())] });
    });
  }
  await dice(player, [2]);
  await rollButton(sheet, "per").click();
  await expect(card(gm)).toContainText(/Would fail.*5 against 12/s);
  await updateRoll(18);
  await expect(card(gm)).toContainText(/Would succeed.*21 against 12/s);
  await button(card(gm), "Apply").click();
  await expect(card(gm)).toContainText(/Success.*21 against 12/s);
  await expectStanding(gm, MARTA, "Aria", { degree: "positive", days: 1 });

  await updateRoll(2);
  await expect(card(gm)).toContainText(/Would fail.*5 against 12/s);
  await expectStanding(gm, MARTA, "Aria", { degree: "positive" });
  await button(card(gm), "Apply").click();
  await expect(card(gm)).toContainText(/Failure.*5 against 12/s);
  await expectStanding(gm, MARTA, "Aria", { degree: "neutral", days: 0 });
});

test("the GM's Target Number on a player's roll outlasts Undo, and an added NPC is not said to be applied", async ({
  table,
}) => {
  const [gm, player] = await seats(table, { system: "dnd5e" });
  await dice(player, [19]);
  await rollButton(await openSheet(player, "Aria"), "per").click();
  await unfold(card(gm));
  await card(gm).getByRole("spinbutton", { name: "Target Number" }).fill("20");
  await button(card(gm), "Apply").click();
  await expect(card(gm)).toContainText(/Success.*22 against 20.*Today counts/s);
  await button(card(gm), "Undo").click();
  await expect(card(gm)).toContainText("Undone.");
  await reload(gm);
  await expect(card(gm)).toContainText(/Would succeed.*Undone\..*22 against 20/s);
  await expect(card(gm)).not.toContainText("Today counts");
  await button(card(gm), "Apply").click();
  await expect(card(gm)).toContainText(/Success.*22 against 20/s);

  await button(card(gm), "Undo").click();
  await expect(card(gm)).toContainText("Undone.");
  await unfold(card(gm));
  await card(gm).getByRole("combobox", { name: "NPC" }).selectOption("Old Brannoc");
  await expect(card(gm)).toContainText("Would succeed with 2 of 2");
  await expect(card(gm)).not.toContainText(/Being applied|Today counts/);
  await button(card(gm), "Apply").click();
  await expect(card(gm)).toContainText(/Succeeded with 2 of 2.*22 against 20.*22 against 20/s);
  for (const npc of [MARTA, "Old Brannoc"]) await expectStanding(gm, npc, "Aria", { degree: "positive", days: 1 });
});

test("a reroll of a pf2e roll that was undone in the editor waits", async ({ table }) => {
  const [gm, player] = await seats(table, { system: "pf2e" });
  await dice(player, [18, 20]);
  await rollButton(await openSheet(player, "Aria"), "diplomacy").click();
  await button(card(gm), "Apply").click();
  await expect(card(player)).toContainText("Success");
  await button(await edit(await openSheet(gm, MARTA), "Aria"), "Undo").click();
  await expect(card(gm)).toContainText("Undone.");
  await fromMenu(player, "Reroll using a hero point");
  await expect(card(gm)).toContainText(/Would succeed.*waits for your click.*23 against 15/is);
  await settled(gm, player);
  await expectStanding(gm, MARTA, "Aria", { degree: "neutral", days: 0 });
  await button(card(gm), "Apply").click();
  await expectStanding(gm, MARTA, "Aria", { degree: "positive", days: 1 });
});

test("a held retry claims nothing, counts on the day of its roll, and keeps the bonus of that day", async ({
  table,
}) => {
  const [gm, player] = await seats(table);
  await dice(player, [1, 1, 9, 9, 1, 1, 1, 1]);
  await say(player, "/social diplomacy");
  await expect(card(gm)).toContainText("Failure");
  await say(player, "/social diplomacy");
  await expect(card(gm)).toContainText(/Would succeed.*A second try/s);
  await expect(card(gm)).not.toContainText("Today counts");

  await advance(gm, DAY);
  await gm.evaluate(() => game.actors.getName("Aria").update({ "system.skills.diplomacy": 7 }));
  await expect(card(gm).locator(".aff-notice")).not.toContainText("today");
  await button(card(gm), "Apply").click();
  await expect(card(gm)).toContainText(/Success.*21 against 12/s);
  await reload(gm);
  await expect(messages(gm)).toHaveText([/Failure/, /Success/]);
  await expect(gm.locator("#chat")).not.toContainText("the sheet says");

  await say(player, "/social diplomacy");
  await expect(messages(gm).nth(2)).toContainText(/Failure.*9 against/s);
  await say(player, "/social diplomacy");
  await expect(messages(gm).nth(3)).toContainText("A second try");
});

test("Fail outright and Use as a social check can be taken back", async ({ table }) => {
  const gm = await table.join();
  await api(gm, "set", MARTA, "Borin", "hostile");
  await dice(gm, [10, 10, 10]);
  await api(gm, "check", MARTA, "Borin", { skill: "intimidation", goal: "other" });
  await button(card(gm), "Fail outright").click();
  await expect(card(gm)).toContainText(/Failure.*The GM ruled/s);
  await expectStanding(gm, MARTA, "Borin", { resentful: false });
  await button(card(gm), "Undo Fail outright").click();
  await expect(card(gm)).toContainText("Success");
  await expectStanding(gm, MARTA, "Borin", { resentful: true });

  await say(gm, "/r 2d10");
  await expect(messages(gm)).toHaveCount(2);
  await fromMenu(gm, "Use as a social check");
  await button(card(gm), "Not a check").click();
  await expect(card(gm).locator(".aff-card")).toHaveCount(0);

  await select(gm, "Aria");
  await target(gm, MARTA);
  await dice(gm, [9, 9]);
  await say(gm, "/r 2d10");
  await expect(messages(gm)).toHaveCount(3);
  await fromMenu(gm, "Use as a social check");
  await button(card(gm), "Go by the total").click();
  await expectStanding(gm, MARTA, "Aria", { degree: "positive" });
  await button(card(gm), "Undo: Diplomacy").click();
  await expect(card(gm)).toContainText("Undone.");
  await unfold(card(gm));
  await button(card(gm), "Not a check").click();
  await expect(card(gm).locator(".aff-card")).toHaveCount(0);
  await expectStanding(gm, MARTA, "Aria", { degree: "neutral", days: 0 });

  await fromMenu(gm, "Use as a social check");
  await button(card(gm), "Go by the total").click();
  await expectStanding(gm, MARTA, "Aria", { degree: "positive", days: 1 });
});

test("Undo on a card gives a token the disposition that it had", async ({ table }) => {
  const gm = await table.join();
  const disposition = () => gm.evaluate((name) => canvas.scene.tokens.getName(name).disposition, MARTA);
  await gm.evaluate((name) => canvas.scene.tokens.getName(name).update({ disposition: -1 }), MARTA);
  await setting(gm, "syncDisposition", true);
  await target(gm, MARTA);
  await dice(gm, [9, 9]);
  await rollButton(await openSheet(gm, "Aria"), "diplomacy").click();
  await fromMenu(gm, "Use as a social check");
  await button(card(gm), "Go by the total").click();
  await expect.poll(disposition).toBe(0);
  await button(card(gm), "Undo").click();
  await expect.poll(disposition).toBe(-1);
});

test("a reason is given on a card, hidden from players, and leaves the card's Undo", async ({ table }) => {
  const [gm, player] = await seats(table);
  const reasons = async (text) => (await api(gm, "log", { text })).map(({ cause }) => cause);
  async function explain(text) {
    await unfold(card(gm));
    await card(gm).getByRole("textbox", { name: "Reason" }).fill(text);
    await gm.keyboard.press("Enter");
  }
  await dice(player, [9, 9]);
  await say(player, "/social diplomacy");
  await expect(card(gm)).toContainText("Success");
  await explain("Sang for the room");
  await expect.poll(() => reasons("sang for")).toEqual(["diplomacy"]);
  await settled(gm, player);
  expect(await card(player).innerHTML()).not.toContain("Sang for");
  await expect(await edit(await openSheet(gm, MARTA), "Aria")).toContainText("Sang for the room");
  await button(card(gm), "Undo: Diplomacy").click();
  await expectStanding(gm, MARTA, "Aria", { degree: "neutral" });

  await dice(gm, [6, 6, 5]);
  await api(gm, "rollAffinity", MARTA, "Cass");
  await expect(card(gm)).toContainText("17 on 3d6");
  await explain("Looks like her sister");
  await expect.poll(() => reasons("sister")).toEqual(["affinityRoll"]);
  await reload(gm);
  await unfold(card(gm));
  await expect(card(gm).getByRole("textbox", { name: "Reason" })).toHaveValue("Looks like her sister");
  await button(card(gm), "Undo: ").click();
  await expectStanding(gm, MARTA, "Cass", { degree: "neutral" });
});
