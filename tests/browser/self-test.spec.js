import { expect, test } from "./table.js";
import { button, windowOf } from "./widget.js";

const census = (page) =>
  page.evaluate(() => [game.actors.size, game.scenes.size, game.messages.size, game.time.worldTime, canvas.scene?.id]);

async function runSelfTest(gm) {
  const before = await census(gm);
  await button(gm, "Game settings").click();
  await button(gm, "Open the self-test").click();
  const window = windowOf(gm, "self-test");
  await button(window, "Run the self-test").click();
  await expect(window.getByLabel("Report")).toBeVisible({ timeout: 20_000 });
  expect(await census(gm)).toEqual(before);
  return window;
}

for (const [system, core, skipped] of [
  ["generic", 13, 4],
  ["generic", 14, 4],
  ["dnd5e", 13, 1],
  ["dnd5e", 14, 1],
  ["pf2e", 13, 0],
  ["pf2e", 14, 0],
]) {
  test(`the self-test passes in ${system} on v${core}, and leaves nothing behind`, async ({ table }) => {
    const gm = await table.join("Gamemaster", { system, core });
    await gm.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    const window = await runSelfTest(gm);
    await expect(window.locator("[data-status=failed]")).toHaveText([]);
    await button(window, "Copy the report").click();
    const report = await gm.evaluate(() => navigator.clipboard.readText());
    expect(report).toMatch(new RegExp(`0 failed, ${skipped} skipped\nFoundry ${core}\\.\\d+, ${system} `));
  });
}

for (const [fault, check] of [
  ["arraysMerge", "replaces an array whole"],
  ["deltasDoNotInherit", "follows its actor's flags"],
  ["optionsDropped", "options reach its hook"],
  ["hooksCannotCancel", "can cancel an update"],
]) {
  test(`the self-test fails when the sandbox is broken by ${fault}`, async ({ table }) => {
    const gm = await table.join();
    await gm.evaluate((fault) => sandbox.break(fault), fault);
    const window = await runSelfTest(gm);
    await expect(window.locator("[data-status=failed]", { hasText: check })).toContainText("Expected");
  });
}

test("in a world with no active scene, the self-test makes none", async ({ table }) => {
  const gm = await table.empty().join();
  await gm.evaluate(() => Hooks.on("createScene", () => reportError(new Error("A scene was made."))));
  const window = await runSelfTest(gm);
  await expect(window.locator("[data-status=failed]")).toHaveText([]);
  await expect(window.locator("[data-status=skipped]", { hasText: "needs a world with an active scene" })).toHaveCount(
    4,
  );
});
