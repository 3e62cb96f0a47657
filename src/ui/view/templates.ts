import { ruleSet, ruleSetOf, stepOf } from "../../host/rule-set.ts";
import { degreeName, t, type TextKey } from "../../host/text.ts";
import type { Degree } from "../../rules/degrees.ts";
import type { RuleSet } from "../../rules/sets/rule-set.ts";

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

/** The set whose id is given as `rules`, or else the one in use. */
const setIn = ({ hash }: Handlebars.HelperOptions): RuleSet => (hash.rules ? ruleSetOf(hash) : ruleSet());

/** These are handed to each template, and not registered where another package's could clash with them. */
const helpers = {
  t: (key: TextKey, { hash }: Handlebars.HelperOptions): string => t(key, hash),
  degreeName: (degree: Degree, options: Handlebars.HelperOptions): string => degreeName(degree, setIn(options)),
  degreeStep: (degree: Degree, options: Handlebars.HelperOptions): Degree => stepOf(degree, setIn(options)),
  degreeIcon: (degree: Degree): string => ICONS[degree],
};

export const html = (template: Handlebars.TemplateDelegate, model: object): string => template(model, { helpers });
