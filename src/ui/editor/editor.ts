// The floating editor for a relation, and the actions of its controls. The strip, a person's window, the board and the
// token HUD all open this same editor.
import template from "../../../templates/editor/editor.hbs";
import { runAndReport } from "../../host/notify.ts";
import type { Degree } from "../../rules/basics/degrees.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import type { Command } from "../../rules/engine/reduce.ts";
import { standing } from "../../rules/engine/standing.ts";
import type { Change } from "../../store/commit/commit.ts";
import { type AffinityDocument, isActor, keyOf, type Person } from "../../store/flags/documents.ts";
import { loadState } from "../../store/load.ts";
import { outOfSight, revealLie, winOver } from "../../world/attitudes/follow-ups.ts";
import { commitRelation, type RelationCommands } from "../../world/attitudes/ties.ts";
import { DEFAULT, degreeCommands, stepCommands, subjectsOf, type Toward } from "../../world/attitudes/toward.ts";
import { applyByClick, declineHeldRoll } from "../../world/checks/clicks.ts";
import { type HeldRoll, heldRolls } from "../../world/checks/held-rolls.ts";
import { secondsIn } from "../../world/clock/calendar.ts";
import { rulesContext } from "../../world/clock/rules-context.ts";
import { rollAffinity } from "../../world/first-impressions/first-impressions.ts";
import { documentAt, requirePersonAt } from "../../world/people/people.ts";
import { announceChange } from "../changes/announce.ts";
import { placeActions } from "../changes/ask-undo.ts";
import { toggleShared } from "../changes/reasons.ts";
import { requestAsEdited } from "../chat-cards/card-state.ts";
import { openCheckDialog } from "../check-dialog/dialog.ts";
import { openChemistryDialog } from "../chemistry-dialog/dialog.ts";
import { enableDragging } from "../drag-and-drop/drop-zone.ts";
import { copyAffinityLink } from "../journal-syntax/copy.ts";
import { openers } from "../navigation/openers.ts";
import { dataAt, TEXT_FIELDS, type ViewAction } from "../view/control.ts";
import { Pager } from "../view/pager.ts";
import { View } from "../view/view.ts";
import { FloatingPanel } from "./float.ts";
import { editorModel } from "./model.ts";
import { playerKnowledgeActions } from "./player-knowledge.ts";
import {
  addReasonToLatest,
  attachReasonAfter,
  commitWithReason,
  saveReasonOnClose,
  takeDraftReason,
} from "./reason.ts";
import { type EditorState, latestChangeIn, placeOf } from "./state.ts";

export interface EditorOptions extends Partial<Pick<EditorState, "temporary" | "choosesSubject" | "extra">> {
  /** Called with each change that is made in the editor. */
  onChange?(change: Change): void;
}

/**
 * How many pixels are kept free below the editor for it to grow into. An editor that opens on the whole party needs
 * more, since choosing one character adds that relation's rolls.
 */
const ROOM_FOR_FOLLOW_UPS = 64;
const ROOM_FOR_A_RELATION = 192;

const LIES_ON_FIRST_PAGE = 5;
const LIES_PER_PAGE = 20;

/** At most one editor is open. */
let openPanel: FloatingPanel | null = null;

/** Whether a click sets a temporary degree: the editor is set to Temporary, or Shift is held. */
const isTemporary = (state: EditorState, event: Event): boolean =>
  state.temporary || (event as MouseEvent).shiftKey === true;

/**
 * Makes an action that closes the editor and opens a window. The editor lies above every window, and would cover it.
 */
const closeAndOpen =
  (openWindow: () => Promise<void>): ViewAction =>
  () => {
    openPanel?.close();
    return openWindow();
  };

/** Commits commands to the editor's relation, with the reason that has been typed. */
function commitChange(state: EditorState, commandsFor: RelationCommands, { bothWays } = state): Promise<Change> {
  const { npc, toward } = state;
  return commitWithReason(state, (reason) => commitRelation(npc, toward, commandsFor, { bothWays, reason }));
}

/** Returns the actions that an NPC has and a faction lacks: rolls, and their follow-ups. */
function npcActions(npc: Person, state: EditorState): Record<string, ViewAction> {
  const subject = (): Person => requirePersonAt(state.toward);
  const commitOneWay = (command: Command): Promise<Change> =>
    commitChange(state, () => [command], { ...state, bothWays: false });
  const onHeldRoll =
    (work: (roll: HeldRoll) => Promise<void>): ViewAction =>
    ({ value }) => {
      const roll = heldRolls(keyOf(npc), state.toward).find(({ message }) => message.id === value);
      return roll && work(roll);
    };

  return {
    ...playerKnowledgeActions(npc, state),
    endConversation: () => commitOneWay({ type: "endConversation" }),
    dismissLie: ({ value }) => commitOneWay({ type: "dismissLie", subject: state.toward, lie: value }),
    rollAffinity: attachReasonAfter(state, (_control, event) => {
      if (isTemporary(state, event)) throw new Refusal("alwaysPermanent");
      return rollAffinity(npc, subject());
    }),
    outOfSight: attachReasonAfter(state, () => outOfSight(npc, state.toward)),
    revealLie: attachReasonAfter(state, ({ value }) => revealLie(npc, state.toward, value)),
    winOver: attachReasonAfter(state, () => winOver(npc, state.toward)),
    apply: attachReasonAfter(
      state,
      onHeldRoll(({ message, request }) => applyByClick(message, requestAsEdited(message, request))),
    ),
    decline: onHeldRoll(({ message }) => declineHeldRoll(message)),
    moreLies: () => state.liesPager.more(),
    chemistry: closeAndOpen(() => openChemistryDialog(npc, subject())),
    check: closeAndOpen(() => openCheckDialog([npc], subject())),
    history: closeAndOpen(() => openers.person(npc, state.toward)),
  };
}

function editorActions(state: EditorState): Record<string, ViewAction> {
  const { npc } = state;
  function durationOf(event: Event): [temporary: boolean, seconds: number | undefined] {
    const temporary = isTemporary(state, event);
    return [temporary, temporary && state.span ? secondsIn(state.span) : undefined];
  }

  return {
    ...(isActor(npc) && npcActions(npc, state)),
    close: () => openPanel?.close(),
    copy: () => copyAffinityLink(npc, state.toward),
    choose: (control) => (state.toward = dataAt(control, "subject")),
    duration({ value }) {
      state.temporary = value === "temporary";
      if (!state.temporary) state.span = "";
    },
    /** The span applies to the next click, and also to any temporary degree that is running. */
    span({ value }, event) {
      Object.assign(state, { temporary: true, span: value });
      const duration = durationOf(event);
      return commitChange(state, (doc, toward) =>
        subjectsOf(toward).flatMap((subject) => {
          const { temporary } = standing(loadState(doc, subject), subject, rulesContext());
          return temporary ? degreeCommands(subject, temporary, ...duration) : [];
        }),
      );
    },
    set({ value }, event) {
      const duration = durationOf(event);
      return commitChange(state, (_doc, toward) => degreeCommands(toward, value as Degree, ...duration));
    },
    step({ value }, event) {
      const duration = durationOf(event);
      return commitChange(state, (doc, toward) => stepCommands(doc, toward, Number(value), ...duration));
    },
    unset: () =>
      commitChange(state, (_doc, toward) =>
        toward === DEFAULT
          ? [{ type: "traits", traits: { default: null } }]
          : subjectsOf(toward).map((subject) => ({ type: "follow", subject })),
      ),
    keep: ({ value }) => commitChange(state, (_doc, toward) => degreeCommands(toward, value as Degree, false)),
    label: ({ value }) => commitChange(state, (_doc, subject) => [{ type: "label", subject, label: value }]),
    bothWays: ({ checked }) => (state.bothWays = checked),
    extra: () => state.extra?.(latestChangeIn(state))?.run(),

    reason: ({ value }) => (state.reason = value),
    addReason: () => addReasonToLatest(state),
    share: (control) => toggleShared(documentAt(dataAt(control, "doc")) ?? npc, control),
    ...placeActions(
      () => placeOf(state),
      () => openPanel?.close(),
    ),
    showChange: (control, event) => closeAndOpen(() => openers.chronicle(control.value))(control, event),
  };
}

/** Opens the editor beside a control or, if it is already open there, closes it. */
export function toggleEditor(
  anchor: HTMLElement,
  npc: AffinityDocument,
  toward: Toward,
  options: EditorOptions = {},
): void {
  const wasOpenHere = openPanel?.anchor === anchor;
  openPanel?.close();
  if (wasOpenHere) return;

  const { temporary = false, choosesSubject = false, extra } = options;
  const state: EditorState = {
    npc,
    toward,
    temporary,
    choosesSubject,
    extra,
    span: "",
    bothWays: false,
    lastChangeId: null,
    reason: takeDraftReason(npc, toward),
    liesPager: new Pager(LIES_ON_FIRST_PAGE, LIES_PER_PAGE),
  };
  const view: View = new View({
    template,
    clock: true,
    owner: npc,
    people: () => [npc],
    model: () => editorModel(state),
    actions: editorActions(state),
    after(result) {
      const change = announceChange(view, result);
      if (!change?.changed) return;
      state.lastChangeId = change.id;
      options.onChange?.(change);
    },
  });
  view.root.classList.add("aff-floating");
  enableDragging(view.root);
  // Typing while no field has the focus starts a reason, so the GM can click a degree and go straight on to say why.
  view.root.addEventListener("keydown", ({ key, target, ctrlKey, metaKey }) => {
    const isLetter = /^\S$/u.test(key) && !ctrlKey && !metaKey;
    if (isLetter && !(target as Element).matches(`${TEXT_FIELDS}, select`))
      view.focusFirst("[data-affinity=reason]:enabled");
  });
  openPanel = new FloatingPanel(view.root, anchor, choosesSubject ? ROOM_FOR_A_RELATION : ROOM_FOR_FOLLOW_UPS, () => {
    openPanel = null;
    void runAndReport(() => saveReasonOnClose(state));
  });
  view.focusFirst(".aff-scale input:checked:enabled");
}
