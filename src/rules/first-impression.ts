// The roll that gives an NPC a permanent degree at random.
import type { Degree } from "./degrees.ts";
import type { FirstImpression } from "./sets/rule-set.ts";

const MODIFIER = "@reaction";

export const takesModifier = ({ formula }: FirstImpression): boolean => formula.includes(MODIFIER);

/** The formula without the subject's part in it, such as "2d6". */
export const plainFormula = ({ formula }: FirstImpression): string => formula.replace(` + ${MODIFIER}`, "");

export function degreeRolled({ formula, bands }: FirstImpression, total: number): Degree {
  const band = bands.find(({ from, to }) => total >= (from ?? total) && total <= (to ?? total));
  if (!band) throw new RangeError(`${formula} cannot total ${total}`);
  return band.degree;
}
