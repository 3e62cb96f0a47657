// Notices when a faction's degrees change, or a character's faction does, and fires the change hook for the NPCs who
// move with that.
import { dequal } from "dequal";
import { eventBetween } from "../../rules/engine/draft.ts";
import type { Faction } from "../../rules/engine/state.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { ownFlags } from "../../store/flags/flags.ts";
import { loadDocument, loadState, unlessUnreadable } from "../../store/load.ts";
import type { Journal } from "../../store/records/journals.ts";
import { isFactionKey } from "../../store/schemas/keys.ts";
import { rulesContext } from "../clock/rules-context.ts";
import { callChangeHooks } from "../events/public-hooks.ts";
import { factions } from "../people/factions.ts";
import { everyone, party } from "../people/lists.ts";
import { membershipsOf, publicFactionOf } from "../people/memberships.ts";

/** The factions as they were when their moves were last announced. It is null until the game is ready. */
let lastKnownFactions: readonly Faction[] | null = null;

/** The faction that each of the party was last known to be openly in, by their keys. */
let lastKnownSides = new Map<string, string | undefined>();

const sidesOfParty = (): typeof lastKnownSides =>
  new Map(
    party()
      .map(keyOf)
      .map((key) => [key, publicFactionOf(key)]),
  );

export function startFactions(): void {
  lastKnownFactions = factions();
  lastKnownSides = sidesOfParty();
}

/** Fires the change hook for each NPC who feels otherwise about a character since they joined or left a faction. */
export function announceSideOf(character: Person): void {
  const subject = keyOf(character);
  const before = lastKnownSides.get(subject);
  if (!lastKnownFactions || before === publicFactionOf(subject)) return;
  lastKnownSides.set(subject, publicFactionOf(subject));
  const context = rulesContext();
  for (const npc of everyone().filter((person) => membershipsOf(person).length > 0)) {
    unlessUnreadable(() => {
      const state = loadState(npc, subject);
      const earlier = { ...context, publicFactionOf: (): string | undefined => before };
      const event = eventBetween(subject, "faction", [state, earlier], [state, context]);
      if (event.permanentFrom !== event.permanentTo) callChangeHooks(npc, [event]);
    });
  }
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
  startFactions();
  announceToFollowers(before);
}
