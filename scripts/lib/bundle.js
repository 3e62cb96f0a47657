import { build } from "vite";
import { templates } from "./templates.js";

/**
 * Compiles an entry file and all that it imports, in memory. As a script, its exports are the variable `entry`.
 *
 * @param {string} entry
 * @param {"es" | "iife"} format
 * @returns {Promise<string>}
 */
export async function bundle(entry, format) {
  const lib = { entry, formats: [format], name: "entry" };
  const built = await build({
    configFile: false,
    plugins: [templates()],
    logLevel: "warn",
    build: { write: false, minify: false, lib },
  });
  return /** @type {import("vite").Rolldown.RolldownOutput[]} */ (built)[0].output[0].code;
}

/** @param {string} entry */
export const importSource = async (entry) =>
  import(`data:text/javascript,${encodeURIComponent(await bundle(entry, "es"))}`);

/** @returns {Promise<typeof import("../../sandbox/world/world.ts")>} */
export const importWorld = () => importSource("sandbox/world/world.ts");
