// A guest's influence profile, and the DC that it gives an attempt.
import { foldedName } from "../../words/plain-name.ts";

/** What an attempt can be for: to learn about a guest, or to win points with them. */
export const USES = ["discovery", "influence"] as const;
export type Use = (typeof USES)[number];

/** The kinds of line in a profile, in the order in which a stat block has them. */
export const LINE_TYPES = [...USES, "threshold", "resistance", "weakness", "bias"] as const;
export type LineType = (typeof LINE_TYPES)[number];

export interface SkillLine {
  type: Use;
  skill: string;
  /** A false line has none. */
  dc?: number | undefined;
  /** The hint, such as "praising her cellar". */
  text: string;
}

export interface ThresholdLine {
  type: "threshold";
  points: number;
  /** What reaching it earns. */
  text: string;
}

export interface TraitLine {
  type: "resistance" | "weakness" | "bias";
  text: string;
  strong?: true | undefined;
}

/** A false line is one that players were told after a critical failure. It counts for nothing. */
export type ProfileLine = (SkillLine | ThresholdLine | TraitLine) & { isFalse?: true | undefined };

export const isSkillLine = <Line extends ProfileLine>(line: Line): line is Line & SkillLine => "skill" in line;

const trueLines = <Line extends ProfileLine>(profile: readonly Line[]): Line[] =>
  profile.filter(({ isFalse }) => !isFalse);

/** Lists the skills that work for one use, the easiest first. */
export const skillsFor = <Line extends ProfileLine>(profile: readonly Line[], use: Use): (Line & SkillLine)[] =>
  trueLines(profile)
    .filter(isSkillLine)
    .filter(({ type }) => type === use)
    .sort((a, b) => (a.dc ?? 0) - (b.dc ?? 0));

/** Lists the thresholds, the lowest first. */
export const thresholdsIn = <Line extends ProfileLine>(profile: readonly Line[]): (Line & ThresholdLine)[] =>
  trueLines(profile)
    .filter((line): line is Line & ThresholdLine => line.type === "threshold")
    .sort((a, b) => a.points - b.points);

/** Lists the weaknesses and resistances, each with what it adds to a DC: 2, or 5 if it is strong. */
export const adjustmentsIn = <Line extends ProfileLine>(profile: readonly Line[]): (Line & { change: number })[] =>
  trueLines(profile).flatMap((line) => {
    if (line.type !== "weakness" && line.type !== "resistance") return [];
    const size = line.strong ? 5 : 2;
    return { ...line, change: line.type === "weakness" ? -size : size };
  });

/** Tells whether a skill that goes by these names is the one that was written down, in any letter case. */
export const isSkillNamed = (names: readonly string[], written: string): boolean =>
  names.some((name) => foldedName(name) === foldedName(written));

const isLore = (names: readonly string[]): boolean => names.some((name) => /\blore$/i.test(name));
const standsForAnyLore = (written: string): boolean => /^(any |all )?(other )?lores?( skills?)?$/i.test(written);

/** Finds the lines that list a skill for one use, the easiest first. A Lore that is not named may be "any Lore". */
function linesFor<Line extends ProfileLine>(
  profile: readonly Line[],
  use: Use,
  names: readonly string[],
): (Line & SkillLine)[] {
  const listed = skillsFor(profile, use);
  const named = listed.filter(({ skill }) => isSkillNamed(names, skill));
  return named.length > 0 ? named : listed.filter(({ skill }) => isLore(names) && standsForAnyLore(skill));
}

/** Finds the line that a skill usually goes by, which is its hardest. */
const lineFor = (profile: readonly ProfileLine[], use: Use, names: readonly string[]): SkillLine | undefined =>
  linesFor(profile, use, names).at(-1);

/**
 * Lists the easier lines of a skill that is listed more than once, as in "DC 15 Diplomacy (about her son), DC 21
 * Diplomacy". Only the GM can tell whether one applies.
 */
export const easierLinesFor = <Line extends ProfileLine>(
  profile: readonly Line[],
  use: Use,
  names: readonly string[],
): (Line & SkillLine)[] => linesFor(profile, use, names).slice(0, -1);

/** Suggests what a roll is for. Perception, or a skill that is listed only for discovery, suggests discovery. */
export function suggestedUse(profile: readonly ProfileLine[], names: readonly string[]): Use {
  const isOnlyForDiscovery = lineFor(profile, "discovery", names) && !lineFor(profile, "influence", names);
  return isSkillNamed(names, "Perception") || isOnlyForDiscovery ? "discovery" : "influence";
}

export interface BaseDc {
  /** Null if the profile lists no skill at all. */
  dc: number | null;
  isListed: boolean;
}

/** Gives a skill's DC. One that is not listed gets the highest that is, for the same use if that has any. */
export function baseDcFor(profile: readonly ProfileLine[], use: Use, names: readonly string[]): BaseDc {
  const listed = lineFor(profile, use, names);
  const [highest] = [use, ...USES].flatMap((each) => skillsFor(profile, each).at(-1) ?? []);
  return { dc: (listed ?? highest)?.dc ?? null, isListed: listed !== undefined };
}
