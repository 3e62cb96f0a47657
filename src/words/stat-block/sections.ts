// Cuts a stat block into sections at its labels. A label is an ordinary word, and has no colon in print, so the words
// around it must tell "Background She kept bees" from "her background in bees".
import { SURE_SKILL } from "./skill-names.ts";
import { ITEM, PARAGRAPH, SENTENCE_END, hideBrackets, matchAt, trimSeparators, withCapitals } from "./text.ts";

type Kind =
  | "unlabelled"
  | "modifier"
  | "discovery"
  | "influence"
  | "thresholds"
  | "threshold"
  | "weakness"
  | "resistance"
  | "bias"
  | "fact";

export interface Section {
  kind: Kind;
  label: string;
  body: string;
}

interface Label {
  kind: Kind;
  words: string;
  start: number;
  /** This is where the label's section begins, after any colon. */
  end: number;
  hasColon: boolean;
}

/** Notes may have a colon or a dash after a label. */
const COLON = String.raw`\s?:|\s?[–—]|\s?-(?=\s)`;
/** A list of skills may start as "DC 21 Diplomacy", "Streetwise DC 21", "Diplomacy 21" or "Arcana or Nature". */
const LIST_STARTS = [
  String.raw`dc:?\s?\d{1,3}:?\s(?!instead)\p{L}`,
  String.raw`(?!(?:skill|check)s?\b)\p{L}{3,30}[\s:(–—-]{1,3}dc:?\s?\d`,
  String.raw`${SURE_SKILL}(?:,|\sor\s|[\s:(–—-]{1,3}(?:dc|\d))`,
];
const BEFORE_CHECK = String.raw`(?=(?:${COLON})?\s?(?:${LIST_STARTS.join("|")}))`;
const BEFORE_COLON = String.raw`(?=\s?:)`;

/** Each space in a spelling stands for any break between words. The first spelling that fits is used. */
const SPELLINGS: [kind: Kind, spelling: string][] = [
  ["modifier", String.raw`(?:perception|will(?: save)?)(?=(?:${COLON})?\s?(?:[+-]\s?)?\d)`],
  ["discovery", `discover(?:y(?: (?:skills?|checks?|dcs))?)?${BEFORE_CHECK}|discovery(?: skills?|${BEFORE_COLON})`],
  ["influence", `influence(?: (?:checks?|dcs))?${BEFORE_CHECK}|influence skills?`],
  ["threshold", String.raw`(?:influence(?: threshold)?|threshold) \d{1,3}(?: points?(?=${COLON}))?`],
  [
    "threshold",
    String.raw`(?<!dc:?\s)\d{1,3}\x20influence(?: points?)?(?! (?:point|skill|threshold|\d))(?!${BEFORE_CHECK})`,
  ],
  ["thresholds", "(?:influence )?thresholds"],
  ["weakness", "(?:strong )?weakness(?:es)?"],
  ["resistance", "(?:strong )?resistances?|strengths|strength(?! [+-]?\\d)"],
  ["bias", "bias(?:es)?"],
  ["fact", "penalty|penalties|background|appearance|personality(?: traits)?"],
  ["fact", `(?:traits|languages|senses|description|motivations?|goals?|secrets?|notes?|rewards?)${BEFORE_COLON}`],
];

const toPattern = (spelling: string): RegExp =>
  new RegExp(String.raw`(${spelling.replaceAll(" ", "\\s")})(?![\p{L}\d'’]|-\p{L})(${COLON})?`, "iuy");

const PATTERNS = SPELLINGS.map(([kind, spelling]) => ({ kind, pattern: toPattern(spelling) }));
/** Under a "Thresholds" label, a number is enough, as in "4: She lends the room". */
const BARE_THRESHOLD = {
  kind: "threshold" as const,
  pattern: toPattern(String.raw`(?<=[:.;,·|]\s|[^\S\x20]|thresholds\s)\d{1,2}(?: points?)?(?=${COLON})`),
};

const WORD_START = /(?<=^|[\s.;,|])[\p{L}\d]/gu;
const AT_PARAGRAPH_START = new RegExp(`(?<=^|[${ITEM}${PARAGRAPH}]|${SENTENCE_END}\\s?)`, "y");
/** The word after one of these belongs to the same sentence. */
const AFTER_LEADING_WORD =
  /(?<=\b(?:an?|the|his|her|its|their|any|no|one|of|to|at|by|for|with|and|or|reach(?:es|ing)?|gains?|loses?)\s)/iy;
/** A word that one of these follows is part of a sentence, as in "Appearance matters to her". */
const BEFORE_REST_OF_SENTENCE = /[,.;)!?]|\s(?:of|is|are|was|and|or|matters?|means|checks?|points?)\b/y;
/** These sections are lists and not sentences, so no full stop marks their end. */
const LISTS = new Set<Kind>(["modifier", "discovery", "influence", "thresholds"]);

const isCapitalised = (words: string): boolean => /^[\d\s]*\p{Lu}/u.test(words);

/** Tells whether the words of a label start a section here, given the label of the section that they would end. */
function startsSection(text: string, label: Label, previous: Label | undefined): boolean {
  const before = (pattern: RegExp): boolean => matchAt(pattern, text, label.start) !== null;
  const after = (pattern: RegExp): boolean => matchAt(pattern, text, label.end) !== null;
  if (!label.hasColon && after(BEFORE_REST_OF_SENTENCE)) return false;
  // "Perception 8" is a modifier at the top of a block, but "Perception 18" further down is a skill and its DC.
  const isAtTop = !previous || previous.kind === "modifier";
  if (label.kind === "modifier" && !isAtTop && after(/\s?\d/y)) return false;
  if (before(AT_PARAGRAPH_START)) return true;

  const startsRow = text[label.start - 1] === "\n";
  const opensText = label.hasColon || after(/\s(?:["“]?\p{Lu}|none\b)/uy);
  if (startsRow && opensText && (isCapitalised(label.words) || /\d/.test(label.words))) return true;
  if (before(AFTER_LEADING_WORD)) return false;

  // Where labels have capitals, a word in small letters is most likely no label.
  const fitsCase = isCapitalised(label.words) || !previous || !/^\p{Lu}/u.test(previous.words);
  if (previous && LISTS.has(previous.kind)) return fitsCase || startsRow || label.hasColon;
  if (label.kind === "modifier") return !previous || previous.kind === "fact";
  if (label.kind === "discovery" || label.kind === "influence") return fitsCase;
  return fitsCase && (startsRow || opensText);
}

function labelAt(text: string, start: number, isUnderThresholds: boolean): Label | null {
  for (const { kind, pattern } of isUnderThresholds ? [...PATTERNS, BARE_THRESHOLD] : PATTERNS) {
    const [found, words = "", colon] = matchAt(pattern, text, start) ?? [];
    if (found) return { kind, words, start, end: start + found.length, hasColon: colon !== undefined };
  }
  return null;
}

function findLabels(text: string): Label[] {
  const labels: Label[] = [];
  let isUnderThresholds = false;
  for (const { index } of text.matchAll(WORD_START)) {
    const previous = labels.at(-1);
    if (previous && index < previous.end) continue;
    const label = labelAt(text, index, isUnderThresholds);
    if (!label || !startsSection(text, label, previous)) continue;
    labels.push(label);
    if (label.kind !== "threshold") isUnderThresholds = label.kind === "thresholds";
  }
  return labels;
}

/** Lists the sections of a tidied stat block. The first has no label, and holds the title if there is one. */
export function findSections(text: string): Section[] {
  const labels = findLabels(hideBrackets(text));
  const bodyOf = (start: number, next: Label | undefined): string => trimSeparators(text.slice(start, next?.start));
  const labelled = labels.map(({ kind, words, end }, index) => ({
    kind,
    label: withCapitals(words),
    body: bodyOf(end, labels[index + 1]),
  }));
  return [{ kind: "unlabelled", label: "", body: bodyOf(0, labels[0]) }, ...labelled];
}
