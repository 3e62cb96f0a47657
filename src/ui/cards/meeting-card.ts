// The card of a 3d6 roll, a Chemistry roll, or a whole crowd's.
import template from "../../../templates/meeting-card.hbs";
import { t } from "../../host/text.ts";
import { HIT } from "../../rules/chemistry.ts";
import { undoAll, undoChange } from "../../world/bulk.ts";
import { changeState } from "../../world/card.ts";
import { unlessUnreadable } from "../../world/changes.ts";
import type { Entry, Meeting } from "../../world/meeting.ts";
import { nameAt, type Person, personAt } from "../../world/people.ts";
import { loadHolder } from "../../world/store.ts";
import { chemistryModel } from "../fields.ts";
import { View } from "../view.ts";

/** A crowd's card lists this many rolls until the GM asks for all. */
const FIRST_ROLLS = 12;

function rollModel({ holder, subject, dice, penalty, score, shift }: Entry): object {
  const names = { name: nameAt(holder), subject: nameAt(subject) };
  const faces = [...dice, ...penalty].map((face, index) => ({
    face,
    miss: score !== null && face < HIT,
    penalty: index >= dice.length,
  }));
  const chemistry = score !== null && chemistryModel(score);
  return {
    heading: t(chemistry ? "meeting.chemistryOf" : "meeting.affinityOf", names),
    pair: t("common.toward", names),
    dice: { faces, total: chemistry ? chemistry.score : String(dice.reduce((sum, face) => sum + face, 0)) },
    chemistry,
    shift: game.user.isGM && shift && { from: shift[0] !== shift[1] && shift[0], to: shift[1] },
  };
}

export function createMeetingCard({ id, rolls }: Meeting): View {
  let all = false;
  const people = (): Person[] => [...new Set(rolls.map(({ holder }) => holder))].flatMap((key) => personAt(key) ?? []);
  const stateOf = ({ holder, subject }: Entry): ReturnType<typeof changeState> | null => {
    const person = personAt(holder);
    return person && id ? unlessUnreadable(() => changeState(loadHolder(person, subject), id)) : null;
  };

  return new View({
    template,
    people,
    model: () => ({
      crowd: rolls.length > 1 && t("meeting.crowd", { count: rolls.length }),
      rolls: (all ? rolls : rolls.slice(0, FIRST_ROLLS)).map((entry) => ({
        ...rollModel(entry),
        undone: stateOf(entry) === "undone",
      })),
      more: !all && rolls.length > FIRST_ROLLS && t("common.more", { count: rolls.length - FIRST_ROLLS }),
      canUndo: game.user.isGM && rolls.some((entry) => stateOf(entry) === "latest"),
    }),
    actions: {
      more: () => (all = true),
      undo() {
        const [only] = people();
        return rolls.length === 1 && only ? undoChange(only, id) : undoAll(id, people());
      },
    },
  });
}
