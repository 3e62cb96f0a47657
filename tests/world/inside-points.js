// The module, with what the windows for tracks call made reachable without a page.
import "./inside.js";
import { pointsChartModel } from "../../src/ui/attitudes/chart.ts";
import { DeedDraft } from "../../src/ui/deed-dialog/draft.ts";
import { previewDeed } from "../../src/ui/deed-dialog/preview.ts";
import { knownStandingModel } from "../../src/ui/known-people/standing.ts";
import { goalClockOf, saveGoalClock } from "../../src/world/factions/profile.ts";
import { saveTitle } from "../../src/world/factions/titles.ts";
import { knownFactions } from "../../src/world/knowledge/known-factions.ts";
import { aliasesOf } from "../../src/world/people/aliases.ts";
import { countAnyway, setPoints } from "../../src/world/points/awards.ts";
import { editTrack, presetOfGame } from "../../src/world/points/tracks.ts";

Object.assign(globalThis.inside, {
  aliasesOf,
  countAnyway,
  DeedDraft,
  editTrack,
  goalClockOf,
  knownFactions: (character) => knownFactions(character, [], () => []),
  knownStandingModel,
  pointsChartModel,
  presetOfGame,
  previewDeed,
  saveGoalClock,
  saveTitle,
  setPoints,
});
