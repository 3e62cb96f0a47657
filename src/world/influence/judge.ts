// Works out what an attempt would do: its DC, its grade, and the facts that it could discover. Nothing here writes.
import { ruleSet } from "../../host/rule-set.ts";
import type { Grade } from "../../rules/basics/grades.ts";
import type { Dice } from "../../rules/engine/check.ts";
import {
  adjustmentsIn,
  type BaseDc,
  baseDcFor,
  easierLinesFor,
  skillsFor,
  suggestedUse,
  type Use,
} from "../../rules/influence/profile.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { canJudgeSystemRolls, recogniseSkill, systemSkills } from "../../systems/active.ts";
import { diceOf } from "../../systems/adapter.ts";
import type { AttemptCard, Message } from "../chat/card-data.ts";
import { tellingsOf } from "../facts/known.ts";
import { profileOf, type StoredLine, wordsOfLine } from "../facts/profile.ts";
import { party } from "../people/lists.ts";
import { guestFor } from "../room/encounter.ts";
import { withTranslations } from "../rule-sets/names.ts";
import { isSpokenOf } from "../visibility/spoken-of.ts";
import { viewerFor } from "../visibility/viewer.ts";

/** Gives the names of the skill that a message rolled. The system's word counts over what its sender stamped. */
export function skillNamesOn(message: Message, stamped: readonly string[] = []): readonly string[] {
  const key = recogniseSkill(message)?.key;
  const speaker = message.speakerActor;
  return (speaker && key !== undefined && systemSkills(speaker).find((skill) => skill.key === key)?.names) || stamped;
}

/** Gives every name under which a profile may list the skill of an attempt. */
export const namesInProfile = (message: Message, card: AttemptCard): string[] =>
  withTranslations(skillNamesOn(message, card.skill));

/** Gives the dice of an attempt, if the rule set can judge them. Otherwise the GM gives the grade. */
export function judgedDiceOn(message: Message, { ownDice }: AttemptCard): Dice | null {
  if (ownDice) return ruleSet().checks?.rollsUnder ? null : diceOf(message, 0, true);
  return canJudgeSystemRolls() ? recogniseSkill(message) : null;
}

/** What the GM has chosen on an attempt's card. Whatever is left out is as the card suggests. */
export interface AttemptChoices {
  use?: Use | undefined;
  /** The ids of the weaknesses and resistances that count, and of an easier line of the skill that does. */
  adjustments?: readonly string[] | undefined;
  /** A grade that the GM gives, whatever the dice say. */
  grade?: Grade | undefined;
}

export interface Judgement extends BaseDc {
  use: Use;
  skill: string;
  adjustments: string[];
  /** Null if there are no dice that the rule set can judge. */
  total: number | null;
  /** Null while the GM has yet to give one. */
  grade: Grade | null;
}

export function judgeAttempt(message: Message, card: AttemptCard, npc: Person, choices: AttemptChoices): Judgement {
  const profile = profileOf(npc);
  const names = namesInProfile(message, card);
  const use = choices.use ?? card.use ?? suggestedUse(profile, names);
  const { dc: usual, isListed } = baseDcFor(profile, use, names);
  const isTicked = ({ id }: StoredLine): boolean => choices.adjustments?.includes(id) ?? false;
  const easier = easierLinesFor(profile, use, names).filter(isTicked);
  const base = easier[0]?.dc ?? usual;
  const counted = adjustmentsIn(profile).filter(isTicked);
  const dc = base === null ? null : counted.reduce((sum, { change }) => sum + change, base);
  const dice = judgedDiceOn(message, card);
  const rolled = dice && dc !== null ? ruleSet().checks?.grade({ total: dice.total, kept: dice.kept, tn: dc }) : null;
  return {
    use,
    skill: names[0] ?? "",
    dc,
    isListed,
    adjustments: [...easier, ...counted].map(({ id }) => id),
    total: dice?.total ?? null,
    grade: choices.grade ?? rolled ?? null,
  };
}

/** Tells whether the whole party knows a line as it is written now, not counting what the change `apartFrom` told them. */
export function isKnownToParty(npc: Person, line: StoredLine, apartFrom?: string): boolean {
  const { text } = wordsOfLine(line);
  const tellings = tellingsOf(npc, line.id).filter((telling) => telling.id !== apartFrom && telling.text === text);
  const hasHeard = (character: Person): boolean =>
    tellings.some(
      ({ to, as }) =>
        to.includes(keyOf(character)) && isSpokenOf(viewerFor(character), keyOf(npc), as, guestFor(npc)?.as),
    );
  return tellings.length > 0 && party().every(hasHeard);
}

/**
 * Lists what an attempt that gives `count` facts could discover: that many of the easiest influence skills which are not
 * yet known, and then each such bias, resistance and weakness. `apartFrom` is the change that it replaces.
 */
export function discoverableLines(npc: Person, count: number, apartFrom?: string): StoredLine[] {
  const unknown = profileOf(npc).filter((line) => !line.isFalse && !isKnownToParty(npc, line, apartFrom));
  const traits = unknown.filter(({ type }) => type === "bias" || type === "resistance" || type === "weakness");
  return [...skillsFor(unknown, "influence").slice(0, count), ...traits];
}
