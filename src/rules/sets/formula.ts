// Reads a sum of dice and whole numbers, such as 2d6 + 1, and counts the ways in which it gives each total.

const MODIFIER = "@reaction";
export const MAX_DICE = 30;
export const MAX_FACES = 100;

export interface Pool {
  count: number;
  faces: number;
}

export interface Formula {
  /** The formula as it is rolled and shown, without the subject's modifier: "2d6", "1d8 + 1d12 - 1". */
  plain: string;
  /** Each term that has dice, in order. 2d6 has a count of 2 and 6 faces. */
  pools: Pool[];
  /** The faces of each die. */
  dice: number[];
  constant: number;
  takesModifier: boolean;
}

/** Parses a sum of dice, whole numbers and `@reaction`, in any order, case and spacing. Null for anything else. */
export function parseFormula(text: string): Formula | null {
  const terms = text
    .toLowerCase()
    .replace(/[−–]/g, "-")
    .trim()
    .replace(/^(?![+-])/, "+");
  const pools: Pool[] = [];
  const dice: number[] = [];
  let constant = 0;
  let modifiers = 0;
  for (const term of terms.split(/(?=[+-])/)) {
    const [, countText, faces] = /^\+\s*(\d{0,2})\s*d\s*(\d+)\s*$/.exec(term) ?? [];
    const count = Number(countText || 1);
    if (faces && count > 0) {
      pools.push({ count, faces: Number(faces) });
      dice.push(...Array<number>(count).fill(Number(faces)));
    } else if (/^[+-]\s*\d{1,3}\s*$/.test(term)) constant += Number(term.replace(/\s/g, ""));
    else if (term.startsWith("+") && term.slice(1).trim() === MODIFIER) modifiers++;
    else return null;
  }
  const isRollable =
    dice.length > 0 && dice.length <= MAX_DICE && dice.every((faces) => faces > 1 && faces <= MAX_FACES);
  if (!isRollable || modifiers > 1) return null;
  const plain = withBonus(pools.map(poolText).join(" + "), constant);
  return { plain, pools, dice, constant, takesModifier: modifiers > 0 };
}

export const poolText = ({ count, faces }: Pool): string => `${count}d${faces}`;

/** Adds a bonus to a formula: "2d6" and −1 give "2d6 - 1". */
export function withBonus(dice: string, bonus: number): string {
  if (bonus === 0) return dice;
  return `${dice} ${bonus < 0 ? "-" : "+"} ${Math.abs(bonus)}`;
}

/** How many of the ways in which some dice can fall give each total. */
export type WaysByTotal = Map<number, number>;

/** Adds some dice to what has been rolled so far. */
export function withDice(start: WaysByTotal, dice: readonly number[]): WaysByTotal {
  let ways = start;
  for (const faces of dice) {
    const next: WaysByTotal = new Map();
    for (const [total, count] of ways)
      for (let face = 1; face <= faces; face++) next.set(total + face, (next.get(total + face) ?? 0) + count);
    ways = next;
  }
  return ways;
}

/** Gives the lowest and the highest total of a formula, without any modifier. */
export const rangeOf = ({ dice, constant }: Formula): [lowest: number, highest: number] => [
  dice.length + constant,
  dice.reduce((sum, faces) => sum + faces, constant),
];
