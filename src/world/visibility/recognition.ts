// Works out what a viewer makes of an appearance: whether they have learnt its name, what the GM has put in its place,
// and which other appearances they take for the same person.
import type { ShownDegree } from "../../rules/engine/state.ts";
import {
  type Appearance,
  copyAppearance,
  idsOf,
  isSameAppearance,
  nameBehind,
  overrideFor,
  strangersIdOf,
  withNameTold,
} from "../../rules/knowledge/appearances.ts";
import type { Meeting } from "../../rules/knowledge/meetings.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { currentKeyOf, personAt, storyAt } from "../people/people.ts";
import { appearancesInView, isKnownAsThemselves, isNameHiddenBySystem, looksOf, sceneViewedBy } from "./appearance.ts";
import { appearanceOverridesOf, knowledgeSources, meetingsOf } from "./memory.ts";
import { type Viewer, viewerFor } from "./viewer.ts";
/** Lists the meetings that a viewer's characters have had with a person, starting with their first. */
export const meetingsKnownTo = (viewer: Viewer, key: string): Meeting[] =>
  knowledgeSources(viewer.characters()).flatMap((character) => meetingsOf(character, key));

/** Tells whether a name is on a person's actor or on one of their tokens, and so cannot be a player's invention. */
export const goesBy = (person: Person, name: string): boolean =>
  person.name === name || looksOf(person).some((look) => nameBehind(look) === name);

/** Lists the viewer's meetings with one appearance of a person. An old card may have the key from before Same person. */
const meetingsWith = (viewer: Viewer, key: string, seen: Appearance): Meeting[] =>
  meetingsKnownTo(viewer, currentKeyOf(key)).filter((meeting) => isSameAppearance(meeting, seen));

/** Tells whether a viewer has been shown or told the name that a stranger goes by. */
function hasLearntName(viewer: Viewer, key: string, stranger: Appearance, name: string): boolean {
  if (meetingsWith(viewer, key, stranger).some((meeting) => meeting.name === name)) return true;
  const person = personAt(key);
  if (!person) return false;
  if (viewer.hasPermissionOn(person) && !isNameHiddenBySystem(person) && goesBy(person, name)) return true;
  const inView = appearancesInView(person, sceneViewedBy(viewer.characters()[0] ?? null));
  return inView.some((shown) => shown.name === name && isSameAppearance(shown, stranger));
}

/** Gives an appearance with its name, if the viewer has learnt that. */
export const withNameIfLearnt = (viewer: Viewer, key: string, seen: Appearance): Appearance =>
  seen.name === null && seen.untold !== undefined && hasLearntName(viewer, key, seen, seen.untold)
    ? withNameTold(seen)
    : copyAppearance(seen);

/** Gives the name and portrait by which a viewer knows an appearance of the person with this key. */
export function recognised(viewer: Viewer, key: string, seen: Appearance): Appearance {
  const overrides = appearanceOverridesOf(key);
  const learnt = withNameIfLearnt(viewer, key, seen);
  const override =
    overrides.length > 0
      ? overrideFor([learnt, ...meetingsWith(viewer, key, seen)].flatMap(idsOf), overrides)
      : undefined;
  const name = override?.name === undefined ? learnt.name : override.name;
  const known = copyAppearance({ name, img: seen.img, untold: nameBehind(seen) ?? undefined });
  if (override?.img !== undefined) return { ...known, img: override.img };
  // The true portrait is held back for as long as it might give away who this is.
  const person = known.img === null ? personAt(key) : null;
  return person && isKnownAsThemselves(known, person) ? { ...known, img: person.img } : known;
}

const THEMSELVES = "";

/**
 * Gives an id for whom a viewer takes an appearance to be. All the names that are no disguise have one id, and each
 * disguise or stranger has its own.
 */
export function perceivedIdOf(viewer: Viewer, key: string, seen: Appearance): string {
  const known = recognised(viewer, key, seen);
  const person = storyAt(key);
  if (person && isKnownAsThemselves(known, person)) return THEMSELVES;
  return known.name ?? strangersIdOf(meetingsWith(viewer, key, seen)[0] ?? seen);
}

/** Tells whether a viewer takes two appearances for one person. */
export const areOneTo = (viewer: Viewer, key: string, one: Appearance, other: Appearance): boolean =>
  perceivedIdOf(viewer, key, one) === perceivedIdOf(viewer, key, other);

/**
 * Says what a character's players can be shown of an NPC's degree under one appearance. The same degree under two would
 * link them, so it is shown only under the first that was met, and stands still while they deal with another.
 * `subject` is the key of the character, or of one of their aliases.
 */
export function shownUnder(character: Person, subject: string, key: string, seen: Appearance): ShownDegree {
  const viewer = viewerFor(character);
  const [first, ...others] = meetingsKnownTo(viewer, key);
  if (!first) return "truth";
  if (!areOneTo(viewer, key, first, seen)) return "hidden";
  const knowsAnother = others.some((other) => !areOneTo(viewer, key, first, other));
  if (!knowsAnother || !first.lastShown) return "truth";
  return subject === keyOf(character) ? first.lastShown : (first.lastShownToAliases?.[subject] ?? "hidden");
}
