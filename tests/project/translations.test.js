// Holds every language file to the English one. language.test.js holds that one to the source.
import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";

const read = (path) => readFileSync(path, "utf8");
const { languages } = JSON.parse(read("module.json"));

/** Lists each text with its key. A plural's forms have keys of their own, such as `time.ended.one`. */
const flatten = (tree, prefix = "") =>
  Object.entries(tree).flatMap(([name, value]) =>
    typeof value === "string" ? [[prefix + name, value]] : flatten(value, `${prefix}${name}.`),
  );
const textsIn = (path) => new Map(flatten(JSON.parse(read(path))));
const placeholdersIn = (text = "") => [...new Set(text.match(/\{[^}]*}/g))].sort();
const english = textsIn("lang/en.json");

test("the manifest lists each language file, and the build ships it", () => {
  const files = readdirSync("lang").map((file) => `lang/${file}`);
  expect(languages.map(({ path }) => path).sort()).toEqual(files.sort());
  for (const { lang, path } of languages) {
    expect(path).toBe(`lang/${lang}.json`);
    expect(readdirSync("dist/lang")).toContain(`${lang}.json`);
  }
});

describe.each(languages.filter(({ lang }) => lang !== "en"))("$name", ({ path }) => {
  const texts = textsIn(path);

  test("has the same keys and plural forms as English", () => {
    expect([...english.keys()].filter((key) => !texts.has(key))).toEqual([]);
    expect([...texts.keys()].filter((key) => !english.has(key))).toEqual([]);
  });

  test("has the same placeholders in each text", () => {
    for (const [key, text] of texts) expect.soft(placeholdersIn(text), key).toEqual(placeholdersIn(english.get(key)));
  });

  test("leaves no text empty, other than a list of typed words that the language has no need of", () => {
    const empty = [...texts].filter(([key, text]) => !text.trim() && !key.startsWith("NPCAFFINITY.typed."));
    expect(empty).toEqual([]);
  });

  test("keeps journal links in English", () => {
    const linksIn = (text = "") => text.match(/@\w+\[[^\]]*]/g);
    for (const [key, text] of texts) expect.soft(linksIn(text), key).toEqual(linksIn(english.get(key)));
  });
});

test("only one function asks for the client's language", () => {
  const files = readdirSync("src", { recursive: true }).filter((file) => file.endsWith(".ts"));
  const asksClient =
    /i18n\.lang\b(?! === "en")|Intl\.\w+\((undefined|\))|toLocale\w*\((?!"en|textLanguage)|localeCompare/;
  const asking = files.filter((file) => asksClient.test(read(`src/${file}`)));
  expect(asking.map((file) => file.replaceAll("\\", "/"))).toEqual(["host/language.ts"]);
});
