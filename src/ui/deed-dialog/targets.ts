// Finds the NPCs and factions that a deed can affect: by a search, or in what is dropped on its dialog.
import { type AffinityDocument, keyOf, type Person } from "../../store/flags/documents.ts";
import { keyOfUuid } from "../../store/schemas/keys.ts";
import type { Found } from "../../words/search.ts";
import { requireAffectable } from "../../world/deeds/plan.ts";
import { npcsInFolder } from "../../world/people/actor-folders.ts";
import { everyone } from "../../world/people/lists.ts";
import { personOrFactionAt, requirePerson } from "../../world/people/people.ts";
import { isListedNpc } from "../../world/people/roles.ts";
import { peopleInScene } from "../../world/visibility/appearance.ts";
import { distinctNamesOf, sortByName } from "../../world/visibility/names.ts";
import { searchOf } from "../../world/search/search.ts";
import type { DragPayload } from "../drag-and-drop/drop-zone.ts";
import { factionChoices, type PickerChoice } from "../picker/picker.ts";

const choicesOf = (npcs: readonly Person[]): PickerChoice[] =>
  [...distinctNamesOf(sortByName(npcs.filter(isListedNpc)))].map(([npc, name]) => ({
    key: keyOf(npc),
    name,
    img: npc.img,
  }));

/** One dialog's search. It keeps its list of everyone until the dialog calls `forget`, or is closed. */
export class TargetSearch {
  #search: ((typed: string) => Found<PickerChoice>) | null = null;

  forget(): void {
    this.#search = null;
  }

  /** Searches everyone. Before anything is typed, it lists the factions and the NPCs in the scene. */
  find(typed: string): PickerChoice[] {
    if (!typed.trim()) return [...factionChoices(), ...choicesOf(peopleInScene())];
    this.#search ??= searchOf([...factionChoices(), ...choicesOf(everyone())]);
    return this.#search(typed).items;
  }
}

/** The targets in a drop: an actor or a token, a faction's journal entry, or the NPCs in a folder. */
export function targetsInDrop({ type, uuid }: NonNullable<DragPayload>): AffinityDocument[] {
  if (type === "Actor" || type === "Token") {
    const npc = requirePerson(uuid);
    requireAffectable(npc);
    return [npc];
  }
  if (type === "JournalEntry") {
    const faction = personOrFactionAt(keyOfUuid(String(uuid)));
    return faction ? [faction] : [];
  }
  return type === "Folder" ? npcsInFolder(String(uuid)) : [];
}
