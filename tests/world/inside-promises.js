// The module with its insides, and with what reads and words a promise's due date.
import "./inside.js";
import { promiseSentence } from "../../src/ui/promises/wording.ts";
import { dayName } from "../../src/world/clock/calendar.ts";
import { readDueDate } from "../../src/world/clock/typed-dates.ts";
import { allPromises } from "../../src/world/promises/promises.ts";

Object.assign(globalThis.inside, { allPromises, dayName, promiseSentence, readDueDate });
