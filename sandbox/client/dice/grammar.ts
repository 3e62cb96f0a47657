import P from "parsimmon";

export type ParsedTerm = { operator: "+" | "-" } | { number: number; faces?: number; modifiers?: string[] };

const integer = P.regexp(/\d+/).map(Number);
const modifier = P.regexp(/(?:adv|dis|[kd][hl]\d*|k\d*|xo?\d*|cs(?:[<>]?=?)\d+|(?:min|max)\d+)/i);

/** Foundry reads letters that run together as one modifier, and splits it again without its number: `xcs>=5`. */
const asFoundryReads = (modifiers: string[]): string[] =>
  modifiers.map((text, index) => (/[a-z]$/.test(modifiers[index - 1] ?? "") ? text.replace(/[^a-z]+$/, "") : text));

const die = P.seqMap(
  integer.fallback(1),
  P.regexp(/d/i).then(integer),
  modifier.many(),
  (number, faces, modifiers) => ({
    number,
    faces,
    modifiers: asFoundryReads(modifiers.map((text) => text.toLowerCase())),
  }),
);
const operand = P.alt<ParsedTerm>(
  die,
  integer.map((number) => ({ number })),
)
  .skip(P.regexp(/\[[^\]]*\]/).atMost(1))
  .trim(P.optWhitespace);

/** A run of signs, as in "1d20 + -1", is one operator. */
const operator = P.oneOf("+-")
  .trim(P.optWhitespace)
  .atLeast(1)
  .map((signs): ParsedTerm => ({ operator: signs.filter((sign) => sign === "-").length % 2 ? "-" : "+" }));

const formula = P.seqMap(operator.atMost(1), operand, P.seq(operator, operand).many(), (sign, first, rest) => [
  ...sign,
  first,
  ...rest.flat(),
]);

export function parseFormula(text: string): ParsedTerm[] {
  const result = formula.parse(text);
  if (!result.status) throw new Error(`The sandbox cannot read the dice formula "${text}".`);
  return result.value;
}
