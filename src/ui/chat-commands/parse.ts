// The grammar of the chat commands. It turns text in one language into fields, and looks nothing up in the world.
import { type Degree, DEGREES } from "../../rules/basics/degrees.ts";
import { Refusal, unlessRefused } from "../../rules/basics/refusal.ts";
import { type Goal, GOALS, type Skill, SKILLS } from "../../rules/basics/skills.ts";
import { AFFINITY_COMMAND_VERBS } from "../../words/command-words.ts";
import { ENGLISH, type Keyword, type Vocabulary, type WordKey } from "../../words/vocabulary.ts";
import { leadingName } from "./leading-name.ts";

interface Word {
  text: string;
  /** The word in lower case, or "" if it was quoted and so can only be a name. */
  bare: string;
}

/** Matches text in double quotes, text in single quotes, or a run of anything but spaces. */
const WORD = /["“„«]([^"“”»]*)["“”»]|['‘](.+?)['’](?=[\s,]|$)|\S+/gu;

/** No keyword has more words than this. */
const KEYWORD_WORDS = 4;

/** Joins the words of each keyword that has several, such as "acerca de", so that it is read as one. */
function withKeywordsJoined(words: readonly Word[], vocabulary: Vocabulary): Word[] {
  const joined: Word[] = [];
  for (let index = 0; index < words.length; index++) {
    const runs = words.slice(index, index + KEYWORD_WORDS).map((_, last, run) => run.slice(0, last + 1));
    const bareOf = (run: Word[]): string => run.map(({ bare }) => bare).join(" ");
    const isKeyword = (run: Word[]): boolean => run.every(({ bare }) => bare) && vocabulary.isKeyword(bareOf(run));
    const run = runs.findLast((each) => each.length === 1 || isKeyword(each)) ?? [];
    joined.push({ text: run.map(({ text }) => text).join(" "), bare: bareOf(run) });
    index += run.length - 1;
  }
  return joined;
}

function wordsOf(line: string, vocabulary: Vocabulary): Word[] {
  const words = [...line.matchAll(WORD)].flatMap(([whole, double, single]): Word[] => {
    const quoted = double ?? single;
    if (quoted !== undefined) return [{ text: quoted, bare: "" }];
    // "diplomacy+3" is two words, but "Unit-7" is a name.
    const parts = whole.split(/(?<=\S)(?=\+\d)/).flatMap((part) => {
      const [, word = "", number = ""] = /^(\p{L}+)([-−–]\d+)$/u.exec(part) ?? [];
      return keywordAmong([...SKILLS, ...GOALS], word, vocabulary) ? [word, number] : [part];
    });
    return parts.map((text) => ({
      text,
      bare: text
        .toLowerCase()
        .replace(/[−–]/, "-")
        .replace(/[.,:;]+$/, ""),
    }));
  });
  // "+ 3" is one word, and a stray comma is none.
  return withKeywordsJoined(words, vocabulary).flatMap((word, index, all) => {
    const before = all[index - 1];
    const after = all[index + 1];
    if (/^[+-]$/.test(word.bare) && /^\d+$/.test(after?.bare ?? ""))
      return { text: word.text + after?.text, bare: word.bare + after?.bare };
    if (/^[+-]$/.test(before?.bare ?? "") && /^\d+$/.test(word.bare)) return [];
    return /^[.,:;]+$/.test(word.text) ? [] : word;
  });
}

/** Finds which of some keywords a word is. */
const keywordAmong = <Name extends Keyword>(
  names: readonly Name[],
  word: string,
  vocabulary: Vocabulary,
): Name | undefined => names.find((name) => vocabulary.has(`keyword.${name}`, word));

const isNumber = (word: string): boolean => /^[+-]?\d+([.,]\d+)?$/.test(word);
const numberOf = (word: string): number => Number(word.replace(",", "."));

interface Grammar<T> {
  /** The keywords that introduce a name, such as "toward", each with the field that the name goes in. */
  names: [WordKey, keyof T][];
  /** The field for a name that no keyword introduces. */
  bareName?: keyof T;
  /**
   * Gives the fields that a word sets, by itself or with the next word, and whether it used the next. It gives null for
   * a word that means nothing. `inName` says that the word follows part of a name.
   */
  read(word: string, next: string, inName: boolean): [Partial<T>, usedNext?: boolean] | null;
}

/** Reads a line word by word. A name runs on until the next word that has a meaning, and no field may be set twice. */
function parse<T extends object>(line: string, vocabulary: Vocabulary, grammar: Grammar<T>): Partial<T> {
  const words = wordsOf(line, vocabulary);
  const result: Partial<Record<keyof T, unknown>> = {};
  const refuse = (word: string): never => {
    throw new Refusal("badCommand", { word });
  };
  /** The field whose name is being read. */
  let openName: keyof T | undefined;

  for (let index = 0; index < words.length; index++) {
    const { text, bare } = words[index] as Word;
    const nameField = grammar.names.find(([key]) => vocabulary.has(key, bare))?.[1];
    const meaning = grammar.read(bare, words[index + 1]?.bare ?? "", openName !== undefined);
    if (nameField) {
      index++;
      const first = words[index];
      if (!first?.text.trim() || nameField in result) refuse(text);
      openName = nameField;
      result[openName] = first?.text;
    } else if (meaning) {
      const [fields, usedNext] = meaning;
      if (Object.keys(fields).some((field) => field in result)) refuse(text);
      Object.assign(result, fields);
      if (usedNext) index++;
      openName = undefined;
    } else if (openName) {
      result[openName] = `${result[openName]} ${text}`;
    } else if (grammar.bareName && !(grammar.bareName in result) && text.trim()) {
      openName = grammar.bareName;
      result[openName] = text;
    } else {
      refuse(text);
    }
  }
  for (const [field, value] of Object.entries(result)) {
    if (typeof value === "string") result[field as keyof T] = value.replace(/[,;]$/, "");
  }
  return result as Partial<T>;
}

/** Whether a word is a number to add. Inside a name it needs its sign, so that "Guard 2" is a name. */
const isModifier = (word: string, inName: boolean): boolean => isNumber(word) && (!inName || /^[+-]/.test(word));

export interface SocialCommand {
  skill: Skill;
  goal: Goal;
  /** The rule set's action, if one was named. */
  action: string;
  bonus: number;
  trust: boolean;
  tn: number;
  favour: number;
  vs: string;
  about: string;
}

/**
 * What one of the rule set's names stands for: a skill, or an action with the skill and the goal that it has unless the
 * command gives others.
 */
export type SocialName = Pick<SocialCommand, "skill"> & Partial<Pick<SocialCommand, "goal" | "action">>;

export function parseSocialCommand(
  line: string,
  names: ReadonlyMap<string, SocialName> = new Map(),
  vocabulary = ENGLISH,
): Partial<SocialCommand> {
  // The line may start with an action and a skill, in either order.
  const [first, after] = leadingName(line, names);
  const isOtherKind = ({ action }: SocialName): boolean => Boolean(action) !== Boolean(first?.action);
  const [second, rest] = leadingName(after, new Map([...names].filter(([, name]) => isOtherKind(name))));
  const [action, skill] = first?.action ? [first, second] : [second, first];
  const parsed = parseSocialWords(rest, vocabulary);
  if (skill && parsed.skill) throw new Refusal("badCommand", { word: parsed.skill });
  return { ...action, ...skill, ...parsed };
}

const parseSocialWords = (line: string, vocabulary: Vocabulary): Partial<SocialCommand> =>
  parse<SocialCommand>(line, vocabulary, {
    names: [
      ["keyword.vs", "vs"],
      ["keyword.about", "about"],
    ],
    read(word, next, inName) {
      const is = (key: WordKey): boolean => vocabulary.has(key, word);
      const skill = keywordAmong(SKILLS, word, vocabulary);
      const goal = keywordAmong(GOALS, word, vocabulary);
      if (skill) return [{ skill }];
      if (goal) return [{ goal }];
      if (is("keyword.trust")) return [{ trust: true }];
      if (is("keyword.tn") && isNumber(next)) return [{ tn: numberOf(next) }, true];
      if (is("keyword.favour") && isNumber(next)) return [{ favour: numberOf(next) }, true];
      if (is("keyword.slight") && isNumber(next)) return [{ favour: -numberOf(next) }, true];
      if (is("keyword.advantage") && !inName) return [{ favour: 1 }];
      if (is("keyword.disadvantage") && !inName) return [{ favour: -1 }];
      return isModifier(word, inName) ? [{ bonus: numberOf(word) }] : null;
    },
  });

/** The words after "toward" that stand for more than one person. */
const GROUPS = { party: "whom.party", default: "whom.anyoneElse" } as const;

interface Subject {
  /** The name that follows "toward". */
  toward: string;
  /** Set in place of `toward`, for the whole party or for the NPC's default. */
  group: keyof typeof GROUPS;
}

/** Reads "toward the party" as a group. In quotes, the same words are someone's name. */
function withGroup<T extends Partial<Subject>>(parsed: T, line: string, vocabulary: Vocabulary): T {
  const { toward = "", ...rest } = parsed;
  const isQuoted = wordsOf(line, vocabulary).some(({ text, bare }) => !bare && text === toward);
  const [group] = Object.entries(GROUPS).find(([, key]) => vocabulary.has(key, toward.replace(/\.$/, ""))) ?? [];
  return group && !isQuoted ? ({ ...rest, group } as T) : parsed;
}

export interface ChemistryCommand extends Subject {
  name: string;
  dice: number;
}

export const parseChemistryCommand = (line: string, vocabulary = ENGLISH): Partial<ChemistryCommand> =>
  withGroup(
    parse<ChemistryCommand>(line, vocabulary, {
      names: [["keyword.toward", "toward"]],
      bareName: "name",
      read: (word, _next, inName) => (isModifier(word, inName) ? [{ dice: numberOf(word) }] : null),
    }),
    line,
    vocabulary,
  );

export interface AffinityCommand extends Subject {
  verb: (typeof AFFINITY_COMMAND_VERBS)[number] | Degree | "shift";
  /** A modifier for a roll, in place of the subject's reaction modifier. */
  modifier: number;
  steps: number;
  reason: string;
  temporary: boolean;
  /** How long to wait. */
  minutes: number;
  name: string;
}

/** Splits off the reason, which is everything after an unquoted "because", whatever words it holds. */
function splitReason(line: string, vocabulary: Vocabulary): [command: string, reason?: string] {
  for (const { 0: word, index } of line.matchAll(WORD)) {
    const reason = vocabulary
      .after("keyword.because", line.slice(index))
      ?.replace(/^[.,:;…]+/, "")
      .trim();
    if (reason === "") throw new Refusal("badCommand", { word });
    if (reason) return [line.slice(0, index).replace(/\s[-–—]\s+$/, ""), reason];
  }
  return [line];
}

/** Reads a shift such as "-2", or one of the rule set's names for a step, from the start of some text. */
function leadingVerb(command: string, steps: ReadonlyMap<string, Degree>): [Partial<AffinityCommand>, rest: string] {
  const [, sign, count, rest = ""] = /^\s*([-+−–])\s*(\d+(?:[.,]\d+)?)[,:]?(?:\s(.*)|$)/s.exec(command) ?? [];
  if (count !== undefined) return [{ verb: "shift", steps: (sign === "+" ? 1 : -1) * numberOf(count) }, rest];
  const [step, after] = leadingName(command, steps);
  return [step ? { verb: step } : {}, after];
}

function parseVerbFirst(
  command: string,
  steps: ReadonlyMap<string, Degree>,
  vocabulary: Vocabulary,
): Partial<AffinityCommand> {
  const [leading, rest] = leadingVerb(command, steps);
  const parsed = parseAffinityWords(rest, vocabulary);
  if (leading.verb && parsed.verb) throw new Refusal("badCommand", { word: parsed.verb });
  return { ...parsed, ...leading };
}

/** Lists where each word of a line starts. "Marta+1" is two words, and text in quotes is one. */
const wordStartsIn = (line: string): number[] =>
  [...line.matchAll(WORD)].flatMap(({ 0: word, 1: double, 2: single, index }) => {
    const plus = (double ?? single) === undefined ? word.search(/(?<=\S)\+\d/) : -1;
    return plus < 0 ? [index] : [index, index + plus];
  });

/**
 * Moves a verb that follows a name to the front, so that "Marta +1" becomes "+1 Marta". It returns null if no name ends
 * in a verb.
 */
function withVerbFirst(command: string, steps: ReadonlyMap<string, Degree>, vocabulary: Vocabulary): string | null {
  for (const start of wordStartsIn(command).slice(1)) {
    const text = command.slice(start);
    const [roll = "", word = ""] = /^(\p{L}+)(?:\s*[-+−–]\s*\d+)?(?=\s|$)/u.exec(text) ?? [];
    const after = vocabulary.has("keyword.roll", word) ? text.slice(roll.length) : leadingVerb(text, steps)[1];
    if (after === text) continue;
    const [next] = wordsOf(after, vocabulary);
    if (next && !keywordAmong(["toward", "temporary"], next.bare, vocabulary)) continue;
    return `${text.slice(0, text.length - after.length)} ${command.slice(0, start)} ${after}`;
  }
  return null;
}

/** Drops the "is" of a command that is written as a sentence, such as "Marta is friendly". */
function withoutIs({ name, ...parsed }: Partial<AffinityCommand>, vocabulary: Vocabulary): Partial<AffinityCommand> {
  const [, before, last = ""] = /^(.+) (\S+)$/s.exec(name ?? "") ?? [];
  return { ...parsed, ...(name && { name: parsed.verb && vocabulary.has("keyword.is", last) ? before : name }) };
}

/**
 * Parses what follows /affinity. `steps` are the names for degrees, other than their ids. The verb may come
 * before the name or after it. `isName` tells whether some words are somebody's whole name, so that someone who is
 * called "Guard -2" is not taken for a guard who is to move two steps.
 */
export function parseAffinityCommand(
  line: string,
  steps: ReadonlyMap<string, Degree> = new Map(),
  isName: (words: string) => boolean = () => false,
  vocabulary = ENGLISH,
): Partial<AffinityCommand> {
  const [command, reason] = splitReason(line, vocabulary);
  if (wordsOf(command, ENGLISH).length > 1 && isName(command))
    return { name: command.trim(), ...(reason && { reason }) };
  const tryToParse = (text: string | null): Partial<AffinityCommand> | null =>
    unlessRefused(
      () => (text === null ? null : parseVerbFirst(text, steps, vocabulary)),
      () => null,
    );
  const asTyped = tryToParse(command);
  const reordered = tryToParse(withVerbFirst(command, steps, vocabulary));
  const cutsAName = (["name", "toward"] as const).some((field) => {
    const words = asTyped?.[field];
    return words !== undefined && words !== reordered?.[field] && isName(words);
  });
  const parsed = reordered && !cutsAName ? reordered : parseVerbFirst(command, steps, vocabulary);
  return { ...withGroup(withoutIs(parsed, vocabulary), command, vocabulary), ...(reason && { reason }) };
}

const parseAffinityWords = (line: string, vocabulary: Vocabulary): Partial<AffinityCommand> =>
  parse<AffinityCommand>(line, vocabulary, {
    names: [["keyword.toward", "toward"]],
    bareName: "name",
    read(word, next, inName) {
      // After a name only a degree is a verb, so that "Molly Day" is a name.
      const verb =
        DEGREES.find((id) => id === word) ?? keywordAmong(inName ? [] : AFFINITY_COMMAND_VERBS, word, vocabulary);
      if (verb === "wait" && isNumber(next)) return [{ verb, minutes: numberOf(next) }, true];
      if (verb === "roll" && isModifier(next, true)) return [{ verb, modifier: numberOf(next) }, true];
      if (verb) return [{ verb }];
      return vocabulary.has("keyword.temporary", word) ? [{ temporary: true }] : null;
    },
  });
