// What the demo's past has of each game's points: renown in D&D, and in Pathfinder a reputation and a guest who is ready
// for a banquet. Each is a list of records, as `[who, path, value]`.

type Records = [who: string, path: string, value: unknown][];

export interface GamePoints {
  /** What the GM has prepared. */
  tracks: Records;
  profiles: Records;
  /** What saving the dyer's child has earned. */
  earned: (keyOf: (who: string) => string) => Records;
}

const RENOWN = {
  name: "Renown",
  pool: false,
  floor: 0,
  ceiling: null,
  shown: "points",
  preset: "renown",
  ranks: [
    { at: 1, name: "Vat hand" },
    { at: 3, name: "Journeyman", attitude: "friendly", earns: "A bed at the guildhall.", revealed: true },
    { at: 10, name: "Dyer", earns: "The loan of a barge and its crew." },
    { at: 25, name: "Warden", earns: "A vote on the river toll." },
    { at: 50, name: "Blue Master" },
  ],
};

const REPUTATION = {
  name: "Reputation",
  pool: true,
  floor: -50,
  ceiling: 50,
  shown: "rank",
  preset: "reputation",
  ranks: [
    { at: -30, name: "Hunted", attitude: "hostile", leastGain: "moderate", leastLoss: "major" },
    { at: -15, name: "Hated", attitude: "dislike", leastLoss: "major" },
    { at: -5, name: "Disliked", attitude: "dislike", leastLoss: "moderate" },
    { at: 0, name: "Ignored", attitude: "neutral" },
    { at: 5, name: "Liked", attitude: "friendly", leastGain: "moderate" },
    { at: 15, name: "Admired", attitude: "friendly", leastGain: "major" },
    { at: 30, name: "Revered", attitude: "helpful", leastGain: "major", leastLoss: "moderate" },
  ],
};

const MARTAS_PROFILE = [
  { type: "discovery", skill: "Cooking Lore", dc: 13, text: "" },
  { type: "discovery", skill: "Perception", dc: 17, text: "" },
  { type: "influence", skill: "Alcohol Lore", dc: 15, text: "admiring her winter ale" },
  { type: "influence", skill: "Crafting", dc: 17, text: "fixing her chairs" },
  { type: "influence", skill: "Diplomacy", dc: 20, text: "" },
  { type: "threshold", points: 2, text: "She says who rents the back room." },
  { type: "threshold", points: 4, text: "She lends the party her cellar key." },
  { type: "resistance", text: "Talk of the Watch makes her wary." },
  { type: "weakness", text: "Any news of her brother softens her." },
  { type: "bias", text: "She trusts people who work with their hands." },
];

/** The points of each game, by the id of its rule set. */
export const POINTS_BY_RULE_SET: Partial<Record<string, GamePoints>> = {
  dnd2024: {
    tracks: [["guild", "track/table", RENOWN]],
    profiles: [],
    earned: (keyOf) =>
      ["borin", "cass"].map((who) => ["guild", `points/${keyOf(who)}`, { points: 2, rank: "Vat hand" }]),
  },
  pf2e: {
    tracks: [["guild", "track/table", REPUTATION]],
    profiles: MARTAS_PROFILE.map((line, index) => ["marta", `profileLines/line${index}`, line]),
    earned: () => [["guild", "track/pool", { points: 2, rank: "Ignored" }]],
  },
};
