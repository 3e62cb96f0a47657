// How long a change in the editor lasts: the list under the scale, and the offer to correct a click that came first.
import { degreeName, t } from "../../host/text.ts";
import type { Degree } from "../../rules/basics/degrees.ts";
import { applyElapsedTime } from "../../rules/engine/standing.ts";
import type { AffinityState } from "../../rules/engine/state.ts";
import { movesBySubject, netMove } from "../../rules/log/entry.ts";
import { isActor } from "../../store/flags/documents.ts";
import type { UndoTarget } from "../../store/undo/targets.ts";
import { isFactionKey } from "../../store/schemas/keys.ts";
import { subjectsOf } from "../../world/attitudes/toward.ts";
import { SPANS } from "../../world/clock/calendar.ts";
import { durationText } from "../../world/clock/duration-text.ts";
import { rulesContext } from "../../world/clock/rules-context.ts";
import type { Length } from "../changes/length.ts";
import { type SelectOption, selectOptions } from "../fields/fields.ts";
import { type EditorState, wasMadeHere } from "./state.ts";

export interface LengthModel {
  /** The length that the list shows, which is the one that a click or a drag uses. */
  shown: Length;
  /** The lengths of a temporary degree. None is selected while the editor is set to Permanent. */
  options: SelectOption[];
}

/** Whether a relation has a temporary degree that was given a length of its own, which has not run out. */
export function hasRunningLength(npcState: AffinityState, subject: string): boolean {
  const context = rulesContext();
  return (applyElapsedTime(npcState, subject, context).temporary?.lasts ?? context.now) > context.now;
}

/** Builds the list. Until the GM chooses a length, a temporary click keeps the one that is running. */
export function lengthModel({ toward, length, temporary }: EditorState, npcState: AffinityState): LengthModel {
  const isRunning = subjectsOf(toward).some((subject) => hasRunningLength(npcState, subject));
  const shown = length === "running" && !isRunning ? "usual" : length;
  const entries: [Length, string][] = [
    ["usual", durationText(rulesContext().rules.lapseSeconds)],
    ...SPANS.map((span): [Length, string] => [span, t(`span.${span}`)]),
  ];
  if (isRunning) entries.unshift(["running", t("span.running")]);
  return { shown, options: selectOptions(entries, temporary ? shown : null) };
}

/**
 * Lists the permanent degrees that the GM set just before choosing a length, by subject. They may have meant those to
 * be temporary, or may be about to set a temporary degree on top, so the editor only offers to change them.
 */
export function setJustBeforeTemporary(state: EditorState, latest: UndoTarget | null): Map<string, Degree> {
  const isMeant =
    latest?.entry.id === state.beforeTemporary && latest.entry.cause === "set" && wasMadeHere(state, latest);
  const canBeTemporary = isActor(state.npc) && !(state.bothWays && isFactionKey(state.toward));
  const degrees = new Map<string, Degree>();
  if (!state.temporary || !isMeant || !canBeTemporary) return degrees;
  for (const [subject, moves] of movesBySubject(latest.entry)) {
    const move = netMove(latest.entry, moves);
    if (subject && move && move.from !== move.to) degrees.set(subject, move.to);
  }
  return degrees;
}

/** Words that offer, or returns null if there is none. */
export function setPermanentlyText(state: EditorState, latest: UndoTarget | null): string | null {
  const [degree, another] = new Set(setJustBeforeTemporary(state, latest).values());
  if (!degree) return null;
  return another ? t("editor.stepPermanently") : t("editor.setPermanently", { degree: degreeName(degree) });
}
