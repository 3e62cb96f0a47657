import { session } from "../client/host.ts";
import { dnd5e } from "./dnd5e.ts";
import { generic } from "./generic.ts";
import { pf2e } from "./pf2e.ts";
import type { GameSystem } from "./system.ts";

export const activeSystem = (): GameSystem => ({ generic, dnd5e, pf2e })[session.system];
