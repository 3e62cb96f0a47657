// The sandbox without a browser: each client is a realm of its own, running the module against a shared world.
import { readFileSync } from "node:fs";
import { constants, createContext, Script } from "node:vm";
import { bundle, importWorld } from "../../scripts/lib/bundle.js";

export const { World } = await importWorld();
export const moduleCode = await bundle("src/main.ts", "iife");
const sandboxScript = new Script(await bundle("sandbox/headless.ts", "iife"), { filename: "sandbox.js" });
const manifest = JSON.parse(readFileSync("module.json", "utf8"));
const scripts = new Map();

/**
 * Starts a client, and resolves to its globals. `errors` collects what Foundry would log and swallow. For a run that
 * must repeat, `random` stands in for `Math.random`, and `clock` has a `now` for `Date` and the two timer functions.
 * Clients that are given the same map as `stored` are visits from one browser.
 */
export async function startClient(transport, { code = moduleCode, random, clock, errors, stored, ...options }) {
  const quiet = { ...console, warn() {}, error() {} };
  const { setTimeout, clearTimeout } = clock ?? globalThis;
  // A realm with an ordinary global object looks up `Object` and `Array` many times faster.
  const realm = createContext(constants.DONT_CONTEXTIFY);
  Object.assign(realm, { console: quiet, setTimeout, clearTimeout, queueMicrotask, performance, Blob, TextEncoder });
  if (random) new Script("Math").runInContext(realm).random = random;
  if (clock) new Script("Date").runInContext(realm).now = clock.now;
  if (!scripts.has(code)) scripts.set(code, new Script(code, { filename: "module.js" }));
  sandboxScript.runInContext(realm);
  const load = () => {
    scripts.get(code).runInContext(realm);
    // There is no page to draw badges on.
    realm.Hooks.once("init", () => realm.game.settings.set(manifest.id, "badges", false).catch((e) => errors.push(e)));
  };
  await realm.entry.start(
    {
      transport,
      module: { manifest, packs: [], load },
      read: async (path) => readFileSync(path.replace(`modules/${manifest.id}/`, ""), "utf8"),
      report: (error) => errors.push(error),
    },
    options,
    stored,
  );
  return Object.assign(realm, { api: realm.game.modules.get(manifest.id).api });
}
