import { appendFile, readFile } from "node:fs/promises";
import { join } from "node:path";
import { readJson } from "./module-folder.js";

/** Vite writes it, with the licence of each package that the source imports. */
export const NOTICES = "THIRD-PARTY-NOTICES.md";

/**
 * Vite and Rolldown put helpers of their own into the scripts, and leave themselves off that list.
 *
 * @param {string} folder
 */
export async function addBundlersNotices(folder) {
  for (const file of ["rolldown/LICENSE", "vite/LICENSE.md"]) {
    const { name, version, license } = await readJson(join("node_modules", file, "../package.json"));
    // Vite's file goes on to the licences of the tools inside it, which ship nothing.
    const [text] = (await readFile(join("node_modules", file), "utf8")).replace(/^# .*\n/, "").split(/^# /m);
    await appendFile(join(folder, NOTICES), `\n## ${name} - ${version} (${license})\n\n${text.trim()}\n`);
  }
}
