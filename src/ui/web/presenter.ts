// Makes the template's model of each node and edge. A player's models have handles in place of ids.
import { degreeName, t } from "../../host/text.ts";
import { type Degree, rank } from "../../rules/basics/degrees.ts";
import { aliasAt } from "../../world/people/aliases.ts";
import type { Emblem } from "../../world/people/heraldry.ts";
import { edgeId, type GraphEdge, type GraphNode } from "../../world/web/web.ts";
import { handleOf } from "../fields/handles.ts";
import { emblemAt } from "../parts/faction-badge.ts";
import { pageAt } from "../parts/page.ts";
import { kindOfLine } from "./filter.ts";
import type { GraphFrame, WebState } from "./state.ts";

export interface GraphNodeModel extends Omit<GraphNode, "id"> {
  /** The name whose initials stand for a missing picture. An alias has its own, without its character's. */
  portraitName: string;
  key: string;
  /** The key of the page that the name opens. It is null for the party, and on a player's web. */
  page: string | null;
  emblem: Emblem | null;
  icon: string | null;
  label: string;
  /** How many of the node's neighbours are not drawn. */
  more: number;
  selected: boolean;
  emphasis: Emphasis;
}

export interface GraphEdgeModel {
  key: string;
  from: string;
  to: string;
  /** The degree, or null for a membership. */
  degree: Degree | null;
  temporary: boolean;
  /** The kind of stroke, which the stylesheet draws as solid, dashed or dotted. */
  pattern: ReturnType<typeof kindOfLine> | "secret";
  /** The stroke's width in pixels. */
  width: number;
  /** Whether the degree is inherited. */
  follows: boolean;
  mixed: boolean;
  /** The text of the edge label on the map. */
  text: string;
  /** The text beside the degree in the list. */
  toward: string;
  /** A whole sentence, for the tooltip and for screen readers. */
  label: string;
  editable: boolean;
  emphasis: Emphasis;
}

type Emphasis = "marked" | "plain" | "dim";

/** Gives the `data-key` of an edge's element. */
export const keyOfEdge = ({ kind, from, to }: Pick<GraphEdge, "kind" | "from" | "to">): string =>
  edgeId({ kind, from: handleOf(from), to: handleOf(to) });

function towardText(edge: GraphEdge, name: string): string {
  if (edge.kind === "membership") return t(edge.secret ? "web.inSecret" : "web.in", { name });
  return [t("card.toward", { name }), edge.label].filter(Boolean).join(" · ");
}

function sentenceOf(edge: GraphEdge, name: string, subject: string): string {
  if (edge.kind === "membership") return t("web.member", { name, membership: towardText(edge, subject) });
  return [
    t("drop.permanent", { name, subject, degree: degreeName(edge.degree) }),
    edge.label && t("web.labelled", { label: edge.label }),
    edge.temporary && t("mark.temporary"),
    edge.mixed && t("mark.mixed"),
  ]
    .filter(Boolean)
    .join(" ");
}

export class GraphPresenter {
  readonly #state: WebState;
  readonly #gm: boolean;
  readonly #names: Map<string, string>;
  /** The ids of the edges and the nodes that stand out, or null if all are drawn alike. */
  readonly #highlightedEdges: Set<string> | null;
  readonly #highlightedNodes: Set<string> | null;
  readonly #isChain: boolean;

  constructor(state: WebState, { ids, edges, chain }: GraphFrame, gm: boolean) {
    this.#state = state;
    this.#gm = gm;
    this.#isChain = chain !== null;
    this.#names = state.web.names(ids);
    const { selected, filter } = state;
    const selectedEdges =
      selected === null ? null : edges.filter(({ from, to }) => from === selected || to === selected);
    const highlighted = chain ?? selectedEdges;
    this.#highlightedEdges = highlighted && new Set(highlighted.map(edgeId));
    // Under a filter, those who are left without a line fade too.
    const joining = highlighted ?? (filter === "all" ? null : edges);
    this.#highlightedNodes = joining && new Set([selected ?? "", ...joining.flatMap(({ from, to }) => [from, to])]);
  }

  name(id: string): string {
    return this.#names.get(id) ?? "";
  }

  /** Gives the key of the page that a node's name opens, if it opens one. */
  page(id: string): string | null {
    return this.#gm ? pageAt(id) : null;
  }

  #emphasis(highlighted: Set<string> | null, id: string): Emphasis {
    if (!highlighted) return "plain";
    if (!highlighted.has(id)) return "dim";
    return this.#isChain ? "marked" : "plain";
  }

  node({ id, kind, img }: GraphNode): GraphNodeModel {
    const name = this.name(id);
    const more = this.#state.layout.hiddenNeighbours(id).length;
    return {
      key: handleOf(id),
      kind,
      name,
      portraitName: aliasAt(id)?.name ?? name,
      img,
      page: this.page(id),
      emblem: kind === "faction" ? emblemAt(id) : null,
      icon: kind === "party" ? "users" : null,
      label: more > 0 ? t("web.grow", { name, count: more }) : name,
      more,
      selected: id === this.#state.selected,
      emphasis: this.#emphasis(this.#highlightedNodes, id),
    };
  }

  edge(edge: GraphEdge): GraphEdgeModel {
    const name = this.name(edge.from);
    const subject = this.name(edge.to);
    const attitude = edge.kind === "attitude" ? edge : null;
    const label = sentenceOf(edge, name, subject);
    return {
      key: keyOfEdge(edge),
      from: handleOf(edge.from),
      to: handleOf(edge.to),
      degree: attitude?.degree ?? null,
      temporary: attitude?.temporary ?? false,
      pattern: edge.kind === "membership" && edge.secret ? "secret" : kindOfLine(edge),
      width: attitude ? 1 + 0.75 * Math.abs(rank(attitude.degree) - rank("neutral")) : 1.5,
      follows: attitude?.isInherited ?? false,
      mixed: attitude?.mixed ?? false,
      text: attitude ? attitude.label || degreeName(attitude.degree) : "",
      toward: towardText(edge, subject),
      label,
      editable: this.#gm && attitude !== null && this.#state.mode.kind !== "past",
      emphasis: this.#emphasis(this.#highlightedEdges, edgeId(edge)),
    };
  }
}
