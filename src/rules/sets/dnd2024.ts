// Dungeons & Dragons, 2024: three attitudes, and the Influence action.
import { D20 } from "./dice.ts";
import { PASS_OR_FAIL } from "./grading.ts";
import type { CheckAction, RuleSet } from "./rule-set.ts";
import { THREE_D6 } from "./unbound.ts";

const INFLUENCE: CheckAction = {
  name: "influence",
  difficulty: { usual: 15, against: "intelligence", ifHigher: true },
  results: {
    success: { says: "complies" },
    failure: { says: "declines", bars: { hours: 24 } },
  },
};

/** Influence that aims to improve the attitude. No roll moves it in D&D, but a success can count as a good day. */
const COURTING: CheckAction = {
  ...INFLUENCE,
  results: { ...INFLUENCE.results, success: { says: "complies", marks: true } },
};

export const DND2024: RuleSet = {
  id: "dnd2024",
  game: "dnd2024",
  scale: ["hostile", "neutral", "friendly"],
  terms: { hostile: { favour: -1 }, friendly: { favour: 1 } },
  firstImpression: THREE_D6,
  checks: {
    dice: D20,
    ...PASS_OR_FAIL,
    skills: ["diplomacy", "deception", "intimidation", "performance", "animalHandling"],
    dailyRetries: false,
    followUp: "steps",
    action({ skill, goal, about }) {
      if (about) return null;
      return goal === "improve" && skill !== "intimidation" ? COURTING : INFLUENCE;
    },
  },
  track: "renown",
};
