// The board's NPCs. One is read only when it is shown or filtered on, and again only when it changes.
import { peek } from "../../host/module.ts";
import { reasonOf } from "../../host/text.ts";
import { plainName } from "../../rules/plain-name.ts";
import { unlessRefused } from "../../rules/refusal.ts";
import { factions } from "../../world/factions/edits.ts";
import { byName, nameOf } from "../../world/knowledge/clearance.ts";
import { type Glance, glanceAt, glanceAtDefault, isPending } from "../../world/people/glance.ts";
import { load, requireReadable } from "../../world/people/holder.ts";
import { inScene, namesApart } from "../../world/people/names.ts";
import {
  everyone,
  factionIdOf,
  isGone,
  isListedNpc,
  isNpc,
  keyOf,
  party,
  type Person,
} from "../../world/people/people.ts";
import { moment } from "../../world/time/clock.ts";

export interface Filters {
  search: string;
  folder: string;
  faction: string;
  scene: boolean;
  pending: boolean;
  /** Those who are gone, in place of everyone else. */
  gone: boolean;
}

export interface Reading {
  default: Glance;
  /** In the order of the party. */
  glances: Glance[];
  pending: boolean;
}

function read(npc: Person): Reading {
  const stored = load(npc);
  const { holder } = stored;
  const subjects = party().map(keyOf);
  requireReadable(stored, subjects);
  const now = moment();
  const glances = subjects.map((subject) => glanceAt(holder, subject, now));
  const others = Object.keys(holder.relations).filter((subject) => !subjects.includes(subject));
  return {
    default: glanceAtDefault(holder, now),
    glances,
    pending:
      holder.talking !== null ||
      glances.some(isPending) ||
      others.some((subject) => isPending(glanceAt(holder, subject, now))),
  };
}

export function isInFolder(person: Person, id: string | null): boolean {
  const { folder } = person.token?.baseActor ?? person;
  return folder != null && [folder, ...folder.ancestors].some((each) => each.id === id);
}

export class Roster {
  #all: Map<Person, string> | null = null;
  #shown: Person[] | null = null;
  readonly #readings = new Map<Person, Reading | string>();
  #filters: Filters = { search: "", folder: "", faction: "", scene: false, pending: false, gone: false };

  get filters(): Readonly<Filters> {
    return this.#filters;
  }

  filter(filters: Partial<Filters>): void {
    this.#filters = { ...this.#filters, ...filters };
    this.#shown = null;
    if ("gone" in filters) this.#all = null;
  }

  #belongs(person: Person): boolean {
    return this.#filters.gone ? isNpc(person) && isGone(person) : isListedNpc(person);
  }

  /** Every NPC, in order, with the name that tells them apart. */
  get all(): ReadonlyMap<Person, string> {
    return (this.#all ??= namesApart(byName(everyone().filter((person) => this.#belongs(person)))));
  }

  get shown(): readonly Person[] {
    if (this.#shown) return this.#shown;
    const { folder, faction, scene, pending } = this.#filters;
    const search = plainName(this.#filters.search);
    const present = scene && new Set(inScene());
    return (this.#shown = [...this.all.keys()].filter(
      (npc) =>
        (!search || plainName(nameOf(npc)).includes(search)) &&
        (!folder || isInFolder(npc, folder)) &&
        (!faction || factionIdOf(npc) === faction) &&
        (!present || present.has(npc)) &&
        (!pending || peek(this.reading(npc), "pending") === true),
    ));
  }

  /** How an NPC stands, or why that cannot be read. */
  reading(npc: Person): Reading | string {
    const reading = this.#readings.get(npc) ?? unlessRefused(() => read(npc), reasonOf);
    this.#readings.set(npc, reading);
    return reading;
  }

  forget(person: Person | null): void {
    this.#shown = null;
    if (!person || this.#belongs(person) !== this.#all?.has(person)) this.#all = null;
    if (!person) {
      const { folder, faction } = this.#filters;
      if (!game.folders.has(folder)) this.filter({ folder: "" });
      if (!factions().some(({ id }) => id === faction)) this.filter({ faction: "" });
      return this.#readings.clear();
    }
    this.#readings.delete(person);
    for (const npc of this.#readings.keys()) if (npc.token?.actorId === person.id) this.#readings.delete(npc);
  }
}
