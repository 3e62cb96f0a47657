import { build, delegate, draw, find, html, icon } from "../apps/dom.ts";
import { getDragEventData } from "../apps/index.ts";
import { canvas, type Point } from "../client/canvas.ts";
import { actors, currentUser } from "../client/collections.ts";
import type { WallDocument } from "../client/documents/small.ts";
import { Hooks, signals } from "../client/hooks.ts";
import { WALL_DOOR_STATES } from "../common/constants.ts";
import { TokenHUD } from "./token-hud.ts";
import { bindTokens } from "./tokens.ts";

let view = { scale: 1, x: 0, y: 0 };

function canvasCoordinatesFromClient({ x, y }: Point): Point {
  const { left, top } = find("#board").getBoundingClientRect();
  return { x: (x - left - view.x) / view.scale, y: (y - top - view.y) / view.scale };
}

/** The whole scene is always in view: there is no panning or zooming. */
function fit(): void {
  const { clientWidth, clientHeight } = find("#board");
  const { width = 1, height = 1 } = canvas.scene ?? {};
  const scale = Math.min(clientWidth / width, clientHeight / height);
  view = { scale, x: (clientWidth - width * scale) / 2, y: (clientHeight - height * scale) / 2 };
  const style = {
    width: `${width}px`,
    height: `${height}px`,
    transform: `translate(${view.x}px, ${view.y}px) scale(${scale})`,
  };
  find("#map").style.setProperty("--map-scale", `${scale}`);
  for (const layer of ["#stage", "#hud"]) Object.assign(find(layer).style, style);
}

function drawWalls(): void {
  const walls = canvas.scene?.walls.contents ?? [];
  const isOpen = (wall: WallDocument): boolean => wall.ds === WALL_DOOR_STATES.OPEN;
  const lines = walls.map(
    (wall) =>
      html`<line
        x1="${wall.c[0]}"
        y1="${wall.c[1]}"
        x2="${wall.c[2]}"
        y2="${wall.c[3]}"
        class="${wall.door ? (isOpen(wall) ? "door open" : "door") : "wall"}"
      />`,
  );
  const doors = walls
    .filter(({ door }) => door)
    .map((wall) => {
      const [x1, y1, x2, y2] = wall.c;
      return html`<button
        type="button"
        class="door-control"
        data-wall-id="${wall.id}"
        aria-label="Door"
        aria-pressed="${String(isOpen(wall))}"
        style="left: ${(x1 + x2) / 2}px; top: ${(y1 + y2) / 2}px"
      >
        ${icon(`fa-solid fa-door-${isOpen(wall) ? "open" : "closed"}`)}
      </button>`;
    });
  draw(find("#walls"), html`<svg aria-hidden="true">${lines}</svg>${doors}`);
}

function drawBackground(): void {
  const src = canvas.scene?.background.src;
  find("#stage").hidden = !canvas.scene;
  find("#background").replaceChildren(src ? build(html`<img src="${src}" alt="" draggable="false" />`) : "");
  drawWalls();
  fit();
}

async function drop(event: DragEvent): Promise<void> {
  event.preventDefault();
  const { scene } = canvas;
  const { type, uuid } = getDragEventData(event);
  if (!scene || !type) return;
  const data = { ...getDragEventData(event), ...canvasCoordinatesFromClient({ x: event.clientX, y: event.clientY }) };
  if (!Hooks.call("dropCanvasData", canvas, data, event) || type !== "Actor" || !currentUser().isGM) return;
  const snap = (value: number): number => Math.floor(value / scene.grid.size) * scene.grid.size;
  const token = await actors
    .find((actor) => actor.uuid === uuid)
    ?.getTokenDocument({ x: snap(data.x), y: snap(data.y) });
  if (token) await scene.createEmbeddedDocuments("Token", [token.toObject()]);
}

export function drawMap(): void {
  const board = find("#board");
  const hud = new TokenHUD();
  Object.assign(canvas, {
    app: { view: board },
    hud: { element: find("#hud"), token: hud },
    canvasCoordinatesFromClient,
  });
  bindTokens(hud, () => view.scale);
  signals.on("scene", drawBackground);
  signals.on("Wall", drawWalls);
  new ResizeObserver(fit).observe(board);
  board.addEventListener("dragover", (event) => event.preventDefault());
  board.addEventListener("drop", drop);
  delegate(board, "click", ".door-control", async ({ dataset: { wallId } }) => {
    const wall = canvas.scene?.walls.get(wallId);
    await wall?.update({ ds: wall.ds === WALL_DOOR_STATES.OPEN ? WALL_DOOR_STATES.CLOSED : WALL_DOOR_STATES.OPEN });
    board.querySelector<HTMLElement>(`[data-wall-id="${wallId}"]`)?.focus();
  });
}
