// The demo's past: three factions and a few deeds, as the module would have stored them. See docs/storage.md.
import { SEATS } from "../common/constants.ts";
import type { Data } from "../common/objects.ts";
import type { Source } from "../common/protocol.ts";
import { withDefaults } from "../common/schema.ts";
import { demoId } from "./demo.ts";
import type { Store } from "./store.ts";

const [HOUR, DAY] = [3600, 86_400];
const TITLE = "Affinity & Chemistry";
const FOLDER = "npcAffinityFiles";
const FACTIONS = { guild: "Dyers' Guild", watch: "Town Watch", lantern: "The Black Lantern" };
const PARTY = ["aria", "borin", "cass"];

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
  {
    time: 10 * HOUR,
    cause: "set",
    reason: "They fight over the river trade",
    parts: [
      ...feels("guild", ["lantern"], "neutral", "hostile", "rivals"),
      ...feels("lantern", ["guild"], "neutral", "hostile", "rivals"),
    ],
  },
  { time: 10 * HOUR, cause: "set", parts: feels("marta", ["silas"], "neutral", down, "owes her rent") },
  {
    time: DAY + 14 * HOUR,
    cause: "deed",
    reason: "Pulled a dyer's child out of the millrace",
    shared: true,
    parts: feels("guild", PARTY, "neutral", up),
  },
  {
    time: 2 * DAY + 22 * HOUR,
    cause: "deed",
    reason: "Broke a watchman's nose",
    shared: true,
    parts: [...feels("watch", ["borin"], "neutral", down), ...feels("marta", ["borin"], up, "neutral")],
  },
  {
    time: 3 * DAY + 2 * HOUR,
    cause: "deed",
    reason: "Carried a sealed parcel, and did not look inside",
    parts: feels("silas", ["cass"], "neutral", up),
  },
];

const nameOf = (store: Store, who: string): string => String(sourceOf(store, who)?.name);

/** A deed's card, with a line for each whom it names. */
function cardFor(store: Store, id: string, rules: string, { reason, parts }: Change): Source {
  const named = [...new Map(parts.map((part) => [part[0], part])).values()];
  const doers = PARTY.filter((who) => parts.some(([, path]) => path.endsWith(keyOf(who))));
  const lines = named.map(([who, , , shift]) => {
    const isUp = shift?.[0] === "neutral" && ["positive", "friendly"].includes(shift[1]);
    return { key: keyOf(who), text: `${nameOf(store, who)} ${isUp ? "+1" : "−1"}`, shift };
  });
  const by = doers.length > 1 ? "the party" : nameOf(store, String(doers[0]));
  return withDefaults("ChatMessage", {
    _id: demoId(id),
    author: SEATS.Gamemaster._id,
    timestamp: Date.now(),
    speaker: { alias: TITLE },
    whisper: [SEATS.Gamemaster._id, SEATS.Assistant._id],
    content: "<p>A deed</p>",
    flags: { "npc-affinity": { notice: record({ type: "deed", id, text: reason, doers: by, lines, rules }) } },
  });
}

const sourceOf = (store: Store, who: string): Source | undefined =>
  store.table({ type: isFaction(who) ? "JournalEntry" : "Actor" }).get(idOf(who));

function flagsOf(store: Store, who: string): Data {
  return ((sourceOf(store, who)?.flags as Data)["npc-affinity"] ??= {}) as Data;
}

const group = (flags: Data, name: string): Data => (flags[name] ??= {}) as Data;
const record = (fields: Data): Data[] => [{ v: 2, ...fields }];

export function seedPast(store: Store): void {
  store.insert({ type: "Folder" }, withDefaults("Folder", { _id: FOLDER, name: TITLE, type: "JournalEntry" }));
  for (const [who, name] of Object.entries(FACTIONS)) {
    store.insert({ type: "JournalEntry" }, withDefaults("JournalEntry", { _id: idOf(who), name, folder: FOLDER }));
    flagsOf(store, who).faction = record({ id: idOf(who) });
  }

  const rules = String(store.settings["npc-affinity.ruleSet"] ?? "unbound");
  const [up, down] = { pf2e: ["friendly", "dislike"], dnd2024: ["friendly", "hostile"] }[rules] ?? [
    "positive",
    "negative",
  ];
  story(String(up), String(down)).forEach((change, index) => {
    const { time, cause, reason, shared, parts } = change;
    const id = `past${index}x`;
    if (cause === "deed") store.insert({ type: "ChatMessage" }, cardFor(store, id, rules, change));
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
