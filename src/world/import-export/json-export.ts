// Exports everything as JSON: the records and the log of every document, those in the archive included, each user's notes
// and arrangements of the web, and the world settings.
import { setting, WORLD_SETTINGS } from "../../host/settings.ts";
import { MAX_TEXT_LENGTH } from "../../rules/basics/limits.ts";
import { type About, aboutArchived } from "../../store/archive/items.ts";
import { describeForArchive } from "../../store/archive/watch.ts";
import { archivedAt, keyOf } from "../../store/flags/documents.ts";
import { ownFlags } from "../../store/flags/flags.ts";
import { findWorldJournal } from "../../store/records/journals.ts";
import { lastKnownName } from "../../store/records/raw-flags.ts";
import { hash32 } from "../../store/schemas/hashes.ts";
import { factionIdIn, isFactionKey, isPersonKey, isTokenKey } from "../../store/schemas/keys.ts";
import { peopleNamedBy } from "../../store/schemas/rekey.ts";
import { pendingDelayedEffects } from "../deeds/delayed-effects.ts";
import { documentsWithStory } from "../people/lists.ts";
import { documentAt, personAt, requirePersonAt } from "../people/people.ts";
import { isNpc } from "../people/roles.ts";
import { nameAt } from "../visibility/names.ts";
import { exportDocument, type ExportedDocument, storyOf, textsOfStory } from "./backup-documents.ts";
import { writeBackup } from "./backup-file.ts";
import { exportArrangements, exportNotes } from "./json-users.ts";

/** Collects the names and descriptions of everyone whom an export mentions. */
class People {
  readonly names: Record<string, string> = {};
  readonly gone: Record<string, string> = {};
  readonly about: Record<string, About> = {};

  /** Puts a person's name in the file: under `names` if they exist, and otherwise under `gone`. */
  add(key: string, lastKnown?: string): void {
    if (key in this.names || key in this.about) return;
    const person = personAt(key);
    const archived = !documentAt(key) && archivedAt(key);
    if (person) {
      this.names[key] = nameAt(key);
      const about = describeForArchive(person.token ?? person, person.token?.baseActor?.name);
      if (about) this.about[key] = { ...about, why: "awaited" };
    } else if (archived) {
      this.about[key] = aboutArchived(archived);
      if (isPersonKey(key)) this.gone[key] = archived.name;
    } else if (lastKnown && isPersonKey(key)) this.gone[key] = lastKnown;
  }
}

export function exportJson(): string {
  const people = new People();
  const exported: Record<"people" | "factions", Record<string, ExportedDocument>> = { people: {}, factions: {} };
  let world: ExportedDocument = { records: {}, latest: {}, log: {} };
  const notes = exportNotes();
  const texts = Object.values(notes).flatMap((user) =>
    Object.values(user.notes).flatMap((list) => list.map(({ text }) => text)),
  );

  for (const doc of documentsWithStory()) {
    const key = keyOf(doc);
    const story = storyOf(doc);
    const part = exportDocument(doc, story);
    if (doc === findWorldJournal()) world = part;
    else if (isFactionKey(key)) exported.factions[factionIdIn(key)] = part;
    else exported.people[key] = part;
    people.add(key);
    for (const [path, { value }] of Object.entries(story.records))
      for (const named of peopleNamedBy(path, value)) people.add(named, lastKnownName(ownFlags(doc), named));
    texts.push(...textsOfStory(story).filter(({ length }) => length > MAX_TEXT_LENGTH));
  }
  for (const key of Object.values(notes).flatMap((user) => Object.keys(user.notes))) people.add(key);
  const webs = exportArrangements((key) => people.add(key));

  const { names, gone, about } = people;
  return writeBackup({
    worldTime: game.time.worldTime,
    settings: Object.fromEntries(WORLD_SETTINGS.map((name) => [name, setting(name)])),
    ruleSets: setting("savedRuleSets"),
    names,
    npcs: Object.keys(names).filter((key) => !isTokenKey(key) && isNpc(requirePersonAt(key))),
    gone,
    about,
    ...exported,
    world,
    notes,
    webs,
    word: Object.fromEntries(
      pendingDelayedEffects().map(({ id, resolvedBy, dropped, isDue, isVoid, ...stored }) => [id, stored]),
    ),
    longTexts: [...new Set(texts.filter(({ length }) => length > MAX_TEXT_LENGTH).map(hash32))],
  });
}
