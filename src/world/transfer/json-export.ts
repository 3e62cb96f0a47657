// Everything, as JSON: each person's records exactly as they are stored, with the factions and the world settings.
import { isRecord, MODULE } from "../../host/module.ts";
import { setting, WORLD_SETTINGS } from "../../host/settings.ts";
import { factions } from "../storage/factions.ts";
import { ownFlags } from "../storage/flags.ts";
import { holders, keyOf, nameAt, personAt } from "../people/people.ts";
import { FORMAT } from "../storage/schemas.ts";
import { storedSubjects } from "../storage/store.ts";

export function exportJson(): string {
  const people = holders();
  // The ledger is about chat messages, and what a token has saved is for Undo. Both stay behind.
  const records = people.map((person) => {
    const flags = ownFlags(person);
    return [keyOf(person), isRecord(flags) ? { ...flags, ledger: undefined, saved: undefined } : flags] as const;
  });
  const mentioned = [
    ...people.flatMap((person) => [keyOf(person), ...storedSubjects(person)]),
    ...factions().flatMap(({ degrees }) => Object.keys(degrees)),
  ];
  return JSON.stringify({
    module: MODULE,
    format: FORMAT,
    worldTime: game.time.worldTime,
    settings: Object.fromEntries(WORLD_SETTINGS.map((name) => [name, setting(name)])),
    factions: setting("factions"),
    names: Object.fromEntries([...new Set(mentioned)].filter(personAt).map((key) => [key, nameAt(key)])),
    records: Object.fromEntries(records),
  });
}
