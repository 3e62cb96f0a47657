// Format version 1 of what is stored on actors. Each record is a one-element array, which Foundry replaces whole.
import * as v from "valibot";
import { peek } from "../../host/module.ts";
import { FAVOUR_SOURCES, SKILLS } from "../../rules/check.ts";
import { type Degree, DEGREES, rank } from "../../rules/degrees.ts";
import { RANGES } from "../../rules/limits.ts";
import { Refusal } from "../../rules/refusal.ts";
import { EFFECTS } from "../../rules/resolve.ts";
import { type Cause, CAUSES, type Line, type Relation } from "../../rules/state.ts";

export const FORMAT = 1;

export const between = ([min, max]: readonly [number, number]): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));

export const degree = v.picklist(DEGREES);
export const finite = v.pipe(v.number(), v.finite());
/** A UUID with its dots turned into underscores, since Foundry would expand dots in a key. */
export const personKey = v.pipe(v.string(), v.regex(/^(Actor|Scene_[^\W_]+_Token)_[^\W_]+$/));
export const changeId = v.pipe(v.string(), v.regex(/^[^\W_]*$/));

/** A history line: id, time, and the positions of its cause and its two degrees. */
export type PackedLine = [string, number, number, number, number];

const packLine = ({ id, time, cause, from, to }: Line): PackedLine => [
  id,
  time,
  CAUSES.indexOf(cause),
  rank(from),
  rank(to),
];

const isIndex = (list: readonly unknown[], index: unknown): boolean => typeof index === "number" && index in list;

// One check for a whole line, not a schema for each part: a board reads a hundred thousand of them.
const isPackedLine = (line: unknown): boolean =>
  Array.isArray(line) &&
  typeof line[0] === "string" &&
  Number.isFinite(line[1]) &&
  isIndex(CAUSES, line[2]) &&
  isIndex(DEGREES, line[3]) &&
  isIndex(DEGREES, line[4]);

const history = v.pipe(
  v.custom<PackedLine[]>((lines) => Array.isArray(lines) && lines.every(isPackedLine)),
  v.transform((lines): Line[] =>
    lines.map(([id, time, cause, from, to]) => ({
      id,
      time,
      cause: CAUSES[cause] as Cause,
      from: DEGREES[from] as Degree,
      to: DEGREES[to] as Degree,
    })),
  ),
);

const attitude = v.pipe(
  v.object({
    permanent: v.nullable(degree),
    temporary: v.nullable(v.object({ degree, since: finite })),
    resentful: v.boolean(),
    until: v.nullable(finite),
    marks: v.array(finite),
    lies: v.array(v.object({ id: changeId, time: finite, about: v.nullable(v.string()) })),
    chemistry: v.nullable(between(RANGES.score)),
  }),
  v.check(({ temporary, resentful, until }) => until !== null || !(temporary || resentful)),
);

const snapshot = {
  id: changeId,
  size: finite,
  bulk: v.optional(v.string()),
  talking: v.optional(v.boolean()),
  inherited: v.optional(v.boolean()),
};

const TraitsSchema = v.object({
  default: v.nullable(degree),
  faction: v.nullable(v.string()),
  npc: v.nullable(v.boolean()),
  beauty: v.nullable(between(RANGES.beauty)),
  dice: between(RANGES.dice),
  skills: v.record(v.picklist(SKILLS), v.nullable(between(RANGES.bonus))),
  base: v.nullable(between(RANGES.tn)),
  shown: v.nullable(v.picklist(["hidden", "truth", ...DEGREES])),
  blind: v.boolean(),
});

export const RelationSchema = v.object({
  /** The subject's last known name, for when the actor has been deleted. */
  name: v.string(),
  attitude,
  history,
  undo: v.nullable(v.object({ ...snapshot, before: attitude, history: v.optional(history) })),
});

export const ProfileSchema = v.object({
  traits: TraitsSchema,
  undo: v.nullable(v.object({ ...snapshot, before: TraitsSchema })),
});

export const TalkingSchema = v.object({ since: finite });

/** The records that a token gave up when it was saved to its actor, by their paths. */
export const SavedSchema = v.object({ id: changeId, records: v.array(v.tuple([v.string(), v.unknown()])) });

export const OutcomeSchema = v.object({
  success: v.boolean(),
  total: finite,
  trust: finite,
  tn: finite,
  sources: v.record(v.picklist(FAVOUR_SOURCES), finite),
  favour: finite,
  from: degree,
  to: degree,
  effects: v.array(v.picklist(EFFECTS)),
  changed: v.boolean(),
});

/** What an NPC remembers of one roller's checks, beyond Undo's reach. */
export const LedgerSchema = v.object({
  applied: v.array(changeId),
  /** The outcome of the last of those, for a card whose GM dropped out before writing it there. */
  outcome: OutcomeSchema,
  /** The day of the player's latest attempts, and the subjects of the relations that they aimed at. */
  day: finite,
  tried: v.array(v.string()),
});

export function packRelation({ attitude, history, undo }: Relation, name: string): v.InferInput<typeof RelationSchema> {
  const { history: older, ...rest } = undo ?? { history: undefined };
  const packed = undo && { ...(rest as Omit<typeof undo, "history">), ...(older && { history: older.map(packLine) }) };
  return { name, attitude, history: history.map(packLine), undo: packed };
}

export const wrap = (record: object | null): object[] => (record ? [{ v: FORMAT, ...record }] : []);

/** A record's content; null if there is none; or, if it cannot be read, the refusal that says why. */
export function unwrap<T>(schema: v.GenericSchema<unknown, T>, raw: unknown): T | null | Refusal {
  if (raw == null || (Array.isArray(raw) && raw.length === 0)) return null;
  const version = peek(raw, 0, "v");
  if (typeof version === "number" && version > FORMAT) return new Refusal("newerData", { version });
  const parsed = Array.isArray(raw) && raw.length === 1 && version === FORMAT && v.safeParse(schema, raw[0]);
  return parsed && parsed.success ? parsed.output : new Refusal("damagedData");
}

export function orThrow<T>(read: T | Refusal): T {
  if (read instanceof Refusal) throw read;
  return read;
}
