// Builds what the editor shows of one relation, of the relations toward the whole party, or of a default.
import { ruleSet, stepOf } from "../../host/rule-set.ts";
import { setting } from "../../host/settings.ts";
import { conductText, degreeName, firstImpressionDice, t } from "../../host/text.ts";
import type { Degree } from "../../rules/basics/degrees.ts";
import { actionOf, termsOf } from "../../rules/engine/check.ts";
import { inheritedDegree } from "../../rules/engine/factions.ts";
import { standing } from "../../rules/engine/standing.ts";
import type { AffinityState } from "../../rules/engine/state.ts";
import { isLocked } from "../../store/commit/permission.ts";
import { isActor, isJournal, type Person } from "../../store/flags/documents.ts";
import { loadDocument, type LoadedDocument, requireReadable } from "../../store/load.ts";
import { isFactionKey } from "../../store/schemas/keys.ts";
import { redoTargetIn } from "../../store/undo/targets.ts";
import { DEFAULT, isOnePerson, PARTY, subjectsOf, type Toward } from "../../world/attitudes/toward.ts";
import { difficultyNumbersOf } from "../../world/checks/request.ts";
import { sheetBonus } from "../../world/checks/roller-numbers.ts";
import { rulesContext } from "../../world/clock/rules-context.ts";
import { causeText, originText } from "../../world/history/change-text.ts";
import { followedHistory } from "../../world/history/relation-history.ts";
import { personAt, personOrFactionAt } from "../../world/people/people.ts";
import { summariseDefault, summariseRelations } from "../../world/summaries/attitude-summary.ts";
import { nameAt, nameOf } from "../../world/visibility/names.ts";
import { type ChemistryModel, chemistryModelIfShown } from "../attitudes/chemistry.ts";
import { scaleModel, type ScaleStepModel } from "../attitudes/degrees.ts";
import { type FaceModel, partyFace, subjectFaces } from "../attitudes/faces.ts";
import { type StepButton, stepButton } from "../attitudes/step-buttons.ts";
import { type AttitudeSummaryModel, attitudeSummaryModel } from "../attitudes/summary.ts";
import { redoModel, type UndoModel, undoModel } from "../changes/undo.ts";
import { type TieModel, tieModel } from "./both-ways.ts";
import { type FollowUpsModel, followUpsModel } from "./follow-ups.ts";
import { type LengthModel, lengthModel, setForGoodText } from "./length.ts";
import { maskText, type PlayerKnowledgeModel, playerKnowledgeModel } from "./player-knowledge.ts";
import { type ReasonFieldModel, reasonFieldModel } from "./reason.ts";
import { type MembersFollowUp, membersFollowUp } from "./shift-members.ts";
import { type EditorState, latestChangeIn, placeOf } from "./state.ts";

export interface EditorModel {
  npc: string;
  toward: Toward;
  title: string;
  /** The faces to choose a subject from, if the editor was opened without one. */
  choices: (FaceModel & { chosen: boolean })[] | null;
  locked: boolean;
  summary: AttitudeSummaryModel;
  /** The permanent degree under a temporary one, or else where the degree comes from. */
  note: string | null;
  conduct: string;
  /** What a check to improve the attitude would have to reach. */
  terms: string | null;
  scale: ScaleStepModel[];
  down: StepButton;
  up: StepButton;
  temporary: boolean;
  isDefault: boolean;
  /** How long a temporary degree can be set to last. It is null for a faction, whose degrees are all permanent. */
  length: LengthModel | null;
  /** Says that the click before Temporary was chosen was permanent, beside a button that changes that. */
  setForGood: string | null;
  /** The button that clears the degree. Only a default and a faction's degree have it. */
  unset: { off: boolean } | null;
  tie: TieModel | null;
  members: Pick<MembersFollowUp, "text" | "button"> | null;
  /** The buttons that roll dice. It is null unless the relation is between an NPC and one person who exists. */
  rolls: { canCheck: boolean; dice: string; canMeet: boolean; chemistry: ChemistryModel | null } | null;
  playerKnowledge: PlayerKnowledgeModel | null;
  /** What the party knows the NPC as, if that is a disguise. */
  mask: string | null;
  hasHistory: boolean;
  undo: UndoModel | null;
  redo: UndoModel | null;
  /** For a relation that only follows a faction, the change that it last moved with, whose Undo is in the chronicle. */
  followedChange: { id: string; text: string } | null;
  reasonField: ReasonFieldModel;
  followUps: FollowUpsModel | null;
}

function titleOf({ npc, toward }: EditorState, { names }: LoadedDocument): string {
  const name = nameOf(npc);
  if (toward === DEFAULT) return t("common.towardAnyone", { name });
  const subject = toward === PARTY ? t("common.theParty") : nameAt(toward, names[toward]);
  return t("common.toward", { name, subject });
}

function termsText(npc: Person, npcState: AffinityState, roller: string): string | null {
  const check = { roller, skill: "diplomacy", goal: "improve" } as const;
  const action = actionOf(check, rulesContext());
  if (!action) return null;
  const person = action.difficulty.isRollersSkill ? personAt(roller) : null;
  const numbers = {
    ...difficultyNumbersOf(npc, npcState, action),
    skillValue: person && sheetBonus(person, check.skill),
  };
  const { tn, degree, obstacle } = termsOf(npcState, { ...check, ...numbers }, rulesContext());
  if (obstacle === "noSkill") return null;
  const { favour = 0 } = ruleSet().terms[stepOf(degree)] ?? {};
  if (favour === 0) return t("editor.terms", { tn });
  return t(favour > 0 ? "editor.termsEasier" : "editor.termsHarder", { tn });
}

function rollsModel(npcState: AffinityState, subject: string): EditorModel["rolls"] {
  return {
    canCheck: ruleSet().checks !== null,
    ...firstImpressionDice(),
    canMeet: setting("chemistry"),
    chemistry: chemistryModelIfShown(npcState.relations[subject]?.chemistry),
  };
}

function noteText(
  npcState: AffinityState,
  toward: Toward,
  { temporary, follows }: AttitudeSummaryModel,
): string | null {
  if (toward === PARTY) return null;
  if (temporary) return t("editor.over", { degree: degreeName(standing(npcState, toward, rulesContext()).permanent) });
  if (toward !== DEFAULT && !personOrFactionAt(toward)) return t("editor.gone");
  const inherited = inheritedDegree(npcState, toward === DEFAULT ? "" : toward, rulesContext());
  return follows && (toward !== DEFAULT || inherited.faction) ? originText(inherited) : null;
}

/** Builds the scale. Toward the party, it marks a degree only if every member's relation is at that degree. */
function editorScale(npcState: AffinityState, { toward, temporary }: EditorState): ScaleStepModel[] {
  if (toward === DEFAULT) return scaleModel(summariseDefault(npcState).degree);
  const standings = subjectsOf(toward).map((subject) => standing(npcState, subject, rulesContext()));
  const sharedStep = (degrees: (Degree | null)[]): Degree | null => {
    const [step = null, another] = new Set(degrees.map((degree) => degree && stepOf(degree)));
    return another === undefined ? step : null;
  };
  return scaleModel(
    sharedStep(standings.map((relation) => relation.permanent)),
    sharedStep(standings.map((relation) => relation.temporary)),
    temporary,
  );
}

function choicesModel(loaded: LoadedDocument, { npc, toward }: EditorState): EditorModel["choices"] {
  const faces = [partyFace(npc), ...subjectFaces(loaded, subjectsOf(PARTY))];
  return faces.map((face) => ({ ...face, chosen: face.toward === toward }));
}

function followedChangeModel(person: Person, loaded: LoadedDocument, subject: string): EditorModel["followedChange"] {
  const [line] = loaded.state.relations[subject]?.permanent ? [] : followedHistory(person, loaded, subject, 1);
  if (!line?.id || !isJournal(line.doc)) return null;
  return { id: line.id, text: t("undo.followed", { faction: nameOf(line.doc), change: causeText(line) }) };
}

export function editorModel(state: EditorState): EditorModel {
  const { npc, toward } = state;
  const subjects = subjectsOf(toward);
  const loaded = loadDocument(npc, state.choosesSubject ? subjectsOf(PARTY) : subjects);
  requireReadable(loaded, subjects);
  const { state: npcState } = loaded;
  const title = titleOf(state, loaded);
  const attitude = summariseRelations(npcState, subjects);
  const summary = attitudeSummaryModel(attitude, title);
  const latest = latestChangeIn(state);
  const isOneSubject = isOnePerson(toward);
  const person = isActor(npc) ? npc : null;
  const rolledAgainst = isOneSubject && !isFactionKey(toward) && person;
  return {
    npc: npcState.key,
    toward,
    title,
    choices: state.choosesSubject ? choicesModel(loaded, state) : null,
    locked: isLocked(npc),
    summary,
    note: attitude.mixed ? t("editor.mixed") : noteText(npcState, toward, summary),
    conduct: conductText(attitude.degree),
    terms: rolledAgainst ? termsText(rolledAgainst, npcState, toward) : null,
    scale: editorScale(npcState, state),
    down: stepButton(state, attitude.temporary, -1),
    up: stepButton(state, attitude.temporary, 1),
    temporary: state.temporary,
    isDefault: toward === DEFAULT,
    length: person && lengthModel(state, npcState),
    setForGood: setForGoodText(state, latest),
    unset: toward === DEFAULT || !person ? { off: attitude.follows } : null,
    tie: tieModel(state, npcState),
    members: membersFollowUp(state),
    rolls: rolledAgainst && personAt(toward) ? rollsModel(npcState, toward) : null,
    playerKnowledge: person && playerKnowledgeModel(person, toward, attitude.degree),
    mask: person && maskText(person),
    hasHistory: isOneSubject && person !== null,
    undo: undoModel(latest, subjects),
    redo: redoModel(redoTargetIn(placeOf(state))),
    followedChange: !latest && isOneSubject && person ? followedChangeModel(person, loaded, toward) : null,
    reasonField: reasonFieldModel(state, loaded, latest),
    followUps: isOneSubject && person ? followUpsModel(person, npcState, toward, state.liesPager) : null,
  };
}
