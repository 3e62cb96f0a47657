// Works out who may be told the reason for a change, and under which of the NPC's appearances.
import { appearanceId, isSameAppearance } from "../../rules/knowledge/appearances.ts";
import type { Reason } from "../../rules/knowledge/visibility.ts";
import { type AffinityDocument, isActor, keyOf, type Person } from "../../store/flags/documents.ts";
import { party } from "../people/lists.ts";
import { appearanceOn, isDisguise, sceneViewedBy, tokenInView } from "./appearance.ts";
import { meetingsOf } from "./memory.ts";

/** An id that no appearance has. */
const NO_APPEARANCE = "[none]";

/**
 * Gives the id of the appearance that the party would take a remark about an NPC to mean: the one in view, and otherwise
 * the one that they met last.
 */
export function currentAppearanceId(npc: Person): string | undefined {
  const meetings = party().flatMap((character) => meetingsOf(character, keyOf(npc)));
  const latest = meetings.sort((a, b) => (a.time ?? 0) - (b.time ?? 0)).at(-1);
  const token = tokenInView(npc, sceneViewedBy(party()[0] ?? null));
  const current = token ? appearanceOn(token, npc) : latest;
  if (!current) return undefined;
  // Some of the party may not have been told the name, and the stranger's id is one that all of them have.
  const same = meetings.filter((meeting) => isSameAppearance(meeting, current));
  const met = same.find(({ name }) => name === null) ?? same[0];
  if (met) return appearanceId(met);
  // It may be about the disguise or about who wears it, and under the wrong one it would link the two.
  return isDisguise(current, npc) ? NO_APPEARANCE : undefined;
}

/** Makes the fields of a reason's record that say who may know it. */
export function reasonAudience(doc: AffinityDocument, shared: boolean, via?: Reason["via"]): Omit<Reason, "text"> {
  const as = shared && !via && isActor(doc) ? currentAppearanceId(doc) : undefined;
  return { ...(shared && { shared }), ...(as && { as }), ...(via && { via }) };
}
