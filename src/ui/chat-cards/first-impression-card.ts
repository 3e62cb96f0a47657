// The card of a first impression: a random attitude or a Chemistry roll, for one person or for a whole crowd.
import template from "../../../templates/chat-cards/first-impression.hbs";
import { ruleSetOf } from "../../host/rule-set.ts";
import { firstImpressionDice, signed, t } from "../../host/text.ts";
import { chemistryRow, LOWEST_HIT } from "../../rules/engine/chemistry.ts";
import { latestMeeting } from "../../rules/knowledge/meetings.ts";
import type { EntryStatus } from "../../rules/log/entry.ts";
import type { Person } from "../../store/flags/documents.ts";
import { canUndo, standsOnAny } from "../../store/undo/status.ts";
import { type UndoTarget, undoTargetFor } from "../../store/undo/targets.ts";
import type { FirstImpressionRoll, FirstImpressionRolls, Message } from "../../world/chat/card-data.ts";
import { statusOfCardChange } from "../../world/checks/status.ts";
import { checkedSightings } from "../../world/knowledge/meet.ts";
import { aliasAt } from "../../world/people/aliases.ts";
import { personAt } from "../../world/people/people.ts";
import { meetingsOf } from "../../world/visibility/memory.ts";
import { type ChemistryModel, chemistryModel } from "../attitudes/chemistry.ts";
import { type ShiftModel, shiftModel } from "../attitudes/degrees.ts";
import { askAndUndo } from "../changes/ask-undo.ts";
import type { ProgressModel } from "../changes/last-change.ts";
import { reasonActions, type ReasonModel, reasonModel } from "../changes/reasons.ts";
import { type UndoModel, undoModel } from "../changes/undo.ts";
import { handleOf } from "../fields/handles.ts";
import { View } from "../view/view.ts";
import { cardStateOf } from "./card-state.ts";
import type { DiceModel } from "./dice.ts";
import { type PersonOnCard, personOnCard } from "./names.ts";
import { type CardCast, playersKnowActions, type PlayersKnowModel, playersKnowModel } from "./players-know.ts";
import { type WornModel, wornModel } from "./worn.ts";

interface RollModel {
  key: string;
  who: PersonOnCard;
  toward: PersonOnCard;
  dice: DiceModel;
  caption: string;
  /** Null for a random attitude. */
  chemistry: ChemistryModel | null;
  shift: ShiftModel | null;
  /** What has become of the roll's change, or null while it stands. */
  status: string | null;
}

interface FirstImpressionCardModel {
  /** The aliases that the rolls were toward. */
  worn: WornModel[];
  only: RollModel | null;
  crowd: { heading: string; rows: RollModel[]; more: string | null } | null;
  undo: UndoModel | null;
  /** The field in which a GM gives the change's reason. */
  change: ReasonModel | null;
  progress: ProgressModel | null;
  playersKnow: PlayersKnowModel;
}

function rollModel(
  { holder, subject, alias, dice, penalty, bonus = 0, score, shift }: FirstImpressionRoll,
  status: EntryStatus,
  card: FirstImpressionRolls,
): RollModel {
  const { as: sightings } = card;
  const set = ruleSetOf(card);
  const total = dice.reduce((sum, face) => sum + face, bonus);
  const faces = [...dice, ...penalty].map((face, index) => ({
    face,
    miss: score !== null && face < LOWEST_HIT,
    penalty: index >= dice.length,
  }));
  const chemistry = score === null ? null : chemistryModel(score);
  return {
    key: handleOf(`${holder} ${subject}`),
    who: personOnCard(holder, sightings),
    // Whether the holder took someone for their alias would tell a player whether they know it.
    toward: personOnCard((game.user.isGM && alias) || subject, sightings),
    dice: { faces, bonus: bonus ? signed(bonus) : null, total: chemistry?.score ?? String(total) },
    caption: t(
      chemistry ? "meeting.chemistryRoll" : "meeting.affinityRoll",
      { total, ...firstImpressionDice(set) },
      set,
    ),
    chemistry,
    shift: game.user.isGM && shift ? shiftModel(...shift, set) : null,
    status: status === "stands" ? null : t(status === "partlyUndone" ? "status.partlyUndone" : `card.${status}`),
  };
}

/** How far a roll's feeling is from indifference, whether it is warm or cold. */
const strengthOf = ({ score }: FirstImpressionRoll): number =>
  score === null ? 0 : Math.abs(chemistryRow(score).trust);

export function createFirstImpressionCard(message: Message, stored: FirstImpressionRolls): View {
  const card = message.author?.isGM ? stored : { ...stored, as: checkedSightings(stored.as) };
  const { id } = card;
  const rolls = [...card.rolls].sort((a, b) => strengthOf(b) - strengthOf(a));
  const state = cardStateOf(message);
  const holderKeys = [...new Set(rolls.map(({ holder }) => holder))];
  const holders = (): Person[] => holderKeys.flatMap((key) => personAt(key) ?? []);
  const aliasKeys = new Set(game.user.isGM ? rolls.flatMap(({ alias }) => alias ?? []) : []);
  const isCrowd = rolls.length > 1;
  // An NPC's own roll is for GMs alone and has no sightings, so the meeting that it made says how they were seen.
  function cast(): CardCast {
    const [roll] = rolls;
    const character = roll && !isCrowd && roll.score !== null ? personAt(roll.subject) : null;
    const met = roll && character && latestMeeting(meetingsOf(character, roll.holder));
    const as = met ? { [roll.holder]: met } : card.as;
    return { npcs: Object.keys(as), as, character };
  }

  /** The status of one roll's change. A card that changed nothing has no id, and always stands. */
  function statusOf(roll: FirstImpressionRoll): EntryStatus {
    const person = personAt(roll.holder);
    if (!id) return "stands";
    return person ? statusOfCardChange(person, id, roll) : "unrecorded";
  }

  /**
   * Finds the whole change. One that failed half way and was then finished has two cards, and the Undo on either takes
   * back all of it.
   */
  function findUndoTarget(): UndoTarget | null {
    const first = game.user.isGM && !state.progress && holders().find((person) => standsOnAny(id, [person]));
    return first ? undoTargetFor(first, id) : null;
  }

  function model(): FirstImpressionCardModel {
    const { rows: shown, more } = state.rows.page(rolls);
    const rows = shown.map((roll) => rollModel(roll, statusOf(roll), card));
    const undoTarget = findUndoTarget();
    return {
      worn: [...aliasKeys].flatMap((key) => aliasAt(key) ?? []).map(wornModel),
      only: isCrowd ? null : (rows[0] ?? null),
      crowd: isCrowd ? { heading: t("meeting.strongestFirst", { count: rolls.length }), rows, more } : null,
      undo: undoTarget && canUndo(id, undoTarget.docs) ? undoModel(undoTarget, null) : null,
      change: reasonModel(undoTarget),
      progress: state.progress,
      playersKnow: playersKnowModel(message, cast(), true),
    };
  }

  function showProgress(done: number, total: number): void {
    state.progress = { done, total };
    view.drawSoon();
  }

  const view: View = new View({
    template,
    interaction: state.interaction,
    // Checking whether a change touches anyone in a crowd would cost more than redrawing.
    people: () => (isCrowd ? null : [...holders(), ...rolls.map(({ subject }) => personAt(subject))]),
    model,
    actions: {
      more: () => state.rows.more(),
      ...playersKnowActions(message, cast, () => view),
      ...reasonActions(() => findUndoTarget()?.doc),
      undo: () =>
        askAndUndo(findUndoTarget(), isCrowd ? showProgress : undefined).finally(() => (state.progress = null)),
    },
  });
  return view;
}
