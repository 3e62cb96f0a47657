// Says which feature answers each of the store's questions. See `store/features.ts`.
import type { Conclusion, Features } from "../store/features.ts";
import type { AffinityDocument } from "../store/flags/documents.ts";
import { documentsChangedBy } from "../store/undo/status.ts";
import { systemOriginal } from "../systems/active.ts";
import { changeThatNeedsAlias } from "./aliases/undo.ts";
import { followUpInTheWay } from "./checks/status.ts";
import { rulesContext } from "./clock/rules-context.ts";
import { resolutionIdsOf } from "./deeds/delayed-effects.ts";
import { concludeDeed, type DeedEnding } from "./deeds/record.ts";
import { concludeDowntime, type DowntimeEnding } from "./downtime/downtime.ts";
import { callPreChangeHook } from "./events/public-hooks.ts";
import { markStale } from "./events/stale.ts";
import { memberShiftIdsOf } from "./factions/shift-members.ts";
import { changeThatNeedsFaction } from "./factions/undo.ts";
import { concludeCrowd, type CrowdEnding } from "./first-impressions/crowd.ts";
import { describeChange } from "./history/change-text.ts";
import { hasSuccessor, sortCreated } from "./import-export/created-documents.ts";
import { concludeEncounter, type EncounterEnding } from "./influence/running.ts";
import { storeImpliedMeetings } from "./knowledge/meet.ts";
import { reviewOldMeetings } from "./knowledge/old-meetings.ts";
import { aliasAt } from "./people/aliases.ts";
import { requireInheritable } from "./people/factions.ts";
import { worldPeople } from "./people/lists.ts";
import { npcMarkFor } from "./people/mark.ts";
import { currentKeyOf, documentAt } from "./people/people.ts";
import { isNpc, roleOf } from "./people/roles.ts";
import { countingIdsOf } from "./points/awards.ts";
import { type MergeRequest, replanMerge } from "./same-person/merge.ts";
import { isThrowaway } from "./self-test/leftovers.ts";
import { followersToSettle } from "./timers/followers.ts";
import { appearanceInOldMeeting } from "./visibility/appearance.ts";
import { nameAt, nameOf } from "./visibility/names.ts";

/** What follows the writes of each sort of change to many documents. It is stored with the change's intent. */
type Ending = DeedEnding | DowntimeEnding | CrowdEnding | EncounterEnding;

function conclude(ending: Ending, conclusion: Conclusion): Promise<void> {
  if (ending.type === "deed") return concludeDeed(ending, conclusion);
  if (ending.type === "encounter") return concludeEncounter(ending, conclusion);
  return ending.type === "downtime" ? concludeDowntime(ending, conclusion) : concludeCrowd(ending, conclusion);
}

/** Lists a change's news, and whatever has counted its points or theirs after all, in the order in which to undo them. */
function sequelsOf(id: string, docs: readonly AffinityDocument[]): string[] {
  const news = resolutionIdsOf(id).flatMap((each) => [...countingIdsOf(each, documentsChangedBy(each)), each]);
  return [...news, ...countingIdsOf(id, docs)];
}

export const STORE_FEATURES: Features = {
  nameOf,
  subjectName: (key) => ((documentAt(key) ?? aliasAt(key)) ? nameAt(key) : undefined),
  isNpc,
  rulesContext,
  requireInheritable,
  followersToSettle,
  beforeChange: callPreChangeHook,
  describeChange,
  undoBlocker: (log, entry) =>
    changeThatNeedsFaction(log, entry) ?? changeThatNeedsAlias(entry) ?? followUpInTheWay(log, entry),
  dependentsOf: (id, docs, isWhole) => [...(isWhole ? sequelsOf(id, docs) : []), ...memberShiftIdsOf(id, docs)],
  sortCreated,
  firstRecordsOf: npcMarkFor,
  conclude: (ending, conclusion) => conclude(ending as Ending, conclusion),
  replan: (request) => replanMerge(request as MergeRequest),
  currentKeyOf,
  hasSuccessor,
  afterCutShort: () => markStale(null),
  roleToArchive: (actor) => (systemOriginal(actor) || isThrowaway(actor) ? null : roleOf(actor)),
  characters: () => worldPeople().filter((person) => roleOf(person) === "character"),
  appearanceInOldMeeting,
  storeImpliedMeetings,
  reviewOldMeetings,
};
