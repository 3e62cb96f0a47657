// Turns a relation's summary into what is drawn: the degree, a countdown, and an icon for each thing that is
// unresolved, such as resentment or a lie.
import { degreeName, t, type TextKey } from "../../host/text.ts";
import type { Degree } from "../../rules/basics/degrees.ts";
import { DEFAULT, PARTY, type Toward } from "../../world/attitudes/toward.ts";
import { dayLength } from "../../world/clock/rules-context.ts";
import type { AttitudeSummary } from "../../world/summaries/attitude-summary.ts";
import { nameAt } from "../../world/visibility/names.ts";

export interface AttitudeSummaryModel {
  degree: Degree;
  temporary: boolean;
  /** Whether the degree is inherited from a default or a faction. */
  follows: boolean;
  /** Whether it is the middle of several attitudes that differ. */
  mixed: boolean;
  timeLeft: string | null;
  marks: { icon: string }[];
  /** The whole summary in words, for a tooltip and for a screen reader. */
  label: string;
}

/** World time can have a fraction, so a timer of five minutes can come out a hair longer, and would show as 5:01. */
const ROUNDING_SECONDS = 1e-4;

/** Formats what is left of a timer, such as "4:59", or as a count of days. A paused timer ends at `Infinity`. */
function timeLeft(until: number | null): string | null {
  if (until === null) return null;
  if (until === Infinity) return t("mark.paused");
  const seconds = Math.ceil(until - game.time.worldTime - ROUNDING_SECONDS);
  if (seconds >= dayLength()) return t("mark.days", { count: Math.round(seconds / dayLength()) });
  const hours = Math.floor(seconds / 3600);
  const minutes = Math.floor(seconds / 60) % 60;
  const pad = (count: number): string => String(count).padStart(2, "0");
  return `${hours > 0 ? `${hours}:${pad(minutes)}` : minutes}:${pad(seconds % 60)}`;
}

/** Chooses the label's first sentence, by whether there is a timer and whether it is paused. */
function leadKey(expiresAt: number | null): TextKey {
  if (expiresAt === null) return "mark.degree";
  return expiresAt === Infinity ? "mark.held" : "mark.timeLeft";
}

/** Names an attitude by who holds it and toward whom, as in "Marta toward the party". */
export function relationTitle(name: string, toward: Toward, subject?: string): string {
  if (toward === DEFAULT) return t("common.towardAnyone", { name });
  return t("common.toward", { name, subject: subject ?? (toward === PARTY ? t("common.theParty") : nameAt(toward)) });
}

/** Prepares a summary for drawing. `name` begins its label. */
export function attitudeSummaryModel(summary: AttitudeSummary, name: string): AttitudeSummaryModel {
  const { degree, temporary, resentful, cowed, wary, lies, waiting, follows, mixed } = summary;
  // Among attitudes that differ, the timer may belong to another than the one that is shown, which would seem to end.
  const expiresAt = mixed && !temporary ? null : summary.expiresAt;
  const time = timeLeft(expiresAt);
  const marks: [shown: boolean, icon: string, text: TextKey, count?: number][] = [
    [temporary, expiresAt === Infinity ? "pause" : "hourglass-half", "mark.temporary"],
    [resentful, "bolt", cowed ? "mark.cowed" : "mark.resentful"],
    [wary, "magnifying-glass", "mark.wary"],
    [lies > 0, "mask", "mark.lies", lies],
    [waiting > 0, "dice-d20", "mark.waiting", waiting],
  ];
  const shown = marks.filter(([isShown]) => isShown);
  const sentences = shown.map(([, , text, count = 0]) => t(text, { count }));
  const lead = t(leadKey(expiresAt), { name, degree: degreeName(degree), time: time ?? "" });
  return {
    degree,
    temporary,
    follows,
    mixed,
    timeLeft: time,
    marks: shown.map(([, icon]) => ({ icon })),
    label: [lead, ...sentences, ...(mixed ? [t("mark.mixed")] : [])].join(" "),
  };
}
