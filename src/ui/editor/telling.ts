// The editor's line for what players know: giving a reading, and taking a mask off.
import { someOf, t } from "../../host/text.ts";
import type { Degree } from "../../rules/degrees.ts";
import { Refusal } from "../../rules/refusal.ts";
import { requireWhole } from "../../world/changes/bulk.ts";
import { isOnePerson } from "../../world/changes/toward.ts";
import { isDisguise } from "../../world/knowledge/appearance.ts";
import { named, nameOf } from "../../world/knowledge/clearance.ts";
import { masksMet, unmask } from "../../world/knowledge/masks.ts";
import { giveReading } from "../../world/knowledge/readings.ts";
import { keyOf, party, type Person, personAt, requirePerson } from "../../world/people/people.ts";
import { commands, degreeEntries, type Option, options, personEntries } from "../fields.ts";
import { dropReadingOf, type ReadingModel, readingModel } from "../readings.ts";
import type { Action } from "../view/control.ts";
import type { EditorState } from "./state.ts";

export interface TellingModel {
  listeners: Option[];
  truth: string;
  falsehoods: Option[];
  readings: ReadingModel[];
}

const listenerIn = ({ listener, toward }: EditorState): Person | undefined =>
  party().find((each) => keyOf(each) === (listener ?? toward)) ?? party()[0];

export function tellingModel(state: EditorState, truth: Degree): TellingModel | null {
  const { npc, toward } = state;
  const listener = listenerIn(state);
  if (!listener || npc.pack || !isOnePerson(toward) || !personAt(toward)) return null;
  return {
    listeners: options(personEntries(party()), keyOf(listener)),
    truth: t("reading.truthHint", { name: nameOf(listener), degree: t(`degree.${truth}`) }),
    falsehoods: commands(
      t("reading.falsehood"),
      degreeEntries().filter(([degree]) => degree !== truth),
    ),
    readings: party().flatMap((character) => readingModel(character, npc, toward) ?? []),
  };
}

/** An unlinked token's name is usually its own, on a stock actor, and so no mask worth a line here. */
export function maskText(npc: Person): string | null {
  const masks = npc.isToken ? [] : masksMet(keyOf(npc)).filter(({ known }) => isDisguise(known, npc));
  return masks.length > 0 ? t("known.as", { name: someOf(masks.map(({ known }) => named(known).name)) }) : null;
}

export function tellingActions(state: EditorState): Record<string, Action> {
  const { npc } = state;
  return {
    listener: ({ value }) => (state.listener = value),
    async tell({ value }) {
      const listener = listenerIn(state);
      if (!listener) throw new Refusal("noCharacter");
      await giveReading(listener, npc, {
        subject: requirePerson(state.toward),
        degree: (value as Degree) || undefined,
      });
    },
    dropReading: async (...given) => void (await dropReadingOf(() => npc)(...given)),
    unmask: async () => requireWhole(await unmask(npc)),
  };
}
