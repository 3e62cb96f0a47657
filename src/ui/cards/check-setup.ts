// The fields in which the GM says what a roll from a sheet was for, before applying it.
import { t } from "../../host/text.ts";
import type { Skill } from "../../rules/skills.ts";
import { recognise } from "../../systems/active.ts";
import type { Message, Request } from "../../world/checks/card.ts";
import { isNpc, keyOf, type Person } from "../../world/people/people.ts";
import { anyone, personOptions, whenChosen } from "../choose-person.ts";
import { goalEntries, type Option, options, skillEntries, typedNumber, withGoal } from "../fields.ts";
import type { Action } from "../view/control.ts";

export interface SetupModel {
  /** For a message with several rolls. */
  rolls: Option[] | null;
  rollers: Option[] | null;
  skills: Option[] | null;
  npcs: Option[];
  goals: Option[];
  abouts: Option[] | null;
  trust: boolean;
  tn: number | null;
  /** These cannot be guessed, so they are asked outside the fold. */
  asksNpc: boolean;
  asksRoller: boolean;
}

export function setupModel(message: Message, request: Request): SetupModel {
  const canAdd = (person: Person): boolean => isNpc(person) && !request.npcs.includes(keyOf(person));
  const plainRoll = !recognise(message);
  const rolls = message.rolls.map(({ formula, total }, index): [string, string] => [
    String(index),
    t("card.rollOption", { number: index + 1, total: total ?? "", formula }),
  ]);
  const several = rolls.length > 1 && message.isContentVisible;
  const asksRoller = several || !request.roller;
  return {
    rolls: several ? options(rolls, String(request.roll ?? 0)) : null,
    rollers: plainRoll || asksRoller ? personOptions(t("common.choose"), request.roller, anyone) : null,
    skills: plainRoll ? options(skillEntries(), request.skill) : null,
    npcs: personOptions(t(request.npcs.length > 0 ? "card.addNpc" : "card.chooseNpc"), null, canAdd),
    goals: options(goalEntries(), request.goal),
    abouts: request.goal === "other" ? null : personOptions(t("check.aboutRoller"), request.about, anyone),
    trust: request.trust,
    tn: request.tn,
    asksNpc: request.npcs.length === 0,
    asksRoller,
  };
}

export function setupActions(current: () => Request, edit: (fields: Partial<Request>) => void): Record<string, Action> {
  const keyOrNull = (person: Person | null): string | null => person && keyOf(person);
  return {
    roll: ({ value }) => edit({ roll: Number(value) }),
    skill: ({ value }) => edit({ skill: value as Skill }),
    goal: ({ value }) => edit(withGoal(value)),
    trust: ({ checked }) => edit({ trust: checked }),
    tn: (control) => edit({ tn: typedNumber(control) }),
    roller: (select) => whenChosen(select, anyone, (person) => edit({ roller: keyOrNull(person) })),
    about: (select) => whenChosen(select, anyone, (person) => edit({ about: keyOrNull(person) })),
    addNpc: (select) =>
      whenChosen(select, isNpc, (npc) => npc && edit({ npcs: [...new Set([...current().npcs, keyOf(npc)])] })),
    dropNpc: ({ value }) => edit({ npcs: current().npcs.filter((key) => key !== value) }),
  };
}
