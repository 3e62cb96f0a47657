// Works out how a person looks (on a token, off the map, and in truth), and which of their tokens can be seen.
import { cached } from "../../host/caches.ts";
import { isOutOfView } from "../../host/compat.ts";
import { groupBy } from "../../host/lists.ts";
import { type Appearance, namesOverlap } from "../../rules/knowledge/appearances.ts";
import { aboutArchived } from "../../store/archive/items.ts";
import { type AffinityDocument, allTokens, isArchived, type Person } from "../../store/flags/documents.ts";
import { isTokenKey } from "../../store/schemas/keys.ts";
import { systemHidesName } from "../../systems/active.ts";
import type { AnyToken } from "../../systems/adapter.ts";
import { findPerson, isMergedToken } from "../people/people.ts";
import { tokensOf } from "../people/tokens.ts";

type Token = TokenDocument.Implementation;

/** Groups by person the linked tokens of every scene, and the unlinked ones that have been merged into someone. */
const linkedTokens = cached(["people", "tokens"], () =>
  groupBy(
    allTokens().filter((token) => token.actorLink || isMergedToken(token)),
    (token) => findPerson(token.actorLink ? token.baseActor : token),
  ),
);

/** Lists a person's own tokens, in every scene. */
export const placedTokens = (person: Person): Token[] => [
  ...(person.token ? [person.token] : []),
  ...(linkedTokens().get(person) ?? []),
];

/**
 * Gives a person's real name and portrait. An unlinked token has its actor's name, unless its own only says which one
 * it is: a Guard's token called "Door Guard" keeps that name, but one called "Beggar" does not.
 */
export const trueAppearance = ({ token, name, img }: Person): Appearance & { name: string } => ({
  name: token && namesOverlap(token.name, name) ? token.name : name,
  img,
});

/** Gives the name of a person's actor. Null for an archived token whose actor's name was never noted. */
function actorNameOf(person: AffinityDocument): string | null {
  if (!isArchived(person) || !isTokenKey(person.id)) return person.name;
  return aboutArchived(person).actorName ?? null;
}

/** Tells whether an appearance hides who a person is: it has no name, or one unrelated to the actor's. */
export function isDisguise({ name }: Pick<Appearance, "name">, person: AffinityDocument): boolean {
  const actorName = actorNameOf(person);
  return name === null || actorName === null || !namesOverlap(name, actorName);
}

/**
 * Gives the name and portrait that a token shows. There is no portrait if the image is a video or a wildcard, or if the
 * token is a disguise that still has the person's real portrait.
 */
export function appearanceOn(token: AnyToken, person: Person): Appearance {
  const name = token.name || person.name;
  const img = token.texture.src ?? "";
  const isUsable = /^[^*]+$/.test(img) && !/\.(webm|mp4|m4v|ogv)$/i.test(img);
  const revealsPortrait = img === person.img && isDisguise({ name }, person);
  return { name: systemHidesName(token) ? null : name, img: isUsable && !revealsPortrait ? img : null };
}

/**
 * Gives a person's appearance when there is no meeting and no token in view to go by. If any of their tokens is a
 * disguise, it is chosen, since that gives least away.
 */
export function usualAppearance(person: Person): Appearance {
  const appearances = placedTokens(person).map((token) => appearanceOn(token, person));
  return (
    appearances.find((appearance) => isDisguise(appearance, person)) ??
    appearances[0] ??
    appearanceOn(person.prototypeToken, person)
  );
}

/** Tells whether this user sees a token of the viewed scene. Without a canvas, they see any that is not hidden. */
export const canSeeToken = (token: Token): boolean =>
  game.user.isGM || (!token.hidden && !isOutOfView(token) && token.object?.visible !== false);

/** Finds a person's token that players can see in a scene. Of several, it prefers one that this user has targeted. */
export function tokenInView(person: Person, scene: Scene.Implementation | null | undefined): Token | undefined {
  const tokens = placedTokens(person).filter((token) => token.parent === scene && !token.hidden && canSeeToken(token));
  return tokens.find(({ object }) => object?.isTargeted) ?? tokens[0];
}

/**
 * Tells whether all of a person's tokens in a scene are hidden. If they have none there, their tokens in other scenes
 * decide. Someone with no token at all is not hidden.
 */
export function isHidden(person: Person, scene: Scene.Implementation | null | undefined): boolean {
  const tokens = placedTokens(person);
  const inScene = tokens.filter(({ parent }) => parent === scene);
  return tokens.length > 0 && (inScene.length > 0 ? inScene : tokens).every(({ hidden }) => hidden);
}

/**
 * Gives the scene that a character's player is looking at. A GM may be preparing a scene that players have yet to see,
 * so a GM's viewed scene counts only if the character is in it.
 */
export function sceneViewedBy(character: Person | null): Scene.Implementation | null | undefined {
  const { viewed, active } = game.scenes;
  if (!game.user.isGM) return viewed;
  return viewed && character && tokensOf(character, viewed).length > 0 ? viewed : active;
}
