// How long the GM wants a temporary degree to last, as it is chosen in the editor and carried by a drag.
import type { Duration } from "../../rules/engine/edits.ts";
import { secondsIn, type Span, SPANS } from "../../world/clock/calendar.ts";

/** A span of time, the usual lapse, or whatever is left of the duration that is running. */
export type Length = Span | "usual" | "running";

export const isSpan = (length: unknown): length is Span => SPANS.some((span) => span === length);

/** Reads a length from a control or a drag. */
export const lengthFrom = (value: unknown): Length => (isSpan(value) || value === "running" ? value : "usual");

export function durationOf(length: Length): Duration {
  if (isSpan(length)) return secondsIn(length);
  return length === "running" ? length : 0;
}
