// Tells what an update to a document touches, from the `changed` object that Foundry gives to its update hooks.
import { MODULE } from "../../host/module.ts";
import { isPlainObject, peek } from "../../host/unknown-values.ts";
import { keysAt } from "../flags/flags.ts";
import { holdsOldRecords } from "../migrations/convert.ts";
import { type AnyKind, kindAt } from "../schemas/kinds.ts";
import { holdsRecords } from "./read.ts";

// An update merges objects unless it says to delete or replace one. v13 says so with a prefix on the key, as in
// `-=npc-affinity` or `==flags`. v14 keeps the key, and makes its value an operator, which is no plain object.
const replacesAllFlags = (changed: object): boolean =>
  "==flags" in changed || ("flags" in changed && !isPlainObject(changed.flags));

/** Gives what an update merges into the module's flags. Undefined if it leaves them alone, deletes them or replaces them. */
export function mergedFlags(changed: object): object | undefined {
  const flags = peek(changed, "flags", MODULE);
  return isPlainObject(flags) && !replacesAllFlags(changed) ? flags : undefined;
}

/** Tells whether an update merges into the module's flags, deletes them or replaces them. */
export const touchesRecords = (changed: object): boolean =>
  replacesAllFlags(changed) || keysAt(changed, "flags").some((key) => key.endsWith(MODULE));

/** Tells whether an update to the module's flags may change who is an NPC. One to attitudes and no details cannot. */
export const mayChangeRole = (changed: object): boolean =>
  peek(mergedFlags(changed), "attitudes") === undefined || peek(mergedFlags(changed), "details") !== undefined;

export const mayChangeFactions = (changed: object): boolean =>
  peek(changed, "flags", MODULE, "details", "faction") !== undefined;

/** Tells whether an update writes any record of a kind. */
export const touchesKind = (changed: object, { name }: AnyKind): boolean =>
  peek(changed, "flags", MODULE, ...name.split("/")) !== undefined;

/** If an update only changes what a character knows of some people, gives their keys. Otherwise null. */
export function peopleLearntOf(changed: object): string[] | null {
  const merged = mergedFlags(changed);
  const kinds = keysAt(merged)
    .filter(holdsRecords)
    .filter((name) => name !== "log");
  const isKnowledge = kinds.length > 0 && kinds.every((kind) => kindAt(kind)?.seenBy === "owner");
  return isKnowledge ? [...new Set(kinds.flatMap((kind) => keysAt(merged, kind)))] : null;
}

export const mayChangeMerge = (changed: object, key: string): boolean =>
  peek(changed, "flags", MODULE, "heirs", key) !== undefined;

/** Tells whether an update may take records away, where the module's own updates only merge records in. */
export function mayReplaceRecords(changed: object, options: unknown): boolean {
  const merged = mergedFlags(changed);
  if (peek(options, "recursive") === false || holdsOldRecords(merged)) return true;
  return !merged && touchesRecords(changed);
}

export const touchesArchive = (changed: object): boolean => peek(changed, "flags", MODULE, "archive") !== undefined;

/** Tells whether an update to a user only stores or closes the intents of changes. */
export function touchesOnlyIntents(changed: object): boolean {
  const names = keysAt(changed, "flags", MODULE);
  const isOnlyFlags = Object.keys(changed).every((field) => field === "flags" || field.startsWith("_"));
  return isOnlyFlags && names.length > 0 && names.every((name) => name === "intents" || name === "closed");
}
