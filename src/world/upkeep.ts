// Keeps this client's caches and deadlines true as the world's documents and settings change.
import { MODULE, peek } from "../host/module.ts";
import type { Settings } from "../host/settings.ts";
import { eventBetween } from "../rules/draft.ts";
import { announce, announceUpdate, markStale, unlessUnreadable } from "./changes/notices.ts";
import { forgetRules, moment } from "./time/clock.ts";
import { factions, forgetFactions } from "./storage/factions.ts";
import { everyone, factionOf, forgetParty, keyOf, party, type Person } from "./people/people.ts";
import { trackActor, trackTokens } from "./time/scheduler.ts";
import { offerSettings } from "./settings/offered.ts";
import { load } from "./storage/store.ts";

export function onActorUpdated(person: Person, changed: object, options: unknown): void {
  const flags = peek(changed, "flags");
  // The scope may also be deleted or replaced, under a key with a prefix.
  const ours = Object.keys(flags ?? {}).some((key) => key.endsWith(MODULE));
  if (ours) trackActor(person);
  if (
    ["name", "img", "ownership", "type", "folder"].some((field) => field in changed) ||
    (ours && party().includes(person))
  ) {
    onRosterChanged();
  } else if (ours) {
    if (peek(flags, MODULE, "profile") !== undefined && person.hasPlayerOwner) onRosterChanged();
    markStale(person);
  }
  if (ours) unlessUnreadable(() => announceUpdate(person, options));
}

export function onActorCreated(person: Person): void {
  trackActor(person);
  onRosterChanged();
}

/** Tokens have come or gone. A pasted one may bring deadlines with it. */
export function onTokensChanged(added: Iterable<TokenDocument.Implementation>): void {
  trackTokens(added);
  markStale(null);
}

export function onTokenUpdated(token: TokenDocument.Implementation, changed: object): void {
  if (["name", "actorId", "actorLink", "delta"].some((field) => field in changed)) onTokensChanged([token]);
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
  forgetRules();
  offerSettings();
  if (name === "factions") announceFactionChange();
  markStale(null);
}

function announceFactionChange(): void {
  const before = factions();
  forgetFactions();
  const now = moment();
  for (const npc of everyone()) {
    if (!factionOf(npc)) continue;
    unlessUnreadable(() => {
      const { holder } = load(npc);
      const subjects = new Set([null, ...party().map(keyOf), ...Object.keys(holder.relations)]);
      const events = [...subjects].map((subject) =>
        eventBetween(subject, "faction", [holder, { ...now, factions: before }], [holder, now]),
      );
      announce(
        npc,
        events.filter((event) => event.permanentFrom !== event.permanentTo),
      );
    });
  }
}
