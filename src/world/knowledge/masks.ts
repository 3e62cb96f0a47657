// Reads what name and portrait the party knows an NPC by, and lets the GM change them or unmask the NPC.
import { dequal } from "dequal";
import { groupBy } from "../../host/lists.ts";
import { enqueue } from "../../host/queue.ts";
import { requireLength } from "../../rules/basics/limits.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import {
  type Appearance,
  appearanceId,
  type AppearanceOverride,
  applyOverrides,
  copyAppearance,
  UNKNOWN_APPEARANCE,
} from "../../rules/knowledge/appearances.ts";
import { type BulkResult, commitAll } from "../../store/commit/bulk.ts";
import { requireGm } from "../../store/commit/permission.ts";
import type { CommitJob } from "../../store/commit/turns.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { requireNpc } from "../attitudes/require-npc.ts";
import { postNotice } from "../chat/post.ts";
import { party } from "../people/lists.ts";
import { trueAppearance, usualAppearance } from "../visibility/appearance.ts";
import { appearanceOverridesOf, meetingsOf } from "../visibility/memory.ts";
import { nameOf } from "../visibility/names.ts";
import { APPEARANCE_OVERRIDES } from "../visibility/record-kinds.ts";
import { sightingBy } from "./meet.ts";

/** One appearance of an NPC, before and after the GM's override. */
export interface Mask {
  /** How the NPC appeared to the party. */
  seen: Appearance;
  /** What the party is shown in its place. Without an override, it is the same as `seen`. */
  known: Appearance;
}

const maskOf = (key: string, seen: Appearance): Mask => ({
  seen: copyAppearance(seen),
  known: applyOverrides(seen, appearanceOverridesOf(key)),
});

/** Lists a mask for each appearance under which any of the party has met someone. */
export function masksMet(key: string): Mask[] {
  const meetings = party().flatMap((character) => meetingsOf(character, key));
  return [...groupBy(meetings, appearanceId).values()].map(([first]) => maskOf(key, first));
}

/** Lists the masks that the party has met or, before any meeting, the one under which they would meet the NPC. */
export function masksOf(npc: Person): Mask[] {
  const met = masksMet(keyOf(npc));
  return met.length > 0 ? met : [maskOf(keyOf(npc), sightingBy(party()[0] ?? null, npc) ?? usualAppearance(npc))];
}

/** Tells whether the party knows an NPC by any name but the true one. */
export const isMasked = (npc: Person, masks: readonly Mask[]): boolean =>
  masks.some(({ known }) => known.name !== trueAppearance(npc).name);

/** Makes the writes that give each of the party these overrides, in place of any for the same appearances. */
function overrideJobs(key: string, overrides: readonly AppearanceOverride[]): CommitJob[] {
  if (party().length === 0) throw new Refusal("noCharacter");
  const value = [
    ...appearanceOverridesOf(key).filter(({ was }) => overrides.every((other) => other.was !== was)),
    ...overrides,
  ];
  return party().map((doc) => ({ doc, put: { [APPEARANCE_OVERRIDES.path(key)]: { value } } }));
}

/** Runs the edits of an NPC's masks in turn, so that a name and a portrait edited in quick succession are both kept. */
const editMasksInQueue = (npc: Person, work: (masks: Mask[]) => Promise<BulkResult>): Promise<BulkResult> =>
  enqueue(`masks ${keyOf(npc)}`, async () => {
    requireGm();
    requireNpc(npc);
    return work(masksOf(npc));
  });

/** Changes what one appearance is known as, on old cards too. An empty name leaves it without a name. */
export const setKnownAs = (npc: Person, seenId: string, edit: Partial<Appearance>): Promise<BulkResult> =>
  editMasksInQueue(npc, async (masks) => {
    const old = masks.find(({ seen }) => appearanceId(seen) === seenId)?.known ?? UNKNOWN_APPEARANCE;
    const { name, img } = { ...old, ...edit };
    const known = { name: name?.trim() || null, img };
    requireLength("name", known.name ?? "");
    const jobs = dequal(known, old) ? [] : overrideJobs(keyOf(npc), [{ was: seenId, ...known }]);
    return commitAll(jobs, { cause: "knownAs" });
  });

/**
 * Replaces every appearance that the party has met with the true one, and posts a card to say so. A new disguise still
 * works afterwards.
 */
export const unmask = (npc: Person): Promise<BulkResult> =>
  editMasksInQueue(npc, async (masks) => {
    if (!isMasked(npc, masks)) throw new Refusal("notMasked", { name: nameOf(npc) });
    const key = keyOf(npc);
    const truth = trueAppearance(npc);
    const overrides = masks.map(({ seen }) => ({ was: appearanceId(seen), ...truth }));
    const result = await commitAll(overrideJobs(key, overrides), { cause: "unmasked" });
    const were = masks.map(({ known }) => known).filter(({ name }) => name !== truth.name);
    if (result.changed.length > 0) await postNotice({ type: "unmasked", id: result.id, npc: key, were, is: truth });
    return result;
  });
