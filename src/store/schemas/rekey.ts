// Finds and replaces what is inside a record's value, by the schemas of its fields: the people that it names, and the
// text that was typed into it.
import * as v from "valibot";
import { isPlainObject } from "../../host/unknown-values.ts";
import type { LogEntry, RecordChange } from "../../rules/log/entry.ts";
import type { RecordContent, RecordPath } from "../../rules/log/records.ts";
import { factionIdIn, factionKey } from "./keys.ts";
import { type AnyKind, keysIn, kindAt, peopleIn } from "./kinds.ts";
import { anyKey, factionId, personKey, userText } from "./schemas.ts";

/** The parts of a valibot schema that lead to the schemas inside it. */
interface Nested {
  entries?: Record<string, Nested>;
  item?: Nested;
  key?: Nested;
  value?: Nested;
  wrapped?: Nested;
  options?: readonly unknown[];
}

/** Copies a valid value, passing each string in it through `replace` together with its schema. */
function mapStrings(schema: Nested, value: unknown, replace: (text: string, schema: object) => string): unknown {
  const inner = (nested: Nested | undefined, part: unknown): unknown =>
    nested ? mapStrings(nested, part, replace) : part;
  if (value == null) return value;
  if (schema.wrapped) return inner(schema.wrapped, value);
  if (typeof schema.options?.[0] === "object")
    return inner(schema.options.find((option) => v.is(option as v.GenericSchema, value)) as Nested | undefined, value);
  if (typeof value === "string") return replace(value, schema);
  if (Array.isArray(value)) return value.map((item) => inner(schema.item, item));
  if (!isPlainObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, field]) => [
      inner(schema.key, name),
      inner(schema.entries?.[name] ?? schema.value, field),
    ]),
  );
}

const mapStringsAt = (path: RecordPath, value: unknown, replace: (text: string, schema: object) => string): unknown =>
  mapStrings((kindAt(path)?.schema ?? {}) as Nested, value, replace);

/** Gives the new key for a person's or a faction's old one. */
export type KeyMap = (key: string) => string;

/** Gives a path with its people's new keys. */
export function rekeyPath(path: RecordPath, newKeyOf: KeyMap): RecordPath {
  const kind = kindAt(path);
  return kind?.path(...keysIn(path).map((key, index) => (kind.keys[index] === "id" ? key : newKeyOf(key)))) ?? path;
}

/** Gives a record's value with its people's new keys. */
export const rekeyValue = (path: RecordPath, value: unknown, newKeyOf: KeyMap): unknown =>
  mapStringsAt(path, value, (text, schema) => {
    if (schema === factionId) return factionIdIn(newKeyOf(factionKey(text)));
    return schema === personKey || schema === anyKey ? newKeyOf(text) : text;
  });

/** Lists the keys of the people and factions whom a record names, in its path or in its value. */
export function peopleNamedBy(path: RecordPath, value: unknown): string[] {
  const keys = peopleIn(path);
  rekeyValue(path, value, (key) => {
    keys.push(key);
    return key;
  });
  return keys;
}

function holdsText(schema: Nested | undefined): boolean {
  if (typeof schema !== "object") return false;
  const { entries = {}, item, value, wrapped, options = [] } = schema;
  return (
    schema === userText || [...Object.values(entries), item, value, wrapped, ...(options as Nested[])].some(holdsText)
  );
}

/** Tells whether a kind of record has a field for typed text. */
export const hasTypedText = ({ schema }: AnyKind): boolean => holdsText(schema as Nested);

/** Lists the texts that users typed into a record's value. */
export function textsIn(path: RecordPath, value: unknown): string[] {
  const texts: string[] = [];
  mapStringsAt(path, value, (text, schema) => {
    if (schema === userText) texts.push(text);
    return text;
  });
  return texts;
}

/** Gives an entry with new keys for its document and for everyone in its parts. */
export function rekeyEntry({ mergedInto, ...entry }: LogEntry, newKeyOf: KeyMap): LogEntry {
  const rekeyed = <Content extends RecordContent>(path: RecordPath, content: Content): Content => ({
    ...content,
    value: rekeyValue(path, content.value, newKeyOf),
  });
  const parts = Object.entries(entry.parts).map(([path, { before, redo, ...part }]): [RecordPath, RecordChange] => [
    rekeyPath(path, newKeyOf),
    { ...part, ...(before && { before: rekeyed(path, before) }), ...(redo && { redo: rekeyed(path, redo) }) },
  ]);
  return {
    ...entry,
    on: entry.on && newKeyOf(entry.on),
    ...(entry.roll?.roller && { roll: { ...entry.roll, roller: newKeyOf(entry.roll.roller) } }),
    takenFrom: entry.takenFrom && newKeyOf(entry.takenFrom),
    parts: Object.fromEntries(parts),
  };
}
