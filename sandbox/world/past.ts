// The demo's past: three factions and a few deeds, as the module would have stored them. See docs/storage.md.

import type { Data } from "../common/objects.ts";
import type { Source } from "../common/protocol.ts";
import { withDefaults } from "../common/schema.ts";
import { demoId } from "./demo.ts";
import type { Store } from "./store.ts";

const [HOUR, DAY] = [3600, 86_400];

const FOLDER = "npcAffinityFiles";
const FACTIONS = { guild: "Dyers' Guild", watch: "Town Watch", lantern: "The Black Lantern" };

const isFaction = (who: string): boolean => who in FACTIONS;
const idOf = (who: string): string => demoId(isFaction(who) ? `faction${who}` : who);
const keyOf = (who: string): string => `${isFaction(who) ? "JournalEntry" : "Actor"}_${idOf(who)}`;

/** A record's new value and, if that moves a degree, from what to what. */
type Part = [who: string, path: string, value: unknown, move?: [from: string, to: string]];

interface Change {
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

/** `up` and `down` are the steps on either side of Neutral in the world's rule set. */
const story = (up: string, down: string): Change[] => [
  ...Object.keys(FACTIONS).map((who): Change => ({
    time: 9 * HOUR,
    cause: "factionAdded",
    parts: [[who, "details/listed", true], ...feels(who, [who], "neutral", "neutral")],
  })),
  joins("marta", ["guild"]),
  joins("brannoc", ["guild"], ["lantern", true]),
  joins("silas", ["lantern"]),
  joins("guard", ["watch"]),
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
    parts: feels("guild", ["borin", "cass"], "neutral", up),
  },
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
  store.table({ type: isFaction(who) ? "JournalEntry" : "Actor" }).get(idOf(who));

const group = (flags: Data, name: string): Data => (flags[name] ??= {}) as Data;
const record = (fields: Data): Data[] => [{ v: 3, ...fields }];

/** Gives the module's flags on a document. They start with the stamp that says they are in the current format. */
function flagsOf(store: Store, who: string): Data {
  return ((sourceOf(store, who)?.flags as Data)["npc-affinity"] ??= { format: record({}) }) as Data;
}

export function seedPast(store: Store): void {
  store.insert(
    { type: "Folder" },
    withDefaults("Folder", { _id: FOLDER, name: "Affinity & Chemistry", type: "JournalEntry" }),
  );
  for (const [who, name] of Object.entries(FACTIONS)) {
    store.insert({ type: "JournalEntry" }, withDefaults("JournalEntry", { _id: idOf(who), name, folder: FOLDER }));
    flagsOf(store, who).faction = record({ id: idOf(who) });
  }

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
  story(String(up), String(down)).forEach(({ time, cause, reason, shared, parts }, index) => {
    const id = `past${index}x`;

    const wide = new Set(parts.map(([who]) => who)).size > 1;
    for (const [who, path, value, move] of parts) {
      const [flags, [kind = "", name = ""]] = [flagsOf(store, who), path.split("/")];
      group(flags, kind)[name] = record({ value, last: id });
      if (reason) group(flags, "reasons")[id] = record({ value: { text: reason, ...(shared && { shared }) } });
      Object.assign(group(group(flags, "log"), id), {
        change: record({ on: keyOf(who), time, at: index + 1, cause, rules, wide }),
        [path]: [{ was: null, moves: move ? [{ from: move[0], to: move[1] }] : [] }],
      });
    }
  });
  store.settings["core.time"] = 3 * DAY + Number(store.settings["core.time"]);
}
