import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { partialVariable, precompile, RUNTIME } from "./precompile.js";

/**
 * Lets the source import a .hbs file, compiled and with its partials attached.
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
      `import { ${RUNTIME} } from ${JSON.stringify(resolve("src/ui/view/templates.ts"))};`,
      ...partials.map(
        (name) => `import ${partialVariable(name)} from ${JSON.stringify(resolve("templates", `${name}.hbs`))};`,
      ),
      `export default ${precompile(text)};`,
    ].join("\n");
  },
});
