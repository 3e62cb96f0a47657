// Lists the effects of deeds that have a delay. The clock never applies one: it only says whether the effect is due.
import { peek } from "../../host/unknown-values.ts";
import { keyOf } from "../../store/flags/documents.ts";
import { ownFlags } from "../../store/flags/flags.ts";
import { Log } from "../../store/log/log.ts";
import { findWorldJournal } from "../../store/records/journals.ts";
import { isFactionKey } from "../../store/schemas/keys.ts";
import { keysOfKind, recordValue } from "../../store/values.ts";
import { originalOf, personAt, personOrFactionAt } from "../people/people.ts";
import { DELAYED_EFFECTS, RESOLVED_EFFECTS, type StoredDelayedEffect } from "./record-kinds.ts";

export interface DelayedEffect extends StoredDelayedEffect {
  id: string;
  /** The id of the change that applied or dropped the effect, or null while it is pending. */
  resolvedBy: string | null;
  dropped: boolean;
  isDue: boolean;
  /** The effect is for a faction that has been deleted, so it can move nobody. */
  isVoid: boolean;
  /** Whether the party may know the deed's sentence. */
  shared: boolean;
}

/** Lists the wanted effects, the soonest first. Each has its deed's current sentence, and its people's current keys. */
function delayedEffectsWhere(isWanted: (deed: unknown, isResolved: boolean) => boolean): DelayedEffect[] {
  const journal = findWorldJournal();
  if (!journal) return [];
  const log = new Log(journal);
  function currentKey(storedKey: string): string {
    let key = storedKey;
    for (const { oldKey, mergedInto } of log.merges()) if (key === oldKey) key = mergedInto;
    const person = personAt(key);
    return person ? keyOf(originalOf(person)) : key;
  }
  const currentKeys = (keys: readonly string[]): string[] => [...new Set(keys.map(currentKey))];

  const flags = ownFlags(journal);
  const stored = keysOfKind(journal, DELAYED_EFFECTS).flatMap((id) => {
    // Most effects are long resolved, so they are ruled out before they are validated.
    const isResolved = peek(flags, RESOLVED_EFFECTS.name, id, 0, "value") === true;
    const effect =
      isWanted(peek(flags, DELAYED_EFFECTS.name, id, 0, "value", "deed"), isResolved) &&
      recordValue(journal, DELAYED_EFFECTS, id);
    return effect ? { ...effect, id, resolvedBy: isResolved ? log.latestIdOn(RESOLVED_EFFECTS.path(id)) : null } : [];
  });
  return stored
    .map((effect) => ({
      ...effect,
      text: log.reason(effect.deed) || effect.text,
      shared: (log.reasonRecord(effect.deed) ?? effect).shared === true,
      dropped: effect.resolvedBy !== null && log.entry(effect.resolvedBy)?.cause === "wordDropped",
      isDue: effect.due <= game.time.worldTime,
      isVoid: isFactionKey(effect.who) && !personOrFactionAt(effect.who),
      who: currentKey(effect.who),
      doers: currentKeys(effect.doers),
      moves: currentKeys(effect.moves),
      spares: currentKeys(effect.spares),
    }))
    .sort((a, b) => a.due - b.due);
}

/** Lists the effects that have yet to be applied or dropped. */
export const pendingDelayedEffects = (): DelayedEffect[] => delayedEffectsWhere((_deed, isResolved) => !isResolved);

/** Lists all the delayed effects of the deed with this id. */
export const delayedEffectsOf = (deed: string): DelayedEffect[] => delayedEffectsWhere((itsDeed) => itsDeed === deed);

/** Lists the ids of the changes that have applied or dropped a deed's delayed effects, whether or not they stand. */
export function resolutionIdsOf(deed: string): string[] {
  const journal = findWorldJournal();
  return journal ? new Log(journal).ownEntriesWith("parent", deed).map(({ id }) => id) : [];
}
