// Walks each view's template with types in place of values.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Handlebars from "handlebars";
import ts from "typescript";
import { pathFrom, viewsOf } from "./view-models.js";

/**
 * @typedef {object} Value What a path leads to.
 * @property {string} name
 * @property {ts.Type[] | null} types The members of its union, or null if any name may be read from it.
 * @property {Map<string, {value: Value, isRead?: boolean}>} [given] Names laid over the type, as by a partial's hash.
 * @property {string[]} [optional]
 *
 * @typedef {object} Scope
 * @property {ts.TypeChecker} checker
 * @property {Value} model
 * @property {Value[]} contexts Innermost first, so that `../` counts along it.
 * @property {string[]} files The template being walked, then those that included it.
 * @property {boolean} inLoop
 * @property {string} via Where a partial was included, as that is usually where the mistake is.
 * @property {(file: string) => string | undefined} read
 * @property {Set<string>} problems
 */

const { Any, Unknown, NonPrimitive, Never, Null, Undefined, BooleanLiteral } = ts.TypeFlags;
/** @type {Value} */
const SCALAR = { name: "a plain value", types: [] };
/** What is absent or already reported. Blocks under it are still walked, for their `../`, `@root` and partials. */
const UNCHECKED = /** @type {Value} */ ({ name: "", types: null });

/** @type {(type: ts.Type) => boolean} */
const isVague = (type) => (type.flags & (Any | Unknown | NonPrimitive)) !== 0;

/** @type {(scope: Scope, node: hbs.AST.Node, text: string) => Value} */
function report({ problems, files, via }, node, text) {
  problems.add(`${files[0]}:${node.loc.start.line}: ${text}${via}`);
  return UNCHECKED;
}

/** @type {(checker: ts.TypeChecker, types: ts.Type[]) => Value} */
function valueOf(checker, types) {
  const members = types
    .flatMap((type) => (type.isUnion() ? type.types : type))
    .filter((type) => !(type.flags & (Null | Undefined | BooleanLiteral)));
  const names = (members.length > 0 ? members : types).map((type) => checker.typeToString(type));
  return { name: [...new Set(names)].join(" | "), types: members };
}

/** @type {(scope: Scope, node: hbs.AST.Node, owner: Value, name: string) => Value} */
function memberOf(scope, node, owner, name) {
  const { checker } = scope;
  const given = owner.given?.get(name);
  if (given) return Object.assign(given, { isRead: true }).value;
  if (!owner.types) return UNCHECKED;
  const found = owner.types
    .flatMap((type) => checker.getPropertyOfType(checker.getApparentType(type), name) ?? [])
    // Handlebars does not read prototypes, so a string has no `link` and an array no `values`.
    .filter((symbol) => !(symbol.flags & ts.SymbolFlags.Method))
    .map((symbol) => checker.getTypeOfSymbol(symbol));
  if (found.length > 0) return valueOf(checker, found);
  if (owner.types.some(isVague))
    return report(scope, node, `"${name}" is read from ${owner.name}: give it a named type`);
  return owner.optional?.includes(name) ? UNCHECKED : report(scope, node, `"${name}" is not in ${owner.name}`);
}

/** @type {(scope: Scope, node: hbs.AST.Node) => Value} */
function evaluate(scope, node) {
  if (node.type === "SubExpression" || node.type === "MustacheStatement") {
    const { path, params, hash } = /** @type {hbs.AST.SubExpression} */ (node);
    const args = [...params, ...(hash?.pairs.map(({ value }) => value) ?? [])];
    for (const each of args.length === 0 && node.type === "MustacheStatement" ? [path] : args) evaluate(scope, each);
  }
  if (node.type !== "PathExpression") return SCALAR;
  const { data, depth, parts, original } = /** @type {hbs.AST.PathExpression} */ (node);
  if (data && parts[0] !== "root") {
    const exists = scope.inLoop && ["index", "first", "last"].includes(parts.join("."));
    return exists ? SCALAR : report(scope, node, `"${original}" does not exist here`);
  }
  const start = data ? scope.model : scope.contexts[depth];
  if (!start) return report(scope, node, `"${original}" reaches out of the template`);
  return parts.slice(data ? 1 : 0).reduce((owner, name) => memberOf(scope, node, owner, name), start);
}

/** @type {(scope: Scope, node: hbs.AST.Node, list: Value) => Value} */
function elementOf(scope, node, list) {
  const { checker } = scope;
  if (!list.types) return UNCHECKED;
  const elements = list.types.flatMap((type) => (checker.isArrayLikeType(type) && type.getNumberIndexType()) || []);
  return elements.length > 0 ? valueOf(checker, elements) : report(scope, node, `${list.name} is not an array`);
}

/** @type {(scope: Scope, node: hbs.AST.BlockStatement) => void} */
function walkBlock(scope, node) {
  const helper = node.path.original;
  const [value = SCALAR] = node.params.map((param) => evaluate(scope, param));
  /** @type {(context: Value) => Scope} */
  const within = (context) => ({ ...scope, contexts: [context, ...scope.contexts] });
  if (helper === "each") walk({ ...within(elementOf(scope, node, value)), inLoop: true }, node.program);
  else if (helper === "with") walk(within(value), node.program);
  else if (helper === "if" || helper === "unless") walk(scope, node.program);
  else report(scope, node, `#${helper} cannot be checked`);
  walk(scope, node.inverse);
}

/** @type {(scope: Scope, node: hbs.AST.PartialStatement) => unknown} */
function walkPartial(scope, node) {
  const file = `templates/${/** @type {hbs.AST.PathExpression} */ (node.name).original}.hbs`;
  const text = scope.read(file);
  if (text === undefined) return report(scope, node, `${file} does not exist`);
  if (scope.files.includes(file)) return report(scope, node, `${file} includes itself`);
  const base = node.params[0] ? evaluate(scope, node.params[0]) : scope.contexts[0];
  /** @type {NonNullable<Value["given"]>} */
  const hash = new Map(node.hash?.pairs.map(({ key, value }) => [key, { value: evaluate(scope, value) }]));
  const optional = [...text.matchAll(/\{\{~?!-*\s*Optional:([^}]*)/g)].flatMap(
    ([, names]) => names.match(/\w+/g) ?? [],
  );
  const context = {
    name: base === SCALAR ? "the partial's parameters" : base.name,
    types: base.types,
    // The entries are shared with the including partial's, so that a read here counts there too.
    given: new Map([...(base.given ?? []), ...hash]),
    optional: [...(base.optional ?? []), ...optional],
  };
  const via = ` (included at ${scope.files[0]}:${node.loc.start.line})`;
  walk({ ...scope, contexts: [context], files: [file, ...scope.files], via }, Handlebars.parse(text));
  for (const [key, { isRead }] of hash) if (!isRead) report(scope, node, `"${key}" is never read by ${file}`);
}

/** @type {(scope: Scope, program?: hbs.AST.Program) => void} */
function walk(scope, program) {
  for (const node of program?.body ?? []) {
    if (node.type === "BlockStatement") walkBlock(scope, /** @type {hbs.AST.BlockStatement} */ (node));
    else if (node.type === "PartialStatement") walkPartial(scope, /** @type {hbs.AST.PartialStatement} */ (node));
    else if (node.type === "MustacheStatement") evaluate(scope, node);
    else if (!/^(Content|Comment)/.test(node.type)) report(scope, node, `a ${node.type} cannot be checked`);
  }
}

/**
 * @param {ts.Program} program
 * @param {string} root The folder that holds src and templates.
 * @returns {string[]}
 */
export function templateProblems(program, root) {
  const checker = program.getTypeChecker();
  const problems = new Set();
  const reached = new Set();
  /** @type {Scope["read"]} */
  function read(file) {
    reached.add(file);
    return existsSync(join(root, file)) ? readFileSync(join(root, file), "utf8") : undefined;
  }
  for (const { at, template, model: type = checker.getAnyType() } of viewsOf(program, root)) {
    if (type.flags & Never) continue;
    const text = template && read(template);
    if (template === undefined || text === undefined) {
      problems.add(`${at}: the template is not the default import of an existing .hbs file`);
      continue;
    }
    const value = valueOf(checker, [type]);
    const isTyped = value.types?.some((member) => member.getProperties().length > 0);
    if (!isTyped) problems.add(`${at}: the model is ${value.name}: give it a named type`);
    const model = isTyped ? { ...value, given: new Map([["uid", { value: SCALAR }]]) } : UNCHECKED;
    const scope = { checker, model, contexts: [model], files: [template], inLoop: false, via: "", read, problems };
    walk(scope, Handlebars.parse(text));
  }
  for (const name of readdirSync(join(root, "templates"), { recursive: true, encoding: "utf8" }).sort()) {
    const file = pathFrom(root, join(root, "templates", name));
    if (file.endsWith(".hbs") && !reached.has(file)) problems.add(`${file}:1: no view reaches this template`);
  }
  return [...problems];
}
