import type { Skill } from "./check.ts";
import type { Degree } from "./degrees.ts";
import type { HouseRules } from "./house-rules.ts";

/** Why a relation changed. Stored history refers to these by position, so new ones go at the end. */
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
] as const;

export type Cause = (typeof CAUSES)[number];

/** History lines with these causes give the permanent degree's move; all others give the current degree's. */
export const PERMANENT_CAUSES: readonly Cause[] = [
  "set",
  "affinityRoll",
  "chemistry",
  "wonOver",
  "resentment",
  "lieRevealed",
  "follow",
];

export interface Line {
  id: string;
  time: number;
  cause: Cause;
  from: Degree;
  to: Degree;
}

export interface Lie {
  /** The id of the change that left it. */
  id: string;
  time: number;
  about: string | null;
}

/** The part of a relation that commands change and Undo restores. */
export interface Attitude {
  /** Null while the relation follows a default. */
  permanent: Degree | null;
  temporary: { degree: Degree; since: number } | null;
  resentful: boolean;
  /** The world time at which the temporary degree lapses and resentment lands. */
  until: number | null;
  marks: number[];
  lies: Lie[];
  chemistry: number | null;
}

export interface Snapshot<T> {
  id: string;
  before: T;
  /** How many of this holder's records the change touched. */
  size: number;
  /** For a bulk change, the holder that it was made on. A duplicate has another key, and so stays out of its Undo. */
  bulk?: string | undefined;
  /** The change also took the "in conversation" mark off. */
  talking?: boolean | undefined;
  /** Until this change the holder, an unlinked token, followed its base actor's record. */
  inherited?: boolean | undefined;
}

export interface Relation {
  attitude: Attitude;
  history: Line[];
  undo: (Snapshot<Attitude> & { history?: Line[] | undefined }) | null;
}

/** What players are shown of an NPC: nothing, the truth, or a false degree. */
export type Shown = "hidden" | "truth" | Degree;

/** What is true of an actor toward everyone. Null means "not set". */
export interface Traits {
  default: Degree | null;
  faction: string | null;
  npc: boolean | null;
  beauty: number | null;
  /** Standing bonus or penalty dice on Chemistry rolled toward this actor. */
  dice: number;
  skills: Partial<Record<Skill, number | null>>;
  /** The difficulty that a degree's penalty is added to. */
  base: number | null;
  shown: Shown | null;
  blind: boolean;
}

export interface Profile {
  traits: Traits;
  undo: Snapshot<Traits> | null;
}

export interface Faction {
  id: string;
  name: string;
  default: Degree | null;
  degrees: Record<string, Degree>;
}

/** An actor as the rules know it. Subjects are keys, which mean nothing here beyond being equal or not. */
export interface Holder {
  key: string;
  npc: boolean;
  profile: Profile;
  /** The world time at which it was marked as in conversation. */
  talking: number | null;
  relations: Record<string, Relation>;
}

/** Everything outside a holder that the rules depend on. */
export interface Moment {
  now: number;
  dayLength: number;
  /** The seconds past midnight that the game's clock shows at time 0. None if left out. */
  dayOffset?: number | undefined;
  rules: HouseRules;
  factions: readonly Faction[];
}

export const NO_RELATION: Relation = {
  attitude: { permanent: null, temporary: null, resentful: false, until: null, marks: [], lies: [], chemistry: null },
  history: [],
  undo: null,
};

export const NO_PROFILE: Profile = {
  traits: {
    default: null,
    faction: null,
    npc: null,
    beauty: null,
    dice: 0,
    skills: {},
    base: null,
    shown: null,
    blind: false,
  },
  undo: null,
};

/** An NPC who has met no one. */
export const newHolder = (key: string): Holder => ({
  key,
  npc: true,
  profile: NO_PROFILE,
  talking: null,
  relations: {},
});
