// Finds what parts/portrait.hbs draws for a key. It is for GMs, since it gives the true name and picture.
import { aboutArchived } from "../../store/archive/items.ts";
import { archivedAt } from "../../store/flags/documents.ts";
import { aliasAt } from "../../world/people/aliases.ts";
import type { Emblem } from "../../world/people/heraldry.ts";
import { personAt } from "../../world/people/people.ts";
import { nameAt } from "../../world/visibility/names.ts";
import { emblemAt } from "./faction-badge.ts";

export interface Likeness {
  name: string;
  img: string | null;
  emblem: Emblem | null;
}

function pictureAt(key: string): string | null {
  const present = personAt(key) ?? aliasAt(key);
  if (present) return present.img;
  const archived = archivedAt(key);
  return (archived && aboutArchived(archived).img) ?? null;
}

/** Gives the name and the picture or emblem of a person, an alias or a faction, in the world or in the archive. */
export const likenessAt = (key: string): Likeness => ({
  name: nameAt(key),
  img: pictureAt(key),
  emblem: emblemAt(key),
});
