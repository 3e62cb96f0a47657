// Ends all conversations and skips time, for tables whose clock does not tick.
import { notify } from "../../host/notify.ts";
import { enqueue } from "../../host/queue.ts";
import { t } from "../../host/text.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import { type BulkResult, commitAll, reportFailures } from "../../store/commit/bulk.ts";
import { requireGm } from "../../store/commit/permission.ts";
import { loadDocument, unlessUnreadable } from "../../store/load.ts";
import { hasConversation } from "../attitudes/relations.ts";
import { npcsInConversation } from "../people/lists.ts";
import { npcsWithRunningTimers } from "./scheduler.ts";

export async function endAllConversations(): Promise<BulkResult> {
  const npcs = [...new Set([...npcsInConversation(), ...npcsWithRunningTimers()])].filter(
    // An NPC who cannot be read is kept in, so that the GM is told of them.
    (npc) => unlessUnreadable(() => hasConversation(loadDocument(npc).state)) !== false,
  );
  const result = await commitAll(npcs.map((doc) => ({ doc, commands: [{ type: "endConversation" }] })));
  reportFailures(result);
  notify("info", t("time.ended", { count: npcs.length - result.failed.length }));
  return result;
}

/** The skips made from this client, oldest first. Each can be taken back while the clock stands where it left it. */
const skips: { seconds: number; to: number }[] = [];

export const canTakeBackSkip = (): boolean => skips.at(-1)?.to === game.time.worldTime;

/** Moves the clock after any earlier move is done, since Foundry adds to the time that this client last received. */
const moveClock = (move: () => Promise<unknown>): Promise<void> =>
  enqueue("clock", async () => {
    requireGm();
    await move();
  });

export const skipTime = (seconds: number): Promise<void> =>
  moveClock(async () => {
    if (!canTakeBackSkip()) skips.length = 0;
    const to = game.time.worldTime + seconds;
    await game.time.advance(seconds);
    skips.push({ seconds, to });
  });

export const takeBackSkip = (): Promise<void> =>
  moveClock(async () => {
    const skip = skips.at(-1);
    if (!skip || !canTakeBackSkip()) throw new Refusal("nothingToUndo");
    await game.time.advance(-skip.seconds);
    skips.pop();
  });
