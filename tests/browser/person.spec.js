// A person's own window.
import { chooseInMenu } from "./editor.js";
import { dice, expect, openSheet, say, settled, test } from "./table.js";
import {
  advance,
  api,
  button,
  edit,
  editor,
  expectStanding,
  face,
  MARTA,
  openPerson,
  openRoom,
  personWindow,
  pick,
  shown,
  step,
  told,
  windowOf,
} from "./ui.js";

let gm;
test.beforeEach(async ({ table }) => (gm = await table.join()));

const open = async (name, tab) => openPerson(await openSheet(gm, name), tab);

test("it has the default, and relations both ways", async () => {
  await api(gm, "set", "Silas the Fence", MARTA, "hostile");
  const window = await open(MARTA);
  await step(await edit(window, "Default attitude"), "Positive").click();
  await expect(shown(window, "Cass")).toHaveText("Positive");
  await step(editor(gm), "Devoted").click({ modifiers: ["Shift"] });
  await told(gm, "That cannot be temporary");
  await chooseInMenu(editor(gm), "Clear this attitude");
  await expect(shown(window, "Cass")).toHaveText("Neutral");

  await button(editor(gm), "Close").click();
  await button(window, "Silas the Fence: Hostile").click();
  await step(editor(gm), "Dislike").click();
  await expectStanding(gm, "Silas the Fence", MARTA, { degree: "dislike" });
});

test("a conversation holds the count, and the clock controls end or skip it", async () => {
  await api(gm, "set", MARTA, "Aria", "helpful", { temporary: true });
  const sheet = await openSheet(gm, MARTA);
  await button(sheet, "In conversation").click();
  await expect(button(sheet, /minutes|Next day/)).toHaveCount(0);
  const window = await openPerson(sheet);
  await expect(shown(window, "Aria")).toHaveText(/Helpful\s+paused/);
  const room = await openRoom(gm);
  const press = (name) => button(room, name).click();
  await press("Next day");
  await expect(gm.locator("#clock")).toHaveText("Day 2, 19:00:00");
  await button(room.getByRole("group", { name: MARTA }), "In conversation").click();
  await expect(shown(window, "Aria")).toHaveText(/Helpful\s+5:00/);
  await press("Five minutes pass");
  await told(gm, "Marta the Innkeeper is Neutral toward Aria");
  await press("Take the time back");
  await expect(shown(window, "Aria")).toHaveText(/Helpful\s+5:00/);
  await press("End all conversations");
  await expect(shown(window, "Aria")).toHaveText("Neutral");
  await expect(gm.locator("#clock")).toHaveText("Day 2, 19:00:00");
});

test("a token's window says so, and saves to its actor", async () => {
  await api(gm, "set", "Door Guard", "Aria", "hostile");
  const guard = await open("Door Guard");
  await expect(guard).toContainText("for this token only");
  await button(guard, /^Save to actor/).click();
  await expectStanding(gm, "Bar Guard", "Aria", { degree: "hostile" });
  await expect(button(guard, /^Save to actor/)).toBeDisabled();
  await api(gm, "undo", "Guard", "Aria");
  await expectStanding(gm, "Bar Guard", "Aria", { degree: "neutral" });
  // The token gave its own degree up in the same change, and that is another relation, with its own Undo.
  await api(gm, "undo", "Door Guard", "Aria");
  await expect(shown(guard, "Aria")).toHaveText("Hostile");
  await button(guard, /^Save to actor/).click();
  await expect(button(guard, /^Save to actor/)).toBeDisabled();
  await api(gm, "set", "Guard", "Aria", "friendly");
  await expect(shown(guard, "Aria")).toHaveText("Friendly");
});

test("a player keeps their own Beauty and bonuses, and rolls their own Chemistry", async ({ table }) => {
  const player = await table.join("Player1");
  const sheet = await openSheet(player, "Aria");
  await button(sheet, "Toggle controls").click();
  await sheet.locator(".header-control").filter({ hasText: "Affinity" }).click();
  const own = personWindow(player);
  await button(own, "Details").click();
  await own.getByLabel("Beauty").fill("12");
  await player.keyboard.press("Tab");
  await told(player, "from 1 to 10");
  await expect(own.getByLabel("Beauty")).toHaveAttribute("aria-invalid", "true");
  await own.getByLabel("Beauty").fill("9");
  await own.getByRole("spinbutton", { name: "Diplomacy" }).fill("9");
  await button(own, "Relations").click();
  await button(own, "Roll Chemistry").click();
  await windowOf(player, "chemistry").getByLabel("Toward").selectOption(MARTA);
  await dice(player, [1, 1, 1, 1, 1, 1, 4, 4]);
  await button(windowOf(player, "chemistry"), /Roll$/).click();
  await expect(own).toContainText(/Marta the Innkeeper\s*Hate \(2\)/);

  await settled(player, gm);
  expect(await api(gm, "odds", MARTA, "Aria", { skill: "diplomacy" })).toBe(0.99);
  await button(await edit(await openSheet(gm, MARTA), "Aria"), "Chemistry").click();
  await expect(windowOf(gm, "chemistry")).toContainText("11d6");
  await expect(own.locator(".aff-face, .aff-row, .aff-degree")).toHaveCount(0);
});

test("good days, the score and what a relation follows are edited in its history", async () => {
  await api(gm, "set", MARTA, "Borin", "friendly");
  await say(gm, "/affinity Marta toward Borin");
  const window = personWindow(gm);
  await window.getByText("Chemistry and good days").click();
  await window.getByLabel("today").check();
  await window.getByLabel("Chemistry score").fill("7");
  await gm.keyboard.press("Tab");
  await expectStanding(gm, MARTA, "Borin", { days: 1, chemistry: 7 });
  await expect(window).toContainText("1 of 5 good days");
  await advance(gm, 7 * 86_400);
  await expect(window).not.toContainText("of 5 good days");

  await button(window, "Copy this attitude to an NPC").click();
  await expect(windowOf(gm, "picker").getByRole("searchbox")).toBeFocused();
  await gm.keyboard.type("silas\n");
  await told(gm, "Silas the Fence is Friendly toward Borin, as a copy.");
  await expectStanding(gm, "Silas the Fence", "Borin", { degree: "friendly" });
  await button(window, "Go back to Neutral").click();
  await expectStanding(gm, MARTA, "Borin", { degree: "neutral" });
});

test("the history of someone with no attitude yet is theirs, and no one else's", async () => {
  await say(gm, "/affinity Marta toward Silas");
  await expect(personWindow(gm).getByLabel("Toward").locator(":checked")).toHaveText("Silas the Fence");
});

test("days ticked by hand offer the step, and never read 7 of 5", async () => {
  const window = await open(MARTA, "History");
  await window.getByText("Chemistry and good days").click();
  for (const day of await window.getByRole("checkbox").all()) await day.check();
  await expectStanding(gm, MARTA, "Aria", { days: 7 });
  await expect(window).not.toContainText("7 of 5");
  await button(window, "Raise to Positive").click();
  await expectStanding(gm, MARTA, "Aria", { permanent: "positive", days: 0 });
  await expect(face(gm.locator(".sheet"), "Aria")).toContainText("Positive");
});

test("a new tie opens its editor, however many ties come before it", async () => {
  await gm.evaluate(async () => {
    const { api } = game.modules.get("npc-affinity");
    const marta = game.actors.getName("Marta the Innkeeper");
    const cousins = Array.from({ length: 30 }, (_, index) => ({ name: `Cousin ${index}`, type: "npc" }));
    for (const cousin of await Actor.createDocuments(cousins)) await api.set(marta, cousin, "friendly");
    await Actor.create({ name: "Zed", type: "npc", _id: "zzzzzzzzzzzzzzzz" }, { keepId: true });
  });
  await button(await open(MARTA), "Add a tie").click();
  await pick(gm, "Zed");
  await expect(editor(gm).getByRole("dialog")).toHaveAccessibleName(`${MARTA} toward Zed`);
});
