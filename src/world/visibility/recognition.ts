// Works out what a viewer makes of an appearance: whether they have learnt its name, what the GM has put in its place,
// and which other appearances they take for the same person.
import type { ShownDegree } from "../../rules/engine/state.ts";
import {
  type Appearance,
  appearanceId,
  copyAppearance,
  isSameAppearance,
  type Meeting,
  nameBehind,
  overrideFor,
  withNameTold,
  withNameUntold,
} from "../../rules/knowledge/appearances.ts";
import type { Person } from "../../store/flags/documents.ts";
import { personAt, storyAt } from "../people/people.ts";
import {
  appearanceOn,
  isDisguise,
  isKnownAsThemselves,
  isNameHiddenBySystem,
  looksOf,
  sceneViewedBy,
  tokenInView,
} from "./appearance.ts";
import { appearanceOverridesOf, knowledgeSources, meetingsOf } from "./memory.ts";
import { type Viewer, viewerFor } from "./viewer.ts";
/** Lists the meetings that a viewer's characters have had with a person, starting with their first. */
export const meetingsKnownTo = (viewer: Viewer, key: string): Meeting[] =>
  knowledgeSources(viewer.characters()).flatMap((character) => meetingsOf(character, key));

/** Tells whether a name is on a person's actor or on one of their tokens, and so cannot be a player's invention. */
export const goesBy = (person: Person, name: string): boolean =>
  person.name === name || looksOf(person).some((look) => nameBehind(look) === name);

/** Tells whether a viewer has been shown or told the name that a stranger goes by. */
function hasLearntName(viewer: Viewer, key: string, stranger: Appearance, name: string): boolean {
  const isNamed = (other: Appearance): boolean => other.name === name && isSameAppearance(other, stranger);
  if (meetingsKnownTo(viewer, key).some(isNamed)) return true;
  const person = personAt(key);
  if (!person) return false;
  if (viewer.hasPermissionOn(person) && !isNameHiddenBySystem(person) && goesBy(person, name)) return true;
  const token = tokenInView(person, sceneViewedBy(viewer.characters()[0] ?? null));
  return token !== undefined && isNamed(appearanceOn(token, person));
}

/** Gives an appearance with its name, if the viewer has learnt that. */
export const withNameIfLearnt = (viewer: Viewer, key: string, seen: Appearance): Appearance =>
  seen.name === null && seen.untold !== undefined && hasLearntName(viewer, key, seen, seen.untold)
    ? withNameTold(seen)
    : copyAppearance(seen);

/** Gives the name and portrait by which a viewer knows an appearance of the person with this key. */
export function recognised(viewer: Viewer, key: string, seen: Appearance): Appearance {
  const override = overrideFor(seen, appearanceOverridesOf(key));
  const name = override ? override.name : withNameIfLearnt(viewer, key, seen).name;
  const known = copyAppearance({ name, img: seen.img, untold: nameBehind(seen) ?? undefined });
  if (override?.img !== undefined) return { ...known, img: override.img };
  // The true portrait was held back while this counted as a disguise.
  const person = known.img === null ? personAt(key) : null;
  return person && !isDisguise(known, person) ? { ...known, img: person.img } : known;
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
  // A stranger's portrait may have come since they were first met.
  const met = known.name === null && meetingsKnownTo(viewer, key).find((meeting) => isSameAppearance(meeting, seen));
  return appearanceId(met ? withNameUntold(met) : known);
}

/** Tells whether a viewer takes two appearances for one person. */
export const areOneTo = (viewer: Viewer, key: string, one: Appearance, other: Appearance): boolean =>
  perceivedIdOf(viewer, key, one) === perceivedIdOf(viewer, key, other);

/**
 * Says what a character's players can be shown of an NPC's degree under one appearance. The same degree under two would
 * link them, so it is shown only under the first that was met, and stands still while they deal with another.
 */
export function shownUnder(character: Person, key: string, seen: Appearance): ShownDegree {
  const viewer = viewerFor(character);
  const [first, ...others] = meetingsKnownTo(viewer, key);
  if (!first) return "truth";
  if (!areOneTo(viewer, key, first, seen)) return "hidden";
  const knowsAnother = others.some((other) => !areOneTo(viewer, key, first, other));
  return (knowsAnother && first.lastShown) || "truth";
}
