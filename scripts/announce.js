// Tells Foundry's package list of the release in release/module.json: node scripts/announce.js --api URL [--dry-run]
// It is no npm script, because npm would take a --dry-run for its own, and the release would be announced for real.
// It imports nothing but Node's own modules, so that no package runs where the token is.
import { existsSync, readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { releaseRequest, sendRelease } from "./lib/package-list.js";

const MANIFEST = "release/module.json";
const token = process.env.FOUNDRY_RELEASE_TOKEN?.trim();

/**
 * A server's answer or an error may quote the token.
 *
 * @param {string} text
 */
const withoutToken = (text) => (token ? text.replaceAll(token, "***") : text);

/**
 * Says what became of the release.
 *
 * @param {string} api
 * @param {boolean} dryRun
 */
async function announce(api, dryRun) {
  if (!existsSync(MANIFEST)) throw new Error(`There is no ${MANIFEST}. Make it with npm run package.`);
  const request = releaseRequest(JSON.parse(readFileSync(MANIFEST, "utf8")), dryRun);
  const { version, manifest, compatibility } = request.release;
  if (!token) return "The package list was not told, because FOUNDRY_RELEASE_TOKEN is not set.";
  if (!compatibility.verified)
    return "The package list was not told, because it requires a verified version of Foundry, and none was given.";

  const page = await sendRelease(request, { api, token });
  const release = `version ${version}, verified in Foundry ${compatibility.verified}, from ${manifest}`;
  return dryRun
    ? `Dry run: the package list would accept ${release}\nIt has saved nothing.`
    : `The package list now has ${release}\nYou can edit it at ${page}`;
}

try {
  const { values } = parseArgs({ options: { api: { type: "string" }, "dry-run": { type: "boolean" } } });
  if (!values.api) throw new Error("Give the address of the package release API with --api.");
  console.log(withoutToken(await announce(values.api, Boolean(values["dry-run"]))));
} catch (error) {
  console.error(withoutToken(/** @type {Error} */ (error).message));
  process.exitCode = 1;
}
