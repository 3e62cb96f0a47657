// Lists chronicle items under their days. Each opens to show whom it changed, with a row for each. The Chronicle tab,
// a faction's page and the archive all use it.
import { dequal } from "dequal";
import { groupBy } from "../../../host/lists.ts";
import { ruleSet, ruleSetOf } from "../../../host/rule-set.ts";
import { listText, shortListText, t } from "../../../host/text.ts";
import type { Cause } from "../../../rules/basics/causes.ts";
import { dayOf } from "../../../rules/engine/standing.ts";
import { isCutShort } from "../../../store/commit/finish.ts";
import { hasOldValues } from "../../../store/commit/undoable.ts";
import { type AffinityDocument, keyOf } from "../../../store/flags/documents.ts";
import { unlessUnreadable } from "../../../store/load.ts";
import type { EntryHeader } from "../../../store/log/headers.ts";
import { type UndoTarget, undoTargetFor, undoTargetOnDocument } from "../../../store/undo/targets.ts";
import { targetsBackTo } from "../../../world/chronicle/back-to.ts";
import type { ChronicleItem } from "../../../world/chronicle/chronicle.ts";
import {
  headersOfChanged,
  itemStatus,
  type Movement,
  movementsOn,
  recordLinesOn,
  relationReasonLines,
  stillStands,
  wordMovement,
} from "../../../world/chronicle/item.ts";
import { dateOf, dayName, daysAgoText } from "../../../world/clock/calendar.ts";
import { rulesContext } from "../../../world/clock/rules-context.ts";
import { delayedEffectsOf } from "../../../world/deeds/delayed-effects.ts";
import { causeText } from "../../../world/history/change-text.ts";
import { storyAt } from "../../../world/people/people.ts";
import { byPeriod, type Period } from "../../../world/sessions/periods.ts";
import { isFoldedAway } from "../../../world/sessions/prep.ts";
import { nameAt, type Naming } from "../../../world/visibility/names.ts";
import { type ChartModel, chartModel, pointsChartModel } from "../../attitudes/chart.ts";
import { type ShiftModel, shiftModel } from "../../attitudes/degrees.ts";
import { askAndUndo, askAndUndoAll, redoWithProgress } from "../../changes/ask-undo.ts";
import { changeStatusText } from "../../changes/history-line.ts";
import { reasonActions, type ReasonModel, reasonModel } from "../../changes/reasons.ts";
import { redoModel, type UndoModel, undoModel } from "../../changes/undo.ts";
import { newsActions, type NewsModel, newsModel } from "../../news/list-item.ts";
import { type Likeness, likenessAt } from "../../parts/likeness.ts";
import { type SentenceModel, sentenceModel, withoutPages } from "../../parts/sentence.ts";
import { type UncountedModel, uncountedModels } from "../../points/uncounted.ts";
import { type Control, dataAt, type ViewAction } from "../../view/control.ts";
import { Pager } from "../../view/pager.ts";
import { openRecap } from "./recap.ts";
import { type SessionHeadingModel, sessionHeadingModel } from "./session-heading.ts";

const FIRST_PAGE_SIZE = 12;
const PAGE_SIZE = 50;
const MAX_NOTES = 12;
const ICONS: Partial<Record<Cause, string>> = {
  deed: "feather-pointed",
  word: "envelope-open",
  downtime: "mug-hot",
  points: "medal",
  encounterEnded: "champagne-glasses",
};

/** A change to more documents than this is headed by its cause, without looking at what it stored on each. */
const MAX_TOLD_DOCUMENTS = 12;

interface RowModel {
  key: string;
  portrait: Likeness;
  whom: SentenceModel;
  /** What else the change stored there, such as a line of the dossier. */
  notes: string[];
  shift: ShiftModel | null;
  status: string | null;
  /** The relations that can be charted. */
  charts: { value: string; name: string; open: boolean }[];
  /** The chart that is open: the attitude, and the points if there is a track. */
  chart: ChartModel[];
}

interface ChronicleItemModel {
  id: string;
  /** The key of the document whose log entry Undo and the reason field act on. */
  doc: string;
  /** Whom it changed. It is null for a crowd, and for a change to the world. */
  portrait: Likeness | null;
  /** What marks a deed, its news, downtime, points or an encounter. */
  icon: string | undefined;
  /** What stands in for a portrait. */
  standIn: string;
  /** The reason, or what it stored or, for a change to several people, the cause. If it is empty, `whom` heads the line. */
  headline: string;
  /** The cause, unless that is the headline. */
  cause: string;
  whom: SentenceModel | null;
  /** What a screen reader calls the button that opens the line. */
  label: string;
  shift: ShiftModel | null;
  status: string | null;
  /** Nothing of it is in force, so its line is struck through. */
  isVoid: boolean;
  undo: UndoModel | null;
  redo: UndoModel | null;
  opened: {
    date: string;
    change: ReasonModel | null;
    rows: RowModel[];
    news: NewsModel[];
    uncounted: UncountedModel[];
    canGoBack: boolean;
    more: string | null;
  } | null;
}

interface DayModel {
  key: string;
  /** The heading of the session that starts here, if one does. */
  heading: SessionHeadingModel | null;
  name: string;
  ago: string;
  items: ChronicleItemModel[];
}

/** The model of board/chronicle-tab/list.hbs. */
export interface ChronicleListModel {
  days: DayModel[];
  more: string | null;
  bookkeeping: { isShown: boolean; count: number };
  /** The list is empty only because its bookkeeping is hidden. */
  isAllHidden: boolean;
}

interface OpenedItem {
  rows: Pager;
  /** The relation whose chart is shown, as the holder's key and the subject's with a space between. */
  chart: string | null;
}

/** Gives a sentence as a list shows it: with names that open their pages, or without. */
type SentenceFilter = (sentence: SentenceModel) => SentenceModel;

const shiftModelOf = ({ move, ...origin }: Movement): ShiftModel | null =>
  move && shiftModel(move.from, move.to, ruleSetOf(origin), { from: false, to: move.temporary === true });

/** Gives the key of whom a movement is about. */
const keyMovedBy = ({ about, doc }: Movement): string => about[0] ?? keyOf(doc);

function rowModel(movement: Movement, notes: string[], openChart: string | null, shown: SentenceFilter): RowModel {
  const { doc, subjects, move, status } = movement;
  const chartable = move ? subjects.filter((subject): subject is string => Boolean(subject)) : [];
  const charts = chartable.map((subject) => {
    const value = `${keyOf(doc)} ${subject}`;
    return { value, subject, name: nameAt(subject), open: value === openChart };
  });
  const subject = charts.find(({ open }) => open)?.subject;
  return {
    key: `${keyOf(doc)} ${subjects[0]}`,
    portrait: likenessAt(keyMovedBy(movement)),
    whom: shown(sentenceModel((naming) => wordMovement(movement, naming))),
    notes,
    shift: shiftModelOf(movement),
    status: changeStatusText(status),
    charts,
    chart: subject
      ? [chartModel, pointsChartModel].flatMap((draw) => unlessUnreadable(() => draw(doc, subject)) ?? [])
      : [],
  };
}

/**
 * Says what a change stored, such as "Has met Marta", if that is the same on all its documents. It is empty for prep
 * that stored several things, of which none would stand for the rest.
 */
function storedText(headers: readonly EntryHeader[]): string {
  if (headers.length > MAX_TOLD_DOCUMENTS) return "";
  const [lines = [], ...elsewhere] = headers.map(recordLinesOn);
  const [first = "", ...others] = lines;
  if (elsewhere.some((each) => !dequal(each, lines)) || (others.length > 0 && headers.every(isFoldedAway))) return "";
  return others.length > 0 ? listText([first, t("common.more", { count: others.length })]) : first;
}

function chronicleItemModel(
  item: ChronicleItem,
  opened: OpenedItem | undefined,
  shown: SentenceFilter,
): ChronicleItemModel {
  const { id, time, cause, reason, headers } = item;
  const changed = headersOfChanged(item);
  const status = itemStatus(item);
  const { doc } = headers.find(({ undone }) => !undone) ?? headers[0];
  const undoTarget = undoTargetOnDocument(doc, id);
  const [first, another] = changed[0] ? movementsOn(changed[0]) : [];
  const isAboutOne = changed.length === 1;
  const onlyMovement = isAboutOne && !another ? first : undefined;
  const causeName = causeText(undoTarget?.entry ?? { cause, rules: ruleSet().id });
  const whom = (naming: Naming): string =>
    onlyMovement
      ? wordMovement(onlyMovement, naming)
      : shortListText(changed.map((header) => naming(keyOf(header.doc))));
  const told = reason || storedText(changed.length > 0 ? changed : headers);
  const whole = undoTarget && { ...undoTarget, docs: headers.map((header) => header.doc) };
  const undoable = stillStands(status) ? whole : null;

  function openedModel({ rows, chart }: OpenedItem): ChronicleItemModel["opened"] {
    const page = rows.page(changed);
    const news = cause === "deed" ? delayedEffectsOf(id).map(newsModel) : [];
    return {
      date: dateOf(time),
      change: reasonModel(undoable),
      rows: page.rows.flatMap((header) =>
        movementsOn(header).map((movement, index) => {
          const notes = [...relationReasonLines(id, movement), ...(index === 0 ? recordLinesOn(header) : [])];
          return rowModel(movement, notes.slice(0, MAX_NOTES), chart, shown);
        }),
      ),
      uncounted: uncountedModels(
        id,
        page.rows.map((header) => header.doc),
      ),
      canGoBack: undoable !== null && hasOldValues(undoable.entry),
      news: news.map((piece) => ({ ...piece, effect: shown(piece.effect) })),
      more: page.more,
    };
  }

  return {
    id,
    doc: keyOf(doc),
    portrait: first && isAboutOne ? likenessAt(keyMovedBy(first)) : null,
    icon: ICONS[cause],
    standIn: ICONS[cause] ?? (first ? "users" : "book"),
    headline: told || (isAboutOne ? "" : causeName),
    cause: told || isAboutOne ? causeName : "",
    whom: changed.length > 0 ? shown(sentenceModel(whom)) : null,
    label: t("chronicle.details", { what: reason || causeName }),
    shift: onlyMovement ? shiftModelOf(onlyMovement) : null,
    status: isCutShort(id) ? t("status.unfinished") : changeStatusText(status),
    isVoid: !stillStands(status),
    undo: undoModel(undoable, null),
    redo: headers.some(({ undone }) => undone) ? redoModel(whole) : null,
    opened: opened ? openedModel(opened) : null,
  };
}

/**
 * Remembers how far a list has been paged, which of its items are open and whether it shows bookkeeping, and supplies
 * the list's actions.
 */
export class ChronicleList {
  #pager: Pager;
  readonly #firstPageSize: number;
  readonly #opened = new Map<string, OpenedItem>();
  readonly #shown: SentenceFilter;
  showsBookkeeping = false;

  /**
   * The items that the list was last given, which are what "Undo back to here" reaches. That includes hidden
   * bookkeeping, which would otherwise stand in the way of an earlier change to the same record.
   */
  #items: readonly ChronicleItem[] = [];

  constructor(firstPageSize: number, { namesOpen = true } = {}) {
    this.#shown = namesOpen ? (sentence) => sentence : withoutPages;
    this.#firstPageSize = firstPageSize;
    this.#pager = new Pager(firstPageSize, PAGE_SIZE);
  }

  /** Opens an item, as a click on it does. */
  open(id: string): void {
    this.#opened.set(id, { rows: new Pager(FIRST_PAGE_SIZE, PAGE_SIZE), chart: null });
  }

  resetPaging(): void {
    this.#pager = new Pager(this.#firstPageSize, PAGE_SIZE);
  }

  #dayModels(items: readonly ChronicleItem[], period: Period | null): DayModel[] {
    const context = rulesContext();
    const heading = period && sessionHeadingModel(period);
    const byDay = groupBy(items, ({ time }) => dayOf({ ...context, now: time }));
    return [...byDay].map(([day, ofDay], index) => ({
      key: `${heading?.key ?? ""} ${day}`,
      heading: index === 0 ? heading : null,
      name: dayName(ofDay[0].time),
      ago: daysAgoText(ofDay[0].time),
      items: ofDay.map((item) => chronicleItemModel(item, this.#opened.get(item.id), this.#shown)),
    }));
  }

  /**
   * With `hidesNothing`, bookkeeping is listed whether or not it has been asked for. With `bySession`, the days are
   * under their sessions' headings, and the view needs `sessionActions`.
   */
  model(items: readonly ChronicleItem[], { hidesNothing = false, bySession = false } = {}): ChronicleListModel {
    this.#items = items;
    const story = hidesNothing ? items : items.filter((item) => !item.headers.every(isFoldedAway));
    const listed = this.showsBookkeeping ? items : story;
    const periods: [Period | null, readonly ChronicleItem[]][] = bySession ? byPeriod(listed) : [[null, listed]];
    const { more } = this.#pager.page(listed);
    const days: DayModel[] = [];
    let left = this.#pager.count;
    for (const [period, ofPeriod] of periods) {
      if (left > 0) days.push(...this.#dayModels(ofPeriod.slice(0, left), period));
      left -= ofPeriod.length;
    }
    return {
      days,
      more,
      bookkeeping: { isShown: this.showsBookkeeping, count: items.length - story.length },
      isAllHidden: listed.length === 0 && items.length > 0,
    };
  }

  get actions(): Record<string, ViewAction> {
    const itemIdAt = (control: Control): string => dataAt(control, "item");
    const docAt = (control: Control): AffinityDocument | null => storyAt(dataAt(control, "doc"));
    const targetAt = (control: Control): UndoTarget | null => {
      const doc = docAt(control);
      return doc && undoTargetFor(doc, itemIdAt(control));
    };
    return {
      ...newsActions,
      unfold: (control) => {
        const id = itemIdAt(control);
        if (this.#opened.has(id)) this.#opened.delete(id);
        else this.open(id);
      },
      chart: (control) => {
        const opened = this.#opened.get(itemIdAt(control));
        if (opened) opened.chart = opened.chart === control.value ? null : control.value;
      },
      bookkeeping: ({ checked }) => (this.showsBookkeeping = checked),
      moreRows: (control) => this.#opened.get(itemIdAt(control))?.rows.more(),
      moreLines: () => this.#pager.more(),
      ...reasonActions(docAt),
      undoLine: (control) => askAndUndo(targetAt(control)),
      redoLine: (control) => redoWithProgress(targetAt(control)),
      undoBackToLine: (control) => askAndUndoAll(targetsBackTo(this.#items, itemIdAt(control))),
      recapFrom: (control) => openRecap({ change: itemIdAt(control) }),
    };
  }
}
