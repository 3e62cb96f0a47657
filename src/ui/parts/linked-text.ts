// A fact's text, in which a link can be followed if Foundry lets this user open what it points at. Any other link is
// only its typed label, run together with the text around it, so that nothing shows that it was a link.
import { nameIfOpenable } from "../../host/links.ts";
import { labelOf, piecesOf } from "../../world/facts/links.ts";
import { ticketFor } from "../navigation/links.ts";

/** The model of parts/linked-text.hbs: plain text and links, in order. Every view has the action that follows a link. */
export type LinkedTextModel = { text: string; link: { ticket: number } | null }[];

export const linkedText = (text: string): LinkedTextModel =>
  piecesOf(text).map((piece) => {
    const name = piece.uuid ? nameIfOpenable(piece.uuid) : null;
    if (!piece.uuid || name === null) return { text: labelOf(piece), link: null };
    return { text: piece.text || name, link: { ticket: ticketFor(text, piece.uuid) } };
  });
