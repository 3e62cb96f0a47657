// Reads the links in a fact's text. They are written as Foundry writes them, `@UUID[Actor.abc]{the fence}`, and all the
// rest is plain text.
import { t } from "../../host/text.ts";

const LINK = /(@UUID\[[\w.#-]+](?:{[^{}]*})?)/;
const LINK_PARTS = /^@UUID\[([\w.#-]+)](?:{([^{}]*)})?$/;

/** A run of plain text or, with a `uuid`, a link. A link's `text` is its typed label, which may be empty. */
export interface TextPiece {
  text: string;
  uuid?: string;
}

export const piecesOf = (text: string): TextPiece[] =>
  text
    .split(LINK)
    .filter(Boolean)
    .map((piece) => {
      const [, uuid, label = ""] = LINK_PARTS.exec(piece) ?? [];
      return uuid ? { text: label, uuid } : { text: piece };
    });

/** Gives what is shown of a piece whose link is not followed. A document's name is not, since it may be a secret. */
export const labelOf = ({ text }: TextPiece): string => text || t("fact.unlabelledLink");

/** Gives a text with each link as its typed label. */
export const plainText = (text: string): string => piecesOf(text).map(labelOf).join("");
