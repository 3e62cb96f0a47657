// The module with all that a GM does to tracks and encounters, and all that a player's page is drawn from.
import "./inside-influence.js";
import "./inside-known-people.js";
import "./inside-points.js";
import { knownFacts } from "../../src/world/facts/known.ts";
import { typedLineOf } from "../../src/world/influence/profiles.ts";

Object.assign(globalThis.inside, { knownFacts, typedLineOf });
