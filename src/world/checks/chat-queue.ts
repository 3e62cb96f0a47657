// Treats the chat log as a queue: the active GM's client applies the checks that players post, oldest first.
import { waitForDice } from "../../host/dice-so-nice.ts";
import { runAndReport } from "../../host/notify.ts";
import { enqueue } from "../../host/queue.ts";
import { setting } from "../../host/settings.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import { commit } from "../../store/commit/commit.ts";
import {
  hasModuleFlags,
  isEditedByPlayer,
  listenersOf,
  type Message,
  npcsWithResults,
  requestOn,
  resultOn,
  touchesCard,
  writeCard,
} from "../chat/card-data.ts";
import { subjectFor } from "../people/aliases.ts";
import { peopleOf, personAt } from "../people/people.ts";
import { isNpc } from "../people/roles.ts";
import { applyCard, throwRefusal } from "./apply.ts";
import { diceOn } from "./request.ts";

/** The wait before an open card is tried again, which is longer than any dice animation. Each further wait doubles. */
const FIRST_WAIT_MS = 15_000;
const LONGEST_WAIT_MS = 600_000;

/** Lists the NPCs to whom a card has yet to be applied, if it is one that applies without the GM's click. */
export function npcsAwaitingApply(message: Message): string[] {
  const request = requestOn(message);
  if (!request || request instanceof Refusal || !request.auto || isEditedByPlayer(message)) return [];
  const isReroll = Object.keys(request.replaces).length > 0;
  if (request.dice === "sheet" && !isReroll && !setting("autoApply")) return [];
  return request.npcs.filter((key) => !resultOn(message, key));
}

/** Tells whether this user applies a card. A GM who is online applies their own, and the active GM all others. */
const isForThisGm = ({ author }: Message): boolean =>
  author?.isGM && author.active ? author === game.user : game.user.isActiveGM;

const retryTimers = new WeakMap<Message, ReturnType<typeof setTimeout>>();

/**
 * Runs `work` at growing intervals for as long as a card is still to be applied. No hook says that a result was not
 * stored, or that a user's other tab has closed.
 */
function retryWhileDue(message: Message, work: () => unknown, wait = FIRST_WAIT_MS): void {
  const isDue = (): boolean =>
    game.messages.has(message.id ?? "") && isForThisGm(message) && npcsAwaitingApply(message).length > 0;
  async function retry(): Promise<void> {
    if (isDue()) await runAndReport(work);
    retryWhileDue(message, work, Math.min(2 * wait, LONGEST_WAIT_MS));
  }
  clearTimeout(retryTimers.get(message));
  if (!isDue()) return;
  const timer = setTimeout(() => void retry(), wait);
  retryTimers.set(message, timer);
}

function applyIfDue(message: Message, justRolled: boolean): void {
  // The request is read at once, so that what the sender changes while the card is queued does not count.
  const request = requestOn(message);
  if (!request || request instanceof Refusal || npcsAwaitingApply(message).length === 0) return;
  const npcsWithoutResult = (): string[] => request.npcs.filter((key) => !resultOn(message, key));

  const application = { request, dice: diceOn(message, request), byGm: message.author?.isGM === true };
  // Ask at once: older versions of Dice So Nice never answer for dice that stopped while the card was queued.
  const diceSettled = justRolled && waitForDice(message);
  const work = async (): Promise<void> => {
    await diceSettled;
    // A card that was rerolled while its dice were still in the air is gone, and counts for nothing.
    if (!game.messages.has(message.id ?? "") || isEditedByPlayer(message) || npcsWithoutResult().length === 0) return;
    const results = await applyCard(message, npcsWithoutResult(), 0, application);
    throwRefusal(results.filter(({ code }) => code === "writeFailed"));
  };
  const enqueueWork = (): Promise<void> => enqueue("chat", work);
  void runAndReport(enqueueWork).then(() => retryWhileDue(message, enqueueWork));
}

/** Counts an in-character line as an interaction, which restarts the timers of the NPCs whom its speaker targeted. */
function restartListenersTimers(message: Message): void {
  const listeners = listenersOf(message);
  const { author } = message;
  if (listeners.length === 0 || !author) return;
  const speakers = peopleOf([message.speakerActor]).filter((person) => person.testUserPermission(author, "OWNER"));
  for (const npc of listeners.flatMap((key) => personAt(key) ?? [])) {
    const subjects = speakers.filter((speaker) => speaker !== npc).map((speaker) => subjectFor(npc, speaker));
    const commands = subjects.map((subject) => ({ type: "interact", subject }) as const);
    if (isNpc(npc) && commands.length > 0) void runAndReport(() => commit(npc, commands));
  }
}

const markEdited = (message: Message): void => void runAndReport(() => writeCard(message, { edited: true }));

/**
 * Applies a new card on the right GM's client. A card that a player posts under another user's name, or with results
 * filled in, is marked as edited instead.
 */
export function onMessageCreated(message: Message, userId: string): void {
  if (!game.user.isGM || !hasModuleFlags(message)) return;
  if (game.user.isActiveGM) restartListenersTimers(message);
  const request = requestOn(message);
  if (!request || request instanceof Refusal) return;

  if (game.users.get(userId)?.isGM) {
    // A GM's own client applies their rolls. Those that the module rolled are applied by the call that rolled them.
    const rolledByModule = request.dice !== "sheet" && Object.keys(request.replaces).length === 0;
    if (userId !== game.userId) return;
    if (rolledByModule) retryWhileDue(message, () => applyIfDue(message, false));
    else applyIfDue(message, true);
  } else if (game.user.isActiveGM) {
    if (message.author?.id !== userId || npcsWithResults(message).length > 0) markEdited(message);
    else applyIfDue(message, true);
  }
}

/** Marks a card as edited when a player changes its dice or its flags. */
export function onMessageUpdated(message: Message, changed: object, userId: string): void {
  if (!game.user.isActiveGM || game.users.get(userId)?.isGM || !requestOn(message)) return;
  if ("rolls" in changed || touchesCard(changed)) markEdited(message);
}

/** Applies the cards that were posted while no GM was online, or that a GM who has left did not finish. */
export function applyOpenCards(): void {
  if (!game.user.isGM) return;
  const cards = game.messages.filter((message) => hasModuleFlags(message) && isForThisGm(message));
  for (const message of cards.sort((a, b) => (a.timestamp ?? 0) - (b.timestamp ?? 0))) applyIfDue(message, false);
}
