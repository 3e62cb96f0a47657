// Changes a tie, which is a relation between NPCs or factions, in one direction or in both at once.
import { Refusal } from "../../rules/basics/refusal.ts";
import type { Command } from "../../rules/engine/reduce.ts";
import { applyElapsedTime } from "../../rules/engine/standing.ts";
import { commitInTurns, throwIfAnyFailed } from "../../store/commit/bulk.ts";
import { type Change, commit, type CommitOptions, dryRun, requirePossible } from "../../store/commit/commit.ts";
import { type AffinityDocument, isActor, keyOf } from "../../store/flags/documents.ts";
import { loadState } from "../../store/load.ts";
import { rulesContext } from "../clock/rules-context.ts";
import { personOrFactionAt } from "../people/people.ts";
import { isNpc } from "../people/roles.ts";
import { copyCommands } from "./relations.ts";

/** Finds the NPC or faction at the other end of a relation. It returns null if the relation is no tie. */
export function otherEnd(doc: AffinityDocument, subject: string): AffinityDocument | null {
  const other = personOrFactionAt(subject);
  return other && other !== doc && !doc.pack && (!isActor(other) || isNpc(other)) ? other : null;
}

export type RelationCommands = (doc: AffinityDocument, subject: string) => Command[];

/**
 * Stores one change to a relation. With `bothWays`, the change does the same to the relation in the other direction.
 */
export async function commitRelation(
  doc: AffinityDocument,
  subject: string,
  commandsFor: RelationCommands,
  { bothWays, reason }: { bothWays?: boolean | undefined; reason?: string | undefined } = {},
): Promise<Change> {
  const other = bothWays ? otherEnd(doc, subject) : null;
  if (bothWays && !other) throw new Refusal("noTie");
  if (!other) return commit(doc, () => commandsFor(doc, subject), { reason });
  requirePossible(doc, commandsFor(doc, subject));
  requirePossible(other, commandsFor(other, keyOf(doc)));
  const there = { doc, commands: () => commandsFor(doc, subject) };
  const back = { doc: other, commands: () => commandsFor(other, keyOf(doc)) };
  const { changes } = throwIfAnyFailed(await commitInTurns([[there], [back]], { reason, isHandover: true }));
  return changes[0] ?? dryRun(doc, []);
}

/**
 * Gives the other end of a tie the degrees and the label that this end has been given. It resolves to null if the
 * relation is no tie.
 */
export async function mirrorRelation(
  doc: AffinityDocument,
  subject: string,
  options: Pick<CommitOptions, "reason" | "parent">,
): Promise<Change | null> {
  const other = otherEnd(doc, subject);
  if (!other) return null;
  const { permanent, temporary, label } = applyElapsedTime(loadState(doc, subject), subject, rulesContext());
  const degrees = permanent || temporary ? copyCommands(doc, subject, keyOf(doc)) : [];
  // A faction has no temporary degree.
  const commands = degrees.filter((command) => isActor(other) || !("temporary" in command));
  return commit(other, label ? [...commands, { type: "label", subject: keyOf(doc), label }] : commands, options);
}
