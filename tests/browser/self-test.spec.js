import { expect, reload, test } from "./table.js";
import { button, windowOf } from "./ui.js";

const census = (page) =>
  page.evaluate(() => [game.actors.size, game.scenes.size, game.messages.size, game.time.worldTime, canvas.scene?.id]);

async function startSelfTest(gm) {
  await button(gm, "Game settings").click();
  await button(gm, "Open the self-test").click();
  const window = windowOf(gm, "self-test");
  await button(window, "Run the self-test").click();
  return window;
}

/** Runs it to the end, and expects the world as it was before, or as it is given. */
async function runSelfTest(gm, expected) {
  expected ??= await census(gm);
  const window = await startSelfTest(gm);
  await expect(window.getByLabel("Report")).toBeVisible({ timeout: 30_000 });
  expect(await census(gm)).toEqual(expected);
  return window;
}

for (const [system, core, skipped] of [
  ["generic", 13, 7],
  ["generic", 14, 7],
  ["dnd5e", 13, 3],
  ["dnd5e", 14, 3],
  ["pf2e", 13, 1],
  ["pf2e", 14, 1],
  ["sf2e", 14, 1],
  ["wfrp4e", 14, 7],
  ["cyberpunk-red-core", 14, 7],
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
  ["deltasRebuildActor", "keeps the same actor"],
  ["hiddenSettingsShown", "leaves out a setting"],
]) {
  test(`the self-test fails when the sandbox is broken by ${fault}`, async ({ table }) => {
    const gm = await table.join();
    await gm.evaluate((fault) => sandbox.break(fault), fault);
    const window = await runSelfTest(gm);
    await expect(window.locator("[data-status=failed]", { hasText: check })).toContainText("Expected");
  });
}

for (const [trap, check] of [
  [".npc-body > header { height: 640px !important }", "wholly in view"],
  [".npc-body > .sheet-body { flex: 0 0 480px !important }", "keeps its room"],
]) {
  test(`the self-test fails on a sheet with ${trap}`, async ({ table }) => {
    const gm = await table.join("Gamemaster", { system: "pf2e" });
    await gm.addStyleTag({ content: trap });
    const window = await runSelfTest(gm);
    await expect(window.locator("[data-status=failed]", { hasText: check })).toContainText("Expected");
  });
}

const failures = (window) => window.locator("[data-status=failed]");

test("the self-test fails where Foundry's own styles are not as the module assumes", async ({ table }) => {
  const gm = await table.join();
  await gm.addStyleTag({
    content: `#npc-affinity-sample { max-height: none }
      .fa-solid::before { font-family: "Other Icons" }
      #token-hud .col.right > * { position: absolute; top: 0 }
      .minimized .npc-affinity-strip { --aff-strip-display: block }`,
  });
  await expect(failures(await runSelfTest(gm))).toContainText([
    "outgrows the screen",
    "Other Icons",
    "token HUD",
    "minimised",
  ]);
});

test("the self-test fails on a stale script, a sheet that hides the strip, and another kind of reroll", async ({
  table,
}) => {
  const gm = await table.join("Gamemaster", { system: "pf2e" });
  await gm.evaluate(() => {
    game.modules.get("npc-affinity").version = "99.0.0";
    const sheets = CONFIG.Actor.sheetClasses.npc;
    const [{ cls: Usual }] = Object.values(sheets);
    sheets["other.Good"] = { cls: class extends Usual {} };
    sheets["other.Bad"] = { cls: class Bad extends Usual {} };
    Hooks.on("renderActorSheet", (sheet) => {
      if (sheet.constructor.name === "Bad") sheet.element[0].querySelector(".npc-body > header").style.height = "900px";
    });
    // This one leaves the first message in the chat.
    game.pf2e.Check.rerollFromMessage = (message) => ChatMessage.create(message.toObject());
  });
  await expect(failures(await runSelfTest(gm))).toContainText(["99.0.0", 'found ["other.Bad"]', "A reroll deletes"]);
});

test("in a world with no active scene, the self-test makes none", async ({ table }) => {
  const gm = await table.empty().join();
  await gm.evaluate(() => Hooks.on("createScene", () => reportError(new Error("A scene was made."))));
  const window = await runSelfTest(gm);
  await expect(window.locator("[data-status=failed]")).toHaveText([]);
  await expect(window.locator("[data-status=skipped]", { hasText: "needs a world with an active scene" })).toHaveCount(
    5,
  );
});

test("what a reload leaves in the middle of a run, the next run removes", async ({ table }) => {
  const gm = await table.join("Gamemaster", { system: "dnd5e" });
  const before = await census(gm);
  // The run stops at its first delete, when it has made all that it makes.
  await gm.evaluate(() => (ChatMessage.prototype.delete = () => new Promise(() => (globalThis.stopped = true))));
  await startSelfTest(gm);
  await gm.waitForFunction(() => globalThis.stopped);
  await reload(gm);
  expect((await census(gm)).slice(0, 3)).toEqual([before[0] + 2, before[1] + 1, before[2] + 5]);
  await runSelfTest(gm, before);
});

test("a refused delete is reported, stops no other, and is made up for by the next run", async ({ table }) => {
  const gm = await table.join("Gamemaster", { system: "dnd5e" });
  const before = await census(gm);
  await gm.evaluate(() => Hooks.once("preDeleteChatMessage", () => sandbox.rejectWrites()));
  const window = await runSelfTest(gm, before.with(2, before[2] + 1));
  await expect(window.locator("[data-status=failed]")).toContainText(["ChatMessage."]);
  await reload(gm);
  await runSelfTest(gm, before);
});

test("it leaves the user's own rolls, and their copy of a throwaway actor", async ({ table }) => {
  const gm = await table.join("Gamemaster", { core: 13 });
  const kept = await gm.evaluate(async () => {
    const name = "Affinity self-test (safe to delete)";
    const flags = { "npc-affinity": { selfTest: { name, user: game.userId } } };
    const roll = await new Roll("1d6").toMessage({}, { rollMode: "selfroll" });
    const copy = await Actor.create({ name: `${name} (Copy)`, type: "npc", flags });
    return [roll.uuid, copy.uuid];
  });
  await runSelfTest(gm);
  expect(await gm.evaluate((uuids) => uuids.filter((uuid) => fromUuidSync(uuid)), kept)).toEqual(kept);
});

test("a player who reaches a settings menu is told that it is the GM's", async ({ table }) => {
  const player = await table.join("Player1");
  const told = await player.evaluate(async () => {
    const menus = [...game.settings.menus].filter(([id]) => id.startsWith("npc-affinity."));
    for (const [, menu] of menus) await new menu.type().render(true);
    return sandbox.notifications.map(({ message }) => message);
  });
  expect(told).toEqual([expect.stringContaining("GM"), expect.stringContaining("GM")]);
  await expect(player.locator(".npc-affinity-window")).toHaveCount(0);
});
