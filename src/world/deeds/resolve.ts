// Applies or drops a deed's delayed effect.
import { notify, runAndReport } from "../../host/notify.ts";
import { enqueue } from "../../host/queue.ts";
import { t } from "../../host/text.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import { type BulkResult, commitInTurns, reportFailures } from "../../store/commit/bulk.ts";
import { finishChange, isCutShort } from "../../store/commit/finish.ts";
import { requireGm } from "../../store/commit/permission.ts";
import type { CommitJob } from "../../store/commit/turns.ts";
import { Log } from "../../store/log/log.ts";
import { ensureWorldJournal, findWorldJournal } from "../../store/records/journals.ts";
import { touchesKind } from "../../store/records/updates.ts";
import { documentsChangedBy, standsOnAny } from "../../store/undo/status.ts";
import { undoChange } from "../../store/undo/undo.ts";
import { keyBehind } from "../people/aliases.ts";
import { personAt } from "../people/people.ts";
import { type DelayedEffect, delayedEffectsOf, pendingDelayedEffects } from "./delayed-effects.ts";
import { planDelayedEffect } from "./plan.ts";
import { RESOLVED_EFFECTS } from "./record-kinds.ts";
import { commitBatch, planAfterPendingWrites } from "./record.ts";

/**
 * Gives the id for applying or dropping an effect. It comes from the effect's id, so a second GM's click, or one after a
 * reload half way, is the same change. `a1b2c3d4W0` is applied by `a1b2c3d4W0n0`, and after an Undo by `a1b2c3d4W0n1`.
 */
function resolutionId(effectId: string, cause: "word" | "wordDropped"): string {
  const journal = findWorldJournal();
  for (let count = 0; ; count++) {
    const id = `${effectId}${cause === "word" ? "n" : "d"}${count}`;
    const entry = journal && new Log(journal).ownEntry(id);
    if (!entry || (entry.cause === cause && !entry.undone && !entry.status)) return id;
  }
}

async function markJob({ id }: DelayedEffect): Promise<CommitJob> {
  return { doc: await ensureWorldJournal(), put: RESOLVED_EFFECTS.put(true, id) };
}

async function drop(effect: DelayedEffect): Promise<BulkResult> {
  const applying = resolutionId(effect.id, "word");
  // Whoever an earlier attempt to apply it has moved goes back first.
  if (isCutShort(applying)) await undoChange(applying);
  const links = { id: resolutionId(effect.id, "wordDropped"), parent: effect.deed, once: effect.id };
  return commitInTurns([[await markJob(effect)]], {
    ...links,
    cause: "wordDropped",
    reason: effect.text,
    multiDocument: true,
  });
}

/** The effects that this client has applied, each with its deed's id. */
const appliedHere = new Map<string, string>();

async function apply(effect: DelayedEffect): Promise<BulkResult> {
  const id = resolutionId(effect.id, "word");
  appliedHere.set(effect.id, effect.deed);
  if (isCutShort(id)) return finishChange(id);
  const doers = effect.doers.filter((key) => personAt(keyBehind(key)));
  const batch = await planAfterPendingWrites(
    () => planDelayedEffect(doers, effect),
    (plan) => plan,
  );
  const links = { id, parent: effect.deed, once: effect.id };
  return commitBatch(batch, "word", [await markJob(effect)], { ...links, reason: effect.text, shared: effect.shared });
}

/**
 * Takes back another GM's drop of an effect that this client was applying at that moment. The people have moved by then,
 * so the chronicle has to say that it was applied.
 */
async function overruleCrossedDrops(): Promise<void> {
  for (const [effectId, deed] of appliedHere) {
    const effect = delayedEffectsOf(deed).find(({ id }) => id === effectId);
    if (!effect?.dropped || !effect.resolvedBy) continue;
    appliedHere.delete(effectId);
    const applied = resolutionId(effectId, "word");
    if (!standsOnAny(applied, documentsChangedBy(applied))) continue;
    await undoChange(effect.resolvedBy);
    reportFailures(await apply(effect));
    notify("info", t("word.dropOverruled", { text: effect.text }));
  }
}

/** Call this when the world journal has been updated. */
export function onEffectsResolved(changed: object): void {
  if (touchesKind(changed, RESOLVED_EFFECTS)) void runAndReport(() => enqueue("deeds", overruleCrossedDrops));
}

/**
 * Applies a delayed effect that is due, or drops any. It returns null if the effect is not pending. One that is void is
 * dropped either way.
 */
export const resolveDelayedEffect = (effectId: string, applies: boolean): Promise<BulkResult | null> =>
  enqueue("deeds", async () => {
    requireGm();
    const effect = pendingDelayedEffects().find(({ id }) => id === effectId);
    if (!effect) return null;
    if (applies && !effect.isDue) throw new Refusal("notDue");
    if (!applies || effect.isVoid) return drop(effect);
    const result = await apply(effect);
    await overruleCrossedDrops();
    return result;
  });
