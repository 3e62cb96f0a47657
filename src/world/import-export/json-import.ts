// Plans the import of a JSON export, by comparing its people, factions and settings with this world's.
import { dequal } from "dequal";
import { groupBy } from "../../host/lists.ts";
import { setting, type SettingName, WORLD_SETTINGS } from "../../host/settings.ts";
import { errorText, localiseRefusal, shortListText, t } from "../../host/text.ts";
import type { RulesContext } from "../../rules/engine/state.ts";
import {
  attitudePath,
  effectiveValues,
  type RecordPath,
  type Records,
  type RecordValues,
  subjectOf,
} from "../../rules/log/records.ts";
import { aboutArchived } from "../../store/archive/items.ts";
import type { PlannedJob } from "../../store/commit/intents.ts";
import { type AffinityDocument, archivedAt, keyOf, tokenOf } from "../../store/flags/documents.ts";
import { loadDocument, requireReadable } from "../../store/load.ts";
import { type Adoption, planAdoption, rekeyStory, type Story } from "../../store/log/adoption.ts";
import { Log } from "../../store/log/log.ts";
import { factionJournal, findWorldJournal } from "../../store/records/journals.ts";
import { hasOwnRelation } from "../../store/records/raw-flags.ts";
import { storedSubjects } from "../../store/records/read.ts";
import { factionIdIn, factionKey, isFactionKey, isTokenKey } from "../../store/schemas/keys.ts";
import { keysIn, kindAt } from "../../store/schemas/kinds.ts";
import { COPIED_ENTRIES, MENTIONS } from "../../store/schemas/own-kinds.ts";
import type { KeyMap } from "../../store/schemas/rekey.ts";
import { dateOf } from "../clock/calendar.ts";
import { rulesContext } from "../clock/rules-context.ts";
import { DELAYED_EFFECTS, RESOLVED_EFFECTS, type StoredDelayedEffect } from "../deeds/record-kinds.ts";
import { attemptText, INFLUENCE_EVENTS, type InfluenceEvent } from "../influence/record-kinds.ts";
import { factionOf, factions } from "../people/factions.ts";
import { party, peopleWithData } from "../people/lists.ts";
import { personAt } from "../people/people.ts";
import { FACTION_NAME, LISTED } from "../people/record-kinds.ts";
import { isNpc } from "../people/roles.ts";
import { SETTINGS } from "../rule-sets/record-kinds.ts";
import { appearanceInOldMeeting } from "../visibility/appearance.ts";
import { meetingsOf } from "../visibility/memory.ts";
import { nameAt, nameOf } from "../visibility/names.ts";
import { MEETINGS } from "../visibility/record-kinds.ts";
import { emptyDocument, joinDocuments, type ParsedDocument } from "./backup-documents.ts";
import { type Backup, readBackup } from "./backup-file.ts";
import { factionNameIn, factionNames, matchFactions } from "./json-factions.ts";
import { aboutInFile, type MatchedPeople, matchPeople } from "./json-people.ts";
import { isDropStored, previewLines, recordsToWrite, valuesOf, withPut } from "./json-records.ts";
import { planSettings } from "./json-settings.ts";
import { planArrangements, planNotes } from "./json-users.ts";
import { emptyPlan, type ImportPlan, orProblem } from "./plan.ts";
import { badImport } from "./reading/refusal.ts";

/** Reads the text of an export, and refuses it in the user's language if it is not one. */
export function parseBackup(text: string): Backup {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw badImport(t("transfer.notJson", { reason: errorText(error) }));
  }
  return readBackup(json);
}

/** Adds to a file's characters the meetings that it has no appearance for, with people who have not met in this world. */
function addMeetings(file: Backup, localKey: KeyMap): void {
  for (const { character: characterKey, npc: npcKey, time } of file.meetings) {
    const character = personAt(localKey(characterKey));
    const npc = personAt(localKey(npcKey));
    if (
      !character ||
      !npc ||
      !party().includes(character) ||
      !isNpc(npc) ||
      meetingsOf(character, keyOf(npc)).length > 0
    )
      continue;
    file.people[characterKey] ??= emptyDocument();
    const value = [{ ...appearanceInOldMeeting(npc), time, how: "check", felt: true }];
    file.people[characterKey].story.records[MEETINGS.path(npcKey)] = { value, last: null };
  }
}

/** What one document takes from a file. */
type Import = Required<Pick<PlannedJob, "put" | "adopt">> & { adopt: Adoption };

const changesNothing = ({ put, adopt }: Import): boolean => Object.keys(put).length + adopt.entries.length === 0;

/**
 * Tells whether a record only stands for the entry whose id ends its path. A world that has the entry has no need of
 * the record, which it may hold under someone's key from before Same person.
 */
const standsForEntry = (path: RecordPath): boolean => kindAt(path) === COPIED_ENTRIES || kindAt(path) === MENTIONS;

/** Builds the plan for one file. Factions must be planned before people, whose degrees depend on them. */
class Planner {
  readonly plan: ImportPlan;
  readonly #file: Backup;
  /** Turns a key in the file into the key of the same person or faction in this world. */
  readonly #localKey: KeyMap;
  readonly #newActors: MatchedPeople["newActors"];
  readonly #before = rulesContext();
  /** The context as the import will leave it, so that each preview line gives the degree that will be in force. */
  #after: RulesContext;
  readonly #valuesAfter = new Map<AffinityDocument, RecordValues>();
  #factionIds = new Map<string, string>();
  /** The subjects that the file has for each person. */
  readonly covered = new Map<AffinityDocument, Set<string | null>>();

  constructor(file: Backup, create: boolean) {
    this.plan = emptyPlan(create);
    this.#file = file;
    const { localKey: localPersonKey, newActors } = matchPeople(this.plan, file);
    this.#newActors = newActors;
    this.#localKey = (key) =>
      isFactionKey(key) ? factionKey(this.#factionIds.get(factionIdIn(key)) ?? factionIdIn(key)) : localPersonKey(key);
    planSettings(this.plan, file);
    addMeetings(file, this.#localKey);
    this.#after = { ...this.#before, rules: { ...this.#before.rules, ...this.plan.settings } };
  }

  #reportDamage(name: string, { problems, wasUnreadable }: Pick<ParsedDocument, "problems" | "wasUnreadable">): void {
    this.plan.problems.push(...new Set(problems.map((refusal) => localiseRefusal(refusal, { name }).message)));
    if (wasUnreadable) this.plan.notices.push(t("transfer.wasUnreadable", { name }));
  }

  /**
   * Compares a file's story with a document's, or with none if the document is yet to be created. It adds the preview
   * lines to the plan, and returns what to write and the records as they will then be.
   */
  #compare(
    doc: AffinityDocument | null,
    name: string,
    fileStory: Story,
    isWanted: (path: RecordPath, value: unknown) => boolean = () => true,
  ): Import & { after: Records } {
    const key = doc ? keyOf(doc) : "";
    const story = rekeyStory(fileStory, this.#localKey);
    const isWorthWriting = (path: RecordPath): boolean =>
      (subjectOf(path) !== key || isFactionKey(key)) && isWanted(path, story.records[path]?.value);
    const values = Object.fromEntries(Object.entries(valuesOf(story)).filter(([path]) => isWorthWriting(path)));
    const subjects = new Set(Object.keys(values).map(subjectOf));
    const loaded =
      doc &&
      loadDocument(
        doc,
        [...subjects].filter((subject) => subject !== null),
        Object.keys(values),
      );
    if (loaded) requireReadable(loaded, [...subjects]);
    if (doc) this.covered.set(doc, subjects);
    const records = loaded?.records ?? { own: {}, actorValues: null };
    const log = doc && new Log(doc);
    const adopt = planAdoption(log, story, isWorthWriting);
    const isKnownHere = (path: RecordPath): boolean =>
      standsForEntry(path) ? log?.entry(keysIn(path).at(-1) ?? "") != null : log?.latestIdOn(path) != null;
    const differing = recordsToWrite(records, values, isKnownHere);

    const baseActor = doc && tokenOf(doc)?.baseActor;
    // A token inherits from its actor as the import will have left it.
    const actorValuesAfter = records.actorValues && {
      ...records.actorValues,
      ...(baseActor && this.#valuesAfter.get(baseActor)),
    };
    const after = withPut({ ...records, actorValues: actorValuesAfter }, differing);
    const holder = loaded?.state ?? { key, npc: true };
    const snapshot = { records: after, context: this.#after };
    const written = Object.fromEntries(
      Object.entries(differing).filter(([path]) => !isDropStored(path, holder, records, snapshot)),
    );
    const put = Object.fromEntries(Object.entries(written).filter(([path]) => !(path in adopt.records)));
    if (doc) this.#valuesAfter.set(doc, effectiveValues(after));
    const lines = previewLines({
      name,
      holder,
      before: { records, context: this.#before },
      after: snapshot,
      put: written,
      addedIds: new Set(adopt.entries.map(({ id }) => id)),
      nameAt: (subject) => this.#nameAt(subject),
    });
    for (const line of lines) this.plan.changes.push(line);
    return { put, adopt, after };
  }

  /** Gives the last known names of the subjects in one document who are not in this world. */
  #namesFor({ story }: ParsedDocument): Record<string, string> {
    const { names, gone } = this.#file;
    const subjects = Object.keys(story.records).flatMap((path) => subjectOf(path) ?? []);
    return Object.fromEntries(
      subjects.flatMap((key) => {
        const name = personAt(this.#localKey(key)) ? undefined : (names[key] ?? gone[key]);
        return name ? [[key, name]] : [];
      }),
    );
  }

  #nameAt(key: string): string {
    const { names, gone, factions: fileFactions } = this.#file;
    const faction = fileFactions[factionIdIn(key)];
    return nameAt(
      key,
      this.#newActors.get(key)?.name ?? names[key] ?? gone[key] ?? (faction && factionNameIn(faction)),
    );
  }

  /** Plans someone whose records are to be in the archive, since they were there or do not exist in this world. */
  #planArchived(key: string, parsed: ParsedDocument = emptyDocument()): void {
    const about = aboutInFile(this.#file, key);
    const archived = archivedAt(key);
    const actor = about.actor && this.#localKey(about.actor);
    // Someone whom an Undo has deleted is awaited again.
    const here = archived && aboutArchived(archived);
    if (!here) this.plan.archived.push({ key, about: { ...about, ...(actor && { actor }) } });
    else if (here.why === "undone") this.plan.archived.push({ key, about: { ...here, why: about.why } });
    this.#reportDamage(about.name, parsed);
    const name = t("transfer.inArchive", { name: about.name });
    const { after, ...job } = this.#compare(archived, name, parsed.story);
    if (!changesNothing(job)) this.plan.jobs.push({ doc: key, ...job, names: this.#namesFor(parsed) });
  }

  #orProblem(work: () => void): void {
    orProblem(work, ({ message }) => this.plan.problems.push(message));
  }

  planFactions(): void {
    const all = Object.entries(this.#file.factions);
    const listed = Object.fromEntries(all.filter(([, { story }]) => story.records[LISTED.path()]?.value));
    this.#factionIds = matchFactions(listed);
    const names = factionNames(listed, this.#factionIds);
    for (const [fileId, parsed] of all) {
      const id = this.#factionIds.get(fileId) ?? fileId;
      const name = names.get(fileId) ?? (factionNameIn(parsed) || t("factions.title"));
      const isArchivedInFile = factionKey(fileId) in this.#file.about && !game.journal.has(id);
      if (isArchivedInFile) {
        this.#orProblem(() => this.#planArchived(factionKey(id), parsed));
        continue;
      }
      this.#reportDamage(name, parsed);
      // A faction that was deleted is brought for its history, and does not delete one that is here.
      const isWanted = fileId in listed || (!game.journal.has(id) && parsed.story.entries.length > 0);
      if (isWanted) this.#orProblem(() => this.#planFaction(id, name, parsed.story));
    }
  }

  /** Plans one faction. The file's faction replaces the one here, so a degree that the file lacks is unset. */
  #planFaction(id: string, name: string, story: Story): void {
    const existing = factions().find((faction) => faction.id === id);
    const subjectsInFile = new Set(Object.keys(story.records).map((path) => this.#localKey(subjectOf(path) ?? "")));
    const unset = Object.keys(existing?.degrees ?? {})
      .filter((subject) => !subjectsInFile.has(subject))
      .map((subject) => [attitudePath(subject), { value: null, last: null }] as const);
    const namePath = FACTION_NAME.path();
    const records = {
      ...Object.fromEntries(unset),
      ...story.records,
      [namePath]: { value: name, last: story.records[namePath]?.last ?? null },
    };
    const here = factionJournal(id) ?? archivedAt(factionKey(id));
    const { after, ...job } = this.#compare(here, t("transfer.faction", { name }), { ...story, records });
    if (!changesNothing(job)) this.plan.factions.push({ id, name, ...job });
    const imported = factionOf(id, name, after);
    const others = this.#after.factions.filter((faction) => faction.id !== id);
    this.#after = { ...this.#after, factions: imported ? [...others, imported] : others };
  }

  /** Plans the world journal. A delayed effect that this world has already had is left as it is, whatever became of it. */
  planWorld(): void {
    const journal = findWorldJournal() ?? null;
    const { story } = this.#file.world;
    const name = t("common.ownJournal");
    this.#reportDamage(name, this.#file.world);
    for (const [path, value] of Object.entries(valuesOf(story))) {
      const [id = ""] = keysIn(path);
      if (kindAt(path) !== DELAYED_EFFECTS || !value || story.records[RESOLVED_EFFECTS.path(id)]?.value) continue;
      const { text } = value as StoredDelayedEffect;
      if (journal && new Log(journal).latestIdOn(RESOLVED_EFFECTS.path(id)))
        this.plan.notices.push(t("transfer.wordHeard", { text }));
      else if (!journal || !new Log(journal).latestIdOn(path))
        this.plan.changes.push({ text: t("transfer.word", { text }) });
    }
    // The settings have been planned and checked already, so a setting's record comes only with the value that it will have.
    const isWanted = (path: RecordPath, value: unknown): boolean => {
      const settingName = keysIn(path)[0] as SettingName;
      return (
        kindAt(path) !== SETTINGS ||
        (WORLD_SETTINGS.includes(settingName as never) &&
          dequal(value, this.plan.settings[settingName] ?? setting(settingName)))
      );
    };
    const { after, ...job } = this.#compare(journal, name, story, isWanted);
    this.plan.world = changesNothing(job) ? {} : job;
  }

  /** Plans what users keep, which names people and factions by their keys in this world. */
  planUsers(): void {
    planNotes(this.plan, this.#file, this.#localKey);
    planArrangements(this.plan, this.#file, this.#localKey);
  }

  /**
   * Tells whether a record may be restored on a guest. An attempt that has been undone here may not: its card may have
   * been given to another guest or rolled again since, and the roll would then count twice.
   */
  #mayRestoreOn(guest: AffinityDocument, path: RecordPath, value: unknown): boolean {
    const attempt = kindAt(path) === INFLUENCE_EVENTS && (value as InfluenceEvent | null)?.attempt;
    if (!attempt || !new Log(guest).ownEntry(attempt.change)?.undone) return true;
    const notice = t("transfer.attemptUndone", { name: nameOf(guest), attempt: attemptText(attempt) });
    if (!this.plan.notices.includes(notice)) this.plan.notices.push(notice);
    return false;
  }

  /** Plans the actors and then the tokens, whose degrees depend on their actors'. */
  planPeople(): void {
    const { people, names, gone } = this.#file;
    const keys = [...new Set([...Object.keys(names), ...Object.keys(people)])];
    const byLocalKey = [...groupBy(keys, this.#localKey)];
    for (const [key, fileKeys] of byLocalKey.sort(([a], [b]) => Number(isTokenKey(a)) - Number(isTokenKey(b)))) {
      const [fileKey = key] = fileKeys;
      // Several people in the file may have been merged into one since. What that one had themselves comes last, and wins.
      const inOrder = fileKeys.toSorted((a, b) => Number(a === key) - Number(b === key));
      const parsed = joinDocuments(inOrder.flatMap((each) => people[each] ?? []));
      const person = personAt(key);
      const actor = this.#newActors.get(key);
      this.#orProblem(() => {
        if (person) {
          this.#reportDamage(nameOf(person), parsed);
          const { after, ...job } = this.#compare(person, nameOf(person), parsed.story, (path, value) =>
            this.#mayRestoreOn(person, path, value),
          );
          if (!changesNothing(job)) this.plan.jobs.push({ doc: person, ...job, names: this.#namesFor(parsed) });
        } else if (actor) {
          this.#reportDamage(actor.name, parsed);
          this.plan.changes.push({ text: t("transfer.newNpc", { name: actor.name }) });
          const { after, ...job } = this.#compare(archivedAt(key), actor.name, parsed.story);
          this.plan.newActors.push({
            actor: { ...actor, img: this.#file.about[fileKey]?.img ?? undefined },
            ...job,
            names: this.#namesFor(parsed),
          });
        } else if (fileKey in names || fileKey in gone) this.#planArchived(key, parsed);
        else this.plan.problems.push(t("refusal.unknownActor", { name: fileKey }));
      });
    }
  }
}

export function planJson(text: string, create: boolean): ImportPlan {
  const file = parseBackup(text);
  const planner = new Planner(file, create);
  planner.planFactions();
  planner.planPeople();
  planner.planWorld();
  planner.planUsers();
  const { plan, covered } = planner;
  if (file.isRuleSet) return plan;

  const untouched = peopleWithData().flatMap((person) =>
    storedSubjects(person)
      .filter((subject) => hasOwnRelation(person, subject) && !covered.get(person)?.has(subject))
      .map((subject) => t("common.toward", { name: nameOf(person), subject: nameAt(subject) })),
  );
  if (untouched.length > 0) plan.notices.push(t("transfer.kept", { relations: shortListText(untouched) }));
  const { worldTime } = game.time;
  if (file.worldTime !== worldTime)
    plan.notices.push(t("transfer.clock", { then: dateOf(file.worldTime), now: dateOf(worldTime) }));
  return plan;
}
