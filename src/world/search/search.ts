// The one search of people and factions. Beside the name, it looks in the occupation, factions and titles, wants, notes and
// reasons. All of those are the GM's, so a player's search looks in what that player knows instead.
import { cached, cachedByDocument } from "../../host/caches.ts";
import { type AffinityDocument, isActor, isJournal } from "../../store/flags/documents.ts";
import { baseDocumentOf } from "../../store/flags/flags.ts";
import { reasonTextsOn } from "../../store/log/headers.ts";
import { recordValue } from "../../store/values.ts";
import { foldedName } from "../../words/plain-name.ts";
import { type Found, searchAmong } from "../../words/search.ts";
import { titleOf } from "../factions/titles.ts";
import { knownTextAt } from "../knowledge/known-text.ts";
import { factions } from "../people/factions.ts";
import { membershipsOf } from "../people/memberships.ts";
import { storyAt } from "../people/people.ts";
import { DOSSIER, FACTION_PROFILE } from "../people/record-kinds.ts";

function readWritten(doc: AffinityDocument): string {
  const kinds = isJournal(doc) ? Object.values(FACTION_PROFILE) : [DOSSIER.calling, DOSSIER.wants, DOSSIER.notes];
  const actor = baseDocumentOf(doc);
  const texts = [
    ...kinds.map((kind) => recordValue(doc, kind)),
    ...membershipsOf(doc).map(({ id }) => titleOf(doc, id)),
    ...reasonTextsOn(doc),
    ...(actor ? reasonTextsOn(actor) : []),
  ];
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
