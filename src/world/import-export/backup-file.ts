// The format of the JSON export. docs/import-export.md says what each field holds.
import * as v from "valibot";
import { MODULE } from "../../host/module.ts";
import { t } from "../../host/text.ts";
import { peek } from "../../host/unknown-values.ts";
import { MAX_TEXT_LENGTH } from "../../rules/basics/limits.ts";
import { OWN_SET_ID } from "../../rules/sets/own.ts";
import { AboutSchema } from "../../store/archive/items.ts";
import { WORLD_JOURNAL_ID } from "../../store/flags/documents.ts";
import { currentBackup } from "../../store/migrations/convert.ts";
import { hash32 } from "../../store/schemas/hashes.ts";
import { factionKey } from "../../store/schemas/keys.ts";
import { anyKey, finite, FORMAT, personKey } from "../../store/schemas/schemas.ts";
import { UserNotesSchema } from "../knowledge/note-data.ts";
import { ArrangementSchema } from "../web/arrangements.ts";
import {
  type ExportedDocument,
  ExportedDocumentSchema,
  type MayBeLong,
  type ParsedDocument,
  parseDocument,
} from "./backup-documents.ts";
import { badImport } from "./reading/refusal.ts";

/** No export is nested nearly so deep. Deeper JSON would overflow the stack of whatever walked through it. */
const MAX_DEPTH = 64;

const byKey = <Schema extends v.GenericSchema>(schema: Schema): v.RecordSchema<typeof anyKey, Schema, undefined> =>
  v.record(anyKey, schema);

const FileSchema = v.object({
  module: v.literal(MODULE),
  format: v.literal(FORMAT),
  worldTime: finite,
  settings: v.record(v.string(), v.unknown()),
  /** Every version of the GM's own rule set. */
  ruleSets: v.optional(v.array(v.unknown()), []),
  /** The name of everyone in the file who existed at the export. */
  names: v.record(personKey, v.string()),
  /** The keys of those who were NPCs. An older file does not say. */
  npcs: v.optional(v.array(personKey)),
  /** The last known names of those who did not exist. */
  gone: v.record(v.string(), v.string()),
  /** What the archive says of each document in it, or would say of a person whom the importing world lacks. */
  about: v.optional(byKey(AboutSchema), {}),
  people: v.record(personKey, ExportedDocumentSchema),
  /** The factions by id, deleted ones included. */
  factions: v.record(v.pipe(v.string(), v.regex(/^[^\W_]{16}$/)), ExportedDocumentSchema),
  world: v.optional(ExportedDocumentSchema, { records: {}, log: {} }),
  /** Each user's notes on people, and their arrangements of the web, by user id. */
  notes: v.optional(v.record(v.string(), UserNotesSchema), {}),
  webs: v.optional(
    v.record(
      v.string(),
      v.object({ name: v.string(), webs: v.record(v.pipe(v.string(), v.regex(/^[^.]+$/)), ArrangementSchema) }),
    ),
    {},
  ),
  /** Meetings that are known of without how anyone looked, which the import fills in. */
  meetings: v.optional(v.array(v.object({ character: personKey, npc: personKey, time: v.nullable(finite) })), []),
  /** The hashes of the texts that are too long to type, and that the world held from before there was a limit. */
  longTexts: v.optional(v.array(v.string()), []),
});
type File = v.InferOutput<typeof FileSchema>;

/** The contents of an export, once it has been read. */
export interface Backup extends Omit<File, "module" | "format" | "people" | "factions" | "world" | "longTexts"> {
  people: Record<string, ParsedDocument>;
  factions: Record<string, ParsedDocument>;
  world: ParsedDocument;
  /** Set if the file is only the GM's own rule set, and so holds nothing but the settings for that. */
  isRuleSet?: true;
}

/** `word` lists the pending delayed effects for whoever reads the file. An import takes them from `world`. */
export const writeBackup = (parts: Omit<File, "module" | "format" | "meetings"> & { word: object }): string =>
  JSON.stringify({ module: MODULE, format: FORMAT, ...parts });

/** Writes a rule set as a file of its own, indented so that it can be read and edited by hand. */
export const writeRuleSet = (ruleSet: object): string =>
  JSON.stringify({ module: MODULE, format: FORMAT, ruleSet }, null, 2);

const RuleSetFileSchema = v.object({
  module: v.literal(MODULE),
  format: v.literal(FORMAT),
  ruleSet: v.looseObject({}),
});

/** Finds a value that is nested too deep, and gives the path to it. It goes no deeper than that itself. */
function pathTooDeep(value: unknown, depth = 0): string[] | null {
  if (typeof value !== "object" || value === null) return null;
  if (depth > MAX_DEPTH) return [];
  for (const name in value) {
    const path = pathTooDeep(peek(value, name), depth + 1);
    if (path) return [name, ...path];
  }
  return null;
}

const SHOWN_PATH_LENGTH = 4;

function requireShortNotes({ notes }: File, mayBeLong: MayBeLong): void {
  for (const [id, user] of Object.entries(notes)) {
    const texts = Object.values(user.notes).flatMap((list) => list.map(({ text }) => text));
    const tooLong = texts.find((text) => text.length > MAX_TEXT_LENGTH && !mayBeLong(text));
    const details = { name: user.name, path: `notes.${id}`, length: tooLong?.length ?? 0, max: MAX_TEXT_LENGTH };
    if (tooLong) throw badImport(t("refusal.tooLongInFile", details));
  }
}

function requireShortNames({ names, gone, about }: File): void {
  const described = Object.entries(about).map(([key, { name }]) => [key, name] as const);
  const [key, name] =
    [...Object.entries(names), ...Object.entries(gone), ...described].find(
      ([, { length }]) => length > MAX_TEXT_LENGTH,
    ) ?? [];
  if (name)
    throw badImport(
      t("refusal.tooLongInFile", { name: key ?? "", path: "names", length: name.length, max: MAX_TEXT_LENGTH }),
    );
}

/** Validates the parsed JSON of an export or a rule set file. It refuses any other file, and one of a newer format. */
export function readBackup(stored: unknown): Backup {
  const version = peek(stored, "format");
  if (typeof version === "number" && version > FORMAT) throw badImport(t("transfer.newer", { version }));
  const tooDeep = pathTooDeep(stored);
  if (tooDeep)
    throw badImport(t("transfer.tooDeep", { path: tooDeep.slice(0, SHOWN_PATH_LENGTH).join("."), limit: MAX_DEPTH }));

  const json = currentBackup(stored);
  const isRuleSet = v.is(RuleSetFileSchema, json);
  const nobody = { worldTime: 0, names: {}, gone: {}, people: {}, factions: {} };
  const whole = isRuleSet ? { ...json, ...nobody, settings: { ruleSet: OWN_SET_ID, ownRuleSet: json.ruleSet } } : json;
  const parsed = v.safeParse(FileSchema, whole, { abortEarly: true });
  if (!parsed.success) throw badImport(t("transfer.notOurs", { path: v.getDotPath(parsed.issues[0]) ?? "" }));
  const file = parsed.output;
  const longTexts = new Set(file.longTexts);
  const mayBeLong: MayBeLong = (text) => longTexts.has(hash32(text));
  requireShortNotes(file, mayBeLong);
  requireShortNames(file);

  const parseAll = (
    docs: Record<string, ExportedDocument>,
    keyFor: (name: string) => string,
  ): Record<string, ParsedDocument> =>
    Object.fromEntries(Object.entries(docs).map(([name, doc]) => [name, parseDocument(keyFor(name), doc, mayBeLong)]));
  return {
    ...file,
    people: parseAll(file.people, (key) => key),
    factions: parseAll(file.factions, factionKey),
    world: parseDocument(factionKey(WORLD_JOURNAL_ID), file.world, mayBeLong),
    ...(isRuleSet && { isRuleSet }),
  };
}
