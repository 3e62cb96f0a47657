import { applyChanges, getProperty, isData, type Data } from "../common/objects.ts";
import { strict } from "../common/strict.ts";

const translations: Data = {};

function localize(key: string): string {
  const text = getProperty(translations, key);
  return typeof text === "string" ? text : key;
}

export const i18n = strict("game.i18n", {
  lang: "en",
  translations,
  localize,
  has: (key: string): boolean => typeof getProperty(translations, key) === "string",
  format: (key: string, data: Data = {}): string =>
    localize(key).replace(/{([^}]+)}/g, (_, name: string) => String(data[name])),
});

/** Pads with short words, which wrap as a longer language would. */
const lengthen = (text: string, stretch: number): string => text.padEnd(Math.ceil(text.length * stretch), " xöxöxö");

export function addTranslations(strings: Data, stretch = 1, path: string[] = []): void {
  for (const [key, value] of Object.entries(strings)) {
    const keys = [...path, ...key.split(".")];
    if (isData(value)) {
      addTranslations(value, stretch, keys);
      continue;
    }
    const clash = keys.some(
      (_, index) => typeof getProperty(translations, keys.slice(0, index).join(".")) === "string",
    );
    if (clash || isData(getProperty(translations, keys.join("."))))
      throw new Error(`The language key ${keys.join(".")} clashes with another.`);
    const text = typeof value === "string" ? lengthen(value, stretch) : value;
    applyChanges(translations, keys.reduceRight<unknown>((inner, name) => ({ [name]: inner }), text) as Data);
  }
}
