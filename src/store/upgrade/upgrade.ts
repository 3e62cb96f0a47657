// Stores documents of an earlier format in the current one, and stamps each. Nothing waits for this, since flags are
// converted as they are read. A run that is interrupted or doubled ends the same.
import { dequal } from "dequal";
import { MODULE } from "../../host/module.ts";
import { MANY_DOCUMENTS, runAndReport, withProgress } from "../../host/notify.ts";
import { enqueue } from "../../host/queue.ts";
import { saveSetting, setting } from "../../host/settings.ts";
import { t } from "../../host/text.ts";
import { peek } from "../../host/unknown-values.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import { isWorldActor } from "../commit/turns.ts";
import { features } from "../features.ts";
import { type AffinityDocument, allTokens, isActor, keyOf, liveDocumentAt } from "../flags/documents.ts";
import { ownFlags, storedDeltaFlags, storedFlags } from "../flags/flags.ts";
import { holdsOldRecords, needsConverting, STAMP } from "../migrations/convert.ts";
import { unreadableOn } from "../records/damage.ts";
import { createJournals, moduleJournals, remakeLostJournals } from "../records/journals.ts";
import { awaitWrite, type Patch, writeFlags, writeFlagsInOneUpdate } from "../records/write.ts";
import { leavesOf } from "../schemas/leaves.ts";
import { AS_UPGRADE, expectUpgrade, putBackOverwritten, watchForCrossedUpgrades } from "./crossed.ts";
import { handOverIfDue } from "./handover.ts";
import { journalsToMake } from "./implied.ts";

export { isUpgradeWrite } from "./crossed.ts";

const ACTORS_AT_ONCE = 100;

/** Takes a stamp off, so that a document is converted and upgraded again. */
const NO_STAMP = { format: [] };

const isOld = (stored: unknown): boolean => needsConverting(stored) && holdsOldRecords(stored);

/** Gives the flags that upgrade a document. There are none if any of it cannot be read: that is left as it is. */
function upgradeFor(doc: AffinityDocument): Patch {
  const stored = storedFlags(doc);
  const converted = ownFlags(doc);
  if (!needsConverting(stored) || Object.keys(unreadableOn(doc, "damagedData", "newerData")).length > 0) return {};
  const changed = Object.entries(leavesOf(converted)).filter(
    ([path, leaf]) => !dequal(leaf, peek(stored, ...path.split("."))),
  );
  return { ...Object.fromEntries(changed), ...STAMP };
}

/** Stores some documents' upgrades, and resolves once whatever they have overwritten is back. */
async function upgradeTogether(docs: readonly AffinityDocument[]): Promise<void> {
  const write = async (): Promise<void> => {
    docs.forEach(expectUpgrade);
    const patches = docs
      .map((doc) => [doc, upgradeFor(doc)] as const)
      .filter(([, patch]) => Object.keys(patch).length > 0);
    if (docs.every(isWorldActor)) await writeFlagsInOneUpdate(patches, AS_UPGRADE);
    else for (const [doc, patch] of patches) await writeFlags(doc, patch, {}, AS_UPGRADE);
  };
  // A change to a character may wait for NPCs to be settled, so their queues are joined only once the characters' are free.
  const isNpc = (doc: AffinityDocument): boolean => isActor(doc) && features().isNpc(doc);
  const others = docs.filter((doc) => !isNpc(doc));
  await enqueue(others.map(keyOf), () => enqueue(docs.filter(isNpc).map(keyOf), write));
  await Promise.all(docs.map(putBackOverwritten));
}

/** Makes the journal entries of factions that an old setting holds, and then notes that it has. The setting stays. */
export const makeOldFactionJournals = (): Promise<void> =>
  enqueue("old factions", async () => {
    const journals = journalsToMake();
    if (journals instanceof Refusal || journals.length === 0) return;
    await remakeLostJournals();
    await createJournals(journals.map(({ id, name, flags }) => ({ id, name, patch: leavesOf(flags) })));
    const done = new Set([...setting("upgradedFactions"), ...journals.map(({ id }) => id)]);
    await awaitWrite(t("factions.title"), saveSetting("upgradedFactions", [...done]));
  });

/** Lists the documents to upgrade, in groups that are each stored by one update. */
function groupsToUpgrade(): AffinityDocument[][] {
  const actors = game.actors.filter((actor) => isOld(storedFlags(actor)));
  const others = [
    ...allTokens().flatMap((token) => (isOld(storedDeltaFlags(token)) && token.actor) || []),
    ...moduleJournals().filter((journal) => isOld(storedFlags(journal))),
  ];
  const groupCount = Math.ceil(actors.length / ACTORS_AT_ONCE);
  return [
    ...Array.from({ length: groupCount }, (_, index) =>
      actors.slice(index * ACTORS_AT_ONCE, (index + 1) * ACTORS_AT_ONCE),
    ),
    ...others.map((doc) => [doc]),
  ];
}

/** Upgrades whatever in the world needs it. A failed write stops it, and the next run goes on from there. */
export const upgradeWorld = (): Promise<void> =>
  enqueue("upgrade", async () => {
    await makeOldFactionJournals();
    await handOverIfDue();
    const groups = groupsToUpgrade();
    const total = groups.flat().length;
    if (total === 0) return;
    // Meetings are implied only until the NPCs are stamped, so they are stored first.
    for (const character of features().characters()) await features().storeImpliedMeetings(character);
    await features().reviewOldMeetings(
      features()
        .characters()
        .filter((character) => needsConverting(storedFlags(character))),
    );
    await withProgress(t("archive.upgrading"), total > MANY_DOCUMENTS, async (progress) => {
      let done = 0;
      for (const group of groups) {
        await upgradeTogether(group.filter((doc) => liveDocumentAt(keyOf(doc)) === doc));
        done += group.length;
        progress(done, total);
      }
    });
  });

/** Starts the upgrade, if this is the active GM's client. Every GM's client watches for what that may overwrite. */
export function upgradeIfDue(): void {
  if (!game.ready) return;
  watchForCrossedUpgrades();
  if (game.user.isActiveGM) void runAndReport(upgradeWorld);
}

/** Starts the upgrade if any of some new or updated documents needs it, as an old actor from a compendium does. */
export function upgradeArrivals(docs: readonly (AffinityDocument | TokenDocument.Implementation)[]): void {
  const flagsOf = (doc: (typeof docs)[number]): unknown =>
    doc.documentName === "Token" ? storedDeltaFlags(doc) : storedFlags(doc);
  if (game.user.isActiveGM && docs.some((doc) => !doc.pack && isOld(flagsOf(doc)))) upgradeIfDue();
}

/**
 * Call this when a document's flags have been updated. An importer may have merged old records into flags that are
 * stamped already. The stamp is then taken off, so that they are converted.
 */
export function upgradeUpdated(doc: AffinityDocument, changed: object): void {
  if (!game.user.isActiveGM || doc.pack) return;
  if (needsConverting(storedFlags(doc)) || !holdsOldRecords(peek(changed, "flags", MODULE)))
    return upgradeArrivals([doc]);
  void runAndReport(() => writeFlags(doc, NO_STAMP, {}, AS_UPGRADE));
}
