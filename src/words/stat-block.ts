// Reads a Pathfinder influence stat block that was pasted from a PDF, a web page, a journal or a GM's notes.
//
// A line break says little, because a PDF breaks lines anywhere and a web page may give none. So the text is tidied, then
// cut into sections at its labels, and each section is read in the way that its label calls for.
import { readAdjustments } from "./stat-block/adjustments.ts";
import { type StatLine, plainFacts } from "./stat-block/lines.ts";
import { type Section, findSections } from "./stat-block/sections.ts";
import { readSkills } from "./stat-block/skills.ts";
import { ITEM, PARAGRAPH, cutAt, oneLine } from "./stat-block/text.ts";
import { tidy } from "./stat-block/tidy.ts";

export type { StatLine };

/** A modifier such as "+8" is not a sentence, so a row that starts with a capital after it is about something else. */
const AFTER_MODIFIER = new RegExp(`[${ITEM}${PARAGRAPH}]|(?<![,;])\\n(?=\\p{Lu})`, "gu");

/** Makes one line of the words before the first match of `end`, and plain facts of whatever follows. */
function readOpening(body: string, end: RegExp, toLines: (opening: string) => StatLine[]): StatLine[] {
  const [opening = "", ...rest] = cutAt(body, end);
  return [...toLines(opening), ...rest.flatMap(plainFacts)];
}

const readBiases = (list: string): StatLine[] =>
  list.split(ITEM).map((item) => ({ type: "bias", text: oneLine(item) }));

function readSection({ kind, label, body }: Section): StatLine[] {
  const paragraphEnd = new RegExp(PARAGRAPH, "g");
  const toFact = (text: string): StatLine[] => [{ type: "fact", label, text: oneLine(text) }];
  if (kind === "unlabelled" || kind === "thresholds") return plainFacts(body);
  if (kind === "threshold") {
    const points = Number(/\d+/.exec(label)?.[0]);
    return readOpening(body, paragraphEnd, (text) => [{ type: "threshold", points, text: oneLine(text) }]);
  }
  // "Resistances None" must not become a switch that changes a DC.
  if (/^(none( known)?|n\/a|[-–—])?\.?$/i.test(body)) return toFact(body);
  switch (kind) {
    case "discovery":
    case "influence":
      return readSkills(kind, label, body);
    case "weakness":
    case "resistance":
      return readAdjustments(kind, label, body);
    case "bias":
      return readOpening(body, paragraphEnd, readBiases);
    case "modifier":
      return readOpening(body, AFTER_MODIFIER, toFact);
    case "fact":
      return readOpening(body, paragraphEnd, toFact);
  }
}

/** Lists what a stat block says, in its own order. Words that are not understood come back as plain facts. */
export function readStatBlock(pasted: string): StatLine[] {
  return findSections(tidy(pasted)).flatMap(readSection);
}
