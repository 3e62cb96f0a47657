// Whether a player's roll applies by itself, or waits for the GM.

export const HOLDS = ["retries", "all", "none"] as const;
export type Hold = (typeof HOLDS)[number];

/** One roller's attempts on one NPC, on the latest day that they made any. */
export interface Attempts {
  day: number;
  /** The subjects of the relations that they aimed at. */
  tried: string[];
}

/** How the first roll stands, for one that is rolled again. */
export type FirstRoll = "stands" | "undone";

export const isRetry = (attempts: Attempts | null, day: number, subject: string): boolean =>
  attempts?.day === day && attempts.tried.includes(subject);

/** A reroll takes the first roll's place. If the GM took that one back, its reroll is theirs to judge too. */
export function mustWait(hold: Hold, retry: boolean, first: FirstRoll | null): boolean {
  if (first) return first === "undone";
  return hold === "all" || (hold === "retries" && retry);
}

/** An attempt counts on the day that it was rolled, so one that is applied late does not use up today's. */
export function withAttempt(attempts: Attempts | null, rolledOn: number, today: number, subject: string): Attempts {
  if (attempts?.day === rolledOn) return { day: rolledOn, tried: [...new Set([...attempts.tried, subject])] };
  return attempts?.day === today ? attempts : { day: rolledOn, tried: [subject] };
}
