// Carrying out the chat commands.
import { notify, reasonOf, t } from "../../host/text.ts";
import { Refusal } from "../../rules/refusal.ts";
import { requireGm } from "../../world/commit.ts";
import { rollAffinity, rollChemistry } from "../../world/first-impressions.ts";
import { personNamed } from "../../world/names.ts";
import {
  findPerson,
  isNpc,
  npcsInConversation,
  party,
  type Person,
  selectedPeople,
  subjectKey,
  targetedNpcs,
} from "../../world/people.ts";
import { rollCheck } from "../../world/roll-check.ts";
import { clockActions } from "../clock.ts";
import { planDegree } from "../drag/plans.ts";
import { openCheck, openChemistry, openOverview, openWidget } from "../open.ts";
import { parseAffinity, parseChemistry, parseSocial } from "./parse.ts";

const only = (people: readonly Person[]): Person | null => (people.length === 1 ? (people[0] ?? null) : null);

const npcsAtHand = (): Person[] => (targetedNpcs().length > 0 ? targetedNpcs() : npcsInConversation());

const named = (name: string | undefined): Person | null =>
  name ? personNamed(name, [...npcsAtHand(), ...selectedPeople()]) : null;

/** The user's selected token, else their own character, else the only one that they own. */
function ownCharacter(not: Person | null): Person | null {
  const selected = selectedPeople().filter((person) => person !== not && person.isOwner);
  return (
    only(selected) ??
    findPerson(game.user.character) ??
    (game.user.isGM ? null : only(party().filter((each) => each.isOwner)))
  );
}

function required(person: Person | null, code: "noNpc" | "noCharacter"): Person {
  if (!person) throw new Refusal(code);
  return person;
}

async function social(line: string): Promise<unknown> {
  const { vs, about, skill, ...rest } = parseSocial(line);
  const npc = named(vs) ?? only(npcsAtHand());
  const roller = ownCharacter(npc);
  if (!line.trim()) return openCheck(npc, roller);
  if (!skill) throw new Refusal("badCommand", { word: line.trim() });
  return rollCheck(required(npc, "noNpc"), required(roller, "noCharacter"), { ...rest, skill, about: named(about) });
}

/** A player rolls what their character feels, and a GM what the NPC feels. */
async function chemistry(line: string): Promise<unknown> {
  const { name, toward, dice = 0 } = parseChemistry(line);
  let [person, subject] = [named(name), named(toward)];
  // A name by itself is the other party, unless it is someone whose Chemistry this user could roll.
  if (person && !subject && !person.isOwner) [person, subject] = [null, person];
  const npc = only(npcsAtHand().filter((each) => each !== person && each !== subject));
  person ??= game.user.isGM && npc ? npc : ownCharacter(subject);
  subject ??= person && !isNpc(person) ? npc : ownCharacter(person);
  return person && subject && person !== subject
    ? rollChemistry(person, subject, { dice })
    : openChemistry(person, subject);
}

async function affinity(line: string): Promise<unknown> {
  const { verb, name, toward, temporary = false } = parseAffinity(line);
  const npc = named(name) ?? only(npcsAtHand());
  if (verb === "board" || (!verb && !game.user.isGM)) return openOverview();
  if (!verb) return npc ? openWidget(npc) : openOverview();
  requireGm();
  const clock = { end: clockActions.endAll, wait: clockActions.wait, day: clockActions.nextDay };
  if (verb === "end" || verb === "wait" || verb === "day") {
    if (name ?? toward) throw new Refusal("badCommand", { word: name ?? toward ?? "" });
    return clock[verb]();
  }
  const subject = named(toward);
  if (verb === "roll")
    return rollAffinity(required(npc, "noNpc"), required(subject ?? ownCharacter(npc), "noCharacter"));
  const plan = planDegree(required(npc, "noNpc"), subject ? subjectKey(subject) : undefined, verb, temporary);
  await plan.run?.();
  return subject && notify("info", plan.text);
}

const COMMANDS = { social, chemistry, affinity };

export async function runCommand(name: string, line: string): Promise<void> {
  const command = name as keyof typeof COMMANDS;
  const help = t(`help.${command}`);
  if (/^\s*(help|\?)\s*$/i.test(line)) return notify("info", help);
  try {
    await COMMANDS[command](line);
  } catch (error) {
    const isMistake =
      error instanceof Refusal && ["badCommand", "noNpc", "noCharacter", "unknownActor"].includes(error.code);
    if (!isMistake) throw error;
    notify("warn", `${reasonOf(error)} ${help}`);
  }
}
