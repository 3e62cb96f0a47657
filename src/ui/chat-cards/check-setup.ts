// The fields in which the GM says what a roll from a sheet was for, before applying it.
import { t } from "../../host/text.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import type { CheckRequest, Message } from "../../world/chat/card-data.ts";
import { isUnknownRoll } from "../../world/checks/outgoing.ts";
import { aliasStamp, diceOn, isGradedBySystem } from "../../world/checks/request.ts";
import { personAt } from "../../world/people/people.ts";
import { isNpc } from "../../world/people/roles.ts";
import { checkChoices, withGoal, withSkill } from "../checks/choices.ts";
import { type SelectOption, selectOptions, typedNumber } from "../fields/fields.ts";
import { anyone, handlePersonChoice, personOptions } from "../picker/person-select.ts";
import type { ViewAction } from "../view/control.ts";

export interface SetupModel {
  /** The choice of roll, for a message with several. */
  rolls: SelectOption[] | null;
  rollers: SelectOption[] | null;
  skills: SelectOption[] | null;
  npcs: SelectOption[];
  goals: SelectOption[] | null;
  abouts: SelectOption[] | null;
  trust: { on: boolean } | null;
  /**
   * The field for the target number. It is null where the card already has one outside the fold, where the system
   * has graded the roll, and where there is no roll.
   */
  tnField: { tn: number | null } | null;
  /** Whether the NPC, or the roller, could not be guessed. Each is then asked for outside the fold. */
  asksNpc: boolean;
  asksRoller: boolean;
}

export function setupModel(message: Message, request: CheckRequest, asksTn: boolean): SetupModel {
  const { skills, goals, canBeAbout, canAskTrust } = checkChoices(request);
  const dice = diceOn(message, request);
  const isGraded = (npc: Person | null): boolean => npc !== null && isGradedBySystem(npc, request, dice);
  const canAdd = (person: Person): boolean => isNpc(person) && !request.npcs.includes(keyOf(person));
  const isUnknown = isUnknownRoll(message);
  const rolls = message.rolls.map(({ formula, total }, index): [string, string] => [
    String(index),
    t("card.rollOption", { number: index + 1, total: total ?? "", formula }),
  ]);
  const hasSeveralRolls = rolls.length > 1 && message.isContentVisible;
  const asksRoller = hasSeveralRolls || !request.roller;
  const areAllGraded = request.npcs.length > 0 && request.npcs.map(personAt).every(isGraded);
  return {
    rolls: hasSeveralRolls ? selectOptions(rolls, String(request.roll ?? 0)) : null,
    rollers: isUnknown || asksRoller ? personOptions(t("card.chooseRoller"), request.roller, anyone) : null,
    skills: isUnknown ? skills : null,
    npcs: personOptions(t(request.npcs.length > 0 ? "card.addNpc" : "card.chooseNpc"), null, canAdd),
    goals: goals.length > 1 ? goals : null,
    abouts: canBeAbout ? personOptions(t("check.aboutRoller"), request.about, anyone) : null,
    trust: canAskTrust ? { on: request.trust } : null,
    tnField: asksTn || areAllGraded || !dice ? null : { tn: request.tn },
    asksNpc: request.npcs.length === 0,
    asksRoller,
  };
}

/** Makes the edit by which the GM says whose roll it is. The roll is under whatever name they go by now. */
export const rollerFields = (roller: Person | null): Partial<CheckRequest> => ({
  roller: roller && keyOf(roller),
  alias: undefined,
  tokenName: undefined,
  ...aliasStamp(roller),
});

export function setupActions(
  current: () => CheckRequest,
  edit: (fields: Partial<CheckRequest>) => void,
): Record<string, ViewAction> {
  const keyOrNull = (person: Person | null): string | null => person && keyOf(person);
  return {
    roll: ({ value }) => edit({ roll: Number(value) }),
    skill: ({ value }) => edit(withSkill(value, current())),
    goal: ({ value }) => edit(withGoal(value)),
    trust: ({ checked }) => edit({ trust: checked }),
    tn: (control) => edit({ tn: typedNumber(control) }),
    roller: (select) => handlePersonChoice(select, anyone, (person) => edit(rollerFields(person))),
    about: (select) => handlePersonChoice(select, anyone, (person) => edit({ about: keyOrNull(person) })),
    addNpc: (select) =>
      handlePersonChoice(select, isNpc, (npc) => npc && edit({ npcs: [...new Set([...current().npcs, keyOf(npc)])] })),
    dropNpc: ({ value }) => edit({ npcs: current().npcs.filter((key) => key !== value) }),
  };
}
