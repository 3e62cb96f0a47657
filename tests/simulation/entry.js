// The module, with what its cards and its windows call made reachable without a page.
import "../../src/main.ts";
import { setting } from "../../src/host/settings.ts";
import { reasonOf } from "../../src/host/text.ts";
import { commit } from "../../src/world/changes/commit.ts";
import { saveToActor } from "../../src/world/changes/save-to-actor.ts";
import { requestOn } from "../../src/world/checks/card.ts";
import { applyByClick, backfire, stepAfter, undoByClick } from "../../src/world/checks/clicks.ts";
import { cardStatus } from "../../src/world/checks/status.ts";
import {
  addFaction,
  factions,
  removeFaction,
  renameFaction,
  setFactionDegree,
} from "../../src/world/factions/edits.ts";
import { personAt } from "../../src/world/people/people.ts";
import { chooseRuleSet } from "../../src/world/rule-sets/choose.ts";

globalThis.inside = {
  apply: (message, _key, tn = null) => applyByClick(message, { ...requestOn(message), tn }),
  undo: undoByClick,
  backfire,
  step: (message, key) => stepAfter(message, key, 1, false),
  cardStatus: (message, key) => personAt(key) && cardStatus(message, requestOn(message), personAt(key)),
  choose: (choice) => chooseRuleSet(choice, choice === "own" ? setting("ownRuleSet") : undefined),
  reasonOf,
  saveToActor,
  factions,
  addFaction,
  removeFaction,
  renameFaction,
  setFactionDegree,
  joinFaction: (npc, faction) => commit(npc, [{ type: "traits", traits: { faction } }]),
};
