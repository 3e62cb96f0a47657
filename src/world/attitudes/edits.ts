// The edits that a drop, a chat command and a window have in common: setting, shifting, copying and adding an attitude.
import type { Degree } from "../../rules/basics/degrees.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import type { Duration } from "../../rules/engine/edits.ts";
import type { Command } from "../../rules/engine/reduce.ts";
import { type Change, commit, type CommitOptions, requirePossible } from "../../store/commit/commit.ts";
import { type AffinityDocument, isActor, keyOf, type Person } from "../../store/flags/documents.ts";
import { loadState } from "../../store/load.ts";
import { subjectKey } from "../people/people.ts";
import { addRelationOptions, copyCommands } from "./relations.ts";
import { degreeCommands, PARTY, selectedCharacters, stepCommands, subjectsOf, type Toward } from "./toward.ts";

/** Stores an edit. Preparing it has thrown any refusal already, so a drag can show that before the drop. */
export type PreparedEdit = () => Promise<Change>;

function prepare(npc: AffinityDocument, commands: Command[], options?: CommitOptions): PreparedEdit {
  requirePossible(npc, commands, options);
  return () => commit(npc, commands, options);
}

/** Says whom an edit is toward. One that names nobody is toward the selected characters, or else the party. */
export function targetsOfEdit(toward: Toward | undefined): Toward[] {
  if (toward) return [toward];
  const selected = selectedCharacters();
  return selected.length > 0 ? selected.map(subjectKey) : [PARTY];
}

export interface EditOptions {
  temporary: boolean;
  /** How long a temporary degree lasts. */
  seconds?: Duration | undefined;
  reason?: string | undefined;
}

export function prepareSetDegree(
  npc: AffinityDocument,
  towards: Toward[],
  degree: Degree,
  { temporary, seconds, reason }: EditOptions,
): PreparedEdit {
  return prepare(
    npc,
    towards.flatMap((toward) => degreeCommands(toward, degree, temporary, seconds)),
    { reason },
  );
}

/** Prepares to give `npc` the attitude that `source` has toward `from`. */
export function prepareCopyAttitude(npc: AffinityDocument, toward: Toward, source: Person, from: string): PreparedEdit {
  return prepare(
    npc,
    subjectsOf(toward).flatMap((subject) => copyCommands(source, from, subject)),
  );
}

/** Prepares to add an empty relation. It returns null if there is one already, as there always is toward the party. */
export function prepareAddRelation(npc: AffinityDocument, subject: AffinityDocument): PreparedEdit | null {
  const key = isActor(subject) ? subjectKey(subject) : keyOf(subject);
  if (loadState(npc, key).relations[key] || subjectsOf(PARTY).includes(key)) return null;
  return prepare(npc, [], addRelationOptions(npc, key));
}

/** Moves each relation some steps from where it stands. */
export async function shiftAttitudes(
  npc: Person,
  towards: Toward[],
  steps: number,
  { temporary, seconds, reason }: EditOptions,
): Promise<Change> {
  const subjects = towards.flatMap((toward) => (toward === PARTY ? subjectsOf(toward) : toward));
  if (subjects.length === 0) throw new Refusal("noCharacter");
  requirePossible(
    npc,
    subjects.map((subject) => ({ type: "interact", subject })),
  );
  return commit(npc, () => subjects.flatMap((subject) => stepCommands(npc, subject, steps, temporary, seconds)), {
    reason,
  });
}
