// Watches whether resentful NPCs can still see whoever intimidated them. Resentment lowers the degree when the roller
// passes out of sight.
import { onViewedLevel } from "../../host/compat.ts";
import { runAndReport } from "../../host/notify.ts";
import { standing } from "../../rules/engine/standing.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { loadDocument, unlessUnreadable } from "../../store/load.ts";
import { outOfSight } from "../attitudes/follow-ups.ts";
import { type CheckRequest, MAX_NPCS_ON_CARD } from "../chat/card-data.ts";
import { rulesContext } from "../clock/rules-context.ts";
import type { StaleListener } from "../events/stale.ts";
import { personAt } from "../people/people.ts";
import { tokensOf } from "../people/tokens.ts";
import { mayBeResentful, resentfulNpcs, resentfulTokens } from "../timers/scheduler.ts";

type Sight = "seen" | "unseen" | "unknown";

/**
 * The scene in which each resentful NPC last saw each roller, by the NPC's key and then the roller's. Only a pair that is
 * listed here can pass out of sight, so a resentment drop that the GM undoes is not made again at once.
 */
const lastSeenIn = new Map<string, Map<string, Scene.Implementation>>();

/** Gives a token's centre by its stored position, since the prepared position lags behind during an animation. */
function centreOf(token: TokenDocument.Implementation): foundry.canvas.Canvas.ElevatedPoint {
  const { x, y, elevation, width, height } = token._source;
  return token.getCenterPoint({ x, y, elevation, width, height });
}

function sightIn(scene: Scene.Implementation, npc: Person, roller: Person): Sight {
  const watchers = tokensOf(npc, scene);
  const watched = tokensOf(roller, scene).filter((token) => !token.hidden);
  if (watchers.length === 0 || watched.length === 0) return "unseen";
  // Walls can be tested only in the scene, and on the Level, that this client has drawn.
  if (!canvas.ready || canvas.scene !== scene || ![...watchers, ...watched].every(onViewedLevel)) return "unknown";
  const isClear = (from: TokenDocument.Implementation, to: TokenDocument.Implementation): boolean =>
    !CONFIG.Canvas.polygonBackends.sight.testCollision(centreOf(from), centreOf(to), { type: "sight", mode: "any" });
  return watchers.some((from) => watched.some((to) => isClear(from, to))) ? "seen" : "unseen";
}

/** Tests one NPC's line of sight to each roller whom they resent, and stores the drop for any who is out of it. */
function testSight(npc: Person): void {
  const key = keyOf(npc);
  const seenBefore = lastSeenIn.get(key);
  lastSeenIn.delete(key);
  const state = game.user.isActiveGM && mayBeResentful(npc) && unlessUnreadable(() => loadDocument(npc).state);
  if (!state) return;

  const seen = new Map<string, Scene.Implementation>();
  for (const subject of Object.keys(state.relations)) {
    if (!standing(state, subject, rulesContext()).resentful) continue;
    const roller = personAt(subject);
    if (!roller) continue;
    const lastScene = seenBefore?.get(subject);
    if (canvas.scene && sightIn(canvas.scene, npc, roller) === "seen") seen.set(subject, canvas.scene);
    else if (lastScene && sightIn(lastScene, npc, roller) === "unseen")
      void runAndReport(() => outOfSight(npc, subject));
    else if (lastScene) seen.set(subject, lastScene);
  }
  if (seen.size > 0) lastSeenIn.set(key, seen);
}

/** Tests each resentful NPC's line of sight on the active GM's client, and stores the drop for any who have lost it. */
export function watchSight(): void {
  const npcs = new Map(resentfulNpcs().map((npc) => [keyOf(npc), npc]));
  for (const key of lastSeenIn.keys()) if (!npcs.has(key)) lastSeenIn.delete(key);
  for (const npc of npcs.values()) testSight(npc);
}

/**
 * Does the same for those whom a change concerns. A change to a crowd comes here once for each of them, so it must not
 * test the whole crowd each time.
 */
export const watchSightAfterChange: StaleListener = (changed) => {
  if (!changed) return watchSight();
  const followers = changed.isToken ? [] : resentfulTokens().filter(({ token }) => token?.baseActor === changed);
  for (const npc of [changed, ...followers]) testSight(npc);
};

/**
 * Finds which of some NPCs can see the roller, and in what scene. It runs on the roller's client as a threat is made.
 */
export function findWitnesses(roller: Person, npcs: readonly Person[]): CheckRequest["seen"] {
  const { scene } = canvas;
  if (!scene?.id) return undefined;
  const watching = npcs.filter((npc) => sightIn(scene, npc, roller) === "seen");
  return watching.length > 0 ? { scene: scene.id, by: watching.slice(0, MAX_NPCS_ON_CARD).map(keyOf) } : undefined;
}

/** Tells whether an NPC who saw a threat being made has lost sight of the roller since. */
export function hasLostSight({ seen }: CheckRequest, npc: Person, roller: Person): boolean {
  if (!seen?.by.includes(keyOf(npc))) return false;
  const scene = game.scenes.get(seen.scene);
  return !scene || sightIn(scene, npc, roller) === "unseen";
}
