import { deepClone, type Data } from "../../common/objects.ts";
import type { Source } from "../../common/protocol.ts";
import { unmodelled } from "../../common/strict.ts";
import { collectionAt, documentClasses } from "../collections.ts";
import { Hooks } from "../hooks.ts";
import type { Document } from "./document.ts";

const CONTENT = { folders: "Folder", actors: "Actor", journal: "JournalEntry", scenes: "Scene" } as const;

type ContentType = (typeof CONTENT)[keyof typeof CONTENT];
/** A type with no documents has no key. */
type ByType<T> = Partial<Record<ContentType, T[]>>;
type ImportData = Record<"toCreate" | "toUpdate", ByType<Source>> & { documentCount: number };
type ImportResult = Record<"created" | "updated", ByType<Document>>;

interface ImportOptions extends Data {
  preImport?: ((data: ImportData, options: ImportOptions) => unknown)[];
  postImport?: ((result: ImportResult, options: ImportOptions) => unknown)[];
}

const batches = (lists: ByType<Source>): [ContentType, Source[]][] =>
  Object.entries(lists) as [ContentType, Source[]][];

/** An adventure that is held in memory and can only be imported. The warning before an overwrite counts as accepted. */
export class Adventure {
  readonly name: string;
  readonly #content: ByType<Source> = {};

  constructor(data: Data) {
    this.name = String(data.name);
    for (const [field, type] of Object.entries(CONTENT)) {
      const list = (data[field] ?? []) as Data[];
      this.#content[type] = list.map((item) => new documentClasses[type](item).toObject());
    }
  }

  async import(given: ImportOptions = {}): Promise<ImportResult> {
    if (given.importFields) unmodelled("importing part of an adventure");
    const options = { ...given, preImport: [...(given.preImport ?? [])], postImport: [...(given.postImport ?? [])] };
    const data = this.#compareWithWorld();
    const result: ImportResult = { created: {}, updated: {} };
    if (!Hooks.call("preImportAdventure", this, options, data.toCreate, data.toUpdate)) return result;
    for (const step of options.preImport) await step(data, options);

    for (const [type, sources] of batches(data.toCreate))
      result.created[type] = await documentClasses[type].createDocuments(sources, { keepId: true });
    // Nothing promises the preUpdate hooks here, so a module may not count on them.
    const whole = { diff: false, recursive: false, noHook: true };
    for (const [type, sources] of batches(data.toUpdate))
      result.updated[type] = await documentClasses[type].updateDocuments(sources, whole);

    for (const step of options.postImport) await step(result, options);
    Hooks.callAll("importAdventure", this, options, result.created, result.updated);
    return result;
  }

  #compareWithWorld(): ImportData {
    const data: ImportData = { toCreate: {}, toUpdate: {}, documentCount: 0 };
    for (const [type, sources] of batches(deepClone(this.#content))) {
      for (const source of sources) {
        const lists = collectionAt({ type }).has(source._id) ? data.toUpdate : data.toCreate;
        (lists[type] ??= []).push(source);
        data.documentCount += 1;
      }
    }
    return data;
  }
}
