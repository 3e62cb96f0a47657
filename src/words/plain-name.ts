// Simplifies names, so that two spellings of one name compare as equal.

/**
 * Strips a name of what typing and spreadsheets vary: case, spacing, invisible characters and kinds of quote or dash.
 */
export const plainName = (name: string): string =>
  name
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/\p{Pd}/gu, "-")
    // Single spaces are left alone, since replacing each with itself is most of the work on a long text.
    .replace(/\s{2,}|[^\S ]/g, " ")
    .trim()
    .toLowerCase();

/** The letters that people type without their stroke or as two, and which Unicode does not take apart. */
const TYPED_AS: Record<string, string> = {
  ı: "i",
  ø: "o",
  ł: "l",
  đ: "d",
  ð: "d",
  þ: "th",
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ς: "σ",
};
const SPECIAL_LETTERS = new RegExp(`[${Object.keys(TYPED_AS).join("")}]`, "g");

/**
 * Strips a name of its accents too, so that "Éloïse" is "eloise" and "Пётр" is "петр". The marks of scripts such as
 * Devanagari and kana stay, since they are no accents: nobody leaves them out.
 */
export const foldedName = (name: string): string =>
  plainName(name)
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC")
    .replace(SPECIAL_LETTERS, (letter) => TYPED_AS[letter] ?? letter);

/**
 * Reduces a name to its words, without accents, punctuation or a leading "the": "The Thieves' Guild" is "thieves guild".
 * A name that has no letters or digits, such as "???", stays as it is.
 */
export function bareName(name: string): string {
  const folded = foldedName(name);
  const words = folded.replaceAll("'", "").match(/[\p{L}\p{M}\p{N}]+/gu);
  return words ? words.join(" ").replace(/^the /, "") : folded;
}

/** Tells whether a name has all of another in it, as whole words. "Door Guard" holds "Guard", and "Guardian" does not. */
export const holdsName = (name: string, other: string): boolean =>
  ` ${bareName(name)} `.includes(` ${bareName(other)} `);

export type Names<Meaning> = [name: string, meaning: Meaning][];

/** Maps each name to its meaning, both as `plainName` and as `foldedName` give it. Of two that clash, the later wins. */
export const byName = <Meaning>(names: Names<Meaning>): Map<string, Meaning> =>
  new Map([foldedName, plainName].flatMap((simplify) => names.map(([name, meaning]) => [simplify(name), meaning])));

/** Finds a typed name in a map that `byName` has made. */
export const meaningOf = <Meaning>(names: ReadonlyMap<string, Meaning>, typed: string): Meaning | undefined =>
  names.get(plainName(typed)) ?? names.get(foldedName(typed));
