// What the form for a check of the table's own shows.
import { t } from "../../host/text.ts";
import { type Grade, isSuccess } from "../../rules/basics/grades.ts";
import { needsDifficulty } from "../../rules/sets/own-check.ts";
import { BAND_KINDS } from "../../rules/sets/rule-set.ts";
import { formatChance, menuOptions, type SelectOption, selectOptions } from "../fields/fields.ts";
import { type CheckDraft, type DraftGrade, ownCheckIn } from "./check-draft.ts";

interface GradeRow extends DraftGrade {
  label: string;
  success: boolean;
  kinds: SelectOption[];
  chance: string;
}

export interface CheckFormModel {
  formula: string;
  examples: SelectOption[];
  directions: SelectOption[];
  /** The field for the difficulty, if the check is rolled against one. */
  difficulty: { value: number | null | undefined } | null;
  /** The grades, best first. */
  rows: GradeRow[];
  hint: string;
}

const DIRECTIONS = ["over", "under"] as const;

/** Explains what the bands are measured against. */
function hintFor({ under, rows }: CheckDraft): string {
  const byDistance = rows.some(({ on, by }) => on && by === "distance");
  if (under) return t(byDistance ? "ownCheck.underSkill" : "ownCheck.underTotals");
  return t(byDistance ? "ownCheck.overDifficulty" : "ownCheck.overTotals");
}

/** `odds` has the chance of each grade. It is null while the set cannot work. */
export function checkFormModel(draft: CheckDraft, odds: ReadonlyMap<Grade, number> | null): CheckFormModel {
  const kinds = BAND_KINDS.map((kind) => [kind, t(`ownCheck.by.${kind}`)] as const);
  const directions = DIRECTIONS.map((direction) => [direction, t(`ownCheck.direction.${direction}`)] as const);
  return {
    formula: draft.formula,
    examples: menuOptions(
      t("ownCheck.startFrom"),
      DIRECTIONS.map((direction) => [direction, t(`ownCheck.example.${direction}`)]),
    ),
    directions: selectOptions(directions, draft.under ? "under" : "over"),
    difficulty: needsDifficulty(ownCheckIn(draft)) ? { value: draft.difficulty } : null,
    rows: draft.rows.toReversed().map((row, index) => {
      const chance = odds?.get(row.grade);
      return {
        ...row,
        label: t("ownCheck.row", { number: index + 1 }),
        success: isSuccess(row.grade),
        kinds: selectOptions(kinds, row.by),
        chance: chance === undefined ? "" : formatChance(chance),
      };
    }),
    hint: hintFor(draft),
  };
}
