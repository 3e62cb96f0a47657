// What one user sees on a check's card.
import { setting } from "../../host/settings.ts";
import { reasonOf, signed, t } from "../../host/text.ts";
import { FAVOUR_SOURCES, type FavourSources } from "../../rules/check.ts";
import { Refusal, unlessRefused } from "../../rules/refusal.ts";
import type { Outcome } from "../../rules/resolve.ts";
import { settle } from "../../rules/standing.ts";
import type { Holder } from "../../rules/state.ts";
import { viewOutcome } from "../../rules/view.ts";
import { bonusIn, type RolledDice } from "../../systems/adapter.ts";
import { stillApplied } from "../../world/apply-card.ts";
import {
  backfireId,
  changeIdOf,
  changeState,
  checkOf,
  diceOn,
  isEdited,
  type Message,
  type Request,
  resultOn,
} from "../../world/card.ts";
import { unlessUnreadable } from "../../world/changes.ts";
import { moment } from "../../world/clock.ts";
import { rehearse } from "../../world/commit.ts";
import { nameAt, type Person, personAt } from "../../world/people.ts";
import { sheetBonus } from "../../world/roll-check.ts";
import { loadHolder } from "../../world/store.ts";
import { clearanceOn } from "../../world/viewer.ts";

const favourText = (net: number): string =>
  net === 0 ? t("favour.none") : t(net > 0 ? "favour.favour" : "favour.slight", { count: Math.abs(net) });

export const sourceLines = (sources: FavourSources): string[] =>
  FAVOUR_SOURCES.flatMap((source) =>
    sources[source] ? t(`favour.${source}`, { points: favourText(sources[source]) }) : [],
  );

/** Where the dice as rolled differ from what was due. The dice stand; the GM decides whether it matters. */
function doubts(request: Request, dice: RolledDice, due: number): string[] {
  const lines: string[] = [];
  const rolled = request.dice === "system" ? request.rolled : dice.favour;
  const favour = { due: favourText(due), rolled: favourText(rolled) };
  if (request.dice !== "sheet" && rolled !== due) lines.push(t("card.favourChanged", favour));
  if (request.dice === "sheet" && due !== 0 && Math.sign(rolled) !== Math.sign(due))
    lines.push(t("card.favourLacking", favour));

  const roller = request.roller ? personAt(request.roller) : null;
  const onSheet = roller && unlessUnreadable(() => sheetBonus(roller, request.skill));
  if (onSheet !== null && request.dice !== "sheet") {
    const bonus = request.dice === "own" ? bonusIn(dice) : onSheet + request.extra;
    if (bonus !== onSheet) lines.push(t("card.bonusDiffers", { bonus: signed(bonus), sheet: signed(onSheet) }));
  }
  return lines;
}

function outcomeModel(outcome: Outcome, request: Request, dice: RolledDice | null): object {
  const { total, tn, trust, from, to } = outcome;
  return {
    verdict: { success: outcome.success },
    against: t("card.against", { total, tn }),
    shift: { from: from !== to && from, to },
    effects: outcome.effects.map((effect) => t(`effect.${effect}`)),
    doubts: dice && doubts(request, dice, outcome.favour),
    why: [
      t("card.net", { favour: favourText(outcome.favour) }),
      ...sourceLines(outcome.sources),
      ...(trust ? [t("card.trust", { trust: signed(trust) })] : []),
      t(`conduct.${to}`),
    ],
  };
}

export interface NpcResult {
  key: string;
  name: string;
  applied?: boolean;
  /** The NPC has been deleted. */
  gone?: boolean;
  canUndo?: boolean;
  [shown: string]: unknown;
}

function forGm(message: Message, request: Request, npc: Person, holder: Holder): Omit<NpcResult, "key" | "name"> {
  const result = resultOn(message, holder.key);
  // A player's roll to themselves stays theirs: the GM can apply it, but sees no dice.
  const dice = message.isContentVisible ? diceOn(message) : null;
  const concealed = dice ? {} : { against: null };

  if (result && stillApplied(message, result, holder, request)) {
    const { outcome } = result;
    const id = changeIdOf(message, result.round);
    const backfired = changeState(holder, backfireId(id));
    const backfire = holder.relations[request.roller ?? ""]?.history.find((line) => line.id === backfireId(id));
    const canUndo =
      changeState(holder, id) === "latest" ||
      (request.dice === "sheet" && outcome?.changed === false && backfired === "undone");
    return {
      ...(outcome ? outcomeModel(outcome, request, dice) : { status: t("card.appliedEarlier") }),
      ...concealed,
      applied: true,
      canUndo,
      canBackfire: outcome?.success === false && backfired === "undone",
      backfired: backfire && { from: backfire.from, to: backfire.to, id: backfired === "latest" && backfire.id },
      canFailOutright: outcome?.effects.includes("mayFailOutright"),
      ...followUps(holder, request, id),
    };
  }

  const status = result?.code
    ? reasonOf(new Refusal(result.code, { ...result.details }))
    : result &&
      t(result.status !== "waiting" ? "card.undone" : setting("hold") === "all" ? "card.waiting" : "card.retry");
  if (!dice) return { status };
  // Dice So Nice may still be rolling, and the outcome is not to be given away.
  if (!result && request.auto && !isEdited(message)) return { status: t("card.pending") };
  const { outcome } = rehearse(npc, [{ type: "check", check: checkOf(request, npc, holder), dice }]);
  return { status, preview: true, ...(outcome && outcomeModel(outcome, request, dice)) };
}

/** What the check left behind that the GM can act on from its card. */
function followUps(holder: Holder, { roller, about }: Request, id: string): object {
  const now = moment();
  const toRoller = settle(holder, roller ?? "", now);
  const moved = about === null ? toRoller : settle(holder, about, now);
  const { attitude, history } = toRoller;
  return {
    lie: attitude.lies.find((lie) => lie.id === id)?.id,
    resentful: attitude.resentful && history.some((line) => line.id === id && line.cause === "intimidation"),
    keep: moved.undo?.id === id && moved.attitude.temporary?.degree,
  };
}

function forPlayer(message: Message, request: Request, holder: Holder): object {
  const result = resultOn(message, holder.key);
  if (!result?.outcome || !stillApplied(message, result, holder, request)) {
    const waiting = result ? result.status === "waiting" : request.auto;
    return { status: request.dice !== "sheet" && t(waiting ? "card.withGm" : "card.notApplied") };
  }
  const { success, to } = viewOutcome(
    result.outcome,
    result.shown,
    clearanceOn(holder, request.about ?? request.roller),
  );
  return { verdict: success !== null && { success }, shift: to && { to } };
}

export function npcResult(message: Message, request: Request, key: string): NpcResult {
  const npc = personAt(key);
  const known = { key, name: nameAt(key) };
  if (!npc) {
    const outcome = game.user.isGM && message.isContentVisible && resultOn(message, key)?.outcome;
    return { ...known, ...(outcome && outcomeModel(outcome, request, null)), gone: true };
  }
  const forViewer = (): object => {
    const holder = loadHolder(npc, request.roller, request.about);
    return game.user.isGM ? forGm(message, request, npc, holder) : forPlayer(message, request, holder);
  };
  return { ...known, ...unlessRefused(forViewer, (refusal) => ({ status: game.user.isGM && reasonOf(refusal) })) };
}
