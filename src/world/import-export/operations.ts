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
import { exportCsv } from "./csv-export.ts";
import { isExportedGrid, planCsv, startsAsExport } from "./csv-import.ts";
import { exportJson } from "./json-export.ts";
import { planJson } from "./json-import.ts";
import { actorDataFor } from "./new-documents.ts";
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
  await keepLossesNow();
  await upgradeWorld();
  await reviewArchive();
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

export interface ImportOptions {
  skipBadRows?: boolean;
  create?: boolean;
}

/** Plans and applies an import, for the API. It refuses a file with any problem, unless `skipBadRows` is set. */
export async function importData(text: unknown, { skipBadRows, create }: ImportOptions): Promise<ImportResult> {
  requireGm();
  await keepLossesNow();
  await upgradeWorld();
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
