// The entry points of import and export. An import is first planned, which writes nothing, and then applied.
import { joinFirstSentences, t } from "../../host/text.ts";
import { requireOneOf } from "../../rules/basics/limits.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import { keepLossesNow, reviewArchive } from "../../store/archive/watch.ts";
import { type BulkJob, type BulkResult, commitInTurns } from "../../store/commit/bulk.ts";
import { requireGm } from "../../store/commit/permission.ts";
import type { CommitJob, Progress } from "../../store/commit/turns.ts";
import { isActor, keyOf } from "../../store/flags/documents.ts";
import { blankFaction, ensureWorldJournal } from "../../store/records/journals.ts";
import { factionKey, isTokenKey, keyOfUuid } from "../../store/schemas/keys.ts";
import { makeOldFactionJournals, upgradeWorld } from "../../store/upgrade/upgrade.ts";
import { writeNotes } from "../knowledge/note-data.ts";
import { saveRuleSetVersions } from "../rule-sets/choose.ts";
import { SETTINGS } from "../rule-sets/record-kinds.ts";
import { samePeople } from "../same-person/merge.ts";
import { addArrangements } from "../web/arrangements.ts";
import { choicesIn, filesIn, type ImportOptions, requireColumnsFound } from "./import-options.ts";
import { exportJson } from "./json-export.ts";
import { planJson } from "./json-import.ts";
import { actorDataFor } from "./new-documents.ts";
import type { ImportPlan } from "./plan.ts";
import type { Choices } from "./reading/choices.ts";
import { Directory } from "./reading/directory.ts";
import type { TextFile } from "./reading/entry.ts";
import { requireFewRows, requireSizes } from "./reading/limits.ts";
import { badImport } from "./reading/refusal.ts";
import { isJson } from "./reading/own-exports.ts";
import { type Reading, readingOf } from "./reading/reading.ts";
import { type Source, sourcesOf } from "./reading/sources.ts";
import { exportCastNotes, exportCastTable, exportGrid } from "./table-exports.ts";
import { type PlanOptions, planTables } from "./table-import.ts";

/** What each format of an export gives. */
export interface Exports {
  json: string;
  /** The grid of attitudes. */
  csv: string;
  /** The cast, with dossiers and facts. */
  table: string;
  notes: TextFile[];
}

const EXPORTERS: { [Format in keyof Exports]: () => Exports[Format] } = {
  json: exportJson,
  csv: exportGrid,
  table: exportCastTable,
  notes: exportCastNotes,
};

export async function exportData<Format extends keyof Exports>(format: Format): Promise<Exports[Format]> {
  requireGm();
  await keepLossesNow();
  await upgradeWorld();
  await reviewArchive();
  return EXPORTERS[requireOneOf("format", Object.keys(EXPORTERS), format) as Format]();
}

export interface PlannedImport {
  plan: ImportPlan;
  /** How each table was read. A backup has none. */
  readings: Reading[];
}

/** Plans the import of a backup, or of any number of tables, lists and notes. */
export function planImport(
  given: readonly TextFile[],
  choicesFor: (source: Source) => Choices,
  options: PlanOptions,
): PlannedImport {
  requireGm();
  const files = given.map((file) => ({ ...file, text: file.text.replace(/^\uFEFF/, "") }));
  requireSizes(files.map(({ text }) => text));
  // In a folder of notes, an empty one still names someone.
  if (files.length === 1 && !files[0]?.text.trim() && !files[0]?.page) throw badImport(t("transfer.notText"));
  const backup = files.find(({ text }) => isJson(text));
  if (backup && files.length > 1) throw badImport(t("transfer.backupAlone", { name: backup.name }));
  if (backup) return { plan: planJson(backup.text.trim(), options.create), readings: [] };
  const directory = new Directory();
  const readings = sourcesOf(files, directory).map((source) => readingOf(source, choicesFor(source), directory));
  requireFewRows(readings.reduce((count, { source, rows }) => count + (source.isOwn ? 0 : rows.length), 0));
  return { plan: planTables(readings, directory, options), readings };
}

/** Gives the job for the world journal, if the plan has anything for it. It makes the journal if need be. */
async function worldJobs({ world: { put, adopt }, settings }: ImportPlan): Promise<CommitJob[]> {
  const changed = Object.entries(settings).filter(([name]) => !adopt?.records[SETTINGS.path(name)]);
  const all = { ...put, ...Object.fromEntries(changed.map(([name, value]) => [SETTINGS.path(name), { value }])) };
  return Object.keys(all).length > 0 || adopt ? [{ doc: await ensureWorldJournal(), put: all, adopt }] : [];
}

/** Merges those who have waited in the archive with their namesakes. That is one change, after the import's own. */
async function withMerges(imported: BulkResult, { merges }: ImportPlan, progress?: Progress): Promise<BulkResult> {
  if (imported.isUnfinished || merges.size === 0) return imported;
  const merged = await samePeople(merges, progress);
  return {
    ...(imported.changed.length > 0 ? imported : merged),
    changed: [...new Set([...imported.changed, ...merged.changed])],
    problems: [...imported.problems, ...merged.problems],
  };
}

/** Carries out a plan as one change. Factions are written before their members, and actors before their tokens. */
export async function applyImport(plan: ImportPlan, progress?: Progress): Promise<BulkResult> {
  const { cause, factions, newActors, archived } = plan;
  await keepLossesNow();
  await makeOldFactionJournals();
  await saveRuleSetVersions(plan.ruleSets);
  for (const { user, added } of plan.notes) await writeNotes(user, added);
  for (const { user, added } of plan.arrangements) await addArrangements(user, added);

  const factionJobs = factions.map(({ id, name, ...job }) => ({
    ...job,
    doc: factionKey(id),
    isNew: plan.create && !game.journal.has(id),
  }));
  const jobs: BulkJob[] = [
    ...newActors.map(({ actor, ...job }) => ({ ...job, doc: keyOfUuid(`Actor.${actor.id}`), isNew: true })),
    ...plan.jobs,
  ];
  const isForToken = ({ doc }: BulkJob): boolean => isTokenKey(typeof doc === "string" ? doc : keyOf(doc));
  const turns = [
    [...factionJobs, ...(await worldJobs(plan))],
    jobs.filter((job) => !isForToken(job)),
    jobs.filter(isForToken),
  ];
  // Foundry would replace an actor whose id is taken, as happens when another GM has just imported the same file.
  const taken = newActors.find(({ actor }) => game.actors.has(actor.id));
  if (taken) throw new Refusal("cancelled", { name: taken.actor.name });
  const journals = factions.filter(({ id }) => !game.journal.has(id)).map(({ id, name }) => blankFaction(id, name));
  const actors = newActors.map(({ actor }) => actorDataFor(actor));
  const create = journals.length + actors.length + archived.length > 0 ? { journals, actors, archived } : undefined;
  return withMerges(await commitInTurns(turns, { cause, multiDocument: true, create, progress }), plan, progress);
}

export interface ImportResult {
  /** The change's id, if there was one. */
  id?: string;
  /** How many actors were changed. */
  changed: number;
  skipped: string[];
  failed: string[];
}

/** Plans and applies an import, for the API. It refuses a file with any problem, unless `skipBadRows` is set. */
export async function importData(input: unknown, options: ImportOptions): Promise<ImportResult> {
  requireGm();
  await keepLossesNow();
  await upgradeWorld();
  const { skipBadRows, create } = options;
  const { plan, readings } = planImport(filesIn(input), () => choicesIn(options), {
    create: Boolean(create),
    canAsk: false,
  });
  requireColumnsFound(options, readings);
  if (plan.problems.length > 0 && !skipBadRows) throw badImport(joinFirstSentences(plan.problems));
  const { id, changed, problems } = await applyImport(plan);
  return {
    ...(changed.length > 0 && { id }),
    changed: changed.filter(isActor).length,
    skipped: plan.problems,
    failed: problems,
  };
}
