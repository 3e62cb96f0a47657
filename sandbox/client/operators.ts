// How an update says that a key is deleted or replaced. v13 puts `-=` or `==` before the key, and the sandbox works in
// that form throughout. v14 keeps the key and makes its value an operator, which is also what its hooks are given.
import { type Data, isData } from "../common/objects.ts";
import { session } from "./host.ts";

export class ForcedDeletion {
  toJSON(): Data {
    return { __$OPERATOR$__: "ForcedDeletion" };
  }
}

/** The properties of the new value can be read from the operator itself, so it looks much like a merge. */
export class ForcedReplacement {
  readonly #value: unknown;

  constructor(value: unknown) {
    this.#value = value;
    if (isData(value)) Object.assign(this, value);
  }

  static create(value: unknown): ForcedReplacement {
    return new ForcedReplacement(value);
  }

  static get(operator: ForcedReplacement): unknown {
    return operator.#value;
  }
}

function mapEntries(changes: Data, convert: (key: string, value: unknown) => [string, unknown] | null): Data {
  return Object.fromEntries(
    Object.entries(changes).map(
      ([key, value]) => convert(key, value) ?? [key, isData(value) ? mapEntries(value, convert) : value],
    ),
  );
}

/** Gives an update in v13's form. */
export const withPrefixes = (changes: Data): Data =>
  mapEntries(changes, (key, value) => {
    if (value instanceof ForcedDeletion) return [`-=${key}`, null];
    return value instanceof ForcedReplacement ? [`==${key}`, ForcedReplacement.get(value)] : null;
  });

/** Gives an update in the form in which this version's hooks get it. */
export function forHooks(changes: Data): Data {
  if (session.core < 14) return changes;
  return mapEntries(changes, (key, value) => {
    if (key.startsWith("-=")) return [key.slice(2), new ForcedDeletion()];
    return key.startsWith("==") ? [key.slice(2), ForcedReplacement.create(value)] : null;
  });
}
