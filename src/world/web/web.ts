// The web of relations as a graph, as one viewer knows it. `TrueWeb` is the GM's, and `KnownWeb` is a character's. Ids
// are only compared, and never parsed.
import type { IntroductionLink } from "../../rules/introductions.ts";
import type { Person } from "../../store/flags/documents.ts";
import type { Alias } from "../people/aliases.ts";
import { fullNameAt } from "../visibility/names.ts";
import type { NameAndPortrait } from "../visibility/visibility.ts";

export interface GraphNode extends NameAndPortrait {
  id: string;
  kind: "npc" | "faction" | "character" | "alias" | "party";
}

export interface AttitudeEdge extends IntroductionLink {
  kind: "attitude";
  temporary: boolean;
  /** Whether the edge points to the party, and its degree is the median of degrees that differ. */
  mixed: boolean;
  /** The tie's label, such as "sister", or empty. */
  label: string;
}

export interface MembershipEdge extends Pick<IntroductionLink, "from" | "to"> {
  kind: "membership";
  secret: boolean;
}

export type GraphEdge = AttitudeEdge | MembershipEdge;

/** The ids of the nodes that the web starts with, for one focus. */
export interface StartingNodes {
  /** These are all drawn, however many they are. */
  required: string[];
  /** Only the first few of these are drawn. */
  optional: string[];
}

export interface Web {
  /**
   * Lists the focuses to offer, with the default first. A focus is what the web starts on, such as the scene, all
   * factions or one person.
   */
  focusChoices(): [id: string, name: string][];
  /** Gives the nodes to start with, or null if the focus does not exist any more. */
  startingNodes(focus: string): StartingNodes | null;
  /** Gives a node, or null for someone who has been deleted or merged, or is neither an NPC nor a character. */
  node(id: string): GraphNode | null;
  /** Lists the nodes that the user can pick from. */
  everyone(): GraphNode[];
  /** Gives the nodes' names by id, with namesakes told apart. */
  names(ids: readonly string[]): Map<string, string>;
  /** Lists the reasons why some of these nodes' edges cannot be drawn. */
  problems(ids: readonly string[]): string[];
  /** Lists the ids of the party's members. */
  characters(): string[];
  /** Lists the ids of the nodes that have an edge to or from a node. */
  neighbours(id: string): readonly string[];
  edgesFrom(id: string): readonly GraphEdge[];
  /** Gives one node's attitude toward another, whether or not `edgesFrom` lists it. */
  attitude(from: string, to: string): AttitudeEdge | null;
  /** Lists an NPC's attitudes toward the characters, and toward everyone who might introduce a character to them. */
  linksOf(id: string): AttitudeEdge[];
  /** Drops what is cached about a person who may have changed or, with null, about everyone. */
  forget(person: Person | null): void;
}

/** An alias's node says whose alias it is. */
export const aliasNode = ({ key, img }: Alias): GraphNode => ({
  id: key,
  kind: "alias",
  name: fullNameAt(key),
  img,
});

export const canHaveTies = (node: GraphNode | null): boolean => node?.kind === "npc" || node?.kind === "faction";

export const edgeId = ({ kind, from, to }: Pick<GraphEdge, "kind" | "from" | "to">): string =>
  [kind, from, to].join(" ");
