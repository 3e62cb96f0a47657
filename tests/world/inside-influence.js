// The module, with what the windows and the cards of an influence encounter call made reachable without a page.
import "./inside.js";
import { ProfileDraft } from "../../src/ui/influence/profile-draft.ts";
import { editFact } from "../../src/world/facts/facts.ts";
import { profileOf } from "../../src/world/facts/profile.ts";
import { applyAttempt, editAttempt } from "../../src/world/influence/apply.ts";
import { attemptStatus, isSecondAttempt, trustedAttemptOn, turnsIn } from "../../src/world/influence/cards.ts";
import { discoverableLines, judgeAttempt } from "../../src/world/influence/judge.ts";
import { correctInfluence, influencePointsOf } from "../../src/world/influence/points.ts";
import { saveProfile } from "../../src/world/influence/profiles.ts";
import { addressGuest, rollAttempt, useAsAttempt } from "../../src/world/influence/rolling.ts";
import { endEncounter, moveRound, saveEncounter } from "../../src/world/influence/running.ts";
import { encounterGuests, guestFor, runningEncounter } from "../../src/world/room/encounter.ts";

Object.assign(globalThis.inside, {
  addressGuest,
  applyAttempt,
  attemptStatus,
  correctInfluence,
  discoverableLines,
  editAttempt,
  editFact,
  encounterGuests,
  endEncounter,
  guestFor,
  influencePointsOf,
  isSecondAttempt,
  judgeAttempt,
  moveRound,
  ProfileDraft,
  profileOf,
  rollAttempt,
  runningEncounter,
  saveEncounter,
  trustedAttemptOn,
  turnsIn,
  useAsAttempt,
  /** Pastes a stat block into a guest's profile, and saves it. */
  paste(npc, text) {
    const draft = new ProfileDraft(npc);
    draft.paste(text);
    return saveProfile(npc, draft.changes.rows, draft.changes.removedIds);
  },
  saveProfile,
});
