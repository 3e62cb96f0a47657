// The kinds of record that the rules read and write: relations, and the traits of an NPC as a whole.
import * as v from "valibot";
import { t } from "../../host/text.ts";
import { RANGES } from "../../rules/basics/limits.ts";
import { ALL_SKILLS, BONUSES } from "../../rules/basics/skills.ts";
import { isTimed } from "../../rules/engine/state.ts";
import { type AttitudeValue, type Detail, detailPath } from "../../rules/log/records.ts";
import { type KindSpec, recordKind, type RecordKind } from "../../store/schemas/kinds.ts";
import { anyKey, between, degree, finite, optionalTrue, shown, userText } from "../../store/schemas/schemas.ts";
import { detailText } from "../people/record-kinds.ts";
import { fullNameAt } from "../visibility/names.ts";

const relationWith = ([subject = ""]: string[]): { name: string } => ({ name: fullNameAt(subject) });

const ATTITUDES = recordKind<AttitudeValue>({
  name: "attitudes",
  keys: ["person"],
  schema: v.pipe(
    v.strictObject({
      permanent: v.optional(degree),
      temporary: v.optional(v.object({ degree, since: finite, lasts: v.optional(finite) })),
      resentful: optionalTrue,
      resents: v.optional(v.object({ scale: v.optional(v.pipe(v.array(degree), v.nonEmpty())), floor: degree })),
      wary: v.optional(finite),
      until: v.optional(finite),
      marks: v.optional(v.array(finite)),
      chemistry: v.optional(between(RANGES.score)),
      barred: v.optional(v.record(v.picklist(ALL_SKILLS), v.object({ since: finite, until: finite }))),
      label: v.optional(userText),
    }),
    v.check((attitude) => attitude.until !== undefined || !isTimed(attitude)),
  ) as v.GenericSchema<unknown, AttitudeValue>,
  seenBy: "rules",
  tokenFollows: true,
  // A label such as "rival" says nothing without whom it is toward. The web filters by labels.
  foundBy: false,
  // What runs on one timer stays together.
  fields: [
    ["permanent"],
    ["temporary", "resentful", "resents", "wary", "until"],
    ["marks"],
    ["chemistry"],
    ["barred"],
    ["label"],
  ],
  describe: ({ label }, keys) => (label ? t("record.label", { ...relationWith(keys), label }) : ""),
});

/** A lie that is still believed, by its teller and the id of the change that told it. */
export const LIES = recordKind({
  name: "lies",
  keys: ["person", "id"],
  schema: v.object({ time: finite, about: v.nullable(anyKey) }),
  seenBy: "rules",
  tokenFollows: true,
  describe: (_lie, keys) => t("record.lie", relationWith(keys)),
});

/** A step that resentment cost when its timer ran out, by the subject and the id of the change before it. */
const RESENTMENT_DROPS = recordKind({
  name: "landings",
  keys: ["person", "id"],
  schema: v.object({ time: finite, from: degree, to: degree }),
  seenBy: "rules",
  tokenFollows: false,
});

const trait = <Value>(
  name: Detail,
  schema: v.GenericSchema<unknown, Value>,
  more?: Partial<KindSpec<Value>>,
): RecordKind<Value> =>
  recordKind({
    name: detailPath(name),
    schema,
    seenBy: "rules",
    tokenFollows: true,
    describe: (value) => detailText(name, value),
    ...more,
  });

export const ATTITUDE_KINDS = [
  ATTITUDES,
  LIES,
  RESENTMENT_DROPS,
  trait("default", degree),
  trait("beauty", between(RANGES.beauty)),
  trait("dice", between(RANGES.dice)),
  trait("base", between(RANGES.tn)),
  trait("shown", shown),
  trait("blind", v.boolean()),
  ...BONUSES.map((skill) => trait(skill, between(RANGES.bonus))),
  // The world time at which the conversation began.
  trait("talking", finite, { staysBehind: true, describe: () => t("detail.talking") }),
];
