// Any message as a check that the GM grades, and a check of the table's own.
import { chooseInMenu } from "./editor.js";
import { dice, expect, messages, openSheet, say, select, settled, target, test } from "./table.js";
import {
  api,
  button,
  card,
  edit,
  expectNothingHidden,
  expectStanding,
  face,
  fromMenu,
  MARTA,
  rollButton,
  setting,
  unfold,
  windowOf,
} from "./ui.js";

const grade = (within, name) => within.getByRole("button", { name, exact: true });

async function seats(table, options) {
  const [gm, player] = [await table.join("Gamemaster", options), await table.join("Player1", options)];
  await target(player, MARTA);
  return [gm, player];
}

/** Has the player roll from their sheet, and the GM take the message as a check. */
async function takeRoll(gm, player, key, faces) {
  await dice(player, faces);
  await rollButton(await openSheet(player, "Aria"), key).click();
  await expect(messages(gm)).toHaveCount(1);
  await fromMenu(gm, "Use as a social check");
  await expect(grade(card(gm), "Success")).toBeVisible();
}

for (const [name, key, faces] of [
  ["a roll under a skill", "charm", [8]],
  ["a test with no rolls on its message", "gossip", [8]],
  ["a roll whose first total lacks its bonus", "sway", [4, 5]],
]) {
  test(`${name} moves an attitude with one click, and can be corrected and undone`, async ({ table }) => {
    const [gm, player] = await seats(table);
    await takeRoll(gm, player, key, faces);
    await expect(card(gm)).not.toContainText("Would");
    await expect(button(card(gm), "Go by the total")).toHaveCount(key === "gossip" ? 0 : 1);
    await settled(gm, player);
    await expect(card(player).locator(".aff-card")).toHaveCount(0);

    await grade(card(gm), "Success").click();
    await expectStanding(gm, MARTA, "Aria", { temporary: "positive", days: 1 });
    await expect(grade(card(gm), "Success")).toHaveAttribute("aria-pressed", "true");
    await expect(card(player).locator(".aff-card")).toContainText("Success");
    await expect(card(player).locator(".aff-card button")).toHaveCount(0);
    await expectNothingHidden(player);

    await grade(card(gm), "Failure").click();
    await expectStanding(gm, MARTA, "Aria", { temporary: null, days: 0 });
    await expect(card(player).locator(".aff-card")).toContainText("Failure");
    await grade(card(gm), "Success").click();
    await expectStanding(gm, MARTA, "Aria", { temporary: "positive", days: 1 });
    await button(card(gm), "Undo").click();
    await expectStanding(gm, MARTA, "Aria", { temporary: null, days: 0 });
    await expect(card(player).locator(".aff-card")).toHaveCount(0);
  });
}

test("a roll-under check moves an attitude from a sheet that the module has never seen", async ({ table }) => {
  const [gm, player] = await seats(table, { sheet: "document" });
  await takeRoll(gm, player, "charm", [8]);
  const sheet = await openSheet(gm, MARTA);
  await expect(face(sheet, "Aria")).toContainText("Neutral");
  await grade(card(gm), "Success").click();
  await expect(face(sheet, "Aria")).toContainText("Positive");
  await expect(card(player).locator(".aff-card")).toContainText(/Marta the Innkeeper\s*Success/);
});

test("a fumble of 99 gets no verdict until the GM gives one, and a player who sees only dice is not told it", async ({
  table,
}) => {
  const [gm, player] = await seats(table);
  await setting(gm, "ruleSet", "pf2e");
  await setting(gm, "playersSee", "dice");
  await takeRoll(gm, player, "charm", [99]);
  await expect(card(gm).locator(".aff-verdict")).toHaveCount(0);
  await grade(card(gm), "Critical failure").click();
  await expectStanding(gm, MARTA, "Aria", { temporary: "dislike" });
  await settled(gm, player);
  await expect(card(player).locator(".aff-card")).toHaveCount(0);
  await chooseInMenu(await edit(await openSheet(gm, MARTA), "Aria"), "History");
  await expect(gm.locator(".npc-affinity-window")).toContainText("Critical failure, as the GM graded it");
});

test("a speech is graded for all its listeners, and then for one", async ({ table }) => {
  const gm = await table.join();
  await select(gm, "Aria");
  await target(gm, MARTA);
  await target(gm, "Old Brannoc", { shift: true });
  await say(gm, "Friends, hear me!");
  await fromMenu(gm, "Use as a social check");
  await grade(card(gm), "Success").click();
  await expect(card(gm)).toContainText("Succeeded with 2 of 2");
  const row = card(gm).locator(".aff-listed").filter({ hasText: "Old Brannoc" });
  await row.locator("summary").click();
  await grade(row, "Failure").click();
  await expect(card(gm)).toContainText("Succeeded with 1 of 2");
  await expectStanding(gm, "Old Brannoc", "Aria", { temporary: null });
  await button(card(gm), "Undo: ").click();
  await expectStanding(gm, MARTA, "Aria", { temporary: null });
});

test("a roll that the module can judge has the grades in its fold", async ({ table }) => {
  const [gm, player] = await seats(table, { system: "dnd5e" });
  await dice(player, [2]);
  await rollButton(await openSheet(player, "Aria"), "per").click();
  await expect(card(gm)).toContainText("Would fail");
  await expect(grade(card(gm), "Success")).toBeHidden();
  await unfold(card(gm));
  await grade(card(gm), "Success").click();
  await expectStanding(gm, MARTA, "Aria", { temporary: "positive" });
});

test("the GM makes a roll-under check in the form, and a player rolls it", async ({ table }) => {
  const [gm, player] = await seats(table);
  await gm.evaluate(() => new (game.settings.menus.get("npc-affinity.ruleSets").type)().render(true));
  const form = windowOf(gm, "rule-sets");
  await button(form, "Your own").click();
  await form.getByRole("checkbox", { name: "A check of the table's own" }).check();
  const check = form.getByRole("group", { name: "A check of the table's own" });
  await expect(check.locator(".aff-figure")).toHaveText(["", "16.67%", "41.67%", "41.67%"]);
  await check.getByLabel("They roll").selectOption("under");
  await expect(form).toContainText("Success is a better grade than Failure, but its band has the worse rolls.");
  await expect(button(form, "Save and use")).toBeDisabled();
  await check.getByLabel("Start from an example").selectOption("d100 under a skill");
  await form.getByLabel("Odds for a skill of").fill("60");
  await expect(check.locator(".aff-figure")).toHaveText(["40%", "20%", "40%", ""]);
  await check.getByLabel("Grade 2: To").fill("1");
  await expect(form).toContainText("overlap");
  await check.getByLabel("Grade 2: To").fill("0");
  await check.getByLabel("Grade 1: Name").fill("<b>Charmed</b>");
  await expect(form).toContainText("Checks will roll under each character's skill");
  await button(form, "Save and use").click();
  await expect(button(form, "In use").last()).toBeDisabled();
  await button(form, "Close window").click();

  await setting(gm, "playersSee", "degree");
  await setting(gm, "diplomacyPath", "");
  await settled(gm, player);
  await say(player, "/social");
  const dialog = windowOf(player, "check");
  await expect(dialog).toContainText("Aria's Diplomacy is not known");
  await dialog.getByLabel("Skill to roll under").fill("60");
  await expect(dialog).toContainText(/60% chance.*<b>Charmed<\/b>: 40%/s);
  await dice(player, [40]);
  await button(dialog, "Roll").click();
  await expect(card(gm)).toContainText(/<b>Charmed<\/b>.*Friendly.*The skill of 60 was typed in.*40 against 60/s);

  await setting(gm, "ruleSet", "unbound");
  await expect(card(gm)).toContainText("<b>Charmed</b>");
  expect((await api(gm, "get", MARTA, "Aria")).temporary).toBe("friendly");
});
