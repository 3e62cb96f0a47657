import { MODULE } from "../host/module.ts";
import { t, type TextKey } from "../host/text.ts";
import type { Degree } from "../rules/degrees.ts";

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

/** Every loaded template is also a partial. Neither they nor the helpers are registered where others could clash. */
const partials: Record<string, Handlebars.TemplateDelegate> = {};

const helpers = {
  t: (key: TextKey, { hash }: Handlebars.HelperOptions): string => t(key, hash),
  degreeName: (degree: Degree): string => t(`degree.${degree}`),
  degreeIcon: (degree: Degree): string => ICONS[degree],
};

export async function loadTemplates(...names: string[]): Promise<void> {
  const load = async (name: string): Promise<void> => {
    partials[name] ??= await foundry.applications.handlebars.getTemplate(`modules/${MODULE}/templates/${name}.hbs`);
  };
  await Promise.all(names.map(load));
}

const PARTS = [
  "button",
  "degree",
  "scale",
  "select",
  "number",
  "toggle",
  "dice",
  "row",
  "default",
  "person",
  "traits",
  "clock",
  "undo",
];

let started: Promise<void> | undefined;

/** The templates that sheets and chat need. Once they are here, drawing is synchronous and so cannot overlap. */
export const loadStartTemplates = (): Promise<void> =>
  (started ??= loadTemplates("widget", "check-card", "meeting-card", "hud", ...PARTS.map((part) => `parts/${part}`)));

export function html(name: string, model: object): string {
  const template = partials[name];
  if (!template) throw new Error(`Template ${name} has not been loaded`);
  return template(model, { helpers, partials });
}
