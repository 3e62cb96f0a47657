// Finds the rule set that a world's setting or a log entry names.
import { unlessRefused } from "../basics/refusal.ts";
import { BUILT_IN_IDS, type BuiltInId, findBuiltIn, RULE_SETS } from "./built-in.ts";
import { OWN_SET_ID, parseStoredOwnSet } from "./own.ts";
import type { RuleSet } from "./rule-set.ts";

/** What the rule set setting can be: a built-in set, or the GM's own. */
export const RULE_SET_CHOICES = [...BUILT_IN_IDS, OWN_SET_ID] as const;
export type RuleSetChoice = (typeof RULE_SET_CHOICES)[number];

export const isOwnSetChoice = (choice: string): choice is typeof OWN_SET_ID => choice === OWN_SET_ID;

/** Gives the value of the setting that chooses this set. */
export const choiceOf = ({ words, game }: RuleSet): RuleSetChoice => (words ? OWN_SET_ID : (game as BuiltInId));

/**
 * Gives the set that the setting chooses. `ownSetData` is the GM's own set, as it is stored.
 *
 * @throws {Refusal} If the GM's own set is chosen, and cannot work.
 */
export const chosenRuleSet = (choice: string, ownSetData: unknown): RuleSet =>
  isOwnSetChoice(choice) ? parseStoredOwnSet(ownSetData) : (findBuiltIn(choice) ?? RULE_SETS.unbound);

/** Reads the GM's own set from stored data. Returns null if it cannot be played. */
const tryParseOwnSet = (data: unknown): RuleSet | null =>
  unlessRefused(
    () => parseStoredOwnSet(data),
    () => null,
  );

/** Finds the set that a change was made under. An unknown id gives Unbound, whose scale has every degree. */
export function findRuleSet(id: string, ownSets: () => readonly unknown[]): RuleSet {
  const builtIn = findBuiltIn(id);
  if (builtIn) return builtIn;
  const parsed = ownSets().map(tryParseOwnSet);
  return parsed.find((set) => set?.id === id) ?? RULE_SETS.unbound;
}
