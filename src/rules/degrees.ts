/** The nine degrees of Affinity, worst first. Format 1 refers to them by position. */
export const DEGREES = [
  "enraged",
  "hostile",
  "dislike",
  "negative",
  "neutral",
  "positive",
  "friendly",
  "helpful",
  "devoted",
] as const;

export type Degree = (typeof DEGREES)[number];

export interface DegreeRow {
  /** The Target Number to move this degree. Devoted cannot be improved, so its TN is the one to worsen it. */
  tn: number;
  /** The 3d6 totals that give this degree, lowest and highest. */
  roll: readonly [number, number] | null;
  /** Favour (+1) or slight (−1) on other checks. */
  favour: -1 | 0 | 1;
  mayFailOutright: boolean;
}

export const BASE_TN = 12;

// prettier-ignore
export const DEGREE_TABLE: Readonly<Record<Degree, DegreeRow>> = {
  enraged:  { tn: 24, roll: null,     favour: -1, mayFailOutright: true },
  hostile:  { tn: 21, roll: [3, 3],   favour: -1, mayFailOutright: true },
  dislike:  { tn: 18, roll: [4, 5],   favour: -1, mayFailOutright: false },
  negative: { tn: 15, roll: [6, 8],   favour: -1, mayFailOutright: false },
  neutral:  { tn: 12, roll: [9, 12],  favour: 0,  mayFailOutright: false },
  positive: { tn: 15, roll: [13, 15], favour: 1,  mayFailOutright: false },
  friendly: { tn: 18, roll: [16, 17], favour: 1,  mayFailOutright: false },
  helpful:  { tn: 21, roll: [18, 18], favour: 1,  mayFailOutright: false },
  devoted:  { tn: 24, roll: null,     favour: 1,  mayFailOutright: false },
};

export const rank = (degree: Degree): number => DEGREES.indexOf(degree);

/** Moves a degree along the scale, and stops at either end. */
export function step(degree: Degree, steps: number): Degree {
  return DEGREES[rank(degree) + steps] ?? (steps < 0 ? "enraged" : "devoted");
}

export function degreeFor3d6(total: number): Degree {
  const degree = DEGREES.find((each) => {
    const { roll } = DEGREE_TABLE[each];
    return roll !== null && total >= roll[0] && total <= roll[1];
  });
  if (!degree) throw new RangeError(`3d6 cannot total ${total}`);
  return degree;
}

/** The middle of several degrees; of two middles, the worse. */
export function median(degrees: readonly Degree[]): Degree | undefined {
  return degrees.toSorted((a, b) => rank(a) - rank(b))[(degrees.length - 1) >> 1];
}
