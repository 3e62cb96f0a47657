// All factions are one record in one world setting, so changing a faction is one write however many follow it.
import * as v from "valibot";
import { setting } from "../../host/settings.ts";
import { localised, t } from "../../host/text.ts";
import { Refusal } from "../../rules/refusal.ts";
import { changeId, degree, finite, unwrap } from "./schemas.ts";

const FactionSchema = v.object({
  id: changeId,
  name: v.string(),
  default: v.nullable(degree),
  degrees: v.record(v.string(), degree),
  /** A null subject is the faction's default; a null degree is "not set". */
  history: v.array(
    v.object({ time: finite, subject: v.nullable(v.string()), from: v.nullable(degree), to: v.nullable(degree) }),
  ),
});

export const FactionsSchema = v.object({
  factions: v.array(FactionSchema),
  /** The latest change: the factions that it altered or removed, as they were, and the ids of those it added. */
  undo: v.nullable(v.object({ id: changeId, before: v.array(FactionSchema), added: v.array(changeId) })),
});

export type StoredFaction = v.InferOutput<typeof FactionSchema>;
export type FactionBook = v.InferOutput<typeof FactionsSchema>;

let cached: FactionBook | Refusal | null = null;

export function readFactions(): FactionBook | Refusal {
  cached ??= localised(unwrap(FactionsSchema, setting("factions")) ?? { factions: [], undo: null }, {
    name: t("factions.title"),
  });
  return cached;
}

export function factions(): StoredFaction[] {
  const book = readFactions();
  return book instanceof Refusal ? [] : book.factions;
}

export function forgetFactions(): void {
  cached = null;
}
