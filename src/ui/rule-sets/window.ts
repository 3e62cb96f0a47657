// The window for choosing the world's rule set, and for making one's own.
import template from "../../../templates/rule-sets/window.hbs";
import { ruleSet } from "../../host/rule-set.ts";
import { setting } from "../../host/settings.ts";
import { t } from "../../host/text.ts";
import { chosenRuleSet, isOwnSetChoice, RULE_SET_CHOICES, type RuleSetChoice } from "../../rules/sets/choice.ts";
import { requireGm } from "../../store/commit/permission.ts";
import { undoChange } from "../../store/undo/undo.ts";
import { chooseRuleSet } from "../../world/rule-sets/choose.ts";
import { countStoredDegrees, degreeDifferences, type StoredDegrees } from "../../world/rule-sets/differences.ts";
import { typedNumber } from "../fields/fields.ts";
import { View } from "../view/view.ts";
import { AffinityWindow } from "../view/window.ts";
import { draftActions, draftOf, ownCopyOf, ownSetIn, type RuleSetDraft, savedSet } from "./draft.ts";
import { ruleSetsModel, type RuleSetsState } from "./model.ts";

/** The GM's edits to their own rule set. They outlive the window, until the set is put to use. */
let editedDraft: RuleSetDraft | null = null;

const initialDraft = (): RuleSetDraft => draftOf(savedSet() ?? ownCopyOf(ruleSet()));

function create(choice: RuleSetChoice): View {
  let counted: StoredDegrees | null = null;
  const state: RuleSetsState = {
    choice,
    sample: { bonus: 0, skillValue: 50, modifier: 0 },
    draft: () => editedDraft ?? initialDraft(),
    storedDegrees: () => (counted ??= countStoredDegrees()),
  };
  const view = new View({
    template,
    stale: () => (counted = null),
    model: () => ruleSetsModel(state),
    actions: {
      ...draftActions(() => (editedDraft ??= initialDraft())),
      choose: ({ value }) => (state.choice = value as RuleSetChoice),
      bonus: (control) => (state.sample.bonus = typedNumber(control) ?? 0),
      skillValue: (control) => (state.sample.skillValue = typedNumber(control) ?? 0),
      modifier: (control) => (state.sample.modifier = typedNumber(control) ?? 0),
      copy: ({ value }) =>
        (editedDraft = isOwnSetChoice(value) ? null : draftOf(ownCopyOf(chosenRuleSet(value, null)))),
      save: async () => (await import("./file.ts")).saveRuleSetFile(ownSetIn(state.draft())),
      async file(control) {
        const file = control.files?.[0];
        if (!file) return;
        // Clear the field, so that choosing the same file again counts as a change.
        control.value = "";
        const { readRuleSetFile } = await import("./file.ts");
        editedDraft = draftOf(await readRuleSetFile(file));
      },
      async use() {
        const ownSet = isOwnSetChoice(state.choice) ? ownSetIn(state.draft()) : undefined;
        await chooseRuleSet(state.choice, ownSet);
        if (ownSet) editedDraft = null;
      },
      undo: ({ value }) => undoChange(value),
    },
  });
  view.root.classList.add("aff-sets");
  return view;
}

export class RuleSetsWindow extends AffinityWindow {
  /** The window opens at the given rule set, or else at the world's. */
  constructor(choice = RULE_SET_CHOICES.find((candidate) => candidate === setting("ruleSet")) ?? RULE_SET_CHOICES[0]) {
    super({
      id: "rule-sets",
      title: t("ruleSets.title"),
      width: 980,
      height: 700,
      create() {
        requireGm();
        return create(choice as RuleSetChoice);
      },
    });
  }
}

export async function openRuleSets(choice?: RuleSetChoice): Promise<void> {
  await new RuleSetsWindow(choice).open();
}

/**
 * Switches to a suggested rule set. If the GM has stored anything that it would read differently, this opens the window
 * at that set instead.
 */
export async function acceptSuggestedRuleSet(choice: RuleSetChoice): Promise<void> {
  const stored = countStoredDegrees();
  const isAffected = degreeDifferences(stored, ruleSet(), chosenRuleSet(choice, null)).some(
    ({ count }) => count !== null,
  );
  await (isAffected || stored.typed.length > 0 ? openRuleSets(choice) : chooseRuleSet(choice));
}
