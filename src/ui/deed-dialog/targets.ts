// Finds the NPCs and factions that a deed can affect: in its sentence, by a search, or in what is dropped on its dialog.
import { type AffinityDocument, keyOf, type Person } from "../../store/flags/documents.ts";
import { keyOfUuid } from "../../store/schemas/keys.ts";
import { type Mention, mentionsAmong } from "../../words/mentions.ts";
import type { Found } from "../../words/search.ts";
import { requireAffectable } from "../../world/deeds/plan.ts";
import { npcsInFolder } from "../../world/people/actor-folders.ts";
import { everyone, party } from "../../world/people/lists.ts";
import { personOrFactionAt, requirePerson } from "../../world/people/people.ts";
import { isListedNpc } from "../../world/people/roles.ts";
import { npcsInRoom } from "../../world/room/room.ts";
import { searchOf } from "../../world/search/search.ts";
import { distinctNamesOf, nameAt, nameOf, sortByName } from "../../world/visibility/names.ts";
import type { DragPayload } from "../drag-and-drop/drop-zone.ts";
import { factionChoices, type PickerChoice } from "../picker/picker.ts";

const choicesOf = (npcs: readonly Person[]): PickerChoice[] =>
  [...distinctNamesOf(sortByName(npcs.filter(isListedNpc)))].map(([npc, name]) => ({
    key: keyOf(npc),
    name,
    img: npc.img,
  }));

/** Someone whom a sentence may name: a target, or else a character. The name has no mark that tells namesakes apart. */
interface Nameable {
  key: string;
  name: string;
  target: PickerChoice | null;
}

/** Whom a deed's sentence names. */
export interface Named {
  /** The NPCs and factions that it may mean, in its order. */
  targets: PickerChoice[];
  /** The keys of the characters that it may mean. */
  characters: string[];
  /** The keys of the characters that it starts with, who are taken to have done it. A namesake is never among them. */
  doers: string[];
}

/** One dialog's search. It keeps its list of everyone until the dialog calls `forget`, or is closed. */
export class TargetSearch {
  #all: PickerChoice[] | null = null;
  #search: ((typed: string) => Found<PickerChoice>) | null = null;
  #mentions: ((text: string) => Mention<Nameable>[]) | null = null;

  forget(): void {
    this.#all = this.#search = this.#mentions = null;
  }

  get #targets(): PickerChoice[] {
    return (this.#all ??= [...factionChoices(), ...choicesOf(everyone())]);
  }

  namedIn(sentence: string): Named {
    if (!sentence.trim()) return { targets: [], characters: [], doers: [] };
    this.#mentions ??= mentionsAmong<Nameable>([
      ...party().map((character) => ({ key: keyOf(character), name: nameOf(character), target: null })),
      ...this.#targets.map((target) => ({ key: target.key, name: nameAt(target.key), target })),
    ]);
    const mentions = this.#mentions(sentence);
    // Those who are clearly meant come first, so that a crowd of namesakes cannot push them out of sight.
    const meant = mentions.flatMap((mention) => mention.meant ?? []);
    const fitting = [...new Set([...meant, ...mentions.flatMap((mention) => mention.fitting)])];
    const charactersIn = (named: Nameable[]): string[] => named.filter(({ target }) => !target).map(({ key }) => key);
    return {
      targets: fitting.flatMap(({ target }) => target ?? []),
      characters: charactersIn(fitting),
      doers: charactersIn(mentions.flatMap(({ meant, isOpening }) => (isOpening && meant) || [])),
    };
  }

  /** Searches everyone. Before anything is typed, it lists `named`, and then the factions and the NPCs in the room. */
  find(typed: string, named: readonly PickerChoice[]): PickerChoice[] {
    if (typed.trim()) return (this.#search ??= searchOf(this.#targets))(typed).items;
    const namedKeys = new Set(named.map(({ key }) => key));
    return [...named, ...[...factionChoices(), ...choicesOf(npcsInRoom())].filter(({ key }) => !namedKeys.has(key))];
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
