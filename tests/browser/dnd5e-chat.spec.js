// The sandbox's promises about dnd5e 6's chat log.
import { dice, expect, messages, test } from "./table.js";

test("a check from an activity's card is summarised there, and hidden between the two hooks", async ({ table }) => {
  const player = await table.join("Player1", { system: "dnd5e", core: 14 });
  await player.evaluate(() => {
    globalThis.seen = {};
    for (const hook of ["renderChatMessageHTML", "dnd5e.renderChatMessage"])
      Hooks.on(hook, ({ type }, { hidden }) => type === "check" && (globalThis.seen[hook] ??= hidden));
    return game.user.character.useCheckActivity("prc");
  });
  await dice(player, [14]);
  await messages(player).getByRole("button", { name: "Perception Check" }).click();
  await expect(messages(player).locator(".card-summary")).toHaveText("Aria: 14");
  await expect(messages(player).nth(1)).toHaveJSProperty("hidden", true);
  await expect(messages(player).nth(1)).toBeHidden();
  expect(await player.evaluate(() => globalThis.seen)).toEqual({
    renderChatMessageHTML: false,
    "dnd5e.renderChatMessage": true,
  });

  await player.evaluate(() => game.settings.set("dnd5e", "chatCardSummary", false));
  await messages(player).getByRole("button", { name: "Perception Check" }).click();
  await expect(messages(player).nth(2)).toBeVisible();
});
