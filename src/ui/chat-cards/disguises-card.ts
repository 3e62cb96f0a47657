// The card that asks the GM of an old world whether the short names that players know are disguises.
import template from "../../../templates/chat-cards/disguises.hbs";
import { t } from "../../host/text.ts";
import { throwIfAnyFailed } from "../../store/commit/bulk.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import type { Message, Notice } from "../../world/chat/card-data.ts";
import { markOwnNames } from "../../world/knowledge/masks.ts";
import { personAt } from "../../world/people/people.ts";
import { isDisguise } from "../../world/visibility/appearance.ts";
import { askAndUndo } from "../changes/ask-undo.ts";
import { type UndoModel, undoModel } from "../changes/undo.ts";
import { View } from "../view/view.ts";
import { cardStateOf } from "./card-state.ts";
import { type PersonOnCard, personOnCard } from "./names.ts";
import { undoTargetOfTelling } from "./players-know.ts";

type DisguisesNotice = Extract<Notice, { type: "disguises" }>;

/** The card has one Undo, so its changes are remembered under no NPC's key. */
const WHOLE_CARD = "";

interface DisguisesModel {
  rows: { index: number; name: string; who: PersonOnCard; hint: string; isOwn: boolean }[];
  more: string | null;
  /** Whether any of the names still counts as a disguise. */
  isOpen: boolean;
  undo: UndoModel | null;
}

export function createDisguisesCard(message: Message, notice: DisguisesNotice): View {
  const state = cardStateOf(message);
  const all = (): { npc: Person; name: string; index: number }[] =>
    notice.names.flatMap(({ npc: key, name }, index) => {
      const npc = personAt(key);
      return npc ? { npc, name, index } : [];
    });
  const open = (): ReturnType<typeof all> => all().filter(({ npc, name }) => isDisguise({ name }, npc));

  async function mark(names: ReturnType<typeof all>): Promise<void> {
    state.told.set(WHOLE_CARD, { id: throwIfAnyFailed(await markOwnNames(names)).id });
  }

  function model(): DisguisesModel {
    const { rows, more } = state.rows.page(all());
    return {
      rows: rows.map(({ npc, name, index }) => ({
        index,
        name,
        who: personOnCard(keyOf(npc), {}, npc.name),
        hint: t("tell.noDisguise.hint", { name, truth: npc.name }),
        isOwn: !isDisguise({ name }, npc),
      })),
      more,
      isOpen: open().length > 0,
      undo: undoModel(undoTargetOfTelling(message, WHOLE_CARD), null),
    };
  }

  return new View({
    template,
    interaction: state.interaction,
    model,
    actions: {
      more: () => state.rows.more(),
      noDisguise: ({ value }) => mark(open().filter(({ index }) => index === Number(value))),
      noDisguises: () => mark(open()),
      undo: () => askAndUndo(undoTargetOfTelling(message, WHOLE_CARD)),
    },
  });
}
