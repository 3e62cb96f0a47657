// Puts a promise into words for a GM.
import { t } from "../../host/text.ts";
import { aliasAt } from "../../world/people/aliases.ts";
import type { RecordedPromise } from "../../world/promises/promises.ts";
import { sidesOf } from "../../world/promises/record-kinds.ts";
import { nameAt, type Naming } from "../../world/visibility/names.ts";
import { dueModel } from "./due.ts";

/** Says who owes whom, as in "Aria as Lady Rosznar owes Marta". */
export function sidesText(promise: RecordedPromise, naming: Naming = nameAt): string {
  const withCharacter: Naming = (key) => {
    const alias = aliasAt(key);
    return alias ? t("alias.as", { name: naming(alias.of), alias: alias.name }) : naming(key);
  };
  return t("promise.owes", sidesOf(promise, naming(promise.holder), withCharacter));
}

/** Says who owes whom what, and when it is due. */
export const promiseSentence = (promise: RecordedPromise): string =>
  t("promise.sentence", { sides: sidesText(promise), text: promise.text, due: dueModel(promise).text });
