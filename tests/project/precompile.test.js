import Handlebars from "handlebars";
import { expect, test, vi } from "vitest";
import { partialVariable, precompile } from "../../scripts/lib/precompile.js";
import { each, escaped, isSet } from "../../src/ui/view/templates.ts";

vi.stubGlobal("Handlebars", Handlebars);

const ROW = "[{{name}} {{title}} {{@root.title}} {{extra}}]";
const MODEL = {
  title: '<b class="x">`${1}`',
  zero: 0,
  off: false,
  none: [],
  rows: [{ name: "A & B", tags: ["x", "y"] }, { name: "C", tags: [] }], // prettier-ignore
  one: { name: "One" },
};
const helpers = {
  and: (a, b) => Boolean(a && b),
  or: (a, b) => Boolean(a || b),
  not: (a) => !a,
  eq: (a, b) => a === b,
  ifThen: (test, yes, no) => (test ? yes : no),
  checked: (on) => (on ? "checked" : ""),
};

function compiled(text) {
  const scope = { each, escaped, isSet, ...(text !== ROW && { [partialVariable("parts/row")]: compiled(ROW) }) };
  return new Function(...Object.keys(scope), `return ${precompile(text)}`)(...Object.values(scope));
}

test.each([
  "{{title}} {{zero}} {{off}} {{missing.deep}} `\\ ${x}",
  "{{#if none}}a{{else if zero}}b{{else}}c{{/if}} {{#unless none}}d{{else}}e{{/unless}}",
  "{{#each rows}}{{#if @first}}!{{/if}}{{name}}{{#each tags}}{{this}}{{../name}}{{else}}{{../zero}}{{/each}}{{/each}}",
  "{{#with one}}{{name}}{{#if name}}{{../title}}{{/if}}{{/with}}{{#with off}}a{{else}}{{title}}{{/with}}",
  "{{> parts/row}}{{> parts/row one}}{{> parts/row one extra=zero}}{{> parts/row null name=(not off)}}",
  "{{ifThen (and one (or off (eq zero 0))) 'yes' 'no'}} {{checked one}} {{~title~}} {{! A note }}",
])("%s draws what Handlebars draws", (text) => {
  expect(compiled(text)(MODEL)).toBe(Handlebars.compile(text)(MODEL, { helpers, partials: { "parts/row": ROW } }));
});

test.each(["{{shout title}}", "{{#repeat rows}}a{{/repeat}}"])("%s does not build", (text) => {
  expect(() => precompile(text)).toThrow(/There is no/);
});
