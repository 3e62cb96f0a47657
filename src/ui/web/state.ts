// The state of the web's view (its focus, mode and selection), and the nodes and edges to draw for that state.
import { getOrCompute } from "../../host/caches.ts";
import { warmestChain } from "../../rules/introductions.ts";
import { WebHistory } from "../../world/web/past.ts";
import { type AttitudeEdge, edgeId, type GraphEdge, type Web } from "../../world/web/web.ts";
import { Pager } from "../view/pager.ts";
import { type EdgeFilter, isLabelFilter, passes } from "./filter.ts";
import { GraphLayout } from "./layout.ts";

const ROWS_PER_PAGE = 30;

/** What the web shows: the present, a past day, or a chain of introductions to an NPC. */
export type WebMode =
  | { kind: "now" }
  /** A null `day` means today. */
  | { kind: "past"; day: number | null; past: WebHistory }
  /** An empty `from` means any member of the party. */
  | { kind: "chain"; from: string; to: string };

/** What one redraw shows. */
export interface GraphFrame {
  ids: string[];
  /** The edges that the filter lets through. */
  edges: GraphEdge[];
  unfilteredEdges: GraphEdge[];
  /** The chain of introductions. It is null if none is asked for, or none exists. */
  chain: AttitudeEdge[] | null;
  /** The days on the slider, and the index of the one that is shown. */
  days: { all: number[]; index: number } | null;
}

const defaultFocus = (web: Web): string => web.focusChoices()[0]?.[0] ?? "";

export class WebState {
  readonly web: Web;
  layout: GraphLayout;
  /** The arranged layout that the user has just reset, for as long as it can be put back. */
  discardedLayout: GraphLayout | null = null;
  mode: WebMode = { kind: "now" };
  selected: string | null = null;
  /** The tie that the current drag would make if it ended here. */
  pendingTie: { from: string; to: string } | null = null;
  filter: EdgeFilter = "all";
  /** The id of the edge whose editor was opened last. It is shown whatever the filter, or an edit could remove it. */
  editedEdge: string | null = null;
  isList = false;
  rows = new Pager(ROWS_PER_PAGE);

  constructor(web: Web) {
    this.web = web;
    this.layout = new GraphLayout(web, defaultFocus(web));
  }

  /** Starts the web on another focus. */
  open(focus: string, layout = new GraphLayout(this.web, focus)): void {
    this.discardedLayout = null;
    layout.camera.size = this.layout.camera.size;
    if (this.mode.kind === "chain") this.mode = { kind: "now" };
    this.layout = layout;
    this.select(null);
    this.editedEdge = null;
    this.rows = new Pager(ROWS_PER_PAGE);
  }

  select(id: string | null): void {
    this.selected = id;
  }

  setFilter(filter: EdgeFilter): void {
    this.filter = filter;
    this.editedEdge = null;
  }

  /** Draws someone on the web, and selects them. */
  addAndSelect(id: string): void {
    this.select(id);
    this.layout.add([id]);
  }

  lookBack(): void {
    this.mode = { kind: "past", day: null, past: new WebHistory() };
  }

  #chain(): AttitudeEdge[] | null {
    const { mode, web } = this;
    const links = new Map<string, AttitudeEdge[]>();
    if (mode.kind !== "chain") return null;
    if (!web.characters().includes(mode.from)) mode.from = "";
    const linksOf = (id: string): AttitudeEdge[] =>
      getOrCompute(links, id, () =>
        web.linksOf(id).map((link) => ({ ...link, degreeInReturn: web.attitude(link.to, id)?.degree })),
      );
    return warmestChain(mode.to, mode.from ? [mode.from] : web.characters(), linksOf);
  }

  #pastFrame(ids: string[], { day, past }: Extract<WebMode, { kind: "past" }>): Pick<GraphFrame, "edges" | "days"> {
    const removed = ids.flatMap((id) => past.removedEdgesFrom(id, this.web));
    const todaysIds = new Set(this.layout.edgesAmong(ids).map(edgeId));
    const edgesEver = this.layout.edgesAmong(ids, removed);
    const days = past.days(edgesEver);
    const index = Math.max(
      0,
      days.findLastIndex((candidate) => day === null || candidate <= day),
    );
    const shownDay = days[index] ?? 0;
    const edges = edgesEver.flatMap((edge): GraphEdge | [] => {
      if (edge.kind !== "attitude") return edge;
      if (!todaysIds.has(edgeId(edge)) && !past.wasDrawn(shownDay, edge)) return [];
      return past.edgeOn(shownDay, edge) ?? [];
    });
    return { edges, days: { all: days, index } };
  }

  /** Applies the filter, which spares a chain's edges. A filter for a label that no tie has any more is dropped. */
  #filtered(edges: GraphEdge[], chain: readonly GraphEdge[]): GraphEdge[] {
    if (isLabelFilter(this.filter) && !edges.some((edge) => passes(this.filter, edge))) this.setFilter("all");
    const spared = new Set([this.editedEdge, ...chain.map(edgeId)]);
    return edges.filter((edge) => passes(this.filter, edge) || spared.has(edgeId(edge)));
  }

  /** Works out what to draw, and gives each node a place. It first drops a focus, target or selection that has gone. */
  frame(): GraphFrame {
    // The focus may have gone, as a scene does when another is viewed.
    if (!this.web.startingNodes(this.layout.focus)) this.open(defaultFocus(this.web));
    const { layout } = this;
    if (this.mode.kind === "chain" && !this.web.node(this.mode.to)) this.mode = { kind: "now" };
    const chain = this.#chain();
    const { mode } = this;
    layout.setTemporaryNodes(mode.kind === "chain" ? [mode.to, ...(chain ?? []).map(({ to }) => to)] : []);
    const { ids } = layout;
    if (!ids.includes(this.selected ?? "")) this.select(null);
    const { edges, days } =
      mode.kind === "past" ? this.#pastFrame(ids, mode) : { edges: layout.edgesAmong(ids, chain ?? []), days: null };
    layout.layOut(ids, edges);
    return { ids, edges: this.#filtered(edges, chain ?? []), unfilteredEdges: edges, chain, days };
  }
}
