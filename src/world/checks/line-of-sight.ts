// Watches whether resentful NPCs can still see whoever intimidated them. Resentment lowers the degree when the roller
// passes out of sight.
import { onViewedLevel } from "../../host/compat.ts";
import { runAndReport } from "../../host/notify.ts";
import { peek } from "../../host/unknown-values.ts";
import { standing } from "../../rules/engine/standing.ts";
import { attitudePath } from "../../rules/log/records.ts";
import { commit } from "../../store/commit/commit.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { loadDocument, unlessUnreadable } from "../../store/load.ts";
import { Log } from "../../store/log/log.ts";
import { changedAt } from "../../store/log/past-values.ts";
import { recordValue } from "../../store/values.ts";
import { outOfSight } from "../attitudes/follow-ups.ts";
import { type CheckRequest, MAX_NPCS_ON_CARD } from "../chat/card-data.ts";
import { rulesContext } from "../clock/rules-context.ts";
import type { StaleListener } from "../events/stale.ts";
import { keyBehind } from "../people/aliases.ts";
import { personAt } from "../people/people.ts";
import { tokensOf } from "../people/tokens.ts";
import { mayBeResentful, resentfulNpcs, resentfulTokens } from "../timers/scheduler.ts";
import { IN_SIGHT } from "./record-kinds.ts";

type Sight = "seen" | "unseen" | "unknown";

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

/** Tells whether a roller is known to be out of an NPC's sight in a scene, as they are in one that has been deleted. */
function isOutOfSightIn(sceneId: string, npc: Person, roller: Person): boolean {
  const scene = game.scenes.get(sceneId);
  return !scene || sightIn(scene, npc, roller) === "unseen";
}

/** The NPCs and rollers whose line of sight is being stored, so that a token on the move does not store it again. */
const storing = new Set<string>();

function store(npc: Person, subject: string, write: () => Promise<unknown>): void {
  const pair = `${keyOf(npc)} ${subject}`;
  if (storing.has(pair)) return;
  storing.add(pair);
  void runAndReport(async () => {
    await write().finally(() => storing.delete(pair));
    // The roller may have moved on in the meantime.
    const current = personAt(keyOf(npc));
    if (current) testSight(current);
  });
}

/**
 * Tests whether an NPC can see one roller whom they resent. Only someone who has been seen can pass out of sight, so a
 * drop that the GM undoes is not made again at once. That they were seen is stored, for a GM who reloads or takes over.
 */
function testSightOf(npc: Person, subject: string, roller: Person): void {
  const threat = changedAt(new Log(npc), attitudePath(subject), (attitude) => peek(attitude, "resentful"));
  const stored = recordValue(npc, IN_SIGHT, subject);
  const lastScene = stored?.threat === threat ? stored.scene : null;
  const path = IN_SIGHT.path(subject);
  const { scene } = canvas;
  if (scene?.id && sightIn(scene, npc, roller) === "seen") {
    const value = { scene: scene.id, threat };
    if (lastScene !== scene.id) store(npc, subject, () => commit(npc, [], { bookkeeping: () => ({ [path]: value }) }));
  } else if (lastScene && isOutOfSightIn(lastScene, npc, roller)) {
    store(npc, subject, () => outOfSight(npc, subject, { bookkeeping: () => ({ [path]: null }) }));
  }
}

/** Tests one NPC's line of sight to each roller whom they resent, and stores the drop for any who is out of it. */
function testSight(npc: Person): void {
  const state = game.user.isActiveGM && mayBeResentful(npc) && unlessUnreadable(() => loadDocument(npc).state);
  if (!state) return;
  for (const subject of Object.keys(state.relations)) {
    const roller = standing(state, subject, rulesContext()).resentful && personAt(keyBehind(subject));
    if (roller) testSightOf(npc, subject, roller);
  }
}

/** Tests each resentful NPC's line of sight on the active GM's client, and stores the drop for any who have lost it. */
export function watchSight(): void {
  for (const npc of resentfulNpcs()) testSight(npc);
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
  return seen !== undefined && seen.by.includes(keyOf(npc)) && isOutOfSightIn(seen.scene, npc, roller);
}
