// The questions that are asked of the world in tests/fixtures/format-2. Release e8f78ee was asked the same ones.
// Each answer is a flat object of texts, with people's names in place of their ids, so that a difference is one line.
import { readFileSync } from "node:fs";
import { bundle } from "../../scripts/lib/bundle.js";
import { loadWorld } from "./stored-world.js";
import { MODULE, openTable, plain } from "./table.js";

const code = await bundle("tests/world/inside.js", "iife");

export const fixture = (name) => readFileSync(`tests/fixtures/format-2/${name}`, "utf8");

const GM = "Gamemaster";
const PLAYERS = ["Player1", "Player2"];
const DAY = 86_400;
const SKILLS = ["deception", "diplomacy", "intimidation", "performance"];
/** Seconds from the stored time: each side of the next lapse and of a duration's end, later days, and then the past. */
const CLOCK_OFFSETS = [239, 240, 3539, 3540, DAY, 30 * DAY, 0, -2 * DAY];
/** The real time stands still, after the recording, so that what the clients write is the same on every run. */
const clock = { now: () => Date.UTC(2030, 0), setTimeout, clearTimeout };

const { gone: deletedNames, worldTime: STORED_TIME } = JSON.parse(fixture("export.json"));

function openWorld() {
  const table = openTable({ demo: false });
  loadWorld(table.world, "tests/fixtures/format-2/world.json");
  return table;
}

/** The same actors and tokens, in a world where the module has never run. */
function openUntouchedWorld() {
  const table = openWorld();
  const { store } = table.world;
  for (const name of Object.keys(store.settings))
    if (name.startsWith(MODULE)) Reflect.deleteProperty(store.settings, name);
  for (const { address, data } of store.snapshot()) {
    for (const source of data) {
      const isTheModules = address.type === "JournalEntry" && source.flags[MODULE];
      if (isTheModules || address.type === "ChatMessage") store.remove(address, source._id);
      delete source.flags?.[MODULE];
      delete source.delta?.flags?.[MODULE];
    }
  }
  return table;
}

async function join(table, user = GM) {
  const client = await table.join(user, { code, clock });
  await table.settled();
  return client;
}

const peopleIn = ({ game }) => [
  ...game.actors,
  ...game.scenes.contents[0].tokens.filter((token) => !token.actorLink).map((token) => token.actor),
];
/** A faction that has been removed keeps its journal entry, and is not `listed`. */
const factionsIn = ({ game }) => game.journal.filter(({ flags }) => flags[MODULE]?.details?.listed?.[0].value);
const partyIn = ({ aria, borin, cass }) => [aria, borin, cass];
const nameOf = (document) => (document.token ?? document).name;

/** A value as one line of text, with a name wherever it has the UUID or the key of a person or a faction. */
function describe(client, value) {
  const text = typeof value === "string" ? value : JSON.stringify(value).replaceAll('"', "");
  const references = /(?:Scene[._]\w{16}[._]Token|Actor|JournalEntry)[._][a-zA-Z0-9]{16}/g;
  return text.replace(references, (reference) => {
    const document = client.fromUuidSync(reference.replaceAll("_", "."));
    const deleted = deletedNames[reference.replaceAll(".", "_")];
    return document?.name ?? (deleted ? `${deleted} (deleted ${reference.slice(-4)})` : reference);
  });
}

/** An answer from `[label, value]` pairs. A label that is used again gets a number. */
function answer(client, entries) {
  const lines = {};
  for (const [given, value] of entries) {
    const label = describe(client, given);
    let unique = label;
    for (let count = 2; unique in lines; count++) unique = `${label} (${count})`;
    lines[unique] = describe(client, value);
  }
  return lines;
}

const prefixed = (prefix, lines) =>
  Object.fromEntries(Object.entries(lines).map(([label, text]) => [`${prefix}: ${label}`, text]));

/** The lines of `after` that are new or different, and those of `before` that it lacks. */
function changes(before, after) {
  const labels = [...new Set([...Object.keys(before), ...Object.keys(after)])];
  const changed = labels.filter((label) => before[label] !== after[label]);
  return Object.fromEntries(changed.map((label) => [label, after[label] ?? "(no line)"]));
}

/** What some work gives, or the code that it is refused with. */
async function outcome(work) {
  try {
    return (await work()) ?? null;
  } catch (error) {
    if (!error.code) throw error;
    return `refused: ${error.code}`;
  }
}

/** A standing's label and degree, and then its other fields unless they are empty. */
function standingText(standing) {
  if (!standing) return "not shown";
  const { label, degree, permanent, ...others } = standing;
  const filled = Object.entries(others).filter(([field, value]) => value || (field === "chemistry" && value === 0));
  return [`${label} (${degree}, permanently ${permanent})`, ...filled.map((pair) => pair.join(" "))].join(", ");
}

function mostCommon(texts) {
  const countOf = (text) => texts.filter((each) => each === text).length;
  return [...new Set(texts)].sort((a, b) => countOf(b) - countOf(a))[0];
}

/** Everyone toward everyone. Each holder has a line for their most common standing, and one for each exception. */
function standings(client) {
  const everyone = [...peopleIn(client), ...(client.game.user.isGM ? factionsIn(client) : [])];
  const entries = everyone.flatMap((holder) => {
    const all = everyone
      .filter((subject) => subject !== holder)
      .map((subject) => [`${nameOf(holder)} > ${nameOf(subject)}`, standingText(client.api.get(holder, subject))]);
    const usual = mostCommon(all.map(([, text]) => text));
    return [[`${nameOf(holder)} > the rest`, usual], ...all.filter(([, text]) => text !== usual)];
  });
  return Object.fromEntries(entries);
}

/** For each skill, the chance that an NPC will do as one of the party asks, and trust them. */
async function odds(client) {
  const lines = {};
  for (const npc of peopleIn(client).filter(({ type }) => type === "npc")) {
    for (const roller of partyIn(client).filter(({ isOwner }) => isOwner)) {
      const chances = [];
      for (const skill of SKILLS) {
        const chance = await outcome(() => client.api.odds(npc, roller, { skill, goal: "other", trust: true }));
        chances.push(typeof chance === "number" ? chance.toFixed(4) : chance);
      }
      if (chances.some(Boolean)) lines[`${nameOf(npc)} > ${roller.name}`] = chances.join(" ");
    }
  }
  return lines;
}

function peopleKnown(client) {
  const characters = partyIn(client).filter(({ isOwner }) => isOwner);
  const entries = characters.flatMap((character) =>
    client.inside
      .peopleKnown(character)
      .map(({ key, name, ...known }) => [`${character.name} knows ${key} as ${name}`, known]),
  );
  return answer(client, entries);
}

const cards = (client) =>
  answer(
    client,
    client.game.messages.contents.flatMap((message) =>
      client.inside.cardStatuses(message).map(([key, status]) => [`${message.id} on ${key}`, status]),
    ),
  );

const news = (client) =>
  answer(
    client,
    client.inside.pendingNews().map(({ id, ...item }) => [id, item]),
  );

async function log(client) {
  const rows = await client.api.log({});
  return answer(
    client,
    rows.map(({ id, npc, subject, time, cause, from, to, status, undone, reason }) => [
      `${id} ${npc} > ${subject}`,
      [time, cause, from, to, status, undone, reason],
    ]),
  );
}

/** What the world holds: its documents' names, and the settings, notes and records of its JSON export. */
async function contents(client) {
  const { game, api } = client;
  const { settings, people, factions, notes } = JSON.parse(await api.exportData("json"));
  const isListed = ([, { records }]) => records["details/listed"];
  const owners = [
    ...Object.entries(people),
    ...Object.entries(factions)
      .filter(isListed)
      .map(([id, all]) => [`JournalEntry.${id}`, all]),
  ];
  // The release's export had no deleted faction, no copied entry, and an emptied record only of these kinds.
  const wasExported = ([path, value]) =>
    !/^(past|adopted)\//.test(path) && (value !== null || /^(attitudes|details|landings)/.test(path));
  const lines = answer(client, [
    ...[...game.actors, ...game.journal].map(({ documentName, name }) => [`${documentName} ${name}`, "exists"]),
    ...Object.entries(settings).map(([name, value]) => [`setting ${name}`, value]),
    ...Object.values(notes).map((user) => [`notes of ${user.name}`, user.notes]),
    ...owners.flatMap(([key, { records }]) =>
      Object.entries(records)
        .filter(wasExported)
        .map(([path, value]) => [`${key} ${path}`, value]),
    ),
  ]);
  // An import may give a faction a new id, which its members' records hold.
  const withNames = (text) => factionsIn(client).reduce((done, { id, name }) => done.replaceAll(id, name), text);
  return Object.fromEntries(
    Object.entries(lines).map(([label, text]) => [label, label.endsWith("details/faction") ? withNames(text) : text]),
  );
}

const textLines = (text) =>
  Object.fromEntries(
    text
      .split("\n")
      .filter(Boolean)
      .map((line, index) => [index + 1, line]),
  );

/** All that a user can ask without being a GM. */
const readings = async (client) => ({
  ...prefixed("standing", standings(client)),
  ...prefixed("odds", await odds(client)),
  ...prefixed("people", peopleKnown(client)),
});

/** Does each of some `[label, work]` in turn, and gives its outcome and what it changed in `observe`'s answer. */
async function stepByStep(table, client, steps, observe) {
  const lines = {};
  let before = await observe();
  for (const [label, work] of steps) {
    lines[label] = describe(client, await outcome(work));
    await table.settled();
    const after = await observe();
    Object.assign(lines, prefixed(label, changes(before, after)));
    before = after;
  }
  return lines;
}

const undoSteps = ({ api, inside }) =>
  plain(inside.chronicle()).map(({ id, cause }) => [`${cause} ${id}`, () => api.undoChange(id)]);

/** The texts of the JSON and the CSV export. */
export async function exportWorld() {
  const { api } = await join(openWorld());
  return { json: await api.exportData("json"), csv: await api.exportData("csv") };
}

/** Each resolves to its answer, and is named as its file in `answers/`. */
export const QUESTIONS = {
  /** What the players get with no GM online, at the stored time and once all that was running has run out. */
  async "players-alone"() {
    const lines = {};
    for (const user of PLAYERS) {
      const now = await readings(await join(openWorld(), user));
      const table = openWorld();
      table.world.store.settings["core.time"] = STORED_TIME + DAY;
      const later = await readings(await join(table, user));
      Object.assign(lines, prefixed(user, now), prefixed(`${user}, a day on`, changes(now, later)));
    }
    return lines;
  },

  /** What everyone gets once a GM has arrived, and what changes at each move of the clock. */
  async clock() {
    const table = openWorld();
    const clients = [];
    for (const user of [GM, ...PLAYERS]) clients.push(await join(table, user));
    const [gm] = clients;
    async function observe() {
      const lines = prefixed("news", news(gm));
      for (const client of clients) Object.assign(lines, prefixed(client.game.user.name, await readings(client)));
      return lines;
    }
    const moves = CLOCK_OFFSETS.map((offset) => [
      `at ${offset} s`,
      () => gm.game.time.set(STORED_TIME + offset).then(() => "moved"),
    ]);
    return { ...(await observe()), ...(await stepByStep(table, gm, moves, observe)) };
  },

  /** The log, the chronicle, the charts, the recaps and the cards. */
  async history() {
    const gm = await join(openWorld());
    const { inside } = gm;
    const chronicle = inside
      .chronicle()
      .map(({ id, cause, status, reason, lines }) => [id, [cause, status, reason, lines.join("; ")]]);
    const holders = [...peopleIn(gm).filter(({ type }) => type === "npc"), ...factionsIn(gm)];
    const charts = holders.flatMap((holder) =>
      partyIn(gm).map((subject) => [`${nameOf(holder)} > ${subject.name}`, inside.timeline(holder, subject)]),
    );
    return {
      ...prefixed("log", await log(gm)),
      ...prefixed("chronicle", answer(gm, chronicle)),
      ...prefixed("chart", answer(gm, charts)),
      ...prefixed("GM's recap", textLines(inside.gmRecap())),
      ...prefixed("party's recap", textLines(inside.playersRecap(partyIn(gm)))),
      ...prefixed("Borin's recap", textLines(inside.playersRecap([gm.borin]))),
      ...prefixed("card", cards(gm)),
    };
  },

  /** How the standings read under the GM's own rule set, which is stored and not in use. */
  async "own-rule-set"() {
    const table = openWorld();
    table.world.store.settings[`${MODULE}.ruleSet`] = "own";
    const gm = await join(table);
    return { ...prefixed("standing", standings(gm)), ...prefixed("odds", await odds(gm)) };
  },

  /** What it does to apply each card that waits or was declined, and then each piece of news. */
  async "open-business"() {
    const table = openWorld();
    const gm = await join(table);
    const { game, inside } = gm;
    const isOpen = (message) => inside.cardStatuses(message).some(([, status]) => /waiting|declined/.test(status));
    const steps = [
      ...game.messages
        .filter(isOpen)
        .map((message) => [`card ${message.id}`, () => inside.applyCard(message).then(() => "clicked")]),
      ["a month on", () => game.time.advance(30 * DAY).then(() => "moved")],
      ...inside.pendingNews().map(({ id }) => [`news ${id}`, () => inside.applyNews(id).then(() => "applied")]),
    ];
    return stepByStep(table, gm, steps, () => ({ ...standings(gm), ...cards(gm), ...news(gm) }));
  },

  /** What each change's Undo does, from the newest change to the oldest. */
  async "undo-newest-first"() {
    const table = openWorld();
    const gm = await join(table);
    const observe = async () => ({ ...(await contents(gm)), ...cards(gm), ...news(gm) });
    const lines = await stepByStep(table, gm, undoSteps(gm), observe);
    return { ...lines, ...prefixed("in the end", standings(gm)) };
  },

  /** In this order many changes lie under later ones, and their Undo is refused or leaves someone out. */
  async "undo-oldest-first"() {
    const table = openWorld();
    const gm = await join(table);
    const before = standings(gm);
    const lines = await stepByStep(table, gm, undoSteps(gm).toReversed(), () => ({}));
    return { ...lines, ...prefixed("in the end", changes(before, standings(gm))) };
  },

  /** What each export gives in a world that has the people and none of the module's data, as against its own world. */
  async imports() {
    const observe = async (gm) => ({ ...(await readings(gm)), ...prefixed("news", news(gm)), ...(await contents(gm)) });
    async function importInto(file) {
      const table = openUntouchedWorld();
      const gm = await join(table);
      const { changed, skipped, failed } = await gm.api.importData(fixture(file), { skipBadRows: true });
      await table.settled();
      return [gm, describe(gm, { changed, skipped, failed })];
    }
    const original = await observe(await join(openWorld()));
    const [fromJson, jsonResult] = await importInto("export.json");
    const [fromCsv, csvResult] = await importInto("export.csv");
    return {
      JSON: jsonResult,
      "JSON: rows in the log": `${(await fromJson.api.log({})).length}`,
      ...prefixed("JSON differs", changes(original, await observe(fromJson))),
      CSV: csvResult,
      ...prefixed("CSV", standings(fromCsv)),
    };
  },
};
