// The editor's controls for what players know: telling a character how the NPC feels, and unmasking the NPC.
import { degreeName, shortListText, t } from "../../host/text.ts";
import type { Degree } from "../../rules/basics/degrees.ts";
import { throwIfAnyFailed } from "../../store/commit/bulk.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { isOnePerson, type Toward } from "../../world/attitudes/toward.ts";
import { masksMet, unmask } from "../../world/knowledge/masks.ts";
import { giveReading } from "../../world/knowledge/readings.ts";
import { aliasAt, keyBehind } from "../../world/people/aliases.ts";
import { party } from "../../world/people/lists.ts";
import { personAt, requirePersonAt } from "../../world/people/people.ts";
import { isDisguise } from "../../world/visibility/appearance.ts";
import { nameOf } from "../../world/visibility/names.ts";
import { withFallbackName } from "../../world/visibility/visibility.ts";
import { dropReadingAction, type ReadingModel, readingModel } from "../attitudes/readings.ts";
import { degreeEntries, type SelectOption, selectOptions } from "../fields/fields.ts";
import type { ViewAction } from "../view/control.ts";
import type { EditorState } from "./state.ts";

export interface PlayerKnowledgeModel {
  /** What tells the true degree to the subject. It is null if the subject is not in the party. */
  truth: { value: string; label: string } | null;
  /**
   * What each character can be told, with the subject first. An option's value is the character's key, followed for a
   * false reading by a space and the degree.
   */
  listeners: { label: string; options: SelectOption[] }[];
  readings: ReadingModel[];
}

/** Builds the controls, or returns null if there is no party to tell or no single relation in the world to tell of. */
export function playerKnowledgeModel(npc: Person, toward: Toward, truth: Degree): PlayerKnowledgeModel | null {
  if (party().length === 0 || npc.pack || !isOnePerson(toward) || !personAt(keyBehind(toward))) return null;
  const subject = party().find((character) => keyOf(character) === keyBehind(toward));
  const degree = degreeName(truth);
  const falseDegrees = degreeEntries().filter(([step]) => step !== truth);
  const choicesFor = (key: string): SelectOption[] =>
    selectOptions(
      [
        [key, t("reading.truth", { degree })],
        ...falseDegrees.map(([step, name]) => [`${key} ${step}`, t("traits.shownFalse", { degree: name })] as const),
      ],
      null,
    );
  return {
    truth: subject ? { value: keyOf(subject), label: t("reading.truthHint", { name: nameOf(subject), degree }) } : null,
    listeners: [...new Set([...(subject ? [subject] : []), ...party()])].map((character) => ({
      label: t("reading.tellWhom", { name: nameOf(character) }),
      options: choicesFor(keyOf(character)),
    })),
    readings: party().flatMap((character) => readingModel(character, npc, toward) ?? []),
  };
}

/** Names the disguises that the party knows an NPC under, or returns null if there are none. */
export function maskText(npc: Person): string | null {
  const masks = masksMet(keyOf(npc)).filter(({ known }) => isDisguise(known, npc));
  return masks.length > 0
    ? t("known.as", { name: shortListText(masks.map(({ known }) => withFallbackName(known).name)) })
    : null;
}

export function playerKnowledgeActions(npc: Person, state: EditorState): Record<string, ViewAction> {
  return {
    async tell({ value }) {
      const [listener = "", degree] = value.split(" ");
      const subject = aliasAt(state.toward) ?? requirePersonAt(state.toward);
      const telling = { subject, degree: degree as Degree | undefined };
      await giveReading(requirePersonAt(listener), npc, telling);
    },
    async dropReading(control, event) {
      await dropReadingAction(() => npc)(control, event);
    },
    unmask: async () => throwIfAnyFailed(await unmask(npc)),
  };
}
