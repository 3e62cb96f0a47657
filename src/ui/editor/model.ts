// Builds what the editor shows of one relation, of the relations toward the whole party, or of a default.
import { ruleSet, stepOf } from "../../host/rule-set.ts";
import { conductText, degreeName, t } from "../../host/text.ts";
import type { Degree } from "../../rules/basics/degrees.ts";
import { actionOf, termsOf } from "../../rules/engine/check.ts";
import { inheritedDegree } from "../../rules/engine/factions.ts";
import { standing } from "../../rules/engine/standing.ts";
import type { AffinityState } from "../../rules/engine/state.ts";
import { movesBySubject } from "../../rules/log/entry.ts";
import { isLocked } from "../../store/commit/permission.ts";
import { type AffinityDocument, isActor, isJournal, type Person } from "../../store/flags/documents.ts";
import { loadDocument, type LoadedDocument, requireReadable } from "../../store/load.ts";
import { isFactionKey } from "../../store/schemas/keys.ts";
import { redoTargetIn, type UndoTarget } from "../../store/undo/targets.ts";
import { DEFAULT, isOnePerson, PARTY, subjectsOf, type Toward } from "../../world/attitudes/toward.ts";
import { difficultyNumbersOf } from "../../world/checks/request.ts";
import { sheetBonus } from "../../world/checks/roller-numbers.ts";
import { rulesContext } from "../../world/clock/rules-context.ts";
import { causeText, originText } from "../../world/history/change-text.ts";
import { followedHistory } from "../../world/history/relation-history.ts";
import { keyBehind } from "../../world/people/aliases.ts";
import { personAt, personOrFactionAt } from "../../world/people/people.ts";
import { summariseDefault, summariseRelations } from "../../world/summaries/attitude-summary.ts";
import { nameOf } from "../../world/visibility/names.ts";
import { type ChemistryModel, chemistryModelIfShown } from "../attitudes/chemistry.ts";
import { scaleModel, type ScaleStepModel } from "../attitudes/degrees.ts";
import { type FaceModel, partyFace, subjectFaces, withAliasesInUse } from "../attitudes/faces.ts";
import { type AttitudeSummaryModel, attitudeSummaryModel } from "../attitudes/summary.ts";
import { redoModel, type UndoModel, undoModel } from "../changes/undo.ts";
import type { MenuItemModel, MenuModel } from "../parts/menu.ts";
import type { PromiseLineModel } from "../promises/lines.ts";
import { type AliasModel, aliasModel, isTakenForAnother, personBehind } from "./aliases.ts";
import { type TieModel, tieModel } from "./both-ways.ts";
import { type FollowUpsModel, followUpsModel } from "./follow-ups.ts";
import { type HeaderModel, headerModel } from "./header.ts";
import { type LengthModel, lengthModel, setPermanentlyText } from "./length.ts";
import { editorMenu } from "./menu.ts";
import { maskText, type PlayerKnowledgeModel, playerKnowledgeModel } from "./player-knowledge.ts";
import { promiseLines } from "./promises.ts";
import { type ReasonFieldModel, reasonFieldModel } from "./reason.ts";
import { NO_ROLLS, rollsFor } from "./rolls.ts";
import { type MembersFollowUp, membersFollowUp } from "./shift-members.ts";
import { type EditorState, latestChangeIn, placeOf } from "./state.ts";

export interface EditorModel extends HeaderModel {
  npc: string;
  toward: Toward;
  menu: MenuModel;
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
  temporary: boolean;
  isDefault: boolean;
  /** How long a click lasts. It is null for a faction, whose degrees are all permanent. */
  length: LengthModel | null;
  /** Says that the click before a length was chosen was permanent, beside a button that changes that. */
  setPermanently: string | null;
  tie: TieModel | null;
  members: Pick<MembersFollowUp, "text" | "button"> | null;
  /** The rolls that have a button of their own. */
  rolls: MenuItemModel[];
  chemistry: ChemistryModel | null;
  playerKnowledge: PlayerKnowledgeModel | null;
  /** Whether to show the list of all that a player can be told. */
  isTelling: boolean;
  /** What the party knows the NPC as, if that is a disguise. */
  mask: string | null;
  undo: UndoModel | null;
  redo: UndoModel | null;
  /** For a relation that only follows a faction or a rank, the change that it last moved with, whose Undo is in the chronicle. */
  followedChange: { id: string; text: string } | null;
  reasonField: ReasonFieldModel;
  followUps: FollowUpsModel | null;
  alias: AliasModel | null;
  promises: PromiseLineModel[];
}

function termsText(npc: Person, npcState: AffinityState, roller: string): string | null {
  const check = { roller, skill: "diplomacy", goal: "improve" } as const;
  const action = actionOf(check, rulesContext());
  if (!action) return null;
  const person = action.difficulty.isRollersSkill ? personAt(keyBehind(roller)) : null;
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

function noteText(
  npcState: AffinityState,
  toward: Toward,
  { temporary, follows }: AttitudeSummaryModel,
): string | null {
  if (toward === PARTY) return null;
  if (temporary) return t("editor.over", { degree: degreeName(standing(npcState, toward, rulesContext()).permanent) });
  if (toward !== DEFAULT && !personOrFactionAt(keyBehind(toward))) return t("editor.gone");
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

const choosableSubjects = (npc: AffinityDocument): string[] => withAliasesInUse(npc, subjectsOf(PARTY));

function choicesModel(loaded: LoadedDocument, { npc, toward }: EditorState): EditorModel["choices"] {
  const faces = [partyFace(npc), ...subjectFaces(loaded, choosableSubjects(npc))];
  return faces.map((face) => ({ ...face, chosen: face.toward === toward }));
}

function followedChangeModel(person: Person, loaded: LoadedDocument, subject: string): EditorModel["followedChange"] {
  const [line] = loaded.state.relations[subject]?.permanent ? [] : followedHistory(person, loaded, subject, 1);
  if (!line?.id || !isJournal(line.doc)) return null;
  return { id: line.id, text: t("undo.followed", { faction: nameOf(line.doc), change: causeText(line) }) };
}

/** Points to the change whose rank set the degree. An Undo here would take the degree back, and leave the points. */
function rankChangeModel({ entry }: UndoTarget, subjects: readonly string[]): EditorModel["followedChange"] {
  const moves = subjects.flatMap((subject) => movesBySubject(entry).get(subject) ?? []);
  const isByRank = moves.some(({ cause = entry.cause }) => cause === "points");
  return isByRank ? { id: entry.id, text: t("undo.byRank") } : null;
}

export function editorModel(state: EditorState): EditorModel {
  const { npc, toward } = state;
  const subjects = subjectsOf(toward);
  const loaded = loadDocument(npc, state.choosesSubject ? [...choosableSubjects(npc), ...subjects] : subjects);
  requireReadable(loaded, subjects);
  const { state: npcState } = loaded;
  const header = headerModel(state, loaded);
  const attitude = summariseRelations(npcState, subjects);
  const summary = attitudeSummaryModel(attitude, header.title);
  const latest = latestChangeIn(state);
  const isOneSubject = isOnePerson(toward);
  const person = isActor(npc) ? npc : null;
  const rolledAgainst = isOneSubject && !isFactionKey(toward) && person;
  const tie = tieModel(state, npcState);
  const chemistry = rolledAgainst ? chemistryModelIfShown(npcState.relations[toward]?.chemistry) : null;
  const rolls =
    rolledAgainst && personBehind(state)
      ? rollsFor({ isTie: tie !== null, hasChemistry: chemistry !== null, off: isTakenForAnother(state) })
      : NO_ROLLS;
  const playerKnowledge = person && playerKnowledgeModel(person, toward, attitude.degree);
  const followed = !latest && isOneSubject && person ? followedChangeModel(person, loaded, toward) : null;
  const reasonField = reasonFieldModel(state, loaded, latest);
  return {
    ...header,
    npc: npcState.key,
    toward,
    menu: editorMenu(state, { attitude, rolls: rolls.inMenu, playerKnowledge, reasons: reasonField.reasons }),
    choices: state.choosesSubject ? choicesModel(loaded, state) : null,
    locked: isLocked(npc),
    summary,
    note: attitude.mixed ? t("editor.mixed") : noteText(npcState, toward, summary),
    conduct: conductText(attitude.degree),
    terms: rolledAgainst ? termsText(rolledAgainst, npcState, toward) : null,
    scale: editorScale(npcState, state),
    temporary: state.temporary,
    isDefault: toward === DEFAULT,
    length: person && lengthModel(state, npcState),
    setPermanently: setPermanentlyText(state, latest),
    tie,
    members: membersFollowUp(state),
    rolls: rolls.buttons,
    chemistry,
    playerKnowledge,
    isTelling: state.isTelling,
    mask: person && maskText(person),
    undo: undoModel(latest, subjects),
    redo: redoModel(redoTargetIn(placeOf(state))),
    followedChange: latest ? rankChangeModel(latest, subjects) : followed,
    reasonField,
    followUps: isOneSubject && person ? followUpsModel(person, npcState, toward, state.liesPager) : null,
    alias: aliasModel(state),
    promises: promiseLines(state),
  };
}
