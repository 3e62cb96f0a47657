// Tells when a command comes from the second click of a double click on a macro. Foundry runs a macro for each click,
// and does not pass the click on to it.

/** How long after a click its macro's command may arrive. */
const MACRO_DELAY_MS = 500;

/** The click, double click or longer run of clicks that was made last, with the commands that it has run. */
let clicks = { count: 0, lastAt: -Infinity, lines: new Set<string>() };

export function watchMacroClicks(): void {
  const onClick = ({ detail }: MouseEvent): void => {
    clicks = { count: detail, lastAt: performance.now(), lines: detail > 1 ? clicks.lines : new Set() };
  };
  globalThis.document?.addEventListener("click", onClick, true);
}

/** Notes that a command has arrived, and tells whether the double click that is under way has run it already. */
export function isRepeatedByDoubleClick(line: string): boolean {
  const { count, lastAt, lines } = clicks;
  if (performance.now() - lastAt > MACRO_DELAY_MS) return false;
  const isRepeat = count > 1 && lines.has(line);
  lines.add(line);
  return isRepeat;
}
