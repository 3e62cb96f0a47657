// The floating editor for a relation, and the actions of its controls. The strip, a person's window, the board and the
// token HUD all open this same editor.
import template from "../../../templates/editor/editor.hbs";
import { runAndReport } from "../../host/notify.ts";
import type { Degree } from "../../rules/basics/degrees.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import type { Duration } from "../../rules/engine/edits.ts";
import { standing } from "../../rules/engine/standing.ts";
import type { Change } from "../../store/commit/commit.ts";
import { type AffinityDocument, isActor, keyOf, type Person } from "../../store/flags/documents.ts";
import { loadState } from "../../store/load.ts";
import { undoAt } from "../../store/undo/targets.ts";
import { outOfSight, revealLie, winOver } from "../../world/attitudes/follow-ups.ts";
import { commitRelation, otherEnd, type RelationCommands } from "../../world/attitudes/ties.ts";
import { DEFAULT, degreeCommands, PARTY, stepCommands, subjectsOf, type Toward } from "../../world/attitudes/toward.ts";
import { applyByClick, declineHeldRoll } from "../../world/checks/clicks.ts";
import { type HeldRoll, heldRolls } from "../../world/checks/held-rolls.ts";
import { rulesContext } from "../../world/clock/rules-context.ts";
import { rollAffinity } from "../../world/first-impressions/first-impressions.ts";
import { copyReasons } from "../../world/history/reasons.ts";
import { keyBehind, subjectMeant } from "../../world/people/aliases.ts";
import { requirePersonAt } from "../../world/people/people.ts";
import { announceChange } from "../changes/announce.ts";
import { durationOf, isSpan, lengthFrom } from "../changes/length.ts";
import { requestAsEdited } from "../chat-cards/card-state.ts";
import { openCheckDialog } from "../check-dialog/dialog.ts";
import { openChemistryDialog } from "../chemistry-dialog/dialog.ts";
import { enableDragging } from "../drag-and-drop/drop-zone.ts";
import { acceptRelationDrops } from "../drag-and-drop/face-drops.ts";
import { copyAffinityLink } from "../journal-syntax/copy.ts";
import { openers, visit } from "../navigation/openers.ts";
import { enableMenu } from "../parts/menu.ts";
import { PromiseLines } from "../promises/lines.ts";
import { dataAt, TEXT_FIELDS, type ViewAction } from "../view/control.ts";
import { Pager } from "../view/pager.ts";
import { View } from "../view/view.ts";
import { aliasActions } from "./aliases.ts";
import { bothWaysAction, counterpartOf, mirror } from "./both-ways.ts";
import { FloatingPanel } from "./float.ts";
import { hasRunningLength, setJustBeforeTemporary } from "./length.ts";
import { editorModel } from "./model.ts";
import { playerKnowledgeActions } from "./player-knowledge.ts";
import { openNewPromise, startSettling } from "./promises.ts";
import {
  addReasonToDrop,
  addReasonToLatest,
  attachReasonAfter,
  commitWithReason,
  leaveReason,
  shareAction,
  typeReason,
} from "./reason.ts";
import { membersFollowUp } from "./shift-members.ts";
import { type EditorState, inTurn, latestChangeIn } from "./state.ts";
import { redoInEditor, undoInEditor } from "./undo.ts";

export interface EditorOptions extends Partial<Pick<EditorState, "temporary" | "choosesSubject">> {
  /** Opens a tie with Both ways ticked. Nothing changes at either end until the first click. */
  bothWays?: boolean;
  /** Called with each change that is made in the editor. */
  onChange?(change: Change): void;
  onClose?(): void;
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

/** Whether a click sets a temporary degree: the editor is set to a length of time, or Shift is held. */
const isTemporary = (state: EditorState, event: Event): boolean =>
  state.temporary || (event as MouseEvent).shiftKey === true;

/**
 * Makes an action that closes the editor and opens a window. The editor lies above every window, and would cover it.
 */
const closeAndOpen =
  (openWindow: () => unknown): ViewAction =>
  () => {
    openPanel?.close();
    return openWindow();
  };

/** Commits commands to the editor's relation, after any earlier click's. */
const commitToRelation = (state: EditorState, commandsFor: RelationCommands, reason?: string): Promise<Change> =>
  inTurn(state, async () => {
    const change = await commitRelation(state.npc, state.toward, commandsFor, { bothWays: state.bothWays, reason });
    if (change.changed) state.made.set(change.id, state.toward);
    return change;
  });

/** Does the same, with the reason that has been typed. */
function commitChange(editor: EditorState, commandsFor: RelationCommands): Promise<Change> {
  const state = { ...editor };
  return commitWithReason(state, (reason) => commitToRelation(state, commandsFor, reason));
}

/** Takes back the permanent degrees that were set just before a length was chosen, and sets them as temporary. */
async function makeTemporary(editor: EditorState): Promise<Change | null> {
  const state = { ...editor };
  const latest = latestChangeIn(state);
  const degrees = [...setJustBeforeTemporary(state, latest)];
  if (!latest || degrees.length === 0) return null;
  for (const target of [counterpartOf(state, latest.entry.id), latest]) if (target) await undoAt(target);
  const seconds = durationOf(state.length);
  const commandsFor: RelationCommands = (_doc, toward) =>
    degrees.flatMap(([subject, degree]) => degreeCommands(toward === PARTY ? subject : toward, degree, true, seconds));
  return commitWithReason(state, async (reason) => {
    const change = await commitToRelation(state, commandsFor, reason || latest.reason);
    if (change.changed && !reason) await copyReasons(latest.entry.id, change.id);
    return change;
  });
}

/** Returns the actions that an NPC has and a faction lacks: rolls, and their follow-ups. */
function npcActions(npc: Person, state: EditorState): Record<string, ViewAction> {
  const subject = (): Person => requirePersonAt(keyBehind(state.toward));
  const onHeldRoll =
    (work: (roll: HeldRoll) => Promise<void>): ViewAction =>
    ({ value }) => {
      const roll = heldRolls(keyOf(npc), state.toward).find(({ message }) => message.id === value);
      return roll && work(roll);
    };

  return {
    ...playerKnowledgeActions(npc, state),
    ...aliasActions(npc, state),
    endConversation: () => commitChange(state, (_doc, toward) => [{ type: "endConversation", subject: toward }]),
    dismissLie: ({ value }) =>
      commitChange({ ...state, bothWays: false }, (_doc, toward) => [
        { type: "dismissLie", subject: toward, lie: value },
      ]),
    rollAffinity: attachReasonAfter(state, async (_control, event) => {
      if (isTemporary(state, event)) throw new Refusal("alwaysPermanent");
      const result = await rollAffinity(npc, subject());
      if (state.bothWays) await mirror(state);
      return result;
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

/** Gives the chosen length to the temporary degrees that are running. A typed reason is left for a change of degree. */
function applyLength(state: EditorState): Promise<Change> {
  const seconds = durationOf(state.length);
  return commitToRelation(state, (doc, toward) =>
    subjectsOf(toward).flatMap((subject) => {
      const held = loadState(doc, subject);
      const { temporary } = standing(held, subject, rulesContext());
      const isNewLength = isSpan(state.length) || (state.length === "usual" && hasRunningLength(held, subject));
      return temporary && isNewLength ? degreeCommands(subject, temporary, true, seconds) : [];
    }),
  );
}

/** `focus` draws the editor, and then focuses the control that a selector matches. */
function editorActions(state: EditorState, focus: (selector: string) => void): Record<string, ViewAction> {
  const { npc } = state;
  const lastingOf = (event: Event): [temporary: boolean, seconds: Duration] => [
    isTemporary(state, event),
    durationOf(state.length),
  ];
  /** Makes clicks temporary, and notes which change came just before, once that is stored. */
  async function chooseTemporary(): Promise<void> {
    if (state.temporary) return;
    state.temporary = true;
    await inTurn(state, async () => (state.beforeTemporary = latestChangeIn(state)?.entry.id ?? null));
  }
  function turnTo(toward: Toward): Promise<void> {
    const left = leaveReason({ ...state });
    Object.assign(state, { toward, isTelling: false });
    return left;
  }

  return {
    ...(isActor(npc) && npcActions(npc, state)),
    ...state.promises.actions,
    editPromise: (control, event) =>
      closeAndOpen(() => state.promises.actions.editPromise?.(control, event))(control, event),
    newPromise: closeAndOpen(() => openNewPromise(state)),
    settlePromises() {
      startSettling(state);
      focus("[data-affinity=foldPromise]");
    },
    close: () => openPanel?.close(),
    visit: (control, event) => closeAndOpen(() => visit(control.value))(control, event),
    copy: () => copyAffinityLink(npc, state.toward),
    choose: (control) => turnTo(dataAt(control, "subject")),
    switchSubject: ({ value }) => turnTo(value),
    /** A length applies to the next click, and also to any temporary degree that is running. */
    length({ value }) {
      if (value === "permanent") {
        Object.assign(state, { temporary: false, length: "running" });
        return null;
      }
      state.length = lengthFrom(value);
      void chooseTemporary();
      return applyLength({ ...state });
    },
    makeTemporary: () => makeTemporary(state),
    set({ value }, event) {
      const lasting = lastingOf(event);
      return commitChange(state, (_doc, toward) => degreeCommands(toward, value as Degree, ...lasting));
    },
    step({ value }, event) {
      const lasting = lastingOf(event);
      return commitChange(state, (doc, toward) => stepCommands(doc, toward, Number(value), ...lasting));
    },
    unset: () =>
      commitChange(state, (_doc, toward) =>
        toward === DEFAULT
          ? [{ type: "traits", traits: { default: null } }]
          : subjectsOf(toward).map((subject) => ({ type: "follow", subject })),
      ),
    keep: ({ value }) => commitChange(state, (_doc, toward) => degreeCommands(toward, value as Degree, false)),
    label: ({ value }) => commitToRelation({ ...state }, (_doc, subject) => [{ type: "label", subject, label: value }]),
    bothWays: bothWaysAction(state),
    async shiftMembers() {
      await leaveReason({ ...state });
      return membersFollowUp(state)?.run();
    },

    reason: ({ value }) => typeReason(state, value),
    addReason: () => addReasonToLatest({ ...state }),
    share: shareAction(state, true),
    unshare: shareAction(state, false),
    chooseTelling() {
      state.isTelling = true;
      focus("select[data-affinity=tell]");
    },
    undo: ({ value }) => undoInEditor({ ...state }, value, () => openPanel?.close()),
    redo: ({ value }) => redoInEditor({ ...state }, value),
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

  const { temporary = false, choosesSubject = false, bothWays = false } = options;
  const state: EditorState = {
    npc,
    toward: subjectMeant(npc, toward),
    temporary,
    choosesSubject,
    length: "running",
    beforeTemporary: null,
    bothWays: bothWays && otherEnd(npc, toward) !== null,
    made: new Map(),
    isTelling: false,
    liesPager: new Pager(LIES_ON_FIRST_PAGE, LIES_PER_PAGE),
    promises: new PromiseLines(),
  };
  const view: View = new View({
    template,
    clock: true,
    owner: npc,
    people: () => [npc, otherEnd(npc, state.toward)],
    model: () => editorModel(state),
    actions: editorActions(state, (selector) => {
      view.draw();
      view.focusFirst(selector);
    }),
    after(result) {
      const change = announceChange(view, result);
      if (change?.changed) options.onChange?.(change);
    },
  });
  view.root.classList.add("aff-floating");
  enableMenu(view.root);
  enableDragging(view.root);
  let latestBeforeDrag: string | undefined;
  view.root.addEventListener("dragstart", () => (latestBeforeDrag = latestChangeIn(state)?.entry.id));
  view.root.addEventListener("dragend", () => void view.run(() => addReasonToDrop({ ...state }, latestBeforeDrag)));
  if (choosesSubject) acceptRelationDrops(view);
  // Typing while no field has the focus starts a reason, so the GM can click a degree and go straight on to say why.
  view.root.addEventListener("keydown", ({ key, target, ctrlKey, metaKey }) => {
    const isLetter = /^\S$/u.test(key) && !ctrlKey && !metaKey;
    if (isLetter && !(target as Element).matches(`${TEXT_FIELDS}, select`))
      view.focusFirst("[data-affinity=reason]:enabled");
  });
  const row = anchor.closest("[data-npc]") ?? anchor.parentElement;
  openPanel = new FloatingPanel(view.root, anchor, {
    roomToGrow: choosesSubject ? ROOM_FOR_A_RELATION : ROOM_FOR_FOLLOW_UPS,
    // An alias that is seen through gives up its face to its character's, and the editor's Undo must stay at hand.
    successor: () =>
      [...(row?.querySelectorAll<HTMLElement>("button[data-subject]") ?? [])].find(
        ({ dataset: { subject = "" } }) => keyBehind(subject) === keyBehind(toward),
      ) ?? null,
    onClose() {
      openPanel = null;
      options.onClose?.();
      void runAndReport(() => leaveReason(state));
    },
  });
  view.focusFirst(".aff-scale input:checked:enabled");
}
