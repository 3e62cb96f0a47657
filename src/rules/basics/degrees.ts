// The nine degrees of Affinity, and how to move along a rule set's scale of them.

/** The nine degrees of Affinity, worst first. Stored data refers to them by position. */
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

/** The degrees that a rule set uses as its steps, worst first. */
export type Scale = readonly Degree[];

/** Gives a degree's position among the nine, from 0 for Enraged to 8 for Devoted. */
export const rank = (degree: Degree): number => DEGREES.indexOf(degree);

/**
 * Finds the step of a scale that is nearest to a degree. On Hostile, Neutral and Friendly, Positive reads as Neutral.
 * Of two steps equally near, it takes the one nearer Neutral, and if that is a tie too, the worse.
 */
export function readAs(scale: Scale, degree: Degree): Degree {
  if (scale.includes(degree)) return degree;
  const distance = (a: Degree, b: Degree): number => Math.abs(rank(a) - rank(b));
  const isBetter = (candidate: Degree, best: Degree): boolean => {
    if (distance(candidate, degree) !== distance(best, degree))
      return distance(candidate, degree) < distance(best, degree);
    return distance(candidate, "neutral") < distance(best, "neutral");
  };
  return scale.reduce((best, step) => (isBetter(step, best) ? step : best));
}

/**
 * Moves a degree by some steps of a scale, starting from the step that it reads as and stopping at either end. If that
 * ends on the same step, the degree is returned as it was: Devoted stays Devoted on a scale that ends at Friendly.
 */
export function stepOn(scale: Scale, degree: Degree, steps: number): Degree {
  const from = readAs(scale, degree);
  const to = scale[scale.indexOf(from) + steps] ?? scale.at(steps < 0 ? 0 : -1) ?? from;
  return to === from ? degree : to;
}

/** Moves a degree by some steps along all nine degrees. */
export const stepAlongAllDegrees = (degree: Degree, steps: number): Degree => stepOn(DEGREES, degree, steps);

/** Finds the middle one of several degrees. Of two in the middle, it takes the worse. */
export function median(degrees: readonly Degree[]): Degree | undefined {
  const sorted = degrees.toSorted((a, b) => rank(a) - rank(b));
  return sorted[Math.floor((sorted.length - 1) / 2)];
}
