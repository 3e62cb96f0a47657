// What the GM's buttons on a check's card do.
import { same } from "../../rules/draft.ts";
import { within } from "../../rules/limits.ts";
import { Refusal } from "../../rules/refusal.ts";
import { applyCard, applyTo, requireNamed, stillApplied, throwRefusal, writeResults } from "./apply.ts";
import { undoAll, undoChange } from "../changes/bulk.ts";
import {
  backfireId,
  changeIdOf,
  changeState,
  diceOn,
  type Message,
  type Request,
  requestOn,
  type Result,
  resultOn,
  writeCard,
} from "./card.ts";
import { unlessUnreadable } from "../changes/notices.ts";
import { commit, queued, requireGm } from "../changes/commit.ts";
import { type Person, personAt } from "../people/people.ts";
import { orThrow, wrap } from "../storage/schemas.ts";
import { load, loadHolder } from "../storage/store.ts";

/** Runs a GM's click on a card after any earlier one, so that a double click finds its work done. */
function onClick(message: Message, work: (request: Request) => Promise<void>): Promise<void> {
  return queued(`card ${message.id}`, async () => {
    requireGm();
    const request = orThrow(requestOn(message));
    if (!request) throw new Refusal("badCard");
    await work(request);
  });
}

/** The card's NPCs on whom it stands applied, with their results. */
function appliedTo(message: Message, request: Request): [Person, string, Result][] {
  return request.npcs.flatMap((key) => {
    const [npc, result] = [personAt(key), resultOn(message, key)];
    const applied = npc && unlessUnreadable(() => stillApplied(message, result, load(npc).holder, request));
    return npc && result && applied ? [[npc, key, result]] : [];
  });
}

/** The GM's Apply, with the request as they have left it: to every NPC on whom the card does not stand applied. */
export const applyByClick = (message: Message, request: Request): Promise<void> =>
  onClick(message, async (stored) => {
    if (request.npcs.length === 0) throw new Refusal("noNpc");
    within("tn", request.tn ?? 0);
    const done = appliedTo(message, request).map(([, key]) => key);
    const nextRound = (key: string): number => {
      const result = resultOn(message, key);
      return result ? result.round + Number(result.status === "applied" || result.status === "undone") : 0;
    };
    // One round for all, so that a speech to a crowd is one change.
    const round = Math.max(...request.npcs.map(nextRound));
    const rounds = request.npcs.filter((key) => !done.includes(key) && personAt(key)).map((key) => [key, round]);
    // The GM has been told that the first roll cannot be taken back, and applies the reroll on top of it.
    const replaces = Object.entries(request.replaces).filter(
      ([key]) => resultOn(message, key)?.code !== "changedSince",
    );
    request = { ...request, replaces: Object.fromEntries(replaces) };
    if (!same(request, stored)) await writeCard(message, { check: wrap({ ...request, auto: false }) });
    const dice = diceOn(message, request);
    throwRefusal(await applyCard(message, Object.fromEntries(rounds), { request, dice, byGm: true }));
  });

/** The GM turns down a roll that was held. Apply can still take it. */
export const decline = (message: Message): Promise<void> =>
  onClick(message, async ({ npcs }) => {
    const declined = npcs.flatMap((key): [string, Result][] => {
      const result = resultOn(message, key);
      return result?.status === "waiting" ? [[key, { round: result.round, status: "declined" }]] : [];
    });
    if (declined.length > 0) await writeResults(message, Object.fromEntries(declined));
  });

export const undoByClick = (message: Message): Promise<void> =>
  onClick(message, async (request) => {
    const applied = appliedTo(message, request);
    const changed = applied.filter(([, , result]) => result.outcome?.changed !== false);
    for (const [id, entries] of groupByChange(message, changed)) {
      if (request.npcs.length > 1) await undoAll(id, entries);
      else for (const npc of entries) await undoChange(npc, id);
    }
    const undone = applied.filter(
      ([npc, , { round }]) => changeState(load(npc).holder, changeIdOf(message, round)) === "undone",
    );
    await writeResults(
      message,
      Object.fromEntries(undone.map(([, key, { round }]) => [key, { round, status: "undone" }])),
    );
  });

function groupByChange(message: Message, applied: readonly [Person, string, Result][]): Map<string, Person[]> {
  const groups = new Map<string, Person[]>();
  for (const [npc, , { round }] of applied) {
    const id = changeIdOf(message, round);
    groups.set(id, [...(groups.get(id) ?? []), npc]);
  }
  return groups;
}

/** The GM says that a Hostile or Enraged NPC will not hear the request, whatever the dice. */
export const failOutright = (message: Message, key: string): Promise<void> =>
  onClick(message, async (request) => {
    const result = resultOn(message, key);
    if (!result?.outcome?.success) return;
    const again = { ...request, replaces: { [key]: changeIdOf(message, result.round) } };
    const application = { request: again, dice: diceOn(message, request), byGm: true, failOutright: true };
    const failed = await queued(key, () => applyTo(requireNamed(key), message, result.round + 1, application));
    await writeResults(message, { [key]: failed });
  });

export const backfire = (message: Message, key: string): Promise<void> =>
  onClick(message, async ({ roller }) => {
    const npc = requireNamed(key);
    const id = backfireId(changeIdOf(message, resultOn(message, key)?.round ?? 0));
    if (roller && changeState(loadHolder(npc, roller), id) === "undone") {
      await commit(npc, [{ type: "backfire", subject: roller }], { id });
    }
  });
