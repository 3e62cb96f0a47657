// The NPCs of the People tab, filtered and sorted. An NPC's records are read only when they are shown, filtered on or
// sorted by, and again only when that NPC changes.
import { dequal } from "dequal";
import { getOrCompute } from "../../../host/caches.ts";
import { errorText } from "../../../host/text.ts";
import { peek } from "../../../host/unknown-values.ts";
import { type Degree, median } from "../../../rules/basics/degrees.ts";
import { unlessRefused } from "../../../rules/basics/refusal.ts";
import { keyOf, type Person } from "../../../store/flags/documents.ts";
import { loadDocument, requireReadable } from "../../../store/load.ts";
import { type Found, searchAmong } from "../../../words/search.ts";
import { PARTY, type Toward } from "../../../world/attitudes/toward.ts";
import { rulesContext } from "../../../world/clock/rules-context.ts";
import { isInFolder } from "../../../world/people/actor-folders.ts";
import { subjectMeant } from "../../../world/people/aliases.ts";
import { factions } from "../../../world/people/factions.ts";
import { everyone, party } from "../../../world/people/lists.ts";
import { membershipsOf } from "../../../world/people/memberships.ts";
import { isGone, isListedNpc, isNpc } from "../../../world/people/roles.ts";
import { searchTextOf } from "../../../world/search/search.ts";
import {
  type AttitudeSummary,
  isPending,
  summariseDefault,
  summariseRelation,
} from "../../../world/summaries/attitude-summary.ts";
import { type CurrentDegrees, currentDegreesOf } from "../../../world/summaries/current-degrees.ts";
import { peopleInScene } from "../../../world/visibility/appearance.ts";
import { distinctNamesOf, nameOf, sortByName } from "../../../world/visibility/names.ts";
import { BY_NAME, groupsOf, type RowGroup, type RowOrder, sortRows } from "./order.ts";
import { subjectsOnBoard } from "./subjects.ts";

export interface RosterFilters {
  search: string;
  folder: string;
  faction: string;
  /** Whether to show only those in the current scene. */
  scene: boolean;
  /**
   * Whether to show only those who are in a conversation, or have a relation with something pending, such as a running
   * timer or a lie.
   */
  pending: boolean;
  /** Whether to show those who are gone, in place of everyone else. */
  gone: boolean;
}

export const NO_FILTERS: RosterFilters = {
  search: "",
  folder: "",
  faction: "",
  scene: false,
  pending: false,
  gone: false,
};

export interface NpcAttitudes {
  default: AttitudeSummary;
  /** The attitude toward each of the tab's subjects. Toward an alias that the NPC knows, it is that toward its character. */
  summaries: Map<string, AttitudeSummary>;
  pending: boolean;
}

function readAttitudes(npc: Person, subjects: readonly string[]): NpcAttitudes {
  const loaded = loadDocument(npc);
  const { state } = loaded;
  requireReadable(loaded, subjects);
  const context = rulesContext();
  const summaries = new Map(
    subjects.map((subject) => [subject, summariseRelation(state, subjectMeant(npc, subject), context)]),
  );
  const others = Object.keys(state.relations).filter((subject) => !subjects.includes(subject));
  return {
    default: summariseDefault(state, context),
    summaries,
    pending:
      state.talking !== null ||
      [...summaries.values()].some(isPending) ||
      others.some((subject) => isPending(summariseRelation(state, subject, context))),
  };
}

export class Roster {
  #all: Map<Person, string> | null = null;
  #search: ((typed: string) => Found<{ npc: Person }>) | null = null;
  #found: Person[] | null = null;
  #shown: Person[] | null = null;
  readonly #attitudes = new Map<Person, NpcAttitudes | string>();
  #filters = NO_FILTERS;

  #order: RowOrder = { sort: BY_NAME, reversed: false, group: "none" };
  #rows: { shown: readonly Person[]; rows: (Person | RowGroup)[] } | null = null;
  readonly #searchTexts = new Map<Person, string>();
  readonly #currentDegrees = new Map<Person, CurrentDegrees | null>();
  #subjects: readonly string[] = [];
  #areSubjectsStale = true;

  /** The characters and aliases that have a column. What was read of each NPC is dropped if they have changed. */
  get subjects(): readonly string[] {
    if (!this.#areSubjectsStale) return this.#subjects;
    this.#areSubjectsStale = false;
    const subjects = subjectsOnBoard();
    if (!dequal(subjects, this.#subjects)) {
      this.#subjects = subjects;
      this.#attitudes.clear();
      this.#currentDegrees.clear();
    }
    return subjects;
  }

  get order(): Readonly<RowOrder> {
    return this.#order;
  }

  arrange(order: Partial<RowOrder>): void {
    this.#order = { ...this.#order, ...order };
    this.#shown = null;
  }

  get filters(): Readonly<RosterFilters> {
    return this.#filters;
  }

  filter(filters: Partial<RosterFilters>): void {
    this.#filters = { ...this.#filters, ...filters };
    this.#found = null;
    this.#shown = null;
    if ("gone" in filters) this.#forgetWhoIsListed();
  }

  #forgetWhoIsListed(): void {
    this.#all = null;
    this.#search = null;
  }

  #isListed(person: Person): boolean {
    return this.#filters.gone ? isNpc(person) && isGone(person) : isListedNpc(person);
  }

  /**
   * Every NPC before searching and filtering, sorted by name, each with a name that tells them from their namesakes.
   */
  get all(): ReadonlyMap<Person, string> {
    return (this.#all ??= distinctNamesOf(sortByName(everyone().filter((person) => this.#isListed(person)))));
  }

  /** Reads what is written of each NPC, so that a search only has to compare. */
  prepareSearch(): (typed: string) => Found<{ npc: Person }> {
    if (!this.#search) for (const npc of this.all.keys()) getOrCompute(this.#searchTexts, npc, searchTextOf);
    this.#search ??= searchAmong(
      [...this.all.keys()].map((npc) => ({ npc, name: nameOf(npc) })),
      ({ npc }) => getOrCompute(this.#searchTexts, npc, searchTextOf),
    );
    return this.#search;
  }

  /** The NPCs who pass the search and the filters, by name. */
  get found(): readonly Person[] {
    if (this.#found) return this.#found;
    const { search, folder, faction, scene, pending } = this.#filters;
    const matching = search.trim() && new Set(this.prepareSearch()(search).items.map(({ npc }) => npc));
    const inScene = scene && new Set(peopleInScene());
    this.#found = [...this.all.keys()].filter(
      (npc) =>
        (!matching || matching.has(npc)) &&
        (!folder || isInFolder(npc, folder)) &&
        (!faction || membershipsOf(npc).some(({ id }) => id === faction)) &&
        (!inScene || inScene.has(npc)) &&
        (!pending || peek(this.attitudesOf(npc), "pending") === true),
    );
    return this.#found;
  }

  /** The same NPCs, in the order of the grid. */
  get shown(): readonly Person[] {
    if (this.#shown) return this.#shown;
    const { group } = this.#order;
    const sorted = sortRows([...this.found], this.#order, (subject) => this.degreesToward(subject));
    this.#shown = group === "none" ? sorted : groupsOf(sorted, group).flatMap((rowGroup) => rowGroup.npcs);
    return this.#shown;
  }

  /** The grid's rows: those who are shown, under their groups' headings. */
  get rows(): readonly (Person | RowGroup)[] {
    const { shown } = this;
    const { group } = this.#order;
    if (group === "none") return shown;
    if (this.#rows?.shown !== shown)
      this.#rows = { shown, rows: groupsOf(shown, group).flatMap((rowGroup) => [rowGroup, ...rowGroup.npcs]) };
    return this.#rows.rows;
  }

  /**
   * Makes a function that gives an NPC's degree toward one subject, their median degree toward the party, or their
   * default. It gives undefined for an NPC whose records cannot be read.
   */
  degreesToward(toward: Toward): (npc: Person) => Degree | undefined {
    const { subjects } = this;
    const ofParty = party().map((character) => subjects.indexOf(keyOf(character)));
    const context = rulesContext();
    const readDegrees = (npc: Person): CurrentDegrees | null => currentDegreesOf(npc, subjects, context);
    return (npc) => {
      const degrees = getOrCompute(this.#currentDegrees, npc, readDegrees);
      if (!degrees) return undefined;
      const degree =
        toward === PARTY
          ? median(ofParty.flatMap((index) => degrees.toward[index] ?? []))
          : degrees.toward[subjects.indexOf(subjectMeant(npc, toward))];
      return degree ?? degrees.default;
    };
  }

  /** An NPC's attitudes, or a message that says why they cannot be read. */
  attitudesOf(npc: Person): NpcAttitudes | string {
    const { subjects } = this;
    return getOrCompute(this.#attitudes, npc, () => unlessRefused(() => readAttitudes(npc, subjects), errorText));
  }

  /**
   * Drops what is cached about a person and their tokens. Given null, it drops everything, and clears a filter whose
   * folder or faction has been deleted.
   */
  forget(person: Person | null): void {
    this.#areSubjectsStale = true;
    this.#found = null;
    this.#shown = null;
    if (!person || this.#isListed(person) !== this.#all?.has(person)) this.#forgetWhoIsListed();
    if (!person) {
      const { folder, faction } = this.#filters;
      if (!game.folders.has(folder)) this.filter({ folder: "" });
      if (!factions().some(({ id }) => id === faction)) this.filter({ faction: "" });
      this.#searchTexts.clear();
      this.#currentDegrees.clear();
      this.#attitudes.clear();
      return;
    }
    for (const cache of [this.#attitudes, this.#currentDegrees, this.#searchTexts]) {
      cache.delete(person);
      for (const npc of cache.keys()) if (npc.token?.actorId === person.id) cache.delete(npc);
    }
  }
}
