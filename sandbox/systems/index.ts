import { session } from "../client/host.ts";
import { dnd5e } from "./dnd5e.ts";
import { generic } from "./generic.ts";
import { OTHER_SYSTEMS } from "./others.ts";
import { pf2e } from "./pf2e.ts";
import type { GameSystem } from "./system.ts";

/** Starfinder runs Pathfinder's code. Only its flags and settings are under its own id. */
const sf2e: GameSystem = { ...pf2e, title: "Starfinder 2e" };

export const activeSystem = (): GameSystem => ({ generic, dnd5e, pf2e, sf2e, ...OTHER_SYSTEMS })[session.system];
