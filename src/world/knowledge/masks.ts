// Reads what name and portrait the party knows an NPC by, and lets the GM tell them more or less.
import { dequal } from "dequal";
import { groupBy } from "../../host/lists.ts";
import { enqueue } from "../../host/queue.ts";
import type { Cause } from "../../rules/basics/causes.ts";
import { requireLength } from "../../rules/basics/limits.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import {
  type Appearance,
  type AppearanceOverride,
  idsOf,
  isSameAppearance,
  nameBehind,
  overrideFor,
} from "../../rules/knowledge/appearances.ts";
import { type Meeting, mergeKeepingLatest, withMeeting } from "../../rules/knowledge/meetings.ts";
import { type BulkResult, commitAll } from "../../store/commit/bulk.ts";
import { requireGm } from "../../store/commit/permission.ts";
import { type AffinityDocument, keyOf, type Person } from "../../store/flags/documents.ts";
import { ensureWorldJournal } from "../../store/records/journals.ts";
import { handOverIfDue } from "../../store/upgrade/handover.ts";
import { recordValue } from "../../store/values.ts";
import { requireNpc } from "../attitudes/require-npc.ts";
import { postNotice } from "../chat/post.ts";
import { party } from "../people/lists.ts";
import { GONE } from "../people/record-kinds.ts";
import { trueAppearance, usualAppearance } from "../visibility/appearance.ts";
import { appearanceOverridesOf, meetingsOf } from "../visibility/memory.ts";
import { nameOf } from "../visibility/names.ts";
import { recognised } from "../visibility/recognition.ts";
import { APPEARANCE_OVERRIDES, OWN_NAMES } from "../visibility/record-kinds.ts";
import { viewerFor } from "../visibility/viewer.ts";
import { sightingBy } from "./meet.ts";

/** One appearance of an NPC, before and after the GM's override. */
export interface Mask {
  /** How the NPC appeared to the party. */
  seen: Appearance;
  /** What the party is shown in its place. Without an override, it is the same as `seen`. */
  known: Appearance;
}

/** Gives the mask for an appearance. It has a name only if every one of the party knows that. */
export function maskOf(key: string, seen: Appearance): Mask {
  const versions = party().map((character) => recognised(viewerFor(character), key, seen));
  const known = versions.find(({ name }) => name === null) ?? versions[0] ?? recognised(viewerFor(), key, seen);
  return { seen, known };
}

/** Lists a mask for each appearance under which any of the party has met someone. */
export function masksMet(key: string): Mask[] {
  const meetings = party().flatMap((character) => meetingsOf(character, key));
  return meetings.reduce<Meeting[]>(withMeeting, []).map((seen) => maskOf(key, seen));
}

/** Lists the masks that the party has met or, before any meeting, the one under which they would meet the NPC. */
export function masksOf(npc: Person): Mask[] {
  const met = masksMet(keyOf(npc));
  return met.length > 0 ? met : [maskOf(keyOf(npc), sightingBy(party()[0] ?? null, npc) ?? usualAppearance(npc))];
}

/** Tells whether the party knows an NPC by any name but the true one. */
export const isMasked = (npc: Person, masks: readonly Mask[]): boolean =>
  masks.some(({ known }) => known.name !== trueAppearance(npc).name);

/** Lists the ids of an appearance, with those of every look that any of the party knows for the same one. */
function allIdsOf(key: string, seen: Appearance): string[] {
  const met = masksMet(key).filter((mask) => isSameAppearance(mask.seen, seen));
  return [...new Set([seen, ...met.map((mask) => mask.seen)].flatMap(idsOf))];
}

/** Changes the name, the portrait or both of some appearances, as one change. */
async function override(
  key: string,
  appearances: readonly Appearance[],
  edit: Omit<AppearanceOverride, "was">,
  cause: Cause,
): Promise<BulkResult> {
  const old = appearanceOverridesOf(key);
  const added = appearances.flatMap((seen) => {
    const ids = allIdsOf(key, seen);
    return ids.map((was) => ({ ...overrideFor(ids, old), ...edit, was }));
  });
  const put = APPEARANCE_OVERRIDES.put(
    mergeKeepingLatest(old, added, ({ was }) => was),
    key,
  );
  return commitAll([{ doc: await ensureWorldJournal(), put }], { cause });
}

/** Runs the edits of an NPC's masks in turn, so that a name and a portrait edited in quick succession are both kept. */
const editMasksInQueue = (npc: Person, work: (masks: Mask[]) => Promise<BulkResult>): Promise<BulkResult> =>
  enqueue(`masks ${keyOf(npc)}`, async () => {
    requireGm();
    requireNpc(npc);
    await handOverIfDue();
    return work(masksOf(npc));
  });

/** Changes what one appearance is known as, on old cards too. An empty name leaves it without a name. */
export const setKnownAs = (npc: Person, seenId: string, typed: Omit<AppearanceOverride, "was">): Promise<BulkResult> =>
  editMasksInQueue(npc, async (masks) => {
    const mask = masks.find(({ seen }) => idsOf(seen).includes(seenId));
    const edit = { ...typed, ...(typed.name !== undefined && { name: typed.name?.trim() || null }) };
    requireLength("name", edit.name ?? "");
    const changesNothing = !mask || dequal({ ...mask.known, ...edit }, mask.known);
    return changesNothing ? commitAll([]) : override(keyOf(npc), [mask.seen], edit, "knownAs");
  });

/** Tells every player the name that a stranger goes by, on old cards too. A disguise stays one. */
export const tellName = (npc: Person, seen: Appearance): Promise<BulkResult> =>
  editMasksInQueue(npc, () => override(keyOf(npc), [seen], { name: nameBehind(seen) }, "nameTold"));

/** Gives the actor that keeps an NPC's own names. What is no disguise on one token is none on the next of that name. */
export const keeperOfOwnNames = (npc: Person): Person => npc.token?.baseActor ?? npc;

/** Notes that some names are no disguise of the NPCs who go by them, as one change. */
export function markOwnNames(names: readonly { npc: Person; name: string }[]): Promise<BulkResult> {
  const jobs = [...groupBy(names, ({ npc }) => keeperOfOwnNames(npc))].map(([doc, added]) => {
    const all = [...(recordValue(doc, OWN_NAMES) ?? []), ...added.map(({ name }) => name)];
    return { doc, put: OWN_NAMES.put([...new Set(all)]) };
  });
  return commitAll(jobs, { cause: "noDisguise" });
}

/** Tells whether players know that the person whom they met in these appearances is dead or departed. */
export function isKnownToBeGone(npc: AffinityDocument, appearances: readonly Appearance[]): boolean {
  const told = recordValue(npc, GONE);
  return Array.isArray(told) ? appearances.flatMap(idsOf).some((id) => told.includes(id)) : told === true;
}

/** Tells the players that one appearance of an NPC is gone. They learn nothing of any other. */
export function tellGone(npc: Person, seen: Appearance): Promise<BulkResult> {
  const told = recordValue(npc, GONE);
  const jobs = Array.isArray(told) ? [{ doc: npc, put: GONE.put([...told, ...allIdsOf(keyOf(npc), seen)]) }] : [];
  return commitAll(jobs, { cause: "toldGone" });
}

/**
 * Replaces every appearance that the party has met with the true one, and posts a card to say so. A new disguise still
 * works afterwards.
 */
export const unmask = (npc: Person): Promise<BulkResult> =>
  editMasksInQueue(npc, async (masks) => {
    if (!isMasked(npc, masks)) throw new Refusal("notMasked", { name: nameOf(npc) });
    const key = keyOf(npc);
    const truth = trueAppearance(npc);
    const result = await override(
      key,
      masks.map(({ seen }) => seen),
      truth,
      "unmasked",
    );
    const were = masks.map(({ known }) => known).filter(({ name }) => name !== truth.name);
    if (result.changed.length > 0) await postNotice({ type: "unmasked", id: result.id, npc: key, were, is: truth });
    return result;
  });
