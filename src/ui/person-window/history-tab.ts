// The History tab of a person's window, which tells how one relation came to be: what it follows, its Chemistry and
// good days, and each change with its reason.
import { setting } from "../../host/settings.ts";
import { daysAgo, degreeName, t } from "../../host/text.ts";
import type { Degree } from "../../rules/basics/degrees.ts";
import { inheritedDegree } from "../../rules/engine/factions.ts";
import { applyElapsedTime, dayOf } from "../../rules/engine/standing.ts";
import { countsGoodDays } from "../../rules/sets/in-use.ts";
import { commit } from "../../store/commit/commit.ts";
import { hasOldValues } from "../../store/commit/undoable.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { type LoadedDocument, requireReadable } from "../../store/load.ts";
import { Log } from "../../store/log/log.ts";
import { relationsPlace } from "../../store/undo/targets.ts";
import { winOver } from "../../world/attitudes/follow-ups.ts";
import { PARTY, subjectsOf } from "../../world/attitudes/toward.ts";
import { rulesContext } from "../../world/clock/rules-context.ts";
import type { HistoryLine } from "../../world/history/history.ts";
import { followedHistory, historyOf } from "../../world/history/relation-history.ts";
import { keyBehind } from "../../world/people/aliases.ts";
import { subjectKey } from "../../world/people/people.ts";
import { isNpc } from "../../world/people/roles.ts";
import { nameAt } from "../../world/visibility/names.ts";
import { type ChartModel, chartModel, pointsChartModel } from "../attitudes/chart.ts";
import { type ChemistryModel, chemistryModelIfShown } from "../attitudes/chemistry.ts";
import { type GoodDaysModel, goodDaysModel } from "../attitudes/good-days.ts";
import { type HistoryLineModel, historyLineModel } from "../changes/history-line.ts";
import { planCopyAttitude } from "../changes/plans.ts";
import { type PlaceUndoModel, placeUndoModel } from "../changes/undo.ts";
import { numberIn } from "../fields/fields.ts";
import { pickPerson } from "../picker/picker.ts";
import { type Control, dataAt, type ViewAction } from "../view/control.ts";
import { Pager } from "../view/pager.ts";
import { type ProblemModel, problemModel } from "../view/problem.ts";

const MAX_FOLLOWED_LINES = 5;

/** The default or the faction that a relation's degree follows, or would follow without a degree of its own. */
interface OriginModel {
  /** Whether the relation has a permanent degree of its own. */
  own: boolean;
  followed: Degree;
  follows: string;
  /** The latest changes to what the relation follows, or followed until it had a degree of its own. */
  lines: HistoryLineModel[];
}

interface DayModel {
  day: number;
  marked: boolean;
  label: string;
}

export interface HistoryModel extends PlaceUndoModel {
  subject: string;
  /** This and the four below are null for someone who is no NPC, and so holds no attitudes. */
  origin: OriginModel | null;
  chart: ChartModel | null;
  pointsChart: ChartModel | null;
  marks: DayModel[] | null;
  days: GoodDaysModel | null;
  /** The title of the folded part, which holds the Chemistry score, the good days or both. It is null for neither. */
  fold: string | null;
  chemistry: boolean;
  score: number | null;
  feeling: ChemistryModel | null;
  lines: HistoryLineModel[];
  more: boolean;
  problem: ProblemModel | null;
}

function originModel(person: Person, loaded: LoadedDocument, subject: string, own: boolean): OriginModel {
  const { degree, source, faction, toward } = inheritedDegree(loaded.state, subject, rulesContext());
  return {
    own,
    followed: degree,
    follows: t(`why.${source}`, {
      degree: degreeName(degree),
      faction: faction?.name ?? "",
      side: toward ? nameAt(toward) : "",
    }),
    lines: followedHistory(person, loaded, subject, MAX_FOLLOWED_LINES).map(historyLineModel),
  };
}

/** Lists the recent days that can count as good days, oldest first. `marks` are those that do. */
function marksModel(marks: readonly number[]): DayModel[] {
  const today = dayOf(rulesContext());
  return Array.from({ length: rulesContext().rules.dayWindow }, (_, ago) => ({
    day: today - ago,
    marked: marks.includes(today - ago),
    label: daysAgo(ago, "narrow"),
  })).reverse();
}

function foldTitle(hasChemistry: boolean, hasGoodDays: boolean): string | null {
  if (hasChemistry) return t(hasGoodDays ? "why.scoreAndMarks" : "why.score");
  return hasGoodDays ? t("why.marks") : null;
}

export function historyModel(person: Person, loaded: LoadedDocument, subject: string, pager: Pager): HistoryModel {
  requireReadable(loaded, [subject]);
  const { state } = loaded;
  const attitude = applyElapsedTime(state, subject, rulesContext());
  const { lines, more, problem } = historyOf(person, loaded, subject, pager.count);
  const marks = state.npc && countsGoodDays(rulesContext()) ? marksModel(attitude.marks) : null;
  const chemistry = setting("chemistry");
  const buttons = placeUndoModel(relationsPlace(person, [subject]));
  const log = new Log(person);
  // The latest change has the Undo button itself.
  const canGoBackTo = ({ id, status }: HistoryLine): boolean =>
    id !== null && id !== buttons.undo?.id && status === "stands" && hasOldValues(log.ownEntry(id));
  return {
    subject,
    fold: foldTitle(chemistry, marks !== null),
    chemistry,
    origin: state.npc ? originModel(person, loaded, subject, attitude.permanent !== null) : null,
    chart: state.npc ? chartModel(person, subject) : null,
    pointsChart: subjectsOf(PARTY).includes(keyBehind(subject)) ? pointsChartModel(person, subject) : null,
    marks,
    days: goodDaysModel(state, subject),
    score: attitude.chemistry,
    feeling: chemistryModelIfShown(attitude.chemistry),
    lines: lines.map((line) => ({ ...historyLineModel(line), backTo: canGoBackTo(line) ? line.id : null })),
    more,
    problem: problem && problemModel(problem),
    ...buttons,
  };
}

export function historyActions(npc: Person): Record<string, ViewAction> {
  const onRelation =
    (work: (subject: string, control: Control) => unknown): ViewAction =>
    (control) =>
      work(dataAt(control, "history"), control);

  return {
    follow: onRelation((subject) => commit(npc, [{ type: "follow", subject }])),
    score: onRelation((subject, control) =>
      commit(npc, [{ type: "editChemistry", subject, score: numberIn(control, "score") }]),
    ),
    mark: onRelation((subject, { dataset, checked }) =>
      commit(npc, [{ type: "mark", subject, day: Number(dataset.field), marked: checked }]),
    ),
    winOver: onRelation((subject) => winOver(npc, subject)),
    copyToward: onRelation(async (subject) => {
      const other = await pickPerson(t("why.copyToward"), (person) => person !== npc && keyOf(person) !== subject);
      return other && planCopyAttitude(npc, subjectKey(other), npc, subject, true).run?.();
    }),
    copyToNpc: onRelation(async (subject) => {
      const other = await pickPerson(t("why.copyToNpc"), (person) => person !== npc && isNpc(person));
      return other && planCopyAttitude(other, subject, npc, subject, true).run?.();
    }),
  };
}
