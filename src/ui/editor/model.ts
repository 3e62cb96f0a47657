// What the editor shows of one relation, of the whole party's, or of a default.
import { t } from "../../host/text.ts";
import { termsOf } from "../../rules/check.ts";
import { type Degree, step } from "../../rules/degrees.ts";
import { setOf } from "../../rules/sets/index.ts";
import { followed, standing } from "../../rules/standing.ts";
import type { Holder } from "../../rules/state.ts";
import { isLocked } from "../../world/changes/permission.ts";
import {
  DEFAULT,
  isOnePerson,
  PARTY,
  stepCommands,
  stepOrigin,
  subjectsOf,
  type Toward,
} from "../../world/changes/toward.ts";
import { difficultyOf } from "../../world/checks/card.ts";
import { nameAt, nameOf } from "../../world/knowledge/clearance.ts";
import { type Glance, glanceAtAll, glanceAtDefault } from "../../world/people/glance.ts";
import { load, requireReadable, type Stored } from "../../world/people/holder.ts";
import { type Person, personAt } from "../../world/people/people.ts";
import { moment } from "../../world/time/clock.ts";
import { type FaceModel, partyFace, subjectFaces } from "../faces.ts";
import { type ChemistryModel, chemistryModel, scale, type StepModel } from "../fields.ts";
import { type GlanceModel, glanceModel } from "../marks.ts";
import { type UndoModel, undoModel } from "../undo.ts";
import { type BecauseModel, becauseModel } from "./because.ts";
import { type FollowUpsModel, followUpsModel } from "./follow-ups.ts";
import { type EditorState, latestIn } from "./state.ts";
import { maskText, type TellingModel, tellingModel } from "./telling.ts";

interface StepButton {
  text: string;
  label: string;
  off: boolean;
}

export interface EditorModel {
  npc: string;
  toward: Toward;
  title: string;
  choices: (FaceModel & { chosen: boolean })[] | null;
  locked: boolean;
  glance: GlanceModel;
  /** The permanent degree under a temporary one, or else where the degree comes from. */
  note: string | null;
  conduct: string;
  terms: string | null;
  scale: StepModel[];
  down: StepButton;
  up: StepButton;
  temporary: boolean;
  isDefault: boolean;
  canUnset: boolean;
  /** Null where there is nobody to roll toward. */
  rolls: { chemistry: ChemistryModel | null } | null;
  telling: TellingModel | null;
  /** What the party knows them as, if that is a disguise. */
  mask: string | null;
  hasHistory: boolean;
  undo: UndoModel | null;
  because: BecauseModel;
  followUps: FollowUpsModel | null;
}

function titleOf({ npc, toward }: EditorState, { names }: Stored): string {
  const name = nameOf(npc);
  if (toward === DEFAULT) return t("common.towardAnyone", { name });
  const subject = toward === PARTY ? t("common.theParty") : nameAt(toward, names[toward]);
  return t("common.toward", { name, subject });
}

function stepButton({ npc, toward, temporary }: EditorState, seen: Glance, steps: -1 | 1): StepButton {
  // A default has no temporary degree to step from. The click is refused, and says so.
  const isTemporary = temporary && toward !== DEFAULT;
  const off = stepCommands(npc, toward, steps, isTemporary).length === 0;
  const plain = t(steps < 0 ? "editor.down" : "editor.up");
  if (off || toward === PARTY) return { text: plain, label: plain, off };
  const degree = t(`degree.${step(stepOrigin(npc, toward, isTemporary), steps)}`);
  const label = t(steps < 0 ? "editor.downTo" : "editor.upTo", { degree });
  if (isTemporary || !seen.temporary) return { text: degree, label, off };
  return { text: t("editor.forGood", { degree }), label: t("editor.endsTemporary", { step: label }), off };
}

function termsText(npc: Person, holder: Holder, roller: string): string {
  const base = difficultyOf(npc, holder);
  const { tn, degree } = termsOf(holder, { roller, skill: "diplomacy", goal: "improve", base }, moment());
  const favour = setOf(moment()).terms[degree]?.favour ?? 0;
  return t(favour === 0 ? "editor.terms" : favour > 0 ? "editor.termsEasier" : "editor.termsHarder", { tn });
}

function noteText(holder: Holder, toward: Toward, { temporary, follows }: GlanceModel): string | null {
  if (toward === PARTY) return null;
  if (temporary) return t("editor.over", { degree: t(`degree.${standing(holder, toward, moment()).permanent}`) });
  if (toward !== DEFAULT && !personAt(toward)) return t("editor.gone");
  const { source } = followed(holder.traits, toward, moment().factions);
  if (follows && source.startsWith("faction")) return t("editor.fromFaction");
  return follows && toward !== DEFAULT ? t("editor.fromDefault") : null;
}

/** The scale marks a degree only where all the relations agree on it. */
function scaleModel(holder: Holder, { toward, temporary }: EditorState): StepModel[] {
  if (toward === DEFAULT) return scale(glanceAtDefault(holder).degree);
  const standings = subjectsOf(toward).map((subject) => standing(holder, subject, moment()));
  const agreed = ([first = null, ...rest]: (Degree | null)[]): Degree | null =>
    rest.every((each) => each === first) ? first : null;
  return scale(
    agreed(standings.map((each) => each.permanent)),
    agreed(standings.map((each) => each.temporary)),
    temporary,
  );
}

function choicesModel(stored: Stored, { npc, toward }: EditorState): EditorModel["choices"] {
  const faces = [partyFace(npc), ...subjectFaces(stored, subjectsOf(PARTY))];
  return faces.map((face) => ({ ...face, chosen: face.toward === toward }));
}

export function editorModel(state: EditorState): EditorModel {
  const { npc, toward } = state;
  const subjects = subjectsOf(toward);
  const stored = load(npc, state.chooses ? subjectsOf(PARTY) : subjects);
  requireReadable(stored, subjects);
  const { holder } = stored;
  const title = titleOf(state, stored);
  const seen = glanceAtAll(holder, subjects);
  const glance = glanceModel(seen, title);
  const offer = latestIn(state);
  const isOne = isOnePerson(toward);
  const score = holder.relations[toward]?.chemistry ?? null;
  return {
    npc: holder.key,
    toward,
    title,
    choices: state.chooses ? choicesModel(stored, state) : null,
    locked: isLocked(npc),
    glance,
    note: seen.mixed ? t("editor.mixed") : noteText(holder, toward, glance),
    conduct: t(`conduct.${seen.degree}`),
    terms: isOne ? termsText(npc, holder, toward) : null,
    scale: scaleModel(holder, state),
    down: stepButton(state, seen, -1),
    up: stepButton(state, seen, 1),
    temporary: state.temporary,
    isDefault: toward === DEFAULT,
    canUnset: toward === DEFAULT && !seen.follows,
    rolls: isOne && personAt(toward) ? { chemistry: score === null ? null : chemistryModel(score) } : null,
    telling: tellingModel(state, seen.degree),
    mask: maskText(npc),
    hasHistory: isOne,
    undo: undoModel(offer, subjects),
    because: becauseModel(state, stored, offer),
    followUps: isOne ? followUpsModel(npc, holder, toward, state.lies) : null,
  };
}
