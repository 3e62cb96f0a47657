// The web as one character knows it: a node for each appearance that they have met, and an edge for each attitude that
// they believe in and each membership that they have been told of.
import { groupBy, sortedBy } from "../../host/lists.ts";
import { stepOf } from "../../host/rule-set.ts";
import { appearanceId, UNKNOWN_APPEARANCE } from "../../rules/knowledge/appearances.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import {
  type Acquaintance,
  acquaintanceId,
  acquaintancesAt,
  beliefsAbout,
  type BeliefToward,
  hasAppearance,
  possibleAcquaintanceKeys,
  sortAcquaintances,
} from "../knowledge/acquaintances.ts";
import { knownMemberships } from "../knowledge/learnt.ts";
import { aliasAt } from "../people/aliases.ts";
import { party } from "../people/lists.ts";
import { distinguishNames } from "../visibility/names.ts";
import { currentViewer, viewerFor } from "../visibility/viewer.ts";
import { knownAs } from "../visibility/visibility.ts";
import {
  aliasNode,
  type AttitudeEdge,
  type GraphEdge,
  type GraphNode,
  type MembershipEdge,
  type StartingNodes,
  type Web,
} from "./web.ts";

interface Knowledge {
  nodes: Map<string, GraphNode>;
  edges: GraphEdge[];
  /** The ids of the acquaintances who are not gone, with the last met first. */
  recent: string[];
}

/** Builds a character's nodes and edges. A user who may not look as that character gets only the party. */
function knowledgeOf(character: Person): Knowledge {
  const viewer = viewerFor(character);
  const candidates = currentViewer().characters().includes(character) ? possibleAcquaintanceKeys(character) : [];
  const met = sortAcquaintances(candidates.flatMap((key) => acquaintancesAt(character, key)));
  const nodes = new Map<string, GraphNode>();
  function add(node: GraphNode): string {
    nodes.set(node.id, node);
    return node.id;
  }
  for (const member of party()) add({ id: keyOf(member), kind: "character", ...knownAs(member, { viewer }) });
  for (const acquaintance of met)
    add({ id: acquaintanceId(acquaintance), kind: "npc", name: acquaintance.name, img: acquaintance.img });

  /** Finds the node for a belief's subject. It adds one for a person whom the character has only heard of. */
  function nodeIdFor({ subject, toward = UNKNOWN_APPEARANCE }: BeliefToward): string {
    if (nodes.has(subject)) return subject;
    const alias = aliasAt(subject);
    if (alias) return add(aliasNode(alias));
    const acquaintance = met.find((other) => other.key === subject && hasAppearance(other, appearanceId(toward)));
    if (acquaintance) return acquaintanceId(acquaintance);
    return add({ id: `${subject} ${appearanceId(toward)}`, kind: "npc", ...knownAs(subject, { viewer, as: toward }) });
  }
  const edgesOf = (acquaintance: Acquaintance): AttitudeEdge[] =>
    beliefsAbout(character, acquaintance).map((belief) => ({
      kind: "attitude",
      from: acquaintanceId(acquaintance),
      to: nodeIdFor(belief),
      degree: stepOf(belief.degree),
      // These are the same on every edge, so that a true degree and a false one look alike.
      temporary: false,
      isInherited: false,
      mixed: false,
      label: "",
    }));

  const membershipsOf = (acquaintance: Acquaintance): MembershipEdge[] =>
    knownMemberships(character, acquaintance).map(({ key, name }) => ({
      kind: "membership",
      from: acquaintanceId(acquaintance),
      to: add({ id: key, kind: "faction", name, img: null }),
      secret: false,
    }));

  const present = met.filter(({ gone }) => !gone);
  const timeMet = ({ time }: Acquaintance): number => time ?? Number.MIN_SAFE_INTEGER;
  return {
    nodes,
    edges: present.flatMap((acquaintance) => [...edgesOf(acquaintance), ...membershipsOf(acquaintance)]),
    recent: present.toSorted((a, b) => timeMet(b) - timeMet(a)).map(acquaintanceId),
  };
}

export class KnownWeb implements Web {
  readonly #character: Person;
  #cached: Knowledge | null = null;

  constructor(character: Person) {
    this.#character = character;
  }

  get #knowledge(): Knowledge {
    this.#cached ??= knowledgeOf(this.#character);
    return this.#cached;
  }

  forget(): void {
    this.#cached = null;
  }

  focusChoices(): [string, string][] {
    return [[`known_${keyOf(this.#character)}`, this.#character.name]];
  }

  /** Starts with the party, and then prefers those of whom something is known, each with whatever their lines lead to. */
  startingNodes(): StartingNodes {
    const { edges, recent } = this.#knowledge;
    const linked = new Set(edges.flatMap(({ from, to }) => [from, to]));
    const people = recent.filter((id) => linked.has(id));
    const ends = groupBy(edges, ({ from }) => from);
    const withEnds = people.flatMap((id) => [id, ...(ends.get(id) ?? []).map(({ to }) => to)]);
    return { required: this.characters(), optional: [...withEnds, ...recent] };
  }

  node(id: string): GraphNode | null {
    return this.#knowledge.nodes.get(id) ?? null;
  }

  everyone(): GraphNode[] {
    return sortedBy(({ name }) => name, this.#knowledge.nodes.values());
  }

  names(ids: readonly string[]): Map<string, string> {
    return distinguishNames(new Map(ids.map((id) => [id, this.node(id)?.name ?? ""])));
  }

  problems(): string[] {
    return [];
  }

  characters(): string[] {
    return party().map(keyOf);
  }

  neighbours(id: string): string[] {
    const touching = this.#knowledge.edges.filter(({ from, to }) => from === id || to === id);
    return [...new Set(touching.map(({ from, to }) => (from === id ? to : from)))];
  }

  edgesFrom(id: string): GraphEdge[] {
    return this.#knowledge.edges.filter(({ from }) => from === id);
  }

  attitude(from: string, to: string): AttitudeEdge | null {
    return this.linksOf(from).find((edge) => edge.to === to) ?? null;
  }

  linksOf(id: string): AttitudeEdge[] {
    return this.edgesFrom(id).filter((edge) => edge.kind === "attitude");
  }
}
