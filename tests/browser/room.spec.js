import axe from "axe-core";
import { dice, drag, entry, expect, messages, reload, say, select, target, test } from "./table.js";
import {
  advance,
  api,
  button,
  editor,
  expectStanding,
  markup,
  MARTA,
  openRoom,
  personWindow,
  pick,
  setting,
  step,
  told,
  windowOf,
} from "./ui.js";

const [SILAS, BRANNOC] = ["Silas the Fence", "Old Brannoc"];
const row = (room, name) => room.getByRole("group", { name, exact: true });

/** Who is under each heading, in the order of the headings. */
const answers = (room) =>
  room
    .locator(".aff-answers")
    .evaluateAll((all) =>
      all.map((group) => [
        group.ariaLabel,
        ...[...group.querySelectorAll(".aff-who")].map((each) => each.innerText.trim()),
      ]),
    );

test("it lists the scene against the party, with what is running or waiting", async ({ table }) => {
  const [gm, player] = [await table.join(), await table.join("Player1")];
  await expect(button(player.locator("#scene-controls"), "The room")).toHaveCount(0);
  const room = await openRoom(gm);
  await expect(room.locator(".aff-who")).toHaveText(["Bar Guard", "Door Guard", MARTA, BRANNOC, SILAS]);
  const before = await row(room, SILAS).boundingBox();

  await target(player, MARTA);
  await dice(player, [9, 9, 9, 9]);
  await say(player, "/social diplomacy");
  await expect(row(room, MARTA)).toContainText(/Aria\s+5:00/);
  await advance(gm, 60);
  await expect(row(room, MARTA)).toContainText("4:00");
  await say(player, "/social diplomacy");
  await button(room, /^Marta.* toward Aria: Positive.*A roll waits for you/).click();
  await button(editor(gm), "Apply").click();
  await expectStanding(gm, MARTA, "Aria", { degree: "friendly" });
  await gm.keyboard.press("Escape");
  expect(await row(room, SILAS).boundingBox()).toEqual(before);

  await button(room, /^Door Guard toward Borin/).click();
  await step(editor(gm), "Hostile").click();
  await expectStanding(gm, "Door Guard", "Borin", { permanent: "hostile" });
  await gm.keyboard.press("Escape");

  await button(row(room, BRANNOC), "In conversation").click();
  await api(gm, "mark", SILAS, { gone: true });
  await gm.evaluate(() => canvas.scene.tokens.getName("Bar Guard").update({ hidden: true }));
  await expect(row(room, "Bar Guard").getByLabel("Hidden from the players")).toBeVisible();
  await expect(row(room, SILAS)).toHaveCount(0);
  await gm.evaluate(async () => (await Scene.create({ name: "The road" })).view());
  await expect(room).toContainText("The road");
  await expect(room.locator(".aff-who")).toHaveText([BRANNOC]);
});

test("Ask the room sorts them by their terms, and says who would back the plan", async ({ table }) => {
  const gm = await table.join();
  await dice(gm, [6, 6, 6, 6, 6, 6, 6, 1, 1, 1, 1, 1, 1, 1, 1, 1]);
  for (const npc of [MARTA, SILAS]) await api(gm, "rollChemistry", npc, "Borin");
  await api(gm, "set", MARTA, "Borin", "friendly");
  await api(gm, "set", SILAS, "Borin", "dislike");
  await api(gm, "set", BRANNOC, "Borin", "devoted", { temporary: true });
  await api(gm, "set", "Door Guard", "Borin", "hostile");
  await select(gm, "Borin");
  const room = await openRoom(gm);
  await button(room, "Ask the room").click();
  expect(await answers(room)).toEqual([
    ["Offers it", BRANNOC],
    ["If persuaded, for a small reward", MARTA],
    ["For pay", "Bar Guard"],
    ["For high pay", SILAS],
    ["Refuses", "Door Guard"],
  ]);
  await expect(room.locator("[data-plans]")).toHaveText(["Backs the plan", "Thwarts the plan"]);

  await room.getByLabel("How much is asked").selectOption("Help at risk of life");
  expect(await answers(room)).toEqual([
    ["If persuaded", BRANNOC],
    ["Refuses", "Bar Guard", "Door Guard", MARTA, SILAS],
  ]);
  await button(room, "Five minutes pass").click();
  await expect.poll(async () => (await answers(room)).length).toBe(1);

  await button(room, "Chemistry").click();
  await expect(room.locator("[data-plans]")).toHaveCount(5);
  await button(room, /^Undo/).click();
  await expect(room.locator("[data-plans]")).toHaveCount(2);
  await room.getByLabel("Who asks").selectOption("Aria");
  await expect(room.locator("[data-plans]")).toHaveCount(0);

  await gm.evaluate(async (name) => {
    const tokens = [{ name, actorId: game.actors.getName(name).id, actorLink: true }];
    await (await Scene.create({ name: "Next week", tokens })).view();
  }, SILAS);
  await expect(room.locator(".aff-who")).toHaveText([SILAS]);
  await expect(button(room, /^Chemistry$/)).toBeDisabled();
});

test("under another game's rules it answers by that game's steps", async ({ table }) => {
  const gm = await table.join("Gamemaster", { system: "dnd5e" });
  await setting(gm, "ruleSet", "dnd2024");
  await setting(gm, "chemistry", false);
  await api(gm, "set", MARTA, "Aria", "devoted");
  const room = await openRoom(gm);
  await button(room, "Ask the room").click();
  await expect(row(room, "If persuaded, for a small reward")).toContainText(/Marta the Innkeeper\s+Friendly/);
  await expect(button(room, "Chemistry")).toHaveCount(0);
});

const createNpcs = (gm, names) =>
  gm.evaluate(async (names) => void (await Actor.createDocuments(names.map((name) => ({ name, type: "npc" })))), names);

test("with no scene, NPCs are picked or dropped into it, and stay for the next GM", async ({ table }) => {
  const gm = await table.empty().join();
  await createNpcs(gm, ["Edda", "Odo", "Wat"]);
  await gm.evaluate(async () => void (await Actor.create({ name: "Aria", type: "character" })));
  const room = await openRoom(gm);
  await expect(room).toContainText("Nobody is here yet");
  await button(room, "Add someone to the room").click();
  await pick(gm, "Odo");
  await expect(room.locator(".aff-who")).toHaveText(["Odo"]);
  await drag(gm, entry(gm, "Edda"), row(room, "Odo"));
  await expect(room.locator(".aff-who")).toHaveText(["Edda", "Odo"]);
  await drag(gm, entry(gm, "Aria"), row(room, "Odo"));
  await told(gm, /Aria.*NPC/);

  await reload(gm);
  await expect((await openRoom(gm)).locator(".aff-who")).toHaveText(["Edda", "Odo"]);
  const otherRoom = await openRoom(await table.join("Assistant"));
  await button(otherRoom, "Take out all 2").click();
  await expect(room).toContainText("Nobody is here yet");
  await button(otherRoom, "Put back").click();
  await expect(room.locator(".aff-who")).toHaveText(["Edda", "Odo"]);
});

test("a row says what they want, opens their page, and takes them out though they have a token", async ({ table }) => {
  table.world = `demo-past-${crypto.randomUUID()}`;
  const gm = await table.join();
  const room = await openRoom(gm);
  await expect(row(room, SILAS)).toContainText("Wants: A way past the river toll.");
  await button(room, `Take ${MARTA} out of the room`).dblclick();
  await expect(room.locator(".aff-who")).toHaveText(["Bar Guard", "Door Guard", BRANNOC, SILAS]);
  await button(room, "Put back").click();
  await button(row(room, MARTA).locator(".aff-who"), MARTA).click();
  await expect(personWindow(gm)).toContainText(MARTA);
});

test("those in it are the GM's first choices for a roll with no target, and never a player's", async ({ table }) => {
  const [gm, player] = [await table.join(), await table.join("Player1")];
  await createNpcs(gm, ["Zed the Spy"]);
  const room = await openRoom(gm);
  await room.getByRole("button", { name: "Add", exact: true }).click();
  await pick(gm, "Zed the Spy");
  await button(room, `Take ${SILAS} out of the room`).click();
  await expect(row(room, SILAS)).toHaveCount(0);

  const choices = async (page) => {
    await say(page, "/social");
    return windowOf(page, "check").locator("select[data-affinity=npc] option");
  };
  await expect(await choices(gm)).toHaveText([/./, "Bar Guard", "Door Guard", MARTA, BRANNOC, "Zed the Spy", /else/]);
  await expect((await choices(player)).filter({ hasText: SILAS })).toHaveCount(1);
  expect(await markup(player)).not.toContain("Zed");
});

test("a check that is typed with no target asks who listens, and keeps all that was typed", async ({ table }) => {
  const gm = await table.join();
  await select(gm, "Aria");
  await say(gm, "/social diplomacy worsen +7 tn 12 about Borin");
  const dialog = windowOf(gm, "check");
  await expect(button(dialog, "Roll")).toBeDisabled();
  await dialog.locator("select[data-affinity=npc]").selectOption(MARTA);
  await dice(gm, [2, 3]);
  await button(dialog, "Roll").click();
  await expect(messages(gm).last()).toContainText("12 against 12");
  await expectStanding(gm, MARTA, "Borin", { degree: "negative" });
  await expectStanding(gm, MARTA, "Aria", { degree: "neutral" });
});

test("a player's check with no target asks too, unless it has a word that only a GM may use", async ({ table }) => {
  const [, player] = [await table.join(), await table.join("Player1")];
  const dialog = windowOf(player, "check");
  await say(player, "/social deception tn 5");
  await told(player, "Only a GM");
  await expect(dialog).toHaveCount(0);
  await say(player, "/social deception +3");
  await dialog.locator("select[data-affinity=npc]").selectOption(MARTA);
  await dice(player, [4, 5]);
  await button(dialog, "Roll").click();
  await expect(messages(player).last()).toContainText(/12.*Deception/s);
});

for (const theme of ["light", "dark"]) {
  test(`its rows and its answers have no axe violation in the ${theme} theme`, async ({ table }) => {
    table.world = `demo-past-${crypto.randomUUID()}`;
    const gm = await table.join("Gamemaster", { theme });
    await gm.evaluate(axe.source);
    await api(gm, "set", MARTA, "Aria", "friendly", { temporary: true });
    const room = await openRoom(gm);
    for (const name of [`Take ${SILAS} out of the room`, "Ask the room"]) {
      await button(room, name).click();
      await expect(button(room, "Put back")).toBeVisible();
      expect(await gm.evaluate(async () => (await globalThis.axe.run(".aff-room")).violations)).toEqual([]);
    }
  });
}
