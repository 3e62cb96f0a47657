// Changes to many people at once, and Undo, which may span them.
import { peek } from "../../host/module.ts";
import { notify, reasonOf, someOf, someSentences, t } from "../../host/text.ts";
import type { Command } from "../../rules/reduce.ts";
import { Refusal } from "../../rules/refusal.ts";
import { isLatest, overtakenOn } from "../../rules/undo.ts";
import { commit, type CommitOptions, newChangeId, queued, commitNow, requireGm, write } from "./commit.ts";
import { readFactions } from "../storage/factions.ts";
import { undoFactions } from "../factions/edits.ts";
import { ownFlags } from "../storage/flags.ts";
import { holders, keyOf, nameAt, nameOf, type Person } from "../people/people.ts";
import { orThrow, SavedSchema, unwrap } from "../storage/schemas.ts";
import { isOwnRecord, load } from "../storage/store.ts";

export interface Job extends Pick<CommitOptions, "extra" | "names"> {
  person: Person;
  commands: Command[];
}

export interface BulkResult {
  id: string;
  changed: Person[];
  failed: { person: Person; error: unknown }[];
}

export type Progress = (done: number, total: number) => void;

const WRITES_AT_ONCE = 8;

async function forEachAtOnce<T>(
  items: readonly T[],
  work: (item: T) => Promise<void>,
  progress?: Progress,
): Promise<void> {
  const waiting = items.values();
  let done = 0;
  const worker = async (): Promise<void> => {
    for (const item of waiting) {
      await work(item);
      progress?.(++done, items.length);
    }
  };
  await Promise.all(Array.from({ length: WRITES_AT_ONCE }, worker));
}

/** One change over many people. Those who fail are listed, and do not stop the others. */
export async function commitAll(jobs: readonly Job[], progress?: Progress, id = newChangeId()): Promise<BulkResult> {
  requireGm();
  const result: BulkResult = { id, changed: [], failed: [] };
  const run = async ({ person, commands, ...options }: Job): Promise<void> => {
    try {
      if ((await commit(person, commands, { ...options, id, bulk: true })).changed) result.changed.push(person);
    } catch (error) {
      result.failed.push({ person, error });
    }
  };
  await forEachAtOnce(jobs, run, progress);
  return result;
}

export const failureLines = ({ failed }: BulkResult): string[] =>
  failed.map(({ person, error }) => t("bulk.failure", { name: nameOf(person), reason: reasonOf(error) }));

export function reportFailures(result: BulkResult): void {
  if (result.failed.length > 0) notify("error", t("bulk.failed", { failures: someSentences(failureLines(result)) }));
}

/** Whether a person's raw records bear a bulk change that was made on them, not on someone they were copied from. */
function tookPartIn(person: Person, id: string): boolean {
  const flags = ownFlags(person);
  if (peek(flags, "saved", 0, "id") === id) return true;
  return [peek(flags, "profile"), ...Object.values(peek(flags, "relations") ?? {})].some((record) => {
    if (peek(record, 0, "undo", "id") === id) return peek(record, 0, "undo", "bulk") === keyOf(person);
    const history = peek(record, 0, "history");
    return Array.isArray(history) && history.some((line) => peek(line, 0) === id);
  });
}

/** If this change saved a token to its actor, gives the token its records back, where it has none of its own since. */
async function unsave(token: Person, id: string): Promise<boolean> {
  const raw = peek(ownFlags(token), "saved");
  const saved = peek(raw, 0, "id") === id && orThrow(unwrap(SavedSchema, raw));
  if (!saved) return false;
  const free = saved.records.filter(([path]) => !isOwnRecord(token, ...path.split(".")));
  await write(token, { ...Object.fromEntries(free), saved: [] });
  return true;
}

/** Takes back a bulk change wherever it is still the latest. Resolves to a line for each part that it skipped. */
export async function undoAll(id: string, people?: readonly Person[], progress?: Progress): Promise<string[]> {
  requireGm();
  const skipped: string[] = [];
  const undoOn = async (person: Person): Promise<void> => {
    const name = nameOf(person);
    try {
      if (await unsave(person, id)) return;
      const { holder, names } = load(person);
      const overtaken = overtakenOn(holder, id);
      skipped.push(...overtaken.map((key) => t("common.toward", { name, subject: nameAt(key, names[key]) })));
      if (isLatest(holder, id)) await commitNow(person, [{ type: "undo", id }]);
      else if (overtaken.length === 0) skipped.push(name);
    } catch (error) {
      skipped.push(t("bulk.failure", { name, reason: reasonOf(error) }));
    }
  };
  const taking = people ?? holders().filter((person) => tookPartIn(person, id));
  await forEachAtOnce(taking, (person) => queued(keyOf(person), () => undoOn(person)), progress);
  if (peek(readFactions(), "undo", "id") === id) await undoFactions();
  if (skipped.length > 0) notify("warn", t("bulk.skipped", { names: someOf(skipped) }));
  return skipped;
}

/** Takes back a change that this person has a part in, on everything that it touched. */
export async function undoChange(person: Person, id: string): Promise<void> {
  const { holder } = load(person);
  const isBulk = [holder.profile, ...Object.values(holder.relations)].some(
    ({ undo }) => undo?.id === id && undo.bulk === holder.key,
  );
  if (isBulk && !person.pack) await undoAll(id);
  else await commit(person, [{ type: "undo", id }]);
}

/** Takes back the latest change to a relation, or with a null subject to the profile. */
export async function undoLatest(person: Person, subject: string | null): Promise<void> {
  requireGm();
  const { holder, unreadable } = await queued(keyOf(person), async () => load(person));
  const { undo } = (subject === null ? holder.profile : holder.relations[subject]) ?? {};
  if (!undo) throw unreadable[subject ?? ""] ?? new Refusal("nothingToUndo");
  await undoChange(person, undo.id);
}
