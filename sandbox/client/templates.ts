import type { HelperOptions, TemplateDelegate } from "handlebars";
import { isEmpty, type Data } from "../common/objects.ts";
import { escapeHTML } from "../common/text.ts";
import { host } from "./host.ts";
import { i18n } from "./i18n.ts";

export async function getTemplate(path: string, id = path): Promise<TemplateDelegate> {
  const { handlebars } = host;
  const known = handlebars.partials[id] as TemplateDelegate | undefined;
  if (known) return known;
  const template = handlebars.compile(await host.read(path), { preventIndent: true });
  handlebars.registerPartial(id, template);
  return template;
}

export const loadTemplates = (paths: string[] | Record<string, string>): Promise<TemplateDelegate[]> =>
  Promise.all(
    Array.isArray(paths)
      ? paths.map((path) => getTemplate(path))
      : Object.entries(paths).map(([id, path]) => getTemplate(path, id)),
  );

export const renderTemplate = async (path: string, data: Data = {}): Promise<string> =>
  (await getTemplate(path))(data, { allowProtoMethodsByDefault: true, allowProtoPropertiesByDefault: true });

function selectOptions(choices: Data | unknown[], { hash }: HelperOptions): string {
  const {
    selected,
    blank,
    localize,
    valueAttr = "value",
    labelAttr = "label",
  } = hash as Record<string, string | undefined>;
  const chosen = [selected].flat().map(String);
  const options = Object.entries(choices).map(([key, choice]): [unknown, unknown] =>
    typeof choice === "object" && choice
      ? [(choice as Data)[valueAttr] ?? key, (choice as Data)[labelAttr]]
      : [key, choice],
  );
  if (blank !== undefined) options.unshift(["", blank]);
  return options
    .map(([value, label]) => {
      const text = escapeHTML(localize ? i18n.localize(String(label)) : label);
      return `<option value="${escapeHTML(value)}"${chosen.includes(String(value)) ? " selected" : ""}>${text}</option>`;
    })
    .join("");
}

export function registerHelpers(): void {
  const { SafeString } = host.handlebars;
  host.handlebars.registerHelper({
    localize: (key: unknown, { hash }: HelperOptions) =>
      isEmpty(hash) ? i18n.localize(String(key)) : i18n.format(String(key), hash),
    checked: (value: unknown) => (value ? "checked" : ""),
    disabled: (value: unknown) => (value ? "disabled" : ""),
    concat: (...values: unknown[]) => new SafeString(values.slice(0, -1).join("")),
    ifThen: (test: unknown, yes: unknown, no: unknown) => (test ? yes : no),
    object: ({ hash }: HelperOptions) => hash,
    eq: (a: unknown, b: unknown) => a === b,
    ne: (a: unknown, b: unknown) => a !== b,
    lt: (a: number, b: number) => a < b,
    gt: (a: number, b: number) => a > b,
    lte: (a: number, b: number) => a <= b,
    gte: (a: number, b: number) => a >= b,
    not: (value: unknown) => !value,
    and: (...values: unknown[]) => values.slice(0, -1).every(Boolean),
    or: (...values: unknown[]) => values.slice(0, -1).some(Boolean),
    selectOptions: (choices: Data, options: HelperOptions) => new SafeString(selectOptions(choices, options)),
  });
}
