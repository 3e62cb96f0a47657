import { dice, expect, say, select, target, test } from "./table.js";
import { advance, api, button, editor, expectStanding, MARTA, openRoom, setting, step } from "./ui.js";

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
  await button(room, /^Marta.* toward Aria: Positive.*wait for you: 1/).click();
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
