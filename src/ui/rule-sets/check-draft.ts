// The table's own check as it is being typed. The draft has a row for each of the four grades, so that one that is
// unticked keeps its text.
import { t } from "../../host/text.ts";
import { GRADES } from "../../rules/basics/grades.ts";
import { DEFAULT_RULE_SET } from "../../rules/sets/in-use.ts";
import { needsDifficulty, type OwnCheck, type OwnGrade } from "../../rules/sets/own-check.ts";
import type { CheckTable } from "../../rules/sets/rule-set.ts";
import { typedNumber } from "../fields/fields.ts";
import { type Control, dataAt, type ViewAction } from "../view/control.ts";

export interface DraftGrade extends OwnGrade {
  /** Whether the grade is ticked, and so part of the check. */
  on: boolean;
}

export interface CheckDraft extends Omit<OwnCheck, "grades"> {
  rows: DraftGrade[];
}

/** The two checks that the form can start from. */
// prettier-ignore
export const EXAMPLE_CHECKS = {
  over: {
    formula: "2d6",
    under: false,
    grades: [
      { grade: "criticalFailure", by: "total", from: null, to: 6,    steps: -1 },
      { grade: "failure",         by: "total", from: 7,    to: 9,    steps: 0 },
      { grade: "success",         by: "total", from: 10,   to: null, steps: 1 },
    ],
  },
  under: {
    formula: "d100",
    under: true,
    grades: [
      { grade: "failure",         by: "distance", from: 1,    to: null, steps: 0 },
      { grade: "success",         by: "distance", from: -19,  to: 0,    steps: 1 },
      { grade: "criticalSuccess", by: "distance", from: null, to: -20,  steps: 2 },
    ],
  },
} as const satisfies Record<string, CheckTable>;

export function checkDraftOf({ formula, under, difficulty, grades }: CheckTable | OwnCheck): CheckDraft {
  const rows = GRADES.map((grade): DraftGrade => {
    const row = grades.find((candidate) => candidate.grade === grade);
    const unused = { grade, by: "total", from: null, to: null, steps: 0 } as const;
    return { name: t(`verdict.${grade}`, {}, DEFAULT_RULE_SET), ...(row ?? unused), on: row !== undefined };
  });
  return { formula, under, difficulty, rows };
}

export function ownCheckIn({ formula, under, difficulty = null, rows }: CheckDraft): OwnCheck {
  const grades = rows
    .filter(({ on }) => on)
    .map(({ grade, name, by, from, to, steps }) => ({ grade, name, by, from, to, steps }));
  return { formula, under, ...(needsDifficulty({ formula, under, grades }) && { difficulty }), grades };
}

export function checkDraftActions(draft: () => CheckDraft): Record<string, ViewAction> {
  const onRow =
    (read: (control: Control) => Partial<DraftGrade>): ViewAction =>
    (control) =>
      void Object.assign(draft().rows.find(({ grade }) => grade === dataAt(control, "key")) ?? {}, read(control));
  return {
    example: ({ value }) => Object.assign(draft(), checkDraftOf(EXAMPLE_CHECKS[value as keyof typeof EXAMPLE_CHECKS])),
    checkDice: ({ value }) => (draft().formula = value),
    direction: ({ value }) => (draft().under = value === "under"),
    difficulty: (control) => (draft().difficulty = typedNumber(control)),
    gradeOn: onRow(({ checked }) => ({ on: checked })),
    gradeName: onRow(({ value }) => ({ name: value })),
    gradeBy: onRow(({ value }) => ({ by: value as DraftGrade["by"] })),
    gradeFrom: onRow((control) => ({ from: typedNumber(control) })),
    gradeTo: onRow((control) => ({ to: typedNumber(control) })),
    gradeSteps: onRow((control) => ({ steps: typedNumber(control) ?? 0 })),
  };
}
