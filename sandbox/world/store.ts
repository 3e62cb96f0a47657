import type { Data } from "../common/objects.ts";
import type { Address, Source, Welcome } from "../common/protocol.ts";

const keyOf = ({ type, scene, pack }: Address): string => `${type}/${scene ?? ""}/${pack ?? ""}`;

export class Store {
  readonly settings: Data = {};
  readonly #tables = new Map<string, { address: Address; rows: Map<string, Source> }>();

  table(address: Address): Map<string, Source> {
    const table = this.#tables.get(keyOf(address)) ?? { address, rows: new Map<string, Source>() };
    this.#tables.set(keyOf(address), table);
    return table.rows;
  }

  insert(address: Address, source: Source): void {
    if (address.type !== "Scene") return void this.table(address).set(source._id, source);
    const { tokens, walls, ...scene } = source;
    this.table(address).set(source._id, scene);
    for (const token of tokens as Source[]) this.insert({ type: "Token", scene: source._id }, token);
    for (const wall of walls as Source[]) this.insert({ type: "Wall", scene: source._id }, wall);
  }

  remove(address: Address, id: string): void {
    this.table(address).delete(id);
    if (address.type !== "Scene") return;
    for (const type of ["Token", "Wall"] as const) this.#tables.delete(keyOf({ type, scene: id }));
  }

  /** Scenes come before their tokens and walls. */
  snapshot(): Welcome["tables"] {
    return [...this.#tables.values()]
      .filter(({ rows }) => rows.size)
      .map(({ address, rows }) => ({ address, data: [...rows.values()] }));
  }
}
