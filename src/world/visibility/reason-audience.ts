// Works out who may be told the reason for a change, and under which of the NPC's appearances.
import { appearanceId, isSameAppearance } from "../../rules/knowledge/appearances.ts";
import type { Reason } from "../../rules/knowledge/visibility.ts";
import { type AffinityDocument, isActor, keyOf, type Person } from "../../store/flags/documents.ts";
import { party } from "../people/lists.ts";
import { appearanceOn, sceneViewedBy, tokenInView } from "./appearance.ts";
import { meetingsOf } from "./memory.ts";

/**
 * Gives the id of the appearance that the party would take a remark about an NPC to mean: the one in view if they have
 * met it, and otherwise the one that they met last.
 */
export function currentAppearanceId(npc: Person): string | undefined {
  const meetings = party().flatMap((character) => meetingsOf(character, keyOf(npc)));
  const latestFirst = meetings.sort((a, b) => (a.time ?? 0) - (b.time ?? 0)).reverse();
  const token = meetings.length > 0 && tokenInView(npc, sceneViewedBy(party()[0] ?? null));
  const inView = token && latestFirst.find((meeting) => isSameAppearance(meeting, appearanceOn(token, npc)));
  const meeting = inView || latestFirst[0];
  // Some of the party may not have been told the name, and the stranger's id is one that all of them have.
  const stranger = meeting && meetings.find((other) => other.name === null && isSameAppearance(other, meeting));
  return meeting && appearanceId(stranger ?? meeting);
}

/** Makes the fields of a reason's record that say who may know it. */
export function reasonAudience(doc: AffinityDocument, shared: boolean, via?: Reason["via"]): Omit<Reason, "text"> {
  const as = shared && !via && isActor(doc) ? currentAppearanceId(doc) : undefined;
  return { ...(shared && { shared }), ...(as && { as }), ...(via && { via }) };
}
