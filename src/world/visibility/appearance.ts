// Works out how a person looks (on a token, off the map, and in truth), and which of their tokens can be seen.
import { cached } from "../../host/caches.ts";
import { isOutOfView } from "../../host/compat.ts";
import { groupBy } from "../../host/lists.ts";
import { setting } from "../../host/settings.ts";
import { type Appearance, copyAppearance, isDisguisingName, withNameTold } from "../../rules/knowledge/appearances.ts";
import { aboutArchived } from "../../store/archive/items.ts";
import { type AffinityDocument, allTokens, isArchived, type Person } from "../../store/flags/documents.ts";
import { isTokenKey } from "../../store/schemas/keys.ts";
import { recordValue } from "../../store/values.ts";
import { systemHidesName } from "../../systems/active.ts";
import type { AnyToken } from "../../systems/adapter.ts";
import { findPerson, isMergedToken, peopleOf } from "../people/people.ts";
import { tokensOf } from "../people/tokens.ts";
import { OWN_NAMES } from "./record-kinds.ts";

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
export function trueAppearance(person: Person): Appearance & { name: string } {
  const { token, name, img } = person;
  return {
    name: token && !isDisguise({ name: token.name }, person) ? token.name : name,
    img,
  };
}

/** Gives the name of a person's actor. Null for an archived token whose actor's name was never noted. */
export function actorNameOf(person: AffinityDocument): string | null {
  if (!isArchived(person) || !isTokenKey(person.id)) return person.name;
  return aboutArchived(person).actorName ?? null;
}

/** Tells whether an appearance hides who a person is. A stranger is judged by the name that they would give. */
export function isDisguise({ name, untold }: Omit<Appearance, "img">, person: AffinityDocument): boolean {
  return isDisguisingName(name ?? untold ?? null, actorNameOf(person), recordValue(person, OWN_NAMES) ?? []);
}

/** Tells whether whoever knows someone by this appearance knows who they are: it has a name, and that is no disguise. */
export const isKnownAsThemselves = ({ name }: Pick<Appearance, "name">, person: AffinityDocument): boolean =>
  !isDisguise({ name }, person);

/** Tells whether anyone who sees a token can read its name: on its nameplate, or by the world's setting. */
function showsName(token: AnyToken): boolean {
  const { HOVER, ALWAYS } = CONST.TOKEN_DISPLAY_MODES;
  const hasNameplate =
    (token.displayName === HOVER || token.displayName === ALWAYS) &&
    token.disposition !== CONST.TOKEN_DISPOSITIONS.SECRET;
  return (hasNameplate || setting("publicNames")) && !systemHidesName(token);
}

/** Tells whether the game system hides a person's name, even from players who have a permission on the actor. */
export function isNameHiddenBySystem(person: Person): boolean {
  const tokens = placedTokens(person);
  return tokens.length > 0 ? tokens.some(systemHidesName) : systemHidesName(person.prototypeToken);
}

/**
 * Gives how a token looks to someone who cannot read its name. A video or a wildcard makes no portrait, so if that is
 * the actor's usual art, the actor's portrait takes its place. A disguise never has the actor's portrait.
 */
function lookOf(token: AnyToken, person: Person): Appearance {
  const name = token.name || person.name;
  const texture = token.texture.src ?? "";
  const face = texture.includes("*") ? "" : texture;
  const isPicture = face !== "" && !/\.(webm|mp4|m4v|ogv)$/i.test(face);
  const standIn = face === "" || face === person.prototypeToken.texture.src ? person.img : null;
  const picture = isPicture ? face : standIn;
  const img = picture === person.img && isDisguise({ name }, person) ? null : picture;
  // The players' own characters and companions need no introduction.
  return copyAppearance({ name: person.hasPlayerOwner ? name : null, img, untold: name, face });
}

/** Gives the portrait that a token shows to anyone who sees it, and its name if it shows that too. */
export const appearanceOn = (token: AnyToken, person: Person): Appearance =>
  showsName(token) ? withNameTold(lookOf(token, person)) : lookOf(token, person);

/** Lists how a person looks on each of their tokens, and last on the one that would be placed next. */
export const looksOf = (person: Person): Appearance[] =>
  [...placedTokens(person), person.prototypeToken].map((token) => lookOf(token, person));

/**
 * Gives a person's appearance when there is no meeting and no token in view to go by, and so no nameplate. If any of
 * their tokens is a disguise, it is chosen, since that gives least away.
 */
export function usualAppearance(person: Person): Appearance {
  const looks = placedTokens(person).map((token) => lookOf(token, person));
  return looks.find((look) => isDisguise(look, person)) ?? looks[0] ?? lookOf(person.prototypeToken, person);
}

/** Gives the appearance for a meeting that old data implies. Players of those days were told the name on any token. */
export const appearanceInOldMeeting = (person: Person): Appearance =>
  isNameHiddenBySystem(person) ? usualAppearance(person) : withNameTold(usualAppearance(person));

/** Tells whether this user sees a token of the viewed scene. Without a canvas, they see any that is not hidden. */
const canSeeToken = (token: Token): boolean =>
  game.user.isGM || (!token.hidden && !isOutOfView(token) && token.object?.visible !== false);

/** Lists a person's tokens that players can see in a scene, starting with any that this user has targeted. */
function tokensInView(person: Person, scene: Scene.Implementation | null | undefined): Token[] {
  const tokens = placedTokens(person).filter((token) => token.parent === scene && !token.hidden && canSeeToken(token));
  return tokens.sort((a, b) => Number(b.object?.isTargeted === true) - Number(a.object?.isTargeted === true));
}

export const tokenInView = (person: Person, scene: Scene.Implementation | null | undefined): Token | undefined =>
  tokensInView(person, scene)[0];

/** Lists how a person appears in a scene. That is once, unless they have several tokens there. */
export const appearancesInView = (person: Person, scene: Scene.Implementation | null | undefined): Appearance[] =>
  tokensInView(person, scene).map((token) => appearanceOn(token, person));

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

/** Lists the people whom this user can see in the viewed scene. */
export const peopleInScene = (): Person[] => peopleOf(game.scenes.viewed?.tokens.filter(canSeeToken) ?? []);
