// Lists, sorts and searches the people and factions that one character knows. Each is cached, and read again only after a change.
import { getOrCompute } from "../../host/caches.ts";
import { stepOf } from "../../host/rule-set.ts";
import { rank } from "../../rules/basics/degrees.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { isTokenKey } from "../../store/schemas/keys.ts";
import { type Found, searchAmong } from "../../words/search.ts";
import {
  type Acquaintance,
  acquaintancesAt,
  beliefsAbout,
  type BeliefToward,
  bestReceived,
  possibleAcquaintanceKeys,
  sortAcquaintances,
} from "../../world/knowledge/acquaintances.ts";
import { type KnownFaction, knownFactions } from "../../world/knowledge/known-factions.ts";
import { knownTextOf, learntText } from "../../world/knowledge/known-text.ts";
import { knownMemberships, type NamedFaction } from "../../world/knowledge/learnt.ts";
import { noteTextFor } from "../../world/knowledge/notes.ts";
import { personAt } from "../../world/people/people.ts";
import { lastSessionRecap, type LessonCache } from "../../world/recap/players.ts";

export const KNOWN_PEOPLE_ORDERS = ["recent", "name", "warmest"] as const;
export type KnownPeopleOrder = (typeof KNOWN_PEOPLE_ORDERS)[number];

export class KnownPeopleList {
  readonly character: Person;
  /**
   * The user whose notes are shown. A GM who views the list as a character sees the notes of that character's player.
   */
  readonly noteAuthor: User.Implementation | undefined;
  #met: Map<string, Acquaintance[]> | null = null;
  #byName: Acquaintance[] | null = null;
  /** Undefined until it has been read. */
  #lastSession: ReturnType<typeof lastSessionRecap> | undefined;
  #factions: KnownFaction[] | null = null;
  readonly #lessons: LessonCache = new Map();
  readonly #memberships = new WeakMap<Acquaintance, NamedFaction[]>();
  readonly #searches = new WeakMap<readonly Acquaintance[], (typed: string) => Found<Acquaintance>>();
  readonly #beliefs = new WeakMap<Acquaintance, BeliefToward[]>();
  readonly #warmth = new WeakMap<Acquaintance, number>();
  readonly #searchText = new WeakMap<Acquaintance, string>();

  constructor(character: Person) {
    this.character = character;
    const owners = game.users.filter((user) => !user.isGM && character.testUserPermission(user, "OWNER"));
    this.noteAuthor = game.user.isGM ? (owners.find((user) => user.character === character) ?? owners[0]) : game.user;
  }

  noteOn(acquaintance: Acquaintance): string {
    return this.noteAuthor ? noteTextFor(this.noteAuthor, this.character, acquaintance) : "";
  }

  /** Updates the cache after a change to a person. With null, it drops the whole cache. */
  invalidate(person: Person | null): void {
    const met = this.#met;
    this.#factions = null;
    this.#lastSession = undefined;
    if (!person || !met) {
      this.#met = null;
      this.#byName = null;
      this.#lessons.clear();
      return;
    }
    // An actor's tokens may follow its degrees, and the names that are no disguise of it.
    const tokens = person.isToken
      ? []
      : [...met.keys()].filter((key) => isTokenKey(key) && personAt(key)?.token?.baseActor === person);
    for (const key of [keyOf(person), ...tokens]) {
      this.#lessons.delete(key);
      const previous = met.get(key) ?? [];
      const current = acquaintancesAt(this.character, key);
      for (const cache of [this.#beliefs, this.#memberships, this.#warmth, this.#searchText])
        for (const acquaintance of previous) cache.delete(acquaintance);
      if (JSON.stringify(previous) === JSON.stringify(current)) continue;
      met.set(key, current);
      this.#byName = null;
    }
  }

  /** Everyone whom the character has met, by name. */
  get all(): readonly Acquaintance[] {
    this.#met ??= new Map(
      possibleAcquaintanceKeys(this.character).map((key) => [key, acquaintancesAt(this.character, key)]),
    );
    this.#byName ??= sortAcquaintances([...this.#met.values()].flat());
    return this.#byName;
  }

  #beliefsAbout(acquaintance: Acquaintance): BeliefToward[] {
    return getOrCompute(this.#beliefs, acquaintance, () => beliefsAbout(this.character, acquaintance));
  }

  #membershipsOf(acquaintance: Acquaintance): NamedFaction[] {
    return getOrCompute(this.#memberships, acquaintance, () => knownMemberships(this.character, acquaintance));
  }

  get lastSession(): ReturnType<typeof lastSessionRecap> {
    if (this.#lastSession === undefined) this.#lastSession = lastSessionRecap(this.character, this.#lessons);
    return this.#lastSession;
  }

  /** The factions that the character has heard of, by name. */
  get factions(): readonly KnownFaction[] {
    return (this.#factions ??= knownFactions(this.character, this.all, (each) => this.#membershipsOf(each)));
  }

  /** Searches the factions that the character has heard of. */
  findFactions(typed: string): readonly KnownFaction[] {
    return typed.trim() ? searchAmong(this.factions, learntText)(typed).items : this.factions;
  }

  /** Whether the character's web has a line: a belief or a membership of someone who is not dead or departed. */
  get hasWeb(): boolean {
    return this.all.some(
      (each) => !each.gone && this.#beliefsAbout(each).length + this.#membershipsOf(each).length > 0,
    );
  }

  /**
   * Ranks someone by the best degree that they are believed to hold toward a member of the party. Someone of whom
   * nothing is believed ranks between Neutral and Negative.
   */
  #warmthOf(acquaintance: Acquaintance): number {
    return getOrCompute(this.#warmth, acquaintance, () => {
      const [best] = bestReceived(this.#beliefsAbout(acquaintance));
      return best ? rank(stepOf(best.degree)) : rank("neutral") - 0.5;
    });
  }

  #searchTextOf(acquaintance: Acquaintance): string {
    return getOrCompute(this.#searchText, acquaintance, () =>
      knownTextOf(this.character, acquaintance, this.noteAuthor),
    );
  }

  /** Lists those whom a search finds, by name. */
  #matching(typed: string): readonly Acquaintance[] {
    if (!typed.trim()) return this.all;
    const search = getOrCompute(this.#searches, this.all, (all) =>
      searchAmong(all, (each) => this.#searchTextOf(each)),
    );
    const found = new Set(search(typed).items);
    return this.all.filter((acquaintance) => found.has(acquaintance));
  }

  /** Searches what the character knows. `gone` chooses between the people who are dead or departed and the rest. */
  find(typed: string, order: KnownPeopleOrder, gone: boolean): Acquaintance[] {
    const found = this.#matching(typed).filter((acquaintance) => acquaintance.gone === gone);
    if (order === "warmest") return found.sort((a, b) => this.#warmthOf(b) - this.#warmthOf(a));
    const timeOf = ({ time }: Acquaintance): number => time ?? Number.MIN_SAFE_INTEGER;
    return order === "recent" ? found.sort((a, b) => timeOf(b) - timeOf(a)) : found;
  }
}
