// Ties what players are told about an NPC to one of that NPC's appearances, so that it never links two of them.
import { type Appearance, copyAppearance } from "../../rules/knowledge/appearances.ts";
import { latestMeeting } from "../../rules/knowledge/meetings.ts";
import { type AffinityDocument, isActor, keyOf, type Person } from "../../store/flags/documents.ts";
import { isFactionKey } from "../../store/schemas/keys.ts";
import { storyAt } from "../people/people.ts";
import { appearancesInView, isDisguise, isKnownAsThemselves, sceneViewedBy } from "./appearance.ts";
import { areOneTo, meetingsKnownTo, recognised } from "./recognition.ts";
import { type Viewer, viewerFor } from "./viewer.ts";

/**
 * Gives the appearance that some characters would take a remark about an NPC to mean: the one in view, or else the one
 * that they met last. If there is neither it is undefined, which stands for who the NPC really is.
 */
export function appearanceSpokenOf(doc: AffinityDocument, characters: readonly Person[]): Appearance | undefined {
  if (isFactionKey(keyOf(doc))) return undefined;
  const [inView] = isActor(doc) ? appearancesInView(doc, sceneViewedBy(characters[0] ?? null)) : [];
  const meant = inView ?? latestMeeting(meetingsKnownTo(viewerFor(...characters), keyOf(doc)));
  return meant && copyAppearance(meant);
}

/**
 * Tells whether something that was said of one appearance of the NPC with this key belongs under another, as a viewer
 * sees it. Either is undefined for who the NPC really is, as both are for a faction.
 */
export function isSpokenOf(viewer: Viewer, key: string, told?: Appearance, seen?: Appearance): boolean {
  if (told && seen) return areOneTo(viewer, key, told, seen);
  const only = told ?? seen;
  const person = storyAt(key);
  return !only || (person !== null && isKnownAsThemselves(recognised(viewer, key, only), person));
}

/**
 * Tells whether something that was said of an NPC is for a program that asks on this player's client. The program has
 * the actor, and so means the appearance in view or last met. To it, a stranger who is in no disguise is themselves.
 */
export function isSpokenOfToProgram(viewer: Viewer, doc: AffinityDocument, told?: Appearance): boolean {
  const seen = appearanceSpokenOf(doc, viewer.characters());
  const isUndisguised = (appearance?: Appearance): boolean => !appearance || !isDisguise(appearance, doc);
  return isSpokenOf(viewer, keyOf(doc), told, seen) || (isUndisguised(told) && isUndisguised(seen));
}
