// The demo's past: three factions, a few deeds, facts and promises, an alias, and its game's points, as the module would
// have stored them. See docs/storage.md.

import type { Data } from "../common/objects.ts";
import type { Source } from "../common/protocol.ts";
import { withDefaults } from "../common/schema.ts";
import { demoId } from "./demo.ts";
import { type GamePoints, POINTS_BY_RULE_SET } from "./past-points.ts";
import type { Store } from "./store.ts";

const [HOUR, DAY] = [3600, 86_400];

const FOLDER = "npcAffinityFiles";
const FACTIONS = { guild: "Dyers' Guild", watch: "Town Watch", lantern: "The Black Lantern" };

/** The module's own journal entry, which keeps the aliases. */
const WORLD = "npcAffinityWorld";

const isJournal = (who: string): boolean => who in FACTIONS || who === WORLD;
const idOf = (who: string): string => demoId(who in FACTIONS ? `faction${who}` : who);
const keyOf = (who: string): string => `${isJournal(who) ? "JournalEntry" : "Actor"}_${idOf(who)}`;

/** A record's new value and, if that moves a degree, from what to what. */
type Part = [who: string, path: string, value: unknown, move?: [from: string, to: string]];

interface Change {
  /** A change that makes a fact or a promise has the same id as that. */
  id?: string;
  time: number;
  cause: string;
  reason?: string;
  shared?: true;
  parts: Part[];
}

const feels = (who: string, subjects: string[], from: string, to: string, label?: string): Part[] =>
  subjects.map((subject) => [
    who,
    `attitudes/${keyOf(subject)}`,
    { permanent: to, ...(label && { label }) },
    [from, to],
  ]);

const joins = (who: string, ...factions: [name: string, secret?: true][]): Change => ({
  time: 9 * HOUR,
  cause: "membership",
  parts: [[who, "details/faction", factions.map(([name, secret]) => ({ id: idOf(name), ...(secret && { secret }) }))]],
});

const fact = (who: string, id: string, label: string, text: string): Change => ({
  id,
  time: 9 * HOUR,
  cause: "factAdded",
  parts: [[who, `facts/${id}`, { on: keyOf(who), label, text }]],
});

const promise = (who: string, id: string, time: number, terms: Data): Change => ({
  id,
  time,
  cause: "promiseMade",
  parts: [[who, `promises/${keyOf(who)}/${id}`, { ...terms, time }]],
});

const PARTY = ["aria", "borin", "cass"];

const meets = (who: string, name: string, time: number): Change => ({
  time,
  cause: "introduced",
  parts: PARTY.map((character) => [
    character,
    `met/${keyOf(who)}`,
    [{ name, img: `sandbox/art/${who}.svg`, place: "The Gilded Goose", time, how: "introduced" }],
  ]),
});

/** Reveals one of the facts to the party. */
function reveals(who: string, factId: string, time: number, words: { label: string; text: string }): Change {
  const id = `told${factId}`;
  const telling = { ...words, to: PARTY.map(keyOf), time, id };
  return { id, time, cause: "factRevealed", parts: [[who, `told/${keyOf(who)}/${factId}`, [telling]]] };
}

const BROTHER = { label: "Family", text: "Her brother Tom went down to the river a month ago, and has not come back." };

/** `up` and `down` are the steps on either side of Neutral in the world's rule set. */
const story = (up: string, down: string, points: GamePoints | undefined): Change[] => [
  ...Object.keys(FACTIONS).map((who): Change => ({
    time: 9 * HOUR,
    cause: "factionAdded",
    parts: [[who, "details/listed", true], ...feels(who, [who], "neutral", "neutral")],
  })),
  joins("marta", ["guild"]),
  joins("brannoc", ["guild"], ["lantern", true]),
  joins("silas", ["lantern"]),
  joins("guard", ["watch"]),
  fact("marta", "factAle", "Secret", "Waters the ale after the ninth bell."),
  fact("marta", "factBrother", BROTHER.label, BROTHER.text),
  fact("marta", "factDebt", "Owes", "Forty crowns to the Black Lantern, due at midwinter."),
  fact("silas", "factKey", "Secret", "Has a key to the toll house."),
  fact("lantern", "factLoft", "Meets", "In the drying loft of the old dye works."),
  { time: 9 * HOUR, cause: "track", parts: points?.tracks ?? [] },
  { time: 9 * HOUR, cause: "profile", parts: points?.profiles ?? [] },
  {
    time: 9 * HOUR,
    cause: "aliasMade",
    parts: [[WORLD, `aliases/${keyOf("cass")}/widow`, { name: "Widow Pell", img: "sandbox/art/widow.svg" }]],
  },
  { time: 10 * HOUR, cause: "set", parts: feels("marta", ["silas"], "neutral", down, "owes her rent") },
  { time: 10 * HOUR, cause: "set", parts: feels("guard", ["brannoc"], "neutral", up, "buys the ale") },
  {
    time: 10 * HOUR,
    cause: "set",
    reason: "They fight over the river trade",
    parts: [
      ...feels("guild", ["lantern"], "neutral", "hostile", "rivals"),
      ...feels("lantern", ["guild"], "neutral", "hostile", "rivals"),
    ],
  },

  {
    time: DAY + 14 * HOUR,
    cause: "deed",
    reason: "Pulled a dyer's child out of the millrace",
    shared: true,
    parts: [...feels("guild", ["borin", "cass"], "neutral", up), ...(points?.earned(keyOf) ?? [])],
  },
  promise("guild", "promiseBarge", DAY + 15 * HOUR, {
    text: "A barge, when they need one",
    owedBy: "holder",
    shared: true,
  }),
  meets("marta", "Marta the Innkeeper", DAY + 19 * HOUR),
  reveals("marta", "factBrother", DAY + 20 * HOUR, BROTHER),
  promise("marta", "promiseTom", DAY + 20 * HOUR, {
    text: "Ask after her brother at the docks",
    owedBy: "players",
    due: 2 * DAY + 20 * HOUR,
    shared: true,
  }),
  {
    time: 2 * DAY + 22 * HOUR,
    cause: "deed",
    reason: "Broke a watchman's nose",
    shared: true,
    parts: [...feels("watch", ["borin"], "neutral", down), ...feels("marta", ["borin"], up, down)],
  },
  {
    time: 3 * DAY + 2 * HOUR,
    cause: "deed",
    reason: "Carried a sealed parcel, and did not look inside",
    parts: feels("silas", ["cass"], "neutral", up),
  },
];

const DOSSIERS = {
  marta: {
    calling: "Innkeeper",
    wants: "The back room's rent, and no more broken chairs.",
    notes: "Wipes the same mug while she listens.",
  },
  silas: { calling: "Fence", wants: "A way past the river toll." },
  brannoc: {
    calling: "Retired dyer",
    wants: "Someone to listen to the old stories.",
    notes: "Hears everything, and tells the Lantern.",
  },
  guard: { calling: "Watchman", wants: "A quiet shift." },
};

const PROFILES = {
  guild: {
    emblem: { img: null, icon: "droplet", colour: "indigo" },
    description: "Forty families who turn the river blue, and have paid for half the town's roofs.",
    goal: "Keep the dye works open until market day.",
  },
  watch: {
    emblem: { img: null, icon: "shield-halved", colour: "gold" },
    description: "Twelve underpaid spears, who know every face and would rather not run.",
    goal: "Find out who lets the barges past the toll.",
  },
  lantern: {
    emblem: { img: null, icon: "mask", colour: "crimson" },
    description: "Smugglers and fences, who meet wherever a lamp is left unlit.",
    goal: "Own the river trade by winter.",
  },
};

const TITLES = {
  marta: { guild: "Treasurer" },
  brannoc: { guild: "Past master", lantern: "The Ear" },
  silas: { lantern: "Keeper of the Wick" },
};

const sourceOf = (store: Store, who: string): Source | undefined =>
  store.table({ type: isJournal(who) ? "JournalEntry" : "Actor" }).get(idOf(who));

const group = (flags: Data, name: string): Data => (flags[name] ??= {}) as Data;
const record = (fields: Data): Data[] => [{ v: 3, ...fields }];

/** Gives the module's flags on a document. They start with the stamp that says they are in the current format. */
function flagsOf(store: Store, who: string): Data {
  return ((sourceOf(store, who)?.flags as Data)["npc-affinity"] ??= { format: record({}) }) as Data;
}

/** Gives the real time of a change. The story's first two days were played a fortnight ago, and the rest a week ago. */
function timestampOf(time: number, index: number, now: number): number {
  const daysAgo = time < 2 * DAY ? 14 : 7;
  return now - 1000 * (daysAgo * DAY - 300 * index);
}

/** `now` is the real time. */
export function seedPast(store: Store, now: number): void {
  store.insert(
    { type: "Folder" },
    withDefaults("Folder", { _id: FOLDER, name: "Affinity & Chemistry", type: "JournalEntry" }),
  );
  for (const [who, name] of Object.entries({ ...FACTIONS, [WORLD]: "Affinity & Chemistry: own records" }))
    store.insert({ type: "JournalEntry" }, withDefaults("JournalEntry", { _id: idOf(who), name, folder: FOLDER }));
  for (const who of Object.keys(FACTIONS)) flagsOf(store, who).faction = record({ id: idOf(who) });

  for (const [who, fields] of Object.entries({ ...DOSSIERS, ...PROFILES }))
    for (const [field, value] of Object.entries(fields))
      group(flagsOf(store, who), "details")[field] = record({ value });
  for (const [who, titles] of Object.entries(TITLES)) {
    const value = Object.fromEntries(Object.entries(titles).map(([faction, title]) => [idOf(faction), title]));
    group(flagsOf(store, who), "details").titles = record({ value });
  }

  const rules = String(store.settings["npc-affinity.ruleSet"] ?? "unbound");
  const [up, down] = { pf2e: ["friendly", "dislike"], dnd2024: ["friendly", "hostile"] }[rules] ?? [
    "positive",
    "negative",
  ];
  story(String(up), String(down), POINTS_BY_RULE_SET[rules]).forEach((change, index) => {
    const { id = `past${index}x`, time, cause, reason, shared, parts } = change;
    const at = timestampOf(time, index, now);
    const wide = new Set(parts.map(([who]) => who)).size > 1;
    for (const [who, path, value, move] of parts) {
      const flags = flagsOf(store, who);
      const names = path.split("/");
      names.slice(0, -1).reduce(group, flags)[names.at(-1) ?? ""] = record({ value, last: id });
      if (reason) group(flags, "reasons")[id] = record({ value: { text: reason, ...(shared && { shared }) } });
      Object.assign(group(group(flags, "log"), id), {
        change: record({ on: keyOf(who), time, at, cause, rules, wide }),
        [path]: [{ was: null, moves: move ? [{ from: move[0], to: move[1] }] : [] }],
      });
    }
  });
  store.settings["core.time"] = 3 * DAY + Number(store.settings["core.time"]);
}
