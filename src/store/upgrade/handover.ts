// Earlier releases kept masks and merges on players' characters, where a player could forge them. They now count only on
// the world journal. This copies the old ones there, with their entries, so that their Undo still works.
import { cached } from "../../host/caches.ts";
import { MODULE } from "../../host/module.ts";
import { runAndReport } from "../../host/notify.ts";
import { saveSetting, setting } from "../../host/settings.ts";
import { t } from "../../host/text.ts";
import { peek } from "../../host/unknown-values.ts";
import type { RecordPath } from "../../rules/log/records.ts";
import { features } from "../features.ts";
import { keyOf, type Person, WORLD_JOURNAL_ID } from "../flags/documents.ts";
import { keysAt, ownFlags, storedFlags } from "../flags/flags.ts";
import { Log } from "../log/log.ts";
import { holdsOldRecords, needsConverting } from "../migrations/convert.ts";
import { ensureWorldJournal, findWorldJournal } from "../records/journals.ts";
import { awaitWrite, type Patch, writeFlags } from "../records/write.ts";
import { factionKey } from "../schemas/keys.ts";
import type { RecordKind } from "../schemas/kinds.ts";
import { MERGES } from "../schemas/own-kinds.ts";
import { recordValue } from "../values.ts";

const MASKS = "known";

const leafAt = (flags: unknown, path: RecordPath): unknown => peek(flags, ...path.split("/"));

/**
 * Scores how far an actor's copy of a record can be trusted: the later it was changed, the higher. A copy that came
 * with a duplicated or imported actor may be stale, and scores lowest.
 */
function trustIn(actor: Person, path: RecordPath): number {
  const log = new Log(actor);
  const last = log.latestIdOn(path);
  return last === null ? 0 : (log.ownEntry(last)?.timestamp ?? -1);
}

/** Lists the paths that an actor has to hand over: its masks, and whom it was merged into, with or before them. */
const pathsOn = (actor: Person): RecordPath[] => [
  ...keysAt(ownFlags(actor), MASKS).map((key) => `${MASKS}/${key}`),
  ...keysAt(ownFlags(actor), MERGES.name)
    .filter((key) =>
      key === keyOf(actor) ? !features().isNpc(actor) || actor.hasPlayerOwner : peek(ownFlags(actor), MASKS, key),
    )
    .map((key) => MERGES.path(key)),
];

/** Finds, for each record to hand over, the actor who has the best copy. Masks were written to the whole party. */
function holdersAmong(actors: readonly Person[]): Map<RecordPath, Person> {
  const holders = new Map<RecordPath, Person>();
  for (const actor of actors) {
    for (const path of pathsOn(actor)) {
      const other = holders.get(path);
      if (!other || trustIn(actor, path) > trustIn(other, path)) holders.set(path, actor);
    }
  }
  return holders;
}

const holdersInWorld = cached(["people", "actorRecords"], () =>
  holdersAmong(game.actors.filter((actor) => needsConverting(storedFlags(actor)))),
);

/** Gives the value of a record on the world journal or, until a GM has opened an old world, on the actor who holds it. */
export function gmsValue<Value>(kind: RecordKind<Value>, key: string): Value | null {
  const holder = setting("handedOver") ? null : holdersInWorld().get(kind.path(key));
  const doc = holder ?? findWorldJournal();
  return doc ? recordValue(doc, kind, key) : null;
}

/** Makes the flags that give the journal one record of an actor's, and its part of each entry on that record. */
function copyOf(actor: Person, path: RecordPath): Patch {
  const flags = ownFlags(actor);
  const journal = findWorldJournal();
  const onJournal = journal && ownFlags(journal);
  if (leafAt(onJournal, path) != null) return {};
  const patch: Patch = { [path.replaceAll("/", ".")]: leafAt(flags, path) };
  for (const id of keysAt(flags, "log")) {
    const { [path]: part, change, undone } = (peek(flags, "log", id) ?? {}) as Record<string, object[] | undefined>;
    if (!part) continue;
    patch[`log.${id}.${path}`] = part;
    if (peek(onJournal, "log", id)) continue;
    const isOwn = peek(change, 0, "on") === keyOf(actor);
    patch[`log.${id}.change`] = [{ ...change?.[0], wide: true, ...(isOwn && { on: factionKey(WORLD_JOURNAL_ID) }) }];
    if (undone) patch[`log.${id}.undone`] = undone;
  }
  return patch;
}

async function handOver(holders: ReadonlyMap<RecordPath, Person>): Promise<void> {
  const patch = Object.fromEntries([...holders].flatMap(([path, actor]) => Object.entries(copyOf(actor, path))));
  if (Object.keys(patch).length > 0) await writeFlags(await ensureWorldJournal(), patch);
}

/**
 * Hands over what a world's old actors hold. So that a player cannot forge an old record, it is done only on a GM's
 * first visit, or along with other old actors, which no player owns.
 */
export async function handOverIfDue(): Promise<void> {
  const isGmsAndOld = (actor: Person): boolean =>
    needsConverting(storedFlags(actor)) && !actor.hasPlayerOwner && holdsOldRecords(storedFlags(actor));
  if (!setting("handedOver") || game.actors.some(isGmsAndOld)) await handOver(holdersInWorld());
  if (!setting("handedOver")) await awaitWrite(t("common.title"), saveSetting("handedOver", true));
}

/** Hands over an actor's records if this user is a GM who has just written old ones to it, as an adventure's import does. */
export function handOverArrival(actor: Person, userId: string, written: object): void {
  if (game.user.isGM && userId === game.userId && !actor.pack && holdsOldRecords(peek(written, "flags", MODULE)))
    void runAndReport(() => handOver(holdersAmong([actor])));
}
