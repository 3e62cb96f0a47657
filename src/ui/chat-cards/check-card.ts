// A check's card, alone or under a system's own. It shows the outcome first, and then the GM's controls.
import template from "../../../templates/chat-cards/check.hbs";
import { ruleSet, ruleSetOf } from "../../host/rule-set.ts";
import { joinFirstSentences, signed, t } from "../../host/text.ts";
import type { RequestSize } from "../../rules/basics/asks.ts";
import type { Degree } from "../../rules/basics/degrees.ts";
import type { Grade } from "../../rules/basics/grades.ts";
import type { Sighting } from "../../rules/knowledge/appearances.ts";
import type { RuleSet } from "../../rules/sets/rule-set.ts";
import type { Person } from "../../store/flags/documents.ts";
import { undoFrom } from "../../store/undo/undo.ts";
import { bonusIn } from "../../systems/adapter.ts";
import { makePermanent, outOfSight, revealLie } from "../../world/attitudes/follow-ups.ts";
import { type CheckRequest, isEditedByPlayer, type Message } from "../../world/chat/card-data.ts";
import {
  appliedChangeIds,
  applyByClick,
  backfire,
  declineHeldRoll,
  dropCheck,
  failOutright,
  gradeByClick,
  setRequestSize,
  stepAfterCheck,
  undoByClick,
} from "../../world/checks/clicks.ts";
import { isUnknownRoll } from "../../world/checks/outgoing.ts";
import { countCheckFor } from "../../world/checks/recount.ts";
import { diceOn, isTotalKnown, needsNamedTn } from "../../world/checks/request.ts";
import { aliasOnCard, rollerFor, subjectOfCheck } from "../../world/checks/roller-alias.ts";
import { sightingsOn, writeSightings } from "../../world/checks/sightings.ts";
import type { Alias } from "../../world/people/aliases.ts";
import { findPerson, personAt } from "../../world/people/people.ts";
import { isNpc } from "../../world/people/roles.ts";
import { distinctNamesAt, distinguishNames } from "../../world/visibility/names.ts";
import { visibilityOf } from "../../world/visibility/visibility.ts";
import { confirmUndo, wholeChange } from "../changes/ask-undo.ts";
import { editReason, reasonActions, type ReasonModel } from "../changes/reasons.ts";
import { checkChoices } from "../checks/choices.ts";
import { npcAt, type SelectOption } from "../fields/fields.ts";
import { type Control, dataAt } from "../view/control.ts";
import { View } from "../view/view.ts";
import { type CardState, cardStateOf, requestAsEdited } from "./card-state.ts";
import { type GradeButton, gradeButtons, judgeTotalText } from "./check-grades.ts";
import { type CheckResultModel, checkResultModel } from "./check-result.ts";
import { setupActions, type SetupModel, setupModel } from "./check-setup.ts";
import { checkCaption } from "./check-text.ts";
import type { DiceModel } from "./dice.ts";
import { disguiseActions, type DisguiseModel, disguiseModel } from "./disguise.ts";
import { appearanceOnCard, personOnCard } from "./names.ts";
import { type CardCast, playersKnowActions, type PlayersKnowModel, playersKnowModel } from "./players-know.ts";
import { promiseActions, type PromisedModel, promisedModel } from "./promising.ts";
import { seeingThroughActions, seeingThroughModel } from "./seeing-through.ts";

/** A check made to several NPCs at once. */
interface SpeechModel {
  tally: string;
  /** A note that is the same for every listener, and so is shown once. */
  note: string | undefined;
  /** Each listener, with the buttons that give a grade for them alone. */
  rows: (CheckResultModel & { grades: GradeButton[] | null })[];
  more: string | null;
}

interface CheckCardModel {
  visible: boolean;
  gm: boolean;
  /** Whether the card is drawn under a system's own card. */
  isUnderSystemCard: boolean;
  disguise: DisguiseModel;
  /** A check to one NPC has `only`, and a check to several has `speech`. */
  only: CheckResultModel | null;
  speech: SpeechModel | null;
  caption: string;
  dice: DiceModel | null;
  /** Whether to warn the GM that a player has edited the message. */
  edited: boolean;
  setup: SetupModel | null;
  /** The choice of how much is asked of the NPC. */
  asks: SelectOption[] | null;
  /** The field for a target number that only the GM can give. */
  tnField: { tn: number | null } | null;
  /** The buttons that give the grade. They are folded away where the module can judge the roll by itself. */
  grades: { buttons: GradeButton[]; folded: boolean } | null;
  canApply: boolean;
  /** The text of the button that takes the place of Apply, for a roll whose total the module does not know how to read. */
  judgeTotal: string | null;
  canDecline: boolean;
  /** The Undo button. Its label says what it would take back. */
  undo: { text: string; label: string } | null;
  /** Whether the GM marked this message as a check by hand, and so can take that back. */
  canDrop: boolean;
  /** The field for what a lie claimed, and the key of an NPC who was told it. */
  claim: (ReasonModel & { npc: string }) | null;
  playersKnow: PlayersKnowModel;
  promised: PromisedModel[];
}

/** Lists the check's NPCs that this user may know of, with their names. */
function namedListeners({ npcs, as, added }: CheckRequest): [key: string, name: string][] {
  if (game.user.isGM) return distinctNamesAt(npcs);
  const knownKeys = npcs.filter((key) => as[key] || (added?.includes(key) && visibilityOf(key).result));

  return [...distinguishNames(new Map(knownKeys.map((key) => [key, appearanceOnCard(key, as).name])))];
}

function resultsOf(message: Message, request: CheckRequest): CheckResultModel[] {
  const roller = personAt(request.roller ?? "");
  const alias = aliasOnCard(request);
  // The message's header already names its speaker, so the line saves room by leaving that name out.
  const isTowardSpeaker = !request.about && !alias && roller === findPerson(message.speakerActor);
  const isGmOverCharacter = game.user.isGM && roller !== null && !isNpc(roller);
  return namedListeners(request).map(([key, name], index) => ({
    key: game.user.isGM ? key : String(index),
    who: personOnCard(key, request.as, name),
    seesThrough: seeingThroughModel(message, personAt(key), alias),
    canPromise: isGmOverCharacter && personAt(key) !== null,
    ...checkResultModel(message, request, key),
    ...(isTowardSpeaker && { toward: undefined }),
  }));
}

function tallyOf(results: readonly CheckResultModel[]): string {
  const count = results.length;
  const judged = results.filter(({ verdict }) => verdict).length;
  // A verdict that is hidden from a player must not be counted as a failure.
  if (judged === 0 || (judged < count && !game.user.isGM)) return t("card.speech", { count });
  const successes = results.filter(({ verdict }) => verdict?.success).length;
  const isPreview = game.user.isGM && !results.some(({ state }) => state === "applied");
  return t(isPreview ? "card.wouldTally" : "card.tally", { successes, count });
}

function speechModel(results: readonly CheckResultModel[], state: CardState, canGrade: boolean): SpeechModel {
  const note = new Set(results.map((result) => result.note)).size === 1 ? results[0]?.note : undefined;
  const rows = note ? results.map((result) => ({ ...result, note: undefined })) : results;
  const page = state.rows.page(rows);
  const withGrades = page.rows.map((row) => ({ ...row, grades: canGrade ? gradeButtons([row.grade]) : null }));
  return { tally: tallyOf(results), note, rows: withGrades, more: page.more };
}

function diceModel(message: Message, request: CheckRequest): DiceModel | null {
  const dice = request.dice === "own" && message.isContentVisible ? diceOn(message, request) : null;
  const bonus = dice && bonusIn(dice);
  return dice && { faces: dice.faces, bonus: bonus ? signed(bonus) : null, total: String(dice.total) };
}

/** The rule set whose words a card uses. A roll from a sheet belongs to none until it is applied. */
function ruleSetOfCard(request: CheckRequest, results: readonly CheckResultModel[]): RuleSet {
  const rules = results.find((result) => result.rules)?.rules;
  if (rules) return ruleSetOf({ rules });
  return request.dice === "sheet" ? ruleSet() : ruleSetOf(request);
}

/** Describes a card's NPCs for the lines on what players know. Until it is applied, there is no result to tell them. */
function castOf(message: Message, request: CheckRequest): CardCast {
  const roller = personAt(request.roller ?? "");
  const canIntroduce = game.user.isGM && roller && !isNpc(roller) && appliedChangeIds(message, request).length > 0;
  const show = (key: string, seen: Sighting | null): Promise<void> => writeSightings(message, { [key]: seen });
  return { npcs: request.npcs, as: request.as, character: roller, unseen: canIntroduce ? { roller, show } : undefined };
}

/** Gives the field for a lie's claim, once the check has a change to keep it. One speech has one for all its listeners. */
function claimModel({ skill }: CheckRequest, results: readonly CheckResultModel[]): CheckCardModel["claim"] {
  const told = skill === "deception" ? results.find(({ change }) => change) : undefined;
  return told?.change ? { ...told.change, npc: told.key } : null;
}

function cardModel(message: Message, request: CheckRequest, state: CardState): CheckCardModel {
  const gm = game.user.isGM;
  const results = resultsOf(message, request).filter(
    ({ verdict, shift, status }) => gm || verdict || shift || status || request.dice === "own",
  );
  const anyIs = (...states: CheckResultModel["state"][]): boolean =>
    results.some((result) => states.includes(result.state));
  const [first = null, another] = results;
  const undoLabels = results.flatMap(({ undo }) => undo ?? []);
  const set = ruleSetOfCard(request, results);
  const isOpen = anyIs("open", "waiting");
  const isKnown = isTotalKnown(message, request);
  const dice = isOpen ? diceOn(message, request) : null;
  const lacksTn = (npc: Person | null): boolean => npc !== null && needsNamedTn(request, npc, dice);
  const tnField = dice && request.npcs.map(personAt).some(lacksTn) ? { tn: request.tn } : null;
  const canSetUp = gm && request.dice === "sheet" && !anyIs("applied");
  const canGrade =
    gm &&
    request.dice === "sheet" &&
    request.roller !== null &&
    anyIs("open", "waiting", "applied") &&
    set === ruleSet();
  return {
    visible: gm || first !== null || request.dice === "own",
    gm,
    isUnderSystemCard: request.dice !== "own",
    disguise: disguiseModel(message, request),
    only: another ? null : first,
    speech: another ? speechModel(results, state, canGrade) : null,
    caption: checkCaption(request, set),
    dice: diceModel(message, request),
    edited: gm && isEditedByPlayer(message),
    setup: canSetUp ? setupModel(message, request, tnField !== null) : null,
    asks: set === ruleSet() ? checkChoices(request).asks : null,
    tnField,
    grades: canGrade ? { buttons: gradeButtons(results.map(({ grade }) => grade)), folded: isKnown } : null,
    canApply: isOpen && isKnown,
    judgeTotal: isOpen && !isKnown && canGrade ? judgeTotalText(message, request) : null,
    canDecline: anyIs("waiting"),
    undo:
      undoLabels.length > 0
        ? {
            text: t("undo.one", { cause: t(`skill.${request.skill}`, {}, set) }),
            label: joinFirstSentences(undoLabels),
          }
        : null,
    canDrop: canSetUp && isUnknownRoll(message),
    claim: claimModel(request, results),
    playersKnow: playersKnowModel(message, castOf(message, request), !isOpen && anyIs("applied")),
    promised: promisedModel(message),
  };
}

export function createCheckCard(message: Message, stored: CheckRequest): View {
  const state = cardStateOf(message);
  const request = (): CheckRequest => requestAsEdited(message, stored);
  const rollerAt = (control: Control): string => rollerFor(message, request(), npcAt(control));

  async function countFor(alias: Alias | null): Promise<void> {
    await countCheckFor(message, request(), alias);
    if ("alias" in state.edits) state.edits.alias = alias?.key;
  }

  const view: View = new View({
    template,
    interaction: state.interaction,
    people: () =>
      [...(state.edits.npcs ?? stored.npcs), stored.about ?? "", stored.tokenName ? (stored.roller ?? "") : ""].map(
        personAt,
      ),
    model: () => cardModel(message, { ...request(), as: sightingsOn(message, stored) }, state),
    actions: {
      ...playersKnowActions(
        message,
        () => castOf(message, request()),
        () => view,
      ),
      ...seeingThroughActions(message, npcAt, () => aliasOnCard(request())),
      ...disguiseActions(message, request, countFor),
      ...promiseActions(message, (control) => ({ holder: npcAt(control), roll: request() })),
      ...setupActions(request, (fields) => Object.assign(state.edits, fields)),
      more: () => state.rows.more(),
      asks: ({ value }) => setRequestSize(message, (value as RequestSize) || undefined),
      apply: () => applyByClick(message, request()),
      grade: ({ value }) => gradeByClick(message, request(), value as Grade),
      gradeOne: (control) => gradeByClick(message, request(), control.value as Grade, dataAt(control, "npc")),
      decline: () => declineHeldRoll(message),
      async undo() {
        const applied = appliedChangeIds(message, stored).flatMap((id) => wholeChange(id) ?? []);
        if (!applied[0] || (await confirmUndo(applied[0]))) await undoByClick(message);
      },
      backfire: (control) => backfire(message, dataAt(control, "npc")),
      step: (control, event) =>
        stepAfterCheck(message, dataAt(control, "npc"), Number(control.value), (event as MouseEvent).shiftKey),
      undoFollowUp: (control) => undoFrom(npcAt(control), control.value),
      failOutright: (control) => failOutright(message, dataAt(control, "npc"), true),
      undoFailOutright: (control) => failOutright(message, dataAt(control, "npc"), false),
      ...reasonActions(npcAt),
      claim: (control) => editReason(npcAt(control), control),
      drop: () => dropCheck(message),
      keep: (control) =>
        makePermanent(npcAt(control), subjectOfCheck(message, request(), npcAt(control)), control.value as Degree),
      outOfSight: (control) => outOfSight(npcAt(control), rollerAt(control)),
      revealLie: (control) => revealLie(npcAt(control), rollerAt(control), control.value),
    },
  });
  return view;
}
