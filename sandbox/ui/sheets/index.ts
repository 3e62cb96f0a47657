import type { Actor } from "../../client/documents/actor.ts";
import { session, type Renderable } from "../../client/host.ts";
import { unmodelled } from "../../common/strict.ts";
import { LAYOUTS } from "./layouts.ts";
import { ActorSheet } from "./sheet-v1.ts";
import { ActorSheetV2 } from "./sheet-v2.ts";

export function createSheet(actor: Actor, name: string = session.system): Renderable {
  const layout = LAYOUTS[name] ?? unmodelled(`the sheet "${name}"`);
  return layout.generation === 1 ? new ActorSheet(actor, layout) : new ActorSheetV2(actor, layout);
}
