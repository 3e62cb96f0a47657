// The card of a 3d6 roll, a Chemistry roll, or a whole crowd's.
import template from "../../../templates/cards/meeting.hbs";
import { t } from "../../host/text.ts";
import { HIT } from "../../rules/chemistry.ts";
import { undoAll, undoChange } from "../../world/changes/bulk.ts";
import { changeState, type Message } from "../../world/checks/card.ts";
import { unlessUnreadable } from "../../world/changes/notices.ts";
import type { Entry, Meeting } from "../../world/checks/meeting.ts";
import { nameAt, type Person, personAt } from "../../world/people/people.ts";
import { loadHolder } from "../../world/storage/store.ts";
import { type ChemistryModel, chemistryModel, type ShiftModel, shiftModel } from "../fields.ts";
import { View } from "../view/view.ts";
import { stateOf } from "./card-state.ts";
import type { DiceModel } from "./dice.ts";

interface RollModel {
  key: string;
  name: string;
  toward: string;
  dice: DiceModel;
  /** Null for 3d6. */
  chemistry: ChemistryModel | null;
  shift: ShiftModel | null;
  undone: boolean;
}

interface MeetingCardModel {
  only: RollModel | null;
  crowd: { heading: string; rows: RollModel[]; more: string | null } | null;
  canUndo: boolean;
}

function rollModel({ holder, subject, dice, penalty, score, shift }: Entry, undone: boolean): RollModel {
  const faces = [...dice, ...penalty].map((face, index) => ({
    face,
    miss: score !== null && face < HIT,
    penalty: index >= dice.length,
  }));
  const chemistry = score === null ? null : chemistryModel(score);
  return {
    key: `${holder} ${subject}`,
    name: nameAt(holder),
    toward: nameAt(subject),
    dice: { faces, bonus: null, total: chemistry?.score ?? String(dice.reduce((sum, face) => sum + face, 0)) },
    chemistry,
    shift: game.user.isGM && shift ? shiftModel(...shift) : null,
    undone,
  };
}

export function createMeetingCard(message: Message, { id, rolls }: Meeting): View {
  const state = stateOf(message);
  const people = (): Person[] => [...new Set(rolls.map(({ holder }) => holder))].flatMap((key) => personAt(key) ?? []);
  const changeOf = ({ holder, subject }: Entry): ReturnType<typeof changeState> | null => {
    const person = personAt(holder);
    return person && id ? unlessUnreadable(() => changeState(loadHolder(person, subject), id)) : null;
  };

  function model(): MeetingCardModel {
    const { rows: entries, more } = state.firstOf(rolls);
    const rows = entries.map((entry) => rollModel(entry, changeOf(entry) === "undone"));
    const isCrowd = rolls.length > 1;
    return {
      only: isCrowd ? null : (rows[0] ?? null),
      crowd: isCrowd ? { heading: t("meeting.crowd", { count: rolls.length }), rows, more } : null,
      canUndo: game.user.isGM && rolls.some((entry) => changeOf(entry) === "latest"),
    };
  }

  return new View({
    template,
    memory: state.memory,
    people,
    model,
    actions: {
      more: () => (state.opened = true),
      undo() {
        const [only] = people();
        return rolls.length === 1 && only ? undoChange(only, id) : undoAll(id, people());
      },
    },
  });
}
