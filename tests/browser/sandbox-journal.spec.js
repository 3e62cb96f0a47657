import { editPage, journalEntry, openJournal, pageEntry, writeJournal } from "./journal.js";
import { drag, expect, messages, test } from "./table.js";

test("a page is opened, edited and dragged, and a player reads only what is theirs to read", async ({ table }) => {
  const [gm, player] = [await table.join(), await table.join("Player1")];
  const pages = { One: "<p>First</p>", Two: '<p>Second</p><section class="secret">Hush</section>', Three: "" };
  const uuid = await writeJournal(gm, "Notes", pages, { default: 2 });
  const two = await gm.evaluate(async (uuid) => {
    const { pages, sheet } = fromUuidSync(uuid);
    await pages.getName("Three").update({ "ownership.default": 0 });
    await sheet.render({ force: true, pageId: pages.getName("Two").id });
    document.addEventListener("dragstart", ({ dataTransfer }) => (window.dragged = dataTransfer.getData("text/plain")));
    return pages.getName("Two").uuid;
  }, uuid);
  const sheet = gm.locator(".journal-sheet");
  await expect(sheet.locator(".journal-page-content")).toHaveText("SecondHush");
  const read = await openJournal(player, "Notes", "Two");
  await expect(read.locator(".journal-page-content")).toHaveText("Second");
  await expect(read.locator(".toc .page")).toHaveText(["One", "Two"]);
  await expect(read.getByRole("button", { name: "Edit page" })).toHaveCount(0);
  await editPage(sheet, "<p>Changed</p>");
  await expect(read.locator(".journal-page-content")).toHaveText("Changed");

  const dragged = async (from) => {
    await drag(gm, from, gm.locator("#top-bar h1"));
    return JSON.parse(await gm.evaluate(() => window.dragged));
  };
  expect(await dragged(pageEntry(sheet, "Two"))).toEqual({ type: "JournalEntryPage", uuid: two });
  expect(await dragged(journalEntry(gm, "Notes"))).toEqual({ type: "JournalEntry", uuid });
});

test("an enricher sees text nodes after core's links, loses its listeners, and hears of each attachment", async ({
  table,
}) => {
  const gm = await table.join();
  await gm.evaluate(() => {
    window.heard = [];
    CONFIG.TextEditor.enrichers.push({
      id: "shout",
      pattern: /@Shout\[([^\]]+)]/g,
      enricher: ([, text]) =>
        Object.assign(document.createElement("mark"), { textContent: text, onclick: () => window.heard.push("click") }),
      onRender: ({ textContent }) => window.heard.push(textContent),
    });
  });
  const content = "@Shout[a &amp; b] @Shout[<b>bold</b>] @Shout[@Actor[Aria]]";
  await gm.evaluate((content) => void ChatMessage.create({ content }), content);
  const message = messages(gm).last();
  await expect(message.locator("enriched-content[enricher=shout] > mark")).toHaveText(["a & b"]);
  await expect(message.locator("a.content-link")).toHaveText("Aria");
  await message.locator("mark").click();
  await message.evaluate((element) => element.parentElement.append(element));
  expect(await gm.evaluate(() => window.heard)).toEqual(["a & b", "a & b"]);
});
