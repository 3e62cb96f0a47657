// Random worlds of masks, hidden tokens, false fronts, tracks and guests, in which no secret may reach a player's page.
import fc from "fast-check";
import { colourOfName } from "../../src/world/people/heraldry.ts";
import { openJournal, writeJournal } from "./journal.js";
import {
  buildTracks,
  endBanquet,
  expectOnlyRank,
  HIDDEN_NUMBERS,
  holdBanquet,
  LODGE,
  playersRoom,
  tickClock,
} from "./secrets-points.js";
import { openFromHeader } from "./sheet-header.js";
import { expect, openSheet, reload, say, settled, test } from "./table.js";
import { advance, button, card, fromMenu, markup, openPeople, openTab, personWindow, strip, windowOf } from "./ui.js";

const WORLDS = Number(process.env.WORLDS ?? 4);
/**
 * True names, portraits and ids; hidden tokens; private reasons, dossiers, facts and promises; a scene's own name; hidden
 * tracks and undiscovered lines; and the degrees behind a front.
 */
const SECRET = /.{0,60}((?<!fa-user-)secret|enraged|hostile).{0,60}/gi;
const NPCS = 5;
/** Players may read this among the deeds, but under a mask it would say whose faction the wearer is in. */
const COURT_DEED = "Served the Court";

/** A guest goes by this name after the banquet's first round. */
const SECOND_MASK = "Veiled One";

const npc = fc.record({
  guise: fc.constantFrom("mask", "mask", "mask with the true portrait", "hidden", "no nameplate"),
  linked: fc.boolean(),
  /** The true name holds the mask's, as "Duke Varro (Beggar)" does. */
  overlaps: fc.boolean(),
  front: fc.constantFrom("Nothing", "Falsely: Friendly", "Falsely: Devoted", null),
  blind: fc.boolean(),
  /** Someone without a picture is drawn as initials on a colour, and both come from a name. */
  faceless: fc.boolean(),
});
const DEEDS = [
  "check",
  "check",
  "speech",
  "gmCheck",
  "addToRoll",
  "chemistry",
  "gmChemistry",
  "npcChemistry",
  "introduce",
  "reading",
  "reason",
  "refusal",
  "hide",
  "deleteToken",
  "deleteActor",
  "newScene",
  "undo",
  "wait",
  "typeName",
  "changeMask",
  "factionDeed",
  "gone",
  "reveal",
  "revealToBorin",
  "promise",
  "settle",
  "wear",
  "seeThrough",
];
const deed = fc.record({
  what: fc.constantFrom(...DEEDS),
  who: fc.nat(NPCS - 1),
  other: fc.nat(NPCS - 1),
  skill: fc.constantFrom("diplomacy", "deception", "intimidation"),
});
const world = fc.record({
  playersSee: fc.constantFrom("dice", "result", "degree"),
  poolKnowledge: fc.boolean(),
  npcs: fc.array(npc, { minLength: NPCS, maxLength: NPCS }),
  deeds: fc.array(deed, { minLength: 8, maxLength: 24, size: "max" }),
});

/** In the GM's page. It returns each NPC's UUID. */
async function build({ playersSee, poolKnowledge, npcs }) {
  const { api } = game.modules.get("npc-affinity");
  for (const each of Object.entries({ playersSee, poolKnowledge })) await game.settings.set("npc-affinity", ...each);
  const uuids = [];
  for (const [index, { guise, linked, overlaps, faceless }] of npcs.entries()) {
    const [name, img] = [
      `Secret Name ${index}${overlaps ? ` (Mask ${index})` : ""}`,
      faceless ? CONST.DEFAULT_TOKEN : `sandbox/art/silas.svg?secret${index}`,
    ];
    const looks = {
      name: guise === "hidden" || guise === "no nameplate" ? `Secret Token ${index}` : `Mask ${index}`,
      texture: { src: faceless || guise === "mask with the true portrait" ? img : "sandbox/art/beggar.svg" },
      displayName: guise === "no nameplate" ? 0 : 30,
      actorLink: linked,
    };
    const data = { _id: `secretActorId00${index}`, name, img, type: "npc", prototypeToken: looks };
    const actor = await Actor.create(data, { keepId: true });
    const [token] = await canvas.scene.createEmbeddedDocuments("Token", [
      { ...looks, actorId: actor.id, x: 100 * index, y: 700, hidden: guise === "hidden" },
    ]);
    await api.setDefault(actor, "enraged", { reason: "A secret grudge" });
    await api.joinFaction(actor, "The Court");
    await api.importData(`Name,Role,Wants,Notes\n${name},Secret spy,A secret wish,A secret note`);
    await api.addFact(actor, { label: "Secret label", text: "A secret fact" });
    await api.addPromise({ from: linked ? actor : token, to: "party", text: "A secret debt", due: 1 });
    uuids.push((linked ? actor : token).uuid);
  }
  await api.addFact({ faction: "The Court" }, { text: "A secret plot" });
  await api.addPromise({ from: "party", to: { faction: "The Court" }, text: "A secret oath" });
  await api.wearAlias(game.actors.getName("Aria"), "Lady Rosznar");
  return uuids;
}

async function giveFronts(gm, { npcs, playersSee }) {
  for (const [index, { front, blind }] of npcs.entries()) {
    await say(gm, `/affinity Secret Name ${index}`);
    const window = personWindow(gm);
    await button(window, /^Details$/).click();
    const shown = front ?? (playersSee === "degree" && "Nothing");
    if (shown) await window.getByLabel("Players see").selectOption(shown);
    await window.getByLabel("Players cannot see their dice").setChecked(blind);
    await button(window, "Close window").click();
  }
}

/** A call that may well be refused. The refusal is put where a macro's would be: on the page. */
const call = (page, method, ...args) =>
  page.evaluate(
    async ([method, args]) => {
      const api = game.modules.get("npc-affinity").api;
      const aria = game.actors.getName("Aria");
      try {
        await api[method](...args.map((each) => (each === "Aria" ? aria : each)));
      } catch (error) {
        if (!error.code) throw error;
        // That one only repeats what it was given.
        if (error.code !== "unknownActor") ui.notifications.warn(error.message);
      }
    },
    [method, args],
  );

/**
 * Writes a fact that has two links to the NPC's own actor, and reveals it to a character. Every other one is false. The
 * number in its text is its own, so that it can be counted on a page.
 */
const reveal = (gm, npc, character, label) =>
  gm.evaluate(
    async ([npc, character, label]) => {
      const { api } = game.modules.get("npc-affinity");
      const actor = fromUuidSync(npc)?.baseActor ?? fromUuidSync(npc);
      if (!actor) return;
      const number = (globalThis.factsTold = (globalThis.factsTold ?? 0) + 1);
      const text = `Rumour ${number}: see @UUID[${actor.uuid}]{them} or @UUID[${actor.uuid}]`;
      const id = await api.addFact(npc, { label, text, isFalse: number % 2 === 0 });
      await api.revealFact(id, [game.actors.getName(character)]);
    },
    [npc, character, label],
  );

const onTokens = (page, uuid, method, ...args) =>
  page.evaluate(
    async ([uuid, method, args]) => {
      const tokens = game.scenes.contents.flatMap((scene) => scene.tokens.contents);
      for (const token of tokens.filter((each) => [each.uuid, each.actor?.uuid].includes(uuid)))
        await token[method](...args);
    },
    [uuid, method, args],
  );

/** Lists the first of some NPCs who has been neither deleted nor marked as gone, if there is one. */
function firstToAttend(gm, uuids, { deeds }) {
  const gone = deeds.filter(({ what }) => what === "gone").map(({ who }) => uuids[who]);
  return gm.evaluate(
    (all) =>
      all.filter((uuid) => (uuid.includes("Token") ? fromUuidSync(uuid)?.baseActor : fromUuidSync(uuid))).slice(0, 1),
    uuids.filter((uuid) => !gone.includes(uuid)),
  );
}

/** Has the party meet a masked guest under a second mask, to which nothing that they have discovered may follow. */
async function changeMaskOf(gm, uuid, npc) {
  if (!npc?.guise.startsWith("mask")) return;
  await onTokens(gm, uuid, "update", { name: SECOND_MASK });
  await call(gm, "introduce", uuid);
}

/** Targets those of some NPCs whose tokens the player can see, and says whether there were any. */
const aimAt = (player, uuids) =>
  player.evaluate((uuids) => {
    const tokens = canvas.tokens.placeables.filter(
      ({ visible, document, actor }) => visible && uuids.some((uuid) => [document.uuid, actor?.uuid].includes(uuid)),
    );
    tokens.forEach((token, index) => token.setTarget(true, { releaseOthers: index === 0 }));
    return tokens.length > 0;
  }, uuids);

/** `isShy` is for an NPC whose token's name is a secret, which the GM would end by introducing them. */
const deedsOf = (gm, player, [npc, other], index, skill, isShy, isPooled) => ({
  check: async () => (await aimAt(player, [npc])) && say(player, `/social ${skill}`),
  speech: async () => (await aimAt(player, [npc, other])) && say(player, `/social ${skill}`),
  gmCheck: () => call(gm, "check", npc, "Aria", { skill, about: other }),
  async addToRoll() {
    await aimAt(player, [other]);
    await say(player, "/r 2d10");
    await settled(player, gm);
    await fromMenu(gm, "Use as a social check");
    await expect(card(gm).locator(".aff-card")).toBeVisible();
    await card(gm).evaluate((card) => card.querySelectorAll("details").forEach((fold) => (fold.open = true)));
    const add = card(gm).locator("[data-affinity=addNpc]");
    const value = npc.replaceAll(".", "_");
    if ((await add.locator(`[value="${value}"]`).count()) === 0) return;
    await add.selectOption(value);
    await settled(gm);
    for (const apply of await button(card(gm), "Go by the total").all()) await apply.click();
  },
  chemistry: () => call(player, "rollChemistry", "Aria", npc),
  gmChemistry: () => call(gm, "rollChemistry", "Aria", npc),
  npcChemistry: () => call(gm, "rollChemistry", npc, "Aria"),
  introduce: () => isShy || call(gm, "introduce", npc),
  reading: () => call(gm, "giveReading", npc, "Aria", { degree: "helpful", subject: npc === other ? "Aria" : other }),
  reason: () => call(gm, "set", npc, "Aria", "hostile", { reason: "A secret insult" }),
  refusal: () => call(player, "check", "Aria", npc, { skill }),
  hide: () => onTokens(gm, npc, "update", { hidden: true }),
  deleteToken: () => isShy || onTokens(gm, npc, "delete"),
  deleteActor: () => gm.evaluate((uuid) => void fromUuidSync(uuid)?.delete(), npc),
  newScene: () =>
    gm.evaluate(async () => void (await (await Scene.create({ name: "Secret Lair", navName: "Road" })).activate())),
  undo: () => call(gm, "undo", npc, "Aria"),
  wait: () => advance(gm, 86_400),
  // The part of the name that is typed has no secret in it, since the answer repeats it.
  async typeName() {
    for (const name of [`Name ${index}`, `Token ${index}`]) {
      await say(player, `/social ${skill} vs ${name}`);
      await expect(player.locator("#notifications")).toContainText(`No actor was found for “${name}”`);
    }
    await player.locator("#chat-message").fill("");
  },
  changeMask: () => isShy || onTokens(gm, npc, "update", { name: `Mask ${index} the Younger` }),
  factionDeed: () =>
    call(gm, "recordDeed", { text: COURT_DEED, shared: true, effects: [{ who: { faction: "The Court" }, steps: 1 }] }),
  gone: () => call(gm, "mark", npc, { gone: true }),
  reveal: () => reveal(gm, npc, "Aria", "Heard"),
  revealToBorin: () => isPooled || reveal(gm, npc, "Borin", "Borin's secret"),
  promise: () => call(gm, "addPromise", { from: "party", to: npc, text: "Bring a lamp", due: 1, shared: true }),
  async settle() {
    const [open] = await gm.evaluate(() => game.modules.get("npc-affinity").api.promises());
    await call(gm, "settlePromise", open.id, "broken");
  },
  wear: () => call(player, "wearAlias", "Aria", skill === "deception" ? "Lady Rosznar" : null),
  seeThrough: () => call(gm, "seeThrough", npc, "Aria", "Lady Rosznar"),
});

/** Records a deed that gives the party points with every faction. It leaves Aria's rank in the Lodge as it is. */
const earnPoints = (gm) =>
  call(gm, "recordDeed", {
    text: "A secret mission",
    effects: ["The Court", "Secret Cabal", LODGE].map((faction) => ({ who: { faction }, points: 2 })),
  });

/** Gives players a page that links to each NPC by their true name and by their UUID, and then their recap. */
async function handOut(gm, uuids) {
  const links = uuids.map((uuid, index) => `<p>@Affinity[Secret Name ${index}] @Affinity[${uuid}]</p>`);
  const deed = "<p>@Deed[Secret Cabal +2 points]{A secret task}</p>";
  await writeJournal(gm, "Handout", { Page: links.join("") + deed }, { default: 2 });
  const brannoc = await gm.evaluate(() => game.actors.getName("Old Brannoc").uuid);
  await call(gm, "introduce", brannoc);
  for (const npc of uuids) {
    await reveal(gm, npc, "Aria", "Heard");
    await call(gm, "addPromise", { from: npc, to: "party", text: "A way out", shared: true });
  }
  // A belief gives the player's web a line, without which it is not offered.
  await call(gm, "giveReading", brannoc, "Aria", { degree: "friendly" });
  await button(await openTab(gm, "Chronicle"), "Recap")
    .first()
    .click();
  const recap = windowOf(gm, "recap");
  await recap.locator("[data-affinity=span]").selectOption({ index: 0 });
  await recap.locator("[data-affinity=audience]").selectOption({ label: "Aria" });
  const entries = await gm.evaluate(() => game.journal.size);
  await recap.locator("[data-affinity=write]").click();
  await expect.poll(() => gm.evaluate(() => game.journal.size)).toBe(entries + 1);
}

/** The initials and the colour of each name that a player may know an NPC by, of a stranger, and of the alias. */
const MASK_PORTRAITS = [
  "? slate",
  `VO ${colourOfName(SECOND_MASK)}`,
  `LR ${colourOfName("Lady Rosznar")}`,
  ...Array.from({ length: NPCS }, (_, index) => [
    `M${index} ${colourOfName(`Mask ${index}`)}`,
    `MY ${colourOfName(`Mask ${index} the Younger`)}`,
  ]).flat(),
];

/**
 * What only a GM is shown: a name that opens a page, anything of a faction, and a colour that is not a portrait's. The
 * emblem on a known faction's own card is no secret.
 */
const GM_PARTS =
  ":is([data-affinity=visit], .aff-emblem, .aff-faction-badge, [data-colour]:not([data-initials], .aff-dossier))" +
  ":not(.aff-known-faction > .aff-emblem)";

/** Expects no secret in the parts that stand for a name, and returns the portraits that are drawn as initials. */
async function expectSafeParts(player) {
  await expect(player.locator(GM_PARTS)).toHaveCount(0);
  const portraits = await player
    .locator("[data-initials]")
    .evaluateAll((all) => all.map(({ dataset }) => `${dataset.initials} ${dataset.colour}`));
  expect(portraits.filter((portrait) => !MASK_PORTRAITS.includes(portrait))).toEqual([]);
  return portraits;
}

/** A search that found someone by a secret would give it away, though it showed none. */
async function expectNoSecretFound(window, results) {
  for (const typed of ["secret", "spy", "wish", "grudge", "insult", "debt", "plot", "the court", "arcana"]) {
    await window.getByRole("searchbox").fill(typed);
    await expect(window.locator(results), typed).toHaveCount(0);
    await window.getByRole("searchbox").fill("");
    await expect(window.locator(results)).not.toHaveCount(0);
  }
}

/** Opens all that a player can, and calls `look` at each. */
async function tour(player, look, hasBanquet) {
  const close = (window) => button(window, "Close window").click();
  if (hasBanquet) {
    await expect(playersRoom(player)).toBeVisible();
    await look();
    await close(playersRoom(player));
  }
  const handout = await openJournal(player, "Handout");
  await look();
  await expect(handout.locator(".aff-inline")).toHaveText(Array(2 * NPCS).fill("Someone"));
  await close(handout);
  const recap = await openJournal(player, await player.evaluate(() => game.journal.contents.at(-1).name));
  await look();
  expect(await recap.innerText()).not.toMatch(new RegExp(`(Mask|stranger).*${COURT_DEED}`, "s"));
  await close(recap);
  const people = await openPeople(player);
  await look();
  await expect(people).not.toContainText(/Dead or departed|deleted/);
  const cards = (await people.locator(".aff-known").allInnerTexts()).join();
  expect(cards).not.toContain(COURT_DEED);
  // A fact that stood under two appearances would show them to be one person.
  const rumours = cards.match(/Rumour \d+/g) ?? [];
  expect(rumours).toEqual([...new Set(rumours)]);
  expect(cards.match(/Alms lower the DC/g) ?? []).toHaveLength(hasBanquet ? 1 : 0);
  await expectOnlyRank(people);
  await expectNoSecretFound(people, ".aff-known, .aff-known-faction");
  await button(people, /web/i).click();
  const web = windowOf(player, "web");
  await web.locator("[data-kind=npc]").first().click();
  await look();
  await button(web, /^List$/).click();
  await look();
  await close(web);
  for (const talk of await button(people, "Talk to").all()) {
    await player.evaluate(() => void (sandbox.notifications.length = 0));
    await talk.dispatchEvent("click");
    // Someone who has been deleted keeps the button if they are known in two appearances, and it is refused.
    const isRefused = () => player.evaluate(() => sandbox.notifications.length > 0);
    await expect.poll(async () => (await windowOf(player, "check").isVisible()) || isRefused()).toBe(true);
    await look();
    if (!(await isRefused())) await close(windowOf(player, "check"));
  }
  await close(people);
  for (const [command, id] of Object.entries({ "/social": "check", "/chemistry": "chemistry" })) {
    await say(player, command);
    await windowOf(player, id).locator("select:has(option[value='*'])").last().selectOption("*");
    await expect(windowOf(player, "picker")).toBeVisible();
    await look();
    await expectNoSecretFound(windowOf(player, "picker"), "[data-affinity=pick]");
    for (const each of ["picker", id]) await close(windowOf(player, each));
  }
  const sheet = await openSheet(player, "Aria");
  await expect(strip(sheet)).toContainText("People we know");
  await openFromHeader(sheet);
  await expect(personWindow(player)).toBeVisible();
  await look();
}

for (const system of ["generic", "dnd5e", "pf2e"]) {
  test(`no secret reaches a player's page in random worlds of ${system}`, async ({ table }) => {
    test.setTimeout(WORLDS * 90_000);
    const saw = { mask: false, initials: false, fact: false, promise: false, alias: false };
    let worldsMade = 0;
    const property = fc.asyncProperty(world, async (world) => {
      table.world = `demo-${crypto.randomUUID()}`;
      const [gm, player] = [await table.join("Gamemaster", { system }), await table.join("Player1", { system })];
      async function look() {
        await settled(gm, player);
        const seen = await markup(player);
        expect(seen.match(SECRET)).toBeNull();
        expect(seen.match(HIDDEN_NUMBERS)).toBeNull();
        for (const uuid of uuids) expect(seen).not.toContain(uuid.replaceAll(".", "_"));
        const portraits = await expectSafeParts(player);
        saw.mask ||= /Mask \d/.test(seen);
        saw.fact ||= /Rumour \d/.test(seen);
        saw.promise ||= seen.includes("A way out");
        saw.alias ||= seen.includes("Lady Rosznar");
        saw.initials ||= portraits.some((portrait) => portrait.startsWith("M"));
      }
      const uuids = await gm.evaluate(build, world);
      await gm.evaluate(buildTracks, [uuids, LODGE]);
      await giveFronts(gm, world);
      expect(await markup(gm)).toMatch(SECRET);
      for (const { what, who, other, skill } of world.deeds) {
        await deedsOf(
          gm,
          player,
          [uuids[who], uuids[other]],
          who,
          skill,
          /hidden|nameplate/.test(world.npcs[who].guise),
          world.poolKnowledge,
        )[what]();
        await look();
      }
      await earnPoints(gm);
      await look();
      // A banquet takes many clicks, so only one world in four has one.
      const hasBanquet = worldsMade++ % 4 === 0;
      if (hasBanquet) {
        await tickClock(gm);
        const guests = await firstToAttend(gm, uuids, world);
        await holdBanquet(gm, player, guests, { hasCriticals: system === "pf2e", look });
        await changeMaskOf(gm, guests[0], world.npcs[uuids.indexOf(guests[0])]);
      }
      await handOut(gm, uuids);
      await reload(player);
      await tour(player, look, hasBanquet);
      if (hasBanquet) {
        await endBanquet(gm);
        await look();
      }
      for (const page of [gm, player]) await page.context().close();
    });
    await fc.assert(property, {
      numRuns: WORLDS,
      endOnFailure: true,
      seed: Number(process.env.SEED ?? 1) + system.length,
    });
    expect(saw).toEqual({ mask: true, initials: true, fact: true, promise: true, alias: true });
  });
}
