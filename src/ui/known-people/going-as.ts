// The switch in "People we know" by which the owner of a character puts an alias on, or takes it off.
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { wearAlias } from "../../world/aliases/edits.ts";
import { aliasAt, aliasesOf, keyWorn } from "../../world/people/aliases.ts";
import type { NameAndPortrait } from "../../world/visibility/visibility.ts";
import { handleOf, keyOfHandle } from "../fields/handles.ts";

/** The character's own name and then each alias. Each has a button of its own, so that none changes its meaning. */
export type GoingAsModel = (NameAndPortrait & { handle: string; isWorn: boolean })[];

/** Gives the choices, or null for a character who has no alias. */
export function goingAsModel(character: Person): GoingAsModel | null {
  const aliases = aliasesOf(character);
  if (aliases.length === 0) return null;
  return [{ key: keyOf(character), name: character.name, img: character.img }, ...aliases].map(
    ({ key, name, img }) => ({
      handle: handleOf(key),
      name,
      img,
      isWorn: key === keyWorn(character),
    }),
  );
}

export const goAs = (character: Person, handle: string): Promise<unknown> =>
  wearAlias(character, aliasAt(keyOfHandle(handle)));
