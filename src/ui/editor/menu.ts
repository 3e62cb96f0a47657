// The editor's one menu, which holds all that a GM needs less often than the scale.
import { t } from "../../host/text.ts";
import { isLocked } from "../../store/commit/permission.ts";
import { type AffinityDocument, isActor, keyOf } from "../../store/flags/documents.ts";
import { DEFAULT, isOnePerson, PARTY } from "../../world/attitudes/toward.ts";
import { aliasAt, keyBehind } from "../../world/people/aliases.ts";
import { personOrFactionAt } from "../../world/people/people.ts";
import type { AttitudeSummary } from "../../world/summaries/attitude-summary.ts";
import { nameOf } from "../../world/visibility/names.ts";
import { stepButton } from "../attitudes/step-buttons.ts";
import type { HistoryLineModel } from "../changes/history-line.ts";
import { type MenuItemModel, type MenuModel, menuModel } from "../parts/menu.ts";
import { aliasItems } from "./aliases.ts";
import type { PlayerKnowledgeModel } from "./player-knowledge.ts";
import { promiseItems } from "./promises.ts";
import { shareItem } from "./reason.ts";
import type { EditorState } from "./state.ts";

interface MenuContents {
  attitude: AttitudeSummary;
  /** The rolls that have no button of their own. */
  rolls: MenuItemModel[];
  playerKnowledge: PlayerKnowledgeModel | null;
  reasons: HistoryLineModel[];
}

/** The scale gives the whole party one attitude. A step moves each of them from where they stand. */
function stepItem(state: EditorState, { temporary }: AttitudeSummary, steps: -1 | 1): MenuItemModel {
  const { text, off } = stepButton(state, temporary, steps);
  const icon = steps < 0 ? "minus" : "plus";
  return { action: "step", value: String(steps), icon, text, hint: t("editor.stepHint"), off };
}

/** Someone in a compendium cannot be found by their key, and so gets no item. */
function visitItem(doc: AffinityDocument | null): MenuItemModel | null {
  if (!doc || doc.pack) return null;
  const text = t("board.open", { name: nameOf(doc) });
  return { action: "visit", value: keyOf(doc), icon: isActor(doc) ? "address-card" : "shield-halved", text };
}

function changeItems(state: EditorState, { attitude, rolls }: MenuContents): MenuItemModel[] {
  const steps = state.toward === PARTY ? [stepItem(state, attitude, 1), stepItem(state, attitude, -1)] : [];
  const clear = { action: "unset", icon: "eraser", text: t("editor.unset"), off: attitude.follows };
  const canClear = state.toward === DEFAULT || !isActor(state.npc);
  return [...steps, ...rolls, ...(canClear ? [clear] : [])];
}

function tellItems({ playerKnowledge }: MenuContents): MenuItemModel[] {
  if (!playerKnowledge) return [];
  const { truth } = playerKnowledge;
  const choose = { action: "chooseTelling", icon: "comment-dots" };
  if (!truth) return [{ ...choose, text: t("reading.tellAny") }];
  return [
    { action: "tell", value: truth.value, icon: "eye", text: t("reading.tell"), hint: truth.label },
    { ...choose, text: t("reading.tellOther") },
  ];
}

export function editorMenu(state: EditorState, contents: MenuContents): MenuModel {
  const { npc, toward } = state;
  const isOneSubject = isOnePerson(toward);
  const writes = [
    changeItems(state, contents),
    aliasItems(state),
    promiseItems(state),
    [...tellItems(contents), ...contents.reasons.map(shareItem)],
  ];
  return menuModel(t("editor.menu"), ...(isLocked(npc) ? [] : writes), [
    isOneSubject && isActor(npc) && { action: "history", icon: "clock-rotate-left", text: t("person.history") },
    visitItem(npc),
    isOneSubject && visitItem(personOrFactionAt(keyBehind(toward))),
    !aliasAt(toward) && { action: "copy", icon: "copy", text: t("journal.copy") },
  ]);
}
