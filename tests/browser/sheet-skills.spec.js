// The sandbox's character sheets roll every skill, and post what the real systems post.
import { dice, expect, openSheet, test } from "./table.js";
import { rollButton } from "./ui.js";

const LORES = [
  { name: "Alcohol", mod: 5 },
  { name: "Lore: Cooking", mod: 4 },
];

/** Clicks a roll button with a 10 on the die, and gives the data of the message that it posts. */
async function roll(page, sheet, key) {
  const count = () => page.evaluate(() => game.messages.size);
  const before = await count();
  await dice(page, [10]);
  await rollButton(sheet, key).click();
  await expect.poll(count).toBe(before + 1);
  return page.evaluate(() => {
    const message = game.messages.contents.at(-1);
    return { ...message.toObject(), total: message.rolls[0].total };
  });
}

const keysOn = (sheet) =>
  sheet.locator("[data-sandbox-roll]").evaluateAll((buttons) => buttons.map(({ dataset }) => dataset.sandboxRoll));

test("a pf2e character rolls each skill, Lore, Perception and initiative from the sheet", async ({ table }) => {
  const player = await table.join("Player1", { system: "pf2e" });
  await player.evaluate((lores) => game.user.character.update({ "system.lores": lores }).then(() => {}), LORES);
  const sheet = await openSheet(player, "Aria");
  const skills = await player.evaluate(() => Object.keys(game.user.character.skills));
  expect(skills).toHaveLength(18);
  for (const key of skills) {
    const { context } = (await roll(player, sheet, key)).flags.pf2e;
    expect(context).toMatchObject({ type: "skill-check", outcome: null });
    expect(context.options).toContain(`check:statistic:${key}`);
  }
  expect((await roll(player, sheet, "lore-cooking")).total).toBe(14);
  expect((await roll(player, sheet, "perception")).flags.pf2e.context.type).toBe("perception-check");
  const { context } = (await roll(player, sheet, "initiative")).flags.pf2e;
  expect(context.type).toBe("initiative");
  expect(context.options).toContain("check:statistic:base:perception");
});

for (const [version, core] of [
  [5, 13],
  [6, 14],
]) {
  test(`a dnd5e ${version} character rolls each skill from the sheet`, async ({ table }) => {
    const player = await table.join("Player1", { system: "dnd5e", version, core });
    const sheet = await openSheet(player, "Aria");
    const keys = await keysOn(sheet);
    expect(keys).toHaveLength(18);
    for (const key of keys) {
      const { flags, system } = await roll(player, sheet, key);
      expect(version === 5 ? flags.dnd5e.roll.skillId : system.skill).toBe(key);
    }
  });
}
