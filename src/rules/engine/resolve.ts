// Works out what a social check does once it has been rolled.
import { type Degree, readAs } from "../basics/degrees.ts";
import { CHECK_EFFECTS, type CheckEffect, failIfForced, type Grade, isSuccess } from "../basics/grades.ts";
import { requireOneOf } from "../basics/limits.ts";
import type { Skill } from "../basics/skills.ts";
import { isPassOrFail } from "../sets/grading.ts";
import { checksIn, countsGoodDays, DEFAULT_RESENTMENT, ruleSetField, ruleSetIn } from "../sets/in-use.ts";
import type { CheckAction, Consequence, Resentment } from "../sets/rule-set.ts";
import {
  appraise,
  type Check,
  type Dice,
  type FavourSources,
  type GivenGrade,
  gradeOn,
  type Terms,
  termsOf,
  thirdParty,
} from "./check.ts";
import type { AttitudeEdit, ChangeContext, StateDraft } from "./draft.ts";
import { fallTo, markGoodDay, setTemporaryToStep, stepTemporary, winOver } from "./edits.ts";
import { standing } from "./standing.ts";
import type { Attitude } from "./state.ts";

/** How a check came out. */
export interface Outcome {
  success: boolean;
  /** The grade, in a rule set whose checks do more than succeed or fail. */
  grade?: Grade | undefined;
  /** The dice's total, with the trust modifier and that for a crowd. A grade that the GM gave has none, and no TN. */
  total?: number | undefined;
  trust: number;
  crowd?: number | undefined;
  tn?: number | undefined;
  /** The favour and slight that were due, and their net figure. */
  sources: FavourSources;
  favour: number;
  /** The degree in force of the relation aimed at, before and after. */
  from: Degree;
  to: Degree;
  effects: CheckEffect[];
  /** Whether any attitude changed. */
  changed: boolean;
  /** The id of the rule set, unless it is Unbound. */
  rules?: string | undefined;
}

/** Gives an outcome's grade. In a rule set whose checks only succeed or fail, it is not stored. */
export const gradeOfOutcome = ({ grade, success }: Pick<Outcome, "grade" | "success">): Grade =>
  grade ?? (success ? "success" : "failure");

/** Looks up what a grade does. A critical grade that the action does not list counts as the plain one. */
const consequenceOf = ({ results }: CheckAction, grade: Grade): Consequence =>
  results[grade] ?? results[isSuccess(grade) ? "success" : "failure"] ?? {};

/** Makes the edit that moves the temporary degree. */
function moveFor({ steps, becomes }: Consequence, context: ChangeContext): AttitudeEdit {
  if (becomes) return setTemporaryToStep(readAs(ruleSetIn(context).scale, becomes), context);
  return steps ? stepTemporary(steps, context) : (attitude) => attitude;
}

/** Gives the attitude's `barred` field, if the consequence bars the skill for a while. */
function barFor(
  { bars }: Consequence,
  skill: Skill,
  { barred }: Attitude,
  { now, dayLength }: ChangeContext,
): object | undefined {
  if (!bars) return undefined;
  const until = now + ("days" in bars ? bars.days * dayLength : bars.hours * 3600);
  return { barred: { ...barred, [skill]: { since: now, until } } };
}

/** Makes an attitude resentful. The usual kind of resentment is not named on it. */
function withResentment({ resents: _earlier, ...attitude }: Attitude, resentment: Resentment | undefined): Attitude {
  const isUnusual = resentment && resentment !== DEFAULT_RESENTMENT;
  return { ...attitude, resentful: true, ...(isUnusual && { resents: resentment }) };
}

/** Makes the edit that stores what the NPC holds against the roller: resentment, a lie, wariness or a barred skill. */
function grudgeFor(consequence: Consequence, check: Check, context: ChangeContext): AttitudeEdit {
  const { resents, lie, wary } = consequence;
  const { resentment } = ruleSetIn(context);
  return (attitude) => ({
    ...(resents ? withResentment(attitude, resentment) : attitude),
    ...(lie && { lies: [...attitude.lies, { id: context.id, time: context.now, about: thirdParty(check) }] }),
    ...(wary && { wary }),
    ...barFor(consequence, check.skill, attitude, context),
  });
}

/** A check's terms, with the grade that it got and what the card should say about how it got it. */
interface Judgement extends Terms {
  grade: Grade;
  remarks: CheckEffect[];
}

/** Takes the GM's word for a grade. It needs no Target Number, but a degree at the end of the scale still cannot move. */
function judgeByGm({ state, context }: StateDraft, check: Check, { given }: GivenGrade): Judgement {
  const terms = appraise(state, { ...check, tn: 0 }, context);
  const grade = requireOneOf("grade", checksIn(context).grades, given);
  return { ...terms, sources: {}, favour: 0, trust: 0, crowd: 0, grade, remarks: ["given"] };
}

/**
 * Takes a game system's word for a grade, and remarks on the module's terms that the system left out. The roll's other
 * listeners are judged as the system would have judged them, so that two who are alike get the same verdict.
 */
function judgeAsSystem(draft: StateDraft, check: Check, dice: Dice, graded: NonNullable<Dice["graded"]>): Judgement {
  const { state, context } = draft;
  const { grade, tn, isForAnother } = graded;
  const terms = isForAnother ? appraise(state, check, context) : termsOf(state, { ...check, tn: null }, context);
  const remarks: CheckEffect[] = terms.crowd ? ["withoutCrowd"] : [];
  const asRolled = { ...terms, crowd: 0 };
  if (isForAnother && tn !== terms.tn)
    return { ...asRolled, grade: gradeOn(asRolled, checksIn(context), dice.total, dice.kept), remarks };
  if (!terms.obstacle && tn !== terms.tn) remarks.push(terms.wary && tn < terms.tn ? "withoutWary" : "otherTn");
  return { ...asRolled, grade, tn, remarks };
}

function judgeDice(draft: StateDraft, check: Check, dice: Dice): Judgement {
  const { state, context } = draft;
  if (dice.graded && ruleSetIn(context).checks?.takesSystemGrade) return judgeAsSystem(draft, check, dice, dice.graded);
  const terms = appraise(state, check, context);
  const grade = gradeOn(terms, checksIn(context), dice.total, dice.kept);
  return { ...terms, grade, remarks: terms.action.failsOnOne && dice.kept.includes(1) ? ["one"] : [] };
}

/** Works out a check from its dice, or from the grade that the GM gives it, and makes its changes in the draft. */
export function resolveCheck(draft: StateDraft, check: Check, dice: Dice | GivenGrade, failOutright = false): Outcome {
  const { context } = draft;
  const { roller, skill } = check;
  const judged = "given" in dice ? judgeByGm(draft, check, dice) : judgeDice(draft, check, dice);
  const { action, subject, degree, tn, sources, favour, trust, crowd, unmet } = judged;
  const grade = failIfForced(failOutright || unmet, judged.grade);
  const success = isSuccess(grade);
  const consequence = consequenceOf(action, grade);
  const marked = consequence.marks === true && countsGoodDays(context);

  const move: AttitudeEdit = (attitude, inherited) => {
    const moved = moveFor(consequence, context)(attitude, inherited);
    return marked ? markGoodDay(moved, context) : moved;
  };
  const remember = grudgeFor(consequence, check, context);

  draft.interact(roller);
  if (consequence.fallsTo) draft.change(roller, "offended", fallTo(consequence.fallsTo, context));
  if (subject !== roller) {
    draft.interact(subject);
    draft.change(subject, skill, move);
    draft.change(roller, skill, remember);
  } else {
    draft.change(roller, skill, (attitude, inherited) => remember(move(attitude, inherited), inherited));
  }
  if (marked) draft.change(subject, "wonOver", winOver(context));

  const happened: Partial<Record<CheckEffect, unknown>> = {
    mayFailOutright: judged.mayFailOutright && success,
    failedOutright: failOutright,
    marked,
    wonOver: draft.events.at(-1)?.cause === "wonOver",
    lie: consequence.lie,
    resentful: consequence.resents,
    wary: consequence.wary,
    barred: consequence.bars,
    tooSoon: judged.tooSoon,
    unmet,
  };
  return {
    success,
    ...(!isPassOrFail(checksIn(context)) && { grade }),
    ...("total" in dice && { total: dice.total + trust + crowd, tn }),
    trust,
    ...(crowd !== 0 && { crowd }),
    sources,
    favour,
    from: degree,
    to: standing(draft.state, subject, context).degree,
    effects: CHECK_EFFECTS.filter(
      (effect) => happened[effect] || effect === consequence.says || judged.remarks.includes(effect),
    ),
    changed: draft.events.length > 0,
    ...ruleSetField(ruleSetIn(context)),
  };
}
