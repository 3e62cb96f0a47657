// Finds stored data that is damaged, and removes it. Data from a newer version of the module does not count as damaged.
import { peek } from "../../host/unknown-values.ts";
import { Refusal, unlessRefused } from "../../rules/basics/refusal.ts";
import type { AffinityDocument } from "../flags/documents.ts";
import { keysAt, ownFlags, storedFlags } from "../flags/flags.ts";
import { unpackEntry } from "../schemas/entries.ts";
import { recordGroups } from "../schemas/kinds.ts";
import { isGroup, isWholePath, recordAt } from "./read.ts";
import { writeFlags } from "./write.ts";

/**
 * Raw values that cannot be read, by their flags' dotted paths below the module's scope. The empty path is the whole
 * scope.
 */
export type Damage = Record<string, unknown>;

/** Finds the flags that cannot be read for any of these reasons. */
function unreadableIn(flags: unknown, ...codes: ("damagedData" | "newerData")[]): Damage {
  const found: Damage = {};
  /** Tries to read one flag, notes it if that is refused, and tells whether it could be read. */
  function checkFlag(names: string[], read: (raw: unknown) => unknown): boolean {
    const raw = peek(flags, ...names);
    return unlessRefused(
      () => {
        read(raw);
        return true;
      },
      ({ code }) => {
        // What could not be converted says which stored flag it stands for.
        const flag = peek(raw, 0, "flag");
        if (!codes.some((wanted) => wanted === code)) return false;
        if (typeof flag === "string") found[flag] = peek(raw, 0, "raw");
        else found[names.join(".")] = raw;
        return false;
      },
    );
  }
  const checkGroup = (...names: string[]): boolean =>
    checkFlag(names, (raw) => {
      if (!isGroup(raw)) throw new Refusal("damagedData");
    });
  if (!checkGroup()) return found;

  function checkRecords(...names: string[]): void {
    if (isWholePath(names.join("/"))) checkFlag(names, () => recordAt(flags, names.join("/")));
    else if (checkGroup(...names)) for (const key of keysAt(flags, ...names)) checkRecords(...names, key);
  }
  for (const group of recordGroups()) checkRecords(group);
  for (const id of checkGroup("log") ? keysAt(flags, "log") : []) checkFlag(["log", id], (raw) => unpackEntry(id, raw));

  return found;
}

/** Finds a document's flags that cannot be read for any of these reasons, and gives each as it is stored. */
export function unreadableOn(doc: AffinityDocument, ...codes: ("damagedData" | "newerData")[]): Damage {
  const found = Object.entries(unreadableIn(ownFlags(doc), ...codes));
  return Object.fromEntries(found.map(([path, raw]) => [path, peek(storedFlags(doc), ...path.split(".")) ?? raw]));
}

export const damageOn = (doc: AffinityDocument): Damage => unreadableOn(doc, "damagedData");

export const removeDamage = (doc: AffinityDocument, damage: Damage): Promise<void> =>
  writeFlags(doc, Object.fromEntries(Object.keys(damage).map((path) => [path, path ? null : {}])));
