// Pathfinder Second Edition: five attitudes, and the four actions that turn on them.
import { type Grade, GRADES } from "../basics/grades.ts";
import type { Goal, Skill } from "../basics/skills.ts";
import { D20 } from "./dice.ts";
import type { CheckAction, JudgedRoll, RuleSet } from "./rule-set.ts";
import { THREE_D6 } from "./unbound.ts";

/** The DC for an NPC whose sheet gives none. The game does not say, so this is the module's ruling. */
const USUAL_DC = 15;

const MAKE_AN_IMPRESSION: CheckAction = {
  name: "impression",
  slug: "make-an-impression",
  difficulty: { against: "will", usual: USUAL_DC },
  crowd: { most: 5, modifier: -2 },
  results: {
    criticalSuccess: { steps: 2, marks: true },
    success: { steps: 1, marks: true },
    criticalFailure: { steps: -1 },
  },
};

const REQUEST: CheckAction = {
  name: "request",
  slug: "request",
  difficulty: { usual: null },
  needs: "friendly",
  results: {
    criticalSuccess: { says: "agrees" },
    success: { says: "onTerms" },
    failure: { says: "refuses" },
    criticalFailure: { says: "refuses", steps: -1 },
  },
};

const COERCE: CheckAction = {
  name: "coerce",
  slug: "coerce",
  difficulty: { against: "will", usual: USUAL_DC },
  results: {
    criticalSuccess: { resents: true, says: "noReprisal" },
    success: { resents: true, says: "cowed" },
    failure: { fallsTo: "dislike", says: "offended" },
    criticalFailure: { fallsTo: "hostile", says: "offended", bars: { days: 7 } },
  },
};

const LIE: CheckAction = {
  name: "lie",
  slug: "lie",
  difficulty: { against: "perception", usual: USUAL_DC },
  // Everyone who hears a lie judges it, at no penalty.
  crowd: { most: Infinity, modifier: 0 },
  secret: true,
  results: {
    success: { lie: true, says: "believes" },
    failure: { says: "disbelieves", wary: 4 },
  },
};

const ACTIONS: Partial<Record<Skill, Partial<Record<Goal, CheckAction>>>> = {
  deception: { improve: LIE, worsen: LIE, other: LIE },
  diplomacy: { improve: MAKE_AN_IMPRESSION, other: REQUEST },
  intimidation: { improve: COERCE, worsen: COERCE, other: COERCE },
  // The game asks for a feat, which is left to the table.
  performance: { improve: MAKE_AN_IMPRESSION },
};

/** Ten over or under the DC is critical, and a natural 20 or 1 then moves the grade one place up or down. */
function degreeOfSuccess({ total, tn, kept }: JudgedRoll): Grade {
  const natural = kept.length === 1 ? kept[0] : null;
  let index = [-9, 0, 10].filter((least) => total - tn >= least).length;
  if (natural === 20) index++;
  if (natural === 1) index--;
  return GRADES[Math.max(0, Math.min(3, index))] as Grade;
}

export const PF2E: RuleSet = {
  id: "pf2e",
  game: "pf2e",
  scale: ["hostile", "dislike", "neutral", "friendly", "helpful"],
  terms: {},
  firstImpression: THREE_D6,
  checks: {
    dice: D20,
    grades: GRADES,
    grade: degreeOfSuccess,
    takesSystemGrade: true,
    skills: Object.keys(ACTIONS) as Skill[],
    dailyRetries: true,
    action: ({ skill, goal, about }) => (about ? null : (ACTIONS[skill]?.[goal] ?? null)),
  },
  resentment: { floor: "dislike" },
  track: "reputation",
};
