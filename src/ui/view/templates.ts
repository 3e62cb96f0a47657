import { t, type TextKey } from "../../host/text.ts";
import type { Degree } from "../../rules/degrees.ts";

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

/** These are handed to each template, and not registered where another package's could clash with them. */
const helpers = {
  t: (key: TextKey, { hash }: Handlebars.HelperOptions): string => t(key, hash),
  degreeName: (degree: Degree): string => t(`degree.${degree}`),
  degreeIcon: (degree: Degree): string => ICONS[degree],
};

export const html = (template: Handlebars.TemplateDelegate, model: object): string => template(model, { helpers });
