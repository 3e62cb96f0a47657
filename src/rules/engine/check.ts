// Works out the terms of a social check before any die is rolled: its Target Number (TN), favour and modifiers.
import { type Degree, rank, readAs, stepOn } from "../basics/degrees.ts";
import type { Grade } from "../basics/grades.ts";
import { requireInRange } from "../basics/limits.ts";
import { Refusal } from "../basics/refusal.ts";
import type { Goal, Skill } from "../basics/skills.ts";
import { checksIn, ruleSetIn } from "../sets/in-use.ts";
import type { CheckAction, CheckRules, Consequence, DegreeTerms, Difficulty } from "../sets/rule-set.ts";
import { trustModifier } from "./chemistry.ts";
import { applyElapsedTime, standing } from "./standing.ts";
import type { AffinityState, RulesContext } from "./state.ts";

export const FAVOUR_SOURCES = ["degree", "thirdParty", "worsening", "gm"] as const;

export type FavourSources = Partial<Record<(typeof FAVOUR_SOURCES)[number], number>>;

/** A social check that someone attempts on an NPC. */
export interface Check {
  roller: string;
  skill: Skill;
  goal: Goal;
  /** The third party toward whom the check tries to move the NPC, if any. */
  about?: string | null;
  /** The favour that the GM adds. A negative number is slight. */
  favour?: number;
  /** A Target Number that the GM names instead of the table's. */
  tn?: number | null;
  /** The NPC's own difficulty, which stands in for the rule set's. */
  base?: number | null;
  /** The NPC's number that the action is rolled against: a Will DC, say, or an Intelligence score. */
  defence?: number | null;
  /** The roller's number in the skill, for a check whose Target Number that is. */
  skillValue?: number | null;
  /** The check asks the NPC to trust or follow the roller. */
  trust?: boolean;
  /** How many NPCs the one roll is for. */
  listeners?: number;
}

/** What was rolled for a check. */
export interface Dice {
  total: number;
  /** The faces that count toward the total. */
  kept: number[];
  /**
   * A game system's own verdict, which stands in a rule set that takes it. With `isForAnother` it was reached against
   * another of the roll's listeners, and stands only if this NPC has the same TN.
   */
  graded?: { grade: Grade; tn: number; isForAnother?: boolean } | undefined;
}

/** A grade that the GM gives, in place of dice that the rules could judge. */
export interface GivenGrade {
  given: Grade;
}

/** What a check is up against. */
export interface Terms {
  action: CheckAction;
  /** The subject of the relation that success would move, and its current degree. */
  subject: string;
  degree: Degree;
  tn: number;
  sources: FavourSources;
  favour: number;
  trust: number;
  /** What is added to the total for trying it on several NPCs at once. */
  crowd: number;
  /** The part of the TN that is for an earlier failure in this conversation. */
  wary: number;
  mayFailOutright: boolean;
  /** The NPC's degree is below what the action needs, so the check fails whatever the dice. */
  unmet: boolean;
  /** An earlier failure bars this skill for now, so the check waits for the GM. */
  tooSoon: boolean;
  /** Why the check cannot go ahead, if it cannot: the scale ends here, or its TN is not known yet. */
  obstacle: "atLimit" | "noDifficulty" | "noSkill" | null;
}

type AttemptedCheck = Pick<Check, "skill" | "goal" | "about"> & { roller?: string | null };
type RulesInUse = Pick<RulesContext, "rules" | "ruleSet">;

/** Gives whom a check is about. A check about the roller has no third party. */
export const thirdParty = ({ about, roller }: Pick<AttemptedCheck, "about" | "roller">): string | null =>
  about && about !== roller ? about : null;

/** Finds the rule set's rule for a check. Returns null if it has none. */
export function actionOf(check: AttemptedCheck, context: RulesInUse): CheckAction | null {
  const { checks } = ruleSetIn(context);
  const aim = { skill: check.skill, goal: check.goal, about: thirdParty(check) !== null };
  return checks?.skills.includes(aim.skill) ? checks.action(aim, context.rules) : null;
}

/** Refuses a check that makes no sense. It ignores what the NPC feels, so its refusals give no secret away. */
function validateCheck(
  npc: Pick<AffinityState, "key" | "npc">,
  check: Check,
  context: RulesInUse,
): [CheckAction, CheckRules] {
  if (!npc.npc) throw new Refusal("notNpc");
  if (check.roller === npc.key) throw new Refusal("sameActor");
  if (check.about === npc.key) throw new Refusal("aboutSelf");
  const action = actionOf(check, context);
  const checks = checksIn(context);
  if (!action) throw new Refusal("noRule");
  if (thirdParty(check) && check.goal === "other") throw new Refusal("aboutWithOther");
  if (action.crowd) requireInRange("listeners", check.listeners ?? 1, [1, action.crowd.most]);
  requireInRange("favour", check.favour ?? 0);
  requireInRange("tn", check.tn ?? 0);
  return [action, checks];
}

/** Gives the TN before any penalty, for an NPC with this defence. Returns null if the GM has to name it. */
export function baseDifficulty({ usual, ifHigher }: Difficulty, defence: number | null | undefined): number | null {
  if (usual === null || defence == null) return usual;
  return ifHigher ? Math.max(usual, defence) : defence;
}

/** Adds up favour and slight. Where they do not stack, each source, and the sum, counts as one point. */
function favourFrom(sources: FavourSources, { dice }: CheckRules): number {
  const net = (points: number): number => (dice.favourStacks ? points : Math.sign(points));
  return net(Object.values(sources).reduce((sum, points) => sum + net(points), 0));
}

/** Gives a check's TN before any penalty. Returns null if nobody has said what it is. */
function baseTn({ difficulty }: CheckAction, { rollsUnder }: CheckRules, check: Check): number | null {
  if (difficulty.isRollersSkill) return check.skillValue ?? null;
  // An NPC's own difficulty is a number to roll over.
  return (rollsUnder ? null : check.base) ?? baseDifficulty(difficulty, check.defence);
}

/** Works out the terms of a check, even if it has an obstacle. */
export function termsOf(npc: AffinityState, check: Check, context: RulesContext): Terms {
  const [action, checks] = validateCheck(npc, check, context);
  const { scale, terms } = ruleSetIn(context);
  const about = thirdParty(check);
  const toRoller = standing(npc, check.roller, context);
  const { degree } = about ? standing(npc, about, context) : toRoller;
  const termOf = <Term extends keyof DegreeTerms>(term: Term, heldDegree: Degree): DegreeTerms[Term] | undefined =>
    action.ignores?.includes(term) ? undefined : terms[readAs(scale, heldDegree)]?.[term];

  const sources: FavourSources = {};
  const fromDegree = termOf("favour", toRoller.degree);
  if (fromDegree) sources.degree = fromDegree;
  for (const source of action.slights ?? []) sources[source] = -1;
  if (check.favour) sources.gm = check.favour;

  // Wariness and a barred skill count only against an action that can cause them: a caught lie hinders only more lies.
  const remembered = applyElapsedTime(npc, check.roller, context);
  const canLeave = (field: keyof Consequence): boolean =>
    Object.values(action.results).some((consequence) => consequence[field]);
  const bar = canLeave("bars") ? remembered.barred?.[check.skill] : undefined;
  const wary = check.tn == null && canLeave("wary") ? (remembered.wary ?? 0) : 0;

  const base = baseTn(action, checks, check);
  const harderBy = (termOf("penalty", degree) ?? 0) + wary;
  let obstacle: Terms["obstacle"] = null;
  if (action.needsRoom && stepOn(scale, degree, action.needsRoom) === degree) obstacle = "atLimit";
  else if ((check.tn ?? base) === null) obstacle = action.difficulty.isRollersSkill ? "noSkill" : "noDifficulty";

  return {
    action,
    subject: about ?? check.roller,
    degree,
    tn: check.tn ?? (base ?? 0) + (checks.rollsUnder ? -harderBy : harderBy),
    sources,
    favour: favourFrom(sources, checks),
    trust: check.trust && action.trust ? trustModifier(toRoller.chemistry) : 0,
    crowd: (check.listeners ?? 1) > 1 ? (action.crowd?.modifier ?? 0) : 0,
    wary,
    mayFailOutright: termOf("mayFailOutright", toRoller.degree) === true,
    unmet: action.needs !== undefined && rank(readAs(scale, toRoller.degree)) < rank(readAs(scale, action.needs)),
    tooSoon: !!bar && context.now >= bar.since && context.now < bar.until,
    obstacle,
  };
}

/**
 * Works out the terms of a check.
 *
 * @throws {Refusal} If the check cannot go ahead.
 */
export function appraise(npc: AffinityState, check: Check, context: RulesContext): Terms {
  const terms = termsOf(npc, check, context);
  if (terms.obstacle) throw new Refusal(terms.obstacle, { degree: terms.degree });
  return terms;
}

/** Grades a roll on some terms. `total` has the roller's bonus, and the terms' own modifiers are added to it here. */
export function gradeOn(terms: Terms, checks: CheckRules, total: number, kept: readonly number[]): Grade {
  if (terms.action.failsOnOne && kept.includes(1)) return "failure";
  return checks.grade({ total: total + terms.trust + terms.crowd, tn: terms.tn, kept });
}

/** Gives the favour of one roll for several listeners: only what is due from all of them. So 2 and 1 give 1. */
export const sharedFavour = (favours: readonly number[]): number =>
  Math.max(0, Math.min(...favours)) + Math.min(0, Math.max(...favours));
