// Handlebars' compiler, set to write less. Its usual guards are for templates and data that nobody has checked, and
// `npm run types` checks every name in ours against a model that holds no functions.
import Handlebars from "handlebars";

const handlebars = Handlebars.create();
const { JavaScriptCompiler } = /** @type {any} */ (handlebars);

class PlainCompiler extends JavaScriptCompiler {
  compiler = PlainCompiler;

  /** @type {(parent: unknown, name: string) => unknown[]} */
  nameLookup = (parent, name) => [parent, `?.[${JSON.stringify(name)}]`];

  resolvePossibleLambda() {}
}
Object.assign(handlebars, { JavaScriptCompiler: PlainCompiler });

/** Foundry's own helpers, and the module's in src/ui/view/templates.ts. A template that uses any other does not build. */
const HELPERS = "and checked disabled eq ifThen not or t degreeName degreeStep degreeIcon".split(" ");

const OPTIONS = {
  knownHelpers: Object.fromEntries(HELPERS.map((name) => [name, true])),
  knownHelpersOnly: true,
  preventIndent: true,
  // The lookups above see to what is missing.
  assumeObjects: true,
};

/** Positions and helpers' names, which serve only error messages, and decorators, which no template has. */
const UNUSED =
  /,"loc":\{"start":\{[^}]*\},"end":\{[^}]*\}\}|"name":"[\w/-]+",(?="hash")|,"decorators":container\.decorators/g;

/** @type {(text: string) => string} The argument for `Handlebars.template`, as code. */
export const precompile = (text) => String(handlebars.precompile(text, OPTIONS)).replace(UNUSED, "");
