// Converts a chat card from format 1 to format 2, by adding what format 1 did not store.
import { isPlainObject, peek } from "../../../host/unknown-values.ts";
import { type Flags, formatOfLeaf } from "../../schemas/leaves.ts";
import type { CardContext } from "../shared/migration.ts";
import { mayHaveDroppedLines } from "./entries.ts";

const keysAmong = (values: unknown[]): string[] => values.filter((value) => typeof value === "string");
const listAt = (record: unknown, field: string): unknown[] => [peek(record, field) ?? []].flat();

const appearancesOf = (keys: readonly string[], { guessAppearance }: CardContext): Flags =>
  Object.fromEntries(keys.map((key) => [key, guessAppearance(key)]));

/** Format 1's Undo removed a change's lines, so a change that the holder's history lacks was most likely undone. */
const missingMeans = (holder: string, subjects: readonly string[], { rawFlagsAt }: CardContext): Flags =>
  mayHaveDroppedLines(rawFlagsAt(holder), subjects) ? {} : { undoneIfMissing: true };

function convertRequest(request: Flags, results: unknown, context: CardContext): Flags {
  const npcs = keysAmong(listAt(request, "npcs"));
  // A roll from a sheet did not say which of its NPCs the GM added, so players are told none of their names.
  const isFromSheet = request.dice === "sheet";
  const seen = keysAmong([request.roller, request.about, ...(isFromSheet ? [] : npcs)]);
  // A held roll was counted as its day's attempt at once.
  const wasHeld = npcs.some((key) => peek(results, key, 0, "status") === "waiting");
  return { as: appearancesOf(seen, context), ...(isFromSheet && { added: npcs }), ...(wasHeld && { counted: true }) };
}

function convertFirstImpressions(record: Flags, context: CardContext): Flags {
  const rolls = listAt(record, "rolls").filter(isPlainObject);
  return {
    as: appearancesOf(keysAmong(rolls.flatMap(({ holder, subject }) => [holder, subject])), context),
    rolls: rolls.map((roll) => ({ ...roll, ...missingMeans(String(roll.holder), keysAmong([roll.subject]), context) })),
  };
}

export function convertFormat1Card(flags: Flags, context: CardContext): Flags {
  const convert = (leaf: unknown, added: (record: Flags) => Flags): unknown =>
    formatOfLeaf(leaf) === 1 ? (leaf as Flags[]).map((record) => ({ ...record, ...added(record), v: 2 })) : leaf;
  const subjects = keysAmong(["roller", "about"].map((field) => peek(flags.check, 0, field)));
  const results = Object.entries(isPlainObject(flags.results) ? flags.results : {}).map(([npc, result]) => [
    npc,
    convert(result, ({ outcome }) => ({
      // A check only ever moves the temporary degree.
      temporary: { from: false, to: peek(outcome, "from") !== peek(outcome, "to") },
      ...missingMeans(npc, subjects, context),
    })),
  ]);
  return {
    ...flags,
    check: convert(flags.check, (request) => convertRequest(request, flags.results, context)),
    meeting: convert(flags.meeting, (record) => convertFirstImpressions(record, context)),
    results: Object.fromEntries(results) as Flags,
  };
}
