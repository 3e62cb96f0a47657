/** Why something changed. The log stores these, so none is ever renamed. */
export const CAUSES = [
  "set",
  "setTemporary",
  "affinityRoll",
  "chemistry",
  "deception",
  "diplomacy",
  "intimidation",
  "performance",
  "backfire",
  "wonOver",
  "resentment",
  "lieRevealed",
  "lieDismissed",
  "conversationEnded",
  "marks",
  "follow",
  "default",
  "import",
  "add",
  "remove",
  "details",
  "membership",
  "savedToActor",
  "reason",
  "factionAdded",
  "factionRenamed",
  "factionRemoved",
] as const;

export type Cause = (typeof CAUSES)[number];

/** These are told by the permanent degree's move, and all others by that of the degree in force. */
export const PERMANENT_CAUSES: readonly Cause[] = [
  "set",
  "affinityRoll",
  "chemistry",
  "wonOver",
  "resentment",
  "lieRevealed",
  "follow",
];
