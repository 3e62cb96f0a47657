// Bands of numbers, such as 7 to 9. A first impression has one for each step, and a check has one for each grade.
import { checkNumbers, refuse } from "./flaws.ts";
import type { Band } from "./rule-set.ts";

export interface NamedBand extends Band {
  name: string;
}

const startOf = ({ from }: Band): number => from ?? -Infinity;
const endOf = ({ to }: Band): number => to ?? Infinity;
export const isInBand = (band: Band, value: number): boolean => value >= startOf(band) && value <= endOf(band);
export const hasBound = ({ from, to }: Band): boolean => (from ?? to) !== null;

/** Refuses a band whose ends are not whole numbers, or which runs backward. */
export function checkBand({ name, from, to }: NamedBand): void {
  const bounds = [from, to].filter((bound) => bound !== null);
  checkNumbers(name, bounds);
  if (from !== null && to !== null && from > to) refuse("backwards", { name, from, to });
}

/** Puts bands in order, the lowest first, and refuses them if any two overlap. */
export function sortedBands<B extends NamedBand>(bands: readonly B[]): B[] {
  // Two open starts differ by NaN.
  const sorted = bands.toSorted((a, b) => startOf(a) - startOf(b) || 0);
  for (const [index, band] of sorted.entries()) {
    const previous = sorted[index - 1];
    if (previous && startOf(band) <= endOf(previous)) refuse("overlap", { name: previous.name, other: band.name });
  }
  return sorted;
}

/**
 * Finds a number that no band has, either between two of them or within a range. The bands must be in order. It returns
 * null if there is no gap.
 */
export function gapIn(bands: readonly Band[], [lowest, highest]: readonly [number, number]): number | null {
  const beforeGap = bands.find((band, index) => startOf(bands[index + 1] ?? band) > endOf(band) + 1);
  if (beforeGap) return endOf(beforeGap) + 1;
  const start = Math.min(...bands.map(startOf));
  const end = Math.max(...bands.map(endOf));
  if (start > lowest) return Number.isFinite(lowest) ? lowest : start - 1;
  if (end < highest) return Number.isFinite(highest) ? highest : end + 1;
  return null;
}

/**
 * Opens the outer ends of some bands in order, where they reach the ends of what the dice can roll. They then take any
 * total that a modifier carries further.
 */
export const withOpenEnds = <B extends Band>(bands: readonly B[], [lowest, highest]: readonly [number, number]): B[] =>
  bands.map((band, index) => ({
    ...band,
    from: index === 0 && startOf(band) <= lowest ? null : band.from,
    to: index === bands.length - 1 && endOf(band) >= highest ? null : band.to,
  }));
