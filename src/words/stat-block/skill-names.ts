// What the name of a skill looks like.

/** Any skill can be listed, but these are recognised even in small letters or in the middle of other words. */
export const KNOWN_SKILLS: string[] = [
  // Pathfinder and Starfinder have these.
  ...`acrobatics arcana athletics computers crafting deception diplomacy intimidation medicine nature occultism
    perception performance piloting religion society stealth survival thievery`.split(/\s+/),
  // D&D adds these.
  ...["animal handling", "history", "insight", "investigation", "persuasion", "sleight of hand"],
];

const KNOWN = `(?:${KNOWN_SKILLS.join("|").replaceAll(" ", "\\s")})`;
const LORE_WORD = String.raw`(?!(?:or|and|dc|to|about|with|for|if|when|lore)\b)\p{L}[\p{L}'’-]{0,29}`;

/**
 * The pattern for a known skill or a Lore, which needs the flags `i` and `u`. Its choices are in this order so that
 * "Society Gossip Lore" is one skill, while "Society" with "Cooking Lore" on the next row is two.
 */
export const SURE_SKILL = `(?:${[
  `(?:${LORE_WORD} ){1,4}lore`,
  `${KNOWN}(?!\\slore\\b)`,
  `(?:${LORE_WORD}\\s){0,4}lore`,
].join("|")})(?!\\p{L})`;

/** The pattern for any other skill, which only its capitals mark out, as in "Sense Motive". */
export const OTHER_SKILL = String.raw`\p{Lu}\p{Ll}{2,29}(?: (?:of )?\p{Lu}\p{Ll}{2,29})?(?!\p{L})`;
