import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { readFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { typedWords } from "./typed-words.js";

/** @typedef {(entry: string, format: "es" | "iife") => Promise<string>} Bundler */

/** @type {Bundler} */
async function compile(entry, format) {
  // Loading Vite is slow, and a process that finds all its bundles in the cache does not need it.
  const { build } = await import("vite");
  const { templates } = await import("./templates.js");
  const lib = { entry, formats: [format], name: "entry" };
  const built = await build({
    configFile: false,
    plugins: [templates(), typedWords()],
    logLevel: "warn",
    build: { write: false, minify: false, lib },
  });
  return /** @type {import("vite").Rolldown.RolldownOutput[]} */ (built)[0].output[0].code;
}

/**
 * Compiles an entry file and all that it imports. As a script, its exports are the variable `entry`.
 * Processes share their bundles through the folder that `BUNDLE_CACHE` names, if it is set.
 *
 * @type {Bundler}
 */
export async function bundle(entry, format) {
  const cache = process.env.BUNDLE_CACHE;
  if (!cache) return compile(entry, format);
  const file = join(cache, `${encodeURIComponent(entry)}.${format}`);
  if (!existsSync(file)) {
    // Another process must never read a file that is half written.
    const draft = `${file}.${randomUUID()}`;
    await writeFile(draft, await compile(entry, format));
    await rename(draft, file);
  }
  return readFile(file, "utf8");
}

/** @param {string} entry */
export const importSource = async (entry) =>
  import(`data:text/javascript,${encodeURIComponent(await bundle(entry, "es"))}`);

/** @returns {Promise<typeof import("../../sandbox/world/world.ts")>} */
export const importWorld = () => importSource("sandbox/world/world.ts");
