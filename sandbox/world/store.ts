import type { Data } from "../common/objects.ts";
import { EMBEDDED, type Address, type Source, type Welcome } from "../common/protocol.ts";

const keyOf = ({ type, scene, entry, pack }: Address): string => `${type}/${scene ?? entry ?? ""}/${pack ?? ""}`;

export class Store {
  readonly settings: Data = {};
  readonly #tables = new Map<string, { address: Address; rows: Map<string, Source> }>();

  table(address: Address): Map<string, Source> {
    const table = this.#tables.get(keyOf(address)) ?? { address, rows: new Map<string, Source>() };
    this.#tables.set(keyOf(address), table);
    return table.rows;
  }

  insert(address: Address, source: Source): void {
    if (address.type === "JournalEntry") {
      const { pages = [], ...entry } = source;
      this.table(address).set(source._id, entry);
      return this.replaceAll({ type: "JournalEntryPage", entry: source._id }, pages as Source[]);
    }
    if (address.type !== "Scene") return void this.table(address).set(source._id, source);
    const { tokens, walls, ...scene } = source;
    this.table(address).set(source._id, scene);
    this.replaceAll({ type: "Token", scene: source._id }, tokens as Source[]);
    this.replaceAll({ type: "Wall", scene: source._id }, walls as Source[]);
  }

  replaceAll(address: Address, sources: Source[]): void {
    this.table(address).clear();
    for (const source of sources) this.insert(address, source);
  }

  remove(address: Address, id: string): void {
    this.table(address).delete(id);
    if (address.type === "JournalEntry") this.#tables.delete(keyOf({ type: "JournalEntryPage", entry: id }));
    if (address.type !== "Scene") return;
    for (const { type } of EMBEDDED) this.#tables.delete(keyOf({ type, scene: id }));
  }

  /** Scenes come before their tokens and walls, and journal entries before their pages. */
  snapshot(): Welcome["tables"] {
    return [...this.#tables.values()]
      .filter(({ rows }) => rows.size)
      .map(({ address, rows }) => ({ address, data: [...rows.values()] }));
  }
}
