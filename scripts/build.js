// Builds dist/, a complete module folder, and lib/, the rules for plain Node.
import { cp, rm } from "node:fs/promises";
import { compilePack } from "@foundryvtt/foundryvtt-cli";
import { build } from "vite";
import { addBundlersNotices } from "./lib/notices.js";
import { run } from "./lib/shell.js";

await build({ logLevel: "warn" });
await addBundlersNotices("dist");
for (const path of ["module.json", "LICENSE", "lang"]) await cp(path, `dist/${path}`, { recursive: true });
await compilePack("packs/macros", "dist/packs/macros");
// The database's own log and lock are no part of the pack, and the log names this machine's paths.
for (const file of ["LOG", "LOG.old", "LOCK"]) await rm(`dist/packs/macros/${file}`, { force: true });

await rm("lib", { recursive: true, force: true });
run("npx tsc -p tsconfig.rules.json");
