// The strip on sheets that the module does not know: it is there, it works, and the sheet is as it was without it.
import { drag, expect, openSheet, select, test } from "./table.js";
import { addCharacters, button, edit, expectStanding, face, MARTA, personWindow, shown, step, strip } from "./ui.js";

const UNKNOWN = ["document", "document-v1", "grid", "row", "clipped", "overhang"];

/** The box of each of the sheet's own elements, from the window's corner. `stretches` marks those that fill it. */
const hostBoxes = (sheet) =>
  sheet.evaluate((window) => {
    const corner = window.getBoundingClientRect();
    const parts = window.querySelectorAll(".window-content, .window-content :not(.npc-affinity-strip)");
    return [...parts].map((part) => {
      const { x, y, width, height } = part.getBoundingClientRect();
      const stretches = part.matches(".window-content, aside, .sheet-body");
      return {
        name: `${part.localName}.${part.className}`,
        x: x - corner.x,
        y: y - corner.y,
        width,
        height,
        stretches,
      };
    });
  });

const withoutModule = async (table, user, options, name) =>
  openSheet(await table.join(user, { ...options, module: "none" }), name);

const heightOf = async (part) => (await part.boundingBox()).height;

for (const sheet of UNKNOWN) {
  test(`on the unknown sheet "${sheet}", nothing of the host's moves, and every control can be reached`, async ({
    table,
  }) => {
    const gm = await table.join("Gamemaster", { sheet });
    await addCharacters(gm, ["Dara", "Emrys", "Fen"]);
    const alone = await hostBoxes(await withoutModule(table, "Assistant", { sheet }, MARTA));
    const window = await openSheet(gm, MARTA);
    await expect(window.locator(".aff-face")).toHaveCount(6);
    for (const control of await strip(window).getByRole("button").all()) await control.click({ trial: true });

    const fixed = (box) => (box.stretches ? { ...box, height: 0 } : box);
    expect((await hostBoxes(window)).map(fixed)).toEqual(alone.map(fixed));
    const [content, ours] = [await window.locator(".window-content").boundingBox(), await strip(window).boundingBox()];
    expect(ours.y).toBeGreaterThanOrEqual(content.y + content.height);
    expect(content.height).toBeGreaterThanOrEqual(alone[0].height - ours.height);
  });
}

for (const options of [...UNKNOWN.map((sheet) => ({ sheet })), { system: "dnd5e" }, { system: "pf2e" }]) {
  test(`a strip with nothing to show takes no room at all on ${Object.values(options)}`, async ({ table }) => {
    const window = await openSheet(await table.join("Player1", options), MARTA);
    await expect(strip(window)).toHaveCSS("display", "none");
    expect(await hostBoxes(window)).toEqual(await hostBoxes(await withoutModule(table, "Player1", options, MARTA)));
  });
}

for (const [sheet, core] of [
  ["document", 13],
  ["document", 14],
  ["document-v1", 14],
]) {
  test(`a sheet of the kind "${sheet}" on v${core} has the strip, the header's entry and drops`, async ({ table }) => {
    const gm = await table.join("Gamemaster", { sheet, core });
    const window = await openSheet(gm, MARTA);
    await gm.evaluate((name) => game.actors.getName(name).sheet.render(), MARTA);
    await expect(strip(window)).toHaveCount(1);
    await select(gm, "Aria");
    await drag(gm, step(await edit(window, "Borin"), "Helpful"), window.locator(".sandbox-portrait"));
    await expectStanding(gm, MARTA, "Aria", { permanent: "helpful" });
    await button(gm.locator(".aff-floating"), "Close").click();

    if (sheet === "document") await button(window, "Toggle controls").click();
    await window.locator(".header-button, .header-control").filter({ hasText: "Affinity" }).click();
    await expect(shown(personWindow(gm), "Aria")).toHaveText("Helpful");
  });
}

test("an actor's ownership window gets neither the strip nor the header's entry", async ({ table }) => {
  const gm = await table.join("Gamemaster", { sheet: "document" });
  const sheet = await openSheet(gm, MARTA);
  await button(sheet, "Toggle controls").click();
  await sheet.getByText("Configure ownership").click();
  const ownership = gm.locator(".document-ownership");
  await button(ownership, "Toggle controls").click();
  await expect(ownership.locator(".sandbox-menu")).toHaveText("Detach window");
  await expect(strip(ownership)).toHaveCount(0);
});

test("a sheet that cannot give up any room grows by the strip's height, once", async ({ table }) => {
  const gm = await table.join("Gamemaster", { sheet: "clipped" });
  const alone = await heightOf(await withoutModule(table, "Assistant", { sheet: "clipped" }, MARTA));
  for (let opened = 0; opened < 2; opened++) {
    const window = await openSheet(gm, MARTA);
    await expect(window.locator(".sandbox-last-line")).toBeInViewport({ ratio: 1 });
    expect(await heightOf(window)).toBe(alone + (await heightOf(strip(window))));
    await button(window, "Close window").click();
  }
});

test("a sheet that scrolls keeps its size, and the fold's button stays under the pointer", async ({ table }) => {
  const gm = await table.join("Gamemaster", { sheet: "grid" });
  await addCharacters(gm, ["Dara", "Emrys", "Fen", "Gil"]);
  const window = await openSheet(gm, MARTA);
  const before = await button(window, "Show 1 more").boundingBox();
  await button(window, "Show 1 more").click();
  await expect(face(window, "Gil")).toBeVisible();
  expect(await button(window, "Show fewer").boundingBox()).toEqual(before);
  expect(await heightOf(window)).toBe(480);
});

for (const sheet of ["document", "document-v1"]) {
  test(`a minimised "${sheet}" is only its title bar, and can be resized when it is back`, async ({ table }) => {
    const gm = await table.join("Gamemaster", { sheet });
    const window = await openSheet(gm, MARTA);
    await window.locator(".window-title").dblclick();
    await expect(strip(window)).toBeHidden();
    expect(await heightOf(window)).toBeLessThan(40);
    await window.locator(".window-title").dblclick();
    await expect(face(window, "Aria")).toBeVisible();
    await window.locator(".window-resize-handle").click({ trial: true });
  });
}

test("at the foot of the screen, the editor opens above the strip and leaves the other faces free", async ({
  table,
}) => {
  const gm = await table.join("Gamemaster", { sheet: "grid" });
  const window = await openSheet(gm, MARTA);
  await gm.evaluate((name) => game.actors.getName(name).sheet.setPosition({ top: innerHeight }), MARTA);
  const editor = await edit(window, "Aria");
  await step(editor, "Hostile").click();
  await expect(shown(window, "Aria")).toHaveText("Hostile");
  const { y, height } = await editor.boundingBox();
  expect(y + height).toBeLessThanOrEqual((await face(window, "Borin").boundingBox()).y);
});
