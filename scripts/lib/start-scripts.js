import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { readJson } from "./module-folder.js";

/**
 * A built module's entry files with all that they import statically, and the sum of their gzipped sizes.
 *
 * @param {string} folder
 */
export async function startScripts(folder) {
  /** @type {{esmodules: string[]}} */
  const { esmodules } = await readJson(join(folder, "module.json"));
  const paths = new Set(esmodules.map((path) => join(folder, path)));
  const texts = [];
  for (const path of paths) {
    const text = await readFile(path, "utf8");
    texts.push(text);
    for (const [, imported] of text.matchAll(/(?:from|import)\s*"(\.[^"]+)"/g))
      paths.add(join(dirname(path), imported));
  }
  return { code: texts.join("\n"), bytes: texts.reduce((sum, text) => sum + gzipSync(text).length, 0) };
}
