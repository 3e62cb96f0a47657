// Keeps this client's caches and deadlines true as the world's documents and settings change.
import { invalidate } from "../host/caches.ts";
import type { Settings } from "../host/settings.ts";
import { reviewArchive, watchCreated, watchDeleted, watchUpdated } from "../store/archive/watch.ts";
import { keyOf, type Person } from "../store/flags/documents.ts";
import { forgetConversionOf } from "../store/flags/flags.ts";
import { unlessUnreadable } from "../store/load.ts";
import { findWorldJournal, type Journal } from "../store/records/journals.ts";
import {
  mayChangeFactions,
  mayChangeMerge,
  mayChangeRole,
  peopleLearntOf,
  touchesArchive,
  touchesKind,
  touchesOnlyIntents,
  touchesRecords,
} from "../store/records/updates.ts";
import { MERGES } from "../store/schemas/own-kinds.ts";
import { completeAllCrossedUndos, completeCrossedUndos } from "../store/undo/crossed.ts";
import { handOverArrival } from "../store/upgrade/handover.ts";
import { affectsJournalsToMake } from "../store/upgrade/implied.ts";
import { upgradeArrivals, upgradeIfDue, upgradeUpdated } from "../store/upgrade/upgrade.ts";
import { systemMembers } from "../systems/active.ts";
import { onEffectsResolved } from "./deeds/resolve.ts";
import { callHooksForUpdate } from "./events/public-hooks.ts";
import { markStale } from "./events/stale.ts";
import { announceFactionMoves, announceSideOf, mayBeFaction } from "./factions/followers.ts";
import { settleCrossedAttempts } from "./influence/crossed.ts";
import { INFLUENCE_EVENTS } from "./influence/record-kinds.ts";
import { party } from "./people/lists.ts";
import { personAt } from "./people/people.ts";
import { onPersonDeleted, suggestSamePersonFor } from "./same-person/suggestions.ts";
import { showRelevantSettings } from "./settings/relevant-settings.ts";
import { trackActor, trackTokens } from "./timers/scheduler.ts";

export function onActorUpdated(person: Person, changed: object, options: unknown, userId: string): void {
  forgetConversionOf(person);
  watchUpdated(person, changed, options);
  const recordsChanged = touchesRecords(changed);
  if (recordsChanged) {
    trackActor(person);
    handOverArrival(person, userId, changed);
    upgradeUpdated(person, changed);
    completeCrossedUndos(person, changed);
    invalidate("actorRecords", person);
    if (touchesKind(changed, INFLUENCE_EVENTS)) settleCrossedAttempts();
    // A group is a person only while the GM has it marked as an NPC.
    if (mayChangeRole(changed) && systemMembers(person)) invalidate("people");
  }
  if ("name" in changed && !person.isToken) suggestSamePersonFor(person);
  const learnt = peopleLearntOf(changed);
  const changesOnlyFlags = Object.keys(changed).every((field) => field === "flags" || field.startsWith("_"));
  // When a character has only learnt something about one person, nobody else is shown any differently.
  if (learnt?.length === 1 && changesOnlyFlags) return markStale(personAt(learnt[0] ?? ""));
  const isShownDifferently = ["name", "img", "ownership", "type", "folder", "prototypeToken"].some(
    (field) => field in changed,
  );
  const mayJoinOrLeave = recordsChanged && person.hasPlayerOwner && mayChangeRole(changed);
  if (isShownDifferently || mayJoinOrLeave || mayChangeMerge(changed, keyOf(person))) onRosterChanged();
  else if (recordsChanged) {
    // Others may follow what their faction feels about this person's faction.
    const mayAffectOthers = party().includes(person) || mayChangeFactions(changed);
    markStale(mayAffectOthers ? null : person);
  }
  if (recordsChanged) unlessUnreadable(() => callHooksForUpdate(person, options));
  if (recordsChanged && party().includes(person)) announceSideOf(person);
}

/** Handles a journal entry's being made, updated or deleted. Without one, it is the old setting of factions that has changed. */
function onFactionsChanged(journal?: Journal): void {
  if (journal && !mayBeFaction(journal)) return;
  invalidate("factions", journal);
  announceFactionMoves();
  markStale(null);
}

export function onJournalUpdated(journal: Journal, changed: object, options: unknown): void {
  forgetConversionOf(journal);
  watchUpdated(journal, changed, options);
  completeCrossedUndos(journal, changed);
  if (touchesArchive(changed)) {
    invalidate("archive");
    void reviewArchive();
  }
  if (touchesKind(changed, MERGES)) invalidate("people");
  onFactionsChanged(journal);
  onEffectsResolved(changed);
  callHooksForUpdate(journal, options);
}

export function onJournalCreated(journal: Journal): void {
  watchCreated([journal]);
  upgradeArrivals([journal]);
  if (journal === findWorldJournal()) invalidate("people");
  onFactionsChanged(journal);
}

export function onJournalDeleted(journal: Journal, options: unknown): void {
  watchDeleted(journal, options);
  onFactionsChanged(journal);
}

export function onActorDeleted(person: Person, options: unknown): void {
  watchDeleted(person, options);
  onRosterChanged();
  onPersonDeleted(person, options);
}

/** Handles a scene or a folder that is deleted or replaced. What was in it may have gone with no hook of its own. */
export function onContentsGone(): void {
  void reviewArchive();
  for (const source of ["archive", "tokens", "factions"] as const) invalidate(source);
  onRosterChanged();
}

export function onSceneUpdated(scene: Scene.Implementation, changed: object): void {
  if (!Object.keys(changed).some((field) => field.endsWith("tokens"))) return;
  onTokensCreated(scene.tokens.contents);
  onContentsGone();
}

/** Handles a new scene, which may have taken the place of one with the same id. */
export function onSceneCreated(scene: Scene.Implementation): void {
  onTokensCreated(scene.tokens.contents);
  void reviewArchive();
  for (const token of scene.tokens) suggestSamePersonFor(token);
}

export function onTokensCreated(tokens: readonly TokenDocument.Implementation[]): void {
  watchCreated(tokens);
  upgradeArrivals(tokens);
  onTokensChanged(tokens);
}

export function onTokenDeleted(token: TokenDocument.Implementation, options: unknown): void {
  void reviewArchive();
  onTokensChanged([]);
  onPersonDeleted(token, options);
}

/** Handles an update to a user. A change's intent is stored there too, and changes nobody's place at the table. */
export function onUserUpdated(user: User.Implementation, changed: object): void {
  forgetConversionOf(user);
  if (!touchesOnlyIntents(changed)) onRosterChanged();
}

/** Handles a user's coming or going, after which this client may be the active GM's. */
export function onUserConnected(): void {
  upgradeIfDue();
  completeAllCrossedUndos();
  settleCrossedAttempts();
  void reviewArchive();
}

export function onActorCreated(person: Person, _options: unknown, userId: string): void {
  watchCreated([person]);
  handOverArrival(person, userId, person);
  upgradeArrivals([person]);
  trackActor(person);
  onRosterChanged();
  suggestSamePersonFor(person);
}

/** Handles tokens that have come or gone. A pasted token may bring deadlines with it. */
export function onTokensChanged(placed: readonly TokenDocument.Implementation[]): void {
  invalidate("tokens");
  trackTokens(placed);
  markStale(null, placed);
}

export function onTokenUpdated(token: TokenDocument.Implementation, changed: object): void {
  if (["actorId", "actorLink", "delta"].some((field) => Object.keys(changed).some((key) => key.endsWith(field)))) {
    forgetConversionOf(token);
    watchCreated([token]);
    invalidate("actorRecords", token.actor ?? undefined);
  }
  if (["name", "actorId", "actorLink", "delta", "hidden", "texture", "displayName"].some((field) => field in changed))
    onTokensChanged([token]);
}

/** Handles someone's coming, going, being renamed or changing owners. */
export function onRosterChanged(): void {
  invalidate("people");
  markStale(null);
}

export function onAdapterChanged(): void {
  showRelevantSettings();
  onRosterChanged();
}

export function onSettingChanged(name: keyof Settings): void {
  if (affectsJournalsToMake(name)) {
    onFactionsChanged();
    return upgradeIfDue();
  }
  invalidate("settings");
  showRelevantSettings();
  markStale(null);
}
