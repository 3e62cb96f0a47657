import { TOKEN_DISPLAY_MODES } from "../common/constants.ts";
import { build, delegate, find, html, icon, trackPointer } from "../apps/dom.ts";
import { canvas, type Token } from "../client/canvas.ts";
import { game } from "../client/game.ts";
import { Hooks, signals } from "../client/hooks.ts";
import type { TokenHUD } from "./token-hud.ts";

const STEPS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const DRAG_THRESHOLD = 6;
const elements = new Map<Token, HTMLElement>();

const tokenOf = (element: Element | null): Token | undefined =>
  canvas.tokens.get(element?.closest<HTMLElement>(".token")?.dataset.tokenId ?? "");

function paint(token: Token): void {
  const element =
    elements.get(token) ??
    find("#tokens").appendChild(
      build(
        html`<div class="token" data-token-id="${token.id}">
          <button type="button" class="token-body">
            <img alt="" draggable="false" /><span class="token-name"></span>
          </button>
          <button type="button" class="token-target">${icon("fa-solid fa-crosshairs")}</button>
        </div>`,
      ),
    );
  elements.set(token, element);
  const { name, document } = token;
  Object.assign(element.style, {
    left: `${token.x}px`,
    top: `${token.y}px`,
    width: `${token.w}px`,
    height: `${token.h}px`,
  });
  Object.assign(element.dataset, { name, disposition: document.disposition });
  element.hidden = !token.visible;
  element.classList.toggle("concealed", document.hidden);
  element.classList.toggle("controlled", token.controlled);
  element.classList.toggle("targeted", token.isTargeted);
  find("img", element).setAttribute("src", document.texture.src);
  // A permission on the actor stands in for a nameplate here, since a double click would show the name too.
  const { HOVER, ALWAYS } = TOKEN_DISPLAY_MODES;
  const isNamed =
    [HOVER, ALWAYS].some((mode) => mode === document.displayName) ||
    (game.user !== null && token.actor?.testUserPermission(game.user, "LIMITED") !== false);
  Object.assign(find(".token-name", element), { textContent: name, hidden: !isNamed });
  find(".token-body", element).ariaPressed = String(token.controlled);
  Object.assign(find(".token-target", element), {
    ariaLabel: `Target ${name}`,
    title: "Target (T)",
    ariaPressed: String(token.isTargeted),
  });
}

function move(token: Token, columns: number, rows: number): Promise<unknown> {
  const { grid, width, height } = token.document.parent ?? { grid: { size: 0 }, width: 0, height: 0 };
  const within = (value: number, most: number): number => Math.max(0, Math.min(value, most));
  return token.document.update({
    x: within(token.x + columns * grid.size, width - token.w),
    y: within(token.y + rows * grid.size, height - token.h),
  });
}

function drag(event: PointerEvent, token: Token, scale: number): void {
  const element = elements.get(token) as HTMLElement;
  let offset: [number, number] | null = null;
  trackPointer(
    event,
    (dx, dy) => {
      if (!offset && Math.hypot(dx, dy) < DRAG_THRESHOLD) return;
      offset = [dx / scale, dy / scale];
      element.style.translate = `${offset[0]}px ${offset[1]}px`;
    },
    () => {
      if (!offset) return;
      const size = canvas.scene?.grid.size ?? 1;
      void move(token, Math.round(offset[0] / size), Math.round(offset[1] / size)).finally(
        () => (element.style.translate = ""),
      );
    },
  );
}

export function bindTokens(hud: TokenHUD, scale: () => number): void {
  function openHud(token: Token): void {
    if (token.control({ releaseOthers: !token.controlled })) hud.bind(token);
  }
  const board = find("#board");
  const on = <K extends keyof HTMLElementEventMap>(
    type: K,
    selector: string,
    handle: (token: Token, event: HTMLElementEventMap[K]) => unknown,
  ): void =>
    delegate(board, type, selector, (element, event) => {
      const token = tokenOf(element);
      return token && handle(token, event);
    });
  const toggleTarget = (token: Token, { shiftKey }: { shiftKey: boolean }): void =>
    token.setTarget(!token.isTargeted, { releaseOthers: !shiftKey });

  signals.on("token", paint);
  signals.on("tokenErased", (token: Token) => {
    elements.get(token)?.remove();
    elements.delete(token);
  });

  board.addEventListener("pointerdown", ({ target, button }) => {
    if (button !== 0) return;
    hud.close();
    if (!(target as Element).closest("button")) canvas.tokens.releaseAll();
  });
  board.addEventListener("contextmenu", (event) => event.preventDefault());
  on("click", ".token-target", toggleTarget);
  on("click", ".token-body", (token, { shiftKey }) => {
    if (!token.isOwner) token.setTarget(true, { releaseOthers: !shiftKey });
    else if (shiftKey && token.controlled) token.release();
    else token.control({ releaseOthers: !shiftKey });
  });
  on("dblclick", ".token-body", (token) => token.actor?.sheet.render(true));
  on("contextmenu", ".token", openHud);
  on(
    "pointerdown",
    ".token-body",
    (token, event) => event.button === 0 && token.isOwner && drag(event, token, scale()),
  );
  on("pointerover", ".token-body", (token) => Hooks.callAll("hoverToken", token, true));
  on("pointerout", ".token-body", (token) => Hooks.callAll("hoverToken", token, false));
  on("keydown", ".token", (token, event) => {
    const step = STEPS[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (step && token.isOwner) void move(token, ...step);
    else if (event.code === "KeyO") token.actor?.sheet.render(true);
    else if (event.code === "KeyH") openHud(token);
    else return;
    event.preventDefault();
  });
  signals.on("targetKey", (event: KeyboardEvent) => {
    const token = tokenOf(board.querySelector(".token:hover")) ?? tokenOf(document.activeElement);
    if (token) toggleTarget(token, event);
  });
}
