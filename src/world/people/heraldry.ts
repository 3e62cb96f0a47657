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

/** Makes a function that takes whichever choice has been taken least often. Among equals, its seed decides. */
function rarestTaker<Choice>(choices: readonly Choice[], taken: readonly Choice[]): (seed: string) => Choice {
  const counts = choices.map((choice) => ({ choice, count: taken.filter((each) => each === choice).length }));
  return (seed) => {
    const fewest = Math.min(...counts.map(({ count }) => count));
    const rarest = counts.filter(({ count }) => count === fewest);
    const chosen = chosenBy(seed, rarest);
    chosen.count++;
    return chosen.choice;
  };
}

/**
 * Makes a function that designs emblems. Each differs in colour and in icon from those that are worn and from those
 * designed before it, for as long as there are enough.
 */
export function designerBeside(worn: readonly Emblem[]): (seed: string) => Emblem {
  const icons = worn.map(({ icon }) => icon);
  const colours = worn.map(({ colour }) => colour);
  const takeIcon = rarestTaker(PLAIN_ICONS, icons);
  const takeColour = rarestTaker(COLOURS, colours);
  return (seed) => ({ img: null, icon: takeIcon(seed), colour: takeColour(seed) });
}
