// What a check's card shows this user about one of its NPCs.
import { ruleSet, ruleSetOf } from "../../host/rule-set.ts";
import { setting } from "../../host/settings.ts";
import { errorText, localiseRefusal, t } from "../../host/text.ts";
import type { Degree } from "../../rules/basics/degrees.ts";
import { type CheckEffect, type Grade, isNpcResponse, isSuccess } from "../../rules/basics/grades.ts";
import { Refusal, unlessRefused } from "../../rules/basics/refusal.ts";
import { actionOf, thirdParty } from "../../rules/engine/check.ts";
import { gradeOfOutcome, type Outcome } from "../../rules/engine/resolve.ts";
import { applyElapsedTime, standing } from "../../rules/engine/standing.ts";
import type { AffinityState } from "../../rules/engine/state.ts";
import { visibleOutcome } from "../../rules/knowledge/visibility.ts";
import { type LogEntry, movesBySubject } from "../../rules/log/entry.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { loadState } from "../../store/load.ts";
import { canUndo, isLatestOn } from "../../store/undo/status.ts";
import { undoTargetOnDocument } from "../../store/undo/targets.ts";
import type { RolledDice } from "../../systems/adapter.ts";
import { type CardResult, changeIdOf, type CheckRequest, type Message, resultOn } from "../../world/chat/card-data.ts";
import { previewApply } from "../../world/checks/apply.ts";
import { npcsAwaitingApply } from "../../world/checks/chat-queue.ts";
import { diceOn, isTotalKnown } from "../../world/checks/request.ts";
import { aliasOnCard, rollerFor } from "../../world/checks/roller-alias.ts";
import { type CardStatus, cardStatus, followUpOn, isCounted, resultFor } from "../../world/checks/status.ts";
import { rulesContext } from "../../world/clock/rules-context.ts";
import { personAt } from "../../world/people/people.ts";
import { nameOf } from "../../world/visibility/names.ts";
import { visibilityOf } from "../../world/visibility/visibility.ts";
import { type ShiftModel, shiftModel } from "../attitudes/degrees.ts";
import { type StepButton, stepButton } from "../attitudes/step-buttons.ts";
import { type ReasonModel, reasonModel } from "../changes/reasons.ts";
import { undoModel } from "../changes/undo.ts";
import { againstText, gradeText, willDoText } from "../checks/wording.ts";
import { diceMismatchLines, effectText, whyLines } from "./check-text.ts";
import { type PersonOnCard, personOnCard } from "./names.ts";
import type { OfferModel } from "./offer.ts";

/** The buttons with which the GM can follow up a check. */
interface FollowUps {
  /** The id of the lie that the check told, while it can be revealed. */
  lie: string | null;
  resentful: boolean;
  /** The temporary degree that the check gave, while it can be made permanent. */
  keep: Degree | null;
  canBackfire: boolean;
  steps: { down: StepButton; up: StepButton } | null;
  canFailOutright: boolean;
}

interface VisibleResult {
  /** For a GM, whether the check has been applied to this NPC. `gone` means that the NPC has been deleted. */
  state?: "applied" | "open" | "waiting" | "gone";
  verdict?: { success: boolean; text: string };
  /** For a GM, the grade with which the check stands applied, under the rule set in use. */
  grade?: Grade;
  /** The id of the rule set that gave the verdict. */
  rules?: string;
  /** The NPC's response, where no change of degree shows it. */
  answer?: string;
  /** Whom the degree in `shift` is toward. */
  toward?: PersonOnCard | undefined;
  shift?: ShiftModel;
  marks?: { icon: string; label: string }[];
  /** The roll's total against the target number. */
  against?: string | null;
  status?: string;
  /** What the GM should not miss, in one line. */
  note?: string;
  why?: string[];
  /** The label of the card's Undo button for this NPC, which says what it would take back. */
  undo?: string | null;
  /** The field for the reason of the change that the check made. */
  change?: ReasonModel | null;
  /** A ruling of the GM's that can be taken back: a backfire, a step, or failing outright. */
  ruling?: { action: string; id: string; label: string } | null;
  followUps?: FollowUps | null;
}

export interface CheckResultModel extends VisibleResult {
  key: string;
  who: PersonOnCard;
  seesThrough: OfferModel | null;
  canPromise: boolean;
}

const EFFECT_ICONS: Partial<Record<CheckEffect, string>> = {
  marked: "calendar-check",
  lie: "mask",
  resentful: "bolt",
  wary: "magnifying-glass",
  barred: "ban",
};

/**
 * Whether the GM can rule on one of an outcome's effects. A ruling judges the roll again, so the rule set that judged
 * it must still be in use.
 */
const canRuleOnEffect = (outcome: Outcome | undefined, effect: CheckEffect): boolean =>
  outcome?.effects.includes(effect) === true && ruleSetOf(outcome) === ruleSet();

/**
 * Gives a request as one NPC takes it, with the alias in the roller's place unless they know it. Nothing that a player
 * sees may depend on that.
 */
const asTakenBy = (npc: Person, message: Message, request: CheckRequest): CheckRequest => ({
  ...request,
  roller: rollerFor(message, request, npc) || null,
  about: thirdParty(request),
});

/** The subject of the attitude that a check is aimed at: the third party if there is one, and otherwise the roller. */
const subjectOf = ({ about, roller }: CheckRequest): string => about ?? roller ?? "";

/** Names whom a check is toward. The card's first line has the roller's alias, so that needs no naming. */
const towardOf = (request: CheckRequest, subject = subjectOf(request)): PersonOnCard | undefined =>
  subject === request.alias && !request.about ? undefined : personOnCard(subject, {});

/**
 * Gives the check's verdict. A request that the system grades as a success can still be refused by the NPC, and the
 * verdict then says "refused" in place of "failure".
 */
function verdictOf(
  outcome: Outcome,
  dice: RolledDice | null,
  isPreview = false,
): NonNullable<VisibleResult["verdict"]> {
  const { success, effects } = outcome;
  const isRefused = effects.includes("unmet") && dice?.graded && isSuccess(dice.graded.grade);
  if (isRefused) return { success, text: t(isPreview ? "wouldVerdict.refused" : "verdict.refused") };
  return { success, text: gradeText(gradeOfOutcome(outcome), ruleSetOf(outcome), isPreview) };
}

/**
 * Describes an outcome for the GM. Without dice, as for a roll that a player made to themselves, it gives no total. A
 * preview shows no marks, since it has left none.
 */
function outcomeModel(
  { outcome, temporary }: Pick<CardResult, "outcome" | "temporary">,
  request: CheckRequest,
  dice: RolledDice | null,
  isPreview = false,
  /** An effect that the card's status already mentions, and that the note leaves out. */
  effectInStatus?: CheckEffect,
): VisibleResult {
  if (!outcome) return {};
  const { from, to, effects } = outcome;
  const set = ruleSetOf(outcome);
  const mismatches = dice && !effects.includes("given") ? diceMismatchLines(request, dice, outcome) : [];
  const textOf = (effect: CheckEffect): string => effectText(effect, isPreview, set);
  const notable = effects.filter(
    (effect) => !EFFECT_ICONS[effect] && !isNpcResponse(effect) && effect !== effectInStatus && effect !== "given",
  );
  return {
    verdict: verdictOf(outcome, dice, isPreview),
    rules: set.id,
    toward: towardOf(request),
    // An outcome read from the log does not say which degrees were temporary, but a check moves only the temporary one.
    shift: shiftModel(from, to, set, temporary ?? { from: false, to: from !== to }),
    marks: effects.flatMap((effect) => {
      const icon = !isPreview && EFFECT_ICONS[effect];
      return icon ? { icon, label: textOf(effect) } : [];
    }),
    against: dice && againstText(outcome, set),
    answer: [...effects.filter(isNpcResponse).map(textOf), ...willDoText(request, from, set)].join(" "),
    note: [...notable.map(textOf), ...mismatches].join(" "),
    why: [...whyLines(outcome, isPreview), ...mismatches],
  };
}

/** Lists what the GM can still do from the card about an applied check, or gives null if there is nothing. */
function followUpsOf(
  npc: Person,
  npcState: AffinityState,
  request: CheckRequest,
  id: string,
  outcome: Outcome | undefined,
): FollowUps | null {
  const { lies, resentful } = applyElapsedTime(npcState, request.roller ?? "", rulesContext());
  const { temporary } = applyElapsedTime(npcState, subjectOf(request), rulesContext());
  const followUpKind = outcome && !followUpOn(npc, id) && ruleSetOf(outcome).checks?.followUp;
  const hasMoved = outcome?.from !== outcome?.to;
  const stepBy = (steps: -1 | 1): StepButton =>
    stepButton({ npc, toward: subjectOf(request), temporary: false }, temporary !== null, steps);
  const canKeep = hasMoved && temporary !== null && isLatestOn(npc, subjectOf(request), id);
  const followUps = {
    lie: lies.some((lie) => lie.id === id) ? id : null,
    resentful: resentful && outcome?.effects.includes("resentful") === true,
    keep: canKeep ? temporary.degree : null,
    canBackfire: followUpKind === "backfire" && !outcome?.success,
    steps: followUpKind === "steps" ? { down: stepBy(-1), up: stepBy(1) } : null,
    // Where the GM gave the grade, they can give another.
    canFailOutright: canRuleOnEffect(outcome, "mayFailOutright") && !outcome?.effects.includes("given"),
  };
  return Object.values(followUps).some(Boolean) ? followUps : null;
}

/**
 * Describes the GM's backfire or step, which the card shows in place of the unmoved degree. It is toward the roller,
 * whoever the check was about.
 */
function followUpModel(npc: Person, npcState: AffinityState, request: CheckRequest, entry: LogEntry): VisibleResult {
  const roller = request.roller ?? "";
  const move = movesBySubject(entry).get(roller)?.[0];
  const { permanent } = standing(npcState, roller, rulesContext());
  const isBackfire = entry.cause === "backfire";
  const label = t(isBackfire ? "card.undoBackfire" : "card.undoStep");
  return {
    ...(isBackfire && { verdict: { success: false, text: t("card.backfired") } }),
    toward: towardOf(request, roller),
    ...(move && {
      shift: shiftModel(move.from, move.to, ruleSetOf(entry), {
        from: entry.cause !== "set" && move.from !== permanent,
        to: move.temporary === true,
      }),
    }),
    ruling: canUndo(entry.id, [npc]) ? { action: "undoFollowUp", id: entry.id, label } : null,
    undo: null,
  };
}

function appliedModel(
  id: string,
  result: CardResult,
  request: CheckRequest,
  npc: Person,
  dice: RolledDice | null,
): VisibleResult {
  const npcState = loadState(npc, request.roller, request.about);
  const undoTarget = undoTargetOnDocument(npc, id);
  const followUp = followUpOn(npc, id);
  const isNoOp = !undoTarget && result.outcome?.changed === false;
  const isUndoable = undoTarget ? canUndo(id, [npc]) : isNoOp;
  const canUndoFailOutright = isUndoable && canRuleOnEffect(result.outcome, "failedOutright");
  const noOpUndoLabel = request.dice === "sheet" ? t("undo.blank", { name: nameOf(npc) }) : null;
  return {
    ...(result.outcome ? outcomeModel(result, request, dice) : { status: t("card.appliedEarlier") }),
    ...(!undoTarget && result.outcome?.changed && { status: t("card.unrecorded") }),
    state: "applied",
    ...(result.outcome && ruleSetOf(result.outcome) === ruleSet() && { grade: gradeOfOutcome(result.outcome) }),
    undo: isUndoable ? (undoModel(undoTarget, null)?.label ?? noOpUndoLabel) : null,
    change: reasonModel(undoTarget),
    ruling: canUndoFailOutright ? { action: "undoFailOutright", id, label: t("card.undoFailOutright") } : null,
    followUps: followUpsOf(npc, npcState, request, id, result.outcome),
    ...(followUp && followUpModel(npc, npcState, request, followUp)),
  };
}

function statusText(status: Exclude<CardStatus, "applied" | "unrecorded">, result: CardResult | null): string {
  if (status === "refused" && result?.code === "changedSince") return t("card.changedSinceRoll");
  if (status === "refused") return errorText(new Refusal(result?.code ?? "badCard", { ...result?.details }));
  if (status === "waiting") return t(setting("hold") === "retries" ? "card.retry" : "card.waiting");
  return t(`card.${status}`);
}

/** Describes a check that has no verdict until the GM gives one: whom it is toward, and the degree that it would move. */
function awaitingGrade(npc: Person, request: CheckRequest): VisibleResult {
  if (request.dice !== "sheet" || !request.roller) return {};
  const subject = subjectOf(request);
  const { degree, permanent } = standing(loadState(npc, subject), subject, rulesContext());
  const isTemporary = degree !== permanent;
  return {
    toward: towardOf(request),
    shift: shiftModel(degree, degree, ruleSet(), { from: isTemporary, to: isTemporary }),
  };
}

function resultForGm(message: Message, request: CheckRequest, npc: Person): VisibleResult {
  const result = resultFor(message, request, npc);
  const status = cardStatus(message, request, npc);
  const taken = asTakenBy(npc, message, request);
  // A player's roll to themselves stays theirs: the GM can apply it, but sees no dice.
  const dice = message.isContentVisible ? diceOn(message, request) : null;
  if (status === "applied" || status === "unrecorded")
    return result ? appliedModel(changeIdOf(message, result.round), result, taken, npc, dice) : {};

  const unapplied: VisibleResult = {
    state: status === "waiting" ? "waiting" : "open",
    ...(status && { status: statusText(status, result) }),
  };
  if (!dice || !isTotalKnown(message, request)) return { ...unapplied, ...awaitingGrade(npc, taken) };
  // Dice So Nice may still be rolling the dice, and a preview would give the outcome away.
  if (npcsAwaitingApply(message).includes(keyOf(npc))) return { ...unapplied, status: t("card.pending") };
  const preview = unlessRefused(
    () =>
      outcomeModel(
        previewApply(npc, message, { request, dice }),
        taken,
        dice,
        true,
        status === "waiting" ? "tooSoon" : undefined,
      ),
    (refusal) => ({ status: errorText(localiseRefusal(refusal, { name: nameOf(npc) })) }),
  );
  return { ...unapplied, ...preview };
}

function resultForPlayer(message: Message, request: CheckRequest, npc: Person): VisibleResult {
  const result = resultFor(message, request, npc);
  const status = cardStatus(message, request, npc);
  if (!result?.outcome || !isCounted(status)) {
    const waiting = status ? status === "waiting" || status === "rerolled" : request.auto;
    return request.dice === "sheet" ? {} : { status: t(waiting ? "card.withGm" : "card.notApplied") };
  }
  const { success, to } = visibleOutcome(
    result.outcome,
    result.shown,
    visibilityOf(npc, { subject: subjectOf(request) }),
  );
  const set = ruleSetOf(result.outcome);
  // The rules may want this roll secret even though it was made openly from the sheet, so the verdict is hidden.
  const isSecret = actionOf(request, { ...rulesContext(), ruleSet: set })?.secret;
  return {
    rules: set.id,
    ...(success !== null && !isSecret && { verdict: verdictOf(result.outcome, diceOn(message, request)) }),
    ...(to && { shift: shiftModel(to, to, set) }),
  };
}

/** Describes the result for a deleted NPC. Their log went with them, so nothing says whether the check still stood. */
function resultForDeletedNpc(message: Message, request: CheckRequest, key: string): VisibleResult {
  const result = game.user.isGM && message.isContentVisible ? resultOn(message, key) : null;
  if (!result?.outcome) return { state: "gone" };
  const taken = { ...request, roller: aliasOnCard(request)?.key ?? request.roller };
  return { ...outcomeModel(result, taken, diceOn(message, request)), state: "gone", status: t("card.unrecorded") };
}

export function checkResultModel(message: Message, request: CheckRequest, key: string): VisibleResult {
  const npc = personAt(key);
  if (!npc) return resultForDeletedNpc(message, request, key);
  if (!game.user.isGM) {
    return unlessRefused(
      () => resultForPlayer(message, request, npc),
      (): VisibleResult => ({}),
    );
  }
  return unlessRefused(
    () => resultForGm(message, request, npc),
    (refusal): VisibleResult => ({ status: errorText(refusal) }),
  );
}
