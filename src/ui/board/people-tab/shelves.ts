// Sets out the Cast layout. Cards stand side by side on shelves, under the banners of their factions. Small factions
// share a shelf, and a large one runs on over several.
import type { Person } from "../../../store/flags/documents.ts";
import type { RowGroup } from "./order.ts";

/** In pixels, each with the gap that follows it. The stylesheet is given these. */
export const CAST_SIZES = { cardWidth: 150, card: 178, banner: 46 };

export interface Shelf {
  top: number;
  npcs: Person[];
  /** The groups that start on this shelf. Each stands over `span` cards, from the one at `column`. */
  banners: { group: RowGroup; column: number; span: number }[];
}

export const cardsAcross = (width: number): number => Math.max(1, Math.floor(width / CAST_SIZES.cardWidth));

export const bottomOf = ({ top, banners }: Shelf): number =>
  top + (banners.length > 0 ? CAST_SIZES.banner : 0) + CAST_SIZES.card;

/** Puts groups on shelves that hold `across` cards each. A group shares a shelf only if all of it fits there. */
export function shelve(groups: readonly RowGroup[], across: number, hasBanners: boolean): Shelf[] {
  const shelves: Shelf[] = [];
  function shelfWithRoomFor(count: number): Shelf {
    const last = shelves.at(-1);
    if (last?.banners.length && last.npcs.length + count <= across) return last;
    const shelf = { top: last ? bottomOf(last) : 0, npcs: [], banners: [] };
    shelves.push(shelf);
    return shelf;
  }
  for (const group of groups) {
    for (let first = 0; first < group.npcs.length; first += across) {
      const npcs = group.npcs.slice(first, first + across);
      const shelf = shelfWithRoomFor(npcs.length);
      if (first === 0 && hasBanners) shelf.banners.push({ group, column: shelf.npcs.length, span: npcs.length });
      shelf.npcs.push(...npcs);
    }
  }
  return shelves;
}
