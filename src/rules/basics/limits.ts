// The limits on what a user or a program may enter, and the checks that refuse anything else.
import { Refusal } from "./refusal.ts";

const POINTS = [-10_000, 10_000] as const;

/** The lowest and highest whole number that each field takes. */
export const RANGES = {
  favour: [-20, 20],
  dice: [-30, 30],
  bonus: [-1000, 1000],
  tn: [-1000, 1000],
  beauty: [1, 10],
  score: [-2, 11],
  minutes: [1, 100_000],
  steps: [-1000, 1000],
  listeners: [1, 200],
  seconds: [1, 10_000_000_000],
  delay: [0, 10_000_000_000],
  days: [1, 365],
  points: POINTS,
  total: POINTS,
  threshold: POINTS,
  influence: [1, POINTS[1]],
  rounds: [1, 100],
  round: [1, 100],
  guests: [1, 50],
  floor: [POINTS[0], 0],
  ceiling: [0, POINTS[1]],
} as const;

export const MAX_TEXT_LENGTH = 2000;
export const MAX_RANKS = 30;
export const MAX_PROFILE_LINES = 100;
export const MAX_PASTED_LENGTH = 20_000;

/** Returns the value if it is a whole number in the field's range, and otherwise throws a refusal. */
export function requireInRange(
  field: keyof typeof RANGES,
  value: unknown,
  [min, max]: readonly [number, number] = RANGES[field],
): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= min && value <= max) return value;
  throw new Refusal("outOfRange", { field, value: typeof value === "string" ? `“${value}”` : String(value), min, max });
}

/** Returns the choice that the value names, in any letter case, and otherwise throws a refusal. */
export function requireOneOf<const T extends string>(field: string, choices: readonly T[], value: unknown): T {
  const choice = choices.find((candidate) => candidate.toLowerCase() === String(value).trim().toLowerCase());
  if (choice) return choice;
  throw new Refusal("badValue", { field, value: String(value), choices: choices.join(", ") });
}

type TextField = "reason" | "name" | "note" | "label" | "fact" | "promise" | "alias" | "picture" | "skill";

/** Throws a refusal if the text is too long to store. */
export function requireLength(field: TextField, { length }: string): void {
  if (length > MAX_TEXT_LENGTH) throw new Refusal("tooLong", { field, length, max: MAX_TEXT_LENGTH });
}

/** Gives typed text as it is stored: trimmed, and empty if there is none. It refuses what is no text, or too long. */
export function optionalText(field: TextField, value: unknown): string {
  if (value != null && typeof value !== "string") throw new Refusal("notText", { field });
  const text = value?.trim() ?? "";
  requireLength(field, text);
  return text;
}

/** Does what `optionalText` does, and refuses an empty text too. */
export function requireText(field: TextField, value: unknown): string {
  const text = optionalText(field, value);
  if (!text) throw new Refusal("noText", { field });
  return text;
}
