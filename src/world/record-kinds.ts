// Every kind of record that a feature declares. A new kind needs only its declaration, and its place in this list.
import type { AnyKind } from "../store/schemas/kinds.ts";
import { ATTITUDE_KINDS } from "./attitudes/record-kinds.ts";
import { CHECK_KINDS } from "./checks/record-kinds.ts";
import { DEED_KINDS } from "./deeds/record-kinds.ts";
import { GOAL_CLOCK, TITLES } from "./factions/record-kinds.ts";
import { PROFILE_LINES } from "./facts/profile.ts";
import { FACT_KINDS } from "./facts/record-kinds.ts";
import { INFLUENCE_EVENTS } from "./influence/record-kinds.ts";
import { PEOPLE_KINDS } from "./people/record-kinds.ts";
import { POINTS_KINDS } from "./points/record-kinds.ts";
import { PROMISES } from "./promises/record-kinds.ts";
import { ENCOUNTER, PRESENCE } from "./room/record-kinds.ts";
import { SETTINGS } from "./rule-sets/record-kinds.ts";
import { SESSION_MARKS } from "./sessions/record-kinds.ts";
import { KNOWLEDGE_KINDS } from "./visibility/record-kinds.ts";

export const RECORD_KINDS: readonly AnyKind[] = [
  ...ATTITUDE_KINDS,
  ...PEOPLE_KINDS,
  ...KNOWLEDGE_KINDS,
  ...CHECK_KINDS,
  ...DEED_KINDS,
  ...FACT_KINDS,
  PROFILE_LINES,
  ...POINTS_KINDS,
  PROMISES,
  SESSION_MARKS,
  SETTINGS,
  TITLES,
  GOAL_CLOCK,
  PRESENCE,
  ENCOUNTER,
  INFLUENCE_EVENTS,
];
