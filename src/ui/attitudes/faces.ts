// Builds faces. A face is a subject's portrait with an NPC's degree toward that subject. The strip, a person's window
// and the editor show them.
import { t } from "../../host/text.ts";
import { type AffinityDocument, keyOf } from "../../store/flags/documents.ts";
import { type LoadedDocument, subjectsHeld } from "../../store/load.ts";
import { DEFAULT, PARTY, type Toward } from "../../world/attitudes/toward.ts";
import { aliasAt, aliasesInUse, keyBehind, keyWorn } from "../../world/people/aliases.ts";
import type { Emblem } from "../../world/people/heraldry.ts";
import { party } from "../../world/people/lists.ts";
import { personAt } from "../../world/people/people.ts";
import { summariseDefault, summariseRelation, summariseToward } from "../../world/summaries/attitude-summary.ts";
import { distinctNamesAt, fullNameAt } from "../../world/visibility/names.ts";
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
  /** Set if the subject is an alias. `isWorn` says that its character has it on now. */
  alias?: { isWorn: boolean };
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

/** Gives some subjects' keys, with each character followed by their aliases that are in use with an NPC or a faction. */
export const withAliasesInUse = (holder: AffinityDocument, subjects: readonly string[]): string[] =>
  subjects.flatMap((key) => {
    const character = personAt(key);
    return [key, ...(character ? aliasesInUse(holder, character).map((alias) => alias.key) : [])];
  });

/**
 * Lists who gets a face: each member of the party, and then everyone else toward whom the NPC or faction has an attitude.
 * An alias that is in use comes right after its character.
 */
export function subjectsWithFaces(holder: AffinityDocument): string[] {
  const subjects = new Set([...party().map(keyOf), ...subjectsHeld(holder).map(keyBehind)]);
  return withAliasesInUse(
    holder,
    [...subjects].filter((key) => key !== keyOf(holder)),
  );
}

/** Tells whether the character behind an alias's key has it on. */
function isWornAt(key: string): boolean {
  const character = personAt(keyBehind(key));
  return character !== null && keyWorn(character) === key;
}

/** Builds a face for each subject. The document must have been loaded with those subjects. */
export function subjectFaces({ state, names, unreadable }: LoadedDocument, subjects: readonly string[]): FaceModel[] {
  return distinctNamesAt(subjects, names).map(([toward, name]) => {
    const alias = aliasAt(toward);
    const subject = alias ?? personAt(toward);
    const problem = unreadable[toward]?.message;
    const summary = problem
      ? null
      : attitudeSummaryModel(summariseRelation(state, toward), alias ? fullNameAt(toward) : name);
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
      ...(alias && { alias: { isWorn: isWornAt(toward) } }),
    };
  });
}
