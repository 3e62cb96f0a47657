import { find } from "../../apps/dom.ts";
import type { Actor } from "../../client/documents/actor.ts";
import { sheetClasses } from "../../client/globals.ts";
import { session, type Renderable } from "../../client/host.ts";
import { unmodelled } from "../../common/strict.ts";
import { activeSystem } from "../../systems/index.ts";
import { query } from "../query.ts";
import { addStyle } from "../server.ts";
import { dnd5e } from "./dnd5e.ts";
import type { Layout, SheetFamily } from "./layout.ts";
import { pf2e } from "./pf2e.ts";
import { bare, generic, v1 } from "./plain.ts";
import { ActorSheet, DocumentSheet } from "./sheet-v1.ts";
import { ActorSheetV2, type DocumentSheetV2, SystemSheetV2 } from "./sheet-v2.ts";
import { tidy, tidyClassic } from "./tidy.ts";
import { UNKNOWN_FAMILIES } from "./unknown.ts";

const FAMILIES: Record<string, SheetFamily> = {
  generic,
  v1,
  bare,
  dnd5e,
  pf2e,
  sf2e: pf2e,
  tidy,
  "tidy-classic": tidyClassic,
  ...UNKNOWN_FAMILIES,
};

const USUAL_SHEET = "sandbox.Sheet";

function chosenFamily(): SheetFamily {
  const name = query.get("sheet");
  if (!name) return FAMILIES[session.system] ?? generic;
  return FAMILIES[name] ?? unmodelled(`the sheet "${name}"`);
}

const layoutFor = (type: string): Layout => chosenFamily()[type === "npc" || type === "character" ? type : "other"];

/** Makes the class that a system would register. Each generation's constructor takes the actor in its own way. */
function classFor(layout: Layout): new (given: never) => Renderable {
  if (layout.generation === 1) {
    return class extends (layout.skipsActorSheet ? DocumentSheet : ActorSheet) {
      constructor(actor: Actor) {
        super(actor, layout);
      }
    };
  }
  const Base: typeof DocumentSheetV2 = layout.skipsActorSheet ? SystemSheetV2 : ActorSheetV2;
  return class extends Base {
    constructor({ document }: { document: Actor }) {
      super(document, layout);
    }
  };
}

/** Call it once the module has loaded, so that a sheet module's styles come later in their layer and win ties. */
export async function prepareSheets(): Promise<void> {
  const { deskWidth, moduleStyle } = chosenFamily();
  for (const type of activeSystem().Actor.TYPES)
    sheetClasses[type] = { [USUAL_SHEET]: { cls: classFor(layoutFor(type)) } };
  find("#table").style.setProperty("--desk-width", `${deskWidth}px`);
  if (moduleStyle) await addStyle(new URL(`sandbox/styles/sheets/${moduleStyle}`, location.href).href);
}

export function createSheet(actor: Actor): Renderable {
  const Sheet = sheetClasses[actor.type]?.[USUAL_SHEET]?.cls as new (given: object) => Renderable;
  return new Sheet(layoutFor(actor.type).generation === 1 ? actor : { document: actor });
}
