// Gives what old data implies across documents, until the upgrade has stored it: who has met whom, the factions that
// have no journal entries yet, and how people appeared on old chat cards.
import { cached } from "../../host/caches.ts";
import { MODULE } from "../../host/module.ts";
import { saveSetting, setting, type Settings } from "../../host/settings.ts";
import { localiseRefusal, t } from "../../host/text.ts";
import { peek } from "../../host/unknown-values.ts";
import { type Refusal, unlessRefused } from "../../rules/basics/refusal.ts";
import type { Appearance } from "../../rules/knowledge/appearances.ts";
import type { Meeting } from "../../rules/knowledge/meetings.ts";
import { features } from "../features.ts";
import { allTokens, isActor, keyOf, liveDocumentAt, type Person } from "../flags/documents.ts";
import { ownFlags, storedDeltaFlags, storedFlags } from "../flags/flags.ts";
import { currentCard, journalsInOldSetting, needsConverting } from "../migrations/convert.ts";
import { impliedMeeting, mayImplyMeetings, nameOnOldCard } from "../migrations/format-1/meetings.ts";
import type { Damage } from "../records/damage.ts";
import { subjectsIn } from "../records/raw-flags.ts";
import { awaitWrite } from "../records/write.ts";
import { keyOfUuid } from "../schemas/keys.ts";

/** The key by which a refusal names the old setting that holds factions, which has no document to name. */
export const OLD_FACTIONS = "factions";

/** Lists the factions' journal entries that the upgrade has yet to make, or gives the refusal for why it cannot. */
export function journalsToMake(): ReturnType<typeof journalsInOldSetting> | Refusal {
  const done = setting("upgradedFactions");
  return unlessRefused(
    () => journalsInOldSetting(setting("factions")).filter(({ id }) => !done.includes(id)),
    (refusal) => localiseRefusal(refusal, { name: t("factions.title"), key: OLD_FACTIONS }),
  );
}

/** Tells whether a setting is one that `journalsToMake` reads. */
export const affectsJournalsToMake = (name: keyof Settings): boolean =>
  name === "factions" || name === "upgradedFactions";

/** Gives the old setting that holds factions if it is damaged, with the means to remove it. */
export function damagedOldFactions(): { damage: Damage; remove: () => Promise<unknown> } {
  const isDamaged = peek(journalsToMake(), "code") === "damagedData";
  return {
    damage: isDamaged ? { factions: setting("factions") } : {},
    remove: () => awaitWrite(t("factions.title"), saveSetting("factions", [])),
  };
}

function storedFlagsAt(key: string): unknown {
  const doc = liveDocumentAt(key);
  return doc && storedFlags(doc);
}

/** Maps each NPC to the earliest name that an old card has for them. No such card is ever added, so chat is read once. */
const namesOnOldCards = cached([], () => {
  const names = game.messages.contents.map(nameOnOldCard).filter((name) => name !== null);
  return new Map(names.reverse());
});

/** Guesses how someone appeared at a time when that was not noted. An old card may still have the name. */
function guessAppearance(key: string): Appearance {
  const person = liveDocumentAt(key);
  const name = namesOnOldCards().get(key);
  const usual = person && isActor(person) ? features().appearanceInOldMeeting(person) : null;
  if (usual && (name === undefined || name === usual.name || usual.name === null)) return usual;
  return { name: name ?? null, img: null };
}

/** Gives the module's flags on a chat message, in the current format. */
export const cardFlagsOf = (message: ChatMessage.Implementation): unknown =>
  currentCard(peek(message, "flags", MODULE), { rawFlagsAt: storedFlagsAt, guessAppearance });

/** Gives the meeting with an NPC that a character's or the NPC's records imply, if either has yet to be upgraded. */
export function impliedMeetingWith(character: Person, key: string): Meeting | null {
  const npc = liveDocumentAt(key);
  if (!npc || !isActor(npc) || ![character, npc].map(storedFlags).some(needsConverting)) return null;
  const meeting = impliedMeeting([keyOf(character), storedFlags(character)], [key, storedFlags(npc)]);
  return meeting && features().isNpc(npc) ? { ...guessAppearance(key), ...meeting, how: "check", felt: true } : null;
}

/** Lists the keys of everyone for whom `impliedMeetingWith` may give a meeting. */
export function keysOfImpliedMeetings(character: Person): string[] {
  const own = storedFlags(character);
  const mayImply = (flags: unknown): boolean =>
    mayImplyMeetings(flags) && (needsConverting(flags) || needsConverting(own));
  return [
    ...(needsConverting(own) ? subjectsIn(ownFlags(character)) : []),
    ...game.actors.filter((actor) => mayImply(storedFlags(actor))).map(keyOf),
    ...allTokens()
      .filter((token) => mayImply(storedDeltaFlags(token)))
      .map(({ uuid }) => keyOfUuid(uuid ?? "")),
  ];
}
