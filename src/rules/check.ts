import { trustModifier } from "./chemistry.ts";
import { BASE_TN, type Degree, DEGREE_TABLE } from "./degrees.ts";
import { within } from "./limits.ts";
import { Refusal } from "./refusal.ts";
import type { Goal, Skill } from "./skills.ts";
import { standing } from "./standing.ts";
import type { Holder, Moment } from "./state.ts";

export const FAVOUR_SOURCES = ["degree", "thirdParty", "worsening", "gm"] as const;

export type FavourSources = Partial<Record<(typeof FAVOUR_SOURCES)[number], number>>;

/** What is attempted, before any die is rolled. */
export interface Check {
  roller: string;
  skill: Skill;
  goal: Goal;
  about?: string | null;
  /** What the GM adds; negative is slight. */
  favour?: number;
  /** A Target Number that the GM names instead of the table's. */
  tn?: number | null;
  /** The NPC's own difficulty, which stands in for the table's 12. */
  base?: number | null;
  /** The check asks the NPC to trust or follow the roller. */
  trust?: boolean;
}

export interface Dice {
  total: number;
  /** The faces that count toward the total. */
  kept: number[];
}

/** What a check is up against. */
export interface Terms {
  /** The subject of the relation that success would move, and its current degree. */
  subject: string;
  degree: Degree;
  tn: number;
  sources: FavourSources;
  favour: number;
  trust: number;
  mayFailOutright: boolean;
}

export const thirdParty = ({ about, roller }: Check): string | null => (about && about !== roller ? about : null);

/** Refuses a check that makes no sense whatever the NPC feels, so a refusal from here gives nothing away. */
function validateCheck(npc: Pick<Holder, "key" | "npc">, check: Check): void {
  if (!npc.npc) throw new Refusal("notNpc");
  if (check.roller === npc.key) throw new Refusal("sameActor");
  if (check.about === npc.key) throw new Refusal("aboutSelf");
  if (thirdParty(check) && check.goal === "other") throw new Refusal("aboutWithOther");
  within("favour", check.favour ?? 0);
  within("tn", check.tn ?? 0);
}

export const isAtLimit = (goal: Goal, degree: Degree): boolean =>
  (goal === "improve" && degree === "devoted") || (goal === "worsen" && degree === "enraged");

/** The terms of a check, whether or not the degree has room to move. */
export function termsOf(npc: Holder, check: Check, moment: Moment): Terms {
  validateCheck(npc, check);
  const { skill, goal } = check;
  const about = thirdParty(check);
  const toRoller = standing(npc, check.roller, moment);
  const { degree } = about ? standing(npc, about, moment) : toRoller;

  const sources: FavourSources = {};
  const fromDegree = DEGREE_TABLE[toRoller.degree].favour;
  if (fromDegree && (goal !== "improve" || about)) sources.degree = fromDegree;
  if (about) sources.thirdParty = -1;
  if (skill === "diplomacy" && goal === "worsen" && !about) sources.worsening = -1;
  if (check.favour) sources.gm = check.favour;

  const penalty = goal === "other" ? 0 : DEGREE_TABLE[degree].tn - BASE_TN;
  return {
    subject: about ?? check.roller,
    degree,
    tn: check.tn ?? (check.base ?? BASE_TN) + penalty,
    sources,
    favour: Object.values(sources).reduce((sum, points) => sum + points, 0),
    trust: check.trust && goal === "other" ? trustModifier(toRoller.chemistry) : 0,
    mayFailOutright: goal === "other" && DEGREE_TABLE[toRoller.degree].mayFailOutright,
  };
}

/** The terms of a check that may go ahead. Improving Devoted and worsening Enraged are refused. */
export function appraise(npc: Holder, check: Check, moment: Moment): Terms {
  const terms = termsOf(npc, check, moment);
  if (isAtLimit(check.goal, terms.degree)) throw new Refusal("atLimit", { degree: terms.degree });
  return terms;
}

/** A speech is one roll, so it gets only the favour or slight that is due from every listener. */
export const sharedFavour = (dues: readonly number[]): number =>
  Math.max(0, Math.min(...dues)) + Math.min(0, Math.max(...dues));

export const failsOnOne = ({ skill, goal }: Pick<Check, "skill" | "goal">): boolean =>
  skill === "performance" && goal !== "other";

/** The two dice that count: the best two with favour, the worst two with slight. */
export function keptDice(faces: readonly number[], favour: number): number[] {
  const sorted = faces.toSorted((a, b) => a - b);
  return favour < 0 ? sorted.slice(0, 2) : sorted.slice(-2);
}
