// The Unbound rules, from the Tailkinker wiki. docs/rules.md has the tables and our rulings.
import { willDo } from "../basics/asks.ts";
import { type Degree, DEGREES } from "../basics/degrees.ts";
import type { HouseRules } from "../basics/house-rules.ts";
import { SKILLS } from "../basics/skills.ts";
import { TWO_D10 } from "./dice.ts";
import { PASS_OR_FAIL } from "./grading.ts";
import type { CheckAction, CheckAim, Consequence, FirstImpression, Resentment, RuleSet } from "./rule-set.ts";

interface DegreeRow {
  /** The Target Number to move this degree. Devoted cannot be improved, so its TN is the one to worsen it. */
  tn: number;
  /** The 3d6 totals that give this degree, lowest and highest. */
  roll: readonly [number, number] | null;
  /** Favour (+1) or slight (−1) on other checks. */
  favour: -1 | 0 | 1;
  mayFailOutright: boolean;
}

const BASE_TN = 12;

// prettier-ignore
const DEGREE_TABLE: Readonly<Record<Degree, DegreeRow>> = {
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

/** Unbound's first impression. Games with no such table of their own use it too. */
export const THREE_D6: FirstImpression = {
  formula: "3d6",
  bands: DEGREES.flatMap((degree) => {
    const { roll } = DEGREE_TABLE[degree];
    return roll ? { degree, from: roll[0], to: roll[1] } : [];
  }),
};

/** Unbound's rule for resentment. It also applies to stored resentment that names no rule. */
export const DEFAULT_RESENTMENT: Resentment = { scale: DEGREES, floor: "hostile" };

const difficulty = { usual: BASE_TN, against: "any" } as const;

function slightsOn({ skill, goal, about }: CheckAim): NonNullable<CheckAction["slights"]> {
  if (about) return ["thirdParty"];
  return skill === "diplomacy" && goal === "worsen" ? ["worsening"] : [];
}

/** Gives the rule for a check to improve or worsen a degree. */
function actionToMoveDegree(aim: CheckAim, rules: HouseRules): CheckAction {
  const { skill, goal, about } = aim;
  const steps = goal === "improve" ? 1 : -1;
  const threat = skill === "intimidation";
  const lie = skill === "deception";
  const isForSelf = steps > 0 && !about;
  const move: Consequence = threat && isForSelf && !rules.intimidationOneStep ? { becomes: "helpful" } : { steps };
  return {
    name: goal,
    difficulty,
    ignores: isForSelf ? ["mayFailOutright", "favour"] : ["mayFailOutright"],
    slights: slightsOn(aim),
    needsRoom: steps,
    failsOnOne: skill === "performance",
    results: { success: { ...move, marks: steps > 0 && !threat, resents: threat, lie }, failure: { lie } },
  };
}

/** Gives the rule for any other check, such as a request or a bluff. */
const otherAction = ({ skill }: CheckAim): CheckAction => ({
  name: "other",
  difficulty,
  ignores: ["penalty"],
  trust: true,
  willDo,
  results: { success: { resents: skill === "intimidation" } },
});

export const UNBOUND: RuleSet = {
  id: "unbound",
  game: "unbound",
  scale: DEGREES,
  terms: Object.fromEntries(
    DEGREES.map((degree) => {
      const { tn, favour, mayFailOutright } = DEGREE_TABLE[degree];
      return [degree, { penalty: tn - BASE_TN, favour, mayFailOutright }];
    }),
  ),
  firstImpression: THREE_D6,
  checks: {
    dice: TWO_D10,
    ...PASS_OR_FAIL,
    anyDice: true,
    skills: SKILLS,
    dailyRetries: true,
    followUp: "backfire",
    action: (aim, rules) => (aim.goal === "other" ? otherAction(aim) : actionToMoveDegree(aim, rules)),
  },
  resentment: DEFAULT_RESENTMENT,
  winsOver: true,
};
