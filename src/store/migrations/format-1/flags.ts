// Converts a person's flags from format 1 to format 2. The old flags stay beside the new ones: deleting one from a token
// would bring its actor's back, and old chat cards are still read by them.
import { isPlainObject, peek } from "../../../host/unknown-values.ts";
import { Refusal, unlessRefused } from "../../../rules/basics/refusal.ts";
import { attitudePath, detailPath, type RecordPath, TALKING_PATH } from "../../../rules/log/records.ts";
import { type Flags, mapLeaves, setLeaf } from "../../schemas/leaves.ts";
import { REASONS } from "../../schemas/own-kinds.ts";
import { formerEntries } from "./entries.ts";
import { addEntry, addRecords } from "./output.ts";
import { formerKeys, formerProfile, formerRelation } from "./records.ts";
import { LedgerSchema, readFormer, SavedSchema, TalkingSchema } from "./schemas.ts";

const GROUPS = ["relations", "ledger", "notes"] as const;

/** The flags that only format 1 has. */
export const FORMAT_1_FLAGS = [...GROUPS, "profile", "talking", "saved"];

/** Details are read together, so one that cannot be read stands for all of them. */
const ALL_DETAILS = detailPath("default");

function addRelation(converted: Flags, flags: Flags, subject: string): void {
  const name = peek(flags, "relations", subject, 0, "name");
  addRecords(converted, formerRelation(flags, subject).slots, typeof name === "string" ? name : undefined);
}

function addLedger(converted: Flags, roller: string, raw: unknown): void {
  const ledger = readFormer(LedgerSchema, raw);
  if (!ledger) return;
  const { applied, outcome, day, tried } = ledger;
  addRecords(converted, {
    [`blanks/${roller}`]: { value: { ids: applied, outcome }, last: null },
    [`attempts/${roller}`]: { value: { day, tried, latest: applied.at(-1) ?? null }, last: null },
  });
}

export function convertFormat1Flags(flags: Flags, key: string): Flags {
  if (FORMAT_1_FLAGS.every((name) => flags[name] == null)) return flags;
  const converted = mapLeaves(flags, (leaf) => leaf);

  /** Converts one flag. If it cannot be read, the record at `path` is made unreadable in the same way. */
  function convert(names: string[], path: RecordPath, work: (raw: unknown) => unknown): void {
    const raw = peek(flags, ...names);
    unlessRefused(
      () => work(raw),
      ({ details }) =>
        setLeaf(converted, path.split("/"), [{ v: details.version ?? 0, flag: names.join("."), raw }], true),
    );
  }

  for (const group of GROUPS) {
    convert([group], ALL_DETAILS, (raw) => {
      if (raw != null && !isPlainObject(raw)) throw new Refusal("damagedData");
    });
  }
  convert(["saved"], ALL_DETAILS, (raw) => readFormer(SavedSchema, raw));
  convert([flags.profile == null ? "saved" : "profile"], ALL_DETAILS, () =>
    addRecords(converted, formerProfile(flags).slots),
  );
  convert(["talking"], TALKING_PATH, (raw) => {
    const value = readFormer(TalkingSchema, raw)?.since ?? null;
    if (raw != null) addRecords(converted, { [TALKING_PATH]: { value, last: null } });
  });
  for (const subject of formerKeys(flags, "relations")) {
    const source = peek(flags, "relations", subject) == null ? ["saved"] : ["relations", subject];
    convert(source, attitudePath(subject), () => addRelation(converted, flags, subject));
  }
  for (const roller of formerKeys(flags, "ledger"))
    convert(["ledger", roller], `blanks/${roller}`, (raw) => addLedger(converted, roller, raw));
  for (const id of formerKeys(flags, "notes")) {
    const text = peek(flags, "notes", id);
    if (id && text && typeof text === "string")
      addRecords(converted, { [REASONS.path(id)]: { value: { text }, last: null } });
  }
  for (const entry of formerEntries(flags, key).values()) addEntry(converted, entry);
  return converted;
}
