import { readFile } from "node:fs/promises";
import { drag, entry, expect, reload, settled, test } from "./table.js";
import {
  advance,
  api,
  button,
  card,
  editor,
  expectStanding,
  webNode,
  edgeLabel,
  MARTA,
  openPeople,
  openTab,
  pick,
  setting,
  step,
  windowOf,
} from "./ui.js";

const [SILAS, BRANNOC, DUKE, HALE] = ["Silas the Fence", "Old Brannoc", "The Duke", "Captain Hale"];
const DAY = 86_400;

let gm;
test.beforeEach(async ({ table }) => {
  gm = await table.join();
  await gm.evaluate((names) => Actor.createDocuments(names.map((name) => ({ name, type: "npc" }))), [DUKE, HALE]);
  await api(gm, "set", HALE, MARTA, "helpful", { label: "sister", bothWays: true });
  await api(gm, "set", DUKE, HALE, "friendly");
  await api(gm, "set", MARTA, "Aria", "friendly");
});

const openWeb = () => openTab(gm, "Web");
const drawn = async (web) => (await web.locator(".aff-node .aff-name").allTextContents()).sort();
const placeOf = (portrait) => portrait.evaluate(({ style }) => [style.left, style.top]);

async function openOn(web, name) {
  await web.getByLabel("Open the web on").selectOption("A person or a faction…");
  await pick(gm, name);
  await expect(webNode(web, name)).toBeVisible();
}

test("it opens on the scene, and a click brings more without moving the portrait", async () => {
  const web = await openWeb();
  await expect.poll(() => drawn(web)).toEqual(["Bar Guard", "Door Guard", MARTA, BRANNOC, SILAS, "The party"]);
  await expect(webNode(web, MARTA)).toHaveAccessibleName(`${MARTA}, 1 more: click to bring them in`);
  const before = await webNode(web, MARTA).boundingBox();
  await webNode(web, MARTA).dblclick();
  await expect(edgeLabel(web, HALE, MARTA)).toHaveText("sister");
  await expect(webNode(web, DUKE)).toHaveCount(0);
  const after = await webNode(web, MARTA).boundingBox();
  expect(after.x + after.width / 2).toBeCloseTo(before.x + before.width / 2, 0);
  await webNode(web, HALE).click();
  await expect(webNode(web, DUKE)).toBeInViewport();

  await button(web, "Select nobody").click();
  await expect(edgeLabel(web, MARTA, "The party")).toHaveAccessibleName(/Neutral.*differs/);
  await web.getByLabel("Each character").check();
  await expect(edgeLabel(web, MARTA, "Aria")).toHaveAccessibleName(/is Friendly/);
  await expect(webNode(web, "The party")).toHaveCount(0);

  await gm.evaluate(() => foundry.applications.instances.get("npc-affinity-board").setPosition({ left: 0 }));
  await drag(gm, entry(gm, "Guard"), web.locator(".aff-stage"));
  await expect(webNode(web, "Guard")).toBeInViewport();

  await webNode(web, HALE).click();
  await button(web, "Their web").click();
  await expect.poll(() => drawn(web)).toEqual([HALE, MARTA, DUKE, "The party"]);
  await gm.evaluate((name) => game.actors.getName(name).delete(), HALE);
  await expect(web.getByLabel("Open the web on")).toHaveValue(/^Scene_/);
});

test("a large faction opens with a few of its members, and grows a few at a time", async () => {
  await gm.evaluate(async () => {
    const crowd = Array.from({ length: 40 }, (_, index) => ({ name: `Dyer ${index}`, type: "npc" }));
    for (const npc of await Actor.createDocuments(crowd))
      await game.modules.get("npc-affinity").api.joinFaction(npc, "Guild");
  });
  const web = await openTab(gm, "Factions");
  await button(web, "Web of ties").click();
  await expect(webNode(web, "Guild")).toHaveAccessibleName("Guild, 26 more: click to bring them in");
  await webNode(web, "Guild").click();
  await expect(webNode(web, "Guild")).toHaveAccessibleName("Guild, 16 more: click to bring them in");
  const stage = await web.locator(".aff-stage").boundingBox();
  for (const portrait of await web.locator(".aff-node").all()) {
    const { x, y } = await portrait.boundingBox();
    expect([x > stage.x && x < stage.x + stage.width, y > stage.y && y < stage.y + stage.height]).toEqual([true, true]);
  }
});

test("a drag onto a portrait makes a tie, a click on its line edits it, and only that line is redrawn", async () => {
  const web = await openWeb();
  const home = await placeOf(webNode(web, SILAS));
  await drag(gm, webNode(web, SILAS), webNode(web, BRANNOC), {
    beforeDrop: () => expect(web).toContainText(`Let go for a tie: ${SILAS} toward ${BRANNOC}.`),
  });
  await step(editor(gm), "Hostile").click();
  await expectStanding(gm, SILAS, BRANNOC, { permanent: "hostile" });
  await expectStanding(gm, BRANNOC, SILAS, { permanent: "neutral" });
  expect(await placeOf(webNode(web, SILAS))).toEqual(home);
  await gm.keyboard.press("Escape");

  const edge = web.locator(".aff-edge[data-pattern=cold] .aff-hit-area");
  const onEdge = await edge.evaluate((path) => {
    const { x, y } = path.getPointAtLength(path.getTotalLength() - 6).matrixTransform(path.getScreenCTM());
    return [x, y];
  });
  await gm.mouse.click(...onEdge);
  await expect(editor(gm)).toContainText(`${SILAS} toward ${BRANNOC}`);
  await web.locator(".aff-plane").evaluate((plane) => {
    globalThis.touched = new Set();
    const note = ({ target }) =>
      globalThis.touched.add((target.closest ? target : target.parentElement).closest("[data-key]"));
    const all = { subtree: true, childList: true, attributes: true, characterData: true };
    new MutationObserver((records) => records.forEach(note)).observe(plane, all);
  });
  await step(editor(gm), "Devoted").click();
  await expect(edgeLabel(web, SILAS, BRANNOC)).toHaveAccessibleName(/is Devoted/);
  expect(await gm.evaluate(() => [...globalThis.touched].map(({ dataset }) => dataset.degree))).toEqual(["devoted"]);
  await gm.keyboard.press("Escape");
  await button(web, /^Undo/).click();
  await expectStanding(gm, SILAS, BRANNOC, { permanent: "hostile" });

  await drag(gm, webNode(web, "The party"), webNode(web, BRANNOC));
  await step(editor(gm), "Positive").click();
  await expectStanding(gm, BRANNOC, "Cass", { permanent: "positive" });
});

test("an arrangement is kept through a reload, with whoever was brought or hidden, until it is forgotten", async () => {
  let web = await openWeb();
  await webNode(web, MARTA).click();
  const stage = await web.locator(".aff-stage").boundingBox();
  const before = await placeOf(webNode(web, MARTA));
  await drag(gm, webNode(web, MARTA), { x: stage.x + 50, y: stage.y + 50 });
  await webNode(web, SILAS).click();
  await button(web, "Take off the web").click();
  const moved = await Promise.all([MARTA, HALE, BRANNOC].map((name) => placeOf(webNode(web, name))));
  expect(moved[0]).not.toEqual(before);
  await settled(gm);

  await reload(gm);
  web = await openWeb();
  expect(await Promise.all([MARTA, HALE, BRANNOC].map((name) => placeOf(webNode(web, name))))).toEqual(moved);
  await expect(webNode(web, SILAS)).toHaveCount(0);
  await button(web, /forget how it was arranged/).click();
  await expect(webNode(web, SILAS)).toBeVisible();
  await button(web, "Put the arrangement back").click();
  expect(await placeOf(webNode(web, MARTA))).toEqual(moved[0]);
  await button(web, /forget how it was arranged/).click();
  await settled(gm);
  await reload(gm);
  expect(await placeOf(webNode(await openWeb(), MARTA))).toEqual(before);
});

test("the slider shows each past day's permanent degrees, and a tie that has since been removed", async () => {
  await api(gm, "set", SILAS, MARTA, "dislike");
  await api(gm, "setDefault", BRANNOC, "hostile");
  await advance(gm, 2 * DAY);
  await api(gm, "setDefault", BRANNOC, null);
  await api(gm, "set", MARTA, "Aria", "hostile");
  const mistake = await api(gm, "set", MARTA, "Aria", "devoted");
  await api(gm, "undoChange", mistake);
  await advance(gm, DAY);
  await api(gm, "set", MARTA, "Aria", "helpful", { temporary: true });
  const web = await openWeb();
  await webNode(web, SILAS).click();
  await web.locator(".aff-web-foot").getByRole("button", { name: SILAS }).click();
  await button(gm, `Remove ${MARTA}`).click();
  await button(gm.locator(".npc-affinity-window:has(.aff-dossier)"), "Close window").click();
  await expect(edgeLabel(web, SILAS, MARTA)).toHaveCount(0);
  await button(web, "Select nobody").click();
  await web.getByLabel("Each character").check();
  await expect(edgeLabel(web, MARTA, "Aria")).toHaveAccessibleName(/is Helpful.*Temporary/);

  await button(web, "Look back").click();
  const days = [
    ["Hostile", 0],
    ["Hostile", 1],
    ["Friendly", 1],
    ["Friendly", 1],
    ["Neutral", 0],
  ];
  await expect(web.getByRole("slider")).toHaveAttribute("max", "4");
  for (const [degree, ties] of days) {
    await expect(edgeLabel(web, MARTA, "Aria")).toHaveAccessibleName(`${MARTA} is ${degree} toward Aria.`);
    await expect(edgeLabel(web, SILAS, MARTA)).toHaveCount(ties);
    await expect(edgeLabel(web, BRANNOC, "Cass")).toHaveCount(degree === "Friendly" ? 1 : 0);
    await web.getByRole("slider").press("ArrowLeft");
  }
  await expect(web.getByRole("slider")).toHaveAttribute("aria-valuetext", await web.locator(".aff-date").innerText());
  await expect(web.locator("button.aff-edge-label")).toHaveCount(0);
});

test("the chain follows ties and factions as they change, and leaves the web as it was", async () => {
  const web = await openWeb();
  const before = await drawn(web);
  await button(web, "Who can introduce us?").click();
  await pick(gm, DUKE);
  const chain = web.locator(".aff-chain");
  await expect(chain.locator(".aff-visit")).toHaveText(["Aria", MARTA, HALE, DUKE]);
  await expect(web.locator(".aff-edge.aff-marked")).toHaveCount(3);
  await web.getByLabel("From").selectOption("Borin");
  await expect(chain).toContainText(`No chain reaches ${DUKE}.`);

  await api(gm, "set", BRANNOC, "Borin", "devoted");
  await api(gm, "joinFaction", DUKE, "Court");
  await api(gm, "joinFaction", BRANNOC, "Elders", { secret: true });
  await api(gm, "set", { faction: "Court" }, { faction: "Elders" }, "helpful");
  await settled(gm);
  await expect(chain).toContainText("No chain");
  await api(gm, "joinFaction", BRANNOC, "Elders", { secret: false });
  await expect(chain.locator(".aff-visit")).toHaveText(["Borin", BRANNOC, DUKE]);
  await api(gm, "mark", BRANNOC, { gone: true });
  await expect(chain).toContainText("No chain");
  await api(gm, "mark", BRANNOC, { gone: false });

  await button(web, "Who can introduce us?").click();
  await expect.poll(() => drawn(web)).toEqual([...before, "Elders"].sort());
});

test("the keyboard does it all, on the map and in the list", async () => {
  const web = await openWeb();
  await openOn(web, HALE);
  const [left] = await placeOf(webNode(web, MARTA));
  await webNode(web, MARTA).press("ArrowRight");
  expect(parseInt((await placeOf(webNode(web, MARTA)))[0])).toBe(parseInt(left) + 20);

  await button(web, "List").press("Enter");
  await expect(web.locator(".aff-web-row").filter({ hasText: "Friendly" })).toContainText(`toward ${HALE}`);
  await webNode(web, DUKE).press("Enter");
  await button(web, "Add a tie").press("Enter");
  await gm.keyboard.type("silas");
  await gm.keyboard.press("Enter");
  await expect(editor(gm)).toContainText(`${DUKE} toward ${SILAS}`);
  await gm.keyboard.press("ArrowLeft");
  await expectStanding(gm, DUKE, SILAS, { permanent: "negative" });
  await gm.keyboard.press("Escape");
  await expect(edgeLabel(web, DUKE, SILAS)).toBeFocused();
  await button(web, "List").press("Enter");
  await expect(web.locator(".aff-plane .aff-node")).toHaveCount(5);
  await expect(edgeLabel(web, DUKE, SILAS)).toBeInViewport();
});

test("it saves as a picture that has the portraits and the degrees' colours", async () => {
  const web = await openWeb();
  await webNode(web, MARTA).click();
  const saved = gm.waitForEvent("download");
  await button(web, "Save as a picture").click();
  const file = await readFile(await (await saved).path());
  const colours = await gm.evaluate(async (base64) => {
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${base64}` });
    await image.decode();
    const paint = new OffscreenCanvas(image.width, image.height).getContext("2d");
    paint.drawImage(image, 0, 0);
    const pixels = new Uint32Array(paint.getImageData(0, 0, image.width, image.height).data.buffer);
    const hex = (pixel) =>
      `#${[0, 8, 16].map((bits) => ((pixel >> bits) & 255).toString(16).padStart(2, "0")).join("")}`;
    return [...new Set(pixels)].map(hex);
  }, file.toString("base64"));
  const art = (await readFile("sandbox/art/marta.svg", "utf8"))
    .match(/fill="(#\w{6})"/g)
    .map((each) => each.slice(6, 13));
  expect(colours).toContain("#1f6fb5");
  expect(art.filter((colour) => colours.includes(colour)).length).toBeGreaterThan(1);
});

test("a player's web has only what their character knows, under the names that they know", async ({ table }) => {
  await gm.evaluate((name) => canvas.scene.tokens.getName(name).update({ name: "A beggar" }), SILAS);
  await api(gm, "joinFaction", MARTA, "The Lantern");
  for (const npc of [MARTA, SILAS]) await api(gm, "introduce", npc);
  await api(gm, "giveReading", MARTA, "Aria", { degree: "devoted" });
  await api(gm, "set", SILAS, MARTA, "positive", { label: "lovers" });
  await api(gm, "giveReading", SILAS, "Aria", {
    subject: await gm.evaluate((name) => game.actors.getName(name).uuid, MARTA),
  });
  await api(gm, "giveReading", SILAS, "Borin", { degree: "hostile" });
  await gm.evaluate((name) => canvas.scene.tokens.getName("A beggar").update({ name }), SILAS);
  await api(gm, "introduce", SILAS);

  const player = await table.join("Player1");
  await button(await openPeople(player), "Show as a web").click();
  const web = windowOf(player, "web");
  await expect.poll(() => drawn(web)).toEqual(["A beggar", "Aria", "Borin", "Cass", MARTA, SILAS]);
  const labels = () =>
    web.locator(".aff-edge-label").evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel).sort());
  expect(await labels()).toEqual([`A beggar is Positive toward ${MARTA}.`, `${MARTA} is Devoted toward Aria.`]);
  expect(await web.innerHTML()).not.toMatch(/Actor_|silas0|lovers|sister|Lantern|Duke|friendly|hostile/i);
  await expect(button(web, /Look back|Add a tie/)).toHaveCount(0);

  await drag(player, webNode(web, MARTA), webNode(web, "Cass"));
  await expect(editor(player)).toHaveCount(0);
  await button(web, "Who can introduce us?").click();
  await expect(windowOf(player, "picker").locator("li")).toHaveText(["A beggar", MARTA, SILAS]);
  await pick(player, "A beggar");
  await expect(web.locator(".aff-chain .aff-visit")).toHaveText(["Aria", MARTA, "A beggar"]);

  await setting(gm, "poolKnowledge", true);
  await expect.poll(labels).toContain("A beggar is Hostile toward Borin.");
});

test("a player who loses a character loses what its web knows", async ({ table }) => {
  await api(gm, "giveReading", MARTA, "Aria");
  const player = await table.join("Player1");
  await button(await openPeople(player), "Show as a web").click();
  await expect(webNode(windowOf(player, "web"), MARTA)).toBeVisible();
  await gm.evaluate(() => {
    const [from, to] = ["Player1", "Player2"].map((name) => game.users.getName(name).id);
    return game.actors.getName("Aria").update({ ownership: { [from]: 0, [to]: 3 } });
  });
  await expect(webNode(windowOf(player, "web"), MARTA)).toHaveCount(0);
  await expect(windowOf(player, "web")).toContainText("When you learn how someone feels");
});

test("an alias has a portrait only while it is in use, and its line opens the editor", async () => {
  await api(gm, "wearAlias", "Aria", "Lady Rosznar");
  await api(gm, "wearAlias", "Aria", null);
  const web = await openWeb();
  const lady = "Aria as Lady Rosznar";
  await expect(webNode(web, MARTA)).toBeVisible();
  await expect(webNode(web, lady)).toHaveCount(0);

  await gm.evaluate((name) => {
    const subject = { alias: "Lady Rosznar", of: game.actors.getName("Aria") };
    return game.modules.get("npc-affinity").api.set(game.actors.getName(name), subject, "dislike");
  }, MARTA);
  await openOn(web, MARTA);
  await edgeLabel(web, MARTA, lady).click();
  await expect(step(editor(gm), "Dislike")).toBeChecked();
});

test("a player is offered the web only while it has a line", async ({ table }) => {
  await api(gm, "introduce", MARTA);
  const people = await openPeople(await table.join("Player1"));
  await expect(people).toContainText(MARTA);
  await expect(button(people, "Show as a web")).toHaveCount(0);
  await api(gm, "giveReading", MARTA, "Aria");
  await expect(button(people, "Show as a web")).toBeVisible();
  await button(card(gm), "Undo").click();
  await expect(button(people, "Show as a web")).toHaveCount(0);
});

test("a player's initials and colours come from the name that they know, and no name opens a page", async ({
  table,
}) => {
  await gm.evaluate(async (name) => {
    const { id } = game.actors.getName(name);
    const token = { name: "Old Beggar", actorId: id, actorLink: true, displayName: CONST.TOKEN_DISPLAY_MODES.ALWAYS };
    await canvas.scene.createEmbeddedDocuments("Token", [token]);
    await Actor.create({ name: "Old Beggar", type: "npc" });
  }, DUKE);
  await api(gm, "giveReading", DUKE, "Aria");
  const truth = await openWeb();
  await truth.getByLabel("Open the web on").selectOption("Everyone");
  const colourOf = (web, name) => webNode(web, name).locator(".aff-portrait").getAttribute("data-colour");
  expect(await colourOf(truth, DUKE)).not.toBe(await colourOf(truth, "Old Beggar"));

  const player = await table.join("Player1");
  await button(await openPeople(player), "Show as a web").click();
  const web = windowOf(player, "web");
  await webNode(web, "Old Beggar").click();
  await expect(webNode(web, "Old Beggar").locator(".aff-portrait")).toHaveAttribute("data-initials", "OB");
  expect(await colourOf(web, "Old Beggar")).toBe(await colourOf(truth, "Old Beggar"));
  await button(web, "Who can introduce us?").click();
  await button(web, "List").click();
  await expect(web.locator(".aff-web-row")).toHaveCount(4);
  expect(await web.innerHTML()).not.toMatch(/Actor_|Duke|data-affinity="visit"/);
});

test("selecting someone brings out their own lines, and fades the rest", async () => {
  const web = await openWeb();
  await web.getByLabel("Open the web on").selectOption("Everyone");
  await webNode(web, DUKE).click();
  await expect(web.locator(".aff-node:not(.aff-dim) .aff-name")).toHaveText([DUKE, HALE]);
  await expect(web.locator(".aff-edge-label:visible")).toHaveText(["Friendly"]);
  await expect(webNode(web, MARTA).locator(".aff-portrait")).toHaveCSS("opacity", "0.25");
  await expect(web.locator(".aff-edge.aff-dim .aff-stroke").first()).toHaveCSS("opacity", "0.1");
  await button(web, "Select nobody").click();
  await expect(web.locator(".aff-dim")).toHaveCount(0);
  await expect(edgeLabel(web, HALE, MARTA)).toBeVisible();
});

test("the lines can be filtered, which moves nobody, and spares the line that is being edited", async () => {
  await api(gm, "set", SILAS, DUKE, "hostile", { label: "Rival" });
  await api(gm, "set", BRANNOC, DUKE, "dislike", { label: "rival" });
  await api(gm, "joinFaction", HALE, "Watch");
  const web = await openWeb();
  await web.getByLabel("Open the web on").selectOption("Everyone");
  const lines = () => web.locator(".aff-edge").evaluateAll((all) => all.map(({ dataset }) => dataset.pattern).sort());
  const home = await placeOf(webNode(web, HALE));
  const labels = web.getByLabel("Lines with a label");

  await button(web, "Warm").click();
  expect(await lines()).toEqual(["warm", "warm", "warm"]);
  await button(web, "Memberships").click();
  expect(await lines()).toEqual(["membership"]);
  await expect(web.locator(".aff-node:not(.aff-dim) .aff-name")).toHaveText(["Watch", HALE]);
  await labels.selectOption("Any label");
  expect(await lines()).toEqual(["cold", "cold", "warm", "warm"]);
  await expect(labels.locator("option")).toHaveText(["By label…", "Any label", /^“rival”$/i, "“sister”"]);
  await labels.selectOption({ index: 2 });
  expect(await lines()).toEqual(["cold", "cold"]);
  expect(await placeOf(webNode(web, HALE))).toEqual(home);

  await button(web, "Cold").click();
  await drag(gm, webNode(web, MARTA), webNode(web, DUKE));
  await step(editor(gm), "Friendly").click();
  await expect(edgeLabel(web, MARTA, DUKE)).toHaveAccessibleName(/is Friendly/);
  await gm.keyboard.press("Escape");
  await button(web, "Cold").click();
  expect(await lines()).toEqual(["cold", "cold"]);
  await button(web, "List").click();
  await expect(web.locator(".aff-edge-label")).toHaveText(["Dislike", "Hostile"]);
});

test("the saved picture has the initials and the emblems", async () => {
  await api(gm, "joinFaction", HALE, "Watch");
  const web = await openWeb();
  await openOn(web, HALE);
  const emblem = await webNode(web, "Watch")
    .locator(".aff-emblem")
    .evaluate((icon) => getComputedStyle(icon, "::before").content[1]);
  await gm.evaluate(() => {
    const { prototype } = CanvasRenderingContext2D;
    const { fillText } = prototype;
    globalThis.painted = [];
    prototype.fillText = function (text, ...place) {
      globalThis.painted.push(`${text} ${this.fillStyle}`);
      fillText.call(this, text, ...place);
    };
  });
  await Promise.all([gm.waitForEvent("download"), button(web, "Save as a picture").click()]);
  const inWhite = ["CH", "TD", emblem].map((text) => `${text} #ffffff`);
  expect(await gm.evaluate(() => globalThis.painted)).toEqual(expect.arrayContaining(inWhite));
});

test("it keeps up with who is who, says what it cannot read, and draws a horde as its actor", async () => {
  const web = await openWeb();
  await webNode(web, MARTA).click();
  await webNode(web, HALE).click();
  await button(web, "Who can introduce us?").click();
  await button(web, HALE).and(web.locator("[data-affinity=target]")).click();
  await pick(gm, DUKE);
  await web.getByLabel("From").selectOption("Aria");
  await gm.evaluate(async () => {
    const { ownership } = game.actors.getName("Aria");
    const [goblin] = await Actor.createDocuments([
      { name: "Goblin", type: "npc" },
      { name: "Hale reborn", type: "npc" },
      { name: "Aria reborn", type: "character", ownership },
    ]);
    const horde = Array.from({ length: 9 }, (_, at) => ({ name: `Goblin (${at})`, actorId: goblin.id }));
    await canvas.scene.createEmbeddedDocuments("Token", horde);
  });
  await api(gm, "samePerson", HALE, "Hale reborn");
  await api(gm, "samePerson", "Aria", "Aria reborn");
  await expect(web.locator(".aff-chain .aff-visit")).toHaveText(["Aria reborn", MARTA, "Hale reborn", DUKE]);
  await expect(webNode(web, HALE)).toHaveCount(0);
  expect((await drawn(web)).filter((name) => name.startsWith("Goblin"))).toEqual(["Goblin"]);

  await api(gm, "set", "Hale reborn", DUKE, "hostile");
  await expect(web.locator(".aff-chain")).toContainText("No chain");
  await api(gm, "mark", SILAS, { gone: true });
  await expect(webNode(web, `${SILAS} (dead or departed)`)).toBeVisible();
  await gm.evaluate((name) => {
    const key = `Actor_${game.actors.getName("Borin").id}`;
    return game.actors.getName(name).update({ [`flags.npc-affinity.attitudes.${key}`]: "?" });
  }, MARTA);
  await expect(web.locator(".aff-problem")).toContainText(MARTA);
});

test("Escape or a right click gives a drag up, and a portrait cannot be dragged out of view", async () => {
  const web = await openWeb();
  const home = await placeOf(webNode(web, SILAS));
  const giveUp = [
    () => gm.keyboard.press("Escape"),
    () => gm.mouse.down({ button: "right" }).then(() => gm.mouse.up({ button: "right" })),
  ];
  for (const beforeDrop of giveUp) {
    await drag(gm, webNode(web, SILAS), webNode(web, BRANNOC), { beforeDrop });
    await expect(web.locator(".aff-pending-tie")).toHaveCount(0);
    expect(await placeOf(webNode(web, SILAS))).toEqual(home);
  }
  expect(await api(gm, "log", { text: "" })).toHaveLength(4);
  await drag(gm, webNode(web, SILAS), { x: 2, y: 2 });
  await expect(webNode(web, SILAS)).toBeInViewport({ ratio: 1 });
});

test("in a detached window it fits that window's size", async () => {
  await openWeb();
  const [popup] = await Promise.all([
    gm.waitForEvent("popup"),
    gm.evaluate(() => void foundry.applications.instances.get("npc-affinity-board").detachWindow()),
  ]);
  await popup.locator(".aff-stage").hover();
  await popup.setViewportSize({ width: 620, height: 480 });
  for (const name of [MARTA, SILAS, BRANNOC, "Bar Guard", "Door Guard"])
    await expect(webNode(popup.locator("body"), name)).toBeInViewport({ ratio: 0.99 });
});
