// Puts a promise into words for a GM.
import { t } from "../../host/text.ts";
import type { RecordedPromise } from "../../world/promises/promises.ts";
import { sidesOf } from "../../world/promises/record-kinds.ts";
import { inFull, nameAt, type Naming } from "../../world/visibility/names.ts";
import { dueModel } from "./due.ts";

/** Says who owes whom, as in "Aria as Lady Rosznar owes Marta". */
export const sidesText = (promise: RecordedPromise, naming: Naming = nameAt): string =>
  t("promise.owes", sidesOf(promise, naming(promise.holder), inFull(naming)));

/** Says who owes whom what, and when it is due. */
export const promiseSentence = (promise: RecordedPromise): string =>
  t("promise.sentence", { sides: sidesText(promise), text: promise.text, due: dueModel(promise).text });
