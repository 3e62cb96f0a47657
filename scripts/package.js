// Makes release/npc-affinity.zip and release/module.json: npm run package [-- --url BASE] [--tag TAG]
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { join, relative, sep } from "node:path";
import { parseArgs } from "node:util";
import { installMissing, run } from "./lib/shell.js";

/**
 * The manifest, with the addresses of its files if there is a base for them.
 *
 * @param {{url?: string, tag?: string, "manifest-url"?: string}} options
 */
async function stampedManifest({ url, tag, "manifest-url": latest }) {
  const [manifest, { version }] = await Promise.all(
    ["module.json", "package.json"].map(async (file) => JSON.parse(await readFile(file, "utf8"))),
  );
  if (manifest.version !== version)
    throw new Error(`module.json says ${manifest.version}, and package.json ${version}.`);
  if (tag !== undefined && tag !== `v${version}`) throw new Error(`The tag is ${tag}, but the version is ${version}.`);
  for (const address of [url, latest]) {
    if (address !== undefined && !/^https?:\/\/[^\s/]\S*$/.test(address))
      throw new Error(`"${address}" is not an http or https address.`);
  }
  const base = url?.replace(/\/+$/, "");
  return {
    ...manifest,
    ...(base && { manifest: latest ?? `${base}/module.json`, download: `${base}/${manifest.id}.zip` }),
  };
}

try {
  const text = /** @type {const} */ ({ type: "string" });
  const { values } = parseArgs({ options: { url: text, "manifest-url": text, tag: text } });
  const manifest = await stampedManifest(values);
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
