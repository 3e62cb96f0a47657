// The first tab of a person's window: their attitudes toward others, and the attitudes of NPCs toward them.
import { notify } from "../../host/notify.ts";
import { conductText, t } from "../../host/text.ts";
import { inheritedDegree } from "../../rules/engine/factions.ts";
import { type AffinityDocument, keyOf, type Person } from "../../store/flags/documents.ts";
import {
  hasOwnRecords,
  loadDocument,
  type LoadedDocument,
  loadState,
  subjectsMaybeActive,
  unlessUnreadable,
} from "../../store/load.ts";
import { hasOwnRelation } from "../../store/records/raw-flags.ts";
import { isFactionKey } from "../../store/schemas/keys.ts";
import { hasConversation, removeRelation } from "../../world/attitudes/relations.ts";
import { saveToActor } from "../../world/attitudes/save-to-actor.ts";
import { DEFAULT, subjectsOf, type Toward } from "../../world/attitudes/toward.ts";
import { daysAgoText } from "../../world/clock/calendar.ts";
import { rulesContext } from "../../world/clock/rules-context.ts";
import { originText } from "../../world/history/change-text.ts";
import { latestReasons } from "../../world/history/history.ts";
import { party, peopleWithData } from "../../world/people/lists.ts";
import { personAt, personOrFactionAt } from "../../world/people/people.ts";
import { isListedNpc } from "../../world/people/roles.ts";
import { summariseToward } from "../../world/summaries/attitude-summary.ts";
import { distinctNamesOf, nameAt, sortByName } from "../../world/visibility/names.ts";
import { type ChemistryModel, chemistryModelIfShown } from "../attitudes/chemistry.ts";
import { defaultFace, type FaceModel, subjectFaces, subjectsWithFaces } from "../attitudes/faces.ts";
import { attitudeSummaryModel } from "../attitudes/summary.ts";
import { historyLineModel } from "../changes/history-line.ts";
import { lastBulkChangeOf, type LastChange, lastChangeOf } from "../changes/last-change.ts";
import { planAddRelation } from "../changes/plans.ts";
import { factionChoices, pickKey } from "../picker/picker.ts";
import { Pager } from "../view/pager.ts";
import { type ProblemModel, problemModel } from "../view/problem.ts";

/** How many NPCs with an attitude toward the person are listed. The board shows the rest. */
const MAX_HOLDERS = 24;

interface RowModel {
  face: FaceModel;
  conduct: string;
  /** The faction that the degree follows, if any, and the latest reason. */
  why: string | null;
  label: string | undefined;
  chemistry: ChemistryModel | null;
  removable: boolean;
  /** Whether the subject has been deleted. They may have come back as another actor. */
  lost: boolean;
}

export interface AttitudesModel {
  npc: string;
  talking: boolean;
  canEnd: boolean;
  /** Set for an unlinked token. `own` says that it has records of its own, which can be saved to its actor. */
  token: { own: boolean } | null;
  /** The attitudes toward the members of the party, and the default. */
  rows: RowModel[];
  /** The attitudes toward everyone else. */
  ties: RowModel[];
  more: string | null;
  problems: ProblemModel[];
}

export interface IncomingAttitudesModel {
  /** Each face is an NPC's, with that NPC's degree toward this person. */
  faces: (FaceModel & { npc: string; tie: string | undefined })[];
  more: string | null;
}

/** Lists a document's unreadable data, each message once. Two damaged relations have the same message. */
export const problemsIn = ({ unreadable }: LoadedDocument): ProblemModel[] =>
  [...new Map(Object.values(unreadable).map((refusal) => [refusal.message, refusal])).values()].map(problemModel);

function whyText(npc: Person, loaded: LoadedDocument, toward: Toward, follows: boolean): string | null {
  const [latest] = latestReasons(npc, loaded, subjectsOf(toward), 1);
  const inherited = inheritedDegree(loaded.state, toward === DEFAULT ? "" : toward, rulesContext());
  const origin = follows && inherited.faction ? originText(inherited) : null;
  const reason =
    latest &&
    t("dossier.reason", {
      steps: historyLineModel(latest).steps,
      reason: latest.reason,
      when: daysAgoText(latest.time),
    }).trim();
  return [origin, reason].filter(Boolean).join(" · ") || null;
}

export function attitudesModel(npc: Person, pager: Pager): AttitudesModel {
  const { rows: shown, more } = pager.page(subjectsWithFaces(npc));
  const loaded = loadDocument(npc, [...new Set([...shown, ...subjectsMaybeActive(npc)])]);
  const { key, relations, talking } = loaded.state;
  const partyKeys = party().map(keyOf);
  const faces = subjectFaces(loaded, shown);
  const rowOf = (face: FaceModel, removable: boolean): RowModel => {
    const conduct = face.summary ? conductText(face.summary.degree) : face.label;
    return {
      face,
      conduct,
      why: face.summary && whyText(npc, loaded, face.toward, face.summary.follows),
      label: relations[face.toward]?.label,
      chemistry: chemistryModelIfShown(relations[face.toward]?.chemistry),
      removable,
      lost: removable && !isFactionKey(face.toward) && !personAt(face.toward),
    };
  };
  return {
    npc: key,
    talking: talking !== null,
    canEnd: hasConversation(loaded.state),
    token: npc.isToken ? { own: hasOwnRecords(npc) } : null,
    rows: [...faces.filter(({ toward }) => partyKeys.includes(toward)), defaultFace(loaded)].map((face) =>
      rowOf(face, false),
    ),
    ties: faces.filter(({ toward }) => !partyKeys.includes(toward)).map((face) => rowOf(face, face.summary !== null)),
    more,
    problems: problemsIn(loaded),
  };
}

/** Whether a listed NPC has an attitude of their own toward a person. */
export const hasAttitudeToward = (npc: Person, person: Person): boolean =>
  hasOwnRelation(npc, keyOf(person)) && isListedNpc(npc);

/** Lists the NPCs who have an attitude of their own toward a person, by name. */
export const npcsWithAttitudeToward = (person: Person): Person[] =>
  sortByName(peopleWithData().filter((npc) => hasAttitudeToward(npc, person)));

/** Builds a face for each of these NPCs' attitudes toward a person, or returns null if there are none. */
export function incomingAttitudesModel(person: Person, npcs: readonly Person[]): IncomingAttitudesModel | null {
  const toward = keyOf(person);
  const faces = [...distinctNamesOf(npcs.slice(0, MAX_HOLDERS))].flatMap(([npc, name]) => {
    const summary = unlessUnreadable(() => attitudeSummaryModel(summariseToward(npc, [person]), name));
    if (!summary) return [];
    const tie = loadState(npc, toward).relations[toward]?.label;
    const { label } = summary;
    return {
      npc: keyOf(npc),
      tie,
      toward,
      name,
      img: npc.img,
      icon: null,
      emblem: null,
      summary,
      label,
      copies: false,
    };
  });
  const more = npcs.length > MAX_HOLDERS ? t("person.moreOnBoard", { count: npcs.length - MAX_HOLDERS }) : null;
  return faces.length > 0 ? { faces, more } : null;
}

/** Asks the user for a person or a faction, and adds a relation toward them. */
export async function addRelation(npc: AffinityDocument): Promise<unknown> {
  const otherFactions = factionChoices().filter(({ key }) => key !== keyOf(npc));
  const subject = personOrFactionAt((await pickKey(t("person.add"), (person) => person !== npc, otherFactions)) ?? "");
  const plan = subject && planAddRelation(npc, subject);
  if (plan && !plan.run) notify("info", plan.text);
  return plan?.run?.();
}

export async function removeRelationRow(npc: Person, subject: string): Promise<LastChange | null> {
  const change = await removeRelation(npc, subject);
  return lastChangeOf(change, t("person.removed", { name: nameAt(subject, change.names[subject]) }));
}

/** Saves an unlinked token's records to its actor. */
export const saveToken = async (token: Person): Promise<LastChange | null> =>
  lastBulkChangeOf(await saveToActor(token), () => t("person.saved"));
