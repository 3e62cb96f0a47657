// The schemas of format 1, which is only ever read.
import * as v from "valibot";
import { type Cause, CAUSES } from "../../../rules/basics/causes.ts";
import { type Degree, DEGREES } from "../../../rules/basics/degrees.ts";
import { RANGES } from "../../../rules/basics/limits.ts";
import { orThrow } from "../../../rules/basics/refusal.ts";
import { SKILLS } from "../../../rules/basics/skills.ts";
import { between, changeId, degree, finite, OutcomeSchema, shown, unwrap } from "../../schemas/schemas.ts";

/** A history line names its cause by its index in this list. */
const FORMER_CAUSES = CAUSES.slice(0, CAUSES.indexOf("import") + 1);

type PackedLine = [id: string, time: number, cause: number, from: number, to: number];

export const unpackLine = ([id, time, cause, from, to]: PackedLine): {
  id: string;
  time: number;
  cause: Cause;
  from: Degree;
  to: Degree;
} => ({ id, time, cause: FORMER_CAUSES[cause] as Cause, from: DEGREES[from] as Degree, to: DEGREES[to] as Degree });

const isIndex = (list: readonly unknown[], index: unknown): boolean => typeof index === "number" && index in list;

// One check for a whole line, not a schema for each part: a board reads a hundred thousand of them.
const isPackedLine = (line: unknown): boolean =>
  Array.isArray(line) &&
  typeof line[0] === "string" &&
  Number.isFinite(line[1]) &&
  isIndex(FORMER_CAUSES, line[2]) &&
  isIndex(DEGREES, line[3]) &&
  isIndex(DEGREES, line[4]);

const history = v.custom<PackedLine[]>((lines) => Array.isArray(lines) && lines.every(isPackedLine));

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
  v.check(({ temporary, resentful, until }) => until !== null || !(temporary ?? resentful)),
);

/** The one pending Undo of a record. */
const SnapshotSchema = v.object({
  id: changeId,
  /** For a change to many documents, the key of the one that it was made on. */
  bulk: v.optional(v.string()),
  /** The change also ended a conversation. */
  talking: v.optional(v.boolean()),
  /** The document is an unlinked token, which followed its actor's record until the change. */
  inherited: v.optional(v.boolean()),
});

export type Snapshot = v.InferOutput<typeof SnapshotSchema>;

const traits = v.object({
  default: v.nullable(degree),
  faction: v.nullable(v.string()),
  npc: v.nullable(v.boolean()),
  beauty: v.nullable(between(RANGES.beauty)),
  dice: between(RANGES.dice),
  skills: v.record(v.picklist(SKILLS), v.nullable(between(RANGES.bonus))),
  base: v.nullable(between(RANGES.tn)),
  shown: v.nullable(shown),
  blind: v.boolean(),
});

export const RelationSchema = v.object({
  /** The subject's last known name. */
  name: v.string(),
  attitude,
  history,
  /** An import's snapshot has the history that it replaced. */
  undo: v.nullable(v.object({ ...SnapshotSchema.entries, before: attitude, history: v.optional(history) })),
});

export const ProfileSchema = v.object({
  traits,
  undo: v.nullable(v.object({ ...SnapshotSchema.entries, before: traits })),
});

export const TalkingSchema = v.object({ since: finite });

/** The records that a token gave up when it was saved to its actor, by their flags' paths. */
export const SavedSchema = v.object({ id: changeId, records: v.array(v.tuple([v.string(), v.unknown()])) });

/** One roller's last ten checks, the outcome of the last, and their attempts on one day. */
export const LedgerSchema = v.object({
  applied: v.array(changeId),
  outcome: OutcomeSchema,
  day: finite,
  tried: v.array(v.string()),
});

const FactionSchema = v.object({
  id: changeId,
  name: v.string(),
  default: v.nullable(degree),
  degrees: v.record(v.string(), degree),
  /** A null subject is the faction's default; a null degree is "not set". */
  history: v.array(
    v.object({ time: finite, subject: v.nullable(v.string()), from: v.nullable(degree), to: v.nullable(degree) }),
  ),
});

export type FormerFaction = v.InferOutput<typeof FactionSchema>;

export const FactionsSchema = v.object({
  factions: v.array(FactionSchema),
  /** The latest change: the factions that it altered or removed, as they were, and the ids of those it added. */
  undo: v.nullable(v.object({ id: changeId, before: v.array(FactionSchema), added: v.array(changeId) })),
});

/**
 * Takes a record of format 1 out of its envelope and validates it. Null if there is none.
 *
 * @throws {Refusal} If it is damaged, or newer.
 */
export const readFormer = <T>(schema: v.GenericSchema<unknown, T>, raw: unknown): T | null =>
  orThrow(unwrap(schema, raw, 1));

/**
 * Gives the id of the journal entry that a faction becomes. It includes the old id's length, so that padding cannot
 * make two alike.
 */
export const factionIdFor = (former: string): string =>
  `f${former.length.toString(36)}${former}`.padEnd(16, "0").slice(0, 16);
