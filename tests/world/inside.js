// The module, with what its deed dialog, its chronicle and its other windows call made reachable without a page.
import "../../src/main.ts";
import { Chronicle } from "../../src/world/changes/chronicle.ts";
import { commit } from "../../src/world/changes/commit.ts";
import { courseOf } from "../../src/world/changes/course.ts";
import { madeOn, movementsOn, movementText, statusOf } from "../../src/world/changes/happening.ts";
import { latestReasons } from "../../src/world/changes/history.ts";
import { saveReason } from "../../src/world/changes/reasons.ts";
import { recordDeed, settleWord } from "../../src/world/deeds/record.ts";
import { suggestionsFor } from "../../src/world/deeds/spread.ts";
import { pendingWord } from "../../src/world/deeds/word.ts";
import { following, leaving, regroup, removeFaction } from "../../src/world/factions/edits.ts";
import { dissenters } from "../../src/world/factions/members.ts";
import { load } from "../../src/world/people/holder.ts";
import { keyOf } from "../../src/world/people/people.ts";
import { stanceOf } from "../../src/world/people/stance.ts";
import { recapText, writeRecap } from "../../src/world/recap/page.ts";
import { gmRecap, playersRecap } from "../../src/world/recap/recap.ts";
import { moment, secondsIn } from "../../src/world/time/clock.ts";
import { passDowntime } from "../../src/world/time/downtime.ts";

globalThis.inside = {
  chronicle: (filter = {}) =>
    new Chronicle().find(filter).map((each) => ({
      id: each.id,
      cause: each.cause,
      reason: each.reason,
      status: statusOf(each),
      lines: madeOn(each).flatMap(movementsOn).map(movementText),
    })),
  course: (npc, subject) =>
    courseOf(npc, keyOf(subject)).map(({ degree, follows, change }) => [
      degree,
      follows?.source ?? "own",
      change?.cause ?? null,
    ]),
  reasons: (npc, subject) => latestReasons(npc, load(npc), [keyOf(subject)], 3).map(({ reason }) => reason),
  gmRecap: () => recapText("", gmRecap(new Chronicle().all)),
  playersRecap: (characters, since = -Infinity) => recapText("", playersRecap(new Chronicle().all, since, characters)),
  stance: (npc, subjects) => stanceOf(npc, subjects.map(keyOf), moment()),

  leave: (npc, { id }) => regroup(npc, leaving(id)),
  follow: (npc, { id }) => regroup(npc, following(id)),
  commit,
  dissenters,
  passDowntime,
  saveReason,
  pendingWord,
  recordDeed,
  removeFaction,
  secondsIn,
  settleWord,
  suggestionsFor,
  writeRecap,
};
