// The chronicle: every change in the world, listed once however many documents it touched, in order of world time.
import { getOrCompute } from "../../host/caches.ts";
import { ruleSet } from "../../host/rule-set.ts";
import { peek } from "../../host/unknown-values.ts";
import { type Cause, CAUSES, isDeedCause } from "../../rules/basics/causes.ts";
import { type RecordPath, subjectOf } from "../../rules/log/records.ts";
import { type AffinityDocument, isActor, isJournal } from "../../store/flags/documents.ts";
import { baseDocumentOf, ownFlags } from "../../store/flags/flags.ts";
import { type EntryHeader, relationReasonTextIn, wasEverInFaction } from "../../store/log/headers.ts";
import { Log } from "../../store/log/log.ts";
import { findWorldJournal } from "../../store/records/journals.ts";
import { isPartKey } from "../../store/schemas/entries.ts";
import { factionIdIn, factionKey } from "../../store/schemas/keys.ts";
import { kindAt } from "../../store/schemas/kinds.ts";
import { peopleNamedBy, textsIn } from "../../store/schemas/rekey.ts";
import { foldedName } from "../../words/plain-name.ts";
import { searchWords } from "../../words/search.ts";
import { delayedEffectsOf } from "../deeds/delayed-effects.ts";
import { membershipChangesBy } from "../factions/membership-changes.ts";
import { causeText } from "../history/change-text.ts";
import { PastMember } from "../history/past-members.ts";
import { allAliases, keyBehind } from "../people/aliases.ts";
import { occupationOf } from "../people/dossier.ts";
import { documentsWithStory } from "../people/lists.ts";
import { membershipsOf } from "../people/memberships.ts";
import { storyAt } from "../people/people.ts";
import { headersOn } from "../sessions/logs.ts";
import { fullNameAt, nameOf } from "../visibility/names.ts";

/** An edit of a reason has no item of its own. It shows as the reason of the change that it edited. */
const UNLISTED_CAUSES: readonly Cause[] = ["reason", "reasonShared"];
const LISTED_CAUSES = new Set(CAUSES.filter((cause) => !UNLISTED_CAUSES.includes(cause)));
/** A character that sets texts apart while they are normalised together. */
const SEPARATOR = "\0";

/** One change, across all the documents that it was made on. */
export interface ChronicleItem extends Pick<EntryHeader, "id" | "time" | "timestamp" | "cause" | "reason"> {
  /** The change's entry header on each of those documents. */
  headers: [EntryHeader, ...EntryHeader[]];
  /** All that the search looks in, apart from the kind of change, normalised. */
  searchText: string;
}

export interface ChronicleFilter {
  /** The keys of people and factions. An item must concern all of them. */
  who?: readonly string[];
  /**
   * Words that must each be in the reason, in the kind of change, in the text that it stored, in the name of someone on
   * either side of it, or in the occupation or the factions of someone whom it changed.
   */
  text?: string;
}

/** Lists the keys of the doers and of those affected, for a deed's entry in the world journal. */
function peopleInDelayedEffects({ id, doc, cause }: EntryHeader): string[] {
  if (!isDeedCause(cause) || doc !== findWorldJournal()) return [];
  const { parent = id, once } = new Log(doc).ownEntry(id) ?? {};
  return delayedEffectsOf(parent)
    .filter((effect) => cause === "deed" || effect.id === once)
    .flatMap(({ who, moves, doers }) => [who, ...moves, ...doers]);
}

/**
 * Gives the raw value that a change in force gave a record. A relation's chain can be thousands long, so for one of
 * those it does so only if the change is the latest.
 */
function valueGivenBy(doc: AffinityDocument, id: string, path: RecordPath): unknown {
  const flags = ownFlags(doc);
  const record = peek(flags, ...path.split("/"), 0);
  if (peek(record, "last") === id) return peek(record, "value");
  if (subjectOf(path) !== null) return null;
  const chain = new Log(doc).idsOn(path);
  const next = chain[chain.indexOf(id) - 1];
  return next ? peek(flags, "log", next, path, 0, "was") : null;
}

/** Lists whom one record of a change is about. Whom a relation is toward says enough, so its value is not looked at. */
function peopleInPart(doc: AffinityDocument, id: string, path: RecordPath): string[] {
  const subject = subjectOf(path);
  if (subject !== null) return [subject];
  return kindAt(path)?.describe ? peopleNamedBy(path, valueGivenBy(doc, id, path)) : [];
}

/**
 * Makes a test of whether an entry concerns a person or a faction: it was made on them, or toward them or an alias of
 * theirs. An NPC is also concerned by changes to the faction that they then followed, and a faction by who joined or left it.
 */
function headerTestFor(key: string): (header: EntryHeader) => boolean {
  const target = storyAt(key);
  const npc = target && !isJournal(target) ? target : null;
  const past = npc && new PastMember(npc);
  const baseActor = npc && baseDocumentOf(npc);
  const aliasKeys = allAliases().flatMap((alias) => (alias.of === key ? alias.key : []));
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
    if (
      isJournal(doc) &&
      (past?.factionAt(timestamp) === doc.id || peopleInDelayedEffects(header).map(keyBehind).includes(key))
    )
      return true;
    if (cause === "membership") return changesMembership(doc, id);
    const keys = getOrCompute(keysByDocument, doc, () => [...new Log(doc).keysOf(key), ...aliasKeys]);
    return Object.keys(parts).some(
      (path) => isPartKey(path) && peopleInPart(doc, id, path).some((named) => keys.includes(named)),
    );
  };
}

interface SearchableHeader {
  header: EntryHeader;
  text: string;
}

/**
 * Makes the function that reads a document's entry headers, each with its text for the search. A campaign's tens of
 * thousands of entries have few paths and names between them, so it works out each of those once.
 */
function headerReader(): (doc: AffinityDocument) => SearchableHeader[] {
  const names = new Map<string, string>();
  const paths = new Map<string, { subject: string | null; isDescribed: boolean }>();
  const foldName = (key: string): string => foldedName(fullNameAt(key));
  const foldedNameAt = (key: string): string => getOrCompute(names, key, foldName);
  const readPath = (path: string): { subject: string | null; isDescribed: boolean } => ({
    subject: isPartKey(path) ? subjectOf(path) : null,
    isDescribed: isPartKey(path) && kindAt(path)?.describe !== undefined,
  });

  function textAbout(doc: AffinityDocument): string {
    if (doc === findWorldJournal()) return "";
    const factions = membershipsOf(doc).map(({ id }) => foldedNameAt(factionKey(id)));
    return [foldedName(`${nameOf(doc)} ${isActor(doc) ? occupationOf(doc) : ""}`), ...factions].join(" ");
  }

  /** Gives the normalised names of those whom an entry is about, and what was typed for it, such as its reason. */
  function contentsOf(header: EntryHeader): { names: string; typed: string } {
    const { doc, id, parts, reason } = header;
    const keys = peopleInDelayedEffects(header);
    let typed = `${reason} ${relationReasonTextIn(header)}`;
    for (const path of Object.keys(parts)) {
      const { subject, isDescribed } = getOrCompute(paths, path, readPath);
      if (subject !== null) keys.push(subject);
      else if (isDescribed) keys.push(...peopleInPart(doc, id, path));
      const value = isDescribed ? valueGivenBy(doc, id, path) : null;
      if (value != null) typed += ` ${textsIn(path, value).join(" ")}`;
    }
    return { names: keys.map(foldedNameAt).join(" "), typed: typed.replaceAll(SEPARATOR, "") };
  }

  return (doc) => {
    const headers = headersOn(doc).filter(({ cause }) => LISTED_CAUSES.has(cause));
    const contents = headers.map(contentsOf);
    const about = textAbout(doc);
    // Normalising all the texts in one call takes a fraction of the time of a call for each.
    const typedTexts = foldedName(contents.map(({ typed }) => typed).join(SEPARATOR)).split(SEPARATOR);
    return headers.map((header, index) => ({
      header,
      text: [typedTexts[index], about, contents[index]?.names].join(" "),
    }));
  };
}

/** The list of all changes. It reads each document once, and again only after `forget`. */
export class Chronicle {
  readonly #headers = new Map<AffinityDocument, SearchableHeader[]>();
  readonly #causeTexts = new Map<Cause, string>();
  #all: ChronicleItem[] | null = null;

  /** Drops what has been read from one document or, with null, from all of them. */
  forget(doc: AffinityDocument | null): void {
    this.#all = null;
    this.#causeTexts.clear();
    // The lines of an actor's unlinked tokens are found by the actor's occupation too.
    for (const read of this.#headers.keys())
      if (!doc || read === doc || baseDocumentOf(read) === doc) this.#headers.delete(read);
  }

  /** Every item, newest first. */
  get all(): readonly ChronicleItem[] {
    if (this.#all) return this.#all;
    const byId = new Map<string, ChronicleItem>();
    const readHeaders = headerReader();
    for (const doc of documentsWithStory()) {
      for (const { header, text } of getOrCompute(this.#headers, doc, readHeaders)) {
        const { id, time, timestamp, cause, reason } = header;
        const item = byId.get(id);
        if (item) {
          item.searchText += ` ${text}`;
          item.headers.push(header);
        } else byId.set(id, { id, time, timestamp, cause, reason, headers: [header], searchText: text });
      }
    }
    this.#all = [...byId.values()].sort((a, b) => b.time - a.time || b.timestamp - a.timestamp);
    return this.#all;
  }

  /** Finds the kinds of change whose name has a word in it. */
  #causesWith(word: string): Set<Cause> {
    const foldCause = (cause: Cause): string => foldedName(causeText({ cause, rules: ruleSet().id }));
    return new Set(CAUSES.filter((cause) => getOrCompute(this.#causeTexts, cause, foldCause).includes(word)));
  }

  find({ who = [], text = "" }: ChronicleFilter): readonly ChronicleItem[] {
    let found = this.all;
    for (const word of searchWords(text)) {
      const causes = this.#causesWith(word);
      found = found.filter(({ cause, searchText }) => causes.has(cause) || searchText.includes(word));
    }
    for (const concerns of who.map(headerTestFor)) found = found.filter(({ headers }) => headers.some(concerns));
    return found;
  }
}
