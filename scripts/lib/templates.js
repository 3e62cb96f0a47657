import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import Handlebars from "handlebars";

/** Foundry's own helpers, and the module's in src/ui/view/templates.ts. A template that uses any other does not build. */
const HELPERS = [
  "and",
  "checked",
  "disabled",
  "eq",
  "ifThen",
  "not",
  "or",
  "t",
  "degreeName",
  "degreeStep",
  "degreeIcon",
];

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
    const knownHelpers = Object.fromEntries(HELPERS.map((name) => [name, true]));
    const compiled = Handlebars.precompile(text, { knownHelpers, knownHelpersOnly: true, preventIndent: true });
    const partials = [...new Set([...text.matchAll(/\{\{~?> ([\w/-]+)/g)].map(([, name]) => name))];
    return [
      ...partials.map((name, index) => `import p${index} from ${JSON.stringify(resolve("templates", `${name}.hbs`))};`),
      // The positions in the source serve only error messages, and are a third of the code.
      `const template = Handlebars.template(${String(compiled).replace(/,"loc":\{"start":\{[^}]*\},"end":\{[^}]*\}\}/g, "")});`,
      `const partials = {${partials.map((name, index) => `"${name}": p${index}`).join()}};`,
      "export default (context, options) => template(context, { ...options, partials });",
    ].join("\n");
  },
});
