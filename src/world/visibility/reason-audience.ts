// Works out who may be told the reason for a change, and under which of the NPC's appearances.
import { appearanceId, isSameAppearance, nameBehind } from "../../rules/knowledge/appearances.ts";
import { latestMeeting } from "../../rules/knowledge/meetings.ts";
import type { Reason } from "../../rules/knowledge/visibility.ts";
import { type AffinityDocument, isActor, keyOf, type Person } from "../../store/flags/documents.ts";
import { party } from "../people/lists.ts";
import { appearancesInView, isDisguise, sceneViewedBy } from "./appearance.ts";
import { meetingsOf } from "./memory.ts";

/**
 * Says which appearance the party would take a remark about an NPC to mean: the one in view, and otherwise the one that
 * they met last.
 */
function appearanceMeant(npc: Person): Pick<Reason, "as" | "unmet"> {
  const meetings = party().flatMap((character) => meetingsOf(character, keyOf(npc)));
  const current = appearancesInView(npc, sceneViewedBy(party()[0] ?? null))[0] ?? latestMeeting(meetings);
  if (!current) return {};
  // Some of the party may not have been told the name, and the stranger's id is one that all of them have.
  const same = meetings.filter((meeting) => isSameAppearance(meeting, current));
  const met = same.find(({ name }) => name === null) ?? same[0];
  if (met) return { as: appearanceId(met) };
  return isDisguise(current, npc) ? { unmet: nameBehind(current) ?? "" } : {};
}

/** Makes the fields of a reason's record that say who may know it. */
export const reasonAudience = (doc: AffinityDocument, shared: boolean, via?: Reason["via"]): Omit<Reason, "text"> => ({
  ...(shared && { shared }),
  ...(shared && !via && isActor(doc) && appearanceMeant(doc)),
  ...(via && { via }),
});
