// What a rule set must tell the engine. For an example, see pf2e.ts.
import type { RequestSize, Willingness } from "../basics/asks.ts";
import type { Degree, Scale } from "../basics/degrees.ts";
import type { CheckEffect, Grade } from "../basics/grades.ts";
import type { HouseRules } from "../basics/house-rules.ts";
import type { Goal, Skill } from "../basics/skills.ts";
import type { PresetId } from "../points/presets/all.ts";
import type { CheckDice } from "./dice.ts";

/** How the NPC's degree bears on a check. */
export interface DegreeTerms {
  /** Makes the check harder by this many points. */
  penalty?: number;
  /** Favour (+1) or slight (−1). */
  favour?: -1 | 0 | 1;
  mayFailOutright?: boolean;
}

/** The numbers from one to another, both included. Null leaves that end open. */
export interface Band {
  from: number | null;
  to: number | null;
}

/** The totals of a first impression that give a degree. */
export interface RollBand extends Band {
  degree: Degree;
}

export interface FirstImpression {
  /** Dice and whole numbers, added or taken away. `@reaction` is the subject's reaction modifier. */
  formula: string;
  bands: readonly RollBand[];
}

/** How resentment lowers the permanent degree: by one step of `scale` or, without a scale, straight to the floor. */
export interface Resentment {
  scale?: Scale | undefined;
  /** It never falls below this. */
  floor: Degree;
}

/** What one grade of a check does. Degrees move on the relation aimed at, and all else is toward the roller. */
export interface Consequence {
  /** The temporary degree moves this many steps from the one in force. */
  steps?: number;
  /** The temporary degree becomes this one, in place of moving by steps. */
  becomes?: Degree;
  /** The temporary degree ends, and a permanent degree above this one falls to it. */
  fallsTo?: Degree;
  /** The day counts as a good day, if the table counts them. */
  marks?: boolean;
  /** Whether the NPC becomes resentful. The rule for what that does is the set's `resentment`. */
  resents?: boolean;
  lie?: boolean;
  /** What is added to this action's difficulty for the rest of the conversation. */
  wary?: number;
  /** For this long, another try with the same skill waits for the GM. */
  bars?: { days: number } | { hours: number };
  /** What the card tells the GM about the NPC's response. */
  says?: CheckEffect;
}

export const DEFENCES = ["will", "perception", "intelligence"] as const;
/** One of an NPC's own numbers. */
export type Defence = (typeof DEFENCES)[number];

export interface Difficulty {
  /** The difficulty for an NPC without a number of their own. Null if the GM has to name it. */
  usual: number | null;
  /** The NPC's number that replaces the usual difficulty. `any` is whichever the game system offers. */
  against?: Defence | "any";
  /** The NPC's number counts only if it is higher than the usual difficulty. */
  ifHigher?: boolean;
  /** The Target Number is the roller's own skill, as it is in most games that roll under. */
  isRollersSkill?: boolean;
}

/** The rule for one kind of check. */
export interface CheckAction {
  /** Its words are in the language file, under `goal` and `card`. */
  name: string;
  /** The game's own id for it, by which its system marks rolls and grants bonuses. */
  slug?: string;
  difficulty: Difficulty;
  /**
   * The terms of the NPC's degree that do not count for this action. The penalty comes from the relation that the check
   * aims to move, and the other terms from the relation toward the roller.
   */
  ignores?: readonly (keyof DegreeTerms)[];
  /** The circumstances that each give this action one slight. */
  slights?: readonly ("thirdParty" | "worsening")[];
  /** The action is refused if the degree is already at the top (1) or the bottom (−1) of the scale. */
  needsRoom?: -1 | 1;
  /** The action fails, whatever the dice, if the NPC's degree is below this one. */
  needs?: Degree;
  failsOnOne?: boolean;
  /** Chemistry's modifier counts, if the NPC is asked to trust or follow. */
  trust?: boolean;
  secret?: boolean;
  /** Says what an NPC of some degree will do. An action that has this lets the GM say how much is asked. */
  willDo?(degree: Degree, ask: RequestSize): Willingness;
  /** How many NPCs it can be tried on at once, and what is added to the total for more than one. */
  crowd?: { most: number; modifier: number };
  /** What each grade does. A critical grade that is not listed counts as the plain one. */
  results: Partial<Record<Grade, Consequence>>;
}

/** What a check tries to do, which decides its action. */
export interface CheckAim {
  skill: Skill;
  goal: Goal;
  /** The check is about a third party. */
  about?: boolean;
}

/** A roll, and what it had to reach. */
export interface JudgedRoll {
  /** The total, with every bonus. */
  total: number;
  tn: number;
  /** The faces that count toward the total. */
  kept: readonly number[];
}

/** What a grade's band is measured in: plain totals, or the total less the target. */
export const BAND_KINDS = ["total", "distance"] as const;

/** The rolls that give a grade, and how many steps it moves the temporary degree. */
export interface GradeBand extends Band {
  grade: Grade;
  by: (typeof BAND_KINDS)[number];
  steps: number;
}

/** A check that is given as a table. `bandedCheck` makes its rules. */
export interface CheckTable {
  /** A sum of dice and whole numbers. */
  formula: string;
  under: boolean;
  /** The target of a roll over, if any band is a distance from it. */
  difficulty?: number | null;
  grades: readonly GradeBand[];
}

/** A rule set's rules for social checks. */
export interface CheckRules {
  dice: CheckDice;
  /** A low roll is a good one. No bonus is added to it, and a penalty lowers the Target Number. */
  rollsUnder?: boolean;
  /** A game system's skill roll may stand in, whatever its dice. */
  anyDice?: boolean;
  /** The grades that a check can have, worst first. */
  grades: readonly Grade[];
  /** Gives a roll its grade. The odds are worked out by asking this about every way in which the dice can fall. */
  grade(roll: JudgedRoll): Grade;
  /** A grade that the game system has given stands. */
  takesSystemGrade?: boolean;
  /** The table that these rules were made from, if they were. */
  table?: CheckTable;
  skills: readonly Skill[];
  /** Whether a second try in one day counts as a retry. A try with a barred skill always does. */
  dailyRetries: boolean;
  /** What the GM's card offers: a backfire after a failure, or a step either way after any roll. */
  followUp?: "backfire" | "steps";
  /** Gives the rule for a check, or null if the game has none. */
  action(aim: CheckAim, rules: HouseRules): CheckAction | null;
}

export interface RuleSet {
  /** The id that cards and the log store. */
  id: string;
  /** The built-in set whose words it uses: itself, or the one that it is a copy of. */
  game: string;
  /** The parts of the language file in which to look for its words, in order, in place of the part for that set. */
  wordings?: readonly string[];
  /** The GM's own words, by the key of the text that each replaces. */
  words?: Readonly<Record<string, string>>;
  scale: Scale;
  terms: Readonly<Partial<Record<Degree, DegreeTerms>>>;
  firstImpression: FirstImpression;
  checks: CheckRules | null;
  /** How resentment lowers the degree, in a set whose checks can leave any. */
  resentment?: Resentment | undefined;
  /** The set itself has the rule that good days win an NPC over. In other sets the GM has to turn that on. */
  winsOver?: boolean | undefined;
  /** The preset by which its game counts standing in points, if it has one. */
  track?: PresetId | undefined;
}
