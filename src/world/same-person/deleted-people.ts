// Keeps track of people who are missing from the world while records still name them.
import { cached, invalidate } from "../../host/caches.ts";
import { peek } from "../../host/unknown-values.ts";
import { archivedDocuments, hasAnyValue, isMergedAway } from "../../store/archive/items.ts";
import { allFlags, keysNamedInWorld } from "../../store/archive/mentions.ts";
import { archivedAt } from "../../store/flags/documents.ts";
import { keysAt } from "../../store/flags/flags.ts";
import { lastKnownName, subjectsIn } from "../../store/records/raw-flags.ts";
import { isPersonKey } from "../../store/schemas/keys.ts";
import { personAt } from "../people/people.ts";
import { MEETINGS } from "../visibility/record-kinds.ts";

/** Lists the people with whom some flags have a relation or a meeting, and the last name stored for each. */
function lastKnownNamesIn(flags: unknown): [key: string, name: unknown][] {
  return [
    ...keysAt(flags, MEETINGS.name).map((key): [string, unknown] => [
      key,
      peek(flags, MEETINGS.name, key, 0, "value", 0, "name"),
    ]),
    ...subjectsIn(flags).map((key): [string, unknown] => [key, lastKnownName(flags, key)]),
  ];
}

/** The last known name of each person who is missing from the world, by key. Reading it takes everyone's flags. */
export const missingPeople = cached(["archive"], (): Map<string, string> => {
  const archived = archivedDocuments().map(({ id, name }) => [id, name] as const);
  const named = [...allFlags().flatMap(lastKnownNamesIn), ...archived];
  const names = new Map(
    named.filter((pair): pair is [string, string] => typeof pair[1] === "string" && pair[1] !== ""),
  );
  return new Map([...names].filter(([key]) => isPersonKey(key) && !personAt(key)));
});

/** Makes a test of whether someone is missing and can still be merged: they have records, or are named in others'. */
export function mergeableTest(): (key: string) => boolean {
  let named: Set<string> | undefined;
  return (key) => {
    const archived = archivedAt(key);
    if (personAt(key) || (archived && isMergedAway(archived))) return false;
    if (archived && hasAnyValue(archived)) return true;
    named ??= keysNamedInWorld();
    return named.has(key);
  };
}

/** Lists the deleted people who can still be merged into someone, reading the world afresh. */
export function deletedPeople(): [key: string, name: string][] {
  invalidate("archive");
  const isMergeable = mergeableTest();
  return [...missingPeople()].filter(([key]) => isMergeable(key));
}
