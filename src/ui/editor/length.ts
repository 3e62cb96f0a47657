// How long a change in the editor lasts: the list beside Temporary, and the offer to correct a click that came first.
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
import { rulesContext } from "../../world/clock/rules-context.ts";
import type { Length } from "../changes/length.ts";
import { type SelectOption, selectOptions } from "../fields/fields.ts";
import { type EditorState, wasMadeHere } from "./state.ts";

export interface LengthModel {
  /** The length that the list shows, which is the one that a click or a drag uses. */
  shown: Length;
  options: SelectOption[];
}

/** Builds the list. Until the GM chooses, it shows that a duration which is running will be kept. */
export function lengthModel({ toward, length }: EditorState, npcState: AffinityState): LengthModel {
  const context = rulesContext();
  const isRunning = subjectsOf(toward).some(
    (subject) => (applyElapsedTime(npcState, subject, context).temporary?.lasts ?? context.now) > context.now,
  );
  const shown = length === "running" && !isRunning ? "usual" : length;
  const entries: [Length, string][] = [
    ["usual", t("span.none")],
    ...SPANS.map((span): [Length, string] => [span, t(`span.${span}`)]),
  ];
  if (isRunning) entries.unshift(["running", t("span.running")]);
  return { shown, options: selectOptions(entries, shown) };
}

/**
 * Lists the permanent degrees that the GM set just before choosing Temporary, by subject. They may have meant those to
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
export function setForGoodText(state: EditorState, latest: UndoTarget | null): string | null {
  const [degree, another] = new Set(setJustBeforeTemporary(state, latest).values());
  if (!degree) return null;
  return another ? t("editor.stepForGood") : t("editor.setForGood", { degree: degreeName(degree) });
}
