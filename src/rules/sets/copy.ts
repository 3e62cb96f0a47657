// Where the GM's own set starts from.
import { readAs } from "../degrees.ts";
import type { OwnSet } from "./own.ts";
import type { RuleSet } from "./rule-set.ts";

/** `wordFor` gives the set's text for a key such as `degree.neutral`, `conduct.neutral` or `skill.diplomacy`. */
export function copyOf(set: RuleSet, wordFor: (key: string) => string): OwnSet {
  const { game, scale, terms, firstImpression, checks } = set;
  return {
    game,
    steps: scale.map((degree) => {
      const bands = firstImpression.bands.filter((band) => readAs(scale, band.degree) === degree);
      return {
        degree,
        name: wordFor(`degree.${degree}`),
        conduct: wordFor(`conduct.${degree}`),
        penalty: terms[degree]?.penalty ?? 0,
        favour: terms[degree]?.favour ?? 0,
        from: bands[0]?.from ?? null,
        to: bands.at(-1)?.to ?? null,
      };
    }),
    formula: firstImpression.formula,
    checks: checks !== null,
    skills: Object.fromEntries(checks?.skills.map((skill) => [skill, wordFor(`skill.${skill}`)]) ?? []),
  };
}
