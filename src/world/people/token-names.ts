// Notices that a character's token has another name than usual, which is how many tables show a disguise.
import type { Person } from "../../store/flags/documents.ts";
import { holdsName } from "../../words/plain-name.ts";
import { ownTokens } from "./tokens.ts";

type Token = TokenDocument.Implementation;

/** Matches the number that tells copies apart, as in "Aria 2" and "Aria (2)". */
const COPY_NUMBER = /[\s(#]*\d+\)?\s*$/;

/** Tells whether a token's name is a part of a usual one, or holds one: its character's, its shape's or a prototype token's. */
function hasUsualName(token: Token, character: Person): boolean {
  const name = token.name.replace(COPY_NUMBER, "");
  const usual = [character, token.actor ?? character].flatMap((actor) => [actor.name, actor.prototypeToken.name]);
  return !name.trim() || usual.some((each) => each && (holdsName(each, name) || holdsName(name, each)));
}

/** Gives the name on a character's token in the scene in view, unless one of their tokens there has a usual name. */
export function unusualTokenName(character: Person): string | undefined {
  const tokens = game.scenes.viewed ? ownTokens(character, game.scenes.viewed) : [];
  return tokens.some((token) => hasUsualName(token, character)) ? undefined : tokens[0]?.name;
}

/** Finds a character's token that has this name, in any scene, if the name is unusual. The scene in view comes first. */
export const tokenWithUnusualName = (character: Person, name: string): Token | undefined =>
  [game.scenes.viewed ?? [], game.scenes.contents]
    .flat()
    .flatMap((scene) => ownTokens(character, scene))
    .find((token) => token.name === name && !hasUsualName(token, character));
