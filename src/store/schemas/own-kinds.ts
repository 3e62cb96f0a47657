// The kinds of record that the store itself keeps, for the log. Every other kind is declared by its feature.
import * as v from "valibot";
import { CAUSES } from "../../rules/basics/causes.ts";
import { type Appearance, appearanceId } from "../../rules/knowledge/appearances.ts";
import type { Reason } from "../../rules/knowledge/visibility.ts";
import { ENTRY_STATUSES, type LogEntry } from "../../rules/log/entry.ts";
import { DEFAULT_RULE_SET } from "../../rules/sets/in-use.ts";
import { kindAt, recordKind } from "./kinds.ts";
import { anyKey, degree, finite, optionalTrue, OutcomeSchema, personKey, userText } from "./schemas.ts";

export const MoveSchema = v.object({
  from: degree,
  to: degree,
  cause: v.optional(v.picklist(CAUSES)),
  time: v.optional(finite),
  temporary: optionalTrue,
  unmoved: optionalTrue,
});

/**
 * The fields of an entry that describe the change as a whole. `time` is the world time, `at` is the timestamp, `by` is
 * a user's id, and `rules` is a rule set's id.
 */
export const CHANGE_FIELDS = {
  time: finite,
  at: finite,
  by: v.nullish(v.string(), null),
  cause: v.picklist(CAUSES),
  rules: v.optional(v.string(), DEFAULT_RULE_SET.id),
  roll: v.optional(
    v.object({
      ...v.pick(OutcomeSchema, ["success", "grade", "total", "crowd", "tn"]).entries,
      trust: v.optional(finite, 0),
      sources: v.optional(OutcomeSchema.entries.sources, {}),
      effects: v.optional(OutcomeSchema.entries.effects, []),
      roller: v.optional(anyKey),
    }),
  ),
};

/** What a change did to degrees, with nothing that could undo it. */
export const CopiedEntrySchema = v.object({
  ...CHANGE_FIELDS,
  status: v.picklist(ENTRY_STATUSES),
  /** The moves by subject. The key `default` has those of the default degree. */
  moves: v.record(anyKey, v.array(MoveSchema)),
});
export type CopiedEntry = v.InferOutput<typeof CopiedEntrySchema>;

/** A copy of an entry that was made on another document, by its change's id. Save to actor leaves these on the actor. */
export const COPIED_ENTRIES = recordKind({
  name: "past",
  keys: ["id"],
  schema: CopiedEntrySchema,
  seenBy: "rules",
  tokenFollows: false,
  isHistory: true,
});

const REASON_FIELDS = {
  text: userText,
  shared: optionalTrue,
  as: v.optional(v.string()),
  unmet: v.optional(v.string()),
};

/** Ties a shared reason to an appearance, if it is about who the NPC really is. */
function reasonTiedTo<Value extends Reason>(reason: Value, appearance: Appearance): Value {
  const isAboutThemselves = reason.shared && !reason.via && (reason.as ?? reason.unmet) === undefined;
  return isAboutThemselves ? { ...reason, as: appearanceId(appearance) } : reason;
}

/** A change's reason, by the change's id. `as`, `unmet` and `via` say how players may be told it: see `Reason`. */
export const REASONS = recordKind<Reason>({
  name: "reasons",
  keys: ["id"],
  schema: v.object({ ...REASON_FIELDS, via: v.optional(v.picklist(["open", "secret"])) }),
  seenBy: "rules",
  tokenFollows: false,
  isHistory: true,
  tiedTo: reasonTiedTo,
});

/** A reason for only some of the relations that a change moved. Null among the `subjects` stands for the default. */
export interface RelationReason extends Omit<Reason, "via"> {
  subjects: (string | null)[];
}

/** The reasons that single relations have for a wider change, such as an import. They come before the change's own. */
export const RELATION_REASONS = recordKind<RelationReason[]>({
  name: "relationReasons",
  keys: ["id"],
  schema: v.array(v.object({ subjects: v.array(v.nullable(anyKey)), ...REASON_FIELDS })),
  seenBy: "rules",
  tokenFollows: false,
  isHistory: true,
  tiedTo: (reasons, appearance) => reasons.map((reason) => reasonTiedTo(reason, appearance)),
  join(older, newer) {
    const explained = new Set(newer.flatMap(({ subjects }) => subjects));
    return [...newer, ...older.filter(({ subjects }) => subjects.some((subject) => !explained.has(subject)))];
  },
});

/** Whom Same person has merged the path's person into. The earlier entries about them are shown under that person. */
export const MERGES = recordKind({
  name: "heirs",
  keys: ["person"],
  schema: personKey,
  seenBy: "rules",
  tokenFollows: false,
  isHistory: true,
});

/** That a change made the document. The key is a hash of the document then, which tells Undo if it has been edited. */
export const CREATIONS = recordKind({
  name: "made",
  keys: ["id"],
  schema: v.literal(true),
  seenBy: "gm",
  tokenFollows: false,
  isLocal: true,
  staysBehind: true,
});

/** That the change with this id brought history here, from a backup or an earlier identity. Emptying it hides that. */
export const ADOPTIONS = recordKind({
  name: "adopted",
  keys: ["id"],
  schema: v.literal(true),
  seenBy: "gm",
  tokenFollows: false,
  isHistory: true,
});

/**
 * That a later change has taken back what was left of the check with this id, which Undo could no longer reach. The
 * check stays on its chains, since the changes after it started from what it had done.
 */
export const TAKEN_BACK = recordKind({
  name: "takenBack",
  keys: ["id"],
  schema: v.literal(true),
  seenBy: "rules",
  tokenFollows: false,
  isHistory: true,
});

/** That the change with this id is in the history of the relation toward the path's person, though it moved nothing. */
export const MENTIONS = recordKind({
  name: "mentions",
  keys: ["person", "id"],
  schema: v.literal(true),
  seenBy: "rules",
  tokenFollows: false,
  isHistory: true,
  // The change's own line says all that there is to say.
  describe: () => "",
});

/** Tells whether the change created the document that this entry is on. */
export const createdItsDocument = ({ parts }: LogEntry): boolean =>
  Object.keys(parts).some((path) => kindAt(path) === CREATIONS);

export const STORE_KINDS = [
  COPIED_ENTRIES,
  REASONS,
  RELATION_REASONS,
  MERGES,
  CREATIONS,
  ADOPTIONS,
  TAKEN_BACK,
  MENTIONS,
];
