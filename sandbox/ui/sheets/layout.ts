import type { Markup } from "../../apps/dom.ts";
import type { Actor } from "../../client/documents/actor.ts";

/** One kind of sheet. Its smallest size is in its stylesheet, as the real one's is. */
export interface Layout {
  classes: string[];
  generation: 1 | 2;
  /** It extends the sheet that all documents share, so none of an actor sheet's own hooks fire for it. */
  skipsActorSheet?: boolean;
  width: number;
  height: number;
  /** How far its tabs stick out to the right of the window. */
  overhang?: number;
  /** Its DOM is built once and kept, as a Svelte sheet's is. */
  persistent?: boolean;
  /** The classes of a V1 sheet's inner form. */
  formClasses?: string;
  body(actor: Actor): Markup;
}

/** The sheets of one system or module. */
export interface SheetFamily {
  /** The room between the map and the sidebar that keeps its sheets off the tokens. */
  deskWidth: number;
  /** A file in `styles/sheets` that loads as another module's would. */
  moduleStyle?: string;
  npc: Layout;
  character: Layout;
  other: Layout;
}
