// The module with its insides, and with whatever depends on a language.
import "./inside-promises.js";
import { sortedBy } from "../../src/host/lists.ts";
import { daysAgo, listText, t } from "../../src/host/text.ts";
import { formatChance } from "../../src/ui/fields/fields.ts";
import { durationText } from "../../src/world/clock/duration-text.ts";
import { wordsOfLine } from "../../src/world/facts/profile.ts";
import { withTranslations } from "../../src/world/rule-sets/names.ts";

Object.assign(globalThis.inside, {
  daysAgo,
  durationText,
  formatChance,
  listText,
  sortedBy,
  t,
  withTranslations,
  wordsOfLine,
});
