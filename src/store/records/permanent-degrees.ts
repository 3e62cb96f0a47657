// Reads someone's permanent degrees without building their state, for the board's lanes, which ask it of thousands of
// NPCs. It gives the same degrees as `store/load.ts`, the usual way to read, and gives up wherever that is needed.
// Unlike `raw-flags.ts`, it validates what it reads.
import { isPlainObject, peek } from "../../host/unknown-values.ts";
import { type Degree, DEGREES } from "../../rules/basics/degrees.ts";
import type { Follower } from "../../rules/engine/factions.ts";
import { isTimed } from "../../rules/engine/state.ts";
import { attitudePath, type AttitudeValue } from "../../rules/log/records.ts";
import { keysAt } from "../flags/flags.ts";
import { FORMAT } from "../schemas/schemas.ts";
import { holdsRecords, recordAt } from "./read.ts";

/**
 * Gives the degree of a record that holds a permanent degree and nothing else. That is the commonest, so it skips the
 * schema.
 */
function degreeAlone(record: unknown): Degree | undefined {
  if (!Array.isArray(record) || record.length !== 1) return;
  const { v, value, follows, last = "" } = (record[0] ?? {}) as Record<string, unknown>;
  const isWellFormed = v === FORMAT && follows === undefined && typeof last === "string" && isPlainObject(value);
  return isWellFormed && Object.keys(value).length === 1
    ? DEGREES.find((degree) => degree === value.permanent)
    : undefined;
}

export interface PermanentDegrees {
  traits: Follower["traits"];
  /** The degree toward each subject, in the order asked for. Undefined where the relation has none of its own. */
  degrees: (Degree | undefined)[];
}

/**
 * Reads the permanent degrees toward some subjects. Null if the flags have more to them, such as a timer or a
 * lie: the caller must then load the state.
 *
 * @throws {Refusal} If a record cannot be read.
 */
export function readPermanentDegrees(flags: unknown, subjects: readonly string[]): PermanentDegrees | null {
  if (flags != null && !isPlainObject(flags)) return null;
  for (const group in flags) if (group === "lies" || (holdsRecords(group) && !isPlainObject(flags[group]))) return null;

  const traits = { default: null, faction: null };
  for (const name of keysAt(flags, "details"))
    Object.assign(traits, { [name]: recordAt(flags, `details/${name}`)?.value ?? null });

  const records = peek(flags, "attitudes") as Record<string, unknown> | undefined;
  const degrees: PermanentDegrees["degrees"] = [];
  for (const subject of subjects) {
    const record = records?.[subject];
    const degree = degreeAlone(record);
    if (degree || record == null) {
      degrees.push(degree);
      continue;
    }
    const attitude = (recordAt(flags, attitudePath(subject))?.value ?? {}) as AttitudeValue;
    if (isTimed(attitude)) return null;
    degrees.push(attitude.permanent ?? undefined);
  }
  return { traits, degrees };
}
