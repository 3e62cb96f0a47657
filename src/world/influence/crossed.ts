// Keeps one roll to one result when two GMs' writes cross. Each may have applied its card to another guest before the
// other's write arrived, and since those are two documents, neither write overwrites the other.
import { groupBy } from "../../host/lists.ts";
import { runAndReport } from "../../host/notify.ts";
import { enqueue } from "../../host/queue.ts";
import { commit } from "../../store/commit/commit.ts";
import { canUndo } from "../../store/undo/status.ts";
import { cardIdOf, personOnAttempt, trustedAttemptOn } from "./cards.ts";
import { allAttempts, type AttemptOn } from "./points.ts";

function isOnGuestOfCard({ npc, attempt }: AttemptOn): boolean {
  const message = game.messages.find((each) => cardIdOf(each) === attempt.card);
  return !!message && personOnAttempt(trustedAttemptOn(message)?.npc ?? null) === npc;
}

/** Lists the results to take back. Of one roll's, the one that stays is on the guest whom its card names, or else the last. */
function extraResults(): AttemptOn[] {
  const byRoll = groupBy(allAttempts(), ({ id, attempt }) => `${id} ${attempt.character}`);
  return [...byRoll.values()]
    .filter((results) => results.length > 1)
    .flatMap((results) => {
      const kept = results.findLast(isOnGuestOfCard) ?? results.at(-1);
      // While Same person is under way, both identities have the very same result.
      return results.filter(({ attempt }) => attempt.change !== kept?.attempt.change);
    })
    .filter(({ npc, attempt }) => canUndo(attempt.change, [npc]));
}

async function undoExtraResults(): Promise<void> {
  for (const { npc, attempt } of extraResults()) await commit(npc, [], { undo: [attempt.change] });
}

/** Call this when a guest's attempts have changed, and when this client may have become the active GM's. */
export function settleCrossedAttempts(): void {
  if (game.user.isActiveGM && extraResults().length > 0) void runAndReport(() => enqueue("attempts", undoExtraResults));
}
