// What undoing everything has to give back: each record as it was at the start, but for bookkeeping.
// A record's root is what it holds with no change of the run on its chain. Only bookkeeping may give it a new one.
import { isDeepStrictEqual as same } from "node:util";
import {
  archiveOf,
  baseOf,
  flagsOf,
  FOLLOWS,
  footing,
  formerFactions,
  formerlyLost,
  formerMasks,
  formerValues,
  isToken,
  keysIn,
  NAME,
  pathsIn,
  slotAt,
  sourceOf,
  sparse,
  TALKING,
  WORLD_JOURNAL,
} from "./stored.js";

const DEGREES = ["enraged", "hostile", "dislike", "negative", "neutral", "positive", "friendly", "helpful", "devoted"];
const LAPSE_SECONDS = 300;

const rank = (degree) => DEGREES.indexOf(degree);
const nearest = (scale, degree) =>
  scale.toSorted(
    (a, b) => distance(a, degree) - distance(b, degree) || distance(a, "neutral") - distance(b, "neutral"),
  )[0];
const distance = (a, b) => Math.abs(rank(a) - rank(b));

const isRunning = (value) => Boolean(value?.temporary || value?.resentful || value?.wary);
const without = (value, ...fields) =>
  value && typeof value === "object"
    ? Object.fromEntries(Object.entries(value).filter(([field]) => !fields.includes(field)))
    : value;
const sameButCount = (a, b) => same(without(a, "until"), without(b, "until"));
/** A token follows its actor only in these kinds of record. In any other, following is being empty. */
const FOLLOWED = ["attitudes", "lies", "details", "facts", "knowsAlias", "track", "points", "profileLines"];
const followed = (path) => (FOLLOWED.includes(path.split("/")[0]) ? FOLLOWS : null);
const contentOf = (slot, path) => (slot.follows ? followed(path) : (slot.value ?? null));
const contentBefore = (part, path) => contentOf({ follows: part.followed, value: part.was }, path);

const nameOf = (world, key) => (sourceOf(world, key) ?? archiveOf(world)[key]?.about[0])?.name;

/** A meeting that a roll has made or renewed is no change, so only an introduction that was not there before is wrong. */
const hasNoNewIntroduction = (root, value) =>
  (Array.isArray(value) ? value : []).every(
    (meeting) =>
      meeting.how !== "introduced" || root?.some((each) => each.name === meeting.name && each.img === meeting.img),
  );

/** A change whose relations have all been overwritten has no Undo, so a conversation that it ended stays so. */
function isOverwritten(flags, id) {
  if (!flags.log?.[id] || flags.log[id].undone) return false;
  const { on, of } = footing(flags, id);
  return on === 0 && of > 0;
}

/** A relation once its resentment has landed. Null if the stored landing does not fit it. */
function landed(value, { from, to }) {
  const { scale, floor } = value.resents ?? { scale: DEGREES, floor: "hostile" };
  const next = scale ? scale[scale.indexOf(nearest(scale, from)) - 1] : floor;
  const lower = rank(next) >= rank(floor) && rank(next) < rank(from) ? next : from;
  if (from !== (value.permanent ?? from) || to !== lower) return null;
  return sparse({ permanent: to === from ? value.permanent : to, chemistry: value.chemistry, barred: value.barred });
}

/** The bookkeeping that turns one value of a relation into another at a world time, if any does. */
function bookkeeping(old, value, { time, counts, landing }) {
  if (!isRunning(old)) return sameButCount(old, value) && old?.until !== undefined ? "restarted" : null;
  if (sameButCount(old, value)) return [time + LAPSE_SECONDS, ...counts].includes(value.until) ? "restarted" : null;
  const isOver = [old.until, ...counts].some((until) => until <= time);
  // A duration outlasts the count.
  const outlasts = time < old.temporary?.lasts && same(value?.temporary, old.temporary);
  const rest = outlasts ? without(value, "temporary") : value;
  if (isOver && old.resentful) return landing && sameButCount(landed(old, landing), rest) ? "landed" : null;
  // In a flashback, a temporary degree that has yet to start is settled too.
  const isSettled = isOver || time < old.temporary?.since;
  return isSettled && sameButCount(without(old, "temporary", isOver && "wary"), rest) ? "lapsed" : null;
}

export class Start {
  /** For each document that is compared, its records at the start. */
  #values = new Map();
  /** For each record, the roots that it has had, each with the bookkeeping that led to it. */
  #roots = new Map();
  /** For each record, every value that has been written to it. */
  #written = new Map();
  /** For each document, the changes that it had entries for when it was first seen. A duplicate has its original's. */
  #copied = new Map();

  constructor(world) {
    this.world = world;
    for (const [key, values] of formerlyLost(world)) this.#values.set(key, values);
    for (const key of keysIn(world)) this.add(key);
    for (const [key, values] of formerFactions(world)) if (!this.#values.has(key)) this.#values.set(key, values);
    this.#values.set(WORLD_JOURNAL, { ...formerMasks(world), ...this.#values.get(WORLD_JOURNAL) });
  }

  /** A document starts with what it holds when it is first seen: a duplicate with its copies, a faction with its name. */
  add(key) {
    if (this.#values.has(key)) return;
    const flags = flagsOf(this.world, key);
    this.#copied.set(key, Object.keys(flags.log ?? {}));
    const own = pathsIn(flags).map((path) => [path, contentOf(slotAt(flags, path), path)]);
    const name = flags.faction && { [NAME]: nameOf(this.world, key) };
    this.#values.set(key, structuredClone({ ...formerValues(flags), ...Object.fromEntries(own), ...name }));
  }

  #first(key, path) {
    const values = this.#values.get(key) ?? {};
    return path in values ? values[path] : isToken(key) ? followed(path) : null;
  }

  #rootsOf(key, path) {
    const record = `${key} ${path}`;
    if (!this.#roots.has(record)) this.#roots.set(record, [{ value: this.#first(key, path), at: 0, why: [] }]);
    return this.#roots.get(record);
  }

  #everHeld(key, path) {
    const record = `${key} ${path}`;
    if (!this.#written.has(record)) this.#written.set(record, [this.#first(key, path)]);
    return this.#written.get(record);
  }

  /** Whether a write gives a token a running relation that its actor has held, with the count restarted. */
  #takesCopy({ key, id, time, patch }, path) {
    const relation = `attitudes/${path.split("/")[1]}`;
    const copy = slotAt(patch, relation)?.value;
    if (!isRunning(copy) || patch.log?.[id]?.[relation] || copy.until !== time + LAPSE_SECONDS) return false;
    const { value } = slotAt(patch, path);
    return this.#everHeld(baseOf(this.world, key), path).some(
      (held) =>
        sameButCount(held, value) || (time < held?.temporary?.since && sameButCount(without(held, "temporary"), value)),
    );
  }

  #offer(write, path, value, after) {
    const { key, time, heard, at, undone } = write;
    const roots = this.#rootsOf(key, path);
    const isUndo = undone.length > 0;
    // An Undo brings back an earlier root, with any later restart of its count.
    const known = isUndo ? roots : [roots.findLast((root) => root.at <= heard)];
    const counts = isUndo ? this.#everHeld(key, path).flatMap((held) => held?.until ?? []) : [];
    const landing = slotAt(flagsOf(this.world, key), `landings/${path.split("/")[1]}/${after ?? "none"}`)?.value;
    const equal = known.find((root) => same(root.value, value));
    if (equal) return void roots.push({ ...equal, at });
    for (const root of known.toReversed()) {
      const why =
        root.value === FOLLOWS
          ? this.#takesCopy(write, path) && "copied"
          : path.startsWith("attitudes/") && bookkeeping(root.value, value, { time, counts, landing });
      if (why) return void roots.push({ value, at, why: [...root.why, why] });
    }
  }

  /** Notes what a write has done to one record. `isOfRun` says whether a change was made since the start. */
  note(write, path, isOfRun) {
    const { key, id, patch, undone, at } = write;
    const slot = slotAt(patch, path);
    const part = patch.log?.[id]?.[path]?.[0];
    if (undone.some((each) => !isOfRun(each)) || (slot.last === id && !isOfRun(id))) {
      // Taking back a change from before the run, or putting it back, moves the start itself.
      const value = part ? contentBefore(part, path) : contentOf(slot, path);
      this.#rootsOf(key, path).push({ value, at, why: ["undoneFromBefore"] });
    } else if (part && !isOfRun(part.after)) this.#offer(write, path, contentBefore(part, path), part.after);
    else if (!isOfRun(slot.last)) this.#offer(write, path, contentOf(slot, path), slot.last);
    // Same person makes what a duplicate copied its own history. Undoing that moves its start too.
    if (undone.some((each) => isOfRun(each) && this.#copied.get(key)?.includes(each)))
      this.#rootsOf(key, path).push({ value: contentOf(slot, path), at, why: ["undoneFromBefore"] });
    this.#everHeld(key, path).push(contentOf(slot, path));
  }

  /** Compares the world and its archive with the start. What never reached the archive is for `Deletions` to judge. */
  differences(count, isLost) {
    const keys = keysIn(this.world).filter((key) => !isLost(key));
    return keys.flatMap((key) => {
      const first = this.#values.get(key) ?? {};
      const flags = flagsOf(this.world, key);
      return [...new Set([...Object.keys(first), ...pathsIn(flags)])].flatMap((path) => {
        const slot = slotAt(flags, path);
        if (path === TALKING && isOverwritten(flags, slot?.last)) {
          count("conversations exempt: ended by an overwritten change");
          return [];
        }
        const value = path === NAME ? nameOf(this.world, key) : slot ? contentOf(slot, path) : first[path];
        const roots = this.#rootsOf(key, path);
        // A conversation that is resumed is marked with the time of the Undo.
        const fits = (root) =>
          same(root, value) ||
          // A chain that came from a token starts by following, and an actor has nobody to follow.
          (root === null && value === FOLLOWS && !isToken(key)) ||
          (path === TALKING && [root, value].every(Number.isFinite)) ||
          (path.startsWith("met/") && hasNoNewIntroduction(root, value));
        const root = roots.find((each) => fits(each.value));
        if (path.startsWith("attitudes/") && this.#written.has(`${key} ${path}`))
          count(
            root?.why.length
              ? `relations exempt: ${root.why.findLast((why) => why !== "restarted") ?? "restarted"}`
              : "relations restored",
          );
        return root
          ? []
          : `not restored: ${path} of ${key} is ${JSON.stringify(value)}, not ${JSON.stringify(roots.at(-1).value)}`;
      });
    });
  }
}
