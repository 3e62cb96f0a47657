/** A map by id that iterates over its values, as Foundry's collections do. */
export class Collection<T extends object> {
  readonly #items = new Map<string, T>();

  [Symbol.iterator](): MapIterator<T> {
    return this.#items.values();
  }
  get size(): number {
    return this.#items.size;
  }
  get contents(): T[] {
    return [...this.#items.values()];
  }

  get(id: string | null | undefined, { strict = false } = {}): T | undefined {
    const item = this.#items.get(id ?? "");
    if (strict && !item) throw new Error(`The key ${id} does not exist in the collection.`);
    return item;
  }

  getName(name: string): T | undefined {
    return this.find((item) => "name" in item && item.name === name);
  }
  has(id: string): boolean {
    return this.#items.has(id);
  }
  set(id: string, item: T): void {
    this.#items.set(id, item);
  }
  delete(id: string): boolean {
    return this.#items.delete(id);
  }
  keys(): MapIterator<string> {
    return this.#items.keys();
  }
  values(): MapIterator<T> {
    return this.#items.values();
  }

  find(test: (item: T) => unknown): T | undefined {
    for (const item of this.#items.values()) if (test(item)) return item;
    return undefined;
  }

  some(test: (item: T) => unknown): boolean {
    return this.find(test) !== undefined;
  }
  every(test: (item: T) => unknown): boolean {
    return this.contents.every(test);
  }
  filter(test: (item: T) => unknown): T[] {
    return this.contents.filter(test);
  }
  map<U>(transform: (item: T, index: number) => U): U[] {
    return this.contents.map(transform);
  }
  reduce<U>(step: (sum: U, item: T) => U, initial: U): U {
    return this.contents.reduce(step, initial);
  }
  forEach(visit: (item: T) => void): void {
    this.contents.forEach(visit);
  }
}
