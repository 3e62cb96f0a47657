// The GM's own rule set: a copy of a built-in one, with its own steps, words, numbers, first impression and
// check. This file converts between the data that the GM edits and a rule set, and refuses data that cannot work.
import { AFFINITY_COMMAND_VERBS } from "../../words/command-words.ts";
import { plainName } from "../../words/plain-name.ts";
import { type Degree, DEGREES, rank, readAs } from "../basics/degrees.ts";
import { ALL_SKILLS, type Skill, SKILLS } from "../basics/skills.ts";
import { bandedCheck } from "./banded-check.ts";
import { checkBand, gapIn, hasBound, sortedBands, withOpenEnds } from "./bands.ts";
import { ACTION_NAMES, findBuiltIn } from "./built-in.ts";
import { checkNumbers, refuse } from "./flaws.ts";
import { type Formula, MAX_DICE, MAX_FACES, parseFormula, rangeOf } from "./formula.ts";
import { isOwnCheck, type OwnCheck, tableOf } from "./own-check.ts";
import type { CheckRules, RollBand, RuleSet } from "./rule-set.ts";

export const OWN_SET_ID = "own";

/** One step of the GM's scale. If `from` and `to` are both null, no first impression gives it. */
export interface OwnStep extends RollBand {
  name: string;
  conduct: string;
  penalty: number;
  favour: -1 | 0 | 1;
}

/** The GM's own set, as it is stored and exported. */
export interface OwnSet {
  /** An id that is new with each edit, so that old cards and history can be read by the set as it was then. */
  version?: string;
  /** The built-in set that this is a copy of, and whose checks it uses unless it has its own. */
  game: string;
  steps: OwnStep[];
  formula: string;
  checks: boolean;
  /** The table's own check, which takes the place of the copied ones. */
  check?: OwnCheck;
  skills: Partial<Record<Skill, string>>;
}

function isStep(step: Partial<OwnStep> | null): boolean {
  const { degree, name, conduct, favour } = step ?? {};
  const hasWords = typeof name === "string" && typeof conduct === "string";
  return hasWords && DEGREES.some((allowed) => allowed === degree) && [-1, 0, 1].some((allowed) => allowed === favour);
}

function isOwnSet(data: unknown): data is OwnSet {
  const { version = "", steps, formula, checks, check, skills } = (data ?? {}) as Partial<OwnSet>;
  return (
    [version, formula, ...Object.values(skills ?? [null])].every((field) => typeof field === "string") &&
    typeof checks === "boolean" &&
    (check === undefined || isOwnCheck(check)) &&
    Array.isArray(steps) &&
    steps.every(isStep) &&
    new Set(steps.map(({ degree }) => degree)).size === steps.length
  );
}

function checkStep(step: OwnStep): void {
  checkNumbers(step.name, [step.penalty]);
  checkBand(step);
}

/** Gives the bands of the first impression, and refuses them unless each total of the dice is in exactly one. */
function bandsOf(steps: readonly OwnStep[], formula: Formula): RollBand[] {
  const bands = sortedBands(steps.filter(hasBound));
  if (bands.length === 0) refuse("noBands");
  const total = gapIn(bands, rangeOf(formula));
  if (total !== null) refuse("gap", { total });
  return withOpenEnds(bands, rangeOf(formula)).map(({ degree, from, to }) => ({ degree, from, to }));
}

/** Lists the skills that a copy of a built-in set can roll: those of that set, or the usual four if it has no checks. */
export const skillsOfCopy = (base: RuleSet): readonly Skill[] => base.checks?.skills ?? SKILLS;

function checksOf({ checks, check }: OwnSet, base: RuleSet): CheckRules | null {
  if (!checks) return null;
  return check ? bandedCheck(tableOf(check), skillsOfCopy(base)) : base.checks;
}

/** Says where a set with its own check finds its words. Those of the copied set would describe the copied checks. */
const wordingsFor = ({ under }: OwnCheck, base: RuleSet): string[] => [
  ...(under ? ["wordings.rollUnder"] : []),
  "wordings.ownCheck",
  ...(base.checks ? [] : [`games.${base.game}`]),
];

/**
 * Makes a rule set from stored data, whose names were checked when it was saved.
 *
 * @throws {Refusal} With the `flaw`, if the set cannot be played.
 */
export function parseStoredOwnSet(data: unknown): RuleSet {
  if (!isOwnSet(data)) refuse("shape");
  const base = findBuiltIn(data.game) ?? refuse("shape");
  const { resentment } = base;
  const checks = checksOf(data, base);
  const steps = data.steps.toSorted((a, b) => rank(a.degree) - rank(b.degree));

  if (steps.length < 2) refuse("oneStep");
  steps.forEach(checkStep);
  const formula = parseFormula(data.formula) ?? refuse("formula", { dice: MAX_DICE, faces: MAX_FACES });

  const scale = steps.map(({ degree }): Degree => degree);
  const words: Record<string, string> = {};
  for (const { degree, name, conduct } of steps) {
    words[`degree.${degree}`] = name.trim();
    words[`conduct.${degree}`] = conduct.trim();
  }
  for (const skill of checks?.skills ?? []) {
    const name = data.skills[skill]?.trim();
    if (name === undefined) continue;
    words[`cause.${skill}`] = name;
    words[`skill.${skill}`] = name;
  }
  const ownCheck = checks && data.check;
  for (const { grade, name } of ownCheck?.grades ?? []) words[`verdict.${grade}`] = name.trim();
  return {
    ...base,
    ...(ownCheck && { wordings: wordingsFor(ownCheck, base) }),
    id: data.version ? `${OWN_SET_ID}:${data.version}` : OWN_SET_ID,
    words,
    scale,
    terms: Object.fromEntries(
      steps.map(({ degree, penalty, favour }) => [degree, { ...base.terms[degree], penalty, favour }]),
    ),
    firstImpression: { formula: data.formula, bands: bandsOf(steps, formula) },
    checks,
    resentment: resentment && { ...(resentment.scale && { scale }), floor: readAs(scale, resentment.floor) },
  };
}

const MAX_LENGTH = { name: 40, conduct: 200 };

/** The words that no step may be called, because `/affinity` reads them as something else. */
const RESERVED_STEP_NAMES = [
  ...DEGREES,
  ...AFFINITY_COMMAND_VERBS,
  "temp",
  "temporary",
  "temporarily",
  "toward",
  "towards",
];
/** The words that no skill may be called, because `/social` reads them as something else. */
const RESERVED_SKILL_NAMES = [...ALL_SKILLS, ...ACTION_NAMES, "trust", "about", "vs", "versus", "against"];

function checkLength(text: string, max: number): void {
  if (text.length > max) refuse("tooLong", { text: text.slice(0, 20), max });
}

/** Refuses a name that is empty, too long or ambiguous. Commands and imports accept both names and ids. */
function checkNames(named: readonly (readonly [id: string, name: string])[], taken: readonly string[]): void {
  const seen = new Set<string>();
  for (const [id, name] of named) {
    const plain = plainName(name);
    if (!plain) refuse("noName");
    checkLength(name, MAX_LENGTH.name);
    if (seen.has(plain)) refuse("sameName", { name });
    if (taken.some((other) => other !== id && other.toLowerCase() === plain)) refuse("takenName", { name });
    seen.add(plain);
  }
}

/**
 * Makes a rule set from new data, and checks its names too.
 *
 * @throws {Refusal} With the `flaw`, if the set cannot work.
 */
export function ownRuleSet(data: unknown): RuleSet {
  const set = parseStoredOwnSet(data);
  const { steps, skills, check } = data as OwnSet;
  checkNames(
    steps.map(({ degree, name }) => [degree, name]),
    RESERVED_STEP_NAMES,
  );
  checkNames(
    Object.entries(skills).filter(([skill]) => set.checks?.skills.some((used) => used === skill)),
    RESERVED_SKILL_NAMES,
  );
  if (set.checks && check)
    checkNames(
      check.grades.map(({ grade, name }) => [grade, name]),
      [],
    );
  for (const { conduct } of steps) checkLength(conduct, MAX_LENGTH.conduct);
  return set;
}

/**
 * Copies a rule set as data for the GM to edit. `wordFor` gives the set's text for a key such as `degree.neutral`,
 * `conduct.neutral` or `skill.diplomacy`.
 */
export function copyAsOwnSet(set: RuleSet, wordFor: (key: string) => string): OwnSet {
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
