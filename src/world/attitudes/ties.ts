// Changes a tie, which is a relation between NPCs or factions, in one direction or in both at once.
import { Refusal } from "../../rules/basics/refusal.ts";
import type { Command } from "../../rules/engine/reduce.ts";
import { commitInTurns, throwIfAnyFailed } from "../../store/commit/bulk.ts";
import { type Change, commit, dryRun, requirePossible } from "../../store/commit/commit.ts";
import { type AffinityDocument, isActor, keyOf } from "../../store/flags/documents.ts";
import { personOrFactionAt } from "../people/people.ts";
import { isNpc } from "../people/roles.ts";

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
