// Works out the favour that a player's targets give to a skill which is about to be rolled from the sheet.
import { setting } from "../../host/settings.ts";
import type { Skill } from "../../rules/basics/skills.ts";
import { sharedFavour, termsOf } from "../../rules/engine/check.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { loadState, unlessUnreadable } from "../../store/load.ts";
import { canJudgeSystemRolls } from "../../systems/active.ts";
import { rulesContext } from "../clock/rules-context.ts";
import { subjectFor } from "../people/aliases.ts";
import { targetedNpcs } from "../people/lists.ts";
import { findPerson } from "../people/people.ts";
import { guestMeantBy } from "../influence/rolling.ts";
import { inCombat, mustBeBlind } from "./outgoing.ts";

/**
 * Gives the favour for a roll, which is negative for slight. It is 0 against an NPC whose checks are blind, since the
 * roll's dialog would give away what the dice hide.
 */
export function favourOnSheet(actor: Actor.Implementation, skill: Skill): number {
  const roller = findPerson(actor);
  const npcs = targetedNpcs().filter((npc) => npc !== roller);
  if (!roller || npcs.length === 0 || !setting("sheetFavour") || mustBeBlind(npcs.map(keyOf))) return 0;
  // An attempt on a guest of an encounter has its own DCs, in which the attitude plays no part.
  if (!canJudgeSystemRolls() || (!inCombat() && npcs.some((npc) => guestMeantBy(npc)))) return 0;
  const dueFrom = (npc: Person): number => {
    const check = { roller: subjectFor(npc, roller), skill, goal: "improve" } as const;
    return termsOf(loadState(npc, check.roller), check, rulesContext()).favour;
  };
  return unlessUnreadable(() => sharedFavour(npcs.map(dueFrom))) ?? 0;
}
