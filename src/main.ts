// Connects the module to Foundry. It only lists hooks, and the work is done in the functions that they call.
import { api } from "./api.ts";
import { deepHooks } from "./host/compat.ts";
import { changesLinks, PACK_SETTING } from "./host/links.ts";
import { MODULE } from "./host/module.ts";
import { runAndReport } from "./host/notify.ts";
import { registerSettings } from "./host/settings.ts";
import {
  dropOutOfDateRecords,
  guardActorCreation,
  guardActorDeletion,
  guardActorUpdate,
  guardFolderDeletion,
  guardTokenDeletion,
} from "./store/archive/guard.ts";
import { startWatching, watchDeleting } from "./store/archive/watch.ts";
import { tidyIntents } from "./store/commit/intents.ts";
import { connectFeatures } from "./store/features.ts";
import { keepThroughAdventureImport } from "./store/records/adventure.ts";
import { touchesKind } from "./store/records/updates.ts";
import { completeAllCrossedUndos } from "./store/undo/crossed.ts";
import { upgradeIfDue } from "./store/upgrade/upgrade.ts";
import { favourSheetRoll } from "./systems/dnd5e.ts";
import { offerCrossedChanges, offerUnfinishedChanges, redrawUnfinished } from "./ui/attention/window.ts";
import { warmUpBoard } from "./ui/board/warm-up.ts";
import { openBoard, openChronicleAt, openFaction } from "./ui/board/window.ts";
import { addCardMenuEntries, drawCard, revealCard } from "./ui/chat-cards/hooks.ts";
import { onChatLine } from "./ui/chat-commands/hook.ts";
import { watchMacroClicks } from "./ui/chat-commands/repeats.ts";
import { addDirectoryControls } from "./ui/controls/actor-directory.ts";
import { followEncounter } from "./ui/controls/encounter.ts";
import { guardJournalDeletion } from "./ui/controls/journal-guard.ts";
import { registerKeybinding } from "./ui/controls/overview.ts";
import { addSceneControls, relabelSceneControls } from "./ui/controls/scene-controls.ts";
import { registerSettingsMenus } from "./ui/controls/settings-menus.ts";
import { addHeaderButtonV1, addHeaderControlV2 } from "./ui/controls/sheet-header.ts";
import { registerEnrichers } from "./ui/journal-links/enrichers.ts";
import { addAliasControls, redrawAliasControls } from "./ui/map/alias-hud.ts";
import { moveBadge, redrawBadges, showBadges } from "./ui/map/badges.ts";
import { acceptCanvasDrops } from "./ui/map/drops.ts";
import { addHudControl } from "./ui/map/hud.ts";
import { registerOpeners } from "./ui/navigation/openers.ts";
import { announceDueNews } from "./ui/news/window.ts";
import { openPerson } from "./ui/person-window/window.ts";
import { announceDuePromises, announcePromisesIn } from "./ui/promises/notices.ts";
import { placeStrip } from "./ui/strip/placement.ts";
import { redrawClocks, redrawViews } from "./ui/view/view.ts";
import { applyOpenCards, onMessageCreated, onMessageUpdated } from "./world/checks/chat-queue.ts";
import { reviewHeldRoll } from "./world/checks/held-rolls.ts";
import { watchSight, watchSightAfterChange } from "./world/checks/line-of-sight.ts";
import { rememberDeletedMessage, stampOutgoing } from "./world/checks/outgoing.ts";
import { favourOnSheet } from "./world/checks/sheet-favour.ts";
import { DELAYED_EFFECTS } from "./world/deeds/record-kinds.ts";
import { syncDisposition } from "./world/disposition/sync.ts";
import { markStale, onStale } from "./world/events/stale.ts";
import { startFactions } from "./world/factions/followers.ts";
import { reviewAttemptCard } from "./world/influence/cards.ts";
import { settleCrossedAttempts } from "./world/influence/crossed.ts";
import { rememberNameShown } from "./world/knowledge/meet.ts";
import { RECORD_KINDS } from "./world/record-kinds.ts";
import { suggestRuleSet } from "./world/rule-sets/suggest.ts";
import { suggestSamePersonFor } from "./world/same-person/suggestions.ts";
import { showRelevantSettings } from "./world/settings/relevant-settings.ts";
import { onSettingSaved, startSettingsReview } from "./world/settings/review.ts";
import { STORE_FEATURES } from "./world/store-features.ts";
import { onWorldTimeChanged, startScheduler } from "./world/timers/scheduler.ts";
import {
  onActorCreated,
  onActorDeleted,
  onActorUpdated,
  onContentsGone,
  onJournalCreated,
  onJournalDeleted,
  onJournalUpdated,
  onRosterChanged,
  onSceneCreated,
  onSceneUpdated,
  onSettingChanged,
  onTokenDeleted,
  onTokensChanged,
  onTokensCreated,
  onTokenUpdated,
  onUserConnected,
  onUserUpdated,
} from "./world/upkeep.ts";

// Start-up
connectFeatures(STORE_FEATURES, RECORD_KINDS);

Hooks.once("init", () => {
  game.modules.get(MODULE).api = api;
  registerSettings(onSettingChanged, relabelSceneControls);
  registerSettingsMenus();
  registerKeybinding();
  registerOpeners({ board: openBoard, chronicle: openChronicleAt, faction: openFaction, person: openPerson });
  registerEnrichers();
});

Hooks.once("ready", () => {
  showRelevantSettings();
  startSettingsReview();
  startScheduler();
  startFactions();
  startWatching();
  upgradeIfDue();
  completeAllCrossedUndos();
  settleCrossedAttempts();
  onStale(redrawViews, watchSightAfterChange, syncDisposition, showBadges, redrawAliasControls);
  // The chat is drawn before the scene is, and some cards list the people in the scene.
  redrawViews(null);
  watchSight();
  syncDisposition(null);
  showBadges();
  /** Fires once on each client, when the API can be used. */
  Hooks.callAll("npc-affinity.ready", api);
  announceDueNews();
  announceDuePromises();
  followEncounter();
  offerUnfinishedChanges();
  void runAndReport(tidyIntents);
  applyOpenCards();
  void runAndReport(suggestRuleSet);
  watchMacroClicks();
  warmUpBoard();
});

// The clock, and who is connected
Hooks.on("updateWorldTime", onWorldTimeChanged);
Hooks.on("updateWorldTime", redrawClocks);
Hooks.on("updateWorldTime", announceDueNews);
Hooks.on("updateWorldTime", announceDuePromises);
Hooks.on("userConnected", applyOpenCards);
Hooks.on("userConnected", watchSight);
Hooks.on("userConnected", onUserConnected);
Hooks.on("userConnected", offerUnfinishedChanges);

// Settings
Hooks.on("createSetting", ({ key }, _options, userId) => onSettingSaved(key, userId));
deepHooks.on("updateSetting", ({ key }, _changed, _options, userId) => onSettingSaved(key, userId));

// Actors, users and folders
Hooks.on("createActor", onActorCreated);
Hooks.on("updateActor", onActorUpdated);
Hooks.on("updateActor", (actor, _changed, options) => offerCrossedChanges(actor, options));
Hooks.on("deleteActor", (actor, options) => onActorDeleted(actor, options));
for (const hook of ["createUser", "deleteUser"] as const) Hooks.on(hook, onRosterChanged);
Hooks.on("updateUser", onUserUpdated);
Hooks.on("updateUser", (_user, changed) => redrawUnfinished(changed));
for (const hook of ["createFolder", "updateFolder"] as const) Hooks.on(hook, () => markStale(null));

Hooks.on("deleteFolder", onContentsGone);

// Deletions and overwrites that would lose data
Hooks.on("preCreateActor", (actor, _data, options) => guardActorCreation(actor, options));
Hooks.on("preUpdateActor", (actor, changed, options) => guardActorUpdate(actor, changed, options));
Hooks.on("preUpdateActor", (actor, changed, options) => dropOutOfDateRecords(actor, changed, options));
Hooks.on("preUpdateJournalEntry", (journal, changed, options) => dropOutOfDateRecords(journal, changed, options));
Hooks.on("preDeleteActor", guardActorDeletion);
Hooks.on("preDeleteToken", guardTokenDeletion);
Hooks.on("preDeleteJournalEntry", (journal, options) => guardJournalDeletion(journal, options));
Hooks.on("preDeleteFolder", (folder, options) => guardFolderDeletion(folder, options));
for (const type of ["Actor", "Token", "Scene", "Folder"] as const) Hooks.on(`preDelete${type}`, watchDeleting);

// Journal entries, which hold the factions and the module's own records
Hooks.on("createJournalEntry", (journal) => onJournalCreated(journal));
Hooks.on("deleteJournalEntry", (journal, options) => onJournalDeleted(journal, options));
Hooks.on("updateJournalEntry", (journal, changed, options) => onJournalUpdated(journal, changed, options));
Hooks.on("updateJournalEntry", (journal, _changed, options) => offerCrossedChanges(journal, options));
Hooks.on(
  "updateJournalEntry",
  (_journal, changed) => void (touchesKind(changed, DELAYED_EFFECTS) && announceDueNews()),
);
for (const hook of ["createJournalEntry", "updateJournalEntry"] as const) Hooks.on(hook, followEncounter);
deepHooks.on("preImportAdventure", (_adventure, _options, _toCreate, toUpdate) => keepThroughAdventureImport(toUpdate));

// What a link in a fact can point at. Actors redraw every view already.
for (const type of ["JournalEntry", "JournalEntryPage"] as const) {
  for (const event of ["create", "delete"] as const) Hooks.on(`${event}${type}`, () => redrawViews(null));
  Hooks.on(`update${type}`, (_doc: unknown, changed: object) => void (changesLinks(changed) && redrawViews(null)));
}
Hooks.on("createSetting", ({ key }) => void (key === PACK_SETTING && redrawViews(null)));
deepHooks.on("updateSetting", ({ key }) => void (key === PACK_SETTING && redrawViews(null)));

// Promises that arrive already due
for (const hook of ["createActor", "createJournalEntry"] as const) Hooks.on(hook, announcePromisesIn);
Hooks.on("updateActor", (_actor, changed) => announcePromisesIn(changed));
Hooks.on("updateJournalEntry", (_journal, changed) => announcePromisesIn(changed));

// Tokens and walls
Hooks.on("createScene", onSceneCreated);
Hooks.on("updateScene", (scene, changed) => onSceneUpdated(scene, changed));
Hooks.on("deleteScene", onContentsGone);
Hooks.on("createToken", (token) => onTokensCreated([token]));
Hooks.on("createToken", suggestSamePersonFor);
Hooks.on("deleteToken", (token, options) => onTokenDeleted(token, options));
Hooks.on("updateToken", onTokenUpdated);
Hooks.on("updateToken", (token, changed) => rememberNameShown(token, changed));
for (const hook of ["updateToken", "createWall", "updateWall", "deleteWall"] as const) Hooks.on(hook, watchSight);

// Chat
Hooks.on("chatMessage", (_log, line) => onChatLine(line));
Hooks.on("dnd5e.preRollSkill", (config) => favourSheetRoll(config, favourOnSheet));
Hooks.on("preCreateChatMessage", stampOutgoing);
Hooks.on("createChatMessage", (message, _options, userId) => onMessageCreated(message, userId));
deepHooks.on("updateChatMessage", (message, changed, _options, userId) => onMessageUpdated(message, changed, userId));
Hooks.on("deleteChatMessage", (message, _options, userId) => rememberDeletedMessage(message, userId));
deepHooks.on("updateChatMessage", reviewHeldRoll);
Hooks.on("deleteChatMessage", reviewHeldRoll);
for (const hook of ["createChatMessage", "deleteChatMessage"] as const) Hooks.on(hook, reviewAttemptCard);
deepHooks.on("updateChatMessage", reviewAttemptCard);
Hooks.on("renderChatMessageHTML", drawCard);
Hooks.on("dnd5e.renderChatMessage", (_message, element) => revealCard(element));
Hooks.on("getChatMessageContextOptions", (_log, entries) => addCardMenuEntries(entries));

// Sheets and Foundry's own controls
// A system's sheet may extend any class. The hooks of an ApplicationV1 ActorSheet stop at that class.
Hooks.on("renderApplicationV2", (window) => placeStrip(window));
Hooks.on("renderApplication", (window) => placeStrip(window));
Hooks.on("renderActorSheet", (sheet) => placeStrip(sheet));
Hooks.on("getHeaderControlsApplicationV2", addHeaderControlV2);
Hooks.on("getApplicationHeaderButtons", addHeaderButtonV1);
Hooks.on("getActorSheetHeaderButtons", addHeaderButtonV1);
Hooks.on("renderActorDirectory", (_directory, element) => addDirectoryControls(element));
Hooks.on("getSceneControlButtons", addSceneControls);

// The map
Hooks.on("canvasReady", acceptCanvasDrops);
Hooks.on("renderHeadsUpDisplayContainer", showBadges);
for (const hook of ["controlToken", "updateToken"] as const) Hooks.on(hook, redrawBadges);
Hooks.on("refreshToken", moveBadge);
Hooks.on("canvasReady", () => onTokensChanged([]));
Hooks.on("renderTokenHUD", (hud, element) => addHudControl(hud.document, element));
Hooks.on("renderTokenHUD", (hud, element) => addAliasControls(hud.document, element));
