// The People tab's changes to many NPCs at once, and what a drop on the tab would do.
import { MODULE } from "../../../host/module.ts";
import { ruleSet } from "../../../host/rule-set.ts";
import { degreeName, t, type TextKey } from "../../../host/text.ts";
import { type Degree, DEGREES } from "../../../rules/basics/degrees.ts";
import { requireOneOf } from "../../../rules/basics/limits.ts";
import { Refusal } from "../../../rules/basics/refusal.ts";
import type { Command } from "../../../rules/engine/reduce.ts";
import type { Traits } from "../../../rules/engine/state.ts";
import { type BulkResult, commitAll } from "../../../store/commit/bulk.ts";
import type { Progress } from "../../../store/commit/turns.ts";
import type { Person } from "../../../store/flags/documents.ts";
import { DEFAULT, degreeCommands, PARTY, stepCommands, type Toward } from "../../../world/attitudes/toward.ts";
import { dossierFactsOf, type Fact } from "../../../world/facts/facts.ts";
import { revealOfEach } from "../../../world/facts/reveal.ts";
import { subjectMeant } from "../../../world/people/aliases.ts";
import { party } from "../../../world/people/lists.ts";
import { personAt } from "../../../world/people/people.ts";
import { isGone } from "../../../world/people/roles.ts";
import { nameAt, nameOf } from "../../../world/visibility/names.ts";
import { type EditPlan, planOrRefusal } from "../../changes/plans.ts";
import type { DragPayload, DropPlanner } from "../../drag-and-drop/drop-zone.ts";
import { npcsInDrag } from "../../drag-and-drop/dragged-npcs.ts";
import { planDrop } from "../../drag-and-drop/plan-drop.ts";
import { dataAt } from "../../view/control.ts";
import type { PeopleTabState } from "./state.ts";

/** A change to many NPCs that is ready to run, and reports its progress as it does. */
export type BulkAction = (progress: Progress) => Promise<BulkResult>;

/** Leaves out the NPCs who are marked as gone, unless the change is to one NPC alone. */
export function withoutDeparted(npcs: readonly Person[]): Person[] {
  const present = npcs.filter((npc) => npcs.length === 1 || !isGone(npc));
  if (present.length === 0 && npcs.length > 0) throw new Refusal("allGone");
  return present;
}

export const bulkAction =
  (npcs: readonly Person[], commandsFor: (npc: Person) => Command[]): BulkAction =>
  (progress) =>
    commitAll(
      withoutDeparted(npcs).map((doc) => ({ doc, commands: () => commandsFor(doc) })),
      { progress },
    );

export const setTraits = (npcs: readonly Person[], traits: Partial<Traits>): BulkAction =>
  bulkAction(npcs, () => [{ type: "traits", traits }]);

/** The details that can be revealed of many NPCs at once. */
export const DETAILS = ["calling", "wants", "membership"] as const;

/** Reveals to the party one detail of each NPC who has it. A secret membership is no detail, and stays hidden. */
export function revealDetail(npcs: readonly Person[], detail: string): BulkAction {
  const isChosen = ({ id, source }: Fact): boolean => detail === (source === "field" ? id : source);
  return (progress) =>
    revealOfEach(withoutDeparted(npcs), (npc) => dossierFactsOf(npc).filter(isChosen), party(), progress);
}

export function setDegree(npcs: readonly Person[], toward: Toward, degree: Degree, temporary: boolean): BulkAction {
  // This throws if no degree can be set toward the subject, so the GM is told once and not for each NPC.
  degreeCommands(toward, degree, temporary);
  return bulkAction(npcs, (npc) => degreeCommands(subjectMeant(npc, toward), degree, temporary));
}

export function shiftAll(npcs: readonly Person[], toward: Toward, steps: number, temporary: boolean): BulkAction {
  // This throws if no degree can be set toward the subject, so the GM is told once and not for each NPC.
  degreeCommands(toward, "neutral", temporary);
  return bulkAction(npcs, (npc) => stepCommands(npc, subjectMeant(npc, toward), steps, temporary));
}

function moveTextKey(toward: Toward, temporary: boolean): TextKey {
  if (toward === DEFAULT) return "board.moveDefault";
  return temporary ? "board.moveTemporary" : "board.move";
}

/** Plans drops on the tab. NPCs that are dropped on a lane get its degree, and what is dropped on an NPC goes to `planDrop`. */
export function peopleTabDropPlanner(
  state: PeopleTabState,
  root: HTMLElement,
  run: (bulk: BulkAction) => Promise<void>,
): DropPlanner {
  function planLaneDrop(payload: DragPayload, degree: Degree, temporary: boolean): EditPlan {
    if (!payload) return { text: t("board.dropHere"), run: async () => null };
    const carried = npcsInDrag(payload);
    if (carried.length === 0) return { text: t("board.noNpcs") };
    // Of the portraits that are dragged together, those that are in the lane already stay as they are.
    const inLane = new Set(payload.kind === "npc" ? state.lanes[ruleSet().scale.indexOf(degree)] : []);
    const npcs = carried.filter((npc) => !inLane.has(npc));
    const [first, another] = npcs;
    if (!first) return { text: t("drop.samePlace"), quiet: true };
    const { toward } = state;
    const text = t(moveTextKey(toward, temporary), {
      who: another ? t("board.several", { count: npcs.length }) : nameOf(first),
      degree: degreeName(degree),
      subject: toward === PARTY ? t("common.theParty") : nameAt(toward),
    });
    const bulk = setDegree(npcs, toward, degree, temporary);
    return { text, run: () => run(bulk) };
  }

  return (over, payload, wantsTemporary) => {
    const temporary = wantsTemporary || state.temporary;
    const isDegree = payload?.kind === "degree";
    const lane = isDegree ? null : over.closest<HTMLElement>("[data-lane]");
    if (lane)
      return {
        element: lane,
        ...planOrRefusal(() => planLaneDrop(payload, requireOneOf("degree", DEGREES, lane.dataset.lane), temporary)),
      };
    // What is dragged is not known yet. It may be a journal page, which the board's window takes when it is dropped.
    if (!payload) return { element: root, text: t("board.dropPage"), run: async () => null };
    if (payload.type !== MODULE) return { element: root, text: t("board.dropOnLane") };
    // A card that is dragged and let go again, short of a lane or another window, is a click that slipped.
    if (payload.kind === "npc") return { element: null, text: t("board.dropCard"), quiet: true };
    const element = over.closest<HTMLElement>("[data-subject], [data-npc]");
    // A name or a portrait has no subject of its own, so a degree that is dropped on it goes by the Toward list.
    const npc = personAt(dataAt(over, "npc"));
    const toward = element?.dataset.subject ?? (isDegree && npc ? subjectMeant(npc, state.toward) : undefined);
    return { element, ...planDrop(payload, { npc, toward }, temporary) };
  };
}
