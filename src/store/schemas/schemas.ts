// The envelope that every stored record has, and the small schemas that several kinds of record share.
import * as v from "valibot";
import { peek } from "../../host/unknown-values.ts";
import { DEGREES } from "../../rules/basics/degrees.ts";
import { CHECK_EFFECTS, GRADES } from "../../rules/basics/grades.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import { FAVOUR_SOURCES } from "../../rules/engine/check.ts";

/** The number of the format that is written. */
export const FORMAT = 3;

export const between = ([min, max]: readonly [number, number]): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));

export const degree = v.picklist(DEGREES);
export const finite = v.pipe(v.number(), v.finite());
// A field that names someone must use one of the next three schemas. That is how a backup and Same person find it.
export const personKey = v.pipe(v.string(), v.regex(/^(Actor|Scene_[^\W_]+_Token)_[^\W_]+$/));
/** The key of a person, a faction or an alias. */
export const anyKey = v.pipe(v.string(), v.regex(/^[^\W_]\w*$/));
/** The id of a faction's journal entry. */
export const factionId = v.string();

/** Text that a user has typed. A backup may bring no more of it than can be typed. */
export const userText = v.string();
export const optionalTrue = v.optional(v.literal(true));
export const changeId = v.pipe(v.string(), v.regex(/^[^\W_]*$/));
/** What players are shown of an NPC's attitudes: nothing, the truth, or a fixed degree. */
export const shown = v.picklist(["hidden", "truth", ...DEGREES]);

/** The id of the rule set that something was done under. Without one it was Unbound. */
export const ruleSetId = v.optional(v.string());

const text = v.nullable(v.string());
export const APPEARANCE_FIELDS = {
  name: text,
  img: text,
  untold: v.optional(v.string()),
  face: v.optional(v.string()),
};
export const SightingSchema = v.object({ ...APPEARANCE_FIELDS, place: v.optional(v.string()) });

export const OutcomeSchema = v.object({
  success: v.boolean(),
  grade: v.optional(v.picklist(GRADES)),
  total: v.optional(finite),
  trust: finite,
  crowd: v.optional(finite),
  tn: v.optional(finite),
  sources: v.record(v.picklist(FAVOUR_SOURCES), finite),
  favour: finite,
  from: degree,
  to: degree,
  effects: v.array(v.picklist(CHECK_EFFECTS)),
  changed: v.boolean(),
  rules: ruleSetId,
});

/**
 * Puts a record in its envelope: an array of one element, with the format's number as `v`. Foundry merges objects in an
 * update, but replaces an array whole.
 */
export const wrap = (record: object): object[] => [{ v: FORMAT, ...record }];

/**
 * Takes a record out of its envelope and validates it. Gives null if there is none, and a refusal if it cannot be read.
 */
export function unwrap<T>(schema: v.GenericSchema<unknown, T>, raw: unknown, format = FORMAT): T | null | Refusal {
  if (raw == null || (Array.isArray(raw) && raw.length === 0)) return null;
  const version = peek(raw, 0, "v") as number;
  if (typeof version === "number" && version > FORMAT) return new Refusal("newerData", { version });
  if (!Array.isArray(raw) || raw.length !== 1 || version !== format) return new Refusal("damagedData");
  const parsed = v.safeParse(schema, raw[0]);
  return parsed.success ? parsed.output : new Refusal("damagedData");
}
