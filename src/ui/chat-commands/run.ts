// Carries out the chat commands: /social, /chemistry, /affinity, /deed and /promise.
import { notify, reportError } from "../../host/notify.ts";
import { ruleSet } from "../../host/rule-set.ts";
import { actionKey, degreeName, errorText, shortListText, signed, t } from "../../host/text.ts";
import { nameIn, ownVocabulary } from "../../host/typed-words.ts";
import { type Degree, DEGREES } from "../../rules/basics/degrees.ts";
import { requireInRange } from "../../rules/basics/limits.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import type { Goal } from "../../rules/basics/skills.ts";
import { actionOf } from "../../rules/engine/check.ts";
import { reportFailures } from "../../store/commit/bulk.ts";
import { validateReason } from "../../store/commit/commit.ts";
import { requireGm } from "../../store/commit/permission.ts";
import type { Person } from "../../store/flags/documents.ts";
import { byName, foldedName, type Names } from "../../words/plain-name.ts";
import { ENGLISH, isInAnyLanguage, type Vocabulary, type WordKey } from "../../words/vocabulary.ts";
import { type EditOptions, shiftAttitudes, targetsOfEdit } from "../../world/attitudes/edits.ts";
import { DEFAULT, PARTY, type Toward } from "../../world/attitudes/toward.ts";
import { rollCheck } from "../../world/checks/roll.ts";
import { rulesContext } from "../../world/clock/rules-context.ts";
import { rollChemistryForCrowd } from "../../world/first-impressions/crowd.ts";
import { requireChemistry, rollAffinity, rollChemistry } from "../../world/first-impressions/first-impressions.ts";
import { type Contact, contactNames } from "../../world/knowledge/contacts.ts";
import { contactsNamed } from "../../world/knowledge/typed-names.ts";
import { type Alias, aliasAt, keyWorn, subjectMeant } from "../../world/people/aliases.ts";
import { everyone, party, selectedPeople, targetedNpcs } from "../../world/people/lists.ts";
import { findPerson, requirePersonAt, subjectKey } from "../../world/people/people.ts";
import { isNpc } from "../../world/people/roles.ts";
import { degreeNames, skillNames } from "../../world/rule-sets/names.ts";
import { skipTime } from "../../world/timers/passing-time.ts";
import { fullNameAt, nameAt, nameOf } from "../../world/visibility/names.ts";
import { planSetDegree } from "../changes/plans.ts";
import { openCheckDialog } from "../check-dialog/dialog.ts";
import { actionsWith, checkChoices } from "../checks/choices.ts";
import { openChemistryDialog } from "../chemistry-dialog/dialog.ts";
import { openOverview } from "../controls/overview.ts";
import { openDeedDialog } from "../deed-dialog/dialog.ts";
import { openPerson } from "../person-window/window.ts";
import { askWhich } from "../picker/picker.ts";
import { clockActions } from "../room/clock.ts";
import { parseInAnyLanguage } from "./language.ts";
import { keysNamed, npcsAtHand, partyAliases, peopleAtHand } from "./names.ts";
import {
  parseAffinityCommand,
  parseChemistryCommand,
  parseSocialCommand,
  type SocialCommand,
  type SocialName,
} from "./parse.ts";
import { runPromiseCommand } from "./promise.ts";

const onlyOne = (people: readonly Person[]): Person | null => (people.length === 1 ? (people[0] ?? null) : null);

/** Finds whom a typed name means. Those who are at hand or selected come first, and among any others the user is asked. */
async function contactCalled(name: string | undefined): Promise<Contact | null> {
  if (!name) return null;
  const found = contactsNamed(name, peopleAtHand());
  if (found.length === 0) throw new Refusal("unknownActor", { name });
  const contact = found.length === 1 ? found[0] : await askWhich(name, found);
  if (!contact) throw new Refusal("ambiguousName", { name, names: shortListText([...contactNames(found).values()]) });
  return contact;
}

const personCalled = async (name: string | undefined): Promise<Person | null> =>
  (await contactCalled(name))?.person ?? null;

/** Finds the alias that a GM's typed name means, if it fits one at least as well as it fits any person. */
function aliasCalled(name: string | undefined): Alias | null {
  if (!name || !game.user.isGM || partyAliases().length === 0) return null;
  const keys = keysNamed(name, partyAliases())("start");
  const [alias = null] = keys.flatMap((key) => aliasAt(key) ?? []);
  if (alias && keys.length > 1)
    throw new Refusal("ambiguousName", { name, names: shortListText(keys.map(fullNameAt)) });
  return alias;
}

/** A roll is toward whoever a character goes by now, so an alias can be named for one only while it is worn. */
function requireWearer(alias: Alias): Person {
  const character = requirePersonAt(alias.of);
  if (keyWorn(character) !== alias.key)
    throw new Refusal("aliasNotWorn", { name: nameOf(character), alias: alias.name });
  return character;
}

/**
 * Finds the character that the user acts as: their selected token, else their assigned character, else the only one
 * that they own.
 */
function ownCharacter(...excluded: (Person | null)[]): Person | null {
  const selected = selectedPeople().filter((person) => !excluded.includes(person) && person.isOwner);
  return (
    onlyOne(selected) ??
    findPerson(game.user.character) ??
    (game.user.isGM ? null : onlyOne(party().filter((character) => character.isOwner)))
  );
}

function requireFound(person: Person | null, code: "noNpc" | "noCharacter"): Person {
  if (!person) throw new Refusal(code);
  return person;
}

/** The goal of a /social command. Asking for trust is a check to get something, so it cannot also improve or worsen. */
function goalOf({ goal, trust }: Partial<SocialCommand>): Goal {
  if (trust && goal && goal !== "other") refuseKeyword("keyword.trust");
  return goal ?? (trust ? "other" : "improve");
}

/** Finds who hears a check: the NPC who is named, else all who are targeted, else the one in conversation. */
function listeners(named: Contact | null): Person[] {
  const npc = named?.person ?? onlyOne(npcsAtHand());
  return npc ? [npc] : targetedNpcs();
}

/**
 * The names that /social takes from the rule set: those of its skills, and of its actions that are more than a goal.
 */
function socialNames(words: Vocabulary): Map<string, SocialName> {
  const names: Names<SocialName> = [];
  // An action that several skills can be rolled for ends up with the first of them.
  for (const skill of (ruleSet().checks?.skills ?? []).toReversed()) {
    for (const [action, goal] of actionsWith(skill)) {
      if (action === goal) continue;
      const labels = [words, ENGLISH].map((each) => nameIn(each, actionKey("goal", action), ruleSet()));
      for (const name of [action, ...labels]) names.push([name, { skill, goal, action }]);
    }
  }
  for (const [name, skill] of skillNames(words)) names.push([name, { skill }]);
  return byName(names);
}

async function social(line: string): Promise<unknown> {
  if (!ruleSet().checks) throw new Refusal("noChecks");
  const { vs, about, skill, action, ...options } = parseInAnyLanguage(
    (words) => parseSocialCommand(line, socialNames(words), words),
    (parsed) => [parsed.vs, parsed.about],
  );
  const named = await contactCalled(vs);
  const npcs = listeners(named);
  const roller = ownCharacter(...npcs);
  if (!line.trim()) return openCheckDialog(npcs, roller);
  if (!skill) throw new Refusal("badCommand", { word: line.trim() });
  const goal = goalOf(options);
  if (action && actionOf({ skill, goal }, rulesContext())?.name !== action) throw new Refusal("noRule");
  if (options.trust && !checkChoices({ skill, goal }).canAskTrust) refuseKeyword("keyword.trust");
  const thirdParty = await contactCalled(about);
  const chosen = { npc: named?.as, about: thirdParty?.as };
  const check = { ...options, goal, skill, about: thirdParty?.person ?? null };
  if (npcs.length === 0) return openCheckDialog(npcs, roller, chosen, check);
  return rollCheck(npcs, requireFound(roller, "noCharacter"), check, chosen);
}

function requireParty(): readonly Person[] {
  if (party().length === 0) throw new Refusal("noCharacter");
  return party();
}

/** Rolls someone's Chemistry toward each character for whom they have none yet. */
async function meetParty(person: Person): Promise<void> {
  requireChemistry();
  const result = await rollChemistryForCrowd([person], requireParty(), false);
  reportFailures(result);
  if (result.changed.length === 0) notify("info", t("bulk.unchanged"));
}

const namesIn = ({ name, toward }: { name?: string; toward?: string }): (string | undefined)[] => [name, toward];

/**
 * Runs /chemistry. Unless names say otherwise, a player rolls what their character feels, and a GM what the NPC feels.
 */
async function chemistry(line: string): Promise<unknown> {
  const { name, toward, group, dice = 0 } = parseInAnyLanguage((words) => parseChemistryCommand(line, words), namesIn);
  if (group) {
    if (group !== "party") refuseKeyword("whom.anyoneElse");
    if (dice !== 0) refuseWord(signed(dice));
    return meetParty(requireFound((await personCalled(name)) ?? onlyOne(npcsAtHand()), "noNpc"));
  }
  const named = await contactCalled(name);
  const alias = aliasCalled(toward);
  const namedSubject: Contact | null = alias ? { person: requireWearer(alias) } : await contactCalled(toward);
  let person = named?.person ?? null;
  let subject = namedSubject?.person ?? null;
  // A name by itself is the subject, unless it is someone whose Chemistry this user could roll.
  if (person && !subject && !person.isOwner) {
    subject = person;
    person = null;
  }
  const npc = onlyOne(npcsAtHand().filter((candidate) => candidate !== person && candidate !== subject));
  person ??= game.user.isGM && npc ? npc : ownCharacter(subject);
  subject ??= person && !isNpc(person) ? npc : ownCharacter(person);
  const as = [namedSubject, named].find((contact) => contact?.person === subject)?.as;
  return person && subject && person !== subject
    ? rollChemistry(person, subject, { dice }, as)
    : openChemistryDialog(person, subject, dice, as);
}

/** Refuses the command because of a word that does not belong in it, if there is such a word. */
const refuseWord = (word: string | undefined): void => {
  if (word) throw new Refusal("badCommand", { word });
};

const refuseKeyword = (key: WordKey): void => refuseWord(ownVocabulary().usual(key));

/** The verbs of /affinity that take no name. */
const PLAIN_VERBS = {
  board: openOverview,
  end: clockActions.endAll,
  day: clockActions.nextDay,
  wait: (minutes?: number): Promise<void> =>
    minutes === undefined ? clockActions.wait() : skipTime(60 * requireInRange("minutes", minutes)),
};

const isPlainVerb = (verb: string): verb is keyof typeof PLAIN_VERBS => verb in PLAIN_VERBS;

/** Whether some words are somebody's whole name. A player's command is read without asking, so it cannot tell them who exists. */
const isWholeName = (words: string): boolean =>
  game.user.isGM && everyone().some((person) => foldedName(nameOf(person)) === foldedName(words));

/** Maps a language's names for degrees to the degrees. The grammar knows the ids itself. */
const stepNames = (words: Vocabulary): Map<string, Degree> =>
  new Map(
    [...degreeNames(words)].flatMap(([name, { degree }]) =>
      DEGREES.some((id) => id === name) ? [] : [[name, degree]],
    ),
  );

const TOWARD_GROUP = { party: PARTY, default: DEFAULT };

async function affinity(line: string): Promise<unknown> {
  const parsed = parseInAnyLanguage(
    (words) => parseAffinityCommand(line, stepNames(words), isWholeName, words),
    namesIn,
  );
  const { verb, name, toward: towardName, group, reason, temporary = false, minutes, modifier, steps = 0 } = parsed;
  if (temporary && (!verb || isPlainVerb(verb))) refuseKeyword("keyword.temporary");
  if (reason && (!verb || isPlainVerb(verb))) refuseKeyword("keyword.because");
  validateReason(reason);
  if (verb && isPlainVerb(verb)) {
    refuseWord(name ?? towardName ?? group);
    return PLAIN_VERBS[verb](minutes);
  }
  const npc = (await personCalled(name)) ?? onlyOne(npcsAtHand());
  const alias = aliasCalled(towardName);
  const subject = alias ? null : await personCalled(towardName);
  if (!verb && (!game.user.isGM || !(npc ?? subject ?? alias))) return openOverview();

  requireGm();
  const holder = requireFound(npc, "noNpc");
  const named = alias ? subjectMeant(holder, alias.key) : subject && subjectKey(subject);
  if (!verb) return openPerson(holder, named ?? undefined);
  if (verb === "roll") {
    if (temporary) throw new Refusal("alwaysPermanent");
    if (group === "default") refuseKeyword("whom.anyoneElse");
    const chosen = alias ? requireWearer(alias) : subject;
    for (const character of group ? requireParty() : [requireFound(chosen ?? ownCharacter(npc), "noCharacter")])
      await rollAffinity(holder, character, { modifier, reason });
    return;
  }
  const toward = named ?? (group && TOWARD_GROUP[group]);
  if (verb === "shift") return shiftAndNotify(holder, toward, requireInRange("steps", steps), { temporary, reason });
  return planSetDegree(holder, toward, verb, temporary, { reason, tell: true }).run?.();
}

/** Shifts an NPC's attitudes. Each moves from its own degree, so the notification says where each one ended up. */
async function shiftAndNotify(
  npc: Person,
  toward: Toward | undefined,
  steps: number,
  options: EditOptions,
): Promise<void> {
  const { events } = await shiftAttitudes(npc, targetsOfEdit(toward), steps, options);
  const degrees = shortListText(
    events.map(({ subject, to }) =>
      t(subject ? "drop.degreeToward" : "drop.degreeByDefault", {
        degree: degreeName(to),
        subject: nameAt(subject ?? ""),
      }),
    ),
  );
  const text = t(options.temporary ? "drop.shiftedAWhile" : "drop.shifted", { name: nameOf(npc), degrees });
  notify("info", events.length > 0 ? text : t("bulk.unchanged"));
}

async function deed(line: string): Promise<unknown> {
  return openDeedDialog(validateReason(line));
}

async function promise(line: string): Promise<unknown> {
  return runPromiseCommand(line);
}

const COMMANDS = { social, chemistry, affinity, deed, promise };
type CommandName = keyof typeof COMMANDS;

/** Finds the command that a word after a slash means, in any shipped language. */
export const commandNamed = (typed: string): CommandName | undefined =>
  (Object.keys(COMMANDS) as CommandName[]).find((name) => isInAnyLanguage(`command.${name}`, typed));

/**
 * Runs a command. It resolves to false if the command was refused before it did anything, and the user has then been
 * told why.
 */
export async function runCommand(command: CommandName, line: string): Promise<boolean> {
  const help = t(`help.${command}`);
  try {
    if (isInAnyLanguage("keyword.help", line)) notify("info", help);
    else await COMMANDS[command](line);
    return true;
  } catch (error) {
    const isMistake =
      error instanceof Refusal && ["badCommand", "noNpc", "noCharacter", "unknownActor"].includes(error.code);
    if (isMistake) notify("warn", `${errorText(error)} ${help}`);
    else reportError(error);
    // After a failed write the dice may be in the chat already, so the command counts as done and is not typed again.
    return error instanceof Refusal && error.code === "writeFailed";
  }
}
