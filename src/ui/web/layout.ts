// Which nodes are drawn on the web for one focus, and where.
import { PARTY } from "../../world/attitudes/toward.ts";
import { arrangementOf, saveArrangement } from "../../world/web/arrangements.ts";
import { edgeId, type GraphEdge, type Web } from "../../world/web/web.ts";
import { Camera } from "./camera.ts";
import { placeNodes } from "./forces.ts";
import type { Point } from "./geometry.ts";

/** How many of its optional starting nodes the web draws. */
const MAX_OPTIONAL_NODES = 14;
/** How many more neighbours a click on a node draws. */
const NODES_PER_CLICK = 10;

export class GraphLayout {
  readonly web: Web;
  /** What the web started on: a node's id, or one of `Web.focusChoices`. */
  readonly focus: string;
  readonly camera = new Camera();
  readonly places = new Map<string, Point>();
  /** Whether each character has a node, in place of one node for the party. */
  splitsParty: boolean;
  /** Whether the user has moved a node. From then on, the layout is saved. */
  isArranged: boolean;
  /** The nodes drawn only while a chain of introductions needs them. A character may be one, beside the party. */
  #temporaryNodes: readonly string[] = [];
  readonly #added = new Set<string>();
  readonly #hidden = new Set<string>();
  /** The attitudes that are drawn even if the web lists no edge for them. */
  readonly #requestedEdges = new Map<string, [from: string, to: string]>();
  /** The place of the node that was just clicked. New nodes gather around it, and it stays under the pointer. */
  #expandedAt: Point | null = null;

  constructor(web: Web, focus: string, arrangement = arrangementOf(focus)) {
    this.web = web;
    this.focus = focus;
    this.isArranged = arrangement !== null;
    for (const [id, x, y] of arrangement?.places ?? []) this.places.set(id, { x, y });
    for (const id of this.places.keys()) this.#added.add(id);
    for (const id of arrangement?.hidden ?? []) this.#hidden.add(id);
    this.splitsParty = web.characters().some((id) => id === focus || this.places.has(id));
    // The person or faction in focus has an edge to the party, whether or not an attitude has been set.
    for (const to of [PARTY, ...web.characters()]) this.showEdge(focus, to);
  }

  /** Tells whether a node exists and may be drawn. The party and its characters exclude each other. */
  #canDraw(id: string): boolean {
    const showsCharacters = this.splitsParty || !this.web.node(PARTY);
    if (id === PARTY) return !showsCharacters;
    if (!showsCharacters && this.web.characters().includes(id)) return false;
    return this.web.node(id) !== null;
  }

  /** Lists the nodes that are not temporary. Once drawn, a node stays, whatever becomes of the edge that brought it. */
  #lastingNodes(): string[] {
    const { required = [], optional = [] } = this.web.startingNodes(this.focus) ?? {};
    const others = [...new Set(optional)].filter((id) => !required.includes(id) && this.#canDraw(id));
    for (const id of [...required, ...others.slice(0, MAX_OPTIONAL_NODES)]) this.#added.add(id);
    return [...this.#added].filter((id) => !this.#hidden.has(id) && this.#canDraw(id));
  }

  /** The ids of all the nodes that are drawn. */
  get ids(): string[] {
    return [...new Set([...this.#lastingNodes(), ...this.#temporaryNodes])];
  }

  setTemporaryNodes(ids: readonly string[]): void {
    if (ids.some((id) => !this.#temporaryNodes.includes(id))) this.camera.isFitting = true;
    this.#temporaryNodes = ids.filter((id) => this.web.node(id));
  }

  /** Lists a node's neighbours that are not drawn. */
  hiddenNeighbours(id: string): string[] {
    const isDrawn = (neighbour: string): boolean =>
      (this.#added.has(neighbour) && !this.#hidden.has(neighbour)) || this.#temporaryNodes.includes(neighbour);
    return this.web.neighbours(id).filter((neighbour) => !isDrawn(neighbour) && this.#canDraw(neighbour));
  }

  /** Lists the edges that have both ends among these nodes, each once. */
  edgesAmong(ids: readonly string[], extraEdges: readonly GraphEdge[] = []): GraphEdge[] {
    const drawn = new Set(ids);
    const requested = [...this.#requestedEdges.values()].flatMap(([from, to]) => this.web.attitude(from, to) ?? []);
    const edges = [...ids.flatMap((id) => this.web.edgesFrom(id)), ...requested, ...extraEdges];
    const among = edges.filter(({ from, to }) => drawn.has(from) && drawn.has(to));
    return [...new Map(among.map((edge) => [edgeId(edge), edge])).values()];
  }

  /** Draws an attitude even if the web lists no edge for it. */
  showEdge(from: string, to: string): void {
    this.#requestedEdges.set(`${from} ${to}`, [from, to]);
  }

  /** Draws more nodes, and brings every node into view. */
  add(ids: readonly string[]): void {
    for (const id of ids) {
      if (id === PARTY) this.splitsParty = false;
      else this.splitsParty ||= this.web.characters().includes(id);
      this.#added.add(id);
      this.#hidden.delete(id);
    }
    this.camera.isFitting = true;
  }

  /** Draws the next few of a node's hidden neighbours. */
  expand(id: string): void {
    const neighbours = this.hiddenNeighbours(id).slice(0, NODES_PER_CLICK);
    if (neighbours.length === 0) return;
    this.add(this.#canDraw(id) ? [id, ...neighbours] : neighbours);
    this.#expandedAt = this.places.get(id) ?? null;
  }

  hide(id: string): void {
    this.#hidden.add(id);
    this.places.delete(id);
    this.camera.isFitting = false;
  }

  /** Switches between a node for each character and one node for the party. */
  setSplitsParty(splitsParty: boolean): void {
    this.add(splitsParty ? this.web.characters() : [PARTY]);
  }

  moveTo(id: string, { x, y }: Point): void {
    this.places.set(id, { x: Math.round(x), y: Math.round(y) });
    if (this.#canDraw(id)) this.#added.add(id);
    this.camera.isFitting = false;
  }

  resize(size: Camera["size"]): void {
    this.camera.size = size;
    this.#fit(this.ids);
  }

  #fit(ids: readonly string[]): void {
    if (this.camera.isFitting) this.camera.fit(ids.flatMap((id) => this.places.get(id) ?? []));
  }

  /** Finds places for the nodes that have none. */
  layOut(ids: readonly string[], edges: readonly GraphEdge[]): void {
    const { camera, places } = this;
    const near = this.#expandedAt;
    this.#expandedAt = null;
    if (near) camera.makeRoom(ids.length, near);
    const inView = { near: near ?? camera.centre, within: camera.view };
    placeNodes(ids, edges, places, camera.isFitting ? { near: camera.centre } : inView);
    this.#fit(ids);
  }

  /** Saves the layout as the user's arrangement for this focus, with every node but the temporary ones. */
  async save(): Promise<void> {
    this.isArranged = true;
    const { ids } = this;
    const lastingNodes = this.#lastingNodes();
    this.layOut(ids, this.edgesAmong(ids));
    const places = [...this.places].filter(([id]) => lastingNodes.includes(id));
    await saveArrangement(this.focus, {
      places: places.map(([id, { x, y }]) => [id, x, y]),
      hidden: [...this.#hidden],
    });
  }
}
