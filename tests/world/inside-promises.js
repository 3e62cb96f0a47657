// The module with its insides, and with what reads, words and settles a promise.
import "./inside.js";
import { draftFromLine } from "../../src/ui/chat-commands/promise.ts";
import { stepOffers } from "../../src/ui/promises/settling.ts";
import { promiseSentence } from "../../src/ui/promises/wording.ts";
import { dayName } from "../../src/world/clock/calendar.ts";
import { readDueDate } from "../../src/world/clock/typed-dates.ts";
import { settlePromise } from "../../src/world/promises/edits.ts";
import { allPromises } from "../../src/world/promises/promises.ts";
import { nameAt } from "../../src/world/visibility/names.ts";

Object.assign(globalThis.inside, {
  allPromises,
  dayName,
  draftFromLine,
  nameAt,
  promiseSentence,
  readDueDate,
  settlePromise,
  stepOffers,
});
