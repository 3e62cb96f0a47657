// Draws `@Affinity[…]` for a player. It shows a name and degrees only as far as they know them, and nothing that would
// reveal two appearances to be one person.
import template from "../../../templates/journal-links/attitude-for-player.hbs";
import { groupBy } from "../../host/lists.ts";
import { stepOf } from "../../host/rule-set.ts";
import { t } from "../../host/text.ts";
import { unlessRefused } from "../../rules/basics/refusal.ts";
import { type Appearance, nameBehind } from "../../rules/knowledge/appearances.ts";
import { isActor, keyOf, type Person } from "../../store/flags/documents.ts";
import { type Fit, indexByName } from "../../words/name-index.ts";
import { holdsName } from "../../words/plain-name.ts";
import { acquaintancesAt, possibleAcquaintanceKeys } from "../../world/knowledge/acquaintances.ts";
import { type Belief, beliefOnSheet, beliefsOf } from "../../world/knowledge/beliefs.ts";
import { maskOf, masksMet } from "../../world/knowledge/masks.ts";
import { party } from "../../world/people/lists.ts";
import { isNpc } from "../../world/people/roles.ts";
import { isDisguise, looksOf } from "../../world/visibility/appearance.ts";
import { knowledgeSources } from "../../world/visibility/memory.ts";
import { currentViewer } from "../../world/visibility/viewer.ts";
import { knownAs } from "../../world/visibility/visibility.ts";
import {
  type LinkText,
  meansParty,
  parseAffinityLink,
  parseName,
  unescapeLinkText,
} from "../journal-syntax/grammar.ts";
import { findDocumentNamed } from "../journal-syntax/names.ts";
import { View } from "../view/view.ts";
import { type DegreeGroup, groupByDegree } from "./degrees.ts";

interface PlayerLinkModel {
  name: string;
  degrees: DegreeGroup[];
}

/** Someone as this player knows them. */
interface KnownPerson {
  name: string;
  isThemselves: boolean;
  /** How they were met. */
  appearances: readonly Appearance[];
  beliefToward(subject: string): Belief | undefined;
}

/** Lists the appearances that the player's characters know by name, among the people with these keys. */
function namedAcquaintances(keysFor: (character: Person) => string[]): KnownPerson[] {
  const characters = currentViewer().characters();
  const named = characters
    .flatMap((character) => keysFor(character).flatMap((key) => acquaintancesAt(character, key)))
    .filter(({ isStranger }) => !isStranger);
  return [...groupBy(named, ({ key, name }) => `${key} ${name}`).values()].map(
    ([{ key, name, isThemselves, appearances }]) => ({
      name,
      isThemselves,
      appearances,
      beliefToward: (subject) => beliefsOf(knowledgeSources(characters), key, subject, appearances[0])[0],
    }),
  );
}

function onlyOneNamed(name: string, people: readonly KnownPerson[], loosest: Fit): KnownPerson | undefined {
  const found = indexByName(people).find(name, loosest);
  return found.length === 1 ? found[0] : undefined;
}

/**
 * Finds whom a player's own link means. A player could write any name to see what comes of it, so only the names that
 * they know are searched.
 */
const namedByPlayer = (name: string): KnownPerson | undefined =>
  onlyOneNamed(name, namedAcquaintances(possibleAcquaintanceKeys), "someWords");

/**
 * Finds whom a GM's link means. It is the appearance that the label names, or else the one that the link does. A link to
 * who an NPC really is shows nothing of any disguise, and reads the same whether or not they have one.
 */
function namedByGm(who: string, label: string): KnownPerson | undefined {
  const npc = findDocumentNamed(who);
  const written = parseName(who);
  // The token of a disguise may have been renamed or deleted, and players still know it.
  if (!npc) return namedByPlayer(written);
  if (!isActor(npc) || !isNpc(npc)) return;
  const met = namedAcquaintances(() => [keyOf(npc)]);
  const masks = [...looksOf(npc).map((look) => maskOf(keyOf(npc), look)), ...masksMet(keyOf(npc))];
  const labelled = label ? onlyOneNamed(label, met, "words") : undefined;
  // Any other label may describe a disguise, and the degrees of the true person would then give that away.
  if (labelled || (label && masks.some(({ known }) => isDisguise(known, npc)))) return labelled;

  const isTheDisguise = (look: Appearance): boolean =>
    isDisguise(look, npc) && holdsName(nameBehind(look) ?? "", written);
  if (masks.some(({ seen, known }) => isTheDisguise(seen) || isTheDisguise(known)))
    return met.find(({ name, appearances }) => [{ name, img: null }, ...appearances].some(isTheDisguise));
  const beliefToward = (subject: string): Belief | undefined => beliefOnSheet(npc, subject);
  const onSheet =
    !npc.isToken && currentViewer().mayLookAt(npc)
      ? { name: npc.name, isThemselves: true, appearances: [], beliefToward }
      : undefined;
  return met.find(({ isThemselves }) => isThemselves) ?? onSheet;
}

function playerLinkModel(link: LinkText, isWrittenByPlayer: boolean): PlayerLinkModel | null {
  const { who, toward } = parseAffinityLink(link);
  const label = unescapeLinkText(link.label);
  const person = isWrittenByPlayer ? namedByPlayer(parseName(who)) : namedByGm(who, label);
  if (!person) return null;
  const subjects = party().filter(
    (character) => !toward || meansParty(toward) || character === findDocumentNamed(toward),
  );
  const degrees = subjects.flatMap((subject) => {
    const belief = person.beliefToward(keyOf(subject));
    return belief ? { degree: stepOf(belief.degree), temporary: false, names: knownAs(subject).name } : [];
  });
  return { name: label || person.name, degrees: groupByDegree(degrees) };
}

/** Creates a player's view of a link. A faulty link looks the same as a link to someone unknown. */
export function createPlayerAttitudeLink(link: LinkText, isWrittenByPlayer: boolean): View {
  const unknown = { name: unescapeLinkText(link.label) || t("journal.someone"), degrees: [] };
  const model = (): PlayerLinkModel =>
    unlessRefused(
      () => playerLinkModel(link, isWrittenByPlayer),
      () => null,
    ) ?? unknown;
  return new View({ template, model });
}
