// v14's chat input keeps the markup of a pasted line, and posts as speech what nobody takes for a command.
import { expect, messages, settled, test } from "./table.js";
import { expectStanding, MARTA, told } from "./ui.js";

async function pasteAndSend(page, text, markup) {
  await page.evaluate(
    (data) => {
      const blobs = Object.entries(data).map(([type, content]) => [type, new Blob([content], { type })]);
      return navigator.clipboard.write([new ClipboardItem(Object.fromEntries(blobs))]);
    },
    { "text/plain": text, "text/html": markup },
  );
  await page.locator("#chat-message").press("Control+V");
  await page.locator("#chat-message").press("Enter");
}

test("a pasted command runs, whatever markup it came in, and other pasted text is speech", async ({ table }) => {
  const gm = await table.join();
  await gm.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  for (const [degree, markup] of [
    ["friendly", '<p dir="ltr" style="color: red">COMMAND</p>'],
    ["hostile", "<pre><code>COMMAND</code></pre>"],
    ["helpful", '<p></p><h2><span>&#8203;COMMAND</span><br class="trailing"></h2>'],
    ["dislike", "<ul><li><p>COMMAND</p></li></ul>"],
  ]) {
    const command = `/affinity ${MARTA} ${degree} toward Aria`;
    await pasteAndSend(gm, command, markup.replace("COMMAND", command));
    await expectStanding(gm, MARTA, "Aria", { degree });
  }
  await settled(gm);
  await expect(messages(gm).filter({ hasText: "/affinity" })).toHaveCount(0);

  const promise = "/promise “Pay up”\u00a0to Marta in 10\u00a0days";
  await pasteAndSend(gm, promise, `<p><b>${promise}</b></p>`);
  await told(gm, `The party owes ${MARTA}: “Pay up”. Due in 10 days.`);

  await pasteAndSend(gm, "Try /affinity", '<p dir="ltr">Try <code>/affinity</code></p>');
  await expect(messages(gm).last()).toContainText("Try /affinity");
});
