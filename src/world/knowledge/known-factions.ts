// Lists the factions that a character has heard of, and says what they are shown of a faction's attitude.
import { getOrCompute } from "../../host/caches.ts";
import { setting } from "../../host/settings.ts";
import type { Degree } from "../../rules/basics/degrees.ts";
import { standing } from "../../rules/engine/standing.ts";
import { UNKNOWN_APPEARANCE } from "../../rules/knowledge/appearances.ts";
import { decideVisibility, visibleDegree } from "../../rules/knowledge/visibility.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { loadState, unlessUnreadable } from "../../store/load.ts";
import { factionJournals } from "../../store/records/journals.ts";
import { factionIdIn } from "../../store/schemas/keys.ts";
import { rulesContext } from "../clock/rules-context.ts";
import { titleOf } from "../factions/titles.ts";
import { membershipsOf } from "../people/memberships.ts";
import { personOrFactionAt } from "../people/people.ts";
import { trackAt } from "../points/tracks.ts";
import type { Acquaintance } from "./acquaintances.ts";
import { type Learnt, learntOf, type NamedFaction, namedFactions } from "./learnt.ts";

export interface KnownFaction extends NamedFaction, Pick<Learnt, "facts" | "promises"> {
  /** Those who are known to be in it. */
  members: Acquaintance[];
  /** The character's own place in it, if they have one. */
  membership: { title: string; secret: boolean } | null;
}

function ownMembership(character: Person, key: string): KnownFaction["membership"] {
  const own = membershipsOf(character).find(({ id }) => id === factionIdIn(key));
  return own && personOrFactionAt(key) ? { title: titleOf(character, own.id), secret: own.secret === true } : null;
}

const showsStanding = (key: string): boolean => (trackAt(key)?.shown ?? "nothing") !== "nothing";

/**
 * Lists by name the factions of which something has reached a character: a fact, a shared promise, their standing on its
 * track, their own membership, or that of one of the acquaintances that are given.
 */
export function knownFactions(
  character: Person,
  acquaintances: readonly Acquaintance[],
  factionsOf: (acquaintance: Acquaintance) => readonly NamedFaction[],
): KnownFaction[] {
  const members = new Map<string, Acquaintance[]>(factionJournals().map((journal) => [keyOf(journal), []]));
  for (const acquaintance of acquaintances)
    for (const { key } of factionsOf(acquaintance)) getOrCompute(members, key, () => []).push(acquaintance);
  return namedFactions(members.keys())
    .map(({ key, name }) => {
      const { facts, promises } = learntOf(character, key);
      return { key, name, facts, promises, members: members.get(key) ?? [], membership: ownMembership(character, key) };
    })
    .filter(
      ({ key, facts, promises, members, membership }) =>
        facts.length + promises.length + members.length > 0 || membership !== null || showsStanding(key),
    );
}

/** Gives a faction's degree toward a character or an alias, if the world's setting would show its players an NPC's. */
export function factionDegreeShownTo(subject: string, key: string): Degree | null {
  const allowed = decideVisibility(
    { gm: false, ownsSubject: true, knowsTruth: () => false },
    {
      playersSee: setting("playersSee"),
      shown: null,
      blind: false,
      appearanceForGm: () => null,
      knownAppearance: () => UNKNOWN_APPEARANCE,
      shownUnderAppearance: () => "truth",
    },
  );
  const faction = personOrFactionAt(key);
  const truth = faction && unlessUnreadable(() => standing(loadState(faction, subject), subject, rulesContext()));
  return truth && visibleDegree(truth.degree, allowed);
}
