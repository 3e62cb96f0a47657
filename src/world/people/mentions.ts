import { formerMeetingRecords } from "../knowledge/memory.ts";
import { ownFlags } from "../storage/flags.ts";
import { factionJournals } from "../storage/journal.ts";
import { mentions } from "../storage/movable.ts";
import { holders, type Keeper, party, superseded } from "./people.ts";

/** The documents that may hold something toward a person. */
export const keepersToward = (key: string): Keeper[] =>
  [...new Set([...holders(), ...superseded(), ...party(), ...factionJournals()])].filter(
    (keeper) => mentions(ownFlags(keeper), key) || Object.keys(formerMeetingRecords(keeper, key)).length > 0,
  );
