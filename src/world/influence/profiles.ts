// Saves a guest's influence profile, as the GM has pasted or typed it.
import { MAX_PROFILE_LINES, optionalText, requireInRange, requireText } from "../../rules/basics/limits.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import { type LineType, type ProfileLine } from "../../rules/influence/profile.ts";
import { type Change, commit, newChangeId } from "../../store/commit/commit.ts";
import { requireGm } from "../../store/commit/permission.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { plainName } from "../../words/plain-name.ts";
import { requireNpc } from "../attitudes/require-npc.ts";
import { factRecord, writtenFactsOf } from "../facts/facts.ts";
import { PROFILE_LINES, profileOf, type StoredLine } from "../facts/profile.ts";
import { TOLD_FACTS } from "../facts/record-kinds.ts";

/** One line as a form has it. A `fact` is no part of the profile, and is saved as a plain fact. */
export interface TypedLine {
  type: LineType | "fact";
  /** The skill, or a fact's label. */
  name: string;
  /** The DC, or a threshold's points. */
  number: number | null;
  text: string;
  strong?: boolean | undefined;
  isFalse?: boolean | undefined;
  /** The id of the stored line that it replaces. */
  id?: string | undefined;
}

export function typedLineOf(line: StoredLine): TypedLine {
  const { id, type, text, isFalse } = line;
  if ("skill" in line) return { id, type, name: line.skill, number: line.dc ?? null, text, isFalse };
  if ("points" in line) return { id, type, name: "", number: line.points, text, isFalse };
  return { id, type, name: "", number: null, text, strong: line.strong, isFalse };
}

/** @throws {Refusal} If the line lacks its skill, its number or its words. */
export function validateLine(
  type: LineType,
  { name, number, text, strong, isFalse }: Omit<TypedLine, "type">,
): ProfileLine {
  const mark = isFalse ? ({ isFalse: true } as const) : {};
  if (type === "discovery" || type === "influence") {
    const skill = requireText("skill", name);
    if (number === null && !isFalse) throw new Refusal("noDc", { skill });
    const dc = number === null ? {} : { dc: requireInRange("tn", number) };
    return { type, skill, ...dc, text: optionalText("fact", text), ...mark };
  }
  const words = { text: requireText("fact", text), ...mark };
  if (type === "threshold") return { type, points: requireInRange("influence", number ?? "?"), ...words };
  return { type, ...(strong && type !== "bias" && { strong: true }), ...words };
}

/**
 * Saves some lines and removes others, as one change. A line that is removed leaves the pages of whoever knew it. A plain
 * fact that the guest has already is not added again.
 */
export async function saveProfile(
  npc: Person,
  lines: readonly TypedLine[],
  removedIds: readonly string[] = [],
): Promise<Change> {
  requireGm();
  requireNpc(npc);
  const key = keyOf(npc);
  const written = new Set(writtenFactsOf(npc).map(({ label, text }) => plainName(`${label} ${text}`)));
  const records = lines.map(({ type, ...line }) => {
    if (type !== "fact") return PROFILE_LINES.put(validateLine(type, line), line.id ?? newChangeId());
    const isNew = !written.has(plainName(`${line.name} ${line.text}`));
    return isNew ? factRecord(key, newChangeId(), { label: line.name, text: line.text, hidesDcs: true }) : {};
  });
  const added = lines.filter(({ type, id }) => type !== "fact" && !id).length;
  const count = profileOf(npc).length + added - removedIds.length;
  if (added > 0 && count > MAX_PROFILE_LINES) throw new Refusal("tooManyLines", { count, max: MAX_PROFILE_LINES });

  const removals = removedIds.flatMap((id) => [PROFILE_LINES.put(null, id), TOLD_FACTS.put(null, key, id)]);
  return commit(npc, [], { cause: "profile", put: Object.assign({}, ...removals, ...records) });
}
