// The editor's "because…" field. A reason that is typed before a change is saved with it. One that is typed afterwards
// is added to the latest change. A line under the field says which change that is.
import { notify } from "../../host/notify.ts";
import { enqueue } from "../../host/queue.ts";
import { ruleSetOf } from "../../host/rule-set.ts";
import { degreeName, t } from "../../host/text.ts";
import { movesBySubject, narrowed, netMove } from "../../rules/log/entry.ts";
import { type Change, validateReason } from "../../store/commit/commit.ts";
import { keyOf } from "../../store/flags/documents.ts";
import type { LoadedDocument } from "../../store/load.ts";
import type { UndoTarget } from "../../store/undo/targets.ts";
import { DEFAULT, PARTY, subjectsOf } from "../../world/attitudes/toward.ts";
import { causeText } from "../../world/history/change-text.ts";
import { latestReasons } from "../../world/history/history.ts";
import { type Beside, saveReason, shareReason } from "../../world/history/reasons.ts";
import { documentAt } from "../../world/people/people.ts";
import { nameAt, peopleText } from "../../world/visibility/names.ts";
import { type HistoryLineModel, historyLineModel } from "../changes/history-line.ts";
import type { MenuItemModel } from "../parts/menu.ts";
import type { ViewAction } from "../view/control.ts";
import { keepText, keptText } from "../view/drafts.ts";
import { counterpartOf } from "./both-ways.ts";
import { type EditorState, latestChangeIn, pendingWrites, wasMadeHere } from "./state.ts";

const MAX_REASONS = 3;

export interface ReasonFieldModel {
  text: string;
  /** Where the reason goes: with Enter, if that can add it to the latest change, and with the next click. */
  notes: string[];
  /** The label of the button that Enter presses, to add the reason to the latest change. It is null until one is typed. */
  add: string | null;
  /** The latest changes that have reasons. */
  reasons: HistoryLineModel[];
  /** Whether each shows its steps. For the party none does, since one change may move each member differently. */
  showsSteps: boolean;
}

/** What has been typed and not yet stored stays with its relation, when the editor shows another and after a reload. */
const draftName = ({ npc, toward }: EditorState): string => `reason ${keyOf(npc)} ${toward}`;
const typedReason = (state: EditorState): string => keptText(draftName(state));
export const typeReason = (state: EditorState, text: string): void => keepText(draftName(state), text);

/** Whether a typed reason can be added to a change. It replaces a reason only on a change just made in this editor. */
const canTakeReason = (state: EditorState, latest: UndoTarget | null): latest is UndoTarget =>
  latest !== null && (latest.reason === "" || wasMadeHere(state, latest));

function towardText({ toward }: EditorState): string {
  if (toward === DEFAULT) return t("editor.anyoneElse");
  return toward === PARTY ? t("common.theParty") : nameAt(toward);
}

/** Names as much of a change as the editor shows, such as "Hostile toward Aria (Set by the GM)". */
function changeTextIn(state: EditorState, { entry, scope }: UndoTarget): string {
  const moves = movesBySubject(scope ? narrowed(entry, scope) : entry);
  const subjects = [...moves.keys()].filter((subject) => subject !== null);
  const [degree, another] = new Set([...moves.values()].map((each) => netMove(entry, each)?.to));
  const words = { cause: causeText(entry), subject: subjects.length > 0 ? peopleText(subjects) : towardText(state) };
  if (!degree || another) return t("editor.change", words);
  return t("editor.changeTo", { ...words, degree: degreeName(degree, ruleSetOf(entry)) });
}

export function reasonFieldModel(
  state: EditorState,
  loaded: LoadedDocument,
  latest: UndoTarget | null,
): ReasonFieldModel {
  const text = typedReason(state);
  const subject = towardText(state);
  const change = canTakeReason(state, latest) && changeTextIn(state, latest);
  const waits = t("editor.reasonWaits", { subject });
  const add = change ? t("editor.addReason", { change }) : waits;
  return {
    text,
    notes: change
      ? [t(latest.reason ? "editor.enterReplaces" : "editor.enterAdds", { change }), t("editor.orNext", { subject })]
      : [waits],
    add: text.trim() ? add : null,
    reasons: latestReasons(state.npc, loaded, subjectsOf(state.toward), MAX_REASONS).map(historyLineModel),
    showsSteps: state.toward !== PARTY,
  };
}

/** Builds the menu's item that shares a listed reason with the party, or stops sharing it. */
export function shareItem({ doc, id, toward, reason, shared }: HistoryLineModel): MenuItemModel | null {
  if (!id) return null;
  const value = [doc, id, toward].join(" ");
  return shared
    ? { action: "unshare", value, icon: "eye-slash", text: t("editor.unshare", { reason }), hint: t("why.shared") }
    : { action: "share", value, icon: "share", text: t("editor.share", { reason }), hint: t("why.share") };
}

/** Makes the action of those items. */
export const shareAction =
  ({ npc }: EditorState, shared: boolean): ViewAction =>
  ({ value }) => {
    const [doc = "", id = "", toward = DEFAULT] = value.split(" ");
    return shareReason(documentAt(doc) ?? npc, id, shared, [toward === DEFAULT ? null : toward]);
  };

/**
 * Runs work with the typed reason. The reason leaves the field at once, so that a second click on a slow connection
 * does not take it too. It comes back if the work fails, or says that it had no use for it.
 */
async function withTypedReason<T>(
  state: EditorState,
  work: (reason: string) => Promise<[T, isUsed: boolean]>,
): Promise<T> {
  const typed = typedReason(state);
  const reason = validateReason(typed);
  typeReason(state, "");
  let isUsed = false;
  try {
    const [result, used] = await work(reason);
    isUsed = used;
    return result;
  } finally {
    if (!isUsed && typed) typeReason(state, `${typed} ${typedReason(state)}`.trim());
  }
}

/** Gives a reason to a change. If that was made elsewhere, such as by an import, only what the editor shows gets it. */
async function giveReason(state: EditorState, target: UndoTarget, reason: string): Promise<void> {
  const beside: Beside = state.toward === DEFAULT ? [null] : subjectsOf(state.toward);
  const counterpart = counterpartOf(state, target.entry.id);
  await saveReason(target.doc, target.entry.id, reason, wasMadeHere(state, target) ? undefined : beside);
  if (counterpart) await saveReason(counterpart.doc, counterpart.entry.id, reason, [keyOf(state.npc)]);
}

/** Adds the typed reason to the latest change, once that is stored, if `accepts` does. It resolves to whether it did. */
const addReasonIf = (state: EditorState, accepts: (latest: UndoTarget) => boolean): Promise<boolean> =>
  withTypedReason(state, async (reason) => {
    await pendingWrites(state);
    const latest = latestChangeIn(state);
    if (!reason || !latest || !accepts(latest)) return [false, false];
    await giveReason(state, latest, reason);
    return [true, true];
  });

/** Adds the typed reason to the latest change. If that cannot take it, the reason waits for the next change. */
export async function addReasonToLatest(state: EditorState): Promise<void> {
  if (!(await addReasonIf(state, (latest) => canTakeReason(state, latest))))
    notify("info", t("editor.reasonWaits", { subject: towardText(state) }));
}

/**
 * Deals with a reason that is left in the field when the editor closes, or turns to another subject. It is added to a
 * change that was just made here without one, and otherwise waits until its relation is opened again.
 */
export async function leaveReason(state: EditorState): Promise<void> {
  if (typedReason(state).trim()) await addReasonIf(state, (latest) => wasMadeHere(state, latest) && !latest.reason);
}

/**
 * Call it when a drag from the editor has ended. If the drop changed the editor's own relation, whose latest change was
 * `before` until then, that change takes the typed reason as a click's would.
 */
export async function addReasonToDrop(state: EditorState, before: string | undefined): Promise<void> {
  await enqueue(keyOf(state.npc), async () => undefined);
  const dropped = latestChangeIn(state)?.entry;
  if (dropped && dropped.id !== before && !dropped.roll)
    await addReasonIf(state, ({ entry, reason }) => entry.id === dropped.id && !reason);
}

/** Runs a commit that stores the typed reason with its change. */
export const commitWithReason = (state: EditorState, change: (reason: string) => Promise<Change>): Promise<Change> =>
  withTypedReason(state, async (reason) => {
    const committed = await change(reason);
    return [committed, committed.changed];
  });

/** Wraps an action that takes no reason. If the action makes a change, the typed reason is added to it afterwards. */
export const attachReasonAfter =
  (editor: EditorState, action: ViewAction): ViewAction =>
  (control, event) => {
    const state = { ...editor };
    return withTypedReason(state, async (reason) => {
      const before = latestChangeIn(state)?.entry.id;
      const result = await action(control, event);
      const after = latestChangeIn(state);
      const isNew = after !== null && after.entry.id !== before;
      if (isNew) state.made.set(after.entry.id, state.toward);
      if (isNew && reason) await giveReason(state, after, reason);
      return [result, isNew];
    });
  };
