// The preview of an import, in which the GM corrects how their notes are read.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { expectNoViolations } from "./axe.js";
import { journalEntry } from "./journal.js";
import { drag, expect, test } from "./table.js";
import { api, button, expectStanding, openBoard, openImport, told, windowOf } from "./ui.js";

const prep = (name) => readFileSync(`tests/fixtures/prep/${name}`, "utf8");
const add = (form) => form.getByRole("button", { name: "Add", exact: true });
const changes = (form) => form.locator(".aff-changes li");

async function paste(gm, text) {
  await button(await openBoard(gm), "Add people").click();
  const form = windowOf(gm, "add-people");
  await form.getByLabel("A name, or a list").fill(text);
  return form;
}

function write(files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(test.info().outputPath(name)), { recursive: true });
    writeFileSync(test.info().outputPath(name), text);
  }
}

/** Drops files and folders from the disk, as a file manager does. */
async function dropFiles(target, ...names) {
  const { x, y, width, height } = await target.boundingBox();
  const session = await target.page().context().newCDPSession(target.page());
  const data = { items: [], files: names.map((name) => test.info().outputPath(name)), dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: x + width / 2, y: y + height - 90, data });
}

const factsOf = async (gm, name) => (await api(gm, "facts", name)).map(({ label, text }) => `${label}: ${text}`);

for (const theme of ["light", "dark"]) {
  test(`a folder of notes and a spreadsheet become a cast, which comes back from its notes, in the ${theme} theme`, async ({
    table,
  }) => {
    write({
      "Reed Landing/People/Tilda Marsh.md": prep("front-matter.md"),
      "Reed Landing/People/osk.md": "# Osk Rener\n**Role:** Bailiff\n\nHalf deaf.\n## Secret\nHolds the warrant.",
      "Reed Landing/People/Bryn Callow.md": "---\nfaction: The Lamplighters\nattitude: hostile\n---\nSells eels.",
      "Reed Landing/People/tilda.png": "",
      "Reed Landing/Factions/Reed Wardens.md": "Keep the dykes.",
      "Reed Landing/.obsidian/app.json": "{}",
      "town.csv":
        "Who;Crew;Attitude to PCs;Voice\nWenna Pike;The Lamplighters;friendly;Low\nOsk Renner;Reed Wardens;dislike;Loud\n2024-03-02;;;",
    });
    const gm = await table.empty().join("Gamemaster", { theme });
    const board = await openBoard(gm);
    await dropFiles(board, "Reed Landing", "town.csv");
    const form = windowOf(gm, "add-people");
    await expect(form).toContainText("Left out: Reed Landing/People/tilda.png");
    await expect(form).toContainText("Looks like a date");
    await form.getByLabel("What Crew holds").selectOption("Faction");
    await form.locator("[type=text][value='Osk Rener']").fill("Osk Renner");
    await gm.keyboard.press("Tab");
    await expect(changes(form)).toHaveCount(6);
    await expectNoViolations(gm);
    await add(form).click();
    await expect(board.locator(".aff-last")).toContainText("4 NPCs added");
    expect(await factsOf(gm, "Osk Renner")).toEqual(["Secret: Holds the warrant.", "Voice: Loud"]);
    await expect(board.locator(".aff-viewport")).toContainText(/Reed Wardens.*Osk Renner.*Bailiff.*Tilda Marsh/s);

    await openImport(gm);
    for (const name of ["The cast as notes", "The cast as a table"]) {
      const [download] = await Promise.all([gm.waitForEvent("download"), button(board, name).click()]);
      const path = test.info().outputPath(download.suggestedFilename());
      await download.saveAs(path);
      await board.locator("[type=file]").setInputFiles(path);
      await expect(board.locator(".aff-import-files")).toContainText(name.includes("notes") ? "4 files" : "cast.csv");
      await expect(board.locator("tbody tr")).toHaveCount(4);
      await expect(board).toContainText("This would change nothing.");
      await expectNoViolations(gm);
      await button(board, "Start again").click();
    }
  });
}

test("headings become factions with a tick, and two rows with one name are a question", async ({ table }) => {
  const gm = await table.join();
  const form = await paste(gm, prep("grouped-list.txt"));
  await expect(form).toContainText("Tom has 2 rows. Is that one person?");
  await expect(add(form)).toBeDisabled();
  await form.getByLabel("The heading above is their faction").check();
  await button(form, "Different people").click();
  await expect(changes(form).filter({ hasText: "Tom" })).toHaveCount(2);
  await button(form, "One person").click();
  await expect(changes(form)).toHaveText([
    "New faction: Dyers' Guild",
    "New faction: Town Watch",
    /Odo\s+Faction: Dyers' Guild/,
    /old man Henrik\s+Faction: Dyers' Guild/,
    /Tom\s+Faction: Dyers' Guild and Town Watch/,
    /Wat\s+Faction: Town Watch/,
  ]);
  await expectNoViolations(gm);
  await expect(add(form)).toBeEnabled();
});

test("the GM says what numbers and their own words mean, and whether the rows are factions", async ({ table }) => {
  const gm = await table.join();
  const form = await paste(gm, `${prep("grid-of-numbers.md")}| Pip | Ally | old flame |`);
  await expect(add(form)).toBeDisabled();
  await button(form, "Steps from").click();
  await expect(form).toContainText("under the table: “Ally” and “old flame”.");
  await form.getByLabel("“Ally” is").selectOption("Helpful");
  await add(form).click();
  await expect(form).toBeHidden();
  await expectStanding(gm, "Odo", "Aria", { degree: "friendly" });
  await expectStanding(gm, "Pip", "Aria", { degree: "helpful" });
  expect(await factsOf(gm, "Pip")).toEqual(["Borin: old flame"]);

  await button(windowOf(gm, "board"), "Add people").click();
  await form.getByLabel("A name, or a list").fill(prep("faction-headings.md"));
  await form.getByLabel("What the rows are").selectOption("These are factions");
  await expect(changes(form).first()).toHaveText(/New faction: Reed Wardens\s+Description: Keep the dykes/);
  await add(form).click();
  await expect(windowOf(gm, "board").locator(".aff-last")).toContainText("Imported: Reed Wardens");
});

test("a header, a level and a tick can each be corrected, and stay so while the GM types on or closes the window", async ({
  table,
}) => {
  const gm = await table.join();
  const form = await paste(gm, "Folk,Haunt\nOdo,Docks\nShe Who Waits,Mill");
  await expect(changes(form)).toHaveText([/Folk/, /Odo/]);
  await form.getByLabel("The first row is a header").check();
  await form.getByLabel("Import She Who Waits").check();
  await form.getByLabel("Import Odo").uncheck();
  await form.getByLabel("A name, or a list").press("Control+End");
  await gm.keyboard.type("\nWat,Inn");
  await expect(changes(form)).toHaveText([/She Who Waits\s+Haunt: Mill/, /Wat\s+Haunt: Inn/]);

  await gm.keyboard.press("Escape");
  await expect(form).toBeHidden();
  await button(windowOf(gm, "board"), "Add people").click();
  await expect(changes(form)).toHaveText([/She Who Waits/, /Wat/]);

  await form.getByLabel("A name, or a list").fill("## Tilda\n- Ferry keeper\n- Tall\n## Osk\n- Bailiff");
  await form.getByLabel("Where the names are").selectOption("h2");
  await expect(changes(form)).toHaveText([/Tilda\s+Notes: Ferry keeper\s+Tall/, /Osk\s+Notes: Bailiff/]);
});

test("a journal page that lists people, or has fields, is previewed by the same rules", async ({ table }) => {
  const gm = await table.join();
  await gm.evaluate(async () => {
    const entry = (name, content) => JournalEntry.create({ name, pages: [{ name, text: { content } }] });
    await entry(
      "Millbrook",
      "<h2>Docks</h2><ul><li><p><strong>Odo</strong> - smith</p><ul><li><p>Owes 5 * 3 gp</p></li></ul></li><li><p>Wat</p></li></ul>",
    );
    await entry(
      "Pip",
      "<table><tbody><tr><td><p>Name</p></td><td><p>Pip</p></td></tr><tr><td><p>Role</p></td><td><p>Urchin</p></td></tr></tbody></table><p><strong>Attitude:</strong> hostile</p>",
    );
  });
  const board = await openBoard(gm);
  await board.evaluate(({ id }) => void foundry.applications.instances.get(id).setPosition({ left: 0 }));
  const form = windowOf(gm, "add-people");
  await drag(gm, journalEntry(gm, "Millbrook"), board.locator(".window-content"));
  await expect(changes(form)).toHaveText([/Odo\s+Occupation: smith · Notes: Owes 5 \* 3 gp/, /Wat/]);
  await add(form).click();
  await expect(form).toBeHidden();
  await drag(gm, journalEntry(gm, "Pip"), board.locator(".window-content"));
  await expect(changes(form)).toHaveText([/New NPC: Pip\s+Occupation: Urchin · .*: Pip\s*Hostile/]);
});

test("a file that cannot be read is named", async ({ table }) => {
  write({ "town.xlsx": "PK", "notes.zip": "no zip" });
  const gm = await table.join();
  const board = await openImport(gm);
  for (const [name, message] of [
    ["town.xlsx", "Only CSV, Markdown and text files are read. Left out: town.xlsx."],
    ["notes.zip", "“notes.zip” cannot be opened"],
  ]) {
    await board.locator("[type=file]").setInputFiles(test.info().outputPath(name));
    await told(gm, message);
  }
});
