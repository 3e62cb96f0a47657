const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#x27;" };

export const randomID = (length = 16): string =>
  Array.from({ length }, () => ALPHABET[Math.floor(Math.random() * ALPHABET.length)]).join("");

export const escapeHTML = (value: unknown): string =>
  String(value).replace(/[&<>"']/g, (char) => ENTITIES[char] ?? char);

export const unescapeHTML = (text: string): string =>
  text.replace(/&#?\w+;/g, (entity) => Object.keys(ENTITIES).find((char) => ENTITIES[char] === entity) ?? entity);

export const signed = (value: number): string => (value < 0 ? `${value}` : `+${value}`);

export const titleCase = (slug: string): string => slug.replace(/\b\w/g, (letter) => letter.toUpperCase());
