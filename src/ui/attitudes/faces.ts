// Builds faces. A face is a subject's portrait with an NPC's degree toward that subject. The strip, a person's window
// and the editor show them.
import { t } from "../../host/text.ts";
import { type AffinityDocument, keyOf, type Person } from "../../store/flags/documents.ts";
import { type LoadedDocument, subjectsHeld } from "../../store/load.ts";
import { DEFAULT, PARTY, type Toward } from "../../world/attitudes/toward.ts";
import type { Emblem } from "../../world/people/heraldry.ts";
import { party } from "../../world/people/lists.ts";
import { personAt } from "../../world/people/people.ts";
import { summariseDefault, summariseRelation, summariseToward } from "../../world/summaries/attitude-summary.ts";
import { distinctNamesAt } from "../../world/visibility/names.ts";
import { emblemAt } from "../parts/faction-badge.ts";
import { type AttitudeSummaryModel, attitudeSummaryModel } from "./summary.ts";

/** The model of attitudes/face.hbs. */
export interface FaceModel {
  toward: Toward;
  name: string;
  img: string | null;
  /** What stands for a group, or for someone who has been deleted. */
  icon: string | null;
  emblem: Emblem | null;
  /** Null if the relation cannot be read, and then the label says why. */
  summary: AttitudeSummaryModel | null;
  label: string;
  /** Whether the face can be dragged, to copy the attitude. */
  copies: boolean;
}

function groupFace(toward: Toward, name: string, icon: string, summary: AttitudeSummaryModel): FaceModel {
  return { toward, name, img: null, icon, emblem: null, summary, label: summary.label, copies: false };
}

/** Builds the face for an NPC's attitude toward the whole party. */
export function partyFace(npc: AffinityDocument): FaceModel {
  const name = t("common.wholeParty");
  return groupFace(PARTY, name, "users", attitudeSummaryModel(summariseToward(npc, party()), name));
}

/** Builds the face for an NPC's default attitude. */
export function defaultFace({ state }: LoadedDocument): FaceModel {
  const name = t("common.anyoneElse");
  return groupFace(DEFAULT, name, "asterisk", attitudeSummaryModel(summariseDefault(state), name));
}

/** Lists who gets a face: each member of the party, and then everyone else toward whom the NPC has an attitude. */
export const subjectsWithFaces = (npc: Person): string[] =>
  [...new Set([...party().map(keyOf), ...subjectsHeld(npc)])].filter((key) => key !== keyOf(npc));

/** Builds a face for each subject. The document must have been loaded with those subjects. */
export function subjectFaces({ state, names, unreadable }: LoadedDocument, subjects: readonly string[]): FaceModel[] {
  return distinctNamesAt(subjects, names).map(([toward, name]) => {
    const subject = personAt(toward);
    const problem = unreadable[toward]?.message;
    const summary = problem ? null : attitudeSummaryModel(summariseRelation(state, toward), name);
    const label = summary?.label ?? t("bulk.failure", { name, reason: problem ?? "" });
    return {
      toward,
      name,
      img: subject?.img ?? null,
      icon: subject ? null : "user-slash",
      emblem: emblemAt(toward),
      summary,
      label,
      copies: summary !== null,
    };
  });
}
