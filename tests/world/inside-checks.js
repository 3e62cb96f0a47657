// The module with its insides, and with the rest of what a check's card and the dialogs call.
import "./inside.js";
import { knownAliasText, withWornAliases } from "../../src/ui/checks/worn-aliases.ts";
import { handleOf } from "../../src/ui/fields/handles.ts";
import { keyOf } from "../../src/store/flags/documents.ts";
import { redoTargetIn, relationsPlace, undoTargetIn } from "../../src/store/undo/targets.ts";
import { removeAlias } from "../../src/world/aliases/edits.ts";
import { markAliasKnown } from "../../src/world/aliases/see-through.ts";
import { backfire } from "../../src/world/checks/clicks.ts";
import { rollChemistryForCrowd } from "../../src/world/first-impressions/crowd.ts";
import { knownLies } from "../../src/world/history/lies.ts";
import { wornAlias } from "../../src/world/people/aliases.ts";
import { meetingsOf, readingsOf } from "../../src/world/visibility/memory.ts";

Object.assign(globalThis.inside, {
  /** The ids of the changes that the Undo and the Redo beside a relation point at. */
  onOffer(npc, subject) {
    const place = relationsPlace(npc, [keyOf(subject)]);
    return { undo: undoTargetIn(place)?.entry.id ?? null, redo: redoTargetIn(place)?.entry.id ?? null };
  },
  /** How a dialog's list names some people. */
  listed: (people) =>
    withWornAliases(people.map((person) => ({ value: handleOf(keyOf(person)), label: person.name }))).map(
      ({ label }) => label,
    ),
  liesFoundOut: (npc) => [...knownLies(npc)],
  backfire,
  knownAliasText,
  markAliasKnown,
  meetingsOf,
  readingsOf,
  removeAlias,
  rollChemistryForCrowd,
  wornAlias,
});
