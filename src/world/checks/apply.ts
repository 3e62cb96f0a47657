// The GM's side of a check: working out the outcome, and storing it on the NPC and then on the card.
import { peek } from "../../host/module.ts";
import { setting } from "../../host/settings.ts";
import { attempt, localised, t } from "../../host/text.ts";
import { type Dice, thirdParty } from "../../rules/check.ts";
import type { Degree } from "../../rules/degrees.ts";
import { HISTORY_LENGTH } from "../../rules/limits.ts";
import type { Command } from "../../rules/reduce.ts";
import { Refusal } from "../../rules/refusal.ts";
import type { Outcome } from "../../rules/resolve.ts";
import { dayOf, standing } from "../../rules/standing.ts";
import type { Holder } from "../../rules/state.ts";
import { clearance, viewDegree } from "../../rules/view.ts";
import {
  asPlayersRequest,
  backfireId,
  changeIdOf,
  changeState,
  checkOf,
  isEdited,
  type Message,
  type Request,
  type Result,
  writeCard,
} from "./card.ts";
import { moment } from "../time/clock.ts";
import { commitNow, queued } from "../changes/commit.ts";
import { ownFlags } from "../storage/flags.ts";
import { nameOf, type Person, personAt } from "../people/people.ts";
import { LedgerSchema, orThrow, unwrap, wrap } from "../storage/schemas.ts";
import { loadHolder } from "../storage/store.ts";

const REMEMBERED_CARDS = 10;

export interface Application {
  request: Request;
  dice: Dice | null;
  /** A GM asked for this: they rolled it, or clicked. Otherwise it is a player's card coming off the queue. */
  byGm: boolean;
  failOutright?: boolean;
}

export function requireNamed(key: string | null): Person {
  const person = key && personAt(key);
  if (!person) throw new Refusal(key ? "unknownActor" : "noCharacter", { name: t("common.someone") });
  return person;
}

/** Whether a result's change still stands. Its line may also have left a full history, which is no undo. */
export function stillApplied(message: Message, result: Result | null, holder: Holder, request: Request): boolean {
  if (result?.status !== "applied") return false;
  const isFull = (key: string | null): boolean => holder.relations[key ?? ""]?.history.length === HISTORY_LENGTH;
  const undone = result.outcome?.changed && changeState(holder, changeIdOf(message, result.round)) === "undone";
  return !undone || isFull(request.roller) || isFull(request.about);
}

function takingBack(holder: Holder, roller: string, id: string): Command[] {
  if (changeState(holder, backfireId(id)) === "undone")
    return changeState(holder, id) === "undone" ? [] : [{ type: "undo", id }];
  // Backfire has taken the failed check's one Undo, but all that a failure leaves is a lie.
  const lies = holder.relations[roller]?.attitude.lies.filter((lie) => lie.id === id) ?? [];
  return [
    { type: "undo", id: backfireId(id) },
    ...lies.map(() => ({ type: "dismissLie", subject: roller, lie: id }) as const),
  ];
}

export async function applyTo(npc: Person, message: Message, round: number, application: Application): Promise<Result> {
  const { dice, byGm, failOutright = false } = application;
  const request = byGm ? application.request : asPlayersRequest(application.request);
  const roller = requireNamed(request.roller);
  if (request.about) requireNamed(request.about);
  if (!byGm && !(message.author && roller.testUserPermission(message.author, "OWNER"))) {
    throw new Refusal("notOwner", { name: nameOf(roller) });
  }
  if (!dice) throw new Refusal("badCard");

  const holder = loadHolder(npc, request.roller, request.about);
  const check = checkOf(request, npc, holder);
  const id = changeIdOf(message, round);
  const ledger = orThrow(unwrap(LedgerSchema, peek(ownFlags(npc), "ledger", check.roller)));
  const latest = ledger?.applied.at(-1);
  // Two GMs' writes may have overlapped on the ledger and not on the relation, so its history counts too.
  if (ledger?.applied.includes(id) || changeState(holder, id) !== "undone") {
    return { round, status: "applied", ...(latest === id && { outcome: ledger?.outcome }) };
  }

  const commands: Command[] = [];
  const replaced = request.replaces[holder.key];
  const isReroll = replaced !== undefined && ledger?.applied.includes(replaced) === true;
  if (ledger && isReroll) {
    // A reroll is Undo, then Apply. It may take back nothing but this roller's own latest check.
    commands.push(...takingBack(holder, check.roller, replaced));
    if (latest !== replaced && (!byGm || commands.length > 0)) throw new Refusal("changedSince");
    if (latest === replaced) check.tn ??= ledger.outcome.tn;
  }

  const day = dayOf(moment());
  const subject = thirdParty(check) ?? check.roller;
  const tried = ledger?.day === day ? ledger.tried : [];
  const held = setting("hold") === "all" || (setting("hold") === "retries" && tried.includes(subject));
  if (held && !byGm && !isReroll) return { round, status: "waiting" };

  commands.push({ type: "check", check, dice, failOutright });
  const remembered = {
    applied: [...(ledger?.applied ?? []), id].slice(-REMEMBERED_CARDS),
    day,
    tried: message.author?.isGM ? tried : [...new Set([...tried, subject])],
  };
  const { outcome, holder: after } = await commitNow(npc, commands, {
    id,
    bulk: request.npcs.length > 1,
    extra: (change) => ({ [`ledger.${check.roller}`]: wrap({ ...remembered, outcome: change.outcome }) }),
  });
  const owners = clearance({ gm: false, ownsSubject: true }, holder.profile.traits.shown, setting("playersSee"));
  if (!outcome) return { round, status: "applied" };
  const shown = viewDegree(outcome.to, owners);
  const temporary = temporaryEnds(outcome, subject, holder, after);
  return { round, status: "applied", outcome, temporary, ...(shown && { shown }) };
}

/** Which of an outcome's two degrees are temporary. */
export function temporaryEnds(
  { from, to }: Outcome,
  subject: string,
  before: Holder,
  after: Holder,
): NonNullable<Result["temporary"]> {
  const permanentIn = (holder: Holder): Degree => standing(holder, subject, moment()).permanent;
  return { from: from !== permanentIn(before), to: to !== permanentIn(after) };
}

/** Applies a card to some of its NPCs, each at the round given, and writes the results on it. */
export async function applyCard(
  message: Message,
  rounds: Record<string, number>,
  application: Application,
): Promise<Result[]> {
  const results: Record<string, Result> = {};
  for (const [key, round] of Object.entries(rounds)) {
    try {
      const npc = requireNamed(key);
      results[key] = await queued(key, () => applyTo(npc, message, round, application));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const npc = personAt(key);
      const { code, details } = localised(error, npc ? { name: nameOf(npc) } : {});
      results[key] = { round, status: "refused", code, details };
    }
  }
  const written = writeResults(message, results);
  // The caller tells of a failed write at once: the card's own write may be slow, or fail too.
  if (Object.values(results).some(({ code }) => code === "writeFailed")) void attempt(() => written);
  else await written;
  return Object.values(results);
}

export function writeResults(message: Message, results: Record<string, Result>): Promise<void> {
  const wrapped = Object.fromEntries(Object.entries(results).map(([key, result]) => [key, wrap(result)]));
  return writeCard(message, { results: wrapped, ...(isEdited(message) && { edited: false }) });
}

export function throwRefusal(results: readonly Result[]): void {
  const refused = results.find(({ code }) => code);
  if (refused?.code) throw new Refusal(refused.code, refused.details);
}
