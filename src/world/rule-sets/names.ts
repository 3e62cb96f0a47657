// Finds a degree or a skill by what someone typed: its id, or its name in the world's rule set in any shipped language.
import { cached } from "../../host/caches.ts";
import { ruleSet } from "../../host/rule-set.ts";
import { degreeName } from "../../host/text.ts";
import { nameIn } from "../../host/typed-words.ts";
import { type Degree, DEGREES } from "../../rules/basics/degrees.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import { ALL_SKILLS, type Skill } from "../../rules/basics/skills.ts";
import { DEFAULT_RULE_SET } from "../../rules/sets/in-use.ts";
import { byName, meaningOf, type Names, plainName } from "../../words/plain-name.ts";
import { ENGLISH, VOCABULARIES, type Vocabulary } from "../../words/vocabulary.ts";

export interface NamedDegree {
  degree: Degree;
  /** True if it was named as a step of the rule set, and so means any degree that reads as that step. */
  asStep: boolean;
}

/** Lists an adjective with its other forms, such as "amistosa" for "amistoso". Each ending is written as "o → a". */
function formsOf(name: string, words: Vocabulary): string[] {
  const others = words.own("whom.endings").flatMap((change) => {
    const [from = "", to = ""] = change.split("→").map((ending) => ending.trim());
    return name.endsWith(from) ? name.slice(0, name.length - from.length) + to : [];
  });
  return [...others, name];
}

/** Lists one language's names for the degrees: those of the default rule set, and then those of the world's. */
function degreesIn(words: Vocabulary): Names<NamedDegree> {
  return [DEFAULT_RULE_SET, ruleSet()].flatMap((set) =>
    set.scale.flatMap((degree): Names<NamedDegree> => {
      const key = `degree.${degree}` as const;
      // A name that is the degree's id in English means just what the id does, in every language.
      const asStep = set === ruleSet() && plainName(nameIn(ENGLISH, key, set)) !== degree;
      return formsOf(nameIn(words, key, set), words).map((name) => [name, { degree, asStep }]);
    }),
  );
}

/**
 * Maps the names of the degrees, as `byName` does, in every shipped language or in just one and English. Where names
 * clash, an id wins over the rule set's name, that over the default, and English over another language.
 */
export const degreeNames: (only?: Vocabulary) => Map<string, NamedDegree> = cached(["settings"], (only?: Vocabulary) =>
  byName([
    ...(only ? [only, ENGLISH] : VOCABULARIES.toReversed()).flatMap(degreesIn),
    ...DEGREES.map((degree): Names<NamedDegree>[number] => [degree, { degree, asStep: false }]),
  ]),
);

/** Maps the names of the skills, in the same way. */
export function skillNames(only?: Vocabulary): Map<string, Skill> {
  const skillsIn = (words: Vocabulary): Names<Skill> =>
    ALL_SKILLS.map((skill) => [nameIn(words, `skill.${skill}`, ruleSet()), skill]);
  return byName([
    ["persuasion", "diplomacy"],
    ...(only ? [only, ENGLISH] : VOCABULARIES.toReversed()).flatMap(skillsIn),
    ...ALL_SKILLS.map((skill): Names<Skill>[number] => [skill, skill]),
  ]);
}

/** Adds a social skill's names in every shipped language to those that it has, since its GM may use any of them. */
export function withTranslations(names: readonly string[]): string[] {
  const translations = ALL_SKILLS.map((skill) =>
    VOCABULARIES.map((words) => nameIn(words, `skill.${skill}`, ruleSet())),
  );
  return [...new Set([...names, ...translations.filter((each) => each.some((name) => names.includes(name))).flat()])];
}

function lookUpName<T>(field: string, names: Map<string, T>, choices: readonly string[], typed: unknown): T {
  const found = meaningOf(names, String(typed));
  if (!found) throw new Refusal("badValue", { field, value: String(typed), choices: choices.join(", ") });
  return found;
}

/** Lists the names of the rule set's steps as this user reads them, and then the ids. */
const degreeChoices = (): string[] => [
  ...ruleSet()
    .scale.map((degree) => plainName(degreeName(degree)))
    .filter((name) => !DEGREES.some((id) => id === name)),
  ...DEGREES,
];

export const degreeNamed = (typed: unknown, names = degreeNames()): NamedDegree =>
  lookUpName("degree", names, degreeChoices(), typed);

export const skillNamed = (typed: unknown): Skill =>
  lookUpName("skill", skillNames(), ruleSet().checks?.skills ?? ALL_SKILLS, typed);
