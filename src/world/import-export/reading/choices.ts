// What the GM, or a program, can say about how a table is to be read. Whatever they leave open goes by plain rules.
import type { Degree } from "../../../rules/basics/degrees.ts";
import type { Field } from "./headings.ts";
import type { Level } from "./levels.ts";

export const KINDS = ["people", "factions"] as const;
export const NUMBERS = ["points", "steps"] as const;

/** What a column is used for. `toward:Aria` is the attitudes or the points toward whoever that name means. */
export type Use = Field | "skip" | `toward:${string}`;

export const towardWhom = (use: Use): string | null => (use.startsWith("toward:") ? use.slice("toward:".length) : null);

export class Choices {
  as?: (typeof KINDS)[number] | undefined;
  /** Whether the first row after any titles is a header. */
  header?: boolean | undefined;
  level?: Level | undefined;
  aboveIsFaction = false;
  /** The columns have been named in the order in which they are typed, so no cell may change its place. */
  byPosition = false;
  /** What a number in a column of attitudes means. */
  numbers?: (typeof NUMBERS)[number] | undefined;
  /** By the column's key, which is its heading in lower case or else its position, such as `#0`. */
  readonly uses = new Map<string, Use>();
  /** By the row's key. */
  readonly ticks = new Map<string, boolean>();
  readonly names = new Map<string, string>();
  /** Whether the rows that share a name are one person. */
  readonly areOne = new Map<string, boolean>();
  /** The attitude that each of the GM's own words means. Any other word is kept as a fact. */
  readonly words = new Map<string, Degree>();
}
