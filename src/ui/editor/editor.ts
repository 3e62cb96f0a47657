// The one editor for a relation, the same from the strip, the NPC's window, the board and the token HUD.
import template from "../../../templates/editor.hbs";
import type { Degree } from "../../rules/degrees.ts";
import type { Command } from "../../rules/reduce.ts";
import { Refusal } from "../../rules/refusal.ts";
import { undoChange } from "../../world/changes/bulk.ts";
import { applyByClick, decline } from "../../world/checks/clicks.ts";
import { type Change, commit, commitNow, queued } from "../../world/changes/commit.ts";
import { rollAffinity } from "../../world/checks/first-impressions.ts";
import { type HeldRoll, heldRolls } from "../../world/checks/held-rolls.ts";
import { endConversation } from "../../world/changes/operations.ts";
import { keyOf, type Person, requirePerson } from "../../world/people/people.ts";
import { degreeCommands, PARTY, stepCommands, type Toward } from "../../world/changes/toward.ts";
import { requestAsEdited } from "../cards/card-state.ts";
import { offerDrags } from "../drag/zone.ts";
import { makePermanent, outOfSight, revealLie, winOver } from "../../world/changes/follow-ups.ts";
import { announceChange } from "../last-change.ts";
import { openCheck, openChemistry, openPerson } from "../open.ts";
import { type Action, dataAt } from "../view/control.ts";
import { View } from "../view/view.ts";
import { Float } from "./float.ts";
import { editorModel, type EditorState } from "./model.ts";

export interface EditorOptions extends Partial<Pick<EditorState, "temporary" | "chooses">> {
  /** Called with each change that is made in it. */
  onChange?(change: Change): void;
}

/** How far it may come to grow, in pixels. One that opens on the whole party has yet to show a relation's rolls. */
const ROOM_FOR_FOLLOW_UPS = 64;
const ROOM_FOR_A_RELATION = 160;

let open: Float | null = null;

function editorActions(state: EditorState): Record<string, Action> {
  const { npc } = state;
  const subject = (): Person => requirePerson(state.toward);
  const isTemporary = (event: Event): boolean => state.temporary || (event as MouseEvent).shiftKey === true;

  /** The commands are made in the NPC's queue, so that a step starts from where the one before it ended. */
  function change(commandsFor: (toward: Toward) => Command[]): Promise<Change> {
    const { toward } = state;
    return queued(keyOf(npc), () => commitNow(npc, commandsFor(toward), { bulk: toward === PARTY }));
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
    unset: () => commit(npc, [{ type: "traits", traits: { default: null } }]),
    rollAffinity(_control, event) {
      if (isTemporary(event)) throw new Refusal("alwaysPermanent");
      return rollAffinity(npc, subject());
    },
    chemistry: inItsPlace(() => openChemistry(npc, subject())),
    check: inItsPlace(() => openCheck([npc], subject())),
    history: inItsPlace(() => openPerson(npc, state.toward)),
    undo: ({ value }) => undoChange(npc, value),
    keep: ({ value }) => makePermanent(npc, state.toward, value as Degree),
    endConversation: () => endConversation(npc),
    outOfSight: () => outOfSight(npc, state.toward),
    revealLie: ({ value }) => revealLie(npc, state.toward, value),
    dismissLie: ({ value }) => commit(npc, [{ type: "dismissLie", subject: state.toward, lie: value }]),
    winOver: () => winOver(npc, state.toward),
    apply: onHeld(({ message, request }) => applyByClick(message, requestAsEdited(message, request))),
    decline: onHeld(({ message }) => decline(message)),
  };
}

/** Opens the editor beside a control or, if it is open there, closes it. */
export function toggleEditor(anchor: HTMLElement, npc: Person, toward: Toward, options: EditorOptions = {}): void {
  const wasHere = open?.anchor === anchor;
  open?.close();
  if (wasHere) return;

  const { temporary = false, chooses = false } = options;
  const state: EditorState = { npc, toward, temporary, chooses, lastId: null };
  const view: View = new View({
    template,
    clock: true,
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
  open = new Float(view.root, anchor, chooses ? ROOM_FOR_A_RELATION : ROOM_FOR_FOLLOW_UPS, () => (open = null));
  view.focusFirst(".aff-scale input:checked:enabled");
}
