// The dialog for a deed: who did it, the sentence that tells it, its effects, how the news spreads, and a preview of
// all that will move.
import template from "../../../templates/deed-dialog/dialog.hbs";
import { errorText, t } from "../../host/text.ts";
import { unlessRefused } from "../../rules/basics/refusal.ts";
import { reportFailures } from "../../store/commit/bulk.ts";
import { isCutShort } from "../../store/commit/finish.ts";
import { requireGm } from "../../store/commit/permission.ts";
import { keyOf } from "../../store/flags/documents.ts";
import { documentsChangedBy, standsOnAny } from "../../store/undo/status.ts";
import { recordDeed, wouldFinishEarlier } from "../../world/deeds/record.ts";
import { targetedNpcs } from "../../world/people/lists.ts";
import { isListedNpc } from "../../world/people/roles.ts";
import { lastBulkChangeOf, LastChangeBar, type LastChangeModel } from "../changes/last-change.ts";
import { type EditPlan, planOrRefusal } from "../changes/plans.ts";
import { acceptDrops, type DragPayload } from "../drag-and-drop/drop-zone.ts";
import { numberIn } from "../fields/fields.ts";
import type { Delay } from "../news/delay.ts";
import { typedAward } from "../points/sizes.ts";
import { type Control, dataAt, type ViewAction } from "../view/control.ts";
import { Pager } from "../view/pager.ts";
import { View } from "../view/view.ts";
import { openWindow } from "../view/window.ts";
import { type DoersModel, doersModel, type OfferModel, offerModel, smallestEffect } from "./choices.ts";
import { copyDeedLink } from "./copy.ts";
import { DeedDraft, type SuggestedEffect } from "./draft.ts";
import { chosenAward, type DeedEffectModel, deedEffectModel } from "./effect.ts";
import { type DeedPreview, type MoveGroupModel, moveGroupModel, previewDeed } from "./preview.ts";
import { type Named, TargetSearch, targetsInDrop } from "./targets.ts";

const MAX_SEARCH_RESULTS = 12;
const FIRST_PAGE_SIZE = 10;
const PAGE_SIZE = 50;

interface DeedModel extends Pick<DeedDraft, "text" | "shared"> {
  doers: DoersModel;
  search: string;
  found: (OfferModel & { isDefault: boolean })[];
  effects: DeedEffectModel[];
  suggestions: DeedEffectModel[];
  moreSuggestions: string | null;
  heading: string;
  hasPreview: boolean;
  points: DeedPreview["points"];
  moving: MoveGroupModel[];
  more: string | null;
  problems: string[];
  off: boolean;
  last: LastChangeModel | null;
}

interface Consequences {
  suggested: SuggestedEffect[];
  preview: DeedPreview;
}

function consequencesOf(draft: DeedDraft): Consequences {
  const { suggested } = draft;
  const preview = unlessRefused(
    () => previewDeed(draft.deed(suggested)),
    (refusal) => ({ points: [], moving: [], movedKeys: [], problems: [errorText(refusal)] }),
  );
  return { suggested, preview };
}

function previewHeading({ chosen, hasEffect, text }: DeedDraft, { movedKeys, points }: DeedPreview): string {
  if (movedKeys.length > 0) return t("deed.moving", { count: movedKeys.length });
  if (points.length > 0) return t("deed.preview");
  if (chosen.length === 0) return text.trim() && t("deed.onlyChronicle");
  return t(hasEffect ? "deed.nobody" : "deed.chooseSteps");
}

function acceptDroppedTargets(view: View, add: (key: string) => void): void {
  function plan(payload: DragPayload): EditPlan {
    const dropped = payload && targetsInDrop(payload);
    if (dropped?.length === 0) return { text: t("board.noNpcs") };
    return { text: t("deed.dropHere"), run: async () => dropped?.map(keyOf).forEach(add) };
  }
  acceptDrops(
    view.root,
    (_over, payload) => ({ element: view.root, ...planOrRefusal(() => plan(payload)) }),
    (work) => view.run(work),
  );
}

/** The last draft that was opened and not recorded. It comes back when the dialog is opened again. */
let unfinished: DeedDraft | null = null;
/** The draft in the dialog, while that is open. */
let shown: DeedDraft | null = null;

/** Tells whether a draft's deed was cut short and has been finished since, as it can be from its card. */
const isFinishedSince = ({ cutShortId: id }: DeedDraft): boolean =>
  id !== null && !isCutShort(id) && standsOnAny(id, documentsChangedBy(id));

function createDeedView(draft: DeedDraft, close: () => void): View {
  const targets = new TargetSearch();
  const lastChange = new LastChangeBar();
  const rows = new Pager(FIRST_PAGE_SIZE, PAGE_SIZE);
  const suggestionRows = new Pager(FIRST_PAGE_SIZE, PAGE_SIZE);
  let search = "";
  /** Kept until the effects or the world change, so that typing the sentence or a search does not work it out again. */
  let consequences: Consequences | null = null;

  /** Finds whom the sentence names, and makes the characters that it starts with its doers, unless the GM has chosen those. */
  function readSentence(): Named {
    const named = targets.namedIn(draft.text);
    if (named.doers.join() !== draft.namedDoers.join()) consequences = null;
    draft.namedDoers = named.doers;
    return named;
  }

  function model(): DeedModel {
    const named = readSentence();
    consequences ??= consequencesOf(draft);
    const { suggested, preview } = consequences;
    // The preview starts from where people stand now, so it would show those who have moved as moving again.
    const finishes = wouldFinishEarlier(draft);
    const moving = rows.page(finishes ? [] : preview.moving);
    const suggestions = suggestionRows.page(suggested);
    const { text, shared, chosen } = draft;
    const last = lastChange.model();
    return {
      text,
      shared,
      doers: doersModel(draft, named),
      search,
      found: targets
        .find(search, named.targets)
        .slice(0, MAX_SEARCH_RESULTS)
        .map((choice, index) => ({
          ...offerModel(choice, draft, named),
          isDefault: index === 0 && search.trim() !== "",
        })),
      effects: chosen.map(deedEffectModel),
      suggestions: suggestions.rows.map(deedEffectModel),
      moreSuggestions: suggestions.more,
      heading: finishes ? t("status.unfinished") : previewHeading(draft, preview),
      hasPreview: finishes || preview.movedKeys.length + preview.points.length > 0,
      points: finishes ? [] : preview.points,
      moving: moving.rows.map(moveGroupModel),
      more: moving.more,
      problems: finishes ? [t("deed.cutShort")] : preview.problems,
      // While the bar offers to finish the deed, that is the one way to go on.
      off: lastChange.busy || last?.canFinish === true,
      last,
    };
  }

  /**
   * Closes the dialog once the deed is recorded. It stays open if a write failed, so that the deed can be finished or
   * undone.
   */
  function closeIfRecorded(): void {
    if (!lastChange.last?.undoTarget || lastChange.last.unfinished) return;
    reportFailures({ problems: lastChange.last.problems ?? [] });
    if (unfinished === draft) unfinished = null;
    close();
  }

  const editAction =
    (edit: (who: string, control: Control) => unknown): ViewAction =>
    (control) => {
      consequences = null;
      edit(dataAt(control, "who"), control);
    };

  const view: View = new View({
    template,
    stale(person) {
      consequences = null;
      if (!person) targets.forget();
      if (!lastChange.busy && isFinishedSince(draft)) close();
    },
    model,
    actions: {
      text: ({ value }) => Object.assign(draft, { text: value, cutShortId: null }),
      shared: ({ checked }) => (draft.shared = checked),
      search: ({ value }) => (search = value),
      wholeParty: editAction(() => draft.chooseDoers([])),
      doer: editAction((_who, { value }) => draft.toggleDoer(value)),
      toggle: editAction((who) => {
        if (draft.has(who) && !search) draft.remove(who);
        else draft.add(who);
        search = "";
      }),
      pick: editAction((who, { value }) => {
        draft.add(who);
        draft.edit(who, () => smallestEffect(who, Number(value)));
        search = "";
      }),
      remove: editAction((who) => draft.remove(who)),
      step: editAction((who, { value }) => draft.edit(who, ({ steps }) => ({ steps: (steps ?? 0) + Number(value) }))),
      size: editAction((who, { value }) => draft.edit(who, (effect) => ({ award: chosenAward(effect, value) }))),
      points: editAction((who, control) => {
        const points = numberIn(control, "points");
        draft.edit(who, ({ award }) => ({ award: points ? typedAward(points, award) : undefined }));
      }),
      delay: editAction((who, { value }) => draft.edit(who, () => ({ delay: value as Delay }))),
      keep: editAction((who, { checked }) => draft.edit(who, () => ({ kept: checked }))),
      more: () => rows.more(),
      moreSuggestions: () => suggestionRows.more(),
      copy: () => copyDeedLink(draft),
      record() {
        const deed = draft.deed();
        if (draft.unsettled.length > 0) view.focusFirst(".aff-unsettled");
        draft.requireSteps();
        if (!deed.text.trim()) view.focusFirst("[data-affinity=text]");
        return lastChange.run(view, async () => {
          const result = await recordDeed(deed);
          if (result.isUnfinished) draft.cutShortId = result.id;
          return lastBulkChangeOf(result);
        });
      },
      ...lastChange.actions(() => view),
    },
    after: closeIfRecorded,
  });
  view.root.classList.add("aff-deed");
  acceptDroppedTargets(view, (key) => {
    consequences = null;
    draft.add(key);
  });
  return view;
}

function draftFor(text: string): DeedDraft {
  if (shown && !(text && shown.text.trim())) return Object.assign(shown, text && { text });
  if (!text && unfinished?.text.trim() && !isFinishedSince(unfinished)) return unfinished;
  const draft = Object.assign(new DeedDraft(), { text });
  for (const npc of targetedNpcs().filter(isListedNpc)) draft.add(keyOf(npc));
  return draft;
}

export async function openDeedDraft(draft: DeedDraft): Promise<View | undefined> {
  requireGm();
  // A prepared deed is not kept: it is still on its page, and would come back with that link's id prefix.
  if (!draft.idPrefix) unfinished = draft;
  let view: View | undefined;
  await openWindow({
    id: "deed",
    title: t("deed.title"),
    width: 660,
    height: 680,
    isDialog: true,
    create(close) {
      shown = draft;
      view = createDeedView(draft, close);
      return view;
    },
    onClose: () => (shown = null),
  });
  return view;
}

/**
 * Opens the deed dialog. A sentence goes to the deed that is open, if that has none yet, and otherwise starts a new deed,
 * whose first effects are on the NPCs who are targeted. Without a sentence, an open or unfinished deed comes back.
 */
export async function openDeedDialog(text = ""): Promise<void> {
  const view = await openDeedDraft(draftFor(text));
  if (text) view?.focusFirst("[data-affinity=search]");
}
