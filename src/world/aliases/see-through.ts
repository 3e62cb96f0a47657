// Lets an NPC learn who is behind an alias: by seeing through it, which has a cost, or as an accomplice, which has none.
import { enqueue } from "../../host/queue.ts";
import type { Degree } from "../../rules/basics/degrees.ts";
import type { Command } from "../../rules/engine/reduce.ts";
import { standing } from "../../rules/engine/standing.ts";
import { type Change, commit, type CommitOptions, commitUnwatched, dryRun } from "../../store/commit/commit.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { requireNpc } from "../attitudes/require-npc.ts";
import { rulesContext } from "../clock/rules-context.ts";
import { type Alias, knowsAlias } from "../people/aliases.ts";
import { KNOWN_ALIASES } from "../people/record-kinds.ts";

const commandsFor = ({ key, of }: Alias): Command[] => [{ type: "seeThrough", subject: of, alias: key }];

/** Says how the NPC's permanent degree toward the character would move, were they to see through an alias now. */
export function costOfSeeingThrough(npc: Person, alias: Alias): { from: Degree; to: Degree } {
  const { before, state } = dryRun(npc, commandsFor(alias));
  return {
    from: standing(before, alias.of, rulesContext()).permanent,
    to: standing(state, alias.of, rulesContext()).permanent,
  };
}

/** Has an NPC see through an alias, as one change. It changes nothing if they know the alias already. */
export const seeThrough = (
  npc: Person,
  alias: Alias,
  options: Pick<CommitOptions, "reason" | "parent"> = {},
): Promise<Change> =>
  enqueue(keyOf(npc), async () => {
    requireNpc(npc);
    if (knowsAlias(npc, alias.key)) return commitUnwatched(npc, []);
    const put = KNOWN_ALIASES.put({ name: alias.name }, alias.key);
    return commitUnwatched(npc, commandsFor(alias), { ...options, put });
  });

/** Marks that an NPC knows an alias, or no longer does. No attitude moves. */
export async function markAliasKnown(npc: Person, { key, name }: Alias, isKnown: boolean): Promise<Change> {
  requireNpc(npc);
  const put = KNOWN_ALIASES.put(isKnown ? { name } : null, key);
  return commit(npc, [], { cause: isKnown ? "aliasKnown" : "aliasForgotten", put });
}
