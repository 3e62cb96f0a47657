// Finds whom a name in a journal link means. Unlike a name in a chat command, it means the same in every scene, and is
// refused if it fits several people.
import { cached } from "../../host/caches.ts";
import { shortListText } from "../../host/text.ts";
import { Refusal, unlessRefused } from "../../rules/basics/refusal.ts";
import { type AffinityDocument, allTokens, isActor, keyOf, uuidOf } from "../../store/flags/documents.ts";
import { factionKey, keyOfUuid } from "../../store/schemas/keys.ts";
import { bareName, plainName } from "../../words/plain-name.ts";
import { factions } from "../../world/people/factions.ts";
import { worldPeople } from "../../world/people/lists.ts";
import { findPerson, peopleOf, personOrFactionAt } from "../../world/people/people.ts";
import { parseName, quoteName, splitNames } from "./grammar.ts";
import { refuseLink } from "./link-flaws.ts";

/** A name that is ready for matching, with whoever has it. */
export interface NameEntry<Who> {
  who: Who;
  plain: string;
  /** The name's words without punctuation, each with a space on either side. */
  words: string;
}

export const nameEntry = <Who>(who: Who, name: string): NameEntry<Who> => ({
  who,
  plain: plainName(name),
  words: ` ${bareName(name)} `,
});

type NameMatcher = (entry: NameEntry<unknown>, typed: NameEntry<unknown>) => boolean;

const hasSameSpelling: NameMatcher = (entry, typed) => entry.plain === typed.plain;
/** Whether two names are the same but for punctuation and a leading "the". */
export const hasSameWords: NameMatcher = (entry, typed) => typed.words.trim() !== "" && entry.words === typed.words;
export const containsWords: NameMatcher = (entry, typed) =>
  typed.words.trim() !== "" && entry.words.includes(typed.words);

const trueName = (doc: AffinityDocument): string => (isActor(doc) ? (doc.token ?? doc) : doc).name;

interface NameIndex {
  /** The world's actors and factions. */
  listed: NameEntry<AffinityDocument>[];
  tokens: NameEntry<TokenDocument.Implementation>[];
}

const nameIndex = cached(["people", "tokens", "factions"], (): NameIndex => {
  const factionDocs = factions().flatMap(({ id }) => personOrFactionAt(factionKey(id)) ?? []);
  return {
    listed: [...worldPeople(), ...factionDocs].map((doc) => nameEntry(doc, doc.name)),
    tokens: allTokens().map((token) => nameEntry(token, token.name)),
  };
});

/**
 * Finds the documents that fit a name or a UUID best. A token's name counts only where no actor or faction has it, and
 * part of a name only where nobody has the whole.
 */
function bestMatchesFor(name: string): AffinityDocument[] {
  if (/^(Actor|Scene|JournalEntry)(\.\w+)+$/.test(name)) {
    const doc = findPerson(name) ?? personOrFactionAt(keyOfUuid(name));
    return doc ? [doc] : [];
  }
  const { listed, tokens } = nameIndex();
  const typed = nameEntry(null, name);
  const matching = <Who>(entries: NameEntry<Who>[], matches: NameMatcher): Who[] =>
    entries.filter((entry) => matches(entry, typed)).map(({ who }) => who);
  const searches = [
    () => matching(listed, hasSameSpelling),
    () => matching(listed, hasSameWords),
    () => peopleOf(matching(tokens, hasSameWords)),
    () => matching(listed, containsWords),
  ];
  for (const search of searches) {
    const found = search();
    if (found.length > 0) return found;
  }
  return [];
}

/**
 * Finds the one document that a name means, or refuses. The refusals give true names, so only a GM may be shown them.
 */
export function requireDocumentNamed(written: string): AffinityDocument {
  const name = parseName(written);
  const found = bestMatchesFor(name);
  if (found.length > 1) refuseLink("namesakes", { name, names: shortListText(found.map(trueName)) });
  if (found[0]) return found[0];
  if (name.startsWith("Compendium.")) throw new Refusal("inCompendium", { name });
  return refuseLink("unknownName", { name });
}

export const findDocumentNamed = (written: string): AffinityDocument | null =>
  unlessRefused(
    () => requireDocumentNamed(written),
    () => null,
  );

/**
 * Finds the documents in a list of names. "Salt and Iron" is one faction if there is one of that name, and otherwise
 * two.
 */
export const documentsNamed = (written: string): AffinityDocument[] =>
  bestMatchesFor(parseName(written)).length > 0 || splitNames(written).length === 0
    ? [requireDocumentNamed(written)]
    : splitNames(written).map(requireDocumentNamed);

/**
 * How to write someone in a link: by name where that means nobody else, and otherwise by UUID. A token is always
 * written by UUID, since another token may soon share its name.
 */
export function linkNameOf(doc: AffinityDocument): string {
  const name = quoteName(doc.name.replace(/\s+/g, " "));
  const found = isActor(doc) && doc.isToken ? null : findDocumentNamed(name);
  return found && keyOf(found) === keyOf(doc) ? name : uuidOf(doc);
}
