// The lines that a stat block is read into.
import { ITEM, PARAGRAPH, cutAt, oneLine } from "./text.ts";

export type StatLine =
  | { type: "discovery" | "influence"; skill: string; dc: number; hint: string }
  | { type: "threshold"; points: number; text: string }
  /** A weakness or a resistance changes a DC by 2, or by 5 if it is strong. */
  | { type: "weakness" | "resistance"; text: string; strong: boolean }
  | { type: "bias"; text: string }
  /** Anything else is a fact. Its label is empty if the words had none. */
  | { type: "fact"; label: string; text: string };

/** A row continues the one before it if it starts with a small letter, or if that one stopped at a comma. */
const FACT_END = new RegExp(`[${ITEM}${PARAGRAPH}]|(?<![,;:])\\n(?!\\p{Ll})`, "gu");
const OWN_LABEL = /^(\p{L}{1,20}(?: \p{L}{1,20}){0,2}): (.+)$/u;

function toFact(words: string): StatLine {
  const [, label = "", text = words] = OWN_LABEL.exec(words) ?? [];
  return { type: "fact", label, text };
}

/** Keeps words that were not understood. A GM's own label, as in "Voice: hoarse", becomes the label of its fact. */
export const plainFacts = (text: string): StatLine[] => cutAt(text, FACT_END).map(oneLine).filter(Boolean).map(toFact);
