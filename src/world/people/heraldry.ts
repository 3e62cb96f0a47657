// The colours and icons that tell people and factions apart when they have no picture.
import fnv1a from "fnv1a";

/** styles/tokens.css gives each its shade. */
export const COLOURS = [
  "crimson",
  "rust",
  "gold",
  "olive",
  "forest",
  "teal",
  "sea",
  "indigo",
  "plum",
  "rose",
  "umber",
  "slate",
] as const;
export type Colour = (typeof COLOURS)[number];

/**
 * Font Awesome icons that say nothing of what a faction is, and so suit any. Their number shares no factor with that of
 * the colours, so that every pair comes up.
 */
const PLAIN_ICONS = [
  "shield-halved",
  "star",
  "crown",
  "chess-rook",
  "feather",
  "sun",
  "moon",
  "key",
  "gem",
  "dragon",
  "crow",
] as const;

export const EMBLEM_ICONS = [
  ...PLAIN_ICONS,
  "anchor",
  "book",
  "coins",
  "droplet",
  "eye",
  "fire",
  "hammer",
  "leaf",
  "mask",
  "paw",
  "scale-balanced",
  "skull",
  "wheat-awn",
] as const;
export type EmblemIcon = (typeof EMBLEM_ICONS)[number];

const chosenBy = <Choice>(seed: string, choices: readonly Choice[]): Choice =>
  choices[fnv1a(seed) % choices.length] as Choice;

/** Gives the colour that goes with a name. It is the same on every client. */
export const colourOfName = (name: string): Colour => chosenBy(name, COLOURS);

/** What a faction wears. The picture, if there is one, is shown in place of the icon. */
export interface Emblem {
  img: string | null;
  icon: EmblemIcon;
  colour: Colour;
}

/** Gives whichever choice has been taken least often. Among equals, the seed decides. */
function leastTaken<Choice>(seed: string, choices: readonly Choice[], taken: readonly Choice[]): Choice {
  const counts = choices.map((choice) => taken.filter((each) => each === choice).length);
  const fewest = Math.min(...counts);
  return chosenBy(
    seed,
    choices.filter((_choice, index) => counts[index] === fewest),
  );
}

/** Designs an emblem that differs from the others in both its colour and its icon, for as long as there are enough. */
export function designEmblem(seed: string, others: readonly Emblem[]): Emblem {
  const icons = others.map(({ icon }) => icon);
  const colours = others.map(({ colour }) => colour);
  return { img: null, icon: leastTaken(seed, PLAIN_ICONS, icons), colour: leastTaken(seed, COLOURS, colours) };
}
