import { getProperty, isData, type Data } from "../common/objects.ts";
import { strict } from "../common/strict.ts";

/** The English texts, which are also the translations of an English client. */
const english: Data = {};

function textIn(texts: Data, key: string): string | undefined {
  const text = getProperty(texts, key);
  return typeof text === "string" ? text : undefined;
}

/** As in Foundry, a text that the client's language lacks is taken from English, while `lang` stays as it is. */
const localize = (key: string): string => textIn(i18n.translations, key) ?? textIn(english, key) ?? key;

export const i18n = strict("game.i18n", {
  lang: "en",
  translations: english,
  localize,
  has: (key: string, fallback = true): boolean =>
    textIn(i18n.translations, key) !== undefined || (fallback && textIn(english, key) !== undefined),
  format: (key: string, data: Data = {}): string =>
    localize(key).replace(/{([^}]+)}/g, (_, name: string) => String(data[name])),
});

export function setLanguage(lang: string): void {
  Object.assign(i18n, { lang, translations: lang === "en" ? english : {} });
}

/** Pads with short words, which wrap as a longer language would. */
const lengthen = (text: string, stretch: number): string => text.padEnd(Math.ceil(text.length * stretch), " xöxöxö");

/** Adds texts to a group, by default the English one. As in Foundry, a key is a text or a group but never both: "A.B" clashes with "A.B.C". */
export function addTranslations(strings: Data, stretch = 1, group = english, prefix = ""): void {
  for (const [key, given] of Object.entries(strings)) {
    const [name = key, ...deeper] = key.split(".");
    const value = deeper.length > 0 ? { [deeper.join(".")]: given } : given;
    if (Object.hasOwn(group, name) && isData(group[name]) !== isData(value))
      throw new Error(`The language key ${prefix}${key} clashes with another.`);
    if (isData(value)) {
      if (!Object.hasOwn(group, name)) group[name] = {};
      addTranslations(value, stretch, group[name] as Data, `${prefix}${name}.`);
    } else group[name] = typeof value === "string" ? lengthen(value, stretch) : value;
  }
}
