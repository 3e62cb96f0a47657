// Says who is looking: this user, or the players of some characters.
import type { Person } from "../../store/flags/documents.ts";
import { party } from "../people/lists.ts";
export interface Viewer {
  gm: boolean;
  owns(person: Person): boolean;
  /** Tells whether the viewer can open the person's sheet, or at least find them in the sidebar. */
  mayLookAt(person: Person): boolean;
  /** Tells whether every user who is looking has some permission on the person's actor. */
  hasPermissionOn(person: Person): boolean;
  characters(): Person[];
}

const hasPermission = (user: User.Implementation, person: Person): boolean =>
  person.testUserPermission(user, "LIMITED");

export const currentViewer = (): Viewer => ({
  gm: game.user.isGM,
  owns: (person) => person.isOwner,
  mayLookAt: (person) => hasPermission(game.user, person),
  hasPermissionOn: (person) => hasPermission(game.user, person),
  characters: () => party().filter(({ isOwner }) => isOwner),
});

/** Makes a viewer who knows what these characters know, whoever plays them. */
export const viewerFor = (...characters: Person[]): Viewer => ({
  gm: false,
  owns: (person) => characters.includes(person),
  mayLookAt: (person) => party().includes(person),
  hasPermissionOn(person) {
    const players = game.users.filter(
      (user) => !user.isGM && characters.some((character) => character.testUserPermission(user, "OWNER")),
    );
    return players.length > 0 && players.every((user) => hasPermission(user, person));
  },
  characters: () => characters,
});
