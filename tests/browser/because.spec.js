// Reasons, and what Undo says, in the editor and the NPC's window.
import { chooseInMenu } from "./editor.js";
import { dice, expect, messages, openSheet, test } from "./table.js";
import { advance, api, button, edit, editor, expectStanding, MARTA, personWindow, step, told } from "./ui.js";

let gm, sheet;
test.beforeEach(async ({ table }) => {
  gm = await table.join();
  sheet = await openSheet(gm, MARTA);
  await edit(sheet, "Aria");
});

const because = () => editor(gm).getByRole("textbox", { name: "Reason" });
const listed = () => editor(gm).getByRole("list", { name: "Latest reasons" }).getByRole("listitem");
const expectReasons = (reasons) =>
  expect.poll(async () => (await api(gm, "log")).map(({ reason }) => reason)).toEqual(reasons);

test("a reason typed first goes with the click, and one typed afterwards joins it, as text", async () => {
  await because().fill("<b>burned</b> the dye works");
  await step(editor(gm), "Hostile").click();
  await expect(because()).toHaveValue("");
  await step(editor(gm), "Dislike").click();
  await because().fill("paid for it");
  await gm.keyboard.press("Enter");
  await expect(listed()).toHaveText(["+1paid for it", "−3<b>burned</b> the dye works"]);
  await expect(because()).toHaveValue("");
});

test("a reason waits through a roll that changes nothing, and goes with one that does", async () => {
  await step(editor(gm), "Dislike").click();
  await expectStanding(gm, MARTA, "Aria", { degree: "dislike" });
  await because().fill("a coin toss");
  await dice(gm, [1, 1, 2, 4, 4, 4]);
  await button(editor(gm), "Random attitude").click();
  await expect(messages(gm).last()).toContainText("Dislike");
  await expect(because()).toHaveValue("a coin toss");
  await button(editor(gm), "Random attitude").click();
  await expect(listed()).toHaveText(["+2a coin toss"]);
  await expect(because()).toHaveValue("");
});

test("a reason is never lost, and never takes the place of an older change's", async () => {
  await api(gm, "set", MARTA, "Aria", "dislike", { reason: "an old debt" });
  await because().fill("a new insult");
  await gm.keyboard.press("Enter");
  await told(gm, "will go with your next change");
  await step(editor(gm), "Dislike").click();
  await gm.keyboard.press("Escape");
  await edit(sheet, "Aria");
  await expect(because()).toHaveValue("a new insult");
  await step(editor(gm), "Hostile").click();
  await expectReasons(["a new insult", "an old debt"]);

  await step(editor(gm), "Enraged").click();
  await because().fill("and another");
  await button(editor(gm), "Close").click();
  await expectReasons(["and another", "a new insult", "an old debt"]);

  await edit(sheet, "Aria");
  await because().fill("x".repeat(2001));
  await step(editor(gm), "Devoted").click();
  await told(gm, "2000 characters");
  await expectStanding(gm, MARTA, "Aria", { degree: "enraged" });
});

test("the editor gives the reason of the default that a relation follows, and drops one that is undone", async () => {
  await api(gm, "setDefault", MARTA, "negative", { reason: "hates strangers" });
  await expect(listed()).toHaveText(["−1hates strangers"]);
  await api(gm, "set", MARTA, "Aria", "friendly", { reason: "a song" });
  await expect(listed()).toHaveText(["+3a song", "−1hates strangers"]);
  const undo = button(editor(gm), "Undo: Set by the GM");
  await expect(undo).toHaveAttribute("title", /Marta the Innkeeper.*from Negative to Friendly.*a song/);
  await undo.click();
  await expect(listed()).toHaveText(["−1hates strangers"]);
});

test("the history keeps what was undone, tells of a threat's toll, and goes back as far as is asked", async () => {
  for (let turn = 0; turn < 22; turn++) await api(gm, "set", MARTA, "Aria", turn % 2 ? "positive" : "negative");
  await api(gm, "check", MARTA, "Aria", { skill: "intimidation", bonus: 30 });
  await advance(gm, 300);
  await api(gm, "undoChange", await api(gm, "set", MARTA, "Aria", "devoted"));
  await chooseInMenu(editor(gm), "History");
  const lines = personWindow(gm).locator(".aff-history li");
  await expect(lines).toHaveCount(20);
  await expect(lines.nth(0)).toContainText("Undone");
  await expect(lines.nth(1)).toContainText(/Resentment\s*Positive\s*Neutral/);
  await expect(lines.nth(2)).toContainText(/Intimidation[^]*against 15/);
  await button(personWindow(gm), "Older changes").click();
  await expect(lines).toHaveCount(25);

  await lines.nth(2).getByRole("textbox").fill("a knife");
  await gm.keyboard.press("Enter");
  await button(personWindow(gm), "Undo: Reason").click();
  await expect(lines.nth(2).getByRole("textbox")).toHaveValue("");
});

test("a word that is typed straight after a click on the scale is its reason", async () => {
  await step(await edit(sheet, "Aria"), "Friendly").click();
  await expect.poll(() => api(gm, "log")).toHaveLength(1);
  await gm.keyboard.type("Paid in gold");
  await gm.keyboard.press("Enter");
  await expect.poll(async () => (await api(gm, "log"))[0].reason).toBe("Paid in gold");
});
