// The web as it truly is, for a GM. A node's id is the key of a person, an alias or a faction, or `PARTY` for the whole party.
import { getOrCompute } from "../../host/caches.ts";
import { groupBy, sortedBy } from "../../host/lists.ts";
import { errorText, t } from "../../host/text.ts";
import { Refusal, unlessRefused } from "../../rules/basics/refusal.ts";
import { factionByIdOrKey } from "../../rules/engine/factions.ts";
import { type AffinityDocument, isActor, keyOf, type Person } from "../../store/flags/documents.ts";
import { ownFlags } from "../../store/flags/flags.ts";
import { loadDocument, type LoadedDocument, subjectsHeld } from "../../store/load.ts";
import { detailOf } from "../../store/records/raw-flags.ts";
import { factionIdIn, factionKey, isAliasKey, isFactionKey, isTokenKey, keyOfUuid } from "../../store/schemas/keys.ts";
import { PARTY, subjectsOf } from "../attitudes/toward.ts";
import { membersByFaction } from "../factions/members.ts";
import { type Alias, aliasAt, allAliases, keyBehind, keyWorn, knowsAlias } from "../people/aliases.ts";
import { factions } from "../people/factions.ts";
import { everyone, peopleWithData } from "../people/lists.ts";
import { factionFollowedBy, membershipsOf, publicFactionOf } from "../people/memberships.ts";
import { originalOf, personAt, personOrFactionAt } from "../people/people.ts";
import { isGone, isListed, isListedNpc, isNpc, roleOf } from "../people/roles.ts";
import { summariseRelations } from "../summaries/attitude-summary.ts";
import { peopleInScene } from "../visibility/appearance.ts";
import { distinctNamesAt, nameOf, sortByName } from "../visibility/names.ts";
import { aliasNode, type AttitudeEdge, type GraphEdge, type GraphNode, type StartingNodes, type Web } from "./web.ts";

/** The focus that starts with every faction. */
const ALL_FACTIONS = "factions";

/** The focus that starts with every NPC and faction. It is offered only up to this many NPCs. */
const EVERYONE = "everyone";
const MAX_FOR_EVERYONE = 60;

const factionKeys = (): string[] => sortedBy(({ name }) => name, factions()).map(({ id }) => factionKey(id));

const sceneKey = (): string => keyOfUuid(game.scenes.viewed?.uuid ?? "");

/** If an actor has more tokens than this with no records of their own, those tokens are drawn as the actor. */
const MAX_IDENTICAL_TOKENS = 3;

function npcsInScene(): Person[] {
  const npcs = peopleInScene().filter(isListedNpc);
  const actorIfUntouched = (npc: Person): Person | null =>
    ownFlags(npc) == null ? (npc.token?.baseActor ?? null) : null;
  const tokensByActor = groupBy(npcs, actorIfUntouched);
  function drawnAs(npc: Person): Person {
    const actor = actorIfUntouched(npc);
    return actor && (tokensByActor.get(actor)?.length ?? 0) > MAX_IDENTICAL_TOKENS ? actor : npc;
  }
  return [...new Set(npcs.map(drawnAs))];
}

const isNpcOrFaction = (doc: AffinityDocument | null): doc is AffinityDocument =>
  doc !== null && (!isActor(doc) || isNpc(doc));

/** Lists the subjects toward whom someone has an attitude of their own. An alias that they know has none. */
const subjectsInForce = (doc: AffinityDocument): string[] => subjectsHeld(doc).filter((key) => !knowsAlias(doc, key));

/** Lists the subjects to which a document's attitudes have edges. Its own default shows as edges to the party. */
export function subjectsDrawn(doc: AffinityDocument, held = subjectsInForce(doc)): string[] {
  const characters = subjectsOf(PARTY);
  const subjects = new Set([...held, ...(detailOf(doc, "default") ? characters : [])]);
  subjects.delete(keyOf(doc));
  return [...subjects, ...(characters.some((key) => subjects.has(key)) ? [PARTY] : [])];
}

const membershipEdges = (doc: AffinityDocument): GraphEdge[] =>
  (isActor(doc) ? membershipsOf(doc) : [])
    .filter(({ id }) => factionByIdOrKey(factions(), id))
    .map(({ id, secret }) => ({ kind: "membership", from: keyOf(doc), to: factionKey(id), secret: !!secret }));

/** Lists the ids that a document's edges point to, without parsing its records. */
const targetsOf = (doc: AffinityDocument): string[] => [
  ...membershipEdges(doc).map(({ to }) => to),
  ...subjectsDrawn(doc),
];

export class TrueWeb implements Web {
  readonly #nodes = new Map<string, GraphNode | null>();
  readonly #loaded = new Map<string, LoadedDocument | Refusal | null>();
  readonly #edges = new Map<string, GraphEdge[]>();
  readonly #links = new Map<string, AttitudeEdge[]>();
  readonly #neighbours = new Map<string, string[]>();
  /** The ids that each node's edges point to. They come from raw flags, since they are needed for everyone. */
  readonly #targets = new Map<string, string[]>();
  /** The reverse of `#targets`: the ids whose edges point to each node. */
  #sources: Map<string, string[]> | null = null;
  #members: Map<string, Person[]> | null = null;
  #npcs: string[] | null = null;

  forget(person: Person | null): void {
    const key = person && keyOf(person);
    // A change to an actor affects its tokens too, since they may inherit from it.
    // Anyone's attitude may be the one that keeps an alias in use.
    const isAffected = (id: string): boolean =>
      !person || id === key || (!person.isToken && isTokenKey(id)) || isAliasKey(id);
    for (const cache of [this.#nodes, this.#loaded, this.#edges, this.#targets])
      for (const id of cache.keys()) if (isAffected(id)) cache.delete(id);
    for (const cache of [this.#neighbours, this.#links]) cache.clear();
    this.#sources = null;
    this.#members = null;
    this.#npcs = null;
  }

  /** Lists every NPC's key, or gives null if there are none, or too many to draw at once. */
  #wholeCast(): string[] | null {
    this.#npcs ??= everyone().filter(isListedNpc).map(keyOf);
    return this.#npcs.length > 0 && this.#npcs.length <= MAX_FOR_EVERYONE ? this.#npcs : null;
  }

  focusChoices(): [string, string][] {
    const choices: [string, string][] = [];
    if (peopleInScene().some(isListedNpc)) choices.push([sceneKey(), t("board.scene")]);
    if (factions().length > 0) choices.push([ALL_FACTIONS, t("web.factions")]);
    choices.push([PARTY, t("common.wholeParty")]);
    if (this.#wholeCast()) choices.push([EVERYONE, t("web.everyone")]);
    return choices;
  }

  startingNodes(focus: string): StartingNodes | null {
    const party = [PARTY, ...this.characters()];
    const aliases = this.#aliasesInUse();
    if (focus === ALL_FACTIONS)
      return { required: [...factionKeys(), ...party], optional: this.#aliasesSeenBy(factionKeys()) };
    if (focus === EVERYONE) {
      const npcs = this.#wholeCast();
      return npcs && { required: [...factionKeys(), ...npcs, ...party, ...aliases], optional: [] };
    }
    if (focus === PARTY)
      return { required: [...party, ...aliases], optional: [PARTY, ...aliases].flatMap((id) => this.neighbours(id)) };
    if (focus && focus === sceneKey()) {
      const npcs = npcsInScene().map(keyOf);
      return {
        required: [...npcs, ...party],
        optional: [...this.#aliasesSeenBy(npcs), ...npcs.flatMap((npc) => this.#targetsOf(npc).filter(isFactionKey))],
      };
    }
    const node = this.node(focus);
    if (!node) return null;
    const own = [focus, ...aliases.filter((key) => keyBehind(key) === focus)];
    return {
      required: node.kind === "character" ? own : [focus, ...party],
      optional: own.flatMap((id) => this.neighbours(id)),
    };
  }

  /** Tells whether an alias is worn, or anyone has an attitude toward it. */
  #isInUse({ key, of, removed }: Alias): boolean {
    const character = personAt(of);
    return !removed && character !== null && (keyWorn(character) === key || this.#sourcesOf(key).length > 0);
  }

  #aliasesInUse(): string[] {
    return allAliases().flatMap((alias) => (this.#isInUse(alias) ? alias.key : []));
  }

  /** Lists the aliases toward which any of these has an attitude. */
  #aliasesSeenBy(ids: readonly string[]): string[] {
    return ids.flatMap((id) => this.#targetsOf(id).filter(isAliasKey));
  }

  node(id: string): GraphNode | null {
    return getOrCompute(this.#nodes, id, (): GraphNode | null => {
      if (id === PARTY)
        return this.characters().length > 1 ? { id, kind: "party", name: t("web.party"), img: null } : null;
      const alias = aliasAt(id);
      if (alias) return this.#isInUse(alias) ? aliasNode(alias) : null;
      const doc = personOrFactionAt(id);
      if (!doc) return null;
      if (!isActor(doc)) return { id, kind: "faction", name: doc.name, img: null };
      if (originalOf(doc) !== doc || roleOf(doc) === "neither") return null;
      return { id, kind: isNpc(doc) ? "npc" : "character", name: nameOf(doc), img: doc.img };
    });
  }

  everyone(): GraphNode[] {
    const ids = [
      ...factionKeys(),
      PARTY,
      ...this.#aliasesInUse(),
      ...sortByName(everyone().filter(isListed)).map(keyOf),
    ];
    const names = this.names(ids);
    return ids.flatMap((id) => this.node(id) ?? []).map((node) => ({ ...node, name: names.get(node.id) ?? "" }));
  }

  names(ids: readonly string[]): Map<string, string> {
    const names = distinctNamesAt(ids.filter((id) => id !== PARTY)).map(([id, name]): [string, string] => {
      const alias = aliasAt(id);
      if (alias) return [id, aliasNode(alias).name];
      const person = personAt(id);
      return [id, person && isGone(person) ? t("web.gone", { name }) : name];
    });
    return new Map([...names, [PARTY, t("web.party")]]);
  }

  #loadedAt(id: string): LoadedDocument | Refusal | null {
    return getOrCompute(this.#loaded, id, () => {
      const doc = personOrFactionAt(id);
      return isNpcOrFaction(doc)
        ? unlessRefused(
            () => loadDocument(doc),
            (refusal) => refusal,
          )
        : null;
    });
  }

  problems(ids: readonly string[]): string[] {
    const refusals = ids.flatMap((id) => {
      const loaded = this.#loadedAt(id);
      return loaded instanceof Refusal ? loaded : Object.values(loaded?.unreadable ?? {});
    });
    return [...new Set(refusals.map(errorText))];
  }

  characters(): string[] {
    return subjectsOf(PARTY);
  }

  #targetsOf(id: string): string[] {
    return getOrCompute(this.#targets, id, () => {
      const doc = personOrFactionAt(id);
      return isNpcOrFaction(doc) ? targetsOf(doc) : [];
    });
  }

  #sourcesOf(id: string): string[] {
    if (!this.#sources) {
      const sources = new Map<string, string[]>();
      this.#sources = sources;
      for (const key of [...factionKeys(), ...peopleWithData().filter(isListedNpc).map(keyOf)])
        for (const target of this.#targetsOf(key)) getOrCompute(sources, target, () => []).push(key);
    }
    return this.#sources.get(id) ?? [];
  }

  neighbours(id: string): string[] {
    const isListedKey = (key: string): boolean => {
      const doc = personOrFactionAt(key);
      return key === PARTY || isAliasKey(key) || (doc !== null && (!isActor(doc) || isListed(doc)));
    };
    return getOrCompute(this.#neighbours, id, () => [
      ...new Set([...this.#targetsOf(id).filter(isListedKey), ...this.#sourcesOf(id)]),
    ]);
  }

  edgesFrom(id: string): GraphEdge[] {
    return getOrCompute(this.#edges, id, () => {
      const doc = personOrFactionAt(id);
      if (!isNpcOrFaction(doc)) return [];
      return [...membershipEdges(doc), ...subjectsDrawn(doc).flatMap((to) => this.attitude(id, to) ?? [])];
    });
  }

  /** Gives null if `from` holds no attitudes, if `to` is an alias that they know, or if the relation cannot be read. */
  attitude(from: string, to: string): AttitudeEdge | null {
    const loaded = this.#loadedAt(from);
    const subjects = subjectsOf(to);
    if (!loaded || loaded instanceof Refusal || subjects.some((subject) => loaded.unreadable[subject])) return null;
    const doc = personOrFactionAt(from);
    if (doc && knowsAlias(doc, to)) return null;
    const { degree, temporary, follows, mixed } = summariseRelations(loaded.state, subjects);
    const label = loaded.state.relations[to]?.label ?? "";
    return { kind: "attitude", from, to, degree, temporary, isInherited: follows, mixed, label };
  }

  /** Lists the keys of the people whose public faction has this key. */
  #publicMembersOf(key: string): string[] {
    this.#members ??= membersByFaction();
    const members = this.#members.get(factionIdIn(key)) ?? [];
    return members.map(keyOf).filter((member) => publicFactionOf(member) === key);
  }

  /**
   * Links an NPC to the characters and to the NPCs whom they know. A faction introduces nobody, but its members know
   * whoever it has ties to. A default alone does not make two NPCs acquainted.
   */
  linksOf(id: string): AttitudeEdge[] {
    return getOrCompute(this.#links, id, () => {
      const npc = personOrFactionAt(id);
      if (!npc || !isActor(npc) || !isNpc(npc) || isGone(npc)) return [];
      const followed = detailOf(npc, "default") ? [] : Object.keys(factionFollowedBy(npc)?.degrees ?? {});
      const throughFaction = followed.flatMap((key) => (isFactionKey(key) ? this.#publicMembersOf(key) : key));
      const acquaintances = [...subjectsHeld(npc), ...throughFaction];
      const isLink = (key: string): boolean => {
        const other = personOrFactionAt(key);
        return key !== id && other !== null && isActor(other) && isListedNpc(other);
      };
      return [...this.characters(), ...new Set(acquaintances.filter(isLink))].flatMap(
        (to) => this.attitude(id, to) ?? [],
      );
    });
  }
}
