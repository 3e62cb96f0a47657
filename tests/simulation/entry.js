// The module, with what its cards and its windows call made reachable without a page.
import { setting } from "../../src/host/settings.ts";
import { errorText } from "../../src/host/text.ts";
import "../../src/main.ts";
import { saveToActor } from "../../src/world/attitudes/save-to-actor.ts";
import { requestOn } from "../../src/world/chat/card-data.ts";
import { applyByClick, backfire, stepAfterCheck, undoByClick } from "../../src/world/checks/clicks.ts";
import { cardStatus } from "../../src/world/checks/status.ts";
import { pendingDelayedEffects } from "../../src/world/deeds/delayed-effects.ts";
import { recordDeed } from "../../src/world/deeds/record.ts";
import { resolveDelayedEffect } from "../../src/world/deeds/resolve.ts";
import {
  addFaction,
  editMemberships,
  leaveEdit,
  removeFaction,
  renameFaction,
} from "../../src/world/factions/edits.ts";
import { factions } from "../../src/world/people/factions.ts";
import { personAt } from "../../src/world/people/people.ts";
import { chooseRuleSet } from "../../src/world/rule-sets/choose.ts";

globalThis.inside = {
  apply: (message, _key, tn = null) => applyByClick(message, { ...requestOn(message), tn }),
  undo: undoByClick,
  backfire,
  step: (message, key) => stepAfterCheck(message, key, 1, false),
  cardStatus: (message, key) => personAt(key) && cardStatus(message, requestOn(message), personAt(key)),
  choose: (choice) => chooseRuleSet(choice, choice === "own" ? setting("ownRuleSet") : undefined),
  errorText,
  saveToActor,
  factions,
  addFaction,
  removeFaction,
  renameFaction,
  leaveFaction: (npc, id) => editMemberships(npc, leaveEdit(id)),
  recordDeed,
  pendingDelayedEffects,
  resolveDelayedEffect,
};
