// Finds whom a name in a journal link means. Unlike a name in a chat command, it means the same in every scene, and is
// refused if it fits several people.
import { cached } from "../../host/caches.ts";
import { shortListText } from "../../host/text.ts";
import { Refusal, unlessRefused } from "../../rules/basics/refusal.ts";
import { type AffinityDocument, allTokens, isActor, keyOf, uuidOf } from "../../store/flags/documents.ts";
import { factionKey, keyOfUuid } from "../../store/schemas/keys.ts";
import { NameIndex } from "../../words/name-index.ts";
import { factions } from "../../world/people/factions.ts";
import { worldPeople } from "../../world/people/lists.ts";
import { findPerson, peopleOf, personOrFactionAt } from "../../world/people/people.ts";
import { parseName, quoteName, splitNames } from "./grammar.ts";
import { refuseLink } from "./link-flaws.ts";

const trueName = (doc: AffinityDocument): string => (isActor(doc) ? (doc.token ?? doc) : doc).name;

/** The world's actors and factions by name, and under second names the tokens of every scene. */
const nameIndex = cached(["people", "tokens", "factions"], () => {
  const factionDocs = factions().flatMap(({ id }) => personOrFactionAt(factionKey(id)) ?? []);
  return new NameIndex<AffinityDocument | TokenDocument.Implementation>([
    ...[...worldPeople(), ...factionDocs].map((who) => ({ who, name: who.name })),
    ...allTokens().map((who) => ({ who, name: who.name, isSecond: true })),
  ]);
});

/** Finds the documents that fit a name or a UUID best. Whole words of a name are enough, but not the start of one. */
function bestMatchesFor(name: string): AffinityDocument[] {
  if (/^(Actor|Scene|JournalEntry)(\.\w+)+$/.test(name)) {
    const doc = findPerson(name) ?? personOrFactionAt(keyOfUuid(name));
    return doc ? [doc] : [];
  }
  const found = nameIndex().find(name, "someWords");
  return [...new Set(found.flatMap((who) => (who.documentName === "Token" ? peopleOf([who]) : who)))];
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
