// Decides which of the actors and factions that a change made can be deleted by its Undo: those that nobody uses.
import { cached } from "../../host/caches.ts";
import { groupBy } from "../../host/lists.ts";
import { t, type TextKey } from "../../host/text.ts";
import type { LogEntry } from "../../rules/log/entry.ts";
import { aboutArchived } from "../../store/archive/items.ts";
import { allFlags, keysNamedIn } from "../../store/archive/mentions.ts";
import { creationHashOf } from "../../store/commit/creation-hash.ts";
import { isInForce } from "../../store/commit/undoable.ts";
import type { Features } from "../../store/features.ts";
import { type AffinityDocument, allTokens, isArchived, keyOf } from "../../store/flags/documents.ts";
import { ownFlags } from "../../store/flags/flags.ts";
import { broughtBy } from "../../store/log/brought.ts";
import { Log } from "../../store/log/log.ts";
import { factionKey } from "../../store/schemas/keys.ts";
import { CREATIONS } from "../../store/schemas/own-kinds.ts";
import { keysOfKind } from "../../store/values.ts";
import { plainName } from "../../words/plain-name.ts";
import { pendingDelayedEffects } from "../deeds/delayed-effects.ts";
import { factionNamed } from "../factions/find.ts";
import { LISTED } from "../people/record-kinds.ts";

/** Gives all the text that may hold a link: of journal pages, and of actors, with their biographies and items. */
function textsOfWorld(except: ReadonlySet<AffinityDocument>): string[] {
  const pages = game.journal.contents.flatMap(({ pages }) => pages.contents.map(({ text }) => text?.content ?? ""));
  const actors = game.actors.filter((actor) => !except.has(actor));
  return [...pages, ...actors.map(({ _source: { system, items } }) => JSON.stringify([system, items]))];
}

/** Lists each run of words in a name, since a link may call "Wat the Tanner" just "Wat". */
function shortFormsOf(name: string): string[] {
  const words = plainName(name).split(" ");
  return words.flatMap((_first, start) =>
    words.slice(start).map((_last, length) => words.slice(start, start + length + 1).join(" ")),
  );
}

/** Makes a test of whether a link anywhere in the world leads to a document, by its UUID or by its name. */
function linkTest(except: ReadonlySet<AffinityDocument>): (doc: AffinityDocument) => boolean {
  const texts = textsOfWorld(except);
  const ids = new Set(texts.flatMap((text) => text.match(/(?<=(?:Actor|JournalEntry)\.)\w{16}/g) ?? []));
  const bodies = texts.flatMap((text) => text.match(/(?<=@(?:Affinity|Deed)\[)[^\]]*/gi) ?? []);
  const named = bodies.flatMap((body) =>
    foundry.utils.unescapeHTML(body).split(/[|,;:>]|\s(?:towards?|by)\s|\s[+\-−–]\d.*?(?=[|,;]|$)/i),
  );
  const names = new Set(named.map(plainName));
  return (doc) => ids.has(doc.id ?? "") || shortFormsOf(doc.name).some((name) => names.has(name));
}

/** Makes a test of whether a document has a part in any change but one, or is named by any record that another made. */
function storyTest(id: string | null): (doc: AffinityDocument) => boolean {
  const isOfChange = (flags: unknown, changeId: unknown): boolean =>
    id !== null && (changeId === id || broughtBy(flags, String(changeId)).includes(id));
  const named = new Set([
    ...allFlags().flatMap((flags) => keysNamedIn(flags, (last) => !isOfChange(flags, last))),
    ...pendingDelayedEffects().flatMap(({ who, doers }) => [who, ...doers]),
  ]);
  return (doc) => {
    const log = new Log(doc);
    const others = [...log.entries(undefined, (other) => !isOfChange(ownFlags(doc), other))];
    return (
      others.some((entry) => log.isOwn(entry) && isInForce(log, entry)) || log.problem !== null || named.has(keyOf(doc))
    );
  };
}

/** Sorts the documents that a change made into those that its Undo would delete, and a sentence on each of the rest. */
export function sortCreated(
  id: string,
  created: readonly AffinityDocument[],
  isUndone: boolean,
): ReturnType<Features["sortCreated"]> {
  const placed = new Set([
    ...allTokens().map(({ actorId }) => actorId),
    ...game.users.map(({ character }) => character?.id),
  ]);
  const isLinked = linkTest(new Set(created));
  const hasOtherPart = storyTest(isUndone ? null : id);

  function whyKept(doc: AffinityDocument): TextKey | null {
    const entry = new Log(doc).ownEntry(id);
    if (isArchived(doc) || !entry?.parts[CREATIONS.path(creationHashOf(doc, entry.by))]) return "undo.keptEdited";
    if (placed.has(doc.id)) return "undo.keptPlaced";
    if (isLinked(doc)) return "undo.keptLinked";
    return hasOtherPart(doc) ? "undo.keptInPlay" : null;
  }
  const reasons = created.map((doc) => ({ doc, why: whyKept(doc) }));
  return {
    unused: reasons.filter(({ why }) => !why).map(({ doc }) => doc),
    kept: reasons.flatMap(({ doc, why }) => (why ? t(why, { name: doc.name }) : [])),
  };
}

/** The actors that a change has made, by their names, normalised. */
const madeByName = cached(["people", "actorRecords"], () =>
  groupBy(
    game.actors.filter((actor) => keysOfKind(actor, CREATIONS).length > 0),
    ({ name }) => plainName(name),
  ),
);

/** Tells whether redoing a change would give a faction a name that is taken, or make an NPC that a later change has made. */
export function hasSuccessor(doc: AffinityDocument, { parts, timestamp }: LogEntry): boolean {
  if (parts[LISTED.path()]?.redo?.value) {
    const namesake = factionNamed(doc.name);
    return !!namesake && factionKey(namesake.id) !== keyOf(doc);
  }
  if (!isArchived(doc) || !aboutArchived(doc).source) return false;
  return (madeByName().get(plainName(doc.name)) ?? []).some((other) => {
    const log = new Log(other);
    return keysOfKind(other, CREATIONS).some(
      (hash) => log.timestampOf(log.latestIdOn(CREATIONS.path(hash))) > timestamp,
    );
  });
}
