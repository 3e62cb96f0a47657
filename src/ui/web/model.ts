// The model for the web's template: the map or the list, and the bars around it.
import { sortedBy } from "../../host/lists.ts";
import { joinFirstSentences, t } from "../../host/text.ts";
import { PARTY } from "../../world/attitudes/toward.ts";
import { dayName, startOfDay } from "../../world/clock/calendar.ts";
import { edgeId, type GraphEdge, canHaveTies } from "../../world/web/web.ts";
import type { LastChangeModel } from "../changes/last-change.ts";
import { type SelectOption, selectOptions } from "../fields/fields.ts";
import { handleOf } from "../fields/handles.ts";
import { type ItemToDraw, RedrawFilter } from "../view/unchanged.ts";
import { type FilterModel, filterModel, tieLabelOf } from "./filter.ts";
import { type EdgeEnd, type EdgePath, edgePathBetween, type Point } from "./geometry.ts";
import { type EdgeLabel, EdgeLabelPlacer, hiddenLabel, nameplateWidth } from "./labels.ts";
import { type GraphEdgeModel, type GraphNodeModel, GraphPresenter } from "./presenter.ts";
import type { GraphFrame, WebState } from "./state.ts";

/** The value of the focus menu's last option, which opens a picker. */
export const SOMEONE_ELSE = "*";

/** With more ties than this that have a label, the labels show only for whoever is selected. */
const MAX_TIE_LABELS = 36;
/** With more attitudes than this, one without a label is named only for whoever is selected. */
const MAX_NAMED_ATTITUDES = 16;

interface MapModel {
  transform: string;
  edges: ItemToDraw<GraphEdgeModel & EdgePath & EdgeLabel>[];
  nodes: ItemToDraw<GraphNodeModel & EdgeEnd>[];
  pendingTie: EdgePath | null;
}

/** What the web is for, in place of a map that has nobody but the party on it. */
interface EmptyModel {
  text: string;
  action: "add" | "people" | null;
  button: string | null;
}

interface ChainPerson {
  name: string;
  page: string | null;
}

interface ListModel {
  rows: (GraphNodeModel & { edges: GraphEdgeModel[] })[];
  more: string | null;
}

/** A chain of introductions, from a character to the NPC whom they want to meet. */
interface ChainModel {
  fromOptions: SelectOption[];
  to: string;
  /** What to say if there is no chain, or if nobody is needed in between. */
  text: string;
  /** The character at the start of the chain. */
  first: ChainPerson | null;
  /** The people who follow, each of whom thinks well of the one before. */
  links: (GraphEdgeModel & ChainPerson)[];
}

export interface WebModel {
  /** Whether this is the GM's web, which shows the truth and can be edited. */
  gm: boolean;
  focusOptions: SelectOption[];
  splitParty: { on: boolean } | null;
  isArranged: boolean;
  canRestore: boolean;
  filter: FilterModel;
  problem: string;
  empty: EmptyModel | null;
  map: MapModel | null;
  list: ListModel | null;
  chain: ChainModel | null;
  /** The slider of days: its last index, its current index and that day's date. */
  past: { last: number; index: number; date: string } | null;
  selected: (GraphNodeModel & { canTie: boolean }) | null;
  hint: string;
  last: LastChangeModel | null;
}

/** The nodes and edges that are on the page already, so that unchanged ones are not drawn again. */
export interface DrawnElements {
  edges: RedrawFilter;
  nodes: RedrawFilter;
}

export const emptyDrawnElements = (): DrawnElements => ({ edges: new RedrawFilter(), nodes: new RedrawFilter() });

/** Makes a test for the attitudes that are drawn bent, because another edge joins the same two nodes. */
function bendTestFor(edges: readonly GraphEdge[]): (edge: GraphEdge) => boolean {
  const ids = new Set(edges.map(edgeId));
  const has = (kind: GraphEdge["kind"], from: string, to: string): boolean => ids.has(edgeId({ kind, from, to }));
  return ({ kind, from, to }) =>
    kind === "attitude" && (has("attitude", to, from) || has("membership", from, to) || has("membership", to, from));
}

/** Makes a test for the edges whose labels are wanted. The more edges there are, the fewer are labelled. */
function labelTestFor(
  { selected }: WebState,
  { edges, chain }: GraphFrame,
): (edge: GraphEdgeModel, tieLabel: string) => boolean {
  if (selected !== null || chain) return ({ emphasis }) => emphasis !== "dim";
  const showsTieLabels = edges.filter(tieLabelOf).length <= MAX_TIE_LABELS;
  const namesAttitudes = edges.filter(({ kind }) => kind === "attitude").length <= MAX_NAMED_ATTITUDES;
  return (_edge, tieLabel) => (tieLabel ? showsTieLabels : namesAttitudes);
}

function mapModel(state: WebState, frame: GraphFrame, presenter: GraphPresenter, drawn: DrawnElements): MapModel {
  const { web, layout, pendingTie } = state;
  const placeOf = (id: string): Point => layout.places.get(id) ?? layout.camera.centre;
  const nodesById = new Map(
    frame.ids
      .flatMap((id) => web.node(id) ?? [])
      .map((node) => {
        const model = presenter.node(node);
        return [node.id, { ...model, ...placeOf(node.id), nameplateWidth: nameplateWidth(model.name) }];
      }),
  );
  const nodes = [...nodesById.values()];
  // A node may leave the web while a tie is being dragged to it.
  const endOf = (id: string): EdgeEnd => nodesById.get(id) ?? { ...placeOf(id), nameplateWidth: 0, more: 0 };
  const isBent = bendTestFor(frame.edges);
  const wantsLabel = labelTestFor(state, frame);
  const lines = frame.edges.map((edge) => {
    const model = presenter.edge(edge);
    const hasArrow = edge.kind === "attitude";
    const path = edgePathBetween(endOf(edge.from), endOf(edge.to), { isBent: isBent(edge), hasArrow });
    return { edge, model, path, hasArrow, isFaded: model.emphasis === "dim" };
  });
  const labels = new EdgeLabelPlacer(nodes, lines);
  // The labels that the GM has written get the first choice of place.
  const edges = lines
    .sort((a, b) => Number(!tieLabelOf(a.edge)) - Number(!tieLabelOf(b.edge)))
    .map(({ edge, model, path }) => {
      const isLabelled = edge.kind === "attitude" && wantsLabel(model, edge.label);
      const label = isLabelled ? labels.place(path, edge) : hiddenLabel(path);
      return { ...model, ...path, ...label };
    });
  return {
    transform: layout.camera.transform,
    // Sorting by key keeps the order stable, since an element that is moved loses the keyboard focus.
    edges: drawn.edges.sift(edges.sort((a, b) => (a.key < b.key ? -1 : 1))),
    nodes: drawn.nodes.sift(nodes),
    pendingTie: pendingTie && edgePathBetween(endOf(pendingTie.from), endOf(pendingTie.to)),
  };
}

function listModel({ web, rows: pager }: WebState, { ids, edges }: GraphFrame, presenter: GraphPresenter): ListModel {
  const nodes = ids.flatMap((id) => web.node(id) ?? []);
  const { rows, more } = pager.page(sortedBy(({ id }) => presenter.name(id), nodes));
  const edgesFrom = (id: string): GraphEdgeModel[] =>
    sortedBy(
      ({ to }) => presenter.name(to),
      edges.filter(({ from }) => from === id),
    ).map((edge) => presenter.edge(edge));
  return { rows: rows.map((node) => ({ ...presenter.node(node), edges: edgesFrom(node.id) })), more };
}

function chainModel({ web, mode }: WebState, { chain }: GraphFrame, presenter: GraphPresenter): ChainModel | null {
  if (mode.kind !== "chain") return null;
  const characters = web.characters().map((id) => [handleOf(id), web.node(id)?.name ?? ""] as const);
  const to = presenter.name(mode.to);
  const links = chain ?? [];
  const personOf = (id: string): ChainPerson => ({ name: presenter.name(id), page: presenter.page(id) });
  const first = links[0] ? personOf(links[0].to) : null;
  const verdict = t(first ? "web.direct" : "web.noChain", { name: to, character: first?.name ?? "" });
  return {
    fromOptions: selectOptions([["", t("web.anyOfUs")], ...characters], mode.from && handleOf(mode.from)),
    to,
    first,
    text: links.length > 1 ? "" : verdict,
    links: links.map((edge) => ({ ...presenter.edge(edge), ...personOf(edge.from) })),
  };
}

function focusOptions({ web, layout: { focus } }: WebState): SelectOption[] {
  const offered = web.focusChoices();
  const chosen = offered.some(([id]) => id === focus) ? [] : [[focus, web.node(focus)?.name ?? ""] as const];
  return selectOptions([...offered, ...chosen, [SOMEONE_ELSE, t("web.someone")]], focus);
}

function emptyModel({ web, selected, mode }: WebState, { ids }: GraphFrame, gm: boolean): EmptyModel | null {
  if (selected !== null || mode.kind !== "now" || ids.some((id) => canHaveTies(web.node(id)))) return null;
  if (!gm) return { text: t("web.emptyKnown"), action: null, button: null };
  if (web.everyone().some(canHaveTies)) return { text: t("web.empty"), action: "add", button: t("web.add") };
  return { text: t("web.emptyWorld"), action: "people", button: t("web.toPeople") };
}

function hintOf(
  { pendingTie, isList, mode }: WebState,
  { edges, unfilteredEdges }: GraphFrame,
  presenter: GraphPresenter,
  gm: boolean,
): string {
  if (pendingTie)
    return t("web.tying", { name: presenter.name(pendingTie.from), subject: presenter.name(pendingTie.to) });
  if (mode.kind === "past") return t("web.pastHint");
  if (edges.length === 0 && unfilteredEdges.length > 0) return t("web.noMatch");
  if (!gm) return t("web.knownHint");
  if (isList) return t("web.listHint");
  return t(edges.length > 0 ? "web.hint" : "web.noLines");
}

export function webModel(state: WebState, drawn: DrawnElements, gm: boolean, last: LastChangeModel | null): WebModel {
  const frame = state.frame();
  const presenter = new GraphPresenter(state, frame, gm);
  const { web, layout, isList, pendingTie } = state;
  const { days } = frame;
  const selected = pendingTie || state.selected === null ? null : web.node(state.selected);
  const empty = emptyModel(state, frame, gm);
  return {
    gm,
    focusOptions: gm ? focusOptions(state) : [],
    splitParty: web.node(PARTY) && { on: layout.splitsParty },
    isArranged: layout.isArranged,
    canRestore: state.discardedLayout !== null,
    filter: filterModel(state.filter, frame.unfilteredEdges, gm),
    problem: joinFirstSentences(web.problems(frame.ids)),
    empty,
    map: isList || empty ? null : mapModel(state, frame, presenter, drawn),
    list: isList && !empty ? listModel(state, frame, presenter) : null,
    chain: chainModel(state, frame, presenter),
    past: days && {
      last: days.all.length - 1,
      index: days.index,
      date: dayName(startOfDay(days.all[days.index] ?? 0)),
    },
    selected: selected && { ...presenter.node(selected), canTie: gm && !days && canHaveTies(selected) },
    hint: hintOf(state, frame, presenter, gm),
    last,
  };
}
