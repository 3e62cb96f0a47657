// Notices when the clock's move changes how an NPC stands, and announces it. It never writes, since a standing is
// worked out from the stored records and the clock.
import { notify } from "../../host/notify.ts";
import { stepOf } from "../../host/rule-set.ts";
import { degreeName, shortListText, t } from "../../host/text.ts";
import { type ChangeEvent, eventBetween, hasMoved } from "../../rules/engine/draft.ts";
import { isRunning } from "../../rules/engine/standing.ts";
import { allTokens, keyOf, type Person, uuidOf } from "../../store/flags/documents.ts";
import { deltaFlags, ownFlags } from "../../store/flags/flags.ts";
import { loadDocument, unlessUnreadable } from "../../store/load.ts";
import { type Deadlines, deadlinesIn, detailOf, hasTimer } from "../../store/records/raw-flags.ts";
import { isTokenKey, keyOfUuid } from "../../store/schemas/keys.ts";
import { rulesContext } from "../clock/rules-context.ts";
import { callChangeHooks } from "../events/public-hooks.ts";
import { markStale } from "../events/stale.ts";
import { originalOf, personAt } from "../people/people.ts";
import { nameAt, nameOf } from "../visibility/names.ts";

/** For each NPC with anything timed, the world times at which one of their standings may change. */
const deadlines = new Map<string, number[]>();
/** For each NPC with resentment stored, the world time at which the last of it is due to lower a degree. */
const resentmentEnds = new Map<string, number>();
/** No deadline is crossed while the clock stays within [from, to), so a tick in there costs two comparisons. */
const quietSpan = { from: -Infinity, to: Infinity };
let lastTime = 0;

function narrowQuietSpan(times: readonly number[]): void {
  for (const time of times) {
    if (time > lastTime) quietSpan.to = Math.min(quietSpan.to, time);
    else quietSpan.from = Math.max(quietSpan.from, time);
  }
}

/** Notes a document's deadlines. They come from raw flags, which are validated only when one comes due. */
function track(uuid: string, { times, resentfulUntil }: Deadlines): void {
  const key = keyOfUuid(uuid);
  if (times.length > 0) deadlines.set(key, times);
  else deadlines.delete(key);
  if (resentfulUntil !== null) resentmentEnds.set(key, resentfulUntil);
  else resentmentEnds.delete(key);
  narrowQuietSpan(times);
}

/**
 * Notes an actor's deadlines. Those of a shape or of a merged person are left out, since they are copies and would have
 * each lapse announced twice.
 */
export function trackActor(actor: Person): void {
  if (!actor.pack) track(uuidOf(actor), deadlinesIn(originalOf(actor) === actor ? ownFlags(actor) : null));
}

export function trackTokens(tokens: Iterable<TokenDocument.Implementation>): void {
  for (const token of tokens) if (token.uuid && deltaFlags(token)) track(token.uuid, deadlinesIn(deltaFlags(token)));
}

export function startScheduler(): void {
  lastTime = game.time.worldTime;
  for (const actor of game.actors) if (hasTimer(ownFlags(actor))) trackActor(actor);
  trackTokens(allTokens());
}

/** Tells whether an NPC has resentment that may still be waiting to lower a degree. */
export function mayBeResentful(npc: Person): boolean {
  const until = resentmentEnds.get(keyOf(npc));
  // A conversation keeps resentment waiting past its time. An unlinked token may be in its actor's conversation.
  return until !== undefined && (until > game.time.worldTime || detailOf(npc, "talking") !== null);
}

const resentfulAmong = (keys: readonly string[]): Person[] =>
  keys.flatMap((key) => personAt(key) ?? []).filter(mayBeResentful);

export const resentfulNpcs = (): Person[] => resentfulAmong([...resentmentEnds.keys()]);

/** Lists the unlinked tokens among `resentfulNpcs`, without looking up any world actor. */
export const resentfulTokens = (): Person[] => resentfulAmong([...resentmentEnds.keys()].filter(isTokenKey));

/** Lists the NPCs who have anything timed stored, lapsed or not. */
export const npcsWithTimers = (): Person[] => [...deadlines.keys()].flatMap((key) => personAt(key) ?? []);

/** Lists the unlinked tokens among `npcsWithTimers`, without looking up any world actor. */
export const tokensWithTimers = (): Person[] =>
  [...deadlines.keys()].filter(isTokenKey).flatMap((key) => personAt(key) ?? []);

/** Lists the NPCs who have a deadline still to come. */
export const npcsWithRunningTimers = (): Person[] =>
  [...deadlines]
    .filter(([, times]) => times.some((time) => time > game.time.worldTime))
    .flatMap(([key]) => personAt(key) ?? []);

/** Announces what has changed now that the clock has moved, forward or back, and tells a GM of the lapses. */
export function onWorldTimeChanged(now: number): void {
  const before = lastTime;
  lastTime = now;
  if (now >= quietSpan.from && now < quietSpan.to) return;

  quietSpan.from = -Infinity;
  quietSpan.to = Infinity;
  const wasCrossed = (time: number): boolean => time > Math.min(before, now) && time <= Math.max(before, now);
  const lapses: string[] = [];
  for (const [key, times] of deadlines) {
    narrowQuietSpan(times);
    if (!times.some(wasCrossed)) continue;
    const npc = personAt(key);
    if (npc) lapses.push(...(unlessUnreadable(() => announceTimeChanges(npc, before)) ?? []));
    else deadlines.delete(key);
  }
  if (game.user.isGM && lapses.length > 0) notify("info", t("time.lapsed", { lapses: shortListText(lapses) }));
}

/** Tells whether an event shows under the rule set, in which two degrees may read as the same step. */
const changesStep = ({ from, to, permanentFrom, permanentTo }: ChangeEvent): boolean =>
  stepOf(from) !== stepOf(to) || stepOf(permanentFrom) !== stepOf(permanentTo);

/** Announces what the clock's move did to one NPC, and returns a line for each lapse. */
function announceTimeChanges(npc: Person, before: number): string[] {
  const { state, names } = loadDocument(npc);
  const context = rulesContext();
  const events: ChangeEvent[] = [];
  const lapses: string[] = [];
  for (const [subject, attitude] of Object.entries(state.relations)) {
    // The timer is also tested by itself: resentment drops when it runs out, even while a set duration goes on.
    const lapsed = [attitude, { until: attitude.until }].some(
      (timed) => isRunning(timed, state.talking, before) && !isRunning(timed, state.talking, context.now),
    );
    const event = eventBetween(
      subject,
      lapsed ? "lapse" : "rewind",
      [state, { ...context, now: before }],
      [state, context],
    );
    if (!hasMoved(event)) continue;
    events.push(event);
    const line = { name: nameOf(npc), subject: nameAt(subject, names[subject]), degree: degreeName(event.to) };
    if (lapsed && changesStep(event)) lapses.push(t("time.lapse", line));
  }
  callChangeHooks(npc, events);
  markStale(npc);
  return lapses;
}
