// The dice that checks are rolled with. Each kind says how it is rolled with favour or slight, and how it can fall.
import { type Formula, parseFormula, type Pool, poolText, type WaysByTotal, withBonus, withDice } from "./formula.ts";

/** One way for a check's dice to come out. */
export interface Fall {
  /** What the dice give, before the roller's bonus. */
  total: number;
  /** The faces that count. It is empty for dice of which only the total matters. */
  kept: readonly number[];
  /** How many equally likely rolls come out like this. */
  ways: number;
}

export interface CheckDice {
  /** The name by which an adapter says that its system rolls these dice. */
  name: string;
  /** Whether each point of favour or slight counts. If not, any amount of it counts as one point. */
  favourStacks: boolean;
  /** A number that is part of the dice, as the 1 is of 2d6 + 1. */
  constant: number;
  /** Gives the formula to roll with some net favour, which is negative for slight. */
  formula(favour: number): string;
  /** Lists every way in which that roll can come out. */
  falls(favour: number): readonly Fall[];
}

const keepModifier = (keepsHighest: boolean): string => (keepsHighest ? "kh" : "kl");

/** Counts how many of the 400 rolls of two d20 keep this face: the higher die with favour, the lower with slight. */
function waysToKeep(face: number, favour: number): number {
  if (favour > 0) return 2 * face - 1;
  if (favour < 0) return 41 - 2 * face;
  return 20;
}

/** One d20, which is rolled twice with favour or slight. */
export const D20: CheckDice = {
  name: "d20",
  favourStacks: false,
  constant: 0,
  formula: (favour) => (favour === 0 ? "1d20" : `2d20${keepModifier(favour > 0)}`),
  falls: (favour) =>
    Array.from({ length: 20 }, (_, index) => index + 1).map((face) => ({
      total: face,
      kept: [face],
      ways: waysToKeep(face, favour),
    })),
};

/** Picks the two d10 that count: the best two with favour, the worst two with slight. */
export function keptDice(faces: readonly number[], favour: number): number[] {
  const sorted = faces.toSorted((a, b) => a - b);
  return favour < 0 ? sorted.slice(0, 2) : sorted.slice(-2);
}

/** Counts the rolls of some d10 whose best two dice are these. */
function waysToBeBest(best: number, second: number, count: number): number {
  if (best === second) return best ** count - (best - 1) ** count - count * (best - 1) ** (count - 1);
  return count * (second ** (count - 1) - (second - 1) ** (count - 1));
}

/** Two d10. Each point of favour or slight adds a die, and the best or the worst two count. */
export const TWO_D10: CheckDice = {
  name: "2d10",
  favourStacks: true,
  constant: 0,
  formula: (favour) => (favour === 0 ? "2d10" : `${2 + Math.abs(favour)}d10${keepModifier(favour > 0)}2`),
  falls(favour) {
    // The worst two of some dice are the best two of the same dice with their faces reversed.
    const face = (value: number): number => (favour < 0 ? 11 - value : value);
    const falls: Fall[] = [];
    for (let best = 1; best <= 10; best++) {
      for (let second = 1; second <= best; second++) {
        const ways = waysToBeBest(best, second, 2 + Math.abs(favour));
        falls.push({ total: face(best) + face(second), kept: [face(best), face(second)], ways });
      }
    }
    return falls;
  },
};

/** Finds the dice that an adapter names, among those whose odds are known in any rule set. */
export const commonDiceNamed = (name: string): CheckDice | undefined =>
  [D20, TWO_D10].find((dice) => dice.name === name);

/** Counts the ways to each total of a pool that is rolled with one more die, of which the lowest is dropped. */
function waysDroppingLowest({ count, faces }: Pool): number[] {
  // The faces are dealt out from the highest down. `ways[dealt][total]` counts the rolls in which that many dice have a
  // face so far. The last die to get one is the lowest, and adds nothing.
  const rolled = count + 1;
  const ways = Array.from({ length: rolled + 1 }, () => Array<number>(count * faces + 1).fill(0));
  (ways[0] as number[])[0] = 1;
  for (let face = faces; face >= 1; face--) {
    for (let dealt = count; dealt >= 0; dealt--) {
      const from = ways[dealt] as number[];
      let choices = 1;
      for (let more = 1; dealt + more <= rolled; more++) {
        choices = (choices * (rolled - dealt - more + 1)) / more;
        const to = ways[dealt + more] as number[];
        const added = face * Math.min(more, count - dealt);
        for (let total = dealt * face; total <= dealt * faces; total++)
          (to[total + added] as number) += choices * (from[total] as number);
      }
    }
  }
  return ways[rolled] as number[];
}

/** Counts the ways to each total of a pool with one more die, of which the highest or the lowest are kept. */
function waysWithExtraDie(pool: Pool, keepsHighest: boolean): WaysByTotal {
  const reversed = (total: number): number => pool.count * (pool.faces + 1) - total;
  const totals = [...waysDroppingLowest(pool).entries()].filter(([, ways]) => ways > 0);
  return new Map(totals.map(([total, ways]) => [keepsHighest ? total : reversed(total), ways]));
}

/**
 * Makes dice from any sum, such as "2d6" or "d100". Favour adds one die to the first term and drops the worst of them,
 * and slight drops the best. With `rollsUnder`, the best die is the lowest.
 */
export function sumOfDice(text: string, rollsUnder = false): CheckDice {
  const { plain, pools, dice, constant } = parseFormula(text) as Formula;
  const [first, ...others] = pools as [Pool, ...Pool[]];
  const keepsHighest = (favour: number): boolean => (rollsUnder ? favour < 0 : favour > 0);

  function countFalls(favour: number): Fall[] {
    const ways =
      favour === 0
        ? withDice(new Map([[0, 1]]), dice)
        : withDice(waysWithExtraDie(first, keepsHighest(favour)), dice.slice(first.count));
    return [...ways].map(([total, count]) => ({ total: total + constant, kept: [], ways: count }));
  }

  const counted: Record<number, Fall[]> = {};
  return {
    name: plain.replace(/^1d/, "d"),
    favourStacks: false,
    constant,
    formula(favour) {
      if (favour === 0) return plain;
      const withExtraDie = `${first.count + 1}d${first.faces}${keepModifier(keepsHighest(favour))}${first.count}`;
      return withBonus([withExtraDie, ...others.map(poolText)].join(" + "), constant);
    },
    falls: (favour) => (counted[Math.sign(favour)] ??= countFalls(favour)),
  };
}
