// Which of the web's lines are shown: all, the warm, the cold, the memberships, or the ties that have a label.
import { sortedBy } from "../../host/lists.ts";
import { t } from "../../host/text.ts";
import { rank } from "../../rules/basics/degrees.ts";
import { foldedName } from "../../words/plain-name.ts";
import type { GraphEdge } from "../../world/web/web.ts";
import { type SelectOption, selectOptions } from "../fields/fields.ts";

/** A filter is also the value of the control that chooses it. After "label:" comes one label, through `foldedName`. */
export type EdgeFilter = "all" | "warm" | "cold" | "membership" | "labelled" | `label:${string}`;

export interface FilterModel {
  buttons: { value: EdgeFilter; text: string; pressed: boolean }[];
  /** The list of labels, or null if no tie on the web has one. */
  labels: { options: SelectOption[]; chosen: boolean } | null;
}

export const tieLabelOf = (edge: GraphEdge): string => (edge.kind === "attitude" ? edge.label : "");

export function kindOfLine(edge: GraphEdge): "warm" | "cold" | "neutral" | "membership" {
  if (edge.kind === "membership") return "membership";
  if (edge.degree === "neutral") return "neutral";
  return rank(edge.degree) > rank("neutral") ? "warm" : "cold";
}

const filterForLabel = (label: string): EdgeFilter => `label:${foldedName(label)}`;

export const isLabelFilter = (filter: EdgeFilter): boolean => filter === "labelled" || filter.startsWith("label:");

export function passes(filter: EdgeFilter, edge: GraphEdge): boolean {
  if (!isLabelFilter(filter)) return filter === "all" || filter === kindOfLine(edge);
  const label = tieLabelOf(edge);
  return label !== "" && (filter === "labelled" || filter === filterForLabel(label));
}

/** Makes the model of the filter's controls, from the unfiltered edges. A player is offered memberships once they know one. */
export function filterModel(filter: EdgeFilter, edges: readonly GraphEdge[], gm: boolean): FilterModel {
  const kinds: [EdgeFilter, string][] = [
    ["all", t("web.allLines")],
    ["warm", t("web.warm")],
    ["cold", t("web.cold")],
  ];
  if (gm || filter === "membership" || edges.some(({ kind }) => kind === "membership"))
    kinds.push(["membership", t("web.memberships")]);
  const written = sortedBy((label) => label, new Set(edges.map(tieLabelOf).filter(Boolean)));
  const labels = new Map(written.map((label) => [filterForLabel(label), t("web.oneLabel", { label })]));
  const chosen = isLabelFilter(filter);
  const options = selectOptions(
    [["all", t("web.noLabel")], ["labelled", t("web.anyLabel")], ...labels],
    chosen ? filter : "all",
  );
  return {
    buttons: kinds.map(([value, text]) => ({ value, text, pressed: value === filter })),
    labels: labels.size > 0 ? { options, chosen } : null,
  };
}
