// Says which language the module's text is in.
import { languages } from "../../module.json";

/**
 * Gives the client's language if the module ships it, and otherwise English, which Foundry then falls back to. Lists,
 * dates, numbers and sorting all take their language from here, so that they match the sentence that they are put in.
 */
export const textLanguage = (): string =>
  languages.some(({ lang }) => lang === game.i18n.lang) ? game.i18n.lang : "en";
