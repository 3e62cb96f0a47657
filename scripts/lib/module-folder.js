import { cp, mkdtemp, readdir, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { extractPack } from "@foundryvtt/foundryvtt-cli";

/** @param {string} path */
export const readJson = async (path) => JSON.parse(await readFile(path, "utf8"));

/**
 * The documents of a compiled pack. Opening a LevelDB folder writes to it, so this opens a copy.
 *
 * @param {string} folder
 */
async function readPack(folder) {
  const scratch = await mkdtemp(join(tmpdir(), "pack-"));
  try {
    await cp(folder, join(scratch, "db"), { recursive: true });
    await extractPack(join(scratch, "db"), join(scratch, "json"));
    const files = await readdir(join(scratch, "json"));
    const documents = await Promise.all(files.map((file) => readJson(join(scratch, "json", file))));
    return documents.sort((a, b) => a.sort - b.sort);
  } finally {
    await rm(scratch, { recursive: true });
  }
}

/**
 * A module's manifest and the documents in its packs.
 *
 * @param {string} folder
 */
export async function readModule(folder) {
  const manifest = await readJson(join(folder, "module.json"));
  /** @type {{name: string, label: string, path: string}[]} */
  const listed = manifest.packs ?? [];
  const packs = await Promise.all(
    listed.map(async ({ name, label, path }) => ({
      id: `${manifest.id}.${name}`,
      label,
      documents: await readPack(join(folder, path)),
    })),
  );
  return { manifest, packs };
}
