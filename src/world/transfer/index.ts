// Data in and out. Loaded when it is first used.
import { peek } from "../../host/module.ts";
import { saveSetting, setting, type Settings } from "../../host/settings.ts";
import { someSentences, t } from "../../host/text.ts";
import { oneOf } from "../../rules/limits.ts";
import { type BulkResult, commitAll, failureLines, type Progress, undoAll } from "../changes/bulk.ts";
import { newChangeId, requireGm } from "../changes/commit.ts";
import { readFactions } from "../storage/factions.ts";
import { changeFactions } from "../factions/edits.ts";
import { exportCsv, planCsv } from "./csv.ts";
import { exportJson } from "./json-export.ts";
import { planJson } from "./json-import.ts";
import { badImport, type ImportPlan } from "./plan.ts";

const MOST_BYTES = 10 * 1024 * 1024;

export function requireImportSize({ size }: Blob): void {
  if (size > MOST_BYTES) throw badImport(t("transfer.tooBig"));
}

export function exportData(format: unknown): string {
  requireGm();
  return oneOf("format", ["json", "csv"], format) === "json" ? exportJson() : exportCsv();
}

export function planImport(text: unknown): ImportPlan {
  requireGm();
  if (typeof text !== "string" || !text.trim()) throw badImport(t("transfer.notText"));
  requireImportSize(new Blob([text]));
  if (/^\s*(\{\s*["}]|\[\s*[[{\]])/.test(text)) return planJson(text.trim());
  return planCsv(text.replace(/^\uFEFF/, ""));
}

export interface Imported extends BulkResult {
  undo(progress?: Progress): Promise<string[]>;
}

async function saveSettings(settings: Partial<Settings>): Promise<void> {
  for (const [name, value] of Object.entries(settings)) await saveSetting(name as keyof Settings, value);
}

/** Carries a plan out as one change. Actors go before their tokens, which are compared with them. */
export async function applyImport({ jobs, factions, settings }: ImportPlan, progress?: Progress): Promise<Imported> {
  const id = newChangeId();
  const oldSettings = Object.fromEntries(Object.keys(settings).map((name) => [name, setting(name as keyof Settings)]));
  const isReplaced = ({ id }: { id: string }): boolean => factions.some((faction) => faction.id === id);
  if (factions.length > 0) await changeFactions((all) => [...all.filter((old) => !isReplaced(old)), ...factions], id);
  await saveSettings(settings);
  const actors = await commitAll(
    jobs.filter(({ person }) => !person.isToken),
    progress,
    id,
  );
  const tokens = await commitAll(
    jobs.filter(({ person }) => person.isToken),
    progress,
    id,
  );
  const changed = [...actors.changed, ...tokens.changed];

  async function undo(progress?: Progress): Promise<string[]> {
    const overtaken = factions.length > 0 && peek(readFactions(), "undo", "id") !== id;
    const skipped = await undoAll(id, changed, progress);
    if (overtaken) skipped.push(t("factions.title"));
    await saveSettings(oldSettings);
    return skipped;
  }
  return { id, changed, failed: [...actors.failed, ...tokens.failed], undo };
}

export async function importData(
  text: unknown,
  skipBadRows: boolean,
): Promise<{ changed: number; skipped: string[]; failed: string[] }> {
  const plan = planImport(text);
  if (plan.problems.length > 0 && !skipBadRows) throw badImport(someSentences(plan.problems));
  const result = await applyImport(plan);
  return { changed: result.changed.length, skipped: plan.problems, failed: failureLines(result) };
}
