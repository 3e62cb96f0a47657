// Finds the NPCs whose resentment drop must be stored before the degree that they follow changes. A drop that came with
// a lapse is worked out from the followed degree, and would otherwise change along with it.
import { detailPath, INHERITANCE_PATHS, type RecordPath } from "../../rules/log/records.ts";
import { dryRun } from "../../store/commit/commit.ts";
import { type AffinityDocument, isActor, isArchived, type Person } from "../../store/flags/documents.ts";
import { unlessUnreadable } from "../../store/load.ts";
import { membershipsOf } from "../people/memberships.ts";
import { isNpc } from "../people/roles.ts";
import { npcsWithTimers, tokensWithTimers } from "./scheduler.ts";

/**
 * Lists the NPCs with anything timed whose degrees may follow a document's: a faction's members, or an actor's tokens.
 * Anyone's may follow what their faction feels about a character's.
 */
function timedFollowers(doc: AffinityDocument, paths: readonly RecordPath[]): Person[] {
  if (isArchived(doc)) return [];
  if (!isActor(doc))
    return paths.length > 0 ? npcsWithTimers().filter((npc) => membershipsOf(npc).some(({ id }) => id === doc.id)) : [];
  if (!isNpc(doc)) return paths.includes(detailPath("faction")) ? npcsWithTimers() : [];
  const movesTokens = !doc.isToken && INHERITANCE_PATHS.some((path) => paths.includes(path));
  return movesTokens ? tokensWithTimers().filter((npc) => npc.token?.baseActor === doc) : [];
}

/** Tells whether time has done something to an NPC, such as a resentment drop, that is not stored yet. */
const hasUnstoredDrop = (npc: Person): boolean =>
  Object.keys(unlessUnreadable(() => dryRun(npc, [{ type: "settle" }]).writes) ?? {}).length > 0;

/** Lists the NPCs to bring up to date before these records of a document are written. */
export const followersToSettle = (doc: AffinityDocument, paths: readonly RecordPath[]): Person[] =>
  timedFollowers(doc, paths).filter(hasUnstoredDrop);
