import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { REQUEST_SIZES, WILLINGNESS } from "../../src/rules/basics/asks.ts";
import { CAUSES } from "../../src/rules/basics/causes.ts";
import { FAVOUR_SOURCES } from "../../src/rules/engine/check.ts";
import { CHEMISTRY_TABLE } from "../../src/rules/engine/chemistry.ts";
import { DEGREES } from "../../src/rules/basics/degrees.ts";
import { CHECK_EFFECTS, GRADES } from "../../src/rules/basics/grades.ts";
import { RANGES } from "../../src/rules/basics/limits.ts";
import { ENTRY_STATUSES } from "../../src/rules/log/entry.ts";
import { REFUSAL_CODES } from "../../src/rules/basics/refusal.ts";
import { LINE_TYPES, USES } from "../../src/rules/influence/profile.ts";
import { PRESETS } from "../../src/rules/points/presets/all.ts";
import { SHOWN_STANDINGS, SIZES } from "../../src/rules/points/track.ts";
import { RULE_SET_CHOICES } from "../../src/rules/sets/choice.ts";
import { RULE_SET_FLAWS } from "../../src/rules/sets/flaws.ts";
import { ACTION_NAMES } from "../../src/rules/sets/built-in.ts";
import { BAND_KINDS } from "../../src/rules/sets/rule-set.ts";
import { ALL_SKILLS, BONUSES, GOALS, SKILLS } from "../../src/rules/basics/skills.ts";
import { LINK_FLAWS } from "../../src/ui/journal-syntax/link-flaws.ts";
import { AFFINITY_COMMAND_VERBS } from "../../src/words/command-words.ts";
import { COLOURS, EMBLEM_ICONS } from "../../src/world/people/heraldry.ts";

const read = (path) => readFileSync(path, "utf8");
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((file) => /\.(ts|hbs)$/.test(file))
    .map((file) => read(`${folder}/${file}`));
const isPlural = (value) => Object.keys(value).join() === "one,other";
const flatten = (tree, path = []) =>
  Object.entries(tree).flatMap(([key, value]) =>
    typeof value === "string" || isPlural(value) ? [...path, key].join(".") : flatten(value, [...path, key]),
  );
const found = (texts, pattern) => texts.flatMap((text) => [...text.matchAll(pattern)].map((match) => match[1]));
const family = (prefix, names, suffixes = [""]) =>
  names.flatMap((name) => suffixes.map((suffix) => `${prefix}.${name}${suffix}`));

const { games, wordings, ...language } = JSON.parse(read("lang/en.json")).NPCAFFINITY;
const [source, templates] = [filesIn("src"), filesIn("templates")];
const { settings } = JSON.parse(read("tests/fixtures/public-api.json"));
const ADDED =
  "poolKnowledge publicNames winOverAnyway animalHandlingPath reactionPath ownRuleSet chemistry sheetFavour".split(" ");
const { factions, ...shownSettings } = {
  ...settings,
  ...Object.fromEntries(ADDED.map((name) => [name, {}])),
  ruleSet: { choices: RULE_SET_CHOICES },
};

/** Keys that are written out. In a template that is any quoted, dotted word; in the source, one under a known root. */
const written = [
  ...found(templates, /["']([a-zA-Z]+(?:\.\w+)+)["']/g),
  ...found(source, new RegExp(`"((?:${Object.keys(language).join("|")})(?:\\.\\w+)+)"`, "g")),
];

const COMMANDS = found([read("src/ui/chat-commands/run.ts")], /^async function (\w+)\(line/gm);
const ORIGINS = ["default", "factionDegree", "factionSide", "factionDefault"];
const listIn = (file, name) =>
  JSON.parse(new RegExp(`${name} = (\\[.*?\\])`, "s").exec(read(file))[1].replace(/,\s*]/, "]"));

/** Keys that are put together at run time, from the lists that they are made of. */
const composed = [
  ...family("degree", DEGREES),
  ...family("conduct", DEGREES),
  ...family(
    "feeling",
    CHEMISTRY_TABLE.map(({ feeling }) => feeling),
    [".name", ".role", ".conduct"],
  ),
  ...family("skill", ALL_SKILLS),
  ...family("goal", ACTION_NAMES),
  ...family("ownCheck.by", BAND_KINDS),
  ...["direction", "example"].flatMap((part) => family(`ownCheck.${part}`, ["over", "under"])),
  ...family("ruleSets.goal", ["improve", "other"]),
  ...family("card", [...ACTION_NAMES, "improveAbout", "worsenAbout", "undone", "declined", "overwritten", "rerolled"]),
  ...family("status", [...ENTRY_STATUSES.slice(1), "takenBack"]),
  ...family("detail", [
    ...BONUSES,
    ...found(source, /(?:\btrait|\bmark|dossierField|detailText)\("(\w+)"/g),
    "faction",
    "titles",
    "alias",
  ]),
  ...family("emblem.icons", EMBLEM_ICONS),
  ...family("emblem.colours", COLOURS),
  ...family("archive.role", ["npc", "character", "neither", "faction"]),
  ...family("archive.why", ["deleted", "replaced", "undone", "awaited"]),
  ...["undo", "redo"].map((direction) => `${direction}.left`),
  ...family("wouldEffect", ["marked", "wonOver", "lie", "resentful", "wary", "barred", "offended"]),
  ...family("cause", CAUSES),
  ...family("effect", CHECK_EFFECTS),
  ...family("favour", FAVOUR_SOURCES),
  ...family("refusal", REFUSAL_CODES),
  ...family("field", [
    ...Object.keys(RANGES),
    ...found(source, /(?:requireOneOf\(|lookUpName\(|(?:requireLength|optionalText|requireText)\(|field: )"(\w+)"/g),
  ]),
  ...family("why", ORIGINS.concat("neutral")),
  ...family("origin", ORIGINS),
  ...["span", "delay", "drop.lasts"].flatMap((prefix) =>
    family(prefix, listIn("src/world/clock/calendar.ts", "SPANS")),
  ),
  ...family("tab", listIn("src/ui/board/window.ts", "TABS")),
  ...family("grouping", listIn("src/ui/board/people-tab/order.ts", "GROUPINGS")),
  ...family("board.revealed", listIn("src/ui/board/people-tab/bulk-changes.ts", "DETAILS")),
  ...family("fact.status", ["knows", "waits", "otherWords", "otherAppearance"]),
  ...["FIELDS", "MARKERS"].flatMap((list) =>
    family("heading", listIn("src/world/import-export/reading/headings.ts", list)),
  ),
  ...family("transfer.kind", ["people", "factions"]),
  ...family("transfer.level", [
    "row",
    "item",
    "nested",
    "bold",
    "block",
    "numbered",
    "heading",
    "field",
    "title",
    "line",
    "file",
  ]),
  ...family("ask", REQUEST_SIZES),
  ...family("regrouped", ["joined", "joinedInSecret", "left", "open", "secret", "first"]),
  ...["willDo", "room.terms"].flatMap((prefix) => family(prefix, WILLINGNESS)),
  ...family(
    "room.plans",
    CHEMISTRY_TABLE.map(({ plans }) => plans),
  ),
  ...["record.promise", "promise.status"].flatMap((prefix) => family(prefix, ["kept", "broken", "dropped"])),
  ...family("undo", ["deed", "word", "downtime"]),
  ...family("person", ["relations", "history", "players", "details"]),
  ...family("people", ["recent", "name", "warmest"]),
  ...["tellName", "noDisguise", "introduceHere", "showHere"].flatMap((action) =>
    family(`tell.${action}`, ["text", "short", "hint"]),
  ),
  ...Object.entries(PRESETS).flatMap(([id, { ranks, deeds = {} }]) =>
    family(`presets.${id}`, [
      "name",
      "game",
      ...ranks.flatMap(({ name }) => (name ? `ranks.${name}` : [])),
      ...family("deeds", Object.keys(deeds)),
    ]),
  ),
  ...["gain", "loss", "named.gain", "named.loss", "counting"].flatMap((part) => family(`points.${part}`, SIZES)),
  ...family("points.shown", SHOWN_STANDINGS),
  ...family("influence.type", [...LINE_TYPES, "fact"]),
  ...family("influence.line", LINE_TYPES),
  ...["use", "rollFor"].flatMap((part) => family(`influence.${part}`, USES)),
  ...["turn", "note"].flatMap((part) => family(`influence.${part}`, ["acted", "rolled", "ready"])),
  ...family("influence.status", ["waiting", "applied", "undone", "declined"]),
  ...family("role", ["npc", "character", "neither"]),
  ...family("notice", ["reading", "unmasked", "samePerson", "ruleSet", "deed", "downtime", "encounter"]),
  ...family("flaw", [...RULE_SET_FLAWS, ...LINK_FLAWS]),
  ...family("ruleSets.about", RULE_SET_CHOICES),
  ...["verdict", "wouldVerdict"].flatMap((prefix) => family(prefix, [...GRADES, "refused"])),
  ...["ruleSets", "selfTest"].flatMap((menu) => family(menu, ["title", "open", "hint"])),
  ...["help", "typed.command"].flatMap((prefix) => family(prefix, COMMANDS)),
  ...family("typed", found(source, /"((?:keyword|whom|pledge|date)\.\w+)"/g)),
  ...family("typed.keyword", [...SKILLS, ...GOALS, ...AFFINITY_COMMAND_VERBS]),
  ...family("selfTest", ["passed", "failed", "skipped"]),
  ...family("selfTest.check", [
    "tidy",
    ...found(
      ["world/self-test/core", "ui/self-test/interface", "ui/self-test/sheet", "ui/self-test/system"].map(
        (name) => read(`src/${name}-checks.ts`).split("_CHECKS")[1],
      ),
      /^ {2}(?:async )?(\w+)[(:]/gm,
    ),
  ]),
  ...Object.entries(shownSettings).flatMap(([name, { choices = [] }]) =>
    family(`settings.${name}`, ["name", "hint", ...choices]),
  ),
];

const keys = flatten(language);
const used = new Set([...written, ...composed]);

test("no language key is missing", () => expect([...used].filter((key) => !keys.includes(key))).toEqual([]));

test("no language key is unused", () => expect(keys.filter((key) => !used.has(key))).toEqual([]));

test.each(Object.entries({ ...games, ...wordings }))(
  "the words of %s each replace a text, and name no value that it lacks",
  (game, words) => {
    const textAt = (tree, key) => key.split(".").reduce((node, name) => node?.[name], tree);
    const valuesIn = (text) => found([text], /\{(\w+)\}/g);
    expect([...RULE_SET_CHOICES, "ownCheck", "rollUnder"]).toContain(game);
    for (const key of flatten(words)) {
      expect(keys).toContain(key);
      expect(valuesIn(textAt(language, key))).toEqual(expect.arrayContaining(valuesIn(textAt(words, key))));
    }
  },
);

test("templates hold no English, and escape all that they are given", () => {
  const outsideTags = templates.map((text) => text.replace(/\{\{.*?\}\}/gs, "").replace(/<[^>]*>/g, ""));
  expect(found(outsideTags, /(\p{L}+)/gu)).toEqual([]);
  expect(found(templates, /(\{\{[{&])/g)).toEqual([]);
});
