// Cards as time passes, and things change under them.
import { dice, expect, openSheet, target, test } from "./table.js";
import { advance, api, button, card, expectStanding, MARTA, row, setting, step } from "./widget.js";

test("follow-ups go when the degree lapses, and a deleted NPC's card keeps its outcome", async ({ table }) => {
  const gm = await table.join();
  await dice(gm, [9, 9]);
  await api(gm, "check", MARTA, "Borin", { skill: "intimidation" });
  await expect(button(card(gm), /Make permanent|Out of sight/)).toHaveCount(2);
  await advance(gm, 300);
  await expect(button(card(gm), /Make permanent|Out of sight/)).toHaveCount(0);
  await gm.evaluate((name) => game.actors.getName(name).delete(), MARTA);
  await expect(card(gm)).toContainText(/Someone who is gone.*Success.*Helpful/s);
  await expect(card(gm).getByRole("button")).toHaveCount(0);
});

test("a player's card keeps the degree that they were shown at the time", async ({ table }) => {
  const [gm, player] = [await table.join(), await table.join("Player1")];
  await dice(gm, [9, 9, 9, 9]);
  await api(gm, "check", MARTA, "Aria", { skill: "diplomacy" });
  await setting(gm, "playersSee", "degree");
  await api(gm, "check", MARTA, "Aria", { skill: "diplomacy" });
  const sheet = await openSheet(gm, MARTA);
  await sheet.getByText("Details").click();
  await sheet.getByLabel("Players see").selectOption("Falsely: Devoted");
  await expect((await openSheet(player, MARTA)).locator(".aff-degree")).toHaveText(["Devoted"]);
  await expect(player.locator("#chat .aff-degree")).toHaveText(["Friendly"]);
});

for (const [between, act, standing] of [
  ["a Backfire", (gm) => button(card(gm), "Backfire").click(), { degree: "positive", lies: 1 }],
  [
    "the GM's own edit",
    async (gm) => step(row(await openSheet(gm, MARTA), "Aria"), "Negative").click(),
    { degree: "neutral", lies: 2 },
  ],
]) {
  test(`a pf2e reroll after ${between} can be applied`, async ({ table }) => {
    const [gm, player] = [
      await table.join("Gamemaster", { system: "pf2e" }),
      await table.join("Player1", { system: "pf2e" }),
    ];
    await target(player, MARTA);
    await dice(player, [2, 20]);
    await (await openSheet(player, "Aria")).locator("[data-sandbox-roll=deception]").click();
    await button(card(gm), "Apply").click();
    await expect(card(player)).toContainText("Failure");
    await act(gm);
    await expectStanding(gm, MARTA, "Aria", { degree: "negative" });
    await card(player).locator(".message-sender").click({ button: "right" });
    await player.getByRole("menuitem", { name: "Reroll" }).click();
    if (standing.lies === 2) {
      await expect(card(gm)).toContainText("has changed since");
      await button(card(gm), "Apply").click();
    }
    await expectStanding(gm, MARTA, "Aria", standing);
  });
}
