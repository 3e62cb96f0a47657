// Notices when a faction's degrees change, and fires the change hook for the NPCs who follow it.
import { dequal } from "dequal";
import { eventBetween } from "../../rules/engine/draft.ts";
import type { Faction } from "../../rules/engine/state.ts";
import { keyOf } from "../../store/flags/documents.ts";
import { ownFlags } from "../../store/flags/flags.ts";
import { loadDocument, unlessUnreadable } from "../../store/load.ts";
import type { Journal } from "../../store/records/journals.ts";
import { isFactionKey } from "../../store/schemas/keys.ts";
import { rulesContext } from "../clock/rules-context.ts";
import { callChangeHooks } from "../events/public-hooks.ts";
import { factions } from "../people/factions.ts";
import { everyone, party } from "../people/lists.ts";
import { membershipsOf } from "../people/memberships.ts";

/** The factions as they were when their moves were last announced. It is null until the game is ready. */
let lastKnownFactions: readonly Faction[] | null = null;

export function startFactions(): void {
  lastKnownFactions = factions();
}

function announceToFollowers(before: readonly Faction[]): void {
  const context = rulesContext();
  const degreesOf = (list: readonly Faction[], id: string): unknown => {
    const faction = list.find((candidate) => candidate.id === id);
    return faction && [faction.default, faction.degrees];
  };
  // A faction that has not changed is the same object in both lists.
  const altered = [...before, ...context.factions].filter(
    (faction) => !before.includes(faction) || !context.factions.includes(faction),
  );
  const ids = new Set<unknown>(
    altered.map(({ id }) => id).filter((id) => !dequal(degreesOf(before, id), degreesOf(context.factions, id))),
  );
  if (ids.size === 0) return;
  const named = altered.flatMap(({ degrees }) => Object.keys(degrees)).filter((key) => !isFactionKey(key));
  const members = everyone().filter((person) => membershipsOf(person).some(({ id }) => ids.has(id)));
  for (const npc of members) {
    unlessUnreadable(() => {
      const { state } = loadDocument(npc);
      const subjects = new Set([null, ...party().map(keyOf), ...Object.keys(state.relations), ...named]);
      subjects.delete(state.key);
      const events = [...subjects].map((subject) =>
        eventBetween(subject, "faction", [state, { ...context, factions: before }], [state, context]),
      );
      callChangeHooks(
        npc,
        events.filter((event) => event.permanentFrom !== event.permanentTo),
      );
    });
  }
}

/** Tells whether a journal entry holds the module's data, or did until it was deleted or its flags were replaced. */
export const mayBeFaction = (journal: Journal): boolean =>
  ownFlags(journal) != null || lastKnownFactions?.some(({ id }) => id === journal.id) === true;

/** Fires the change hook for each NPC whose degree has moved with their faction's since this was last called. */
export function announceFactionMoves(): void {
  const before = lastKnownFactions;
  if (!before) return;
  lastKnownFactions = factions();
  announceToFollowers(before);
}
