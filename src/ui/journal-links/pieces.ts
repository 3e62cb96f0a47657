// Puts a link together that formatting has cut in pieces. Foundry shows an enricher one run of plain text at a time, so
// bold text, a line break or another link inside ours would leave the rest of it on the page for players to read.
import { linkAtStartOf, type LinkText } from "../journal-syntax/grammar.ts";
/** The elements that an editor puts around text. A link may run on out of any of them, and out of no other. */
const TEXT_CONTAINERS =
  "a, b, strong, i, em, u, s, sub, sup, span, mark, code, small, font, p, h1, h2, h3, h4, h5, h6, li, ul, ol, blockquote";
const BREAKS = "br, p, li, h1, h2, h3, h4, h5, h6";

/** The text that follows an element, in pieces. A break between lines reads as a space. */
function piecesAfter(start: Element): { node: Node; text: string }[] {
  let root = start.parentElement;
  while (root?.parentElement && root.matches(TEXT_CONTAINERS)) root = root.parentElement;
  if (!root) return [];
  const walker = start.ownerDocument.createTreeWalker(root, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
  walker.currentNode = start;
  const pieces = [];
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (start.contains(node)) continue;
    // The next of our links ends this one, and may have been drawn already.
    if ((node as Partial<Element>).querySelector?.(":scope > [data-ticket]")) break;
    if (node.nodeType === node.TEXT_NODE) pieces.push({ node, text: node.nodeValue ?? "" });
    else if ((node as Element).matches(BREAKS)) pieces.push({ node, text: " " });
  }
  return pieces;
}

/**
 * Reads the whole of the link whose first piece an element stands for, and takes its other pieces off the page. One that
 * is never closed ends with its paragraph. It returns null, and changes nothing, if the text is no link after all.
 */
export function takeWholeLink(element: Element, firstPiece: string): LinkText | null {
  const alone = linkAtStartOf(firstPiece);
  if (alone?.isClosed && firstPiece.endsWith("}")) return alone;
  const pieces = piecesAfter(element);
  const linkIn = (some: typeof pieces): LinkText | null =>
    linkAtStartOf(firstPiece + some.map(({ text }) => text).join(""));
  const paragraph = element.closest(BREAKS);
  const whole = linkIn(pieces);
  const link = whole?.isClosed ? whole : linkIn(pieces.filter(({ node }) => paragraph?.contains(node) ?? true));
  if (!link) return null;

  const range = element.ownerDocument.createRange();
  range.setStartAfter(element);
  let left = link.source.length - firstPiece.length;
  for (const { node, text } of pieces) {
    if (left <= 0) break;
    if (node.nodeType === node.TEXT_NODE) range.setEnd(node, Math.min(left, text.length));
    left -= text.length;
  }
  range.deleteContents();
  return link;
}
