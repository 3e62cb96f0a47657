// What a new set of the GM's own may call things. Commands and imports take names and ids alike, so no name may mean two things.
import { VERBS } from "../command-words.ts";
import { DEGREES } from "../degrees.ts";
import { plainName } from "../plain-name.ts";
import { ALL_SKILLS } from "../skills.ts";
import { type OwnSet, refuse, storedOwnSet } from "./own.ts";
import { ACTIONS, type RuleSet } from "./rule-set.ts";

const LONGEST = { name: 40, conduct: 200 };

/** What else may come first after `/affinity`, and after `/social`. */
const NO_STEP = [...DEGREES, ...VERBS, "temp", "temporary", "temporarily", "toward", "towards"];
const NO_SKILL = [...ALL_SKILLS, ...ACTIONS, "trust", "about", "vs", "versus", "against"];

function checkLength(text: string, max: number): void {
  if (text.length > max) refuse("tooLong", { text: text.slice(0, 20), max });
}

function checkNames(named: readonly (readonly [id: string, name: string])[], taken: readonly string[]): void {
  const seen = new Set<string>();
  for (const [id, name] of named) {
    const plain = plainName(name);
    if (!plain) refuse("noName");
    checkLength(name, LONGEST.name);
    if (seen.has(plain)) refuse("sameName", { name });
    if (taken.some((other) => other !== id && other.toLowerCase() === plain)) refuse("takenName", { name });
    seen.add(plain);
  }
}

/** @throws {Refusal} With the `flaw`, if the set cannot work. */
export function ownRuleSet(data: unknown): RuleSet {
  const set = storedOwnSet(data);
  const { steps, skills } = data as OwnSet;
  checkNames(
    steps.map(({ degree, name }) => [degree, name]),
    NO_STEP,
  );
  checkNames(
    Object.entries(skills).filter(([skill]) => set.checks?.skills.some((each) => each === skill)),
    NO_SKILL,
  );
  for (const { conduct } of steps) checkLength(conduct, LONGEST.conduct);
  return set;
}
