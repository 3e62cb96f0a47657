// Makes a check count for an alias that the GM has named after the roll.
import { gradeOfOutcome } from "../../rules/engine/resolve.ts";
import { keyOf } from "../../store/flags/documents.ts";
import { type CheckRequest, type Message, writeCard } from "../chat/card-data.ts";
import type { Alias } from "../people/aliases.ts";
import { personAt } from "../people/people.ts";
import { applyByClick, gradeByClick, undoByClick } from "./clicks.ts";
import { cardStatus, resultFor } from "./status.ts";

/**
 * Makes a card's check count for an alias or, with null, for its roller. One that stands applied is undone and applied
 * again, with the same dice or the grade that the GM gave it.
 *
 * @throws {Refusal} If a later change keeps it from being undone. It then counts as it did.
 */
export async function countCheckFor(message: Message, given: CheckRequest, alias: Alias | null): Promise<void> {
  const { alias: _before, ...rest } = given;
  const request = { ...rest, ...(alias && { alias: alias.key }) };
  const npcs = given.npcs.flatMap((key) => personAt(key) ?? []);
  const applied = npcs.filter((npc) => cardStatus(message, given, npc) === "applied");
  if (applied.length === 0) return writeCard(message, { check: request });

  const graded = applied.flatMap((npc) => {
    const outcome = resultFor(message, given, npc)?.outcome;
    return outcome?.effects.includes("given") ? { key: keyOf(npc), grade: gradeOfOutcome(outcome) } : [];
  });
  await undoByClick(message);
  for (const { key, grade } of graded) await gradeByClick(message, request, grade, key);
  if (graded.length < applied.length) await applyByClick(message, request);
}
