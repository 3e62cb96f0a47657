import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { precompile } from "./precompile.js";

/**
 * Lets the source import a .hbs file, compiled for Foundry's global Handlebars and with its partials attached.
 * Compiling the board's templates in the page took longer than all the rest of opening it.
 *
 * @returns {import("vite").Plugin}
 */
export const templates = () => ({
  name: "handlebars-templates",
  async load(id) {
    if (!id.endsWith(".hbs")) return null;
    const text = await readFile(id, "utf8");
    const partials = [...new Set([...text.matchAll(/\{\{~?> ([\w/-]+)/g)].map(([, name]) => name))];
    return [
      ...partials.map((name, index) => `import p${index} from ${JSON.stringify(resolve("templates", `${name}.hbs`))};`),
      `const template = Handlebars.template(${precompile(text)});`,
      `const partials = {${partials.map((name, index) => `"${name}": p${index}`).join()}};`,
      "export default (context, options) => template(context, { ...options, partials });",
    ].join("\n");
  },
});
