// Gathers the facts that decide what a viewer may know of a person: their name, portrait, degree and reasons. Factions
// have no disguises, so their names do not come through here.
import { setting } from "../../host/settings.ts";
import { t } from "../../host/text.ts";
import { DEGREES } from "../../rules/basics/degrees.ts";
import type { ShownDegree } from "../../rules/engine/state.ts";
import { type Appearance, UNKNOWN_APPEARANCE } from "../../rules/knowledge/appearances.ts";
import { latestMeeting } from "../../rules/knowledge/meetings.ts";
import { decideVisibility, type PersonVisibility } from "../../rules/knowledge/visibility.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { detailOf } from "../../store/records/raw-flags.ts";
import { aliasAt, keyBehind } from "../people/aliases.ts";
import { personAt } from "../people/people.ts";
import { isNpc } from "../people/roles.ts";
import { appearanceOn, isHidden, tokenInView, usualAppearance } from "./appearance.ts";
import { meetingsKnownTo, recognised, shownUnder } from "./recognition.ts";
import { currentViewer, type Viewer } from "./viewer.ts";

export interface VisibilityQuery {
  /** Who is looking. It is this user if left out. */
  viewer?: Viewer;
  /** The key of the subject, if the question is about a degree. */
  subject?: string | null | undefined;
  /** The appearance in question, if a card or a meeting has noted one. It also limits which degree is shown. */
  as?: Appearance | undefined;
}

/** How this player last saw each person on the map, so that a list which is open keeps a name when the token goes. */
const lastSeenOnMap = new Map<string, Appearance>();

/**
 * Gives how someone appears to a viewer, before the GM's overrides: as their token in view, or else as they were last
 * met or seen, or else as anyone could find out.
 */
export function appearanceSeen(
  key: string,
  person: Person | null,
  viewer: Viewer,
  scene: Scene.Implementation | null | undefined,
): Appearance {
  const token = person && tokenInView(person, scene);
  if (token) {
    const onMap = appearanceOn(token, person);
    if (!game.user.isGM) lastSeenOnMap.set(key, onMap);
    return onMap;
  }
  const remembered = latestMeeting(meetingsKnownTo(viewer, key)) ?? lastSeenOnMap.get(key);
  if (remembered) return remembered;
  if (!person) return UNKNOWN_APPEARANCE;
  if (viewer.mayLookAt(person) && !person.isToken) return { name: person.name, img: person.img };
  return isHidden(person, scene) ? UNKNOWN_APPEARANCE : usualAppearance(person);
}

/** Reads what the GM has chosen to show players of a person's degree. A damaged value counts as hidden. */
function shownDegreeOf(person: Person): ShownDegree | null {
  const shown = detailOf(person, "shown");
  return shown === null ? null : (["truth" as const, ...DEGREES].find((valid) => valid === shown) ?? "hidden");
}

/** Decides what a viewer may know of someone. `who` is a person, or the key of one who may have been deleted. */
export function visibilityOf(
  who: Person | string,
  { viewer = currentViewer(), subject, as }: VisibilityQuery = {},
): PersonVisibility {
  const key = typeof who === "string" ? who : keyOf(who);
  const person = typeof who === "string" ? personAt(who) : who;
  const toward = subject && !viewer.gm ? personAt(keyBehind(subject)) : null;
  const rights = {
    gm: viewer.gm,
    ownsSubject: toward !== null && viewer.owns(toward),
    knowsTruth: () => person !== null && (viewer.owns(person) || (!isNpc(person) && viewer.mayLookAt(person))),
  };
  return decideVisibility(rights, {
    playersSee: setting("playersSee"),
    shown: person ? shownDegreeOf(person) : "hidden",
    blind: !person || detailOf(person, "blind") === true,
    appearanceForGm: () => person && { name: (person.token ?? person).name, img: person.img },
    knownAppearance: () => recognised(viewer, key, as ?? appearanceSeen(key, person, viewer, game.scenes.viewed)),
    shownUnderAppearance: () => (as && subject && toward ? shownUnder(toward, subject, key, as) : "truth"),
  });
}

export interface NameAndPortrait {
  name: string;
  img: string | null;
}

/** Makes an appearance fit to show, by calling someone without a name "a stranger". */
export const withFallbackName = ({ name, img }: Appearance): NameAndPortrait => ({
  name: name ?? t("common.stranger"),
  img,
});

/** Gives the name and portrait to show a viewer for someone. An alias is no secret from the table. */
export const knownAs = (who: Person | string, query?: VisibilityQuery): NameAndPortrait =>
  withFallbackName((typeof who === "string" && aliasAt(who)) || visibilityOf(who, query).appearance());
