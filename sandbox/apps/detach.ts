import { Hooks } from "../client/hooks.ts";

/** `foundry.applications.detached` */
export const detached = { focused: null as Window | null };

/** Notes when a browser window gets the focus. A test's pages all think that they have it, so a press counts too. */
function trackFocus(view: Window): void {
  for (const type of ["focus", "pointerdown", "keydown"])
    view.addEventListener(type, () => (detached.focused = view), true);
}

/** Moves a window's element into a browser window of its own, which it returns. */
export function detach(id: string, element: HTMLElement, onGone: () => void): Window {
  const popup = window.open("", id, `popup,width=${element.offsetWidth},height=${element.offsetHeight}`);
  if (!popup) throw new Error("The browser blocked the detached window.");
  const page = popup.document;
  page.head.append(Object.assign(page.createElement("base"), { href: document.baseURI }));
  for (const sheet of document.querySelectorAll("style, link[rel=stylesheet]")) page.head.append(sheet.cloneNode(true));
  page.title = element.ariaLabel ?? "";
  page.documentElement.lang = document.documentElement.lang;
  page.body.className = `${document.body.className} detached`;
  page.body.append(element);
  trackFocus(window);
  trackFocus(popup);
  popup.addEventListener("pagehide", () => {
    detached.focused = null;
    Hooks.callAll("closeDetachedWindow", id, popup);
    if (element.ownerDocument === page) onGone();
  });
  Hooks.callAll("openDetachedWindow", id, popup);
  return popup;
}
