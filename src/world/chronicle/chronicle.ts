// The chronicle: every change in the world, listed once however many documents it touched, in order of world time.
import { getOrCompute } from "../../host/caches.ts";
import { ruleSet } from "../../host/rule-set.ts";
import { peek } from "../../host/unknown-values.ts";
import { type Cause, CAUSES, isDeedCause } from "../../rules/basics/causes.ts";
import { type RecordPath, subjectOf } from "../../rules/log/records.ts";
import { type AffinityDocument, isJournal } from "../../store/flags/documents.ts";
import { baseDocumentOf, ownFlags } from "../../store/flags/flags.ts";
import { type EntryHeader, entryHeadersOn, relationReasonTextIn, wasEverInFaction } from "../../store/log/headers.ts";
import { Log } from "../../store/log/log.ts";
import { findWorldJournal } from "../../store/records/journals.ts";
import { isPartKey } from "../../store/schemas/entries.ts";
import { factionIdIn } from "../../store/schemas/keys.ts";
import { kindAt } from "../../store/schemas/kinds.ts";
import { peopleNamedBy, textsIn } from "../../store/schemas/rekey.ts";
import { foldedName } from "../../words/plain-name.ts";
import { searchWords } from "../../words/search.ts";
import { delayedEffectsOf } from "../deeds/delayed-effects.ts";
import { membershipChangesBy } from "../factions/membership-changes.ts";
import { causeText } from "../history/change-text.ts";
import { PastMember } from "../history/past-members.ts";
import { documentsWithStory } from "../people/lists.ts";
import { storyAt } from "../people/people.ts";
import { nameAt, nameOf } from "../visibility/names.ts";

/** An edit of a reason has no item of its own. It shows as the reason of the change that it edited. */
const UNLISTED_CAUSES: readonly Cause[] = ["reason", "reasonShared"];
const LISTED_CAUSES = new Set(CAUSES.filter((cause) => !UNLISTED_CAUSES.includes(cause)));
/** A character that sets texts apart while they are normalised together. */
const SEPARATOR = "\0";

/** One change, across all the documents that it was made on. */
export interface ChronicleItem extends Pick<EntryHeader, "id" | "time" | "timestamp" | "cause" | "reason"> {
  /** The change's entry header on each of those documents. */
  headers: [EntryHeader, ...EntryHeader[]];
  /** The reason, the names of those whom it concerns and any text that the change stored, normalised for searching. */
  searchText: string;
}

export interface ChronicleFilter {
  /** The keys of people and factions. An item must concern all of them. */
  who?: readonly string[];
  /** Words that must each be in the reason, in the kind of change, in the text that it stored, or in the name of someone on either side of it. */
  text?: string;
}

/** Lists the keys of the doers and of those affected, for a deed's entry in the world journal. */
function peopleInDelayedEffects({ id, doc, cause }: EntryHeader): string[] {
  if (doc !== findWorldJournal() || !isDeedCause(cause)) return [];
  const { parent = id, once } = new Log(doc).ownEntry(id) ?? {};
  return delayedEffectsOf(parent)
    .filter((effect) => cause === "deed" || effect.id === once)
    .flatMap(({ who, moves, doers }) => [who, ...moves, ...doers]);
}

/** Gives the raw value that a change gave a record, if that has not been changed since. */
function valueGivenBy(doc: AffinityDocument, id: string, path: RecordPath): unknown {
  const record = peek(ownFlags(doc), ...path.split("/"), 0);
  return peek(record, "last") === id ? peek(record, "value") : null;
}

/** Lists whom one record of a change is about. Whom a relation is toward says enough, so its value is not looked at. */
function peopleInPart(doc: AffinityDocument, id: string, path: RecordPath): string[] {
  const subject = subjectOf(path);
  if (subject !== null) return [subject];
  return kindAt(path)?.describe ? peopleNamedBy(path, valueGivenBy(doc, id, path)) : [];
}

/** Gives the text that was typed into the records of a change, such as a dossier's, for the search. */
function typedTextIn(header: EntryHeader): string {
  const { doc, id, parts } = header;
  const texts = [relationReasonTextIn(header)];
  for (const path of Object.keys(parts)) {
    const value = isPartKey(path) ? valueGivenBy(doc, id, path) : null;
    if (value != null && kindAt(path)?.describe) texts.push(...textsIn(path, value));
  }
  return texts.join(" ");
}

/**
 * Makes a test of whether an entry concerns a person or a faction: it was made on them, or toward them. An NPC is also
 * concerned by changes to the faction that they then followed, and a faction by who joined or left it.
 */
function headerTestFor(key: string): (header: EntryHeader) => boolean {
  const target = storyAt(key);
  const npc = target && !isJournal(target) ? target : null;
  const past = npc && new PastMember(npc);
  const baseActor = npc && baseDocumentOf(npc);
  const keysByDocument = new Map<AffinityDocument, string[]>();

  /** Tells whether an entry changed a membership of this faction. Raw flags rule out most NPCs without parsing. */
  function changesMembership(doc: AffinityDocument, id: string): boolean {
    const factionId = factionIdIn(key);
    if (!factionId || isJournal(doc) || !wasEverInFaction(doc, factionId)) return false;
    const log = new Log(doc);
    const entry = log.ownEntry(id);
    return entry !== null && membershipChangesBy(log, entry).some((change) => change.id === factionId);
  }

  return (header) => {
    const { id, timestamp, doc, cause, parts } = header;
    if (doc === target || doc === baseActor) return true;
    if (isJournal(doc) && (past?.factionAt(timestamp) === doc.id || peopleInDelayedEffects(header).includes(key)))
      return true;
    if (cause === "membership") return changesMembership(doc, id);
    const keys = getOrCompute(keysByDocument, doc, () => new Log(doc).keysOf(key));
    return Object.keys(parts).some(
      (path) => isPartKey(path) && peopleInPart(doc, id, path).some((named) => keys.includes(named)),
    );
  };
}

/** Reads a document's entry headers, each with its search text. */
function readHeaders(doc: AffinityDocument): [EntryHeader, string][] {
  const headers = entryHeadersOn(doc).filter(({ cause }) => LISTED_CAUSES.has(cause));
  const ownName = doc === findWorldJournal() ? "" : nameOf(doc);
  const names = new Map<string, string>();
  function namesIn(header: EntryHeader): string {
    const paths = Object.keys(header.parts).filter(isPartKey);
    const keys = [...peopleInDelayedEffects(header), ...paths.flatMap((path) => peopleInPart(doc, header.id, path))];
    return [ownName, ...keys.map((key) => getOrCompute(names, key, nameAt))].join(" ");
  }
  const texts = headers.map((header) =>
    `${header.reason} ${namesIn(header)} ${typedTextIn(header)}`.replaceAll(SEPARATOR, ""),
  );
  // Normalising all the texts in one call takes a fraction of the time of a call for each.
  const words = foldedName(texts.join(SEPARATOR)).split(SEPARATOR);
  return headers.map((header, index) => [header, words[index] ?? ""]);
}

/** The list of all changes. It reads each document once, and again only after `forget`. */
export class Chronicle {
  readonly #headers = new Map<AffinityDocument, [EntryHeader, string][]>();
  #all: ChronicleItem[] | null = null;

  /** Drops what has been read from one document or, with null, from all of them. */
  forget(doc: AffinityDocument | null): void {
    this.#all = null;
    if (doc) this.#headers.delete(doc);
    else this.#headers.clear();
  }

  /** Every item, newest first. */
  get all(): readonly ChronicleItem[] {
    if (this.#all) return this.#all;
    const byId = new Map<string, ChronicleItem>();
    for (const doc of documentsWithStory()) {
      for (const [header, words] of getOrCompute(this.#headers, doc, readHeaders)) {
        const { id, time, timestamp, cause, reason } = header;
        const item = byId.get(id);
        if (item) {
          item.searchText += ` ${words}`;
          item.headers.push(header);
        } else byId.set(id, { id, time, timestamp, cause, reason, headers: [header], searchText: words });
      }
    }
    this.#all = [...byId.values()].sort((a, b) => b.time - a.time || b.timestamp - a.timestamp);
    return this.#all;
  }

  find({ who = [], text = "" }: ChronicleFilter): ChronicleItem[] {
    const words = searchWords(text);
    const causeTexts = new Map(CAUSES.map((cause) => [cause, foldedName(causeText({ cause, rules: ruleSet().id }))]));
    const hasWord = (item: ChronicleItem, word: string): boolean =>
      item.searchText.includes(word) || causeTexts.get(item.cause)?.includes(word) === true;
    const tests = who.map(headerTestFor);
    return this.all.filter(
      (item) => words.every((word) => hasWord(item, word)) && tests.every((concerns) => item.headers.some(concerns)),
    );
  }
}
