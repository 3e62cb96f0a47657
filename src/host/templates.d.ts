/** The build compiles these. See scripts/lib/templates.js. */
declare module "*.hbs" {
  const template: (model: object) => string;
  export default template;
}

/** A stylesheet as text, with its imports resolved. */
declare module "*.css?inline" {
  const text: string;
  export default text;
}

/** The words that users type, by language and then by key. See scripts/lib/typed-words.js. */
declare module "virtual:typed-words" {
  const words: Record<string, Record<string, string>>;
  export default words;
}
