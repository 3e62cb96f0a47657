import { type Draft, eventBetween } from "./draft.ts";
import { Refusal } from "./refusal.ts";
import type { Holder } from "./state.ts";

/** The subjects whose latest change is this one. */
const latestOn = (holder: Holder, id: string): string[] =>
  Object.keys(holder.relations).filter((subject) => holder.relations[subject]?.undo?.id === id);

export const isLatest = (holder: Holder, id: string): boolean =>
  holder.profile.undo?.id === id || latestOn(holder, id).length > 0;

/** The subjects that this change touched, but whose latest change it no longer is. */
export const overtakenOn = (holder: Holder, id: string): string[] =>
  Object.entries(holder.relations)
    .filter(([, { undo, history }]) => undo?.id !== id && history.some((line) => line.id === id))
    .map(([subject]) => subject);

/** Restores every record whose latest change is this one. Outside a bulk change that is all of them or none. */
export function undoChange(draft: Draft, id: string): void {
  const { holder, context } = draft;
  const subjects = latestOn(holder, id);
  const profile = holder.profile.undo?.id === id ? holder.profile.undo : null;
  const snapshot = profile ?? holder.relations[subjects[0] ?? ""]?.undo;
  if (!snapshot) throw new Refusal(overtakenOn(holder, id).length > 0 ? "changedSince" : "nothingToUndo");
  if (!snapshot.bulk && subjects.length + Number(profile !== null) < snapshot.size) throw new Refusal("changedSince");

  if (profile) draft.holder = { ...draft.holder, profile: { traits: profile.before, undo: null } };
  if (snapshot.talking) draft.holder = { ...draft.holder, talking: holder.talking ?? context.now };
  for (const subject of subjects) {
    const { attitude, history, undo } = draft.stored(subject);
    let before = undo?.before ?? attitude;
    // What was running in that conversation is held again, however long the Undo took.
    if (snapshot.talking && before.until !== null)
      before = { ...before, until: context.now + context.rules.lapseSeconds };
    draft.put(subject, {
      attitude: before,
      history: undo?.history ?? history.filter((line) => line.id !== id),
      undo: null,
    });
  }
  for (const subject of profile ? [null, ...subjects] : subjects) {
    const event = eventBetween(subject, "undo", [holder, context], [draft.holder, context]);
    if (subject !== null || event.from !== event.to) draft.events.push(event);
  }
}
