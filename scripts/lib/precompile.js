// Turns a template, as Handlebars parses it, into one template literal. Handlebars' own compiler writes twice as much,
// to guard templates and data that nobody has checked; `npm run types` checks every name in ours against its model.
import Handlebars from "handlebars";

/**
 * Foundry's helpers, as the expressions that they stand for. Any other is one of src/ui/view/templates.ts.
 *
 * @type {Record<string, (...values: string[]) => string>}
 */
const INLINE = {
  and: (...values) => `!!(${values.join("&&")})`,
  or: (...values) => `!!(${values.join("||")})`,
  not: (value) => `!${value}`,
  eq: (a, b) => `(${a}===${b})`,
  ifThen: (test, yes, no) => `(${test}?${yes}:${no})`,
  checked: (value) => `(${value}?"checked":"")`,
  disabled: (value) => `(${value}?"disabled":"")`,
};

export const RUNTIME = "escaped, isSet, each, t, degreeName, degreeStep, degreeIcon";

/** @type {(node: any, depth: number) => string} */
function value(node, depth) {
  if (node.params?.length) {
    const [name, given] = [node.path.original, node.params.map((/** @type {any} */ each) => value(each, depth))];
    if (name in INLINE) return INLINE[name](...given);
    if (!RUNTIME.split(", ").includes(name)) throw new Error(`There is no helper "${name}".`);
    return `${name}(${[...given, ...(node.hash ? [`{${fields(node, depth)}}`] : [])]})`;
  }
  if (node.path) return value(node.path, depth);
  if (node.type !== "PathExpression") return JSON.stringify(node.original);
  if (node.original === "@first") return `!i${depth}`;
  return (node.data ? node.parts : [`c${depth - node.depth}`, ...node.parts]).join("?.");
}

/** @type {(node: any, depth: number) => string[]} */
const fields = ({ hash }, depth) =>
  hash?.pairs.map((/** @type {any} */ pair) => `${pair.key}:${value(pair.value, depth)}`) ?? [];

/** @type {(node: any, depth: number) => string} */
function block({ path, params, program, inverse }, depth) {
  const [test, otherwise, inner] = [value(params[0], depth), literal(inverse, depth), depth + 1];
  if (path.original === "if") return `isSet(${test})?${literal(program, depth)}:${otherwise}`;
  if (path.original === "unless") return `isSet(${test})?${otherwise}:${literal(program, depth)}`;
  if (path.original !== "each" && path.original !== "with") throw new Error(`There is no block "${path.original}".`);
  const items = path.original === "each" ? test : `${test}&&[${test}]`;
  return `each(${items},(c${inner},i${inner})=>${literal(program, inner)})${inverse ? `??${otherwise}` : '??""'}`;
}

/** @type {(name: string) => string} The variable that a partial is expected in. */
export const partialVariable = (name) => name.replace(/\W/g, "_") + "$";

/** @type {(node: any, depth: number) => string} */
function partial(node, depth) {
  const context = node.params[0] ? value(node.params[0], depth) : `c${depth}`;
  const parts = [...(context === "null" ? [] : [`...${context}`]), ...fields(node, depth)];
  return `${partialVariable(node.name.original)}(${node.hash ? `{${parts}}` : context},root)`;
}

/** @type {Record<string, (node: any, depth: number) => string>} */
const STATEMENTS = {
  ContentStatement: ({ value: text }) => text.replace(/\n +/g, "\n").replace(/[`\\$]/g, "\\$&"),
  CommentStatement: () => "",
  MustacheStatement: (node, depth) => `\${escaped(${value(node, depth)})}`,
  BlockStatement: (node, depth) => `\${${block(node, depth)}}`,
  PartialStatement: (node, depth) => `\${${partial(node, depth)}}`,
};

/** @type {(program: hbs.AST.Program | undefined, depth: number) => string} */
const literal = (program, depth) =>
  `\`${program?.body.map((node) => STATEMENTS[node.type](node, depth)).join("") ?? ""}\``;

/** @type {(text: string) => string} A function from a model to markup, as code that expects `RUNTIME` and its partials. */
export const precompile = (text) => `(c0, root = c0) => ${literal(Handlebars.parse(text), 0)}`;
