// Scrolling and keyboard control of the People tab's layouts.
import { ruleSet } from "../../../host/rule-set.ts";
import type { Degree } from "../../../rules/basics/degrees.ts";
import type { Person } from "../../../store/flags/documents.ts";
import { personAt } from "../../../world/people/people.ts";
import { dataAt } from "../../view/control.ts";
import { watchSize } from "../../view/size.ts";
import type { View } from "../../view/view.ts";
import { LINE_HEIGHT } from "./items.ts";
import { cardsAcross } from "./shelves.ts";
import type { CellPosition, PeopleTabState } from "./state.ts";

function positionOf(element: EventTarget | null): CellPosition | null {
  const [row, column] = dataAt(element as HTMLElement, "at")
    .split(" ")
    .map(Number);
  return row === undefined || column === undefined ? null : { row, column };
}

/** Redraws the tab whenever scrolling or resizing brings other rows into view. */
export function watchScroll(view: View, state: PeopleTabState): void {
  const measure = (): void => {
    const viewport = view.root.querySelector(".aff-viewport");
    if (!viewport?.clientHeight) return;
    const next = { top: viewport.scrollTop, height: viewport.clientHeight, width: viewport.clientWidth };
    const lines = (pixels: number): number => Math.floor(pixels / LINE_HEIGHT[state.layout]);
    const needsRows = lines(next.top) !== lines(state.scroll.top) || lines(next.height) > lines(state.scroll.height);
    const needsShelving = state.layout === "cast" && cardsAcross(next.width) !== cardsAcross(state.scroll.width);
    state.scroll = next;
    if (needsRows || needsShelving) view.draw();
  };
  view.root.addEventListener("scroll", measure, true);
  watchSize(view, ".aff-viewport", measure);
}

function moveCursor(view: View, state: PeopleTabState, to: CellPosition): void {
  state.cursor = state.nearest(to, to.column < state.cursor.column ? -1 : 1);
  const { row, column } = state.cursor;
  view.draw();
  const element = view.root.querySelector<HTMLElement>(`[data-at="${row} ${column}"]`);
  // On a card, the cursor rests on the tick box, so that Space selects.
  (element?.querySelector("input") ?? element)?.focus({ preventScroll: true });
  element?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

type SetDegree = (npcs: Person[], toward: string, degree: Degree, temporary: boolean) => Promise<void>;

/** Moves the cursor with the arrow and paging keys, and sets a degree with the digits, where 1 is the coldest step. */
export function watchKeys(view: View, state: PeopleTabState, setDegree: SetDegree): void {
  async function setAt(element: HTMLElement, degree: Degree, temporary: boolean): Promise<void> {
    const npc = personAt(dataAt(element, "npc"));
    if (!npc) return;
    const onCell = element.matches(".aff-cell");
    const toward = onCell ? dataAt(element, "subject") : state.toward;
    await setDegree(onCell ? [npc] : state.withSelection(npc), toward, degree, temporary);
    // Among lanes, the cursor follows the NPC to their new lane.
    const column = state.layout === "lanes" ? state.lanes.findIndex((lane) => lane.includes(npc)) : -1;
    if (column >= 0) moveCursor(view, state, { row: state.lanes[column]?.indexOf(npc) ?? 0, column });
  }

  view.root.addEventListener("focusin", ({ target }) => (state.cursor = positionOf(target) ?? state.cursor));
  view.root.addEventListener("keydown", (event) => {
    const { row, column } = state.cursor;
    const rowsPerPage = Math.max(1, Math.floor(state.scroll.height / LINE_HEIGHT[state.layout]) - 1);
    const moves: Record<string, CellPosition> = {
      ArrowUp: { row: row - 1, column },
      ArrowDown: { row: row + 1, column },
      ArrowLeft: { row, column: column - 1 },
      ArrowRight: { row, column: column + 1 },
      PageUp: { row: row - rowsPerPage, column },
      PageDown: { row: row + rowsPerPage, column },
      Home: { row: 0, column },
      End: { row: Infinity, column },
    };
    if (!positionOf(event.target) || event.ctrlKey || event.altKey || event.metaKey) return;
    const move = moves[event.key];
    const digit = /^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1];
    const degree = ruleSet().scale[Number(digit) - 1];
    if (move) moveCursor(view, state, move);
    else if (degree) void view.run(() => setAt(event.target as HTMLElement, degree, event.shiftKey || state.temporary));
    else return;
    event.preventDefault();
    event.stopPropagation();
  });
}
