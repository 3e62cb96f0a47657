// Takes out of pasted text whatever depends on where it was copied from. `text.ts` describes the result.
import { spellLinks } from "./inline-checks.ts";
import { KNOWN_SKILLS } from "./skill-names.ts";
import { ITEM, PARAGRAPH, SENTENCE_END } from "./text.ts";

const CHARACTERS: [found: RegExp, replacement: string][] = [
  [/\r\n?|[\v\f\u0085\u2028\u2029]/g, "\n"],
  // A soft hyphen and a space of no width cannot be seen.
  [/\u00ad\n?|[\u200b\u2060\ufeff]/g, ""],
  [/[^\S\n]+/g, " "],
  [/ ?\n ?/g, "\n"],
  // Typeset hyphens and minus signs become the keyboard's, and so does a dash that is used as a minus sign.
  [/[\u2010\u2011\u2212]|(?<![\p{L}\d])–(?=\d)/gu, "-"],
];

const BULLET = /^(?:[-*+] |[•◦▪●] ?)/;
const HEADING = /^#{1,6} /;
/** A row such as "---" or "```" is only decoration. */
const RULE = /^(?:[-*_=]{3,}|```[\w-]*)$/;
const EMPHASIS = /\*{2,}|(?<![\p{L}\d*_])[*_]+(?=\S)|(?<=[^\s*_])[*_]+(?![\p{L}\d])/gu;
const STARTS_WITH_LABEL = /^(?:\*\*|__|\p{Lu}\p{L}{1,19}(?: \p{L}{1,20}){0,2}:)/u;
const ENDS_SENTENCE = new RegExp(`${SENTENCE_END}$`);
const ENDS_UNFINISHED = /(?:[,;(]|\b(?:dc|by|the|a|an|of|and|or|influence|discovery))$/i;

/** These are the words that the reader depends on, so a hyphen inside one of them can only be a PDF's. */
const KEY_WORDS = new Set([
  ...KNOWN_SKILLS,
  ...`appearance background bias biases discovery influence penalty personality resistance resistances threshold
    thresholds weakness weaknesses increase increases decrease decreases reduce reduces lowers`.split(/\s+/),
]);
const WORD_ENDING = /^(?:ings?|[st]ions?|ments?|ness|ly|ed|ers?|ery|[ae]nces?|ity|ous|ive|ful)$/i;

/** Joins a word that a row broke at a hyphen. "Diplo-macy" loses the hyphen, and "well-known" keeps it. */
function joinBrokenWords(text: string): string {
  return text.replace(/(?<!\p{L})(\p{L}+)-\n(?=(\p{L}+)(\slore\b)?)/giu, (_, start: string, end: string, lore) => {
    const isInLore = Boolean(lore) && !/^\p{Lu}\p{Ll}/u.test(end);
    return isInLore || KEY_WORDS.has((start + end).toLowerCase()) || WORD_ENDING.test(end) ? start : `${start}-`;
  });
}

/** Turns a list numbered from 1 into a bulleted one. Any other number that starts a row is part of the text. */
function numbersToBullets(rows: string[]): string[] {
  let expected = 1;
  return rows.map((row, index) => {
    const [marker, number] = /^(\d{1,2})[.)] /.exec(row) ?? [];
    const isInOrder = Number(number) === 1 || Number(number) === expected;
    // A PDF may break "by 2. Threats..." before its number.
    if (!marker || !isInOrder || ENDS_UNFINISHED.test(rows[index - 1] ?? "")) return row;
    expected = Number(number) + 1;
    return `- ${row.slice(marker.length)}`;
  });
}

/** Chooses the character that stands between a row and the tidied one before it. */
function breakBefore(row: string, previous: string, followsEmptyRow: boolean): string {
  if (HEADING.test(row)) return PARAGRAPH;
  if (BULLET.test(row)) return ITEM;
  if (ENDS_UNFINISHED.test(previous)) return "\n";
  const isAfterSentence = ENDS_SENTENCE.test(previous);
  if (STARTS_WITH_LABEL.test(row) && (isAfterSentence || /^[*_]/.test(row))) return PARAGRAPH;
  return followsEmptyRow && isAfterSentence ? PARAGRAPH : "\n";
}

/** Joins the rows again without their Markdown, and marks the breaks that the writer meant. */
function joinRows(rows: string[]): string {
  const parts: string[] = [];
  let followsEmptyRow = false;
  for (const row of rows) {
    const separator = breakBefore(row, parts.at(-1) ?? "", followsEmptyRow);
    const unmarked = separator === ITEM ? row.replace(BULLET, "") : row.replace(HEADING, "");
    const words = RULE.test(row) ? "" : unmarked.replace(EMPHASIS, "").replace(/ +/g, " ").trim();
    if (words) parts.push(separator, words);
    followsEmptyRow = !words;
  }
  return parts.slice(1).join("");
}

/** Gives the pasted words without Markdown or links, and with one character between each word and the next. */
export function tidy(pasted: string): string {
  const plain = CHARACTERS.reduce((text, [found, replacement]) => text.replace(found, replacement), pasted)
    .replace(/[\ufb00-\ufb06]/g, (ligature) => ligature.normalize("NFKC"))
    .replace(/^(?:> ?)+/gm, "")
    .trim();
  return joinRows(numbersToBullets(joinBrokenWords(spellLinks(plain)).split("\n")));
}
