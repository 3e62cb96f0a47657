// Lets a view react to the size of one of its elements.
import type { View } from "./view.ts";

/** Calls `onSize` when the element of a view that matches the selector comes onto the page, or changes its size. */
export function watchSize({ root, content }: View, selector: string, onSize: (element: HTMLElement) => void): void {
  let watched: { element: HTMLElement | null; page: Document; observer: ResizeObserver } | undefined;

  function watch(): void {
    const element = root.querySelector<HTMLElement>(selector);
    const page = root.ownerDocument;
    if (watched?.element === element && watched.page === page) return;
    watched?.observer.disconnect();
    const observer = new (page.defaultView ?? window).ResizeObserver(() => {
      if (element?.clientHeight) onSize(element);
    });
    watched = { element, page, observer };
    if (element) observer.observe(element);
  }

  new MutationObserver(watch).observe(content, { childList: true });
  // Detaching a window moves its elements to another page, where the first page's observer sees nothing.
  for (const type of ["pointerover", "focusin"]) root.addEventListener(type, watch);
  watch();
}
