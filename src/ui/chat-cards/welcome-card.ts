// The first card that a GM is sent. It says how to start, asks whether the table wants Chemistry, and suggests
// the rule set of the game that they play.
import template from "../../../templates/chat-cards/welcome.hbs";
import { saveSetting, setting } from "../../host/settings.ts";
import { t } from "../../host/text.ts";
import type { RuleSetChoice } from "../../rules/sets/choice.ts";
import { systemRuleSetNote } from "../../systems/active.ts";
import { acceptSuggestedRuleSet, openRuleSets } from "../rule-sets/window.ts";
import { View } from "../view/view.ts";

interface WelcomeModel {
  text: string;
  /** What the GM should know before choosing, such as that the world plays by another edition. */
  note: string | null;
  /** The text of the button that switches to the suggested rule set, or null if that is already in use. */
  use: string | null;
  chemistry: boolean;
}

export function createWelcomeCard(suggested: RuleSetChoice): View {
  function model(): WelcomeModel {
    const names = { name: t(`settings.ruleSet.${suggested}`), current: t(`settings.ruleSet.${setting("ruleSet")}`) };
    const note = systemRuleSetNote();
    const chemistry = setting("chemistry");
    if (setting("ruleSet") === suggested) return { text: t("welcome.taken", names), note, use: null, chemistry };
    return { text: t("welcome.offer", names), note, use: t("ruleSets.use", names), chemistry };
  }
  return new View({
    template,
    people: () => [],
    model,
    actions: {
      chemistry: ({ value }) => saveSetting("chemistry", value === "on"),
      use: () => acceptSuggestedRuleSet(suggested),
      compare: () => openRuleSets(suggested),
    },
  });
}
