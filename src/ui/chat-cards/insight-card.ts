// The card under a roll to tell what someone feels. Only the GM sees it, and one click gives the character the true
// degree or any false one, or reveals one of the NPC's hidden facts.
import template from "../../../templates/chat-cards/insight.hbs";
import { degreeName, t } from "../../host/text.ts";
import type { Degree } from "../../rules/basics/degrees.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { recogniseInsight } from "../../systems/active.ts";
import { type InsightRoll, type Message, writeCard } from "../../world/chat/card-data.ts";
import { useAsInsight } from "../../world/checks/clicks.ts";
import { aliasOnCard } from "../../world/checks/roller-alias.ts";
import { seenStanding } from "../../world/knowledge/beliefs.ts";
import { giveReading } from "../../world/knowledge/readings.ts";
import type { Alias } from "../../world/people/aliases.ts";
import { personAt } from "../../world/people/people.ts";
import { isNpc } from "../../world/people/roles.ts";
import { nameOf } from "../../world/visibility/names.ts";
import { scaleModel, type ScaleStepModel } from "../attitudes/degrees.ts";
import { dropReadingAction, type ReadingModel, readingModel } from "../attitudes/readings.ts";
import type { HiddenFactsModel } from "../facts/hidden-facts.ts";
import type { SelectOption } from "../fields/fields.ts";
import { anyone, handlePersonChoice, personOptions } from "../picker/person-select.ts";
import { View } from "../view/view.ts";
import { cardStateOf } from "./card-state.ts";
import { rollerFields } from "./check-setup.ts";
import { disguiseActions, type DisguiseModel, disguiseModel } from "./disguise.ts";
import type { OfferModel } from "./offer.ts";
import { promiseActions, type PromisedModel, promisedModel } from "./promising.ts";
import { seeingThroughActions, seeingThroughModel } from "./seeing-through.ts";

interface InsightModel {
  disguise: DisguiseModel;
  /** The choice of roller, for a roll that does not say whose it is. */
  rollers: SelectOption[] | null;
  npcs: SelectOption[];
  subjects: SelectOption[];
  /** The buttons that tell the character a degree. It is null until a roller and an NPC are chosen. */
  tell: { truth: string; hint: string; scale: ScaleStepModel[]; reading: ReadingModel | null } | null;
  facts: HiddenFactsModel | null;
  seesThrough: OfferModel | null;
  promised: PromisedModel[];
  /** Whether the GM marked this roll as a reading by hand, and so can take that back. */
  canDrop: boolean;
}

const isCharacter = (person: Person): boolean => !isNpc(person);

export function createInsightCard(message: Message, roll: InsightRoll): View {
  const { interaction, edits, hiddenFacts } = cardStateOf(message);
  const asEdited = (): InsightRoll => {
    const { roller, alias, tokenName } = { ...roll, ...edits };
    return { ...roll, roller, alias, tokenName };
  };
  const roller = (): Person | null => personAt(asEdited().roller ?? "");
  const alias = (): Alias | null => aliasOnCard(asEdited());
  const npc = (): Person | null => personAt((edits.npcs ?? roll.npcs)[0] ?? "");
  const subject = (): Person | Alias | null => personAt(edits.about ?? "") ?? alias() ?? roller();
  const keyOrNull = (person: Person | null): string | null => person && keyOf(person);

  function requireChosen(): [character: Person, npc: Person, subject: Person | Alias] {
    const character = roller();
    const target = npc();
    const toward = subject();
    if (!character || !target || !toward) throw new Refusal(target ? "noCharacter" : "noNpc");
    return [character, target, toward];
  }

  const chosenNpc = (): Person => requireChosen()[1];

  function countFor(worn: Alias | null): Promise<void> {
    edits.alias = worn?.key;
    return writeCard(message, { insight: asEdited() });
  }

  function tellModel(): InsightModel["tell"] {
    const [character, target, toward] = requireChosen();
    const towardKey = "of" in toward ? toward.key : keyOf(toward);
    const truth = seenStanding(target, towardKey)?.degree;
    if (!truth) return null;
    const values = { name: nameOf(character), degree: degreeName(truth) };
    return {
      truth: t("reading.truthIs", values),
      hint: t("reading.truthHint", values),
      scale: scaleModel(truth).map((step) => ({
        ...step,
        checked: false,
        title: t("reading.tellAs", { ...values, degree: step.name }),
      })),
      reading: readingModel(character, target, towardKey),
    };
  }

  function model(): InsightModel {
    const character = roller();
    const holder = npc();
    return {
      disguise: disguiseModel(message, asEdited()),
      rollers: personAt(roll.roller ?? "") ? null : personOptions(t("check.roller"), keyOrNull(roller()), isCharacter),
      npcs: personOptions(t("reading.chooseNpc"), keyOrNull(npc()), isNpc),
      subjects: personOptions(t("reading.towardRoller"), edits.about ?? null, (person) => person !== npc()),
      tell: character && holder && tellModel(),
      facts: character && holder && isCharacter(character) ? hiddenFacts.model({ holder, character }) : null,
      seesThrough: seeingThroughModel(message, holder, alias()),
      promised: promisedModel(message),
      canDrop: !recogniseInsight(message),
    };
  }

  const view: View = new View({
    template,
    interaction,
    people: () => [npc(), roller()],
    model,
    actions: {
      roller: (select) =>
        handlePersonChoice(select, isCharacter, (person) => Object.assign(edits, rollerFields(person))),
      npc: (select) => handlePersonChoice(select, isNpc, (person) => (edits.npcs = person ? [keyOf(person)] : [])),
      subject: (select) => handlePersonChoice(select, anyone, (person) => (edits.about = keyOrNull(person))),
      tell({ value }) {
        const [character, target, toward] = requireChosen();
        return giveReading(character, target, {
          subject: toward,
          degree: (value as Degree) || undefined,
          as: roll.as[keyOf(target)],
        });
      },
      ...hiddenFacts.actions(
        () => view,
        () => ({ holder: chosenNpc(), character: roller() }),
      ),
      ...seeingThroughActions(message, chosenNpc, alias),
      ...disguiseActions(message, asEdited, countFor),
      ...promiseActions(message, () => ({ holder: chosenNpc(), roll: asEdited() })),
      dropReading: dropReadingAction(chosenNpc),
      drop: () => useAsInsight(message, false),
    },
  });
  return view;
}
