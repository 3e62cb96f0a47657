// The holder of `npc-affinity/rules`, which carries a short history and one step of Undo. The module keeps a log instead.
import type { Cause } from "../causes.ts";
import { appraise as appraiseHolder, type Check, type Terms } from "../check.ts";
import type { Degree } from "../degrees.ts";
import { type Standing, standing as standingOfHolder } from "../standing.ts";
import { type Attitude, type Holder as EngineHolder, type Moment, NO_TRAITS, type Traits } from "../state.ts";

export interface Line {
  id: string;
  time: number;
  cause: Cause;
  from: Degree;
  to: Degree;
}

export interface Snapshot<T> {
  id: string;
  before: T;
  /** How many of this holder's records the change touched. */
  size: number;
  /** For a bulk change, the holder that it was made on. */
  bulk?: string | undefined;
  /** The change also took the "in conversation" mark off. */
  talking?: boolean | undefined;
  /** The caller's own. The rules do not read it. */
  inherited?: boolean | undefined;
}

export interface Relation {
  attitude: Attitude;
  /** The last 20 changes. */
  history: Line[];
  undo: (Snapshot<Attitude> & { history?: Line[] | undefined }) | null;
}

/** An actor as the rules know it. Subjects are keys, which mean nothing here beyond being equal or not. */
export interface Holder {
  key: string;
  npc: boolean;
  profile: { traits: Traits; undo: Snapshot<Traits> | null };
  /** The world time at which it was marked as in conversation. */
  talking: number | null;
  relations: Record<string, Relation>;
}

/** An NPC who has met no one. */
export const newHolder = (key: string): Holder => ({
  key,
  npc: true,
  profile: { traits: NO_TRAITS, undo: null },
  talking: null,
  relations: {},
});

export const forEngine = ({ key, npc, profile, talking, relations }: Holder): EngineHolder => ({
  key,
  npc,
  traits: profile.traits,
  talking,
  relations: Object.fromEntries(Object.entries(relations).map(([subject, { attitude }]) => [subject, attitude])),
});

/** How an NPC stands toward one subject at one moment. */
export const standing = (holder: Holder, subject: string, moment: Moment): Standing =>
  standingOfHolder(forEngine(holder), subject, moment);

/** The terms of a check that may go ahead. Any other is refused. */
export const appraise = (npc: Holder, check: Check, moment: Moment): Terms =>
  appraiseHolder(forEngine(npc), check, moment);
