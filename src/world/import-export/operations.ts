// The entry points of import and export. An import is first planned, which writes nothing, and then applied.
import { enqueue } from "../../host/queue.ts";
import { joinFirstSentences, t } from "../../host/text.ts";
import { requireOneOf } from "../../rules/basics/limits.ts";
import { detailPath, settingPath } from "../../rules/log/records.ts";
import { type BulkResult, commitInTurns, type CommitJob, type Progress } from "../../store/commit/bulk.ts";
import { requireGm } from "../../store/commit/permission.ts";
import { isActor, tokenOf } from "../../store/flags/documents.ts";
import { upgradeFactions } from "../../store/records/factions.ts";
import { blankFaction, createJournals, ensureWorldJournal } from "../../store/records/journals.ts";
import { currentHashPath } from "../../store/undo/creation-hash.ts";
import { hasActorType } from "../../systems/generic.ts";
import { requireFaction } from "../factions/find.ts";
import { writeNotes } from "../knowledge/note-data.ts";
import { isNpc } from "../people/roles.ts";
import { saveRuleSetVersions } from "../rule-sets/choose.ts";
import { createActors } from "./create-actors.ts";
import { exportCsv } from "./csv-export.ts";
import { isExportedGrid, planCsv, startsAsExport } from "./csv-import.ts";
import { exportJson } from "./json-export.ts";
import { planJson } from "./json-import.ts";
import { badImport, type ImportPlan } from "./plan.ts";

const MEGABYTE = 1024 * 1024;
const MAX_MEGABYTES = 200;
const MAX_TABLE_MEGABYTES = 5;
/** So many bytes of a file show whether it may be one of the module's exports. */
const OPENING_BYTES = 4096;

export function requireImportSize({ size }: Pick<Blob, "size">): void {
  if (size > MAX_MEGABYTES * MEGABYTE) throw badImport(t("transfer.tooBig", { limit: MAX_MEGABYTES }));
}

function requireTableSize({ size }: Pick<Blob, "size">): void {
  if (size > MAX_TABLE_MEGABYTES * MEGABYTE) throw badImport(t("transfer.tableTooBig", { limit: MAX_TABLE_MEGABYTES }));
}

/** Refuses a text that is too large for its kind. JSON and the module's own CSV export have the larger limit. */
export function requireTextSize(text: string): void {
  const requireSize = isJson(text) || isExportedGrid(text) ? requireImportSize : requireTableSize;
  // A character takes at least a byte, so a text that is far too long is refused without being encoded.
  requireSize({ size: text.length });
  requireSize(new Blob([text]));
}

/** Refuses a file that its size and its opening show to be too large, so that the rest need not be read. */
export async function requireFileSize(file: Blob): Promise<void> {
  const opening = await file.slice(0, OPENING_BYTES).text();
  if (isJson(opening) || startsAsExport(opening)) requireImportSize(file);
  else requireTableSize(file);
}

export async function exportData(format: unknown): Promise<string> {
  requireGm();
  await enqueue("factions", upgradeFactions);
  return requireOneOf("format", ["json", "csv"], format) === "json" ? exportJson() : exportCsv();
}

/** Tells JSON from a table by how the text starts, so that broken JSON is still reported as JSON. */
const isJson = (text: string): boolean => /^\s*(\{\s*["}]|\[\s*(?:\[\s*["\d[]|[{\]]\s*(?:["}]|$)))/.test(text);

/** Plans the import of a JSON export, a table or a list. With `create`, missing NPCs and factions are to be created. */
export function planImport(text: unknown, create: boolean): ImportPlan {
  requireGm();
  if (typeof text !== "string" || !text.trim()) throw badImport(t("transfer.notText"));
  requireTextSize(text);
  return isJson(text) ? planJson(text.trim(), create) : planCsv(text.replace(/^\uFEFF/, ""), create);
}

/** Plans an import that creates whoever is missing. A table or a list is logged as adding people, not as an import. */
export function planPeople(text: string): ImportPlan {
  const plan = planImport(text, true);
  return isJson(text) ? plan : { ...plan, cause: "peopleAdded" };
}

/** Adds to a new document's first job the mark that tells Undo to delete the document. */
const withCreationMark = (job: CommitJob): CommitJob => ({
  ...job,
  put: { ...job.put, [currentHashPath(job.doc)]: { value: true } },
});

/** Creates a plan's new actors, and gives the jobs that write their first records. */
async function createPlannedActors({ newActors }: ImportPlan): Promise<CommitJob[]> {
  await createActors(newActors.map(({ actor }) => actor));
  return newActors.map(({ actor, put, ...job }) => {
    const doc = game.actors.get(actor.id, { strict: true });
    const isNpcByType = hasActorType("npc") && isNpc(doc);
    const npcMark = isNpcByType ? {} : { [detailPath("npc")]: { value: true } };
    return withCreationMark({ ...job, doc, put: { ...put, ...npcMark } });
  });
}

/** Carries out a plan as one change. Factions are written before their members, and actors before their tokens. */
export async function applyImport(plan: ImportPlan, progress?: Progress): Promise<BulkResult> {
  const { cause, create, factions, settings, delayedEffects, ruleSets, notes } = plan;
  const newFactions = new Set(factions.filter(({ id }) => create && !game.journal.has(id)));
  await enqueue("factions", async () => {
    await upgradeFactions();
    await createJournals(factions.map(({ id, name }) => blankFaction(id, name)));
  });
  await saveRuleSetVersions(ruleSets);
  for (const { user, added } of notes) await writeNotes(user, added);
  const journalJobs = factions.map((faction): CommitJob => {
    const job = { doc: requireFaction(faction.id), put: faction.put };
    return newFactions.has(faction) ? withCreationMark(job) : job;
  });
  const put = {
    ...delayedEffects,
    ...Object.fromEntries(Object.entries(settings).map(([name, value]) => [settingPath(name), { value }])),
  };
  if (Object.keys(put).length > 0) journalJobs.push({ doc: await ensureWorldJournal(), put });
  // Actors are created last, so that no failure above can leave behind actors that have no Undo.
  const newActors = await createPlannedActors(plan).catch(async (error: unknown) => {
    // Report the first failure, and ignore one in tidying up: a blank journal entry that stays is not a faction.
    await JournalEntry.deleteDocuments([...newFactions].map(({ id }) => id)).catch(() => null);
    throw error;
  });
  const jobs = [...newActors, ...plan.jobs];
  const turns = [journalJobs, jobs.filter(({ doc }) => !tokenOf(doc)), jobs.filter(({ doc }) => tokenOf(doc))];
  return commitInTurns(turns, { cause, multiDocument: true, progress });
}

export interface ImportResult {
  /** The change's id, if there was one. */
  id?: string;
  /** How many actors were changed. */
  changed: number;
  skipped: string[];
  failed: string[];
}

export interface ImportOptions {
  skipBadRows?: boolean;
  create?: boolean;
}

/** Plans and applies an import, for the API. It refuses a file with any problem, unless `skipBadRows` is set. */
export async function importData(text: unknown, { skipBadRows, create }: ImportOptions): Promise<ImportResult> {
  const plan = planImport(text, Boolean(create));
  if (plan.problems.length > 0 && !skipBadRows) throw badImport(joinFirstSentences(plan.problems));
  const { id, changed, problems } = await applyImport(plan);
  return {
    ...(changed.length > 0 && { id }),
    changed: changed.filter(isActor).length,
    skipped: plan.problems,
    failed: problems,
  };
}
