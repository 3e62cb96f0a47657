// Converts format 2 to format 3. Most records keep their shape. What differs is that a change now stores which other
// change it belongs to, where format 2 spelt that into its id, and that deleted people's records are in the archive.
import { isPlainObject, peek } from "../../host/unknown-values.ts";
import { MAX_TEXT_LENGTH } from "../../rules/basics/limits.ts";
import { hash32 } from "../schemas/hashes.ts";
import { type Flags, formatOfLeaf, mapLeaves, setLeaf } from "../schemas/leaves.ts";
import type { Migration } from "./shared/migration.ts";

const renumbered = (leaf: unknown): unknown =>
  formatOfLeaf(leaf) === 2 ? (leaf as Flags[]).map((record) => ({ ...record, v: 3 })) : leaf;

const branchAt = (flags: unknown, name: string): Flags => {
  const branch = peek(flags, name);
  return isPlainObject(branch) ? branch : {};
};

/** Reads from a change's id what it belongs to. */
function linksIn(id: string, cause: unknown): Flags {
  // `a1b2c3d4W0n1` resolves the first delayed effect of the deed `a1b2c3d4`, for the second time.
  const [, effect, deed] = /^((.+)W\d+)n\d+$/.exec(id) ?? [];
  if (effect && (cause === "word" || cause === "wordDropped")) return { parent: deed, once: effect };
  // `P<hash>n0` is the first recording of a prepared deed.
  const [, prepared] = /^(P[\da-z]{13})n\d+$/.exec(id) ?? [];
  if (prepared) return { once: prepared };
  // `a1b2c3d4S` shifts a faction's members after its change, and `a1b2c3d42B0n0` follows up a check.
  const [, parent] = /^(.{8})S$/.exec(id) ?? /^(.{8}\d*)B(?:\d+n\d+)?$/.exec(id) ?? [];
  return parent ? { parent } : {};
}

/** Moves the records that the world journal kept of one deleted person, under `lost`, to an item of the archive. */
function archiveLostPerson(flags: Flags, key: string, lost: unknown): void {
  const part = `lost/${key}`;
  // Same person emptied the record, and only its entry still has the value.
  const mergeId = peek(lost, 0, "value") == null ? peek(lost, 0, "last") : null;
  const merge = typeof mergeId === "string" ? branchAt(flags.log, mergeId) : null;
  const kept = merge ? peek(merge, part, 0, "was") : peek(lost, 0, "value");
  if (!isPlainObject(kept)) return;
  const item: Flags = { format: [{ v: 3 }] };
  for (const [path, value] of Object.entries(branchAt(kept, "records")))
    setLeaf(item, path.split("/"), [{ v: 3, value }]);
  if (merge) {
    // The journal may not say whom they were merged into. Their own key then marks them as merged with someone.
    const heir = peek(flags, "heirs", key, 0, "value") ?? key;
    item.heirs = { [key]: [{ v: 3, value: heir, last: mergeId }] };
    item.log = {
      [String(mergeId)]: {
        change: [{ ...(peek(merge.change, 0) as Flags), on: key }],
        [`heirs/${key}`]: [{ was: null }],
      },
    };
  }
  const role = peek(item, "met") ? "character" : "npc";
  setLeaf(flags, ["archive", key], { about: [{ v: 3, name: kept.name, role, why: "deleted" }], flags: item });
}

function archiveLostPeople(flags: Flags): void {
  for (const [key, lost] of Object.entries(branchAt(flags, "lost"))) archiveLostPerson(flags, key, lost);
  flags.lost = null;
  for (const [id, entry] of Object.entries(branchAt(flags, "log"))) {
    const parts = Object.keys(isPlainObject(entry) ? entry : {}).filter((name) => name.includes("/"));
    const lostParts = parts.filter((path) => path.startsWith("lost/"));
    for (const path of lostParts) setLeaf(flags, ["log", id, path], null, true);
    if (lostParts.length > 0 && lostParts.length === parts.length) setLeaf(flags, ["log", id], null, true);
  }
}

function convertFlags(old: Flags): Flags {
  const flags = mapLeaves(old, renumbered);
  for (const [id, entry] of Object.entries(branchAt(old, "log"))) {
    const header = peek(entry, "change", 0);
    if (isPlainObject(header) && header.v === 2)
      setLeaf(flags, ["log", id, "change"], [{ ...header, ...linksIn(id, header.cause), v: 3 }], true);
  }
  if (flags.lost != null) archiveLostPeople(flags);
  return flags;
}

function convertBackupDocument(doc: unknown): unknown {
  if (!isPlainObject(doc) || !isPlainObject(doc.log)) return doc;
  const log = Object.entries(doc.log).map(([id, entry]) => [
    id,
    isPlainObject(entry) ? { ...entry, ...linksIn(id, entry.cause) } : entry,
  ]);
  return { ...doc, log: Object.fromEntries(log) as Flags };
}

/** Hashes the over-long texts among a file's reasons and factions' names. Format 1 had no limit for those, so they are kept. */
function longTextsIn({ people, factions }: Flags): string[] {
  const mayBeLong = (path: string): boolean => path.startsWith("reasons/") || path === "details/name";
  const docs = [people, factions].flatMap((group) => Object.values(isPlainObject(group) ? group : {}));
  const values = docs.flatMap((doc) => Object.entries(branchAt(doc, "records"))).filter(([path]) => mayBeLong(path));
  const texts = values.map(([, value]) => peek(value, "text") ?? value).filter((text) => typeof text === "string");
  return texts.filter(({ length }) => length > MAX_TEXT_LENGTH).map(hash32);
}

/** Lists the masks and merges that a file has on its characters, which now count only on the world journal. */
function gmsRecordsIn(file: Flags): [path: string, value: unknown][] {
  const npcs: unknown[] = Array.isArray(file.npcs) ? file.npcs : [];
  const characters = Object.entries(branchAt(file, "people")).filter(([key]) => !npcs.includes(key));
  return characters.flatMap(([key, doc]) =>
    Object.entries(branchAt(doc, "records")).filter(
      ([path, value]) => value != null && (path.startsWith("known/") || path === `heirs/${key}`),
    ),
  );
}

function convertBackup(file: Flags): Flags {
  const convertAll = (docs: unknown): unknown =>
    isPlainObject(docs)
      ? Object.fromEntries(Object.entries(docs).map(([key, doc]) => [key, convertBackupDocument(doc)]))
      : docs;
  const effects = Object.entries(branchAt(file, "word")).map(([id, effect]) => [`word/${id}`, effect]);
  return {
    ...file,
    format: 3,
    people: convertAll(file.people),
    factions: convertAll(file.factions),
    world: { records: Object.fromEntries([...effects, ...gmsRecordsIn(file)]) as Flags, log: {} },
    longTexts: longTextsIn(file),
  };
}

export const FORMAT_2: Migration = {
  from: 2,
  flags: convertFlags,
  card: (flags) => mapLeaves(flags, renumbered),
  backup: convertBackup,
};
