// The GM's card under an attempt in an influence encounter. It has the DC ready, and one click applies it.
import template from "../../../templates/chat-cards/attempt.hbs";
import { getOrCompute } from "../../host/caches.ts";
import { signed, t } from "../../host/text.ts";
import type { Grade } from "../../rules/basics/grades.ts";
import { adjustmentsIn, easierLinesFor, LINE_TYPES, skillsFor, type Use, USES } from "../../rules/influence/profile.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import type { AttemptCard, Message } from "../../world/chat/card-data.ts";
import { profileOf } from "../../world/facts/profile.ts";
import { applyAttempt, type Discovery, editAttempt } from "../../world/influence/apply.ts";
import { attemptStatus, eventReplacedBy, isSecondAttempt, personOnAttempt } from "../../world/influence/cards.ts";
import {
  type AttemptChoices,
  judgeAttempt,
  type Judgement,
  judgedDiceOn,
  namesInProfile,
} from "../../world/influence/judge.ts";
import { encounterGuests, runningEncounter } from "../../world/room/encounter.ts";
import { nameAt, nameOf } from "../../world/visibility/names.ts";
import { askAndUndo, wholeChange } from "../changes/ask-undo.ts";
import { menuOptions, personEntries, type SelectOption, selectOptions } from "../fields/fields.ts";
import { View } from "../view/view.ts";
import { type DiscoveryModel, discoveryModel, type Falsehood, falsehoodFrom } from "./attempt-discovery.ts";
import { type AttemptResultModel, attemptResultModel, previewText, rollText } from "./attempt-result.ts";
import { cardStateOf } from "./card-state.ts";
import { type GradeButton, gradeButtons } from "./check-grades.ts";

/** What the GM has chosen on a card, and not yet applied. */
interface Choices extends AttemptChoices {
  /** The first of two facts. */
  picked: string[];
  falsehood: Falsehood;
}

const choicesByCard = new WeakMap<Message, Choices>();

interface FormModel {
  uses: { use: Use; text: string; isOn: boolean }[];
  /** The guest's skills, for a roll that does not say which it was. */
  skills: SelectOption[] | null;
  adjustments: { id: string; text: string; change: string; isOn: boolean }[];
  roll: string;
  dcNote: string | null;
  /** What a click will do. It is null while there is no grade. */
  preview: string | null;
  grades: GradeButton[];
  /** The grades are in view, since the dice give none. Otherwise they are folded. */
  needsGrade: boolean;
  discovery: DiscoveryModel | null;
  /** The text of the Apply button. It is null where picking a fact or a grade applies the attempt. */
  apply: string | null;
}

interface AttemptModel {
  caption: string;
  /** The guests to choose from, while that can still be changed. */
  guests: SelectOption[] | null;
  guest: { key: string; name: string } | null;
  notes: string[];
  form: FormModel | null;
  result: AttemptResultModel | null;
  isDeclined: boolean;
  canDecline: boolean;
}

export function createAttemptCard(message: Message, card: AttemptCard): View {
  const guest = (): Person | null => personOnAttempt(card.npc);
  const replaced = (): ReturnType<typeof eventReplacedBy> => {
    const npc = guest();
    return npc ? eventReplacedBy(message, card, npc) : undefined;
  };
  // A reroll starts from what the GM chose for the first roll.
  const choices = getOrCompute(choicesByCard, message, (): Choices => {
    const { use, adjustments } = replaced()?.attempt ?? {};
    return { use, adjustments, picked: [], falsehood: { type: "influence", text: "" } };
  });
  const judge = (npc: Person): Judgement => judgeAttempt(message, card, npc, choices);

  function discoveryFor(npc: Person, { use, grade }: Judgement): DiscoveryModel | null {
    return use === "discovery" && grade ? discoveryModel(npc, grade, choices, replaced()?.attempt?.change) : null;
  }

  function formModel(npc: Person, isSecond: boolean): FormModel {
    const judged = judge(npc);
    const { use, skill, dc, isListed, total, grade } = judged;
    const profile = profileOf(npc);
    const discovery = discoveryFor(npc, judged);
    const listed = [...new Set(USES.flatMap((each) => skillsFor(profile, each)).map((line) => line.skill))];
    const switches = [
      ...easierLinesFor(profile, use, namesInProfile(message, card)).map((line) => ({
        id: line.id,
        text: line.text || line.skill,
        change: rollText({ total: null, dc: line.dc ?? null }),
      })),
      ...adjustmentsIn(profile).map(({ id, text, change }) => ({ id, text, change: signed(change) })),
    ];
    const unlisted = dc === null ? t("influence.noDc") : t("influence.unlisted", { skill });
    return {
      uses: USES.map((each) => ({ use: each, text: t(`influence.use.${each}`), isOn: each === use })),
      skills:
        skill || listed.length === 0
          ? null
          : menuOptions(
              t("influence.whichSkill"),
              listed.map((name) => [name, name]),
            ),
      adjustments: switches.map((each) => ({ ...each, isOn: judged.adjustments.includes(each.id) })),
      roll: skill || total !== null ? rollText({ total, dc }) : "",
      dcNote: isListed || (!skill && dc !== null) ? null : unlisted,
      preview: grade && previewText(use, grade),
      grades: gradeButtons([choices.grade]),
      needsGrade: total === null || dc === null,
      discovery,
      apply: grade && !discovery ? t(isSecond ? "points.countAnyway" : "card.apply") : null,
    };
  }

  function model(): AttemptModel {
    const npc = guest();
    const status = attemptStatus(message, card);
    const earlier = replaced();
    const total = judgedDiceOn(message, card)?.total;
    const isRolledAgain = status === "applied" && total !== undefined && total !== (earlier?.attempt?.total ?? total);
    const isOpen = status === "waiting" || status === "undone" || isRolledAgain;
    const isSecond = isOpen && isSecondAttempt(message, card);
    const others = encounterGuests().map((each) => each.npc);
    const canChoose = isOpen && !earlier && others.some((other) => other !== npc);
    const running = runningEncounter();
    const notes = [
      status === "undone" && t("card.undone"),
      isOpen && earlier && t("influence.replaces"),
      isSecond && t("influence.second", { name: nameAt(card.roller) }),
      isOpen && running?.id !== card.encounter && t("influence.over"),
    ];
    const entries = personEntries([...new Set([...(npc ? [npc] : []), ...others])]);
    return {
      caption: t("influence.caption", { round: card.round }),
      guests: canChoose
        ? ((npc && selectOptions(entries, keyOf(npc))) ?? menuOptions(t("influence.whichGuest"), entries))
        : null,
      guest: npc && { key: keyOf(npc), name: nameOf(npc) },
      notes: notes.filter((note) => typeof note === "string"),
      form: npc && isOpen ? formModel(npc, isSecond) : null,
      result: npc && earlier && !isOpen && status === "applied" ? attemptResultModel(npc, earlier) : null,
      isDeclined: status === "declined",
      canDecline: status === "waiting",
    };
  }

  async function apply(picked?: Discovery): Promise<void> {
    await applyAttempt(message, choices, picked);
    Object.assign(choices, { grade: undefined, picked: [] });
  }

  return new View({
    template,
    interaction: cardStateOf(message).interaction,
    // A card that has been dealt with depends only on its guest. One that is open also says who else has acted.
    people: () => (attemptStatus(message, card) === "applied" ? [guest()] : null),
    model,
    actions: {
      guest: ({ value }) => editAttempt(message, { npc: value }),
      skill: ({ value }) => editAttempt(message, { skill: [value] }),
      use: ({ value }) => Object.assign(choices, { use: value, picked: [] }),
      adjust({ dataset: { field = "" }, checked }) {
        const others = (choices.adjustments ?? []).filter((id) => id !== field);
        Object.assign(choices, { adjustments: checked ? [...others, field] : others, picked: [] });
      },
      grade({ value }) {
        Object.assign(choices, { grade: value as Grade, picked: [] });
        const npc = guest();
        return npc && !discoveryFor(npc, judge(npc)) && apply();
      },
      apply: () => apply(),
      pick({ value }) {
        const npc = guest();
        const needed = npc && discoveryFor(npc, judge(npc))?.count;
        const { picked } = choices;
        choices.picked = picked.includes(value) ? picked.filter((id) => id !== value) : [...picked, value];
        return choices.picked.length === needed && apply({ lines: choices.picked });
      },
      falseType: ({ value }) => (choices.falsehood.type = LINE_TYPES.find((type) => type === value) ?? "bias"),
      falseText: ({ value }) => (choices.falsehood.text = value),
      tellFalsehood: () => apply({ falsehood: falsehoodFrom(choices.falsehood) }),
      decline: () => editAttempt(message, { declined: true }),
      reopen: () => editAttempt(message, { declined: undefined }),
      undo: ({ value }) => askAndUndo(wholeChange(value)),
    },
  });
}
