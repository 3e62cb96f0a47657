// The players' window, "People we know". It shows whom one character has met and what they believe of each, to help the
// party decide whom to ask and who should do the talking.
import template from "../../../templates/known-people/window.hbs";
import { t } from "../../host/text.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import { copyAppearance } from "../../rules/knowledge/appearances.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import type { Acquaintance } from "../../world/knowledge/acquaintances.ts";
import { saveNote } from "../../world/knowledge/notes.ts";
import { findPerson, personAt, requirePersonAt } from "../../world/people/people.ts";
import { currentViewer } from "../../world/visibility/viewer.ts";
import { openCheckDialog } from "../check-dialog/dialog.ts";
import { personEntries, type SelectOption, selectOptions } from "../fields/fields.ts";
import { handleOf, keyOfHandle } from "../fields/handles.ts";
import { dataAt, type ViewAction } from "../view/control.ts";
import { Pager } from "../view/pager.ts";
import { View } from "../view/view.ts";
import { openWindow } from "../view/window.ts";
import { KNOWN_PEOPLE_ORDERS, KnownPeopleList, type KnownPeopleOrder } from "./list.ts";
import { acquaintanceHandle, type KnownPersonModel, knownPersonModel } from "./row.ts";

const PEOPLE_PER_PAGE = 20;

interface WindowState {
  list: KnownPeopleList | null;
  search: string;
  order: KnownPeopleOrder;
  /** Whether the list shows the people who are dead or departed, in place of the rest. */
  gone: boolean;
  pager: Pager;
  /** The people who have been drawn, by their handles. A card that is being typed in can outstay its place in the list. */
  drawn: Map<string, Acquaintance>;
}

interface PeopleModel extends Pick<WindowState, "search" | "gone"> {
  /** The characters whose list this user can view, or false if there is no choice. */
  characters: SelectOption[] | false;
  orders: SelectOption[];
  goneLabel: string | false;
  /** A GM can read a player's notes, but cannot write them. */
  canWriteNotes: boolean;
  hasWeb: boolean;
  rows: KnownPersonModel[];
  more: string | null;
  /** The heading over what the character believes. */
  believes: string;
  /** Why there is nobody to list or search at all, or null if there is someone. */
  empty: string | null;
}

/**
 * Returns the chosen character's list. If none is chosen, or this user may not view it any more, it chooses the user's
 * own character, or else the first that they may view.
 */
function currentList(state: WindowState): KnownPeopleList | null {
  const characters = currentViewer().characters();
  if (state.list && characters.includes(state.list.character)) return state.list;
  const character = characters.find((candidate) => candidate === findPerson(game.user.character)) ?? characters[0];
  state.list = character ? new KnownPeopleList(character) : null;
  return state.list;
}

function emptyText(list: KnownPeopleList | null): string | null {
  if (!list) return t("people.noCharacters");
  return list.all.length > 0 ? null : t("people.nobody", { name: list.character.name });
}

function peopleModel(state: WindowState): PeopleModel {
  const list = currentList(state);
  const characters = currentViewer().characters();
  const goneCount = list?.all.filter((acquaintance) => acquaintance.gone).length ?? 0;
  state.gone &&= goneCount > 0;
  const { search, order, gone } = state;
  const { rows, more } = state.pager.page(list?.find(search, order, gone) ?? []);
  for (const acquaintance of rows) state.drawn.set(acquaintanceHandle(acquaintance), acquaintance);
  return {
    search,
    gone,
    characters:
      list !== null &&
      (game.user.isGM || characters.length > 1) &&
      selectOptions(personEntries(characters), handleOf(keyOf(list.character))),
    orders: selectOptions(
      KNOWN_PEOPLE_ORDERS.map((name) => [name, t(`people.${name}`)]),
      order,
    ),
    goneLabel: goneCount > 0 && t("people.gone", { count: goneCount }),
    canWriteNotes: !game.user.isGM,
    hasWeb: list?.hasWeb ?? false,
    rows: list ? rows.map((acquaintance) => knownPersonModel(list, acquaintance)) : [],
    more,
    believes: t("people.believes", { name: list?.character.name ?? "" }),
    empty: emptyText(list),
  };
}

function createView(state: WindowState): View {
  const updateAndResetPager = (change: Partial<WindowState>): unknown =>
    Object.assign(state, change, { pager: new Pager(PEOPLE_PER_PAGE) });
  const onRow =
    (work: (character: Person, acquaintance: Acquaintance, value: string) => unknown): ViewAction =>
    (control) => {
      const acquaintance = state.drawn.get(dataAt(control, "key"));
      return acquaintance && state.list && work(state.list.character, acquaintance, control.value);
    };

  return new View({
    template,
    model: () => peopleModel(state),
    clock: true,
    draftName: keyOfHandle,
    stale: (person) => state.list?.invalidate(person),
    actions: {
      character: ({ value }) => updateAndResetPager({ list: new KnownPeopleList(requirePersonAt(keyOfHandle(value))) }),
      search: ({ value }) => updateAndResetPager({ search: value }),
      order: ({ value }) => updateAndResetPager({ order: value as KnownPeopleOrder }),
      gone: ({ checked }) => updateAndResetPager({ gone: checked }),
      more: () => state.pager.more(),
      web: async () => state.list && (await import("../web/view.ts")).openKnownWeb(state.list.character),
      note: onRow(saveNote),
      check: onRow((character, { key, name, appearances: [appearance] }) => {
        const npc = personAt(key);
        if (!npc) throw new Refusal("unknownActor", { name });
        return openCheckDialog([npc], character, { npc: game.user.isGM ? undefined : copyAppearance(appearance) });
      }),
    },
  });
}

let currentWindow: { state: WindowState; view: View } | null = null;

/** Opens the window with this character's list, or else with that of one of the user's own characters. */
export function openKnownPeople(character?: Person): Promise<void> {
  const list = character ? new KnownPeopleList(character) : null;
  if (currentWindow && list) {
    Object.assign(currentWindow.state, { list, search: "", gone: false, pager: new Pager(PEOPLE_PER_PAGE) });
    currentWindow.view.draw();
  }
  return openWindow({
    id: "people",
    title: t("people.title"),
    width: 800,
    height: 620,
    reuse: true,
    create() {
      const pager = new Pager(PEOPLE_PER_PAGE);
      const state: WindowState = { list, search: "", order: "recent", gone: false, pager, drawn: new Map() };
      currentWindow = { state, view: createView(state) };
      return currentWindow.view;
    },
    onClose: () => (currentWindow = null),
  });
}
