// Finds a person's tokens in a scene, and the shape that they are in.
import type { Person } from "../../store/flags/documents.ts";
import { systemShape } from "../../systems/active.ts";
import { findPerson, groupMembersOf, isMergedToken, peopleOf } from "./people.ts";

/** Lists a person's own tokens in a scene, in any shape. */
export function ownTokens(person: Person, scene: Scene.Implementation): TokenDocument.Implementation[] {
  // This cheap test comes first, so that no actor is built for anyone else's unlinked token.
  const mayBeTheirs = (token: TokenDocument.Implementation): boolean =>
    isMergedToken(token) || (person.token ? token === person.token : findPerson(token.baseActor) === person);
  return scene.tokens.filter((token) => mayBeTheirs(token) && findPerson(token) === person);
}

/** Lists the tokens that show where a person is in a scene: their own or, if they have none, their groups'. */
export function tokensOf(person: Person, scene: Scene.Implementation): TokenDocument.Implementation[] {
  const own = ownTokens(person, scene);
  if (own.length > 0) return own;
  return scene.tokens.filter(({ baseActor }) => {
    const members = baseActor && groupMembersOf(baseActor);
    return peopleOf(members ?? []).includes(person);
  });
}

/**
 * Gives the actor whose skills a person has at present. A token in the viewed scene is trusted before the system's own
 * answer, since a shape may have been left without being reverted.
 */
export function shapeOf(person: Person): Person {
  if (person.isToken) return person;
  const tokens = game.scenes.viewed ? ownTokens(person, game.scenes.viewed) : [];
  const token = tokens.find(({ object }) => object?.controlled) ?? tokens[0];
  const shape = token?.actor ?? systemShape(person);
  return shape && findPerson(shape) === person ? shape : person;
}
