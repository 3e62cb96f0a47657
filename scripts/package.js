// Makes release/npc-affinity.zip and release/module.json. docs/releasing.md describes the options.
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { join, relative, sep } from "node:path";
import { parseArgs } from "node:util";
import { stampManifest } from "./lib/manifest.js";
import { installMissing, run } from "./lib/shell.js";

/**
 * Reads module.json, which must agree on the version with package.json, and with the tag if there is one.
 *
 * @param {string | undefined} tag
 */
async function readManifest(tag) {
  const [manifest, { version }] = await Promise.all(
    ["module.json", "package.json"].map(async (file) => JSON.parse(await readFile(file, "utf8"))),
  );
  if (manifest.version !== version)
    throw new Error(`module.json says ${manifest.version}, and package.json ${version}.`);
  if (tag !== undefined && tag !== `v${version}`) throw new Error(`The tag is ${tag}, but the version is ${version}.`);
  return manifest;
}

try {
  const text = /** @type {const} */ ({ type: "string" });
  const { values } = parseArgs({
    options: { repository: text, verified: text, url: text, "manifest-url": text, tag: text },
  });
  const manifest = stampManifest(await readManifest(values.tag), values);
  installMissing();
  run("node scripts/build.js");

  /** @type {Record<string, Uint8Array>} */
  const files = {};
  for (const entry of await readdir("dist", { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile()) files[relative("dist", path).replaceAll(sep, "/")] = await readFile(path);
  }
  files["module.json"] = Buffer.from(`${JSON.stringify(manifest, null, 2)}\n`);
  const { zipSync } = await import("fflate");
  await mkdir("release", { recursive: true });
  await writeFile("release/module.json", files["module.json"]);
  await writeFile(`release/${manifest.id}.zip`, zipSync(files));
  console.log(`Made release/${manifest.id}.zip and release/module.json, version ${manifest.version}.`);
} catch (error) {
  console.error(/** @type {Error} */ (error).message);
  process.exit(1);
}
