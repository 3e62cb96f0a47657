// Treats raw flags as a tree. Its branches are plain objects, which Foundry merges in an update, and its leaves are
// everything else, which Foundry replaces whole.
import { isPlainObject, peek } from "../../host/unknown-values.ts";

export type Flags = Record<string, unknown>;

/** Lists the leaves of some flags, by their dotted paths. */
export function leavesOf(flags: unknown, prefix = "", leaves: Flags = {}): Flags {
  for (const [key, value] of Object.entries(isPlainObject(flags) ? flags : {})) {
    if (isPlainObject(value)) leavesOf(value, `${prefix}${key}.`, leaves);
    else leaves[prefix + key] = value;
  }
  return leaves;
}

/** Copies the branches of some flags, and passes each leaf through `convert`. */
export const mapLeaves = (flags: Flags, convert: (leaf: unknown) => unknown): Flags =>
  Object.fromEntries(
    Object.entries(flags).map(([key, value]) => [
      key,
      isPlainObject(value) ? mapLeaves(value, convert) : convert(value),
    ]),
  );

/** Sets a leaf. Unless `replaces` is true, one that is there already stays, even if it is null. */
export function setLeaf(flags: Flags, [name = "", ...rest]: readonly string[], leaf: unknown, replaces = false): void {
  if (rest.length === 0) {
    if (replaces || !(name in flags)) flags[name] = leaf;
    return;
  }
  flags[name] ??= {};
  const branch = flags[name];
  if (isPlainObject(branch)) setLeaf(branch, rest, leaf, replaces);
}

/** Gives the number of the format that a leaf says it is in, if it says. */
export const formatOfLeaf = (leaf: unknown): unknown => (Array.isArray(leaf) ? peek(leaf, 0, "v") : undefined);
