// What one user sees on a check's card, of one of its NPCs.
import { setting } from "../../host/settings.ts";
import { reasonOf, t } from "../../host/text.ts";
import type { Degree } from "../../rules/degrees.ts";
import { Refusal, unlessRefused } from "../../rules/refusal.ts";
import type { Effect, Outcome } from "../../rules/resolve.ts";
import { settle, standing } from "../../rules/standing.ts";
import type { Holder } from "../../rules/state.ts";
import { viewOutcome } from "../../rules/view.ts";
import type { RolledDice } from "../../systems/adapter.ts";
import { stillApplied, temporaryEnds } from "../../world/checks/apply.ts";
import {
  backfireId,
  changeIdOf,
  changeState,
  checkOf,
  diceOn,
  isEdited,
  type Message,
  type Request,
  type Result,
  resultOn,
} from "../../world/checks/card.ts";
import { moment } from "../../world/time/clock.ts";
import { dryRun } from "../../world/changes/commit.ts";
import { nameAt, type Person, personAt } from "../../world/people/people.ts";
import { loadHolder } from "../../world/storage/store.ts";
import { clearanceOn } from "../../world/people/viewer.ts";
import { type ShiftModel, shiftModel } from "../fields.ts";
import { doubtsAbout, whyLines } from "./check-words.ts";

interface FollowUps {
  lie: string | null;
  resentful: boolean;
  keep: Degree | null;
  canBackfire: boolean;
  canFailOutright: boolean;
}

interface Seen {
  /** How the card stands on this NPC, for a GM. `gone` is an NPC who has been deleted. */
  state?: "applied" | "open" | "waiting" | "gone";
  verdict?: { success: boolean; text: string };
  /** Whom the degree in `shift` is toward. */
  toward?: string;
  shift?: ShiftModel;
  marks?: { icon: string; label: string }[];
  against?: string | null;
  status?: string;
  /** What the GM should not miss, in one line. */
  note?: string;
  why?: string[];
  canUndo?: boolean;
  /** The id of a backfire that can be undone. */
  backfire?: string | null;
  followUps?: FollowUps | null;
}

export interface ResultModel extends Seen {
  key: string;
  name: string;
}

const EFFECT_ICONS: Partial<Record<Effect, string>> = { marked: "calendar-check", lie: "mask", resentful: "bolt" };

const subjectOf = ({ about, roller }: Request): string => about ?? roller ?? "";

const verdictOf = (success: boolean): NonNullable<Seen["verdict"]> => ({
  success,
  text: t(success ? "card.success" : "card.failure"),
});

/** Without dice, as for a roll that a player made to themselves, it gives no total. */
function outcomeModel(outcome: Outcome, ends: Result["temporary"], request: Request, dice: RolledDice | null): Seen {
  const { success, total, tn, from, to, effects } = outcome;
  const doubts = dice ? doubtsAbout(request, dice, outcome.favour) : [];
  const notable = effects.filter((effect) => !EFFECT_ICONS[effect]).map((effect) => t(`effect.${effect}`));
  return {
    verdict: verdictOf(success),
    toward: nameAt(subjectOf(request)),
    // A card from release 1.0.0 does not say, but what a check moves is the temporary degree.
    shift: shiftModel(from, to, ends ?? { from: false, to: from !== to }),
    marks: effects.flatMap((effect) => {
      const icon = EFFECT_ICONS[effect];
      return icon ? { icon, label: t(`effect.${effect}`) } : [];
    }),
    against: dice && t("card.against", { total, tn }),
    note: [...notable, ...doubts].join(" "),
    why: [...whyLines(outcome), ...doubts],
  };
}

/** What the check left behind that the GM can act on from its card. Null if nothing. */
function followUpsOf(holder: Holder, request: Request, id: string, outcome: Outcome | undefined): FollowUps | null {
  const { attitude, history } = settle(holder, request.roller ?? "", moment());
  const moved = settle(holder, subjectOf(request), moment());
  const followUps = {
    lie: attitude.lies.some((lie) => lie.id === id) ? id : null,
    resentful: attitude.resentful && history.some((line) => line.id === id && line.cause === "intimidation"),
    keep: (moved.undo?.id === id && outcome?.success && moved.attitude.temporary?.degree) || null,
    canBackfire: outcome?.success === false && changeState(holder, backfireId(id)) === "undone",
    canFailOutright: outcome?.effects.includes("mayFailOutright") === true,
  };
  return Object.values(followUps).some(Boolean) ? followUps : null;
}

/** A backfire takes the place of the failure's unmoved degree. It hits the roller, whoever the check was about. */
function backfireModel(holder: Holder, roller: string, id: string): Seen {
  const line = holder.relations[roller]?.history.find((each) => each.id === id);
  if (!line) return {};
  const { permanent } = standing(holder, roller, moment());
  return {
    verdict: { success: false, text: t("card.backfired") },
    toward: nameAt(roller),
    shift: shiftModel(line.from, line.to, { from: line.from !== permanent, to: line.to !== permanent }),
    backfire: changeState(holder, id) === "latest" ? id : null,
  };
}

function appliedModel(id: string, result: Result, request: Request, holder: Holder, dice: RolledDice | null): Seen {
  const { outcome, temporary } = result;
  const isBlank = outcome?.changed === false && changeState(holder, backfireId(id)) === "undone";
  return {
    ...(outcome ? outcomeModel(outcome, temporary, request, dice) : { status: t("card.appliedEarlier") }),
    ...backfireModel(holder, request.roller ?? "", backfireId(id)),
    state: "applied",
    canUndo: changeState(holder, id) === "latest" || (request.dice === "sheet" && isBlank),
    followUps: followUpsOf(holder, request, id, outcome),
  };
}

function statusOf({ status, code, details }: Result): string {
  if (code) return reasonOf(new Refusal(code, { ...details }));
  if (status === "waiting") return t(setting("hold") === "all" ? "card.waiting" : "card.retry");
  return t(status === "declined" ? "card.declined" : "card.undone");
}

function previewModel(request: Request, npc: Person, holder: Holder, dice: RolledDice): Seen {
  const { outcome, holder: after } = dryRun(npc, [{ type: "check", check: checkOf(request, npc, holder), dice }]);
  if (!outcome) return {};
  const { success } = outcome;
  return {
    ...outcomeModel(outcome, temporaryEnds(outcome, subjectOf(request), holder, after), request, dice),
    verdict: { success, text: t(success ? "card.wouldSucceed" : "card.wouldFail") },
  };
}

function forGm(message: Message, request: Request, npc: Person, holder: Holder): Seen {
  const result = resultOn(message, holder.key);
  // A player's roll to themselves stays theirs: the GM can apply it, but sees no dice.
  const dice = message.isContentVisible ? diceOn(message, request) : null;
  if (result && stillApplied(message, result, holder, request))
    return appliedModel(changeIdOf(message, result.round), result, request, holder, dice);

  const unapplied: Seen = {
    state: result?.status === "waiting" ? "waiting" : "open",
    ...(result && { status: statusOf(result) }),
  };
  if (!dice) return unapplied;
  // Dice So Nice may still be rolling, and the outcome is not to be given away.
  if (!result && request.auto && !isEdited(message)) return { ...unapplied, status: t("card.pending") };
  const preview = unlessRefused(
    () => previewModel(request, npc, holder, dice),
    (refusal) => ({ status: reasonOf(refusal) }),
  );
  return { ...unapplied, ...preview };
}

function forPlayer(message: Message, request: Request, holder: Holder): Seen {
  const result = resultOn(message, holder.key);
  if (!result?.outcome || !stillApplied(message, result, holder, request)) {
    const waiting = result ? result.status === "waiting" : request.auto;
    return request.dice === "sheet" ? {} : { status: t(waiting ? "card.withGm" : "card.notApplied") };
  }
  const { success, to } = viewOutcome(result.outcome, result.shown, clearanceOn(holder, subjectOf(request)));
  return { ...(success !== null && { verdict: verdictOf(success) }), ...(to && { shift: shiftModel(to, to) }) };
}

function forDeleted(message: Message, request: Request, key: string): Seen {
  const result = game.user.isGM && message.isContentVisible ? resultOn(message, key) : null;
  const dice = diceOn(message, request);
  return { ...(result?.outcome && outcomeModel(result.outcome, result.temporary, request, dice)), state: "gone" };
}

export function resultModel(message: Message, request: Request, key: string): Seen {
  const npc = personAt(key);
  if (!npc) return forDeleted(message, request, key);
  const forViewer = (): Seen => {
    const holder = loadHolder(npc, request.roller, request.about);
    return game.user.isGM ? forGm(message, request, npc, holder) : forPlayer(message, request, holder);
  };
  return unlessRefused(forViewer, (refusal): Seen => (game.user.isGM ? { status: reasonOf(refusal) } : {}));
}
