// For tables whose clock does not tick: ending conversations, and skipping time.
import { notify, t } from "../host/text.ts";
import { Refusal } from "../rules/refusal.ts";
import { type BulkResult, commitAll, reportFailures } from "./bulk.ts";
import { dayLength, moment } from "./clock.ts";
import { requireGm } from "./commit.ts";
import { npcsInConversation } from "./people.ts";
import { timedNpcs } from "./scheduler.ts";

export async function endAllConversations(): Promise<BulkResult> {
  const npcs = [...new Set([...npcsInConversation(), ...timedNpcs()])];
  const result = await commitAll(npcs.map((person) => ({ person, commands: [{ type: "endConversation" }] })));
  reportFailures(result);
  notify("info", t("time.ended", { count: npcs.length - result.failed.length }));
  return result;
}

/** The last skip made from this client, while the clock still stands where it left it. */
let lastSkip: { seconds: number; to: number } | null = null;

export const canTakeBackSkip = (): boolean => lastSkip?.to === game.time.worldTime;

export async function skipTime(span: "lapse" | "day" | "back"): Promise<void> {
  requireGm();
  if (span === "back" && !canTakeBackSkip()) throw new Refusal("nothingToUndo");
  const seconds = { lapse: moment().rules.lapseSeconds, day: dayLength(), back: -(lastSkip?.seconds ?? 0) }[span];
  lastSkip = span === "back" ? null : { seconds, to: game.time.worldTime + seconds };
  await game.time.advance(seconds);
}
