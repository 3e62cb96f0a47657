// Turns the links in a Foundry journal into the words that a book would print.
import { KNOWN_SKILLS } from "./skill-names.ts";
import { withCapitals } from "./text.ts";

const CHECK = /@Check\[([^[\]]*)\](?:\{([^{}]*)\})?/gi;
const DOCUMENT_LINK = /@(?:UUID|Compendium)\[[^[\]]*\]\{([^{}]*)\}/gi;
const NOT_LORE = new Set([...KNOWN_SKILLS, "fortitude", "reflex", "will", "flat"]);
/** These words in a link's label say nothing that the check does not. */
const PLAIN_LABEL_WORD = /^(dc|\d+|or|checks?|)$/;

/** Names the skill of a slug. The slug of a Lore may lack its "-lore". */
function nameSkill(slug: string): string {
  const name = slug.replaceAll("-", " ");
  return withCapitals(NOT_LORE.has(name) || /\blore$/.test(name) ? name : `${name} lore`);
}

/** Reads "type:diplomacy|dc:21". In the newer form, "diplomacy|dc:21", the type comes first and has no key. */
function readParameters(source: string): Map<string, string> {
  const parts = source.toLowerCase().replace(/\s/g, "").split("|");
  const parameters = new Map([["type", parts[0] ?? ""]]);
  for (const [key = "", value] of parts.map((part) => part.split(":"))) {
    if (value !== undefined) parameters.set(key, value);
  }
  return parameters;
}

/** A label that says more than the skill and its DC is kept as a hint. */
function hintFrom(label: string, skills: string[]): string {
  const wordsOf = (text: string): string[] => text.toLowerCase().split(/[^\p{L}\d]+/u);
  const named = new Set(skills.flatMap(wordsOf));
  return wordsOf(label).every((word) => named.has(word) || PLAIN_LABEL_WORD.test(word)) ? "" : ` (${label})`;
}

/** Writes one check as "DC 21 Diplomacy". A check whose DC is a formula is left as it was. */
function spellCheck(link: string, source: string, label = ""): string {
  const parameters = readParameters(source);
  const slugs = parameters.get("type")?.split(",") ?? [];
  const dc = parameters.get("dc") ?? "";
  if (!/^\d{0,3}$/.test(dc) || !slugs.every((slug) => /^[\p{L}'’-]+$/u.test(slug))) return link;
  const skills = slugs.map(nameSkill);
  const hint = hintFrom(label, skills);
  if (!dc) return skills.join(" or ") + hint;
  // pf2e can give each of several skills its own adjustment to the DC, as in "adjustment:0,2".
  const adjustments = parameters.get("adjustment")?.split(",") ?? [];
  const dcOf = (index: number): number => Number(dc) + (Number(adjustments[index]) || 0);
  const withDc = (skill: string, index: number): string =>
    index > 0 && dcOf(index) === dcOf(index - 1) ? skill : `DC ${dcOf(index)} ${skill}`;
  return skills.map(withDc).join(" or ") + hint;
}

/** Replaces each inline check with its DC and skills, and each link to a document with its label. */
export const spellLinks = (text: string): string => text.replace(CHECK, spellCheck).replace(DOCUMENT_LINK, "$1");
