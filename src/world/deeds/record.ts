// Records a deed.
import { enqueue } from "../../host/queue.ts";
import { ruleSet } from "../../host/rule-set.ts";
import { t } from "../../host/text.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import type { DeedEffect } from "../../rules/deeds.ts";
import type { Award } from "../../rules/points/track.ts";
import { ruleSetField } from "../../rules/sets/in-use.ts";
import { type BulkOptions, type BulkResult, commitInTurns, withFailures } from "../../store/commit/bulk.ts";
import { newChangeId, validateReason } from "../../store/commit/commit.ts";
import { finishIfAskedAgain, unfinishedOn } from "../../store/commit/finish.ts";
import { requireGm } from "../../store/commit/permission.ts";
import { type CommitJob, followersFirst, type Progress } from "../../store/commit/turns.ts";
import type { Conclusion } from "../../store/features.ts";
import { type AffinityDocument, keyOf, type Person } from "../../store/flags/documents.ts";
import { ensureWorldJournal } from "../../store/records/journals.ts";
import { isAliasKey } from "../../store/schemas/keys.ts";
import { plainName } from "../../words/plain-name.ts";
import type { Notice } from "../chat/card-data.ts";
import { postOnce } from "../chat/post.ts";
import { aliasAt, keyBehind } from "../people/aliases.ts";
import { personAt, personOrFactionAt, requirePersonAt } from "../people/people.ts";
import { isNpc } from "../people/roles.ts";
import { announceRanks } from "../points/awards.ts";
import { fullNameAt, peopleText } from "../visibility/names.ts";
import { reasonAudience } from "../visibility/reason-audience.ts";
import { cardLinesOf } from "./card-lines.ts";
import { type Deed, type EffectBatch, planDeed } from "./plan.ts";
import { findRecordedDeed } from "./prepared.ts";
import { DELAYED_EFFECTS, type StoredDelayedEffect } from "./record-kinds.ts";

/** The argument of `npc-affinity.preDeed` and `npc-affinity.deed`. A faction is its journal entry. */
export interface DeedHookData {
  id: string;
  doers: Person[];
  /** The name of the alias that each doer had on, or null, in the same order. */
  aliases: (string | null)[];
  text: string;
  effects: (Omit<DeedEffect, "who" | "steps" | "award"> &
    Partial<Award> & { who: AffinityDocument | null; steps: number })[];
}

/** Stores a batch as one change. The jobs in `last` are written after everyone who moves. */
export async function commitBatch(
  { written, unreadable }: EffectBatch,
  type: "deed" | "word",
  last: readonly CommitJob[],
  { shared = false, ...options }: BulkOptions & Pick<Deed, "shared">,
): Promise<BulkResult> {
  const jobs = written.map(({ doc, shifts, award, mentions, via }) => ({
    doc,
    award,
    mentions,
    commands: shifts.map(({ doer, steps }) => ({ type, subject: doer, steps })),
    audience: reasonAudience(doc, shared, via),
  }));
  const lastJobs = last.map((job) => ({ ...job, audience: reasonAudience(job.doc, shared) }));
  const result = await commitInTurns([...followersFirst(jobs), lastJobs], {
    ...options,
    cause: type,
    multiDocument: true,
    inOneUpdate: true,
  });
  announceRanks(result.changes);
  return withFailures(result, unreadable);
}

/**
 * Makes a plan once this client's pending writes to those whom it moves are done, since who must be written to depends
 * on how they stand.
 */
export async function planAfterPendingWrites<T>(plan: () => T, batchIn: (planned: T) => EffectBatch): Promise<T> {
  // Wait in each queue separately. Holding a place in all of them at once would block a faction's change that is
  // waiting for its followers.
  const { shifts, awards } = batchIn(plan());
  const keys = [...shifts.map(({ key }) => key), ...awards.map(({ doc }) => keyOf(doc))];
  await Promise.all(keys.map((key) => enqueue(key, async () => null)));
  return plan();
}

export function requireRecordable({ doers, text }: Deed): void {
  if (doers.length === 0 || doers.map(keyBehind).map(requirePersonAt).some(isNpc)) throw new Refusal("noCharacter");
  if (!validateReason(text)) throw new Refusal("noDeed");
}

/** What follows a deed's writes: its card and its hook. */
export interface DeedEnding extends Pick<Deed, "doers" | "effects"> {
  type: "deed";
  card: Extract<Notice, { type: "deed" }>;
}

function hookDataOf(id: string, { doers, text, effects }: Deed): DeedHookData {
  const present = doers.filter((key) => personAt(keyBehind(key)));
  return {
    id,
    doers: present.map(keyBehind).map(requirePersonAt),
    aliases: present.map((key) => aliasAt(key)?.name ?? null),
    text,
    effects: effects.map(({ who, steps, award, ...rest }) => ({
      who: personOrFactionAt(who),
      steps: steps ?? 0,
      ...rest,
      ...award,
    })),
  };
}

/** Posts a deed's card and fires its hook, once, as soon as anything is stored. The card is how the GM undoes it. */
export async function concludeDeed({ card, doers, effects }: DeedEnding, { id, changed }: Conclusion): Promise<void> {
  if (changed.length === 0 || !(await postOnce(card))) return;
  /** Fires on the client that has recorded a deed. */
  Hooks.callAll("npc-affinity.deed", hookDataOf(id, { doers, text: card.text, effects }));
}

const topicOf = ({ text, doers }: Pick<Deed, "text" | "doers">): string =>
  JSON.stringify(["deed", plainName(text), [...new Set(doers.map(keyBehind))].sort()]);

/** Tells whether a deed with the same sentence and doers was cut short. Recording this one can only finish it. */
export const wouldFinishEarlier = (deed: Pick<Deed, "text" | "doers">): boolean =>
  unfinishedOn(topicOf(deed)) !== undefined;

/** Records a deed as one change, with one card. It need not move anyone, or name anyone. */
export const recordDeed = (deed: Deed, progress?: Progress): Promise<BulkResult> =>
  enqueue("deeds", async () => {
    requireGm();
    requireRecordable(deed);
    const text = validateReason(deed.text);
    // Recording a deed again that was cut short would move some people twice, so it finishes that one.
    const effects = deed.effects.map(({ who, steps, award, delay }) => JSON.stringify([who, steps, award, delay]));
    const signature = { topic: topicOf({ ...deed, text }), details: effects.sort().join() };
    const unfinished = finishIfAskedAgain(signature, progress);
    if (unfinished) return unfinished;
    const { id, undoTarget } = deed.idPrefix
      ? findRecordedDeed(deed.idPrefix)
      : { id: newChangeId(), undoTarget: null };
    if (undoTarget) throw new Refusal("alreadyDone");
    const { doers, now, later } = await planAfterPendingWrites(
      () => planDeed(deed),
      (plan) => plan.now,
    );

    const hookData = hookDataOf(id, { ...deed, doers, text });
    /** Fires on the client that is about to record a deed. Returning false cancels it. */
    if (!Hooks.call("npc-affinity.preDeed", hookData)) throw new Refusal("cancelled", { name: t("cause.deed") });

    const delayedRecords = later.map(({ who, steps, award, delay, moves, spares, suggested }, index) => {
      const value: StoredDelayedEffect = {
        deed: id,
        text,
        doers,
        who,
        steps: steps ?? 0,
        ...(award && { award }),
        due: game.time.worldTime + delay,
        moves,
        spares,
        ...(suggested && { suggested }),
      };
      return [DELAYED_EFFECTS.path(`${id}W${index}`), { value }] as const;
    });
    // A deed that reaches nobody is kept on the world journal, so that the chronicle has it.
    const reachesNobody = now.written.length + now.unreadable.length + later.length === 0;
    const kept = reachesNobody ? { mentions: doers } : { put: Object.fromEntries(delayedRecords) };
    const last = reachesNobody || later.length > 0 ? [{ doc: await ensureWorldJournal(), ...kept }] : [];
    const aliases = doers.filter(isAliasKey);
    const card = {
      type: "deed",
      id,
      text,
      doers: peopleText(doers, fullNameAt),
      ...(aliases.length > 0 && { aliases }),
      lines: cardLinesOf(deed.effects, now),
      ...ruleSetField(ruleSet()),
    } as const;
    const ending: DeedEnding = { type: "deed", card, doers, effects: deed.effects };
    return commitBatch(now, "deed", last, {
      id,
      once: deed.idPrefix,
      reason: text,
      shared: deed.shared,
      signature,
      ending,
      progress,
    });
  });
