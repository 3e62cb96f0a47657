import { deepClone, diffObject, expandObject, isData, isEmpty, type Data } from "../common/objects.ts";
import type { Address, DocumentName, Source } from "../common/protocol.ts";
import { knownFields } from "../common/schema.ts";
import { addressIn, collectionAt, documentClasses } from "./collections.ts";
import { request } from "./connection.ts";
import type { Document } from "./documents/document.ts";
import { Hooks } from "./hooks.ts";
import { session } from "./host.ts";
import { forHooks, withPrefixes } from "./operators.ts";
import { faults } from "./probe.ts";

export type WriteOptions = Data & { parent?: Document | null; pack?: string | null };
type Action = "create" | "update" | "delta" | "delete";

const addressOf = (type: DocumentName, { parent, pack }: WriteOptions): Address => addressIn(type, parent, pack);

function allowed(hook: string, options: Data, ...args: unknown[]): boolean {
  return (
    Boolean(options.noHook) || Hooks.call(hook, ...args, options, session.userId) || faults.has("hooksCannotCancel")
  );
}

async function send(action: Action, address: Address, data: Source[], given: WriteOptions): Promise<Document[]> {
  if (!data.length) return [];
  const { parent, pack, ...options } = given;
  const sent = faults.has("optionsDropped") ? { render: options.render, keepId: options.keepId } : options;
  return (await request({ action, address, data, options: sent })) as Document[];
}

function find(address: Address, id: unknown): Document {
  const document = collectionAt(address).get(String(id));
  if (!document) throw new Error(`${address.type} "${id}" does not exist!`);
  return document;
}

/** The planted fault: what a merge by index would have stored. */
function mergeArrays(before: unknown, after: unknown, inArray = false): unknown {
  if (Array.isArray(before) && Array.isArray(after)) {
    return [...after.map((item, index) => mergeArrays(before[index], item, true)), ...before.slice(after.length)];
  }
  if (!isData(before) || !isData(after)) return after;
  const merged = Object.entries(after).map(([key, value]) => [key, mergeArrays(before[key], value, inArray)]);
  return { ...(inArray && before), ...Object.fromEntries(merged) };
}

/** What is left of an update after the schema, the diff and the preUpdate hook, if anything. */
function prepareChanges(document: Document, given: Data, options: WriteOptions): Data | null {
  const { _id, ...fields } = knownFields(document.documentName, withPrefixes(expandObject(given)));
  let changes = JSON.parse(JSON.stringify(fields)) as Data;
  document.prepareUpdate(changes, options);
  if (faults.has("arraysMerge")) changes = mergeArrays(document._source, changes) as Data;
  if (options.recursive === false)
    changes = Object.fromEntries(Object.entries(changes).map(([key, value]) => [`==${key}`, value]));
  if (options.diff !== false) changes = diffObject(document._source, changes);
  if (isEmpty(changes)) return null;
  changes._id = _id ?? document.id;
  const offered = forHooks(changes);
  return allowed(`preUpdate${document.documentName}`, options, document, offered) ? withPrefixes(offered) : null;
}

export async function sendCreate(type: DocumentName, list: Data[], given: WriteOptions): Promise<Document[]> {
  const options = { render: true, ...given };
  const data = list.flatMap((item) => {
    const fields = isData(item) ? item : (item as Document).toObject();
    const document = new documentClasses[type](fields, options);
    if (given.keepId && document.id && !/^[a-z0-9]{16}$/i.test(document.id))
      throw new Error(`"${document.id}" is not an id of 16 letters and digits.`);
    document.prepareCreate(options);
    return allowed(`preCreate${type}`, options, document, deepClone(fields)) ? [document.toObject()] : [];
  });
  return send("create", addressOf(type, options), data, options);
}

export async function sendUpdate(type: DocumentName, updates: Data[], given: WriteOptions): Promise<Document[]> {
  const options = { diff: true, recursive: true, render: true, ...given };
  const address = addressOf(type, options);
  const data = updates.flatMap((update) => prepareChanges(find(address, update._id), update, options) ?? []);
  return send("update", address, data as Source[], options);
}

/** The diff is taken against the merged actor, so a value equal to the inherited one stores no override. */
export async function sendDelta(
  actor: Document,
  token: Document,
  update: Data,
  given: WriteOptions,
): Promise<Document[]> {
  const options = { diff: true, recursive: true, render: true, ...given, parent: token };
  const changes = prepareChanges(actor, update, options);
  return send("delta", token.address, changes ? [{ ...changes, _id: token.id }] : [], options);
}

export async function sendDelete(type: DocumentName, ids: string[], given: WriteOptions): Promise<Document[]> {
  const options: WriteOptions = { render: true, ...given };
  const address = addressOf(type, options);
  const doomed = options.deleteAll ? collectionAt(address).contents : ids.map((id) => find(address, id));
  const data = doomed
    .filter((document) => allowed(`preDelete${type}`, options, document))
    .map(({ id }) => ({ _id: id }));
  return send("delete", address, data, options);
}
