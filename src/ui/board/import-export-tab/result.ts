// The result in an import's preview: what it would change, and what stands in its way.
import { ruleSet, stepOf } from "../../../host/rule-set.ts";
import { t } from "../../../host/text.ts";
import type { Degree } from "../../../rules/basics/degrees.ts";
import { DEFAULT_RULE_SET } from "../../../rules/sets/in-use.ts";
import type { ImportPlan } from "../../../world/import-export/plan.ts";
import { type ShiftModel, shiftModel } from "../../attitudes/degrees.ts";

interface ListModel<Line> {
  count: number;
  first: Line[];
  more: string | false;
}

interface ChangeModel {
  text: string;
  about: string | undefined;
  shift: ShiftModel | undefined;
}

export interface ResultModel {
  skip: boolean;
  notices: string[];
  problems: ListModel<string>;
  changes: ListModel<ChangeModel>;
}

const MAX_LISTED = 200;

const listModel = <Line>(lines: readonly Line[]): ListModel<Line> => ({
  count: lines.length,
  first: lines.slice(0, MAX_LISTED),
  more: lines.length > MAX_LISTED && t("common.more", { count: lines.length - MAX_LISTED }),
});

/** Shows a change of degree. If both degrees are on one step of the rule set's scale, it shows the stored degrees. */
const shiftOf = (from: Degree, to: Degree): ShiftModel =>
  shiftModel(from, to, from !== to && stepOf(from) === stepOf(to) ? DEFAULT_RULE_SET : ruleSet());

function changesModel({ changes }: ImportPlan): ListModel<ChangeModel> {
  const { first, ...list } = listModel(changes);
  return {
    ...list,
    first: first.map(({ text, about, from, to }) => ({ text, about, shift: to && shiftOf(from || to, to) })),
  };
}

export const resultModel = (plan: ImportPlan, skip: boolean, reminders: readonly string[]): ResultModel => ({
  skip,
  notices: [...reminders, ...plan.notices],
  problems: listModel(plan.problems),
  changes: changesModel(plan),
});
