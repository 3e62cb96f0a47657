// What the window for choosing a rule set shows.
import { dequal } from "dequal";
import { ruleSet, stepOf } from "../../host/rule-set.ts";
import { setting } from "../../host/settings.ts";
import { degreeName, errorText, t, type TextKey } from "../../host/text.ts";
import type { Degree } from "../../rules/basics/degrees.ts";
import { requireInRange } from "../../rules/basics/limits.ts";
import { orThrow, Refusal, unlessRefused } from "../../rules/basics/refusal.ts";
import { BUILT_IN_IDS } from "../../rules/sets/built-in.ts";
import {
  choiceOf,
  chosenRuleSet,
  isOwnSetChoice,
  RULE_SET_CHOICES,
  type RuleSetChoice,
} from "../../rules/sets/choice.ts";
import { DEFAULT_RULE_SET } from "../../rules/sets/in-use.ts";
import { OWN_SET_ID, ownRuleSet, type OwnSet, skillsOfCopy } from "../../rules/sets/own.ts";
import type { RuleSet } from "../../rules/sets/rule-set.ts";
import { undoTargetForRuleSet, withVersion } from "../../world/rule-sets/choose.ts";
import { degreeDifferences, ruleSetConsequences, type StoredDegrees } from "../../world/rule-sets/differences.ts";
import { type UndoModel, undoModel } from "../changes/undo.ts";
import { menuOptions, type SelectOption, selectOptions } from "../fields/fields.ts";
import { type CheckFormModel, checkFormModel } from "./check-form.ts";
import { baseOf, type DraftStep, ownSetIn, type RuleSetDraft, savedSet } from "./draft.ts";
import { type OddsTableModel, oddsTableModel, type SampleCharacter, type StepRow } from "./table.ts";

export interface RuleSetsState {
  choice: RuleSetChoice;
  sample: SampleCharacter;
  draft(): RuleSetDraft;
  storedDegrees(): StoredDegrees;
}

interface FormModel extends Pick<RuleSetDraft, "formula" | "checks" | "hasOwnCheck"> {
  copies: SelectOption[];
  rows: (DraftStep & { favours: SelectOption[]; odds: StepRow | undefined; label: string })[];
  /** Whether the GM can choose between the copied checks and their own. A copy of a set without checks has only those. */
  offersOwnCheck: boolean;
  check: CheckFormModel | null;
  skills: { skill: string; label: string; name: string }[];
}

interface NamedDegree {
  degree: Degree;
  name: string;
}

export interface RuleSetsModel extends SampleCharacter {
  choices: { id: RuleSetChoice; name: string; chosen: boolean; inUse: boolean }[];
  about: string;
  /** The table is null while the GM's own set cannot work, and `problem` then says why. */
  table: OddsTableModel | null;
  problem: string | null;
  asksBonus: boolean;
  asksSkill: boolean;
  asksModifier: boolean;
  form: FormModel | null;
  /** What switching to the chosen set would change, or null if it is in use. */
  changes: { degrees: { from: NamedDegree; to: NamedDegree; count: number | null }[]; notes: string[] } | null;
  use: { text: string; off: boolean };
  undo: UndoModel | null;
}

const nameOfSet = (choice: RuleSetChoice): string => t(`settings.ruleSet.${choice}`);

function formModel(draft: RuleSetDraft, table: OddsTableModel | null): FormModel {
  const { rows, formula, checks, hasOwnCheck, check, skills } = draft;
  const base = baseOf(draft);
  const checkWords = hasOwnCheck ? DEFAULT_RULE_SET : base;
  const favours = [
    ["-1", t("ruleSets.slight", {}, checkWords)],
    ["0", t("common.none")],
    ["1", t("ruleSets.favour", {}, checkWords)],
  ] as const;
  return {
    copies: menuOptions(t("ruleSets.copy"), [
      ...(savedSet() ? [[OWN_SET_ID, t("ruleSets.saved")] as const] : []),
      ...BUILT_IN_IDS.map((id) => [id, nameOfSet(id)] as const),
    ]),
    rows: rows.map((row, index) => ({
      ...row,
      favours: selectOptions(favours, String(row.favour)),
      odds: table?.rows.find(({ degree }) => degree === row.degree),
      label: t("ruleSets.row", { number: index + 1 }),
    })),
    formula,
    checks,
    hasOwnCheck,
    offersOwnCheck: checks && base.checks !== null,
    check: checks && hasOwnCheck ? checkFormModel(check, table?.grades ?? null) : null,
    skills: skillsOfCopy(base).map((skill) => {
      const label = t(`skill.${skill}`, {}, base);
      return { skill, label, name: skills[skill] ?? label };
    }),
  };
}

function changesModel(to: RuleSet, stored: StoredDegrees): RuleSetsModel["changes"] {
  const from = ruleSet();
  const namedDegree = (degree: Degree, set: RuleSet): NamedDegree => ({
    degree: stepOf(degree, set),
    name: degreeName(degree, set),
  });
  return {
    degrees: degreeDifferences(stored, from, to).map(({ degree, count }) => ({
      from: namedDegree(degree, from),
      to: namedDegree(degree, to),
      count,
    })),
    notes: ruleSetConsequences(stored, from, to),
  };
}

function useButtonKey(isInUse: boolean, isOwnSet: boolean): TextKey {
  if (isInUse) return "ruleSets.inUse";
  return isOwnSet ? "ruleSets.useOwn" : "ruleSets.use";
}

/** Says which of the sample character's numbers the odds depend on. A set that cannot work yet keeps its field. */
function sampleFields(set: RuleSet | Refusal, ownSet?: OwnSet): Pick<RuleSetsModel, "asksBonus" | "asksSkill"> {
  const checks = set instanceof Refusal ? null : set.checks;
  const table = ownSet?.check ?? checks?.table;
  if (table?.under) return { asksBonus: false, asksSkill: table.grades.some(({ by }) => by === "distance") };
  return { asksBonus: set instanceof Refusal || checks !== null, asksSkill: false };
}

export function ruleSetsModel({ choice, sample, draft, storedDegrees }: RuleSetsState): RuleSetsModel {
  const ownSet = isOwnSetChoice(choice) ? ownSetIn(draft()) : undefined;
  const set = unlessRefused(
    () => (ownSet ? ownRuleSet(ownSet) : chosenRuleSet(choice, null)),
    (refusal) => refusal,
  );
  const table = unlessRefused(
    () =>
      oddsTableModel(orThrow(set), {
        bonus: requireInRange("bonus", sample.bonus),
        skillValue: requireInRange("bonus", sample.skillValue),
        modifier: requireInRange("bonus", sample.modifier),
      }),
    (refusal) => refusal,
  );
  const isInUse = choice === setting("ruleSet") && (!ownSet || dequal(withVersion(ownSet), setting("ownRuleSet")));
  const tableModel = table instanceof Refusal ? null : table;
  return {
    ...sample,
    choices: RULE_SET_CHOICES.map((id) => ({
      id,
      name: nameOfSet(id),
      chosen: id === choice,
      inUse: id === setting("ruleSet"),
    })),
    about: t(`ruleSets.about.${choice}`, ownSet ? { name: nameOfSet(choiceOf(baseOf(ownSet))) } : {}),
    table: tableModel,
    problem: table instanceof Refusal ? errorText(table) : null,
    ...sampleFields(set, ownSet),
    // Without a table, a modifier that was typed keeps its field, since it may be the problem.
    asksModifier: tableModel?.takesModifier ?? sample.modifier !== 0,
    form: ownSet ? formModel(draft(), tableModel) : null,
    changes: isInUse || set instanceof Refusal ? null : changesModel(set, storedDegrees()),
    use: {
      text: t(useButtonKey(isInUse, ownSet !== undefined), { name: nameOfSet(choice) }),
      off: isInUse || set instanceof Refusal,
    },
    undo: undoModel(undoTargetForRuleSet(), null),
  };
}
