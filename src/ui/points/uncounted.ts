// Says that a deed was too small to count at its rank, and offers to count it all the same.
import { type AffinityDocument, keyOf } from "../../store/flags/documents.ts";
import { personOrFactionAt } from "../../world/people/people.ts";
import { countAnyway, uncountedOn } from "../../world/points/awards.ts";
import { uncountedText } from "../../world/points/wording.ts";
import { dataAt, type ViewAction } from "../view/control.ts";

/** The model of points/uncounted.hbs. */
export interface UncountedModel {
  /** The key of whoever has the track, and the id of the change that gave the points. */
  holder: string;
  id: string;
  text: string;
}

/** Lists the points of one change that have not counted on some documents. */
export const uncountedModels = (id: string, docs: readonly (AffinityDocument | null)[]): UncountedModel[] =>
  docs.flatMap((doc) => {
    const uncounted = doc && uncountedOn(doc, id);
    return uncounted ? { holder: keyOf(doc), id, text: uncountedText(uncounted) } : [];
  });

export const uncountedActions: Record<string, ViewAction> = {
  countAnyway(control) {
    const doc = personOrFactionAt(dataAt(control, "track"));
    return doc && countAnyway(doc, control.value);
  },
};
