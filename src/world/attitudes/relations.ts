// Adds, copies, replaces and removes a whole relation, and starts and ends an NPC's conversation.
import { dequal } from "dequal";
import { enqueue } from "../../host/queue.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import type { Command } from "../../rules/engine/reduce.ts";
import { applyElapsedTime, standing, withoutTimedEffects } from "../../rules/engine/standing.ts";
import type { AffinityState } from "../../rules/engine/state.ts";
import {
  attitudePath,
  effectiveValues,
  type RecordContent,
  type RecordPath,
  type RecordValues,
  subjectOf,
} from "../../rules/log/records.ts";
import { type Change, commit, type CommitOptions, commitWithinQueue } from "../../store/commit/commit.ts";
import { type AffinityDocument, keyOf, type Person } from "../../store/flags/documents.ts";
import { loadDocument, type LoadedDocument, loadState } from "../../store/load.ts";
import { rulesContext } from "../clock/rules-context.ts";
import { nameOf } from "../visibility/names.ts";

/** Builds the commands that give a relation the degrees which another one has now, for as long as it has them. */
export function copyCommands(source: AffinityDocument, sourceSubject: string, subject: string): Command[] {
  const context = rulesContext();
  const state = loadState(source, sourceSubject);
  const { temporary } = applyElapsedTime(state, sourceSubject, context);
  const commands: Command[] = [{ type: "set", subject, degree: standing(state, sourceSubject, context).permanent }];
  if (!temporary) return commands;
  const seconds = (temporary.lasts ?? context.now) - context.now;
  return [...commands, { type: "set", subject, degree: temporary.degree, temporary: true, seconds }];
}

/** Tells whether End conversation would change a relation. It leaves a degree that was set for a span of time. */
export function endsWithConversation(state: AffinityState, subject: string): boolean {
  const context = rulesContext();
  const attitude = applyElapsedTime(state, subject, context);
  return attitude.resentful || !dequal(attitude, withoutTimedEffects(attitude, null, context.now));
}

/** Tells whether End conversation would change anything about an NPC. */
export const hasConversation = (state: AffinityState): boolean =>
  state.talking !== null || Object.keys(state.relations).some((subject) => endsWithConversation(state, subject));

export const toggleConversation = (npc: Person): Promise<Change> =>
  commit(npc, [{ type: "talk", talking: loadState(npc).talking === null }]);

export const endConversation = (npc: Person): Promise<Change> => commit(npc, [{ type: "endConversation" }]);

/** Gives the options with which a commit adds an empty relation. */
export function addRelationOptions(npc: AffinityDocument, subject: string): CommitOptions {
  if (subject === keyOf(npc)) throw new Refusal("sameActor", { name: nameOf(npc) });
  return { cause: "add", put: { [attitudePath(subject)]: { value: {} } } };
}

/** Builds the records that give a relation exactly these values, and remove any others that it has. */
export function replacementRecords(
  { records }: LoadedDocument,
  subject: string,
  values: RecordValues,
): Record<RecordPath, RecordContent> {
  const old = Object.entries(effectiveValues(records)).filter(
    ([path, value]) => value !== null && subjectOf(path) === subject,
  );
  const all = { ...Object.fromEntries(old.map(([path]) => [path, null])), ...values };
  return Object.fromEntries(Object.entries(all).map(([path, value]) => [path, { value }]));
}

export const removeRelation = (npc: AffinityDocument, subject: string): Promise<Change> =>
  enqueue(keyOf(npc), async () =>
    commitWithinQueue(npc, [], { cause: "remove", put: replacementRecords(loadDocument(npc, [subject]), subject, {}) }),
  );
