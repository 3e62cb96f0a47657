// Runs the templates that scripts/lib/templates.js has precompiled, with the module's own helpers.
import { ruleSet, ruleSetOf, stepOf } from "../../host/rule-set.ts";
import { degreeName, t, type TextKey } from "../../host/text.ts";
import type { Degree } from "../../rules/basics/degrees.ts";
import type { RuleSet } from "../../rules/sets/rule-set.ts";
import { initials, isPicture, nameColour } from "../parts/portrait.ts";

/** The Font Awesome icon of each degree. */
const ICONS: Record<Degree, string> = {
  enraged: "fire",
  hostile: "face-angry",
  dislike: "thumbs-down",
  negative: "face-frown",
  neutral: "face-meh",
  positive: "face-smile",
  friendly: "thumbs-up",
  helpful: "handshake-angle",
  devoted: "heart",
};

/** Handlebars gives a helper its named arguments last, as `hash`. */
interface RulesOption {
  hash: { rules?: string | undefined };
}

/** Returns the rule set whose id a template gives as `rules`, or else the one in use. */
const ruleSetIn = ({ hash }: RulesOption): RuleSet => (hash.rules ? ruleSetOf(hash) : ruleSet());

/**
 * The helpers that templates can call. Name a new one in scripts/lib/templates.js too, or a template that calls it will
 * not build.
 */
export const helpers = {
  t: (key: TextKey, { hash }: { hash: Record<string, string | number> }): string => t(key, hash),
  degreeName: (degree: Degree, options: RulesOption): string => degreeName(degree, ruleSetIn(options)),
  degreeStep: (degree: Degree, options: RulesOption): Degree => stepOf(degree, ruleSetIn(options)),
  degreeIcon: (degree: Degree): string => ICONS[degree],
  isPicture,
  initials,
  nameColour,
};

type Template = Handlebars.TemplateDelegate<object>;

/**
 * Makes a precompiled template callable. Foundry's `Handlebars` is shared by every module, so our helpers and partials
 * are passed with each call and never registered. A model's getters can be read, as in Foundry's `renderTemplate`.
 */
export function loadTemplate(precompiled: TemplateSpecification, partials: Record<string, Template>): Template {
  let template: Template | undefined;
  // A template that is included as a partial gets `options` from the one that includes it.
  return (model, options) => {
    template ??= Handlebars.template(precompiled);
    return template(model, { helpers, allowProtoPropertiesByDefault: true, ...options, partials });
  };
}
