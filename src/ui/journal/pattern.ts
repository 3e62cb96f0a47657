// Finding a link in text. What its brackets mean is in grammar.ts, which is not needed at start.

/**
 * Brackets and braces may hold pairs of their own, and anything after a backslash. One that is never closed matches to
 * the end of the text, so that the GM is told of it and a player does not read it.
 */
export const LINK = /@(affinity|deed)\s*\[((?:\\.|\[[^[\]]*]|[^\]])*)(]?)(?:\s*\{((?:\\.|\{[^{}]*}|[^}])*)(}?))?/gi;

export interface Written {
  source: string;
  isDeed: boolean;
  /** What is in the brackets, and in the braces. */
  body: string;
  label: string;
  isClosed: boolean;
}

export const writtenIn = ([source, kind = "", body = "", bracket, label = "", brace]: RegExpMatchArray): Written => ({
  source,
  isDeed: kind.toLowerCase() === "deed",
  body,
  label,
  isClosed: bracket !== "" && brace !== "",
});

export const unescaped = (text: string): string => text.replace(/\\(\W)/g, "$1").trim();
