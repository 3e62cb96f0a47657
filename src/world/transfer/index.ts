// Data in and out. Loaded when it is first used.
import { someSentences, t } from "../../host/text.ts";
import { oneOf } from "../../rules/limits.ts";
import { settingPath } from "../../rules/log/records.ts";
import { type BulkResult, commitInTurns, type Job, type Progress } from "../changes/bulk.ts";
import { requireGm } from "../changes/permission.ts";
import { queued } from "../changes/queue.ts";
import { requireFaction } from "../factions/factions.ts";
import { keepVersions } from "../rule-sets/choose.ts";
import { upgradeFactions } from "../storage/factions.ts";
import { isActor, tokenOf } from "../storage/flags.ts";
import { blankFaction, makeJournals, ownJournal } from "../storage/journal.ts";
import { writeNotes } from "../storage/notes.ts";
import { exportCsv, planCsv } from "./csv.ts";
import { exportJson } from "./json-export.ts";
import { planJson } from "./json-import.ts";
import { badImport, type ImportPlan } from "./plan.ts";

const MOST_MEGABYTES = 200;

export function requireImportSize({ size }: Blob): void {
  if (size > MOST_MEGABYTES * 1024 * 1024) throw badImport(t("transfer.tooBig", { limit: MOST_MEGABYTES }));
}

export async function exportData(format: unknown): Promise<string> {
  requireGm();
  await queued("factions", upgradeFactions);
  return oneOf("format", ["json", "csv"], format) === "json" ? exportJson() : exportCsv();
}

export function planImport(text: unknown): ImportPlan {
  requireGm();
  if (typeof text !== "string" || !text.trim()) throw badImport(t("transfer.notText"));
  requireImportSize(new Blob([text]));
  if (/^\s*(\{\s*["}]|\[\s*[[{\]])/.test(text)) return planJson(text.trim());
  return planCsv(text.replace(/^\uFEFF/, ""));
}

/** Carries a plan out as one change. Factions go before their members, and actors before their tokens. */
export async function applyImport(
  { jobs, factions, settings, word, ruleSets, notes }: ImportPlan,
  progress?: Progress,
): Promise<BulkResult> {
  await queued("factions", async () => {
    await upgradeFactions();
    await makeJournals(factions.map(({ id, name }) => blankFaction(id, name)));
  });
  await keepVersions(ruleSets);
  for (const { user, added } of notes) await writeNotes(user, added);
  const first: Job[] = factions.map(({ id, put }) => ({ keeper: requireFaction(id), put }));
  const put = {
    ...word,
    ...Object.fromEntries(Object.entries(settings).map(([name, value]) => [settingPath(name), { value }])),
  };
  if (Object.keys(put).length > 0) first.push({ keeper: await ownJournal(), put });
  const turns = [first, jobs.filter(({ keeper }) => !tokenOf(keeper)), jobs.filter(({ keeper }) => tokenOf(keeper))];
  return commitInTurns(turns, { cause: "import", wide: true, progress });
}

export interface Imported {
  /** The change's id, if there was one. */
  id?: string;
  /** A count of actors. */
  changed: number;
  skipped: string[];
  failed: string[];
}

export async function importData(text: unknown, skipBadRows: boolean): Promise<Imported> {
  const plan = planImport(text);
  if (plan.problems.length > 0 && !skipBadRows) throw badImport(someSentences(plan.problems));
  const { id, changed, problems } = await applyImport(plan);
  return {
    ...(changed.length > 0 && { id }),
    changed: changed.filter(isActor).length,
    skipped: plan.problems,
    failed: problems,
  };
}
