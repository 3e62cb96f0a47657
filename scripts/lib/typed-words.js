// Copies the words that users type out of every language file and into the script. Foundry loads one language for a
// client, but a German heading or command has to be understood on an English client too.
import { readFile } from "node:fs/promises";
import { resolve } from "node:path";

const ID = "virtual:typed-words";

/** Matches the keys of the sections that hold typed words, and those of a game's own words for the same things. */
const TYPED_KEY = /^((games|wordings)\.\w+\.)?(heading|typed|degree|skill|goal)\./;

/** @type {(tree: object, prefix?: string) => [key: string, text: string][]} */
const textsIn = (tree, prefix = "") =>
  Object.entries(tree).flatMap(([name, value]) =>
    typeof value === "string" ? [[prefix + name, value]] : textsIn(value, `${prefix}${name}.`),
  );

/**
 * Lets the source import `virtual:typed-words`. For each language in the manifest, that gives the typed words by
 * their keys: `{ "en": { "degree.hostile": "Hostile" }, "de": { "degree.hostile": "Feindselig" } }`.
 *
 * @returns {import("vite").Plugin}
 */
export const typedWords = () => ({
  name: "typed-words",
  resolveId: (id) => (id === ID ? `\0${ID}` : null),
  async load(id) {
    if (id !== `\0${ID}`) return null;
    /** @type {Record<string, object>} */
    const words = {};
    for (const { lang, path } of JSON.parse(await readFile("module.json", "utf8")).languages) {
      this.addWatchFile(resolve(path));
      const texts = textsIn(JSON.parse(await readFile(path, "utf8")).NPCAFFINITY);
      words[lang] = Object.fromEntries(texts.filter(([key]) => TYPED_KEY.test(key)));
    }
    return `export default ${JSON.stringify(words)};`;
  },
});
