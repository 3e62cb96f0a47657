// A check's card, or the strip on a system's own card: the outcome, and for the GM the controls.
import template from "../../../templates/check-card.hbs";
import { signed, t } from "../../host/text.ts";
import type { Goal, Skill } from "../../rules/check.ts";
import type { Degree } from "../../rules/degrees.ts";
import type { Command } from "../../rules/reduce.ts";
import { recognise } from "../../systems/active.ts";
import { bonusIn } from "../../systems/adapter.ts";
import { applyByClick, backfire, failOutright, undoByClick } from "../../world/card-clicks.ts";
import { undoChange } from "../../world/bulk.ts";
import { asPlayersRequest, diceOn, isEdited, type Message, type Request } from "../../world/card.ts";
import { commit } from "../../world/commit.ts";
import { isNpc, keyOf, nameAt, type Person, personAt } from "../../world/people.ts";
import { anyone, goalEntries, npcAt, numberIn, options, personChosen, personOptions, skillEntries } from "../fields.ts";
import { type Action, type Control, dataAt, View } from "../view.ts";
import { npcResult } from "./check-model.ts";

function editorModel(message: Message, request: Request): object {
  const canAdd = (person: Person): boolean => isNpc(person) && !request.npcs.includes(keyOf(person));
  const plainRoll = !recognise(message);
  return {
    skills: plainRoll && options(skillEntries(), request.skill),
    rollers: (plainRoll || !request.roller) && personOptions(t("common.choose"), request.roller, anyone),
    npcs: personOptions(t("card.addNpc"), null, canAdd),
    goals: options(goalEntries(), request.goal),
    abouts: request.goal !== "other" && personOptions(t("check.aboutRoller"), request.about, anyone),
    trust: request.trust,
    tn: request.tn,
  };
}

function cardModel(message: Message, request: Request): object {
  const gm = game.user.isGM;
  const results = request.npcs.map((key) => npcResult(message, request, key));
  const shown = gm
    ? results
    : results.filter(({ verdict, shift, status }) => verdict || shift || status || request.dice === "own");
  const dice = request.dice === "own" && message.isContentVisible && diceOn(message);
  const goal = {
    roller: nameAt(request.roller ?? ""),
    skill: t(`skill.${request.skill}`),
    about: nameAt(request.about ?? ""),
  };
  const editing = gm && request.dice === "sheet" && !results.some(({ applied }) => applied);
  return {
    visible: gm || shown.length > 0,
    strip: request.dice !== "own",
    heading: t(
      request.about && request.about !== request.roller && request.goal !== "other"
        ? `card.${request.goal}About`
        : `card.${request.goal}`,
      goal,
    ),
    dice: dice && { faces: dice.faces, bonus: bonusIn(dice) !== 0 && signed(bonusIn(dice)), total: String(dice.total) },
    edited: gm && isEdited(message),
    results: shown,
    editor: editing && editorModel(message, request),
    canApply: gm && results.some(({ applied, gone }) => !applied && !gone),
    canUndo: results.some(({ canUndo }) => canUndo),
  };
}

export function createCheckCard(message: Message, stored: Request): View {
  /** The request as the GM is editing it. It is written on the card when they apply it. */
  let request = message.author?.isGM ? stored : asPlayersRequest(stored);
  const edit = (fields: Partial<Request>): void => void (request = { ...request, ...fields });
  const keyChosen = async (select: Control, fits: (person: Person) => boolean = anyone): Promise<string | null> => {
    const person = await personChosen(select, fits);
    return person && keyOf(person);
  };
  const followUp =
    (make: (roller: string, value: string) => Command): Action =>
    (control) =>
      commit(npcAt(control), [make(request.roller ?? "", control.value)]);

  return new View({
    template,
    people: () => request.npcs.map(personAt),
    model: () => cardModel(message, request),
    actions: {
      skill: ({ value }) => edit({ skill: value as Skill }),
      goal: ({ value }) => edit({ goal: value as Goal, ...(value === "other" && { about: null }) }),
      trust: ({ checked }) => edit({ trust: checked }),
      tn: (control) => edit({ tn: numberIn(control, "tn") }),
      roller: async (select) => edit({ roller: await keyChosen(select) }),
      about: async (select) => edit({ about: await keyChosen(select) }),
      async addNpc(select) {
        const key = await keyChosen(select, isNpc);
        if (key) edit({ npcs: [...new Set([...request.npcs, key])] });
      },
      dropNpc: (control) => edit({ npcs: request.npcs.filter((key) => key !== dataAt(control, "npc")) }),
      apply: () => applyByClick(message, request),
      undo: () => undoByClick(message),
      backfire: (control) => backfire(message, dataAt(control, "npc")),
      undoBackfire: (control) => undoChange(npcAt(control), control.value),
      failOutright: (control) => failOutright(message, dataAt(control, "npc")),
      keep: followUp((roller, degree) => ({ type: "set", subject: request.about ?? roller, degree: degree as Degree })),
      outOfSight: followUp((subject) => ({ type: "outOfSight", subject })),
      revealLie: followUp((subject, lie) => ({ type: "revealLie", subject, lie })),
    },
  });
}
