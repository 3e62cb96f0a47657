// Opens each user's view of an influence encounter when it starts and after a reload, and a player's at each new round.
import { runAndReport } from "../../host/notify.ts";
import { runningEncounter } from "../../world/room/encounter.ts";
import { openPlayersRoom } from "../influence/players-window.ts";
import { openRoom } from "../room/window.ts";

/** The encounter and the round that this user was last shown. It is empty while none is running. */
let shown = "";

/** Call it when the game is ready, and whenever the world journal has changed. */
export function followEncounter(): void {
  const encounter = runningEncounter();
  const earlier = shown;
  shown = encounter ? `${encounter.id} ${encounter.round}` : "";
  if (shown === earlier || !globalThis.document) return;
  if (game.user.isGM) {
    if (!earlier) void runAndReport(() => openRoom({ forEncounter: true }));
    return;
  }
  // A player has a button for their view only while there is an encounter.
  if (!(shown && earlier)) void ui.controls?.render({ reset: true });
  if (encounter) void runAndReport(() => openPlayersRoom({ keepsFocus: true }));
}
