// The tab that tells how a relation came to be: what it follows, Chemistry, good days, and each change with its note.
import { t } from "../../host/text.ts";
import type { Degree } from "../../rules/degrees.ts";
import { dayOf, followed, settle } from "../../rules/standing.ts";
import { type Holder, type Line, PERMANENT_CAUSES } from "../../rules/state.ts";
import { undoLatest } from "../../world/changes/bulk.ts";
import { dateOf, moment } from "../../world/time/clock.ts";
import { commit } from "../../world/changes/commit.ts";
import { factions } from "../../world/storage/factions.ts";
import { saveNote } from "../../world/changes/operations.ts";
import { isNpc, keyOf, type Person, subjectKey } from "../../world/people/people.ts";
import { noteOn, requireReadable, type Stored } from "../../world/storage/store.ts";
import { planCopy } from "../drag/plans.ts";
import { type ChemistryModel, chemistryModel, numberIn, type ShiftModel, shiftModel } from "../fields.ts";
import { winOver } from "../../world/changes/follow-ups.ts";
import { type DaysModel, daysModel } from "../good-days.ts";
import { undoText } from "../last-change.ts";
import { pickPerson } from "../open.ts";
import { type Action, type Control, dataAt } from "../view/control.ts";

interface LineModel {
  key: string;
  /** A change with several lines has one note, on its first. Only that line has the id. */
  id: string | null;
  cause: string;
  date: string;
  shift: ShiftModel | null;
  note: string;
}

interface OriginModel {
  own: boolean;
  followed: Degree;
  follows: string;
  factionLines: { date: string; isDefault: boolean; from: Degree | null; to: Degree | null }[];
}

interface DayModel {
  day: number;
  marked: boolean;
  label: string;
}

export interface HistoryModel {
  subject: string;
  /** These are null for someone who holds no Affinity. */
  origin: OriginModel | null;
  marks: DayModel[] | null;
  days: DaysModel | null;
  score: number | null;
  feeling: ChemistryModel | null;
  lines: LineModel[];
  undo: string | null;
}

function originModel({ profile: { traits } }: Holder, subject: string, own: boolean): OriginModel {
  const { degree, source } = followed(traits, subject, factions());
  const faction = factions().find(({ id }) => id === traits.faction);
  return {
    own,
    followed: degree,
    follows: t(`why.${source}`, { degree: t(`degree.${degree}`), faction: faction?.name ?? "" }),
    factionLines: (!own && source.startsWith("faction") ? (faction?.history ?? []) : [])
      .filter((line) => line.subject === subject || line.subject === null)
      .map(({ time, subject: toward, from, to }) => ({ date: dateOf(time), isDefault: toward === null, from, to }))
      .reverse(),
  };
}

function marksModel(marks: readonly number[]): DayModel[] {
  const today = dayOf(moment());
  const relative = new Intl.RelativeTimeFormat(game.i18n.lang, { numeric: "auto", style: "narrow" });
  return Array.from({ length: moment().rules.dayWindow }, (_, ago) => ({
    day: today - ago,
    marked: marks.includes(today - ago),
    label: relative.format(0 - ago, "day"),
  })).reverse();
}

/** A line's key must not be its place, which changes for all of them when a full history drops its oldest. */
function linesModel(person: Person, history: readonly Line[]): LineModel[] {
  return history
    .map((line) => {
      const { id, time, cause, from, to } = line;
      const part = history.filter((each) => each.id === id).indexOf(line);
      const temporary = from !== to && !PERMANENT_CAUSES.includes(cause) && cause !== "conversationEnded";
      return {
        key: `${id} ${part}`,
        id: (part === 0 && id) || null,
        cause: t(`cause.${cause}`),
        date: dateOf(time),
        shift: isNpc(person) ? shiftModel(from, to, { from: false, to: temporary }) : null,
        note: noteOn(person, id),
      };
    })
    .reverse();
}

export function historyModel(person: Person, stored: Stored, subject: string): HistoryModel {
  requireReadable(stored, [subject]);
  const { holder } = stored;
  const { attitude, history } = settle(holder, subject, moment());
  return {
    subject,
    origin: holder.npc ? originModel(holder, subject, attitude.permanent !== null) : null,
    marks: holder.npc && moment().rules.winOver ? marksModel(attitude.marks) : null,
    days: daysModel(holder, subject),
    score: attitude.chemistry,
    feeling: attitude.chemistry === null ? null : chemistryModel(attitude.chemistry),
    lines: linesModel(person, history),
    undo: undoText(holder, subject),
  };
}

export function historyActions(npc: Person): Record<string, Action> {
  const onRelation =
    (work: (subject: string, control: Control) => unknown): Action =>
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
    note: (control) => saveNote(npc, dataAt(control, "change"), control.value),
    undo: onRelation((subject) => undoLatest(npc, subject)),
    copyToward: onRelation(async (subject) => {
      const other = await pickPerson(t("why.copyToward"), (person) => person !== npc && keyOf(person) !== subject);
      return other && planCopy(npc, subjectKey(other), npc, subject, true).run?.();
    }),
    copyToNpc: onRelation(async (subject) => {
      const other = await pickPerson(t("why.copyToNpc"), (person) => person !== npc && isNpc(person));
      return other && planCopy(other, subject, npc, subject, true).run?.();
    }),
  };
}
