import type { Actor } from "../client/documents/actor.ts";

/** 1 is advantage or fortune, and -1 the opposite. */
export type Edge = -1 | 0 | 1;

export interface SheetRoll {
  key: string;
  label: string;
  bonus: number;
  roll(edge: Edge): Promise<unknown>;
}

export interface GameSystem {
  title: string;
  version(): string;
  Actor: typeof Actor;
  init?(): void;
  /** The roll buttons on an actor's sheet. */
  rolls(actor: Actor): SheetRoll[];
}
