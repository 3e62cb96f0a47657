// A backup gives the same world: all that a GM and each player can read, whatever is made first.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { importSource } from "../../scripts/lib/bundle.js";
import { loadWorld } from "./stored-world.js";
import { keyOf, openTable, plain, refusal } from "./table.js";
import { DAY, GUILD, insideCode as code, openTown } from "./town.js";

const { seeded } = await importSource("sandbox/common/seeded.ts");
const CAMPAIGNS = Number(process.env.WORLDS ?? 3);
const DEGREES = ["enraged", "hostile", "dislike", "negative", "neutral", "positive", "friendly", "helpful", "devoted"];
const PLAYERS = ["Player1", "Player2"];

const tokensIn = ({ game }) =>
  game.scenes.contents.flatMap(({ tokens }) => tokens.filter(({ actorLink, actor }) => !actorLink && actor));
const peopleIn = (client) => [...client.game.actors, ...tokensIn(client).map(({ actor }) => actor)];
const nameOf = (doc) => (doc.token ?? doc).name;
const byName = (docs) => docs.toSorted((a, b) => nameOf(a).localeCompare(nameOf(b)));
const partyIn = (client) => byName(client.game.actors.filter(({ type }) => type === "character"));

/** Plays a random campaign, in which anything that is refused is simply left out. */
async function playCampaign(seed) {
  const random = seeded(seed);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const town = await openTown();
  const { gm } = town;
  const { api, inside, game } = gm;
  const player = await town.join("Player1");
  const npc = () => pick(peopleIn(gm).filter(({ type }) => type === "npc"));
  const character = () => pick(partyIn(gm));
  const faction = () => ({ faction: pick(inside.factions())?.name });
  const holder = () => (random() < 0.3 ? faction() : npc());
  const anyChange = () => pick(plain(inside.chronicle()).slice(0, 8)).id;
  let count = 0;
  const reason = () => `Reason ${++count}`;
  const actions = [
    () => api.set(holder(), character(), pick(DEGREES), { reason: reason() }),
    () => api.set(holder(), character(), pick(DEGREES), { reason: reason() }).then((id) => api.shareReason(id)),
    () => api.set(npc(), holder(), pick(DEGREES), { label: "rival", bothWays: true }),
    () => api.set(npc(), character(), pick(DEGREES), { seconds: DAY }),
    () => api.setDefault(holder(), pick(DEGREES)),
    () => api.check(npc(), character(), { skill: pick(["diplomacy", "deception", "intimidation"]), bonus: 6 }),
    () => api.rollChemistry(npc(), character()),
    () => api.revealLie(npc(), character()),
    () => api.joinFaction(npc(), pick(["Guild", "Watch", "Lantern"]), { secret: random() < 0.3 }),
    () =>
      api.recordDeed({
        text: reason(),
        shared: random() < 0.7,
        effects: [holder(), holder()].map((who) => ({ who, steps: pick([-1, 2]), delay: pick([0, 0, DAY]) })),
      }),
    () =>
      inside.recordDeed({
        doers: [keyOf(character())],
        text: "Prepared",
        idPrefix: inside.preparedIdPrefix("page"),
        effects: [{ who: keyOf(npc()), steps: 1, delay: 0 }],
      }),
    () => inside.resolveDelayedEffect(pick(inside.pendingDelayedEffects())?.id, random() < 0.8),
    () => api.introduce(npc()),
    () => api.giveReading(npc(), character(), { degree: pick(DEGREES) }),
    () => inside.saveDossier(npc(), { [pick(["calling", "wants", "notes"])]: reason() }),
    () => inside.saveToActor(pick(tokensIn(gm))?.actor ?? npc()),
    () => api.undoChange(anyChange()),
    () => api.undo(npc(), character()),
    () => api.redoChange(anyChange()),
    () => game.time.advance(pick([60, 600, DAY])),
    () => api.importData(`Name,Faction,Attitude\nStranger ${++count},Watch,${pick(DEGREES)}`, { create: true }),
    () => random() < 0.3 && api.mark(npc(), { gone: true }),
    () => random() < 0.2 && inside.removeFaction(pick(inside.factions())?.id),
    () => random() < 0.4 && ((doc) => doc !== gm.guard && (doc.token ?? doc).delete())(npc()),
    () => inside.saveArrangement("party", { places: [[keyOf(npc()), ++count, 7]], hidden: [keyOf(npc())] }),
    async () => {
      const [known] = player.inside.acquaintancesAt(player.aria, keyOf(npc()));
      if (known) await player.inside.saveNote(player.aria, known, reason());
    },
  ];
  for (let step = 0; step < 120; step++) {
    await Promise.resolve()
      .then(pick(actions))
      .catch((error) => expect(error.code, error.stack).toBeDefined());
    await town.settled();
  }
  return town;
}

/** All that a GM and each player can read, with names for ids. Only the changes in `ids` count, if that is given. */
async function readEverything(table, gm, ids) {
  const { api, inside, game } = gm;
  const isOld = ({ id }) => !ids || ids.includes(id);
  const factions = byName(inside.factions().map(({ id }) => game.journal.get(id)));
  const npcs = byName(peopleIn(gm).filter(({ type }) => type === "npc"));
  const archive = inside.archiveList();
  const holders = [...npcs, ...factions];
  const sorted = (lines) =>
    plain(lines)
      .map((line) => JSON.stringify(line))
      .sort();
  const recapLines = (text) =>
    text.split(/\n+/).map((line) =>
      line
        .split(/(?<=\.) |, (?:and )?| and |: /)
        .sort()
        .join(),
    );
  const read = {
    standings: holders.map((holder) =>
      [...partyIn(gm), ...holders].map((subject) => subject !== holder && api.get(holder, subject)),
    ),
    dossiers: npcs.map((npc) => inside.dossierOf(npc)),
    chronicle: inside
      .chronicle()
      .filter(isOld)
      .map((item) => ({ ...item, lines: item.lines.toSorted() })),
    chronicleByPerson: [...partyIn(gm), ...holders].map((doc) =>
      inside
        .chronicle({ who: [keyOf(doc)] })
        .filter(isOld)
        .map(({ id }) => id),
    ),
    log: (await api.log({})).filter(isOld),
    charts: holders.map((holder) => partyIn(gm).map((subject) => inside.timeline(holder, subject))),
    reasons: holders.map((holder) => partyIn(gm).map((subject) => inside.reasons(holder, subject))),
    recaps: [inside.gmRecap(), inside.playersRecap(partyIn(gm))].map((text) => recapLines(text.trim())),
    news: inside.pendingNews(),
    archive: archive.map(({ name, role, why }) => [name, role, why]),
    arrangement: inside.arrangementOf("party"),
    prepared: inside.findRecordedDeed(inside.preparedIdPrefix("page")).undoTarget !== null,
    players: [],
  };
  for (const user of PLAYERS) {
    const player = await table.join(user, { code });
    for (const character of partyIn(player).filter(({ isOwner }) => isOwner))
      read.players.push(player.inside.peopleKnown(character));
    player.leave();
  }
  const names = Object.fromEntries([...peopleIn(gm), ...factions].map((doc) => [keyOf(doc), nameOf(doc)]));
  const references = /(?:Scene[._]\w{16}[._]Token|Actor|JournalEntry)[._][a-zA-Z0-9]{16}/g;
  const named = JSON.parse(JSON.stringify(read).replace(references, (key) => names[key.replaceAll(".", "_")] ?? key));
  return { ...named, log: sorted(named.log), players: named.players.map(sorted) };
}

/** Makes a campaign's actors or its scenes in another world, with none of the module's data. */
async function make(kind, from, gm, options) {
  const blank = ({ flags, folder, ...data }) => data;
  if (kind !== "scenes") {
    const actors = from.game.actors.filter(({ type }) => type === kind).map((actor) => blank(actor.toObject()));
    return gm.Actor.createDocuments(actors, options);
  }
  const idFor = (actorId) => gm.game.actors.getName(from.game.actors.get(actorId)?.name)?.id;
  const scenes = from.game.scenes.map((scene) => ({
    ...scene.toObject(),
    tokens: scene.tokens
      .filter(({ actor }) => actor)
      .map((token) => ({ ...token.toObject(), actorId: idFor(token.actorId), delta: {} })),
  }));
  return gm.Scene.createDocuments(scenes, options);
}

/** The orders in which a GM may go about it. `restore` imports the file, and `make` makes some of the documents. */
const ORDERS = {
  "everyone is made first, with other ids": async (restore, make) => {
    for (const kind of ["character", "npc", "scenes"]) await make(kind);
    await restore();
  },
  "the restore comes first, and everyone is then made with their old ids": async (restore, make) => {
    await restore();
    for (const kind of ["npc", "scenes", "character"]) await make(kind, { keepId: true });
  },
  "the restore makes the NPCs, and comes again once the characters and scenes are made": async (restore, make) => {
    await restore({ create: true });
    for (const kind of ["character", "scenes"]) await make(kind);
    await restore({ create: true });
  },
  "the restore comes before anyone is made, and again afterwards": async (restore, make) => {
    await restore();
    for (const kind of ["character", "npc", "scenes"]) await make(kind);
    await restore();
  },
};

async function expectSameWorld(town, gm) {
  const file = await gm.api.exportData("json");
  const before = await readEverything(town, gm);
  expect(before.chronicle.length).toBeGreaterThan(30);
  for (const [order, steps] of Object.entries(ORDERS)) {
    const table = openTable({ demo: false });
    const other = await table.join("Gamemaster", { code });
    await other.game.time.set(gm.game.time.worldTime);
    const restore = async (options) =>
      expect(plain(await other.api.importData(file, options))).toMatchObject({ skipped: [], failed: [] });
    await steps(restore, (kind, options) => make(kind, gm, other, options).then(table.settled));
    await table.settled();
    const after = await readEverything(
      table,
      other,
      before.chronicle.map(({ id }) => id),
    );
    for (const part of Object.keys(before)) expect.soft(after[part], `${part}, when ${order}`).toEqual(before[part]);
    expect((await other.api.importData(file, { create: true })).id, `once more, when ${order}`).toBeUndefined();
  }
}

test.each(Array.from({ length: CAMPAIGNS }, (_, index) => index + Number(process.env.SEED ?? 2)))(
  "random campaign %i reads the same once it is restored, in any order",
  { timeout: 120_000 },
  async (seed) => {
    const town = await playCampaign(seed);
    await expectSameWorld(town, town.gm);
  },
);

test("a backup of format 2 gives the chronicle that its world had", async () => {
  const table = openTable({ demo: false });
  loadWorld(table.world, "tests/fixtures/format-2/world.json");
  const gm = await table.join("Gamemaster", { code });
  await table.settled();
  const other = await openTable({ demo: false }).join("Gamemaster", { code });
  const { id } = await other.api.importData(readFileSync("tests/fixtures/format-2/export.json", "utf8"));
  const lines = ({ inside }) =>
    plain(inside.chronicle()).map(({ id, cause, reason, status }) => [id, cause, reason, status].join());
  // The release's file left out the world journal's changes, and those of deleted factions.
  const restored = lines(other).filter((line) => !line.startsWith(id));
  expect(
    lines(gm)
      .filter((line) => !restored.includes(line))
      .map((line) => line.split(",")[1])
      .sort()
      .join(),
  ).toMatch(/^((faction\w+|ruleSet|set|wordDropped|samePerson),?)*$/);
  expect(restored.length).toBeGreaterThan(0.9 * lines(gm).length);
});

describe("someone with a degree of their own gains no reason from their faction's later change", () => {
  async function played() {
    const town = await openTown();
    const { api, marta, aria } = town.gm;
    await api.introduce(marta);
    await api.set(marta, aria, "devoted", { reason: "Her own" });
    await api.shareReason(await api.set(GUILD, aria, "hostile", { reason: "The guild's" }));
    return town.gm;
  }
  const told = ({ inside, aria }, npc) =>
    plain([inside.reasons(npc, aria), inside.peopleKnown(aria).flatMap(({ reasons }) => reasons)]);

  test.each([false, true])("by a restore, over an earlier attitude of hers: %s", async (hadOne) => {
    const other = await openTable().join("Gamemaster", { code });
    if (hadOne) await other.api.set(other.marta, other.aria, "friendly", { temporary: true });
    await other.api.importData(await (await played()).api.exportData("json"));
    expect(told(other, other.marta)).toEqual([["Her own"], []]);
  });

  test("by Same person, as the holder or as the subject", async () => {
    const gm = await played();
    const marta = await gm.Actor.create({ name: "Marta again", type: "npc" });
    await gm.api.samePerson(gm.marta, marta);
    expect(told(gm, marta)).toEqual([["Her own"], []]);
    const { ownership } = gm.aria;
    const aria = await gm.Actor.create({ name: "Aria again", type: "character", ownership });
    await gm.api.samePerson(gm.aria, aria);
    expect(told({ inside: gm.inside, aria }, marta)).toEqual([["Her own"], []]);
  });
});

describe("a backup's values meet the limits of typed ones", () => {
  const HUGE = "x".repeat(1_000_000);
  async function spoilt(spoil) {
    const { gm } = await openTown();
    const file = JSON.parse(await gm.api.exportData("json"));
    gm.sandbox.resetStats();
    const { code, message } = await refusal(() => gm.api.importData(spoil(file, gm) ?? JSON.stringify(file)));
    expect([code, gm.sandbox.stats.writes]).toEqual(["badImport", 0]);
    return message;
  }

  test.each([
    [
      "a dossier's note",
      /Marta.*1000000.*details\/notes.*2000/,
      (file, gm) => void (file.people[keyOf(gm.marta)].records["details/notes"] = HUGE),
    ],
    [
      "a player's note",
      /Ann.*1000000.*notes\.x/,
      (file, gm) => void (file.notes.x = { name: "Ann", notes: { [keyOf(gm.marta)]: [{ as: "M", text: HUGE }] } }),
    ],
    ["junk for a rule set", /ruleSets\.1/, (file) => void (file.ruleSets = [{ junk: 1 }, 7])],
    [
      "deep nesting",
      /64 levels deep, at “settings\.junk/,
      (file) =>
        JSON.stringify(file).replace(
          '"settings":{',
          `"settings":{"junk":${"[".repeat(100_000)}${"]".repeat(100_000)},`,
        ),
    ],
  ])("%s is refused, with its field", async (_what, message, spoil) => expect(await spoilt(spoil)).toMatch(message));

  test("a reason that format 1 stored is kept however long it is, and so is in every later backup", async () => {
    const file = JSON.parse(readFileSync("tests/fixtures/format-1/export.json", "utf8"));
    const [key, flags] = Object.entries(file.records).find(([, each]) => each.relations);
    const [id] = Object.values(flags.relations).flatMap(([{ history }]) => history)[0];
    flags.notes = { [id]: "y".repeat(3000) };
    let text = JSON.stringify(file);
    for (let round = 0; round < 2; round++) {
      const { api } = await openTable().join();
      await api.importData(text);
      text = await api.exportData("json");
    }
    expect(JSON.parse(text).people[key].records[`reasons/${id}`].text).toHaveLength(3000);
  });
});
