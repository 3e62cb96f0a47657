// Finds whom the world's records name, without building any token's actor.
import { peek } from "../../host/unknown-values.ts";
import { allTokens } from "../flags/documents.ts";
import { deltaFlags, ownFlags } from "../flags/flags.ts";
import { moduleJournals } from "../records/journals.ts";
import { allPathsIn } from "../records/read.ts";
import { kindAt } from "../schemas/kinds.ts";
import { peopleNamedBy } from "../schemas/rekey.ts";
import { archivedDocuments } from "./items.ts";

/** Gives the flags of every document that has any, the archived ones included. */
export const allFlags = (): unknown[] =>
  [
    ...[...game.actors, ...moduleJournals(), ...archivedDocuments()].map(ownFlags),
    ...allTokens().map(deltaFlags),
  ].filter(Boolean);

/**
 * Lists the keys of the people and factions whom the records with a value in some flags name, apart from history.
 * `isWanted` is asked of the id of each record's latest change.
 */
export function keysNamedIn(flags: unknown, isWanted: (last: unknown) => boolean = () => true): string[] {
  return allPathsIn(flags).flatMap((path) => {
    const record = peek(flags, ...path.split("/"), 0);
    const value = peek(record, "value");
    const isEmpty = value == null || peek(value, "length") === 0 || !isWanted(peek(record, "last"));
    return isEmpty || kindAt(path)?.isHistory || kindAt(path)?.isLocal ? [] : peopleNamedBy(path, value);
  });
}

/** Collects the keys of everyone whom any record in the world names. It reads every record, so ask it once for many. */
export const keysNamedInWorld = (): Set<string> => new Set(allFlags().flatMap((flags) => keysNamedIn(flags)));
