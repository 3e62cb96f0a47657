// How the web looks in a world that starts empty: what it says with nobody in it, and that a full cast is legible.
import { expect, settled, test } from "./table.js";
import { addCharacters, button, openTab, pick, webNode } from "./ui.js";
import { addCast, CASTS } from "./web-cast.js";

test.use({ viewport: { width: 1366, height: 768 } });

/** Lists the faces, names, counts and labels that cover each other or leave the stage, and texts over an arrowhead. */
const flawsOf = (web) =>
  web.locator(".aff-stage").evaluate((stage) => {
    const frame = stage.getBoundingClientRect();
    const parts = [...stage.querySelectorAll(".aff-node > *, .aff-edge-label")]
      .filter((part) => part.checkVisibility())
      .map((part) => ({ part, owner: part.closest("[aria-label]"), box: part.getBoundingClientRect() }));
    const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const isOutside = ({ left, top, right, bottom }) =>
      left < frame.left - 1 || top < frame.top - 1 || right > frame.right + 1 || bottom > frame.bottom + 1;
    const arrowheads = [...stage.querySelectorAll(".aff-arrow")].map((arrow) => {
      const { x, y, width, height } = arrow.getBoundingClientRect();
      const { to } = arrow.closest(".aff-edge").querySelector(".aff-edge-label").dataset;
      return { to, middle: new DOMRect(x + width / 2, y + height / 2, 0, 0) };
    });
    // A label keeps clear of every arrowhead, and an arrow stops short of the text of the node that it points at.
    const hidesArrowhead = ({ part, owner, box }) =>
      !part.matches(".aff-portrait") &&
      arrowheads.some(({ to, middle }) => (part === owner || to === owner.dataset.node) && overlap(middle, box));
    return parts.flatMap(({ part, owner, box }, index) => [
      ...(hidesArrowhead({ part, owner, box }) ? [`${owner.ariaLabel} covers an arrowhead`] : []),
      ...(isOutside(box) ? [`${owner.ariaLabel} is out of view`] : []),
      ...parts
        .slice(0, index)
        .filter((other) => other.owner !== owner && overlap(other.box, box))
        .map((other) => `${owner.ariaLabel} covers ${other.owner.ariaLabel}`),
    ]);
  });

/** Clicks a portrait, and takes the pointer off the map, where it would bring up a label. */
async function select(web, node) {
  await node.click();
  await web.page().mouse.move(0, 0);
}

for (const [cast, seed] of [
  ["usual", 1],
  ["usual", 2],
  ["usual", 3],
  ["short", 4],
  ["wide", 5],
]) {
  test(`with 20 people and 6 factions, no label covers a label or a face: ${cast} names, seed ${seed}`, async ({
    table,
  }) => {
    const gm = await table.empty().join();
    await addCharacters(gm, ["Aria", "Borin", "Cass"]);
    const names = await addCast(gm, CASTS[cast], seed);
    await settled(gm);
    const web = await openTab(gm, "Web");

    // It opens on the factions, and grows to the whole cast by clicks.
    for (const faction of await web.locator("[data-kind=faction]").all()) {
      await select(web, faction);
      expect(await flawsOf(web)).toEqual([]);
    }
    await button(web, "Select nobody").click();
    await expect(web.locator(".aff-node")).toHaveCount(27);
    expect(await flawsOf(web)).toEqual([]);

    await web.getByLabel("Open the web on").selectOption("Everyone");
    await expect(web.locator(".aff-node")).toHaveCount(27);
    expect(await flawsOf(web)).toEqual([]);
    // Hiding the labels, or shrinking the map, would be no answer.
    await expect(web.locator(".aff-edge-label:visible")).toHaveCount(12);
    expect(await web.locator(".aff-edge-label .aff-name:visible").count()).toBeGreaterThanOrEqual(10);
    expect((await webNode(web, names[0]).boundingBox()).width).toBeGreaterThan(36);

    for (const name of ["The party", "Town Watch", names[0], names[7]]) {
      await select(web, webNode(web, name));
      expect(await flawsOf(web)).toEqual([]);
    }
    await web.getByLabel("Each character").check();
    await select(web, webNode(web, "Aria"));
    expect(await flawsOf(web)).toEqual([]);
  });
}

test("an empty web says what it is for, with the button that fills it", async ({ table }) => {
  const gm = await table.empty().join();
  await addCharacters(gm, ["Aria", "Borin"]);
  const web = await openTab(gm, "Web");
  const empty = web.locator(".aff-web .aff-empty");
  await expect(empty).toContainText("Who likes whom, at a glance");
  await button(empty, "Go to People").click();
  await expect(button(web, "Add people").first()).toBeVisible();

  await gm.evaluate(() => Actor.create({ name: "Odo", type: "npc" }));
  await openTab(gm, "Web");
  await button(empty, "Bring someone in").click();
  await pick(gm, "Odo");
  await expect(webNode(web, "Odo")).toBeInViewport({ ratio: 1 });
  await button(web, "Select nobody").click();
  await expect(web).toContainText("There are no lines yet.");
});
