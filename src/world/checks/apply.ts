// Applies a check on a GM's client: works out the outcome for each NPC, stores it on the NPC, and then writes it on the
// card.
import { runAndReport } from "../../host/notify.ts";
import { enqueue } from "../../host/queue.ts";
import { ruleSet, ruleSetOf } from "../../host/rule-set.ts";
import { setting } from "../../host/settings.ts";
import { localiseRefusal, t } from "../../host/text.ts";
import type { Degree } from "../../rules/basics/degrees.ts";
import type { Grade } from "../../rules/basics/grades.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import { type Check, termsOf, thirdParty } from "../../rules/engine/check.ts";
import type { Command } from "../../rules/engine/reduce.ts";
import { dayOf, standing } from "../../rules/engine/standing.ts";
import type { AffinityState } from "../../rules/engine/state.ts";
import { type DailyAttempts, isRetry, mustWait, withAttempt } from "../../rules/hold.ts";
import type { RecordValues } from "../../rules/log/records.ts";
import { areSameChecks } from "../../rules/sets/grading.ts";
import { type Change, commitUnwatched, dryRun } from "../../store/commit/commit.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { loadState } from "../../store/load.ts";
import { Log } from "../../store/log/log.ts";
import type { RolledDice } from "../../systems/adapter.ts";
import {
  type CardResult,
  changeIdOf,
  type CheckRequest,
  isEditedByPlayer,
  type Message,
  npcsWithResults,
  resultOn,
  writeCard,
} from "../chat/card-data.ts";
import { rulesContext } from "../clock/rules-context.ts";
import { allAliases } from "../people/aliases.ts";
import { personAt } from "../people/people.ts";
import { nameOf } from "../visibility/names.ts";
import { hasLostSight } from "./line-of-sight.ts";
import { ATTEMPTS } from "./record-kinds.ts";
import { planReplacement, type Replacement } from "./replacement.ts";
import { asPlayersRequest, checkOf, diceFor, needsNamedTn } from "./request.ts";
import { aliasOnCard, rollerFor } from "./roller-alias.ts";
import { attemptsBy } from "./roller-records.ts";
import {
  degreeForCard,
  knowsAnotherAppearance,
  recordMeetingsIn,
  seemsFirstTry,
  sightingsOn,
  writeSightings,
} from "./sightings.ts";
import { recordedOutcome } from "./status.ts";

export interface ApplyRequest {
  request: CheckRequest;
  dice: RolledDice | null;
  /** True if a GM rolled the check or clicked Apply. Otherwise it is a player's card that the queue applies. */
  byGm: boolean;
  failOutright?: boolean;
  /** The keys of the NPCs with whom the roll is no retry as its player sees it. Holding it would link two appearances. */
  firstTries?: readonly string[];
  /** The grade that the GM gives, in which case the dice do not count. */
  grade?: Grade | undefined;
}

/** Finds a person whom a card names, or refuses without saying who is missing. */
export function requirePersonOnCard(key: string | null): Person {
  const person = key && personAt(key);
  if (!person) throw new Refusal(key ? "unknownActor" : "noCharacter", { name: t("common.someone") });
  return person;
}

interface ApplyPlan extends Pick<Replacement, "undo" | "takeBack" | "firstRollStatus" | "inheritedReason"> {
  check: Check;
  commands: Command[];
}

/** Works out the commands that apply a card to one NPC, and the changes to take back first. It writes nothing. */
function planApply(
  npc: Person,
  message: Message,
  { request, dice, byGm, failOutright = false, grade }: ApplyRequest,
): ApplyPlan {
  const rolled = grade ? { given: grade } : dice && diceFor(npc, request, dice);
  if (!rolled) throw new Refusal("badCard");
  // The module chose these dice and their favour by the rule set of the time, so they count only under the same checks.
  if (request.dice !== "sheet" && !areSameChecks(ruleSetOf(request).checks, ruleSet().checks))
    throw new Refusal("otherRules");
  const roller = rollerFor(message, request, npc);
  const check = checkOf(request, npc, loadState(npc, roller || null, request.about), roller);
  const { inheritedTn, ...replacement } = planReplacement(npc, message, check, request, byGm);
  if (inheritedTn !== undefined) check.tn ??= inheritedTn;

  const commands: Command[] = [{ type: "check", check, dice: rolled, failOutright }];
  if (check.skill === "intimidation" && hasLostSight(request, npc, requirePersonOnCard(request.roller)))
    commands.push({ type: "outOfSight", subject: check.roller });
  return { check, commands, ...replacement };
}

/** Works out what a plan's check would do once all that it replaces is gone, and refuses one that cannot go ahead. */
const tryPlan = (npc: Person, { commands, undo, takeBack }: ApplyPlan): Change =>
  dryRun(npc, [...(takeBack?.commands ?? []), ...commands], { undo });

/** Works out what the GM's Apply, or a grade that the GM gives, would do to one NPC, without storing anything. */
export function previewApply(
  npc: Person,
  message: Message,
  application: Omit<ApplyRequest, "byGm">,
): Pick<CardResult, "outcome" | "temporary"> {
  const plan = planApply(npc, message, { ...application, byGm: true });
  return outcomeOf(tryPlan(npc, plan), plan.check);
}

/** Gives a change's outcome as a card stores it, noting which of its two degrees are temporary. */
function outcomeOf({ outcome, before, state }: Change, check: Check): Pick<CardResult, "outcome" | "temporary"> {
  if (!outcome) return {};
  const permanentIn = (affinity: AffinityState): Degree =>
    standing(affinity, thirdParty(check) ?? check.roller, rulesContext()).permanent;
  return { outcome, temporary: { from: outcome.from !== permanentIn(before), to: outcome.to !== permanentIn(state) } };
}

/** Builds the record that counts a player's attempt. It is the character's whatever alias is worn, and Undo leaves it. */
function attemptRecord(log: Log, message: Message, application: ApplyRequest, id: string): RecordValues {
  if (message.author?.isGM) return {};
  const roller = application.request.roller ?? "";
  const { day, tried } = attemptsAfter(log, message, application, roller);
  const triedOnlyRoller = tried.length === 1 && tried[0] === roller;
  return { [ATTEMPTS.path(roller)]: { day, ...(!triedOnlyRoller && { tried }), latest: id } };
}

/** Gives a player's attempts for the day, once this check has been added to them. */
function attemptsAfter(log: Log, message: Message, { request, byGm }: ApplyRequest, roller: string): DailyAttempts {
  const attempts = attemptsBy(log, roller);
  if (attempts && request.counted && resultOn(message, keyOf(log.doc))?.status === "waiting") return attempts;

  const context = rulesContext();
  const today = dayOf(context);
  const rolledOn = byGm ? dayOf({ ...context, now: request.time ?? context.now }) : today;
  return withAttempt(attempts, rolledOn, today, request.about ?? roller);
}

/** Tells whether an earlier failure bars a character's check for now, under their own name or any of their aliases. */
function isTooSoon(npc: Person, character: string, check: Check): boolean {
  const aliases = allAliases().filter(({ of }) => of === character);
  return [character, ...aliases.map(({ key }) => key)].some(
    (roller) => termsOf(loadState(npc, roller, check.about), { ...check, roller }, rulesContext()).tooSoon,
  );
}

/**
 * Tells whether a player's roll must wait for the GM. It does if the table holds all checks or holds retries, if
 * only the GM can name its Target Number, and if it was made under an alias that the GM has removed.
 */
function waitsForGm(
  npc: Person,
  log: Log,
  { request, dice, firstTries }: ApplyRequest,
  { check, firstRollStatus }: ApplyPlan,
): boolean {
  const roller = request.roller ?? "";
  const tooSoon = isTooSoon(npc, roller, check);
  const isSecondToday =
    ruleSet().checks?.dailyRetries === true &&
    isRetry(attemptsBy(log, roller), dayOf(rulesContext()), request.about ?? roller);
  const lacksTn = check.tn == null && needsNamedTn(request, npc, dice);
  return (
    lacksTn ||
    aliasOnCard(request)?.removed === true ||
    mustWait(setting("hold"), (tooSoon || isSecondToday) && !firstTries?.includes(keyOf(npc)), firstRollStatus)
  );
}

/** Applies one round of a card to one NPC, unless it is applied already or must wait. It runs in the NPC's queue. */
async function applyToNpc(npc: Person, message: Message, round: number, received: ApplyRequest): Promise<CardResult> {
  const { byGm } = received;
  const application = byGm ? received : { ...received, request: asPlayersRequest(received.request) };
  const { request } = application;
  const roller = requirePersonOnCard(request.roller);
  const subject = request.about ? requirePersonOnCard(request.about) : roller;
  if (!byGm && !(message.author && roller.testUserPermission(message.author, "OWNER"))) {
    throw new Refusal("notOwner", { name: nameOf(roller) });
  }

  const id = changeIdOf(message, round);
  const log = new Log(npc);
  const appliedResult = (found: Pick<CardResult, "outcome" | "temporary">): CardResult => {
    const shown = found.outcome && degreeForCard(request, npc, subject, found.outcome.to);
    return { round, status: "applied", ...found, ...(shown && { shown }) };
  };
  const alreadyApplied = recordedOutcome(log, id, keyOf(roller), request.about);
  if (alreadyApplied) return appliedResult(alreadyApplied);

  const plan = planApply(npc, message, application);
  if (!byGm && waitsForGm(npc, log, application, plan)) return { round, status: "waiting" };

  const { check, commands, undo, takeBack } = plan;
  const bookkeeping = (): RecordValues => attemptRecord(log, message, application, id);
  const multiDocument = request.npcs.length > 1;
  if (takeBack) {
    // This is a change of its own, so that an Undo of the new result does not bring back the one that it replaced.
    tryPlan(npc, plan);
    await commitUnwatched(npc, takeBack.commands, { id: `${id}T`, multiDocument, undo, put: takeBack.put });
  }
  const { text: reason, ...audience } = plan.inheritedReason ?? { text: undefined };
  const options = { id, multiDocument, undo: takeBack ? [] : undo, bookkeeping, reason, audience };
  const change = await commitUnwatched(npc, commands, options);
  return appliedResult(outcomeOf(change, check));
}

/**
 * Does what must come before a card is applied. It checks the names that a player has stamped. And where the roller
 * turns from one appearance of an NPC to another, it records that first, so that the other is never seen to move.
 */
async function prepareSightings(
  message: Message,
  npcs: readonly string[],
  { request, byGm }: ApplyRequest,
): Promise<void> {
  if (!message.author?.isGM) await writeSightings(message, sightingsOn(message, request));
  const mayRoll =
    byGm || (message.author && personAt(request.roller ?? "")?.testUserPermission(message.author, "OWNER"));
  if (mayRoll) await recordMeetingsIn(request, (key) => npcs.includes(key) && knowsAnotherAppearance(request, key));
}

/**
 * Applies a card to some of its NPCs, and writes the results on it. A refusal is returned as a result, and is not
 * thrown. Tokens are written before actors, as in any change to many.
 */
export async function applyCard(
  message: Message,
  npcs: readonly string[],
  round: number,
  application: ApplyRequest,
): Promise<CardResult[]> {
  const results: Record<string, CardResult> = {};
  const namedTn = application.byGm && application.request.tn !== null ? { named: application.request.tn } : {};
  const firstTries = npcs.filter((key) => seemsFirstTry(application.request, key));
  await prepareSightings(message, npcs, application);
  const tokenRank = (key: string): number => Number(personAt(key)?.isToken === true);
  for (const key of npcs.toSorted((a, b) => tokenRank(b) - tokenRank(a))) {
    try {
      const npc = requirePersonOnCard(key);
      results[key] = {
        ...(await enqueue(key, () => applyToNpc(npc, message, round, { ...application, firstTries }))),
        ...namedTn,
      };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const npc = personAt(key);
      const { code, details } = localiseRefusal(error, npc ? { name: nameOf(npc) } : {});
      results[key] = { round, status: "refused", code, details, ...namedTn };
    }
  }
  // A roll that waits is a meeting, since it has been made. A refused one is not: its sender may have had no right to it.
  const isMet = (key: string): boolean => results[key] !== undefined && results[key].status !== "refused";
  // The card is written last, so that if this GM drops out the next one finds it open and does the rest.
  const written = recordMeetingsIn(application.request, isMet).then(() => writeResults(message, results));
  // The caller must report a failed write at once, and the card's own write may be slow or may fail too.
  if (Object.values(results).some(({ code }) => code === "writeFailed")) void runAndReport(() => written);
  else await written;
  return npcs.flatMap((key) => results[key] ?? []);
}

/**
 * Writes results on a card. If a player has edited the card, its other results are dropped, since it is trusted again
 * from here on.
 */
export function writeResults(message: Message, results: Record<string, CardResult>): Promise<void> {
  if (!isEditedByPlayer(message)) return writeCard(message, { results });
  const dropped = Object.fromEntries(npcsWithResults(message).map((key) => [key, null]));
  return writeCard(message, { results: { ...dropped, ...results }, edited: false });
}

/** Throws the first refusal among some results, if there is one. */
export function throwRefusal(results: readonly CardResult[]): void {
  const refused = results.find(({ code }) => code);
  if (refused?.code) throw new Refusal(refused.code, refused.details);
}
