export type Data = Record<string, unknown>;

export function isData(value: unknown): value is Data {
  if (typeof value !== "object" || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  // Not compared with Object.prototype, since a headless client is handed objects from another realm.
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

export function deepClone<T>(value: T): T {
  if (Array.isArray(value)) return value.map(deepClone) as T;
  if (!isData(value)) return value;
  const copy: Data = {};
  for (const key of Object.keys(value)) if (key !== "__proto__") copy[key] = deepClone(value[key]);
  return copy as T;
}

export function getProperty(object: unknown, path: string): unknown {
  if (!path) return undefined;
  if (isData(object) && path in object) return object[path];
  let value = object;
  for (const key of path.split(".")) {
    if (typeof value !== "object" || value === null) return undefined;
    value = (value as Data)[key];
  }
  return value;
}

/** Expands dotted keys at every depth. Arrays are included, as nothing says that Foundry spares them. */
export function expandObject<T>(value: T): T {
  if (Array.isArray(value)) return value.map(expandObject) as T;
  if (!isData(value)) return value;
  const expanded: Data = {};
  for (const [path, inner] of Object.entries(value)) {
    const keys = path.split(".");
    if (keys.includes("__proto__")) continue;
    const last = keys.pop() ?? path;
    let target = expanded;
    for (const key of keys) target = isData(target[key]) ? target[key] : (target[key] = {});
    target[last] = expandObject(inner);
  }
  return expanded as T;
}

/** Objects merge and arrays are replaced whole. With `operators`, `-=key` deletes and `==key` replaces. */
export function applyChanges<T extends object>(object: T, changes: Data, operators = true): T {
  const target = object as Data;
  for (const [key, value] of Object.entries(changes)) {
    if (key === "__proto__") continue;
    if (operators && key.startsWith("-=")) Reflect.deleteProperty(target, key.slice(2));
    else if (operators && key.startsWith("==")) target[key.slice(2)] = deepClone(value);
    else if (isData(value)) target[key] = applyChanges(isData(target[key]) ? target[key] : {}, value, operators);
    else if (value !== undefined) target[key] = deepClone(value);
  }
  return object;
}

export function mergeObject<T extends object>(original: T, other: Data = {}, options: Data = {}): T {
  const { inplace = true, performDeletions, applyOperators, ...rest } = options;
  if (Object.keys(rest).length) throw new Error(`The sandbox does not model mergeObject's ${Object.keys(rest)}.`);
  const target = inplace ? original : deepClone(original);
  return applyChanges(target, expandObject(other), Boolean(performDeletions ?? applyOperators));
}

export function equals(a: unknown, b: unknown): boolean {
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((item, i) => equals(item, b[i]));
  if (!isData(a) || !isData(b)) return a === b;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => equals(a[key], b[key]));
}

export const isEmpty = (object: object): boolean => Object.keys(object).length === 0;

/** The part of `changes` that would alter `original`. */
export function diffObject(original: Data, changes: Data): Data {
  const diff: Data = {};
  for (const [key, value] of Object.entries(changes)) {
    const before = original[key];
    if (key.startsWith("-=")) {
      if (key.slice(2) in original) diff[key] = null;
    } else if (isData(value) && isData(before)) {
      const inner = diffObject(before, value);
      if (!isEmpty(inner)) diff[key] = inner;
    } else if (value !== undefined && !equals(before, value)) diff[key] = value;
  }
  return diff;
}
