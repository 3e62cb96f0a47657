// One person, faction or world journal as a backup has it: the values of its records, and its log.
import * as v from "valibot";
import { MAX_TEXT_LENGTH } from "../../rules/basics/limits.ts";
import { Refusal, unlessRefused } from "../../rules/basics/refusal.ts";
import { isTimed } from "../../rules/engine/state.ts";
import type { LogEntry } from "../../rules/log/entry.ts";
import { attitudePath, type AttitudeValue, type RecordPath, subjectOf } from "../../rules/log/records.ts";
import { type AffinityDocument, isJournal, keyOf } from "../../store/flags/documents.ts";
import { ownFlags } from "../../store/flags/flags.ts";
import { type Story, storyIn } from "../../store/log/adoption.ts";
import { Log } from "../../store/log/log.ts";
import { unreadableOn } from "../../store/records/damage.ts";
import { factionJournal } from "../../store/records/journals.ts";
import { fromCopiedEntry, LINK_FIELDS, toCopiedEntry } from "../../store/schemas/entries.ts";
import { isTokenKey } from "../../store/schemas/keys.ts";
import { kindAt, validateValue } from "../../store/schemas/kinds.ts";
import { formatOfLeaf } from "../../store/schemas/leaves.ts";
import { CopiedEntrySchema, MoveSchema } from "../../store/schemas/own-kinds.ts";
import { textsIn } from "../../store/schemas/rekey.ts";
import { anyKey, changeId, FORMAT, optionalTrue } from "../../store/schemas/schemas.ts";
import { FACTION_NAME } from "../people/record-kinds.ts";

const ContentSchema = v.object({ value: v.optional(v.unknown(), null), follows: optionalTrue });

/**
 * An entry in a backup. It always says what happened to degrees. With `parts`, it also has all that Undo and Redo need,
 * and without them it is history only.
 */
const ExportedEntrySchema = v.object({
  ...CopiedEntrySchema.entries,
  ...LINK_FIELDS,
  /** The key of the document that it was made on, if that is another, as it is for a duplicate's entries. */
  on: v.optional(anyKey),
  wide: v.optional(v.boolean(), true),
  historyOnly: optionalTrue,
  undone: optionalTrue,
  undoneWith: v.optional(changeId),
  parts: v.optional(
    v.record(
      v.string(),
      v.object({
        before: v.optional(ContentSchema),
        previousId: v.nullable(changeId),
        moves: v.array(MoveSchema),
        adopted: optionalTrue,
        off: optionalTrue,
        redo: v.optional(v.object({ ...ContentSchema.entries, last: v.nullable(changeId) })),
      }),
    ),
  ),
});

export const ExportedDocumentSchema = v.object({
  /** The records' values, by path. */
  records: v.record(v.string(), v.unknown()),
  /** The id of each record's latest change. A token follows its actor in a record that is here and not in `records`. */
  latest: v.optional(v.record(v.string(), changeId), {}),
  log: v.record(changeId, v.unknown()),
  /** Raw flags that are damaged or newer. An import leaves them out. */
  unreadable: v.optional(v.unknown()),
});
export type ExportedDocument = v.InferOutput<typeof ExportedDocumentSchema>;

/** What a file holds on one document, once it has been validated. */
export interface ParsedDocument {
  story: Story;
  /** The reasons why some records could not be read. */
  problems: Refusal[];
  /** Whether the file says that some of the document could not be read when it was exported. */
  wasUnreadable: boolean;
}

export const emptyDocument = (): ParsedDocument => ({
  story: { records: {}, entries: [] },
  problems: [],
  wasUnreadable: false,
});

/** Makes one document of several. Where two have the same record or entry, the later one's is taken. */
export const joinDocuments = (documents: readonly ParsedDocument[]): ParsedDocument => ({
  story: {
    records: Object.fromEntries(documents.flatMap(({ story }) => Object.entries(story.records))),
    entries: [
      ...new Map(documents.flatMap(({ story }) => story.entries).map((each) => [each.entry.id, each])).values(),
    ],
  },
  problems: documents.flatMap(({ problems }) => problems),
  wasUnreadable: documents.some(({ wasUnreadable }) => wasUnreadable),
});

/** Removes an attitude's timer if nothing is running on it. Such a timer only spares Undo a guess. */
export function withoutIdleTimer(path: RecordPath, value: unknown): unknown {
  if (path !== attitudePath(subjectOf(path) ?? "") || value === null) return value;
  const { until, ...rest } = value as AttitudeValue;
  return isTimed(rest) ? value : rest;
}

/** Reads a document's story for a backup. A value that Foundry keeps too, such as a faction's name, is Foundry's. */
export function storyOf(doc: AffinityDocument): Story {
  const log = new Log(doc);
  const story = storyIn(ownFlags(doc), log);
  const named = isJournal(doc) && factionJournal(doc.id ?? "") ? [FACTION_NAME.path()] : [];
  for (const path of [...Object.keys(story.records), ...named])
    if (kindAt(path)?.inFoundry) story.records[path] = { value: log.value(path), last: log.latestIdOn(path) };
  return story;
}

/** Gives one document's part of an export. */
export function exportDocument(doc: AffinityDocument, story: Story): ExportedDocument {
  const exported: ExportedDocument = { records: {}, latest: {}, log: {} };
  const isToken = isTokenKey(keyOf(doc));
  for (const [path, { value, follows, last }] of Object.entries(story.records)) {
    if (last) exported.latest[path] = last;
    // On a token, an empty record hides its actor's.
    if (!follows && (value !== null || last !== null || isToken))
      exported.records[path] = withoutIdleTimer(path, value);
  }
  for (const { entry, status } of story.entries) {
    const { id, on, multiDocument, parent, once, takenFrom, undone, undoneWith, parts } = entry;
    exported.log[id] = {
      ...toCopiedEntry(entry, status),
      ...(on !== keyOf(doc) && { on }),
      ...(entry.status && { historyOnly: true }),
      ...(undone && { undone }),
      wide: multiDocument,
      parent,
      once,
      takenFrom,
      undoneWith,
      parts,
    };
  }
  const unreadable = unreadableOn(doc, "damagedData", "newerData");
  return Object.keys(unreadable).length > 0 ? { ...exported, unreadable } : exported;
}

/** Lists the typed texts in a story, those that Undo or Redo would put back included. */
export const textsOfStory = ({ records, entries }: Story): string[] => [
  ...Object.entries(records).flatMap(([path, { value }]) => textsIn(path, value)),
  ...entries.flatMap(({ entry }) =>
    Object.entries(entry.parts).flatMap(([path, { before, redo }]) =>
      [before, redo].flatMap((content) => textsIn(path, content?.value)),
    ),
  ),
];

/** Tells whether a text that is too long to type may be imported all the same. */
export type MayBeLong = (text: string) => boolean;

/** Validates a value from a file, and holds it to the limits of one that is typed. */
function parseValue(path: RecordPath, value: unknown, mayBeLong: MayBeLong): unknown {
  const version = formatOfLeaf(value);
  if (typeof version === "number" && version > FORMAT) throw new Refusal("newerData", { version });
  if (kindAt(path)?.isLocal) throw new Refusal("damagedData");
  const parsed = validateValue(path, value);
  const tooLong = textsIn(path, parsed).find((text) => text.length > MAX_TEXT_LENGTH && !mayBeLong(text));
  if (tooLong) throw new Refusal("tooLongInFile", { path, length: tooLong.length, max: MAX_TEXT_LENGTH });
  return parsed;
}

function parseEntry(id: string, key: string, raw: unknown, mayBeLong: MayBeLong): Story["entries"][number] {
  const parsed = v.safeParse(ExportedEntrySchema, raw);
  if (!parsed.success) throw new Refusal("damagedData");
  const {
    on = key,
    wide,
    historyOnly,
    undone = false,
    undoneWith,
    parent,
    once,
    takenFrom,
    parts,
    ...copied
  } = parsed.output;
  const { status } = copied;
  const entry = { ...fromCopiedEntry(id, copied), on, multiDocument: wide, parent, once, takenFrom };
  if (!parts) return { entry, status };
  for (const [path, { before, redo }] of Object.entries(parts)) {
    // This checks the path even of a part that has no value.
    parseValue(path, null, mayBeLong);
    for (const content of [before, redo]) if (content) content.value = parseValue(path, content.value, mayBeLong);
  }
  return {
    entry: { ...entry, parts: parts as LogEntry["parts"], undone, undoneWith, status: historyOnly && status },
    status,
  };
}

/** Names the records that are imported together or not at all: a relation's by its subject, and the details by "". */
const groupOf = (path: RecordPath): string | null => (path.startsWith("details/") ? "" : subjectOf(path));

/** Validates a document's records and entries. A relation with one damaged record is left out whole. */
export function parseDocument(key: string, exported: ExportedDocument, mayBeLong: MayBeLong): ParsedDocument {
  const { records, latest, log, unreadable } = exported;
  const { story, problems } = emptyDocument();
  const damagedGroups = new Set<string | null>();
  for (const path of Object.keys({ ...latest, ...records })) {
    unlessRefused(
      () => {
        const value = parseValue(path, records[path] ?? null, mayBeLong);
        story.records[path] = { value, ...(!(path in records) && { follows: true }), last: latest[path] ?? null };
      },
      (refusal) => {
        problems.push(refusal);
        if (refusal.code !== "tooLongInFile") damagedGroups.add(groupOf(path));
      },
    );
  }
  for (const [id, raw] of Object.entries(log))
    unlessRefused(
      () => story.entries.push(parseEntry(id, key, raw, mayBeLong)),
      (refusal) => problems.push(refusal),
    );
  const isWhole = ([path]: [RecordPath, unknown]): boolean =>
    groupOf(path) === null || !damagedGroups.has(groupOf(path));
  return {
    story: { ...story, records: Object.fromEntries(Object.entries(story.records).filter(isWhole)) },
    problems,
    wasUnreadable: unreadable !== undefined,
  };
}
