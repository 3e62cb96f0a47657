// Tools for tidied text, in which exactly one character stands between two words: a space, a "\n" that may be only a
// PDF's line break, or one of the two breaks below, which the writer meant. All four match `\s`.

/** Stands before an item of a bulleted list. */
export const ITEM = "\u2028";
/** Stands before a heading, or before another row that surely starts something new. */
export const PARAGRAPH = "\u2029";

/** The pattern for the end of a sentence, which the full stop of "Dr." or "e.g." is not. */
export const SENTENCE_END = String.raw`(?<!\b(?:[DdMm][Rr]|[Mm][Rr]?[Ss]|[Ss][Tt]|vs|e\.g|i\.e|pg?))[.!?]["'”’)]{0,2}`;

const SMALL_WORD = /^(of|the)$/;

/** Writes a name as in "Cooking Lore" or "Sleight of Hand", whatever its letter case was. */
export function withCapitals(name: string): string {
  const capitalise = (word: string, at: number): string =>
    at > 0 && SMALL_WORD.test(word) ? word : word.charAt(0).toUpperCase() + word.slice(1);
  return name
    .toLowerCase()
    .replace(/\s/g, " ")
    .replace(/[\p{L}'’]+/gu, capitalise);
}

/** Takes spaces and separating punctuation off both ends of some words. */
export function trimSeparators(text: string): string {
  const isSeparator = (at: number): boolean => /[\s,;|·]/.test(text.charAt(at));
  let start = 0;
  let end = text.length;
  while (start < end && isSeparator(start)) start++;
  while (start < end && isSeparator(end - 1)) end--;
  return text.slice(start, end);
}

const UNPUNCTUATED_ITEM = new RegExp(`(?<![.!?:;,])${ITEM}`, "g");

/** Joins the rows of some words, to be shown to the GM. A semicolon keeps the items of a list apart. */
export const oneLine = (text: string): string =>
  trimSeparators(text).replace(UNPUNCTUATED_ITEM, "; ").replace(/\s+/g, " ");

/** Matches a sticky pattern at one place in a text. */
export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** Blanks out all that is inside round brackets, and keeps the text's length. An unclosed bracket hides nothing. */
export function hideBrackets(text: string): string {
  const opened: number[] = [];
  const pairs: { open: number; close: number }[] = [];
  for (const { 0: mark, index } of text.matchAll(new RegExp(`[()${PARAGRAPH}]`, "g"))) {
    if (mark === PARAGRAPH) opened.length = 0;
    if (mark === "(") opened.push(index);
    const open = mark === ")" ? opened.pop() : undefined;
    if (open === undefined) continue;
    while ((pairs.at(-1)?.open ?? -1) > open) pairs.pop();
    pairs.push({ open, close: index });
  }
  const characters = text.split("");
  for (const { open, close } of pairs) characters.fill("_", open + 1, close);
  return characters.join("");
}

/** Splits a text at each match of a global pattern that is outside brackets. */
export function cutAt(text: string, separator: RegExp): string[] {
  const pieces: string[] = [];
  let start = 0;
  for (const { 0: found, index } of hideBrackets(text).matchAll(separator)) {
    pieces.push(text.slice(start, index));
    start = index + found.length;
  }
  return [...pieces, text.slice(start)];
}
