// The card of a deed, of downtime or of the end of an encounter, which only GMs are sent.
import template from "../../../templates/chat-cards/deed.hbs";
import { ruleSetOf } from "../../host/rule-set.ts";
import { t } from "../../host/text.ts";
import { reportFailures } from "../../store/commit/bulk.ts";
import { finishChange, isCutShort } from "../../store/commit/finish.ts";
import { keyOf } from "../../store/flags/documents.ts";
import { hasPartInForce, standsOnAny, statusOn } from "../../store/undo/status.ts";
import type { UndoTarget } from "../../store/undo/targets.ts";
import type { Message, Notice } from "../../world/chat/card-data.ts";
import { delayedEffectsOf } from "../../world/deeds/delayed-effects.ts";
import { aliasAt } from "../../world/people/aliases.ts";
import { personAt } from "../../world/people/people.ts";
import { nameAt } from "../../world/visibility/names.ts";
import { type ShiftModel, shiftModel } from "../attitudes/degrees.ts";
import { askAndUndo, redoWithProgress, wholeChange } from "../changes/ask-undo.ts";
import { reasonActions, type ReasonModel, reasonModel } from "../changes/reasons.ts";
import { redoModel, type UndoModel, undoModel } from "../changes/undo.ts";
import { newsActions, type NewsModel, newsModel } from "../news/list-item.ts";
import { type Likeness, likenessAt } from "../parts/likeness.ts";
import { type SentenceModel, sentenceModel } from "../parts/sentence.ts";
import { type UncountedModel, uncountedModels } from "../points/uncounted.ts";
import { View } from "../view/view.ts";
import { cardStateOf } from "./card-state.ts";
import { type WornModel, wornModel } from "./worn.ts";

interface DeedCardModel {
  heading: string;
  caption: string;
  /** The aliases that were worn. */
  worn: WornModel[];
  lines: { portrait: Likeness; text: SentenceModel; shift: ShiftModel | undefined; notes: string[] }[];
  uncounted: UncountedModel[];
  news: NewsModel[];
  status: string | null;
  change: ReasonModel | null;
  undo: UndoModel | null;
  redo: UndoModel | null;
  canFinish: boolean;
}

type Report = Extract<Notice, { lines: unknown }>;

function titlesOf(notice: Report, reason: string | undefined): Pick<DeedCardModel, "heading" | "caption"> {
  if (notice.type === "deed") return { heading: reason || notice.text, caption: t("deed.by", { doers: notice.doers }) };
  if (notice.type === "encounter")
    return { heading: reason || t("influence.title"), caption: t("influence.lasted", { count: notice.rounds }) };
  return { heading: t("downtime.heading", { count: notice.days }), caption: t("downtime.caption") };
}

export function createDeedCard(message: Message, notice: Report): View {
  const { id, lines } = notice;
  const aliasKeys = notice.type === "deed" ? (notice.aliases ?? []) : lines.flatMap(({ alias }) => alias ?? []);

  /** The deed as an Undo target, on just the documents where it still stands. Its news may stand when it does nowhere. */
  function findUndoTarget(whole = wholeChange(id)): UndoTarget | null {
    if (!whole || !hasPartInForce(id, whole.docs)) return null;
    const docs = whole.docs.filter((doc) => standsOnAny(id, [doc]));
    return docs.length > 0 ? { ...whole, docs } : whole;
  }

  function statusText(whole: UndoTarget | null, undoTarget: UndoTarget | null): string | null {
    if (isCutShort(id)) return t("status.unfinished");
    if (!whole?.docs.some((doc) => statusOn(doc, id) === "undone")) return null;
    return t(undoTarget ? "status.partlyUndone" : "card.undone");
  }

  function model(): DeedCardModel {
    const whole = wholeChange(id);
    const undoTarget = findUndoTarget(whole);
    // Until a deed is finished, those whom it names and their followers may not have moved.
    const storedKeys = new Set(whole?.docs.map(keyOf));

    const trueLines = isCutShort(id)
      ? lines.filter(({ key, shift, notes }) => (shift ?? notes) && storedKeys.has(key))
      : lines;
    return {
      ...titlesOf(notice, whole?.reason),
      worn: [...new Set(aliasKeys)].flatMap((key) => aliasAt(key) ?? []).map(wornModel),
      lines: trueLines.map(({ key, text, shift, notes = [] }) => ({
        notes,
        portrait: likenessAt(key),
        // A line is stored as text, so its name opens a page only until that person or faction is renamed.
        text: sentenceModel((naming) => text.replace(nameAt(key), () => naming(key))),
        shift: shift && shiftModel(...shift, ruleSetOf(notice)),
      })),
      uncounted: uncountedModels(id, whole?.docs ?? []),
      news: delayedEffectsOf(id).map(newsModel),
      status: statusText(whole, undoTarget),
      change: reasonModel(undoTarget),
      undo: undoModel(undoTarget, null),
      redo: redoModel(whole),
      canFinish: isCutShort(id),
    };
  }

  return new View({
    template,
    interaction: cardStateOf(message).interaction,
    clock: delayedEffectsOf(id).length > 0,
    people: () => lines.map(({ key }) => personAt(key)),
    model,
    actions: {
      ...newsActions,
      ...reasonActions(() => findUndoTarget()?.doc),
      undo: () => askAndUndo(wholeChange(id)),
      redo: () => redoWithProgress(wholeChange(id)),
      finish: async () => reportFailures(await finishChange(id)),
    },
  });
}
