// The one search of people and factions. Beside the name, it looks in their factions, their reasons, and the text in every
// declared kind of record, such as the wants, facts and promises. All of those are the GM's, so a player's search looks
// in what that player knows instead.
import { cached, cachedByDocument } from "../../host/caches.ts";
import { type AffinityDocument, isActor } from "../../store/flags/documents.ts";
import { baseDocumentOf } from "../../store/flags/flags.ts";
import { reasonTextsOn } from "../../store/log/headers.ts";
import { allKinds, type RecordKind } from "../../store/schemas/kinds.ts";
import { hasTypedText, textsIn } from "../../store/schemas/rekey.ts";
import { valuesOfKind } from "../../store/values.ts";
import { foldedName } from "../../words/plain-name.ts";
import { type Found, searchAmong } from "../../words/search.ts";
import { knownTextAt } from "../knowledge/known-text.ts";
import { factions } from "../people/factions.ts";
import { membershipsOf } from "../people/memberships.ts";
import { storyAt } from "../people/people.ts";

/** Reasons are of the past too, and are read apart, since those of changes that have been undone do not count. */
const isSearched = (kind: RecordKind): boolean => kind.foundBy !== false && !kind.isHistory && hasTypedText(kind);

const searchedKinds = cached([], () => allKinds().filter(isSearched));

function readWritten(doc: AffinityDocument): string {
  const holder = { factions: membershipsOf(doc).map(({ id }) => id) };
  const textsOf = (kind: RecordKind): string[] =>
    valuesOfKind(doc, kind).flatMap((value) =>
      kind.foundBy ? kind.foundBy(value, holder) : textsIn(kind.name, value),
    );
  const actor = baseDocumentOf(doc);
  const texts = [...searchedKinds().flatMap(textsOf), ...reasonTextsOn(doc), ...(actor ? reasonTextsOn(actor) : [])];
  return foldedName(texts.join(" "));
}

const writtenOn = cachedByDocument(readWritten);
/** An unlinked token's text depends on its actor's too. */
const writtenOnToken = cached(["tokens", "actorRecords"], readWritten);
const factionNames = cached(["factions"], () => new Map(factions().map(({ id, name }) => [id, foldedName(name)])));

/** Gives what a GM can find a person or a faction by, apart from the name. */
export function searchTextOf(doc: AffinityDocument): string {
  const written = isActor(doc) && doc.isToken ? writtenOnToken(doc) : writtenOn(doc);
  return [written, ...membershipsOf(doc).map(({ id }) => factionNames().get(id))].join(" ");
}

/** Prepares a search of people and factions, under the names that this user is shown. A player's keys are contacts' ids. */
export const searchOf = <Item extends { key: string; name: string }>(
  items: readonly Item[],
): ((typed: string) => Found<Item>) =>
  searchAmong(items, ({ key }) => {
    if (!game.user.isGM) return knownTextAt(key);
    const doc = storyAt(key);
    return doc ? searchTextOf(doc) : "";
  });
