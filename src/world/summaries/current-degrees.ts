// Reads an NPC's degrees in force and nothing else, quickly enough to sort thousands of NPCs by them.
import { stepOf } from "../../host/rule-set.ts";
import type { Degree } from "../../rules/basics/degrees.ts";
import { inheritedDegree } from "../../rules/engine/factions.ts";
import { standing } from "../../rules/engine/standing.ts";
import type { RulesContext } from "../../rules/engine/state.ts";
import type { Person } from "../../store/flags/documents.ts";
import { ownFlags } from "../../store/flags/flags.ts";
import { loadState, unlessUnreadable } from "../../store/load.ts";
import { readPermanentDegrees } from "../../store/records/permanent-degrees.ts";
import { factionProblems } from "../people/factions.ts";

export interface CurrentDegrees {
  default: Degree;
  /** The degree toward each subject, in the order of the subjects. */
  toward: Degree[];
}

/** Reads the degrees straight from an actor's flags. Returns null unless permanent degrees are all that matters. */
function readQuickly(npc: Person, subjects: readonly string[], context: RulesContext): CurrentDegrees | null {
  if (npc.isToken || factionProblems().length > 0) return null;
  const stored = readPermanentDegrees(ownFlags(npc), subjects);
  if (!stored) return null;
  const follower = { key: "", traits: stored.traits };
  return {
    default: stepOf(inheritedDegree(follower, "", context).degree),
    toward: subjects.map((subject, index) =>
      stepOf(stored.degrees[index] ?? inheritedDegree(follower, subject, context).degree),
    ),
  };
}

/** Loads the NPC's state, and reads the degrees through the rules. */
function readInFull(npc: Person, subjects: readonly string[], context: RulesContext): CurrentDegrees {
  const state = loadState(npc, ...subjects);
  return {
    default: stepOf(inheritedDegree(state, "", context).degree),
    toward: subjects.map((subject) => stepOf(standing(state, subject, context).degree)),
  };
}

/** Gives an NPC's degrees, as steps of the rule set. Returns null if their records cannot be read. */
export const currentDegreesOf = (
  npc: Person,
  subjects: readonly string[],
  context: RulesContext,
): CurrentDegrees | null =>
  unlessUnreadable(() => readQuickly(npc, subjects, context) ?? readInFull(npc, subjects, context));
