// The strip on other people's sheets: its size, its place, its look, and what can be dragged to and from it.
import { openFromHeader } from "./sheet-header.js";
import { dice, drag, entry, expect, openSheet, select, settled, test, token } from "./table.js";
import {
  addCharacters,
  api,
  button,
  edit,
  editor,
  expectStanding,
  face,
  MARTA,
  openPerson,
  setting,
  shown,
  step,
  strip,
  told,
} from "./ui.js";

const THREE_MORE = ["Dara", "Emrys of the Long and Winding Road", "Fen"];

/** Each sheet, and the part of it that must keep its room. */
const SHEETS = [
  ["dnd5e's", { system: "dnd5e" }, ".sheet-body"],
  ["pf2e's", { system: "pf2e" }, ".sheet-body"],
  ["Tidy's", { system: "dnd5e", sheet: "tidy" }, ".sheet-body"],
  ["Tidy's classic", { system: "dnd5e", sheet: "tidy-classic" }, ".tidy-sheet-body"],
  ["an unknown V1", { core: 13, sheet: "v1" }, ".sheet-body"],
  ["an unknown V2", { core: 13, system: "dnd5e", sheet: "bare" }, "[data-application-part]"],
];

/** Six characters, with every kind of mark among them. */
async function busyTable(table, options) {
  const gm = await table.join("Gamemaster", options);
  await addCharacters(gm, THREE_MORE);
  await setting(gm, "systemDice", false);
  await dice(gm, [10, 10, 10, 10]);
  for (const skill of ["deception", "intimidation"]) await api(gm, "check", MARTA, "Borin", { skill });
  await api(gm, "set", MARTA, "Cass", "negative");
  return gm;
}

/** The names of the strip's controls that the mouse cannot reach, and the degrees whose word is not in view, whole. */
const spoilt = (sheet) =>
  strip(sheet).evaluate(({ shadowRoot }) => {
    const isCovered = (control) => {
      const { x, y, width, height } = control.getBoundingClientRect();
      return !control.contains(shadowRoot.elementFromPoint(x + width / 2, y + height / 2));
    };
    const isCut = (word) => word.offsetTop > 0 || word.offsetWidth > word.parentElement.offsetWidth;
    const all = (selector) => [...shadowRoot.querySelectorAll(selector)];
    return [...all("button").filter(isCovered), ...all(".aff-label-text").filter(isCut)].map(
      (each) => each.ariaLabel ?? each.innerText,
    );
  });

for (const [name, options, body] of SHEETS) {
  test(`on ${name} sheet, six characters are in view in 64 px, and the host keeps its room`, async ({ table }) => {
    const gm = await busyTable(table, options);
    const bare = await openSheet(await table.join("Assistant", { ...options, module: "none" }), MARTA);
    const sheet = await openSheet(gm, MARTA);
    await expect(sheet.locator(".aff-face")).toHaveCount(6);
    expect(await strip(sheet).locator("button, input, select, a").count()).toBeLessThanOrEqual(12);
    expect(await spoilt(sheet)).toEqual([]);
    const [ours, window, beside, alone] = await Promise.all(
      [strip(sheet), sheet, sheet.locator(body), bare.locator(body)].map((part) => part.boundingBox()),
    );
    expect(ours.width).toBeGreaterThanOrEqual(400);
    expect(ours.height).toBeLessThanOrEqual(64);
    expect(beside.height).toBeGreaterThanOrEqual(alone.height - 64);
    expect(beside.width).toBe(alone.width);
    expect(beside.y + beside.height).toBeLessThanOrEqual(window.y + window.height);
  });

  test(`on ${name} sheet the strip and its header button are there once, and leave the form alone`, async ({
    table,
  }) => {
    const gm = await table.join("Gamemaster", options);
    const sheet = await openSheet(gm, MARTA);
    const redraw = () =>
      gm.evaluate((name) => Promise.all([1, 2, 3, 4].map(() => game.actors.getName(name).sheet.render())), MARTA);
    await edit(sheet, "Aria");
    await redraw();
    await step(editor(gm), "Friendly").click();
    await gm.keyboard.press("Escape");
    await redraw();
    await settled(gm);
    await expect(strip(sheet)).toHaveCount(1);
    await expect(shown(sheet, "Aria")).toHaveText("Friendly");
    await expect(face(sheet, "Aria")).toBeFocused();
    const form = await sheet.evaluate((element) => [
      sandbox.stats.submits,
      ...new FormData(element.querySelector("form") ?? element).keys(),
    ]);
    expect(form).toEqual([0, "name"]);

    await expect(shown(await openFromHeader(sheet), "Aria")).toHaveText("Friendly");
  });

  test(`on ${name} character sheet, People we know is in view and under nothing`, async ({ table }) => {
    const sheet = await openSheet(await table.join("Player1", options), "Aria");
    await expect(strip(sheet).getByRole("button").filter({ hasText: "People we know" })).toBeInViewport({ ratio: 1 });
    expect(await spoilt(sheet)).toEqual([]);
  });
}

test("it is at most 64 px tall from 400 px wide, and 120 px below that", async ({ table }) => {
  const gm = await busyTable(table, {});
  await addCharacters(gm, ["Gil"]);
  const sheet = await openSheet(gm, MARTA);
  for (const [width, height] of [
    [400, 64],
    [399, 120],
    [180, 120],
  ]) {
    await strip(sheet).evaluate(
      ({ parentElement }, width) => (parentElement.style = `width: ${width}px; min-width: 0; border: 0`),
      width,
    );
    const box = await strip(sheet).boundingBox();
    expect(box.width).toBe(width);
    expect(box.height).toBeLessThanOrEqual(height);
  }
});

test("a degree has its word whole, or else its icon alone", async ({ table }) => {
  const gm = await table.join("Gamemaster", { system: "pf2e" });
  await addCharacters(gm, THREE_MORE);
  await setting(gm, "ruleSet", "pf2e");
  await api(gm, "set", MARTA, "Cass", "dislike");
  const sheet = await openSheet(gm, MARTA);
  await expect(shown(sheet, "Aria")).toHaveText("Indifferent");
  await expect(shown(sheet, "Cass")).toHaveText("Unfriendly");
  expect(await spoilt(sheet)).toEqual([]);

  await gm.evaluate(
    () => (game.i18n.translations.NPCAFFINITY.games.pf2e.degree.dislike = "Außerordentlich unfreundlich"),
  );
  await api(gm, "set", MARTA, "Borin", "dislike");
  await expect(shown(sheet, "Borin")).toHaveText(/^Außer/);
  await expect(shown(sheet, "Borin").locator(".aff-label-text")).not.toBeInViewport();
  await expect(shown(sheet, "Borin").locator(".aff-alone")).toBeInViewport({ ratio: 1 });
});

test("more than six fold, and the fold says if something in it is pending", async ({ table }) => {
  const gm = await table.join();
  await addCharacters(gm, [...THREE_MORE, "Gil", "Hob"]);
  const sheet = await openSheet(gm, MARTA);
  await expect(button(sheet, /^Show 2 more$/)).toBeVisible();
  await expect(sheet.locator(".aff-face")).toHaveCount(6);
  await api(gm, "set", MARTA, "Hob", "helpful", { temporary: true });
  await button(sheet, "Show 2 more, with something pending").click();
  await expect(shown(sheet, "Hob")).toHaveText(/Helpful\s+5:00/);
  await button(sheet, "Show fewer").click();
  await expect(face(sheet, "Hob")).toHaveCount(0);
});

test("no stylesheet of the host's changes its look, whatever its layer or weight", async ({ table }) => {
  const gm = await busyTable(table, {});
  const sheet = await openSheet(gm, MARTA);
  const look = () =>
    strip(sheet).evaluate((host) =>
      [host, ...host.shadowRoot.querySelectorAll("div, div *")].flatMap((element) =>
        [null, "::before"].map((part) => {
          const style = getComputedStyle(element, part);
          const own = [...style].filter((name) => !name.startsWith("--"));
          return own.map((name) => `${name}: ${style.getPropertyValue(name)}`).join("; ");
        }),
      ),
    );
  const before = await look();
  const rules = `color: red !important; background: lime !important; font: italic 900 30px/3 serif !important;
    letter-spacing: 4px !important; text-transform: uppercase !important; text-shadow: 1px 1px blue !important;
    color-scheme: light !important; --font-size-12: 30px !important; --color-text-primary: red !important;
    --aff-control: 80px !important; --aff-tone: red !important;`;
  const boxes =
    "border: 9px solid !important; padding: 9px !important; opacity: 0.5 !important; display: flex !important;";
  const inside = ".sheet :is(.window-content *, .npc-affinity-strip):not(#a#b)";
  await gm.addStyleTag({
    content: `@layer reset { .sheet, ${inside} { ${rules} } ${inside} { ${boxes} } } ${inside}::before { content: "x" !important }`,
  });
  expect(await look()).toEqual(before);
});

test("each of its icons is the one that Font Awesome has by that name", async ({ table }) => {
  const gm = await busyTable(table, {});
  await addCharacters(gm, ["Gil"]);
  const sheet = await openSheet(gm, MARTA);
  await button(sheet, "Show 1 more").click();
  await expect(face(sheet, "Gil")).toBeVisible();
  const wrong = await strip(sheet).evaluate(({ shadowRoot }) => {
    const listed = shadowRoot.querySelector("style").textContent.match(/(?<=\.)fa-(?!solid)[\w-]+/g);
    const used = [...shadowRoot.querySelectorAll("i")].map(({ className }) => className.match(/fa-(?!solid)[\w-]+/)[0]);
    const glyphIn = (parent, name) => {
      const icon = parent.appendChild(Object.assign(document.createElement("i"), { className: `fa-solid ${name}` }));
      return getComputedStyle(icon, "::before").content.slice(0, 3);
    };
    return [...listed, ...used].filter((name) => glyphIn(shadowRoot, name) !== glyphIn(document.body, name));
  });
  expect(wrong).toEqual([]);
});

test("a player's strip takes no room until they are shown a degree, and then has no controls", async ({ table }) => {
  const [gm, player] = [await table.join(), await table.join("Player1")];
  const sheet = await openSheet(player, MARTA);
  await expect(strip(sheet)).toHaveCSS("display", "none");
  await api(gm, "set", MARTA, "Aria", "friendly", { temporary: true });
  await setting(gm, "playersSee", "degree");
  await expect(sheet.locator(".aff-face")).toHaveText([/^\s*Aria\s*Friendly\s*$/]);
  await expect(strip(sheet).locator("button, .aff-temporary")).toHaveCount(0);
});

test("degrees, portraits and actors can be dragged", async ({ table }) => {
  const gm = await table.join();
  const sheet = await openSheet(gm, MARTA);
  const helpful = async () => step(await edit(sheet, "Borin"), "Helpful");
  await drag(gm, await helpful(), face(sheet, "Borin"), { shift: true });
  await expectStanding(gm, MARTA, "Borin", { permanent: "neutral", temporary: "helpful" });
  await drag(gm, face(sheet, "Borin"), face(sheet, "Cass"));
  await expectStanding(gm, MARTA, "Cass", { permanent: "neutral", temporary: "helpful" });
  await drag(gm, face(sheet, "Borin"), entry(gm, "Old Brannoc"));
  await expectStanding(gm, "Old Brannoc", "Borin", { temporary: "helpful" });
  await drag(gm, face(sheet, "Borin"), token(gm, "Bar Guard"));
  await expectStanding(gm, "Bar Guard", "Borin", { temporary: "helpful" });

  await select(gm, "Aria");
  await drag(gm, await helpful(), entry(gm, "Silas the Fence"));
  await drag(gm, await helpful(), sheet.locator(".sandbox-portrait"));
  await expectStanding(gm, "Silas the Fence", "Aria", { permanent: "helpful" });
  await expectStanding(gm, "Silas the Fence", "Borin", { permanent: "neutral" });
  await expectStanding(gm, MARTA, "Aria", { permanent: "helpful" });
  await drag(gm, face(sheet, "Aria"), button(sheet, "Whole party"));
  await expectStanding(gm, MARTA, "Borin", { permanent: "helpful" });

  await drag(gm, entry(gm, "Silas the Fence"), face(sheet, "Aria"));
  await expect(shown(sheet, "Silas the Fence")).toHaveText("Neutral");
  await drag(gm, await helpful(), token(gm, "Cass"));
  await told(gm, "Cass is not an NPC");
  expect(await gm.evaluate(() => sandbox.stats.drops)).toBe(0);

  const window = await openPerson(sheet);
  await drag(gm, face(window, "Aria"), face(window, "Default attitude"));
  await expect(shown(sheet, "Silas the Fence")).toHaveText("Helpful");
});

test("a slipped click on a portrait says nothing, and a degree dropped on the chat box pastes nothing", async ({
  table,
}) => {
  const gm = await table.join();
  const sheet = await openSheet(gm, MARTA);
  await drag(gm, face(sheet, "Aria"), face(sheet, "Aria"));
  await drag(gm, step(await edit(sheet, "Aria"), "Hostile"), gm.locator("#chat-message"));
  await settled(gm);
  await expect(gm.locator("#chat-message")).toHaveValue("");
  expect(await gm.evaluate(() => [sandbox.stats.writes, sandbox.notifications])).toEqual([0, []]);
});
