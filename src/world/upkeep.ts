// Keeps this client's caches and deadlines true as the world's documents and settings change.
import { peek } from "../host/module.ts";
import type { Settings } from "../host/settings.ts";
import { attempt } from "../host/text.ts";
import { announceUpdate } from "./changes/notices.ts";
import { markStale } from "./changes/stale.ts";
import { onFactionsChanged, upgradeIfDue } from "./factions/followers.ts";
import { unlessUnreadable } from "./people/holder.ts";
import { findPerson, forgetParty, party, type Person } from "./people/people.ts";
import { offerSettings } from "./settings/offered.ts";
import { copyRecords } from "./storage/carry.ts";
import { mayChangeNpcMark, touchesRecords } from "./storage/glimpse.ts";
import { forgetRules } from "./time/clock.ts";
import { trackActor, trackTokens } from "./time/scheduler.ts";

export { keepThroughImport } from "./storage/carry.ts";

export function onActorUpdated(person: Person, changed: object, options: unknown): void {
  const ours = touchesRecords(changed);
  if (ours) trackActor(person);
  const isShownDifferently = ["name", "img", "ownership", "type", "folder"].some((field) => field in changed);
  const mayJoinOrLeave = ours && person.hasPlayerOwner && mayChangeNpcMark(changed);
  if (isShownDifferently || mayJoinOrLeave) onRosterChanged();
  else if (ours) markStale(party().includes(person) ? null : person);
  if (ours) unlessUnreadable(() => announceUpdate(person, options));
}

export function onActorCreated(person: Person): void {
  trackActor(person);
  onRosterChanged();
}

/** Tokens have come or gone. A pasted one may bring deadlines with it. */
export function onTokensChanged(placed: readonly TokenDocument.Implementation[]): void {
  trackTokens(placed);
  markStale(null, placed);
}

export function onTokenUpdated(token: TokenDocument.Implementation, changed: object): void {
  if (["name", "actorId", "actorLink", "delta"].some((field) => field in changed)) onTokensChanged([token]);
}

/** dnd5e ends a shape with a new token that has the flags from before it, and would forget all that happened since. */
export function onTokenDeleted(token: TokenDocument.Implementation, options: unknown, userId: string): void {
  onTokensChanged([]);
  const heir = userId === game.userId ? findPerson(peek(options, "replacements", token.id ?? "")) : null;
  if (heir?.token) void attempt(() => copyRecords(token, heir));
}

/** Someone has come, gone, been renamed or changed hands. */
export function onRosterChanged(): void {
  forgetParty();
  markStale(null);
}

export function onAdapterChanged(): void {
  offerSettings();
  onRosterChanged();
}

export function onSettingChanged(name: keyof Settings): void {
  if (name === "factions" || name === "upgradedFactions") {
    onFactionsChanged();
    return upgradeIfDue();
  }
  forgetRules();
  offerSettings();
  markStale(null);
}
