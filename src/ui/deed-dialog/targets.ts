// Finds the NPCs and factions that a deed can affect: by a search, or in what is dropped on its dialog.
import { type AffinityDocument, keyOf, type Person } from "../../store/flags/documents.ts";
import { keyOfUuid } from "../../store/schemas/keys.ts";
import { plainName } from "../../words/plain-name.ts";
import { requireAffectable } from "../../world/deeds/plan.ts";
import { npcsInFolder } from "../../world/people/actor-folders.ts";
import { everyone } from "../../world/people/lists.ts";
import { personOrFactionAt, requirePerson } from "../../world/people/people.ts";
import { isListedNpc } from "../../world/people/roles.ts";
import { peopleInScene } from "../../world/visibility/find-by-name.ts";
import { distinctNamesOf, sortByName } from "../../world/visibility/names.ts";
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
  #all: (PickerChoice & { plain: string })[] | null = null;

  forget(): void {
    this.#all = null;
  }

  /**
   * Searches by name, with exact matches first and then names that start with the text. Before anything is typed, it
   * lists the factions and the NPCs in the scene.
   */
  find(typed: string): PickerChoice[] {
    const search = plainName(typed);
    if (!search) return [...factionChoices(), ...choicesOf(peopleInScene())];
    this.#all ??= [...factionChoices(), ...choicesOf(everyone())].map((choice) => ({
      ...choice,
      plain: plainName(choice.name),
    }));
    const rankOf = (plain: string): number => {
      if (plain === search) return 0;
      return plain.startsWith(search) ? 1 : 2;
    };
    return this.#all.filter(({ plain }) => plain.includes(search)).sort((a, b) => rankOf(a.plain) - rankOf(b.plain));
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
