// Lists of people: the party, everyone who has data, and those whom this user has selected or targeted.
import { cached } from "../../host/caches.ts";
import { sortedBy } from "../../host/lists.ts";
import { peek } from "../../host/unknown-values.ts";
import { archivedDocuments } from "../../store/archive/items.ts";
import { type AffinityDocument, allTokens, keyOf, type Person } from "../../store/flags/documents.ts";
import { deltaFlags, ownFlags } from "../../store/flags/flags.ts";
import { factionJournals, moduleJournals } from "../../store/records/journals.ts";
import { ownDetail } from "../../store/records/raw-flags.ts";
import type { AnyKind } from "../../store/schemas/kinds.ts";
import { currentKeyOf, findPerson, isMergedToken, mergedInto, originalOf, peopleOf } from "./people.ts";
import { isListed, isNpc, roleOf } from "./roles.ts";

/**
 * Tells whether an actor is a person in their own right. A group is not, nor is someone merged into another, nor is a
 * shape, whose flags are only copies.
 */
const isThemselves = (actor: Person): boolean => findPerson(actor) === actor;

/** Lists the people in the actor directory, each once. */
export const worldPeople = (): Person[] => game.actors.filter(isThemselves);

/** Lists the characters that players own, sorted by name. */
export const party = cached(["people"], (): Person[] =>
  sortedBy(
    ({ name }) => name,
    game.actors.filter((actor) => actor.hasPlayerOwner && !isNpc(actor) && isListed(actor) && isThemselves(actor)),
  ),
);

/** Lists the people who are unlinked tokens with records of their own. */
export const tokensWithData = (): Person[] =>
  peopleOf(allTokens().filter((token) => deltaFlags(token) != null)).filter((person) => person.isToken);

/** Lists everyone who stores records of their own, actors first. */
export const peopleWithData = (): Person[] => [
  ...game.actors.filter((actor) => ownFlags(actor) != null && originalOf(actor) === actor),
  ...tokensWithData(),
];

/**
 * Lists those whom Same person has merged into someone else. They keep their records, which their unlinked tokens still
 * follow.
 */
function mergedPeople(): Person[] {
  const tokenActors = allTokens()
    .filter(isMergedToken)
    .flatMap((token) => token.actor ?? []);
  return [...game.actors, ...tokenActors].filter(mergedInto);
}

/**
 * Lists every person among the world's actors, and each unlinked NPC token that stores records of its own or stands in
 * the viewed scene.
 */
export function everyone(): Person[] {
  const tokens = allTokens().filter((token) => deltaFlags(token) != null || token.parent === game.scenes.viewed);
  return [...worldPeople(), ...peopleOf(tokens).filter((person) => person.isToken)];
}

export const targetedNpcs = (): Person[] => peopleOf(game.user.targets).filter(isNpc);
export const selectedPeople = (): Person[] =>
  peopleOf(canvas.ready ? (canvas.tokens?.controlled ?? []) : []).filter((person) => roleOf(person) !== "neither");
export const npcsInConversation = (): Person[] =>
  peopleWithData().filter((person) => ownDetail(person, "talking") !== null && isNpc(person));

/**
 * Lists every document that has a log: the module's journal entries, the people, and those in the archive. The last
 * are sorted, so that a restored world lists as its original does.
 */
export const documentsWithStory = (): AffinityDocument[] => [
  ...new Set([...moduleJournals(), ...peopleWithData(), ...mergedPeople(), ...sortedBy(keyOf, archivedDocuments())]),
];

/**
 * Lists the people and factions that store records of a kind, those in the archive too. It leaves out whoever has been
 * merged into someone else, and builds no actor for a token that has no such record.
 */
export function documentsWith({ name }: AnyKind): AffinityDocument[] {
  const hasSome = (flags: unknown): boolean => peek(flags, ...name.split("/")) != null;
  const tokens = allTokens().flatMap((token) => (hasSome(deltaFlags(token)) && token.actor) || []);
  return [...game.actors, ...tokens, ...factionJournals(), ...archivedDocuments()].filter(
    (doc) => hasSome(ownFlags(doc)) && currentKeyOf(keyOf(doc)) === keyOf(doc),
  );
}
