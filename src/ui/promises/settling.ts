// The ways to settle a promise, each with what its step would move.
import { ruleSet } from "../../host/rule-set.ts";
import { degreeName, t } from "../../host/text.ts";
import { groupBy } from "../../host/lists.ts";
import { stepOn } from "../../rules/basics/degrees.ts";
import { stepOrigin } from "../../world/attitudes/toward.ts";
import { personOrFactionAt } from "../../world/people/people.ts";
import { subjectsToStep } from "../../world/promises/edits.ts";
import type { RecordedPromise } from "../../world/promises/promises.ts";
import { peopleText } from "../../world/visibility/names.ts";

export interface StepOffer {
  as: "kept" | "broken";
  /** The words of the button that only settles it, and of the one that also moves the attitude. */
  plain: string;
  withStep: string;
  /** What the step would move, as in "Neutral → Positive toward Aria". */
  moves: string;
  canStep: boolean;
}

/** Words each move that a step would make. Those who would make the same move are named together. */
function movesText(promise: RecordedPromise, steps: 1 | -1): string {
  const holder = personOrFactionAt(promise.holder);
  if (!holder) return "";
  const byOrigin = groupBy(subjectsToStep(promise, steps), (subject) => stepOrigin(holder, subject, false));
  const moves = [...byOrigin].map(([from, subjects]) =>
    t("promise.move", {
      from: degreeName(from),
      to: degreeName(stepOn(ruleSet().scale, from, steps)),
      subjects: peopleText(subjects),
    }),
  );
  return moves.join("; ");
}

function stepOffer(promise: RecordedPromise, as: StepOffer["as"]): StepOffer {
  const moves = movesText(promise, as === "kept" ? 1 : -1);
  return {
    as,
    plain: t(`promise.status.${as}`),
    withStep: t(as === "kept" ? "promise.keptWithStep" : "promise.brokenWithStep"),
    moves: moves || t("promise.noMove"),
    canStep: moves !== "",
  };
}

export const stepOffers = (promise: RecordedPromise): StepOffer[] => [
  stepOffer(promise, "kept"),
  stepOffer(promise, "broken"),
];
