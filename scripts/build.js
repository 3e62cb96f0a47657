// Builds dist/, a complete module folder.
import { cp } from "node:fs/promises";
import { compilePack } from "@foundryvtt/foundryvtt-cli";
import { build } from "vite";

await build({ logLevel: "warn" });
for (const path of ["module.json", "LICENSE", "lang", "templates"]) await cp(path, `dist/${path}`, { recursive: true });
await compilePack("packs/macros", "dist/packs/macros");
