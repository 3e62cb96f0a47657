// The model of the lanes: a column of portraits for each step of the scale.
import { ruleSet } from "../../../host/rule-set.ts";
import { joinFirstSentences } from "../../../host/text.ts";
import type { Degree } from "../../../rules/basics/degrees.ts";
import { type AttitudeSummaryModel, attitudeSummaryModel } from "../../attitudes/summary.ts";
import { type NpcModel, npcModel, rowsToDraw, topOf } from "./items.ts";
import type { NpcAttitudes } from "./roster.ts";
import { type PeopleTabState, summaryToward } from "./state.ts";
import { knowsAliasText } from "./subjects.ts";

export interface LanesModel {
  lanes: {
    degree: Degree;
    count: number;
    height: number;
    cards: (NpcModel & AttitudeSummaryModel & { top: number; knows: string | null })[];
  }[];
  problems: string;
}

export function lanesModel(state: PeopleTabState): LanesModel {
  const { roster, toward } = state;
  const longest = Math.max(...state.lanes.map((lane) => lane.length));
  const rows = rowsToDraw(state, longest);
  const lanes = ruleSet().scale.map((degree, column) => ({
    degree,
    count: state.lanes[column]?.length ?? 0,
    height: topOf(state, longest),
    cards: rows.flatMap((row) => {
      const npc = state.lanes[column]?.[row];
      if (!npc) return [];
      const model = npcModel(state, npc, { row, column });
      return {
        ...attitudeSummaryModel(summaryToward(roster.attitudesOf(npc) as NpcAttitudes, toward), model.name),
        ...model,
        top: topOf(state, row),
        knows: knowsAliasText(npc, toward),
      };
    }),
  }));
  const degreeOf = roster.degreesToward(toward);
  const problems = roster.shown.filter((npc) => !degreeOf(npc)).map((npc) => roster.attitudesOf(npc) as string);
  return { lanes, problems: joinFirstSentences(problems) };
}
