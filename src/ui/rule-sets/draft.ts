// The GM's own rule set as it is being typed. The draft has a row for each of the nine degrees, so that a step that is
// unticked keeps its text.
import { setting } from "../../host/settings.ts";
import { t, type TextKey } from "../../host/text.ts";
import { type Degree, DEGREES } from "../../rules/basics/degrees.ts";
import { unlessRefused } from "../../rules/basics/refusal.ts";
import type { Skill } from "../../rules/basics/skills.ts";
import { findBuiltIn } from "../../rules/sets/built-in.ts";
import { DEFAULT_RULE_SET } from "../../rules/sets/in-use.ts";
import { copyAsOwnSet, type OwnSet, type OwnStep, parseStoredOwnSet } from "../../rules/sets/own.ts";
import type { RuleSet } from "../../rules/sets/rule-set.ts";
import { typedNumber } from "../fields/fields.ts";
import { type Control, dataAt, type ViewAction } from "../view/control.ts";
import { type CheckDraft, checkDraftActions, checkDraftOf, EXAMPLE_CHECKS, ownCheckIn } from "./check-draft.ts";

export interface DraftStep extends OwnStep {
  /** Whether the step is ticked, and so part of the set. */
  on: boolean;
}

export interface RuleSetDraft extends Omit<OwnSet, "steps" | "version" | "check"> {
  rows: DraftStep[];
  /** Whether the table's own check is ticked. Its draft is kept either way. */
  hasOwnCheck: boolean;
  check: CheckDraft;
}

/** Copies a rule set as a start for the GM's own, with its texts in the current language. */
export const ownCopyOf = (set: RuleSet): OwnSet => copyAsOwnSet(set, (key) => t(key as TextKey, {}, set));

/** The GM's own set as it is stored, or null if there is none that can be played. */
export function savedSet(): OwnSet | null {
  const stored = setting("ownRuleSet");
  return unlessRefused(
    () => parseStoredOwnSet(stored) && (stored as OwnSet),
    () => null,
  );
}

/** Gives the built-in set that the GM's own is a copy of. */
export const baseOf = ({ game }: Pick<OwnSet, "game">): RuleSet => findBuiltIn(game) ?? DEFAULT_RULE_SET;

export function draftOf({ game, steps, formula, checks, check, skills }: OwnSet): RuleSetDraft {
  const defaultSteps = ownCopyOf(DEFAULT_RULE_SET).steps;
  const rows = DEGREES.map((degree, index): DraftStep => {
    const step = steps.find((candidate) => candidate.degree === degree);
    const unused = { ...(defaultSteps[index] as OwnStep), penalty: 0, favour: 0, from: null, to: null } as const;
    return { ...(step ?? unused), on: step !== undefined };
  });
  const copiesChecks = baseOf({ game }).checks !== null;
  return {
    game,
    rows,
    formula,
    checks: checks && (copiesChecks || check !== undefined),
    hasOwnCheck: check !== undefined || !copiesChecks,
    check: checkDraftOf(check ?? EXAMPLE_CHECKS.over),
    skills: { ...skills },
  };
}

export const ownSetIn = ({ game, rows, formula, checks, hasOwnCheck, check, skills }: RuleSetDraft): OwnSet => ({
  game,
  steps: rows
    .filter(({ on }) => on)
    .map(({ degree, name, conduct, penalty, favour, from, to }) => ({
      degree,
      name,
      conduct,
      penalty,
      favour,
      from,
      to,
    })),
  formula,
  checks,
  ...(checks && hasOwnCheck && { check: ownCheckIn(check) }),
  skills: { ...skills },
});

export function draftActions(draft: () => RuleSetDraft): Record<string, ViewAction> {
  const onRow =
    (read: (control: Control) => Partial<DraftStep>): ViewAction =>
    (control) => {
      const degree = dataAt(control, "key") as Degree;
      Object.assign(draft().rows.find((row) => row.degree === degree) ?? {}, read(control));
    };
  return {
    on: onRow(({ checked }) => ({ on: checked })),
    name: onRow(({ value }) => ({ name: value })),
    conduct: onRow(({ value }) => ({ conduct: value })),
    penalty: onRow((control) => ({ penalty: typedNumber(control) ?? 0 })),
    favour: onRow(({ value }) => ({ favour: Number(value) as DraftStep["favour"] })),
    from: onRow((control) => ({ from: typedNumber(control) })),
    to: onRow((control) => ({ to: typedNumber(control) })),
    formula: ({ value }) => (draft().formula = value),
    checks: ({ checked }) => (draft().checks = checked),
    ownCheck: ({ checked }) => (draft().hasOwnCheck = checked),
    ...checkDraftActions(() => draft().check),
    skill: ({ dataset, value }) => (draft().skills[dataset.field as Skill] = value),
  };
}
