// The players' window, "People we know". It shows what one character knows: the last session, what is owed, and each
// person and faction with all that has been learnt of them. Players read it between games, often on a tablet.
import template from "../../../templates/known-people/window.hbs";
import { t } from "../../host/text.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import { copyAppearance } from "../../rules/knowledge/appearances.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import type { Acquaintance } from "../../world/knowledge/acquaintances.ts";
import { openSharedPromises } from "../../world/knowledge/learnt.ts";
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
import { type KnownFactionModel, knownFactionModel } from "./faction.ts";
import { goAs, type GoingAsModel, goingAsModel } from "./going-as.ts";
import { type LastSessionModel, lastSessionModel } from "./last-session.ts";
import { type DebtsModel, debtsModel } from "./learnt.ts";
import { KNOWN_PEOPLE_ORDERS, KnownPeopleList, type KnownPeopleOrder } from "./list.ts";
import { acquaintanceHandle, type KnownPersonModel, knownPersonModel } from "./row.ts";

/** Makes a pager for each of the window's lists. `players` and `holder` are for the promises that those owe. */
const newPagers = (): Record<"session" | "people" | "factions" | DebtsModel["owedBy"], Pager> => ({
  session: new Pager(4, 20),
  people: new Pager(20),
  factions: new Pager(10),
  players: new Pager(5, 20),
  holder: new Pager(5, 20),
});

interface WindowState {
  list: KnownPeopleList | null;
  search: string;
  order: KnownPeopleOrder;
  /** Whether the list shows the people who are dead or departed, in place of the rest. */
  gone: boolean;
  pagers: ReturnType<typeof newPagers>;
  /** The people who have been drawn, by their handles. A card that is being typed in can outstay its place in the list. */
  drawn: Map<string, Acquaintance>;
}

/** What the window shows around the people. */
interface Surroundings {
  goingAs: GoingAsModel | null;
  lastSession: LastSessionModel | null;
  debts: DebtsModel[];
  factions: { rows: KnownFactionModel[]; more: string | null };
}

interface PeopleModel extends Pick<WindowState, "search" | "gone">, Surroundings {
  /** Whether the people are under a heading, as they are once anything else is listed. */
  hasSections: boolean;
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
  const knowsNothing = list.all.length + list.factions.length + openSharedPromises().length === 0 && !list.lastSession;
  return knowsNothing ? t("people.nobody", { name: list.character.name }) : null;
}

function surroundings({ list, search, gone, pagers }: WindowState): Surroundings {
  const goingAs = list && goingAsModel(list.character);
  if (!list || gone) return { goingAs, lastSession: null, debts: [], factions: { rows: [], more: null } };
  const { rows, more } = pagers.factions.page(list.findFactions(search));
  return {
    goingAs,
    lastSession: search.trim() ? null : lastSessionModel(list, pagers.session),
    debts: debtsModel(list.character, search, pagers),
    factions: { rows: rows.map((faction) => knownFactionModel(list.character, faction)), more },
  };
}

function peopleModel(state: WindowState): PeopleModel {
  const list = currentList(state);
  const characters = currentViewer().characters();
  const goneCount = list?.all.filter((acquaintance) => acquaintance.gone).length ?? 0;
  state.gone &&= goneCount > 0;
  const { search, order, gone } = state;
  const { rows, more } = state.pagers.people.page(list?.find(search, order, gone) ?? []);
  for (const acquaintance of rows) state.drawn.set(acquaintanceHandle(acquaintance), acquaintance);
  const around = surroundings(state);
  return {
    ...around,
    hasSections: around.lastSession !== null || around.debts.length + around.factions.rows.length > 0,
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
  const updateAndResetPagers = (change: Partial<WindowState>): unknown =>
    Object.assign(state, change, { pagers: newPagers() });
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
      character: ({ value }) =>
        updateAndResetPagers({ list: new KnownPeopleList(requirePersonAt(keyOfHandle(value))) }),
      search: ({ value }) => updateAndResetPagers({ search: value }),
      order: ({ value }) => updateAndResetPagers({ order: value as KnownPeopleOrder }),
      gone: ({ checked }) => updateAndResetPagers({ gone: checked }),
      more: ({ value }) => state.pagers[value as keyof WindowState["pagers"]].more(),
      goAs: ({ value }) => state.list && goAs(state.list.character, value),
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

const SCREEN_MARGIN = 8;

let currentWindow: { state: WindowState; view: View } | null = null;

/** Opens the window with this character's list, or else with that of one of the user's own characters. */
export function openKnownPeople(character?: Person): Promise<void> {
  const list = character ? new KnownPeopleList(character) : null;
  if (currentWindow && list) {
    Object.assign(currentWindow.state, { list, search: "", gone: false, pagers: newPagers() });
    currentWindow.view.draw();
  }
  return openWindow({
    id: "people",
    title: t("people.title"),
    // The window is a page to read, so it takes the height that an upright tablet has.
    width: Math.min(800, innerWidth - 2 * SCREEN_MARGIN),
    height: Math.min(Math.max(620, innerHeight - 148), 1040, innerHeight - 2 * SCREEN_MARGIN),
    reuse: true,
    // The focus would go to the search, and a tablet would cover half of the page with its keyboard.
    keepsFocus: matchMedia("(pointer: coarse)").matches,
    create() {
      const pagers = newPagers();
      const state: WindowState = { list, search: "", order: "recent", gone: false, pagers, drawn: new Map() };
      currentWindow = { state, view: createView(state) };
      return currentWindow.view;
    },
    onClose: () => (currentWindow = null),
  });
}
