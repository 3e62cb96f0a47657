// Decides what each user may know of a person, and cuts the engine's answers down to that.
import type { Degree } from "../basics/degrees.ts";
import type { Check } from "../engine/check.ts";
import type { ChangeEvent } from "../engine/draft.ts";
import type { Outcome } from "../engine/resolve.ts";
import { type Standing, standing } from "../engine/standing.ts";
import { type AffinityState, NO_ATTITUDE, type RulesContext, type ShownDegree } from "../engine/state.ts";
import type { Appearance } from "./appearances.ts";

/** The choices of the setting for how much players see of a check, from least to most. */
export const PLAYERS_SEE = ["dice", "result", "degree"] as const;
export type PlayersSee = (typeof PLAYERS_SEE)[number];

/** The user who is looking. */
export interface ViewerRights {
  gm: boolean;
  /** The relation in question is toward a character of theirs. */
  ownsSubject: boolean;
  /** Tells whether the person is this user's own character, or another player's that they may look at. */
  knowsTruth: () => boolean;
}

/** All that decides what is known of one person. Facts that are slow to find are functions, called only if needed. */
export interface VisibilityFacts {
  playersSee: PlayersSee;
  shown: ShownDegree | null;
  blind: boolean;
  /**
   * Gives the name and portrait that a GM sees, as does anyone else who knows the truth. An unlinked token has its own
   * name here, even if that is a disguise. Null if they have been deleted.
   */
  appearanceForGm: () => Appearance | null;
  /** How this viewer knows them: on the card in question, on the map, or from a meeting. */
  knownAppearance: () => Appearance;
  /** What can be shown of a degree under that appearance, without linking it to another of theirs. */
  shownUnderAppearance: () => ShownDegree;
}

/** What one user may know of one person. */
export interface PersonVisibility {
  /** The user is a GM, from whom nothing is hidden. */
  everything: boolean;
  appearance: () => Appearance;
  /** Whether the user may know if a check succeeded. */
  result: boolean;
  degree: ShownDegree;
}

/** Decides what one user may know of one person. The rest of the module only applies this decision. */
export function decideVisibility(
  { gm, ownsSubject, knowsTruth }: ViewerRights,
  facts: VisibilityFacts,
): PersonVisibility {
  const { playersSee, shown, blind } = facts;
  const appearance = (): Appearance => {
    const truth = gm || knowsTruth() ? facts.appearanceForGm() : null;
    return truth ?? facts.knownAppearance();
  };
  if (gm) return { everything: true, appearance, result: true, degree: "truth" };
  const shownByDefault = playersSee === "degree" ? "truth" : "hidden";
  const chosen = ownsSubject ? (shown ?? shownByDefault) : "hidden";
  const limit = chosen === "hidden" ? "hidden" : facts.shownUnderAppearance();
  const degree = limit === "truth" ? chosen : limit;
  return { everything: false, appearance, result: playersSee !== "dice" && !blind, degree };
}

/** Why a change was made, in the GM's words. */
export interface Reason {
  text: string;
  /** The GM has let the party know it. */
  shared?: true | undefined;
  /**
   * The id of the appearance that the party knew the NPC as when the reason was shared, if they had met any. A reason
   * that is shared about "the Beggar" is not shown under the same person's other names.
   */
  as?: string | undefined;
  /**
   * The name of a disguise that was in view then, and that nobody had met. The reason may be about it or about its
   * wearer, so it is shown only to those who know that the two are one.
   */
  unmet?: string | undefined;
  /**
   * The change reached this NPC without the GM's naming them. That is `open` if it came through a faction that they are
   * openly in, and players are then never told the reason under a disguise. It is `secret` if it came through a secret
   * membership, or as word spread along a tie, and players are then not told it here at all.
   */
  via?: "open" | "secret" | undefined;
}

/** Gives the text of a reason, or "" if the user may not read it. */
export const visibleReason = (reason: Reason | null, { everything }: PersonVisibility): string =>
  reason && (everything || (reason.shared && reason.via !== "secret")) ? reason.text : "";

/** Gives the degree that a user is shown: the true one, a false one, or null for none. */
export function visibleDegree(truth: Degree, { degree }: PersonVisibility): Degree | null {
  if (degree === "hidden") return null;
  return degree === "truth" ? truth : degree;
}

/** Cuts a standing down for a user. A player gets the degree alone, so that a true one and a false one look alike. */
export function visibleStanding(standing: Standing, allowed: PersonVisibility): Standing | null {
  if (allowed.everything) return standing;
  const degree = visibleDegree(standing.degree, allowed);
  const blank = { temporary: null, revertsAt: null, days: 0, lies: 0, resentful: false, chemistry: null };
  return degree && { degree, permanent: degree, ...blank };
}

export type VisibleEvent = Pick<ChangeEvent, "subject" | "from" | "to"> & Partial<ChangeEvent>;

/** Cuts an event down for a user. A player hears of it only if the degree that they are shown moves, and never why. */
export function visibleEvent(event: ChangeEvent, allowed: PersonVisibility): VisibleEvent | null {
  if (allowed.everything) return event;
  const { subject, from, to } = event;
  return allowed.degree === "truth" && from !== to ? { subject, from, to } : null;
}

/** Gives what a player's card says. `shown` is the degree that the subject's owners were shown when it was applied. */
export function visibleOutcome(
  { success }: Outcome,
  shown: Degree | undefined,
  allowed: PersonVisibility,
): { success: boolean | null; to: Degree | null } {
  return { success: allowed.result ? success : null, to: allowed.degree === "hidden" ? null : (shown ?? null) };
}

/**
 * Gives the NPC as a user knows them, for working out a check's odds. Null if the odds would rest on anything hidden.
 */
export function visibleState(
  state: AffinityState,
  check: Check,
  allowedOn: (subject: string) => PersonVisibility,
  context: RulesContext,
): AffinityState | null {
  if (allowedOn(check.roller).everything) return state;
  if (check.trust || (check.base ?? check.defence) != null) return null;
  const relations: AffinityState["relations"] = {};
  for (const subject of [check.roller, check.about ?? check.roller]) {
    const permanent = visibleDegree(standing(state, subject, context).degree, allowedOn(subject));
    if (!permanent) return null;
    relations[subject] = { ...NO_ATTITUDE, permanent };
  }
  return { ...state, relations };
}
