// The parts of a module folder that Vite does not build.
import { cp } from "node:fs/promises";
import { join } from "node:path";
import { compilePack } from "@foundryvtt/foundryvtt-cli";

/** The files and folders that go into a module folder as they are. */
const COPIED = ["module.json", "LICENSE", "lang"];

export const PACK = "packs/macros";

/** @param {string} folder */
export async function copyAssets(folder) {
  for (const path of COPIED) await cp(path, join(folder, path), { recursive: true });
}

/** Foundry v13 logs an error for a macro that has no author. Any id of 16 characters will do, with no such user. */
const AUTHOR = "npcAffinityAuthr";

/** @param {string} folder */
export const buildPack = (folder) =>
  compilePack(PACK, join(folder, PACK), { transformEntry: (macro) => void Object.assign(macro, { author: AUTHOR }) });
