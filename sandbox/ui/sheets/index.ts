import { find } from "../../apps/dom.ts";
import type { Actor } from "../../client/documents/actor.ts";
import { session, type Renderable } from "../../client/host.ts";
import { unmodelled } from "../../common/strict.ts";
import { query } from "../query.ts";
import { addStyle } from "../server.ts";
import { dnd5e } from "./dnd5e.ts";
import type { SheetFamily } from "./layout.ts";
import { pf2e } from "./pf2e.ts";
import { bare, generic, v1 } from "./plain.ts";
import { ActorSheet } from "./sheet-v1.ts";
import { ActorSheetV2 } from "./sheet-v2.ts";
import { tidy, tidyClassic } from "./tidy.ts";

const FAMILIES: Record<string, SheetFamily> = { generic, v1, bare, dnd5e, pf2e, tidy, "tidy-classic": tidyClassic };

function chosenFamily(): SheetFamily {
  const name = query.get("sheet") ?? session.system;
  return FAMILIES[name] ?? unmodelled(`the sheet "${name}"`);
}

/** Call it once the module has loaded, so that a sheet module's styles come later in their layer and win ties. */
export async function prepareSheets(): Promise<void> {
  const { deskWidth, moduleStyle } = chosenFamily();
  find("#table").style.setProperty("--desk-width", `${deskWidth}px`);
  if (moduleStyle) await addStyle(new URL(`sandbox/styles/sheets/${moduleStyle}`, location.href).href);
}

export function createSheet(actor: Actor): Renderable {
  const layout = chosenFamily()[actor.type === "npc" || actor.type === "character" ? actor.type : "other"];
  return layout.generation === 1 ? new ActorSheet(actor, layout) : new ActorSheetV2(actor, layout);
}
