// Reads a rule set's first impression: the roll, such as 3d6, that gives an NPC a permanent degree at random.
import type { Degree } from "../basics/degrees.ts";
import { isInBand } from "./bands.ts";
import { type Formula, parseFormula } from "./formula.ts";
import type { FirstImpression } from "./rule-set.ts";

/** Parses a rule set's formula. That cannot fail, since a set with an unreadable formula is refused when it is made. */
export const formulaOf = ({ formula }: FirstImpression): Formula => parseFormula(formula) as Formula;

/** Looks up the degree that a total gives. */
export function degreeForTotal({ formula, bands }: FirstImpression, total: number): Degree {
  const band = bands.find((each) => isInBand(each, total));
  if (!band) throw new RangeError(`${formula} cannot total ${total}`);
  return band.degree;
}
