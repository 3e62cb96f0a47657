// Follows what each deleted or replaced document held, until all of it is in the archive or back on the document.
import { isDeepStrictEqual as same } from "node:util";
import {
  exists,
  flagsOf,
  formerValues,
  headerOn,
  isToken,
  ownFlagsOf,
  pathsIn,
  slotAt,
  sourceOf,
  WORLD_JOURNAL,
} from "./stored.js";

/** Only a GM's tab that saw a document go can keep it. One that stays this long has had time for several attempts. */
const TIME_ENOUGH_MS = 60_000;

/** A copy of another document, with no change of its own, has nothing that the original lacks. */
function hasOwnStory(flags, key) {
  const ids = Object.keys(flags.log ?? {}).filter((id) => flags.log[id]?.change);
  return ids.length > 0
    ? ids.some((id) => headerOn(flags, key, id))
    : pathsIn(flags).length + Object.keys(formerValues(flags)).length > 0;
}

/** Lists what some flags lack of earlier ones. A record may have had a change since, which the earlier ones do not know. */
function missingFrom(now, then) {
  const content = ({ value, follows, last } = {}) => [value, follows, last];
  const isKept = (path) => {
    const slot = slotAt(now, path);
    return same(content(slot), content(slotAt(then, path))) || (slot?.last && !then.log?.[slot.last]);
  };
  return [
    ...pathsIn(then).filter((path) => !isKept(path)),
    ...Object.keys(formerValues(then)).filter((path) => !slotAt(now, path) && !(path in formerValues(now))),
    // Format 2's entries about deleted people are replaced by the archive.
    ...Object.entries(then.log ?? {})
      .filter(
        ([id, entry]) =>
          entry?.change && !now.log?.[id] && !Object.keys(entry).some((part) => part.startsWith("lost/")),
      )
      .map(([id]) => `log/${id}`),
  ];
}

export class Deletions {
  /** What has gone, and has not been kept yet. */
  #open = [];
  kept = 0;

  constructor(world) {
    this.world = world;
  }

  /** Notes that a document went with some flags, at the real time `now`, while the GMs' tabs in `witnesses` were open. */
  add(key, flags, { witnesses, now }) {
    if (hasOwnStory(flags, key)) this.#open.push({ key, flags: structuredClone(flags), witnesses, now });
    if (key !== WORLD_JOURNAL) return;
    for (const [archived, item] of Object.entries(flags.archive ?? {}))
      if (item?.flags) this.add(archived, item.flags, { witnesses, now });
  }

  /** Notes that a backup has brought history to a document. If that was missing, it is there only until the Undo. */
  noteImport(key) {
    for (const each of this.#open) if (each.key === key) each.isImported = true;
  }

  /** Call this after each write. */
  review() {
    // A write that was on its way may still reach a token whose actor has gone. The archive may then have either state.
    for (const each of this.#open)
      if (isToken(each.key) && sourceOf(this.world, each.key) && !exists(this.world, each.key))
        each.late = structuredClone(ownFlagsOf(this.world, each.key));
    const open = this.#open.filter(
      ({ key, flags, late = flags, isImported }) =>
        isImported || [flags, late].every((then) => missingFrom(flagsOf(this.world, key), then).length > 0),
    );
    this.kept += this.#open.length - open.length;
    this.#open = open;
  }

  /** Whether anything of a document is missing, so that its records can no longer be judged. */
  isLost(key) {
    return this.#open.some((each) => each.key === key);
  }

  /** Reports what is still missing, although a GM saw it go and stayed. */
  violations(count) {
    count("deleted documents kept", this.kept);
    return this.#open.flatMap(({ key, flags, witnesses, now, isImported }) => {
      const missing = missingFrom(flagsOf(this.world, key), flags);
      if (!isImported && witnesses.some(({ leftAt = Infinity }) => leftAt - now >= TIME_ENOUGH_MS))
        return `not kept: ${missing.slice(0, 3)} of ${key}`;
      count(isImported ? "deleted documents that a backup brought first" : "deleted documents whose GMs all left");
      return [];
    });
  }
}
