// Precompiles templates with Handlebars' own compiler. They run on the copy of Handlebars that Foundry supplies.
import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import Handlebars from "handlebars";

/** What both Foundry v13 and v14 register: first those in its API pages, then those that only the community wiki lists. */
export const FOUNDRY_HELPERS = [
  ...["checked", "concat", "disabled", "editor", "formGroup", "formInput", "ifThen", "localize", "numberFormat"],
  ...["numberInput", "object", "radioBoxes", "selectOptions"],
  ...["and", "eq", "gt", "gte", "lt", "lte", "ne", "not", "or", "timeSince"],
];

/** The file that defines the module's own helpers, and that each compiled template imports. */
const RUNTIME = "src/ui/view/templates.ts";
export const OWN_HELPERS = ["t", "degreeName", "degreeStep", "degreeIcon", "isPicture", "initials", "nameColour"];

/** Every helper that a template may call, apart from blocks such as `#if`. */
export const HELPERS = ["log", "lookup", ...FOUNDRY_HELPERS, ...OWN_HELPERS];

const OPTIONS = {
  // Any other name is read from the model, even if another module registers a helper by that name.
  // Calling an unknown helper fails the build.
  knownHelpers: Object.fromEntries(HELPERS.map((name) => [name, true])),
  knownHelpersOnly: true,
  // Otherwise each line of an indented partial is indented, and so is each line that a user wrote in its textarea.
  preventIndent: true,
};

/** @type {(text: string) => string[]} The names of the partials that a template includes. */
function partialsIn(text) {
  const names = new Set();
  const visitor = new Handlebars.Visitor();
  visitor.PartialStatement = ({ name }) => void names.add(/** @type {hbs.AST.PathExpression} */ (name).original);
  visitor.accept(Handlebars.parse(text));
  return [...names];
}

/**
 * Lets the source import a .hbs file as a function from a model to markup. `{{> fields/button}}` imports
 * fields/button.hbs from the folder of templates, so nothing is fetched or compiled when a window opens.
 *
 * @param {string} folder
 * @returns {import("vite").Plugin}
 */
export const templates = (folder = "templates") => ({
  name: "handlebars-templates",
  async load(id) {
    if (!id.endsWith(".hbs")) return null;
    const text = await readFile(id, "utf8");
    const partials = partialsIn(text);
    const byName = partials.map((name, index) => `${JSON.stringify(name)}: partial${index}`);
    return [
      `import { loadTemplate } from ${JSON.stringify(resolve(RUNTIME))};`,
      ...partials.map(
        (name, index) => `import partial${index} from ${JSON.stringify(resolve(folder, `${name}.hbs`))};`,
      ),
      `export default loadTemplate(${Handlebars.precompile(text, { ...OPTIONS })}, { ${byName.join(", ")} });`,
    ].join("\n");
  },
});
