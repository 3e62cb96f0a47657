// The first tab of a person's window: an NPC's attitudes toward the party, and their ties.
import { conductText, t } from "../../host/text.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { hasOwnRecords, loadDocument, type LoadedDocument, subjectsMaybeActive } from "../../store/load.ts";
import { isFactionKey } from "../../store/schemas/keys.ts";
import { hasConversation, removeRelation } from "../../world/attitudes/relations.ts";
import { saveToActor } from "../../world/attitudes/save-to-actor.ts";
import { keyBehind } from "../../world/people/aliases.ts";
import { party } from "../../world/people/lists.ts";
import { personAt } from "../../world/people/people.ts";
import { nameAt } from "../../world/visibility/names.ts";
import { type ChemistryModel, chemistryModelIfShown } from "../attitudes/chemistry.ts";
import { defaultFace, type FaceModel, subjectFaces, subjectsWithFaces } from "../attitudes/faces.ts";
import { lastBulkChangeOf, type LastChange, lastChangeOf } from "../changes/last-change.ts";
import { pageAt } from "../parts/page.ts";
import { Pager } from "../view/pager.ts";
import { type ProblemModel, problemModel } from "../view/problem.ts";
import { type ExplanationModel, explanationModel, whyText } from "./explanation.ts";

interface TieModel {
  face: FaceModel;
  /** The key of the page that the subject's name opens. It is null if the subject has been deleted. */
  page: string | null;
  /** The tie's label, or else how the NPC behaves. */
  label: string;
  why: string;
  chemistry: ChemistryModel | null;
  /** Whether the subject is a person who has been deleted. They may have come back as another actor. */
  lost: boolean;
}

export interface AttitudesModel {
  npc: string;
  talking: boolean;
  canEnd: boolean;
  /** Set for an unlinked token. `own` says that it has records of its own, which can be saved to its actor. */
  token: { own: boolean } | null;
  /** The attitudes toward the members of the party and their aliases that are in use, and the default. */
  faces: FaceModel[];
  explanation: ExplanationModel;
  chemistry: (ChemistryModel & { name: string })[];
  /** The attitudes toward everyone else. */
  ties: TieModel[];
  more: string | null;
  problems: ProblemModel[];
}

/** Lists a document's unreadable data, each message once. Two damaged relations have the same message. */
export const problemsIn = ({ unreadable }: LoadedDocument): ProblemModel[] =>
  [...new Map(Object.values(unreadable).map((refusal) => [refusal.message, refusal])).values()].map(problemModel);

export function attitudesModel(npc: Person, pager: Pager): AttitudesModel {
  const { rows: shown, more } = pager.page(subjectsWithFaces(npc));
  const loaded = loadDocument(npc, [...new Set([...shown, ...subjectsMaybeActive(npc)])]);
  const { key, relations, talking } = loaded.state;
  const partyKeys = party().map(keyOf);
  const faces = subjectFaces(loaded, shown);
  const inParty = faces.filter(({ toward }) => partyKeys.includes(keyBehind(toward)));
  const mainFaces = [...inParty, defaultFace(loaded)];
  const tieOf = (face: FaceModel): TieModel => ({
    face,
    page: pageAt(face.toward),
    label: face.summary ? (relations[face.toward]?.label ?? conductText(face.summary.degree)) : face.label,
    why: whyText(npc, loaded, face),
    chemistry: chemistryModelIfShown(relations[face.toward]?.chemistry),
    lost: face.summary !== null && !isFactionKey(face.toward) && !face.alias && !personAt(face.toward),
  });
  return {
    npc: key,
    talking: talking !== null,
    canEnd: hasConversation(loaded.state),
    token: npc.isToken ? { own: hasOwnRecords(npc) } : null,
    faces: mainFaces,
    explanation: explanationModel(npc, loaded, mainFaces),
    chemistry: inParty.flatMap(({ toward, name }) => {
      const chemistry = chemistryModelIfShown(relations[toward]?.chemistry);
      return chemistry ? { ...chemistry, name } : [];
    }),
    ties: faces.filter((face) => !inParty.includes(face)).map(tieOf),
    more,
    problems: problemsIn(loaded),
  };
}

export async function removeRelationRow(npc: Person, subject: string): Promise<LastChange | null> {
  const change = await removeRelation(npc, subject);
  return lastChangeOf(change, t("person.removed", { name: nameAt(subject, change.names[subject]) }));
}

/** Saves an unlinked token's records to its actor. */
export const saveToken = async (token: Person): Promise<LastChange | null> =>
  lastBulkChangeOf(await saveToActor(token), () => t("person.saved"));
