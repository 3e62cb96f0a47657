// Who is being worn on a card. It says the same to everyone, whoever knows the alias.
import type { Alias } from "../../world/people/aliases.ts";
import { fullNameAt } from "../../world/visibility/names.ts";
import type { NameAndPortrait } from "../../world/visibility/visibility.ts";
import { pageAt } from "../parts/page.ts";

/** The model of chat-cards/worn.hbs. */
export interface WornModel {
  /** The character's name with the alias's, as in "Aria as Lady Rosznar". */
  name: string;
  portrait: NameAndPortrait;
  /** The key by which the name opens the character's page. Only a GM is given it. */
  key: string | null;
}

export const wornModel = ({ key, name, img }: Alias): WornModel => ({
  name: fullNameAt(key),
  portrait: { name, img },
  key: pageAt(key),
});
