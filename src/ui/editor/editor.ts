// The one editor for a relation, the same from the strip, the NPC's window, the board and the token HUD.
import template from "../../../templates/editor.hbs";
import { attempt } from "../../host/text.ts";
import type { Degree } from "../../rules/degrees.ts";
import type { Command } from "../../rules/reduce.ts";
import { Refusal } from "../../rules/refusal.ts";
import { type Change, commitFresh } from "../../world/changes/commit.ts";
import { outOfSight, revealLie, winOver } from "../../world/changes/follow-ups.ts";
import { degreeCommands, stepCommands, type Toward } from "../../world/changes/toward.ts";
import { undoFrom } from "../../world/changes/undo.ts";
import { applyByClick, decline } from "../../world/checks/clicks.ts";
import { rollAffinity } from "../../world/checks/first-impressions.ts";
import { type HeldRoll, heldRolls } from "../../world/checks/held-rolls.ts";
import { keeperAt, keyOf, type Person, requirePerson } from "../../world/people/people.ts";
import { announceChange } from "../announce.ts";
import { requestAsEdited } from "../cards/card-state.ts";
import { offerDrags } from "../drag/zone.ts";
import { openCheck, openChemistry, openPerson } from "../open.ts";
import { toggleShared } from "../reasons.ts";
import { type Action, dataAt } from "../view/control.ts";
import { Pager } from "../view/pager.ts";
import { View } from "../view/view.ts";
import { addToLatest, explained, onClosed, takeDraft, withReason } from "./because.ts";
import { Float } from "./float.ts";
import { editorModel } from "./model.ts";
import type { EditorState } from "./state.ts";
import { tellingActions } from "./telling.ts";

export interface EditorOptions extends Partial<Pick<EditorState, "temporary" | "chooses">> {
  /** Called with each change that is made in it. */
  onChange?(change: Change): void;
}

/** How far it may come to grow, in pixels. One that opens on the whole party has yet to show a relation's rolls. */
const ROOM_FOR_FOLLOW_UPS = 64;
const ROOM_FOR_A_RELATION = 192;

const LIES_AT_FIRST = 5;
const LIES_A_PAGE = 20;

let open: Float | null = null;

function editorActions(state: EditorState): Record<string, Action> {
  const { npc } = state;
  const subject = (): Person => requirePerson(state.toward);
  const isTemporary = (event: Event): boolean => state.temporary || (event as MouseEvent).shiftKey === true;

  function change(commandsFor: (toward: Toward) => Command[]): Promise<Change> {
    const { toward } = state;
    return withReason(state, (reason) => commitFresh(npc, () => commandsFor(toward), { reason }));
  }

  const onHeld =
    (work: (roll: HeldRoll) => Promise<void>): Action =>
    ({ value }) => {
      const roll = heldRolls(keyOf(npc), state.toward).find(({ message }) => message.id === value);
      return roll && work(roll);
    };

  /** The editor lies above every window, and would cover the one that it opens. */
  const inItsPlace =
    (openWindow: () => Promise<void>): Action =>
    () => {
      open?.close();
      return openWindow();
    };

  return {
    close: () => open?.close(),
    ...tellingActions(state),
    choose: (control) => (state.toward = dataAt(control, "subject")),
    duration: ({ value }) => (state.temporary = value === "temporary"),
    set({ value }, event) {
      const temporary = isTemporary(event);
      return change((toward) => degreeCommands(toward, value as Degree, temporary));
    },
    step({ value }, event) {
      const temporary = isTemporary(event);
      return change((toward) => stepCommands(npc, toward, Number(value), temporary));
    },
    unset: () => change(() => [{ type: "traits", traits: { default: null } }]),
    keep: ({ value }) => change((toward) => degreeCommands(toward, value as Degree, false)),
    endConversation: () => change(() => [{ type: "endConversation" }]),
    dismissLie: ({ value }) => change((toward) => [{ type: "dismissLie", subject: toward, lie: value }]),
    rollAffinity: explained(state, (_control, event) => {
      if (isTemporary(event)) throw new Refusal("alwaysPermanent");
      return rollAffinity(npc, subject());
    }),
    outOfSight: explained(state, () => outOfSight(npc, state.toward)),
    revealLie: explained(state, ({ value }) => revealLie(npc, state.toward, value)),
    winOver: explained(state, () => winOver(npc, state.toward)),
    apply: explained(
      state,
      onHeld(({ message, request }) => applyByClick(message, requestAsEdited(message, request))),
    ),
    decline: onHeld(({ message }) => decline(message)),
    reason: ({ value }) => (state.reason = value),
    addReason: () => addToLatest(state),
    share: (control) => toggleShared(keeperAt(dataAt(control, "keeper")) ?? npc, control),
    moreLies: () => state.lies.more(),
    undo: ({ value }) => undoFrom(npc, value),
    chemistry: inItsPlace(() => openChemistry(npc, subject())),
    check: inItsPlace(() => openCheck([npc], subject())),
    history: inItsPlace(() => openPerson(npc, state.toward)),
  };
}

/** Opens the editor beside a control or, if it is open there, closes it. */
export function toggleEditor(anchor: HTMLElement, npc: Person, toward: Toward, options: EditorOptions = {}): void {
  const wasHere = open?.anchor === anchor;
  open?.close();
  if (wasHere) return;

  const { temporary = false, chooses = false } = options;
  const state: EditorState = {
    npc,
    toward,
    temporary,
    chooses,
    lastId: null,
    reason: takeDraft(npc, toward),
    lies: new Pager(LIES_AT_FIRST, LIES_A_PAGE),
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
      state.lastId = change.id;
      options.onChange?.(change);
    },
  });
  view.root.classList.add("aff-floating");
  offerDrags(view.root);
  open = new Float(view.root, anchor, chooses ? ROOM_FOR_A_RELATION : ROOM_FOR_FOLLOW_UPS, () => {
    open = null;
    void attempt(() => onClosed(state));
  });
  view.focusFirst(".aff-scale input:checked:enabled");
}
