// Makes a roll an attempt, on the client of whoever rolls: one from a button of the room, or one from their own sheet.
import { t } from "../../host/text.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import { isSkillNamed, type Use } from "../../rules/influence/profile.ts";
import type { Appearance } from "../../rules/knowledge/appearances.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { detailOf } from "../../store/records/raw-flags.ts";
import { recogniseSkill, rollSystemSkill, systemCan, systemSkills } from "../../systems/active.ts";
import { awaitSystemRoll, type CardFields } from "../chat/awaited-roll.ts";
import { type AttemptCard, cardFlags, isCard, type Message, writeCard } from "../chat/card-data.ts";
import { gmIds, speakerFor } from "../chat/post.ts";
import { isSameContact } from "../knowledge/contacts.ts";
import { targetedNpcs } from "../people/lists.ts";
import { findPerson, peopleOf } from "../people/people.ts";
import { isNpc, roleOf } from "../people/roles.ts";
import { shapeOf } from "../people/tokens.ts";
import { encounterGuests, type Guest, guestFor, runningEncounter } from "../room/encounter.ts";
import { nameOf } from "../visibility/names.ts";
import { cardIdOf, eventReplacedBy, personOnAttempt, trustedAttemptOn } from "./cards.ts";
import { skillNamesOn } from "./judge.ts";

/** Whom this user has turned to in their view of the room, and in which encounter. */
let addressed: { encounter: string | undefined; npc: Person } | null = null;

/** Has this user's rolls from the sheet go to a guest, who needs no token for that. */
export function addressGuest(npc: Person): void {
  addressed = { encounter: runningEncounter()?.id, npc };
}

/** Gives the guest whom this user has turned to, or else the only one. */
export function addressedGuest(): Guest | undefined {
  const [only, another] = encounterGuests();
  const chosen = addressed?.encounter === runningEncounter()?.id && addressed ? guestFor(addressed.npc) : undefined;
  return chosen ?? (another ? undefined : only);
}

/**
 * Gives the guest whom this user means by a person, as they are in view or under a chosen appearance. Another appearance
 * of a guest is not that guest, since an attempt would link the two.
 */
export function guestMeantBy(person: Person, as?: Appearance): Guest | undefined {
  const guest = guestFor(person);
  return guest && isSameContact({ person, as }, { person, as: guest.as }) ? guest : undefined;
}

function newAttempt(roller: Person, guest: Guest | undefined, skill: readonly string[]): AttemptCard | null {
  const encounter = runningEncounter();
  if (!encounter || roleOf(roller) !== "character") return null;
  const { id, round } = encounter;
  return {
    encounter: id,
    round,
    roller: keyOf(roller),
    npc: guest ? keyOf(guest.npc) : null,
    ...(guest && { as: guest.as }),
    skill: [...skill],
  };
}

/** Makes the card of a reroll from that of the first roll. It returns null unless the roller and the skill are the same. */
function rerollOf(first: Message, roller: Person, skill: readonly string[]): AttemptCard | null {
  const card = trustedAttemptOn(first);
  if (card?.roller !== keyOf(roller) || !isSkillNamed(skill, card.skill[0] ?? "")) return null;
  const { declined, ...rest } = card;
  const npc = personOnAttempt(card.npc);
  return { ...rest, rerolls: (npc && eventReplacedBy(first, card, npc)?.id) ?? card.rerolls ?? cardIdOf(first) };
}

/**
 * Gives the attempt that a system's roll is, if it is one: a character's skill at a guest, or at nobody in particular. A
 * roll at anyone else is none, and nor is one in combat or for another action. `lastDeleted` is the message that a reroll
 * takes the place of.
 */
export function attemptFor(message: Message, lastDeleted: Message | null, inCombat: boolean): AttemptCard | null {
  const roll = runningEncounter() || lastDeleted ? recogniseSkill(message) : null;
  const roller = roll && findPerson(message.speakerActor);
  if (!roller) return null;
  const skill = skillNamesOn(message);
  if (roll.reroll && lastDeleted && isCard(lastDeleted)) return rerollOf(lastDeleted, roller, skill);

  const targets = roll.target ? peopleOf([roll.target]).filter(isNpc) : targetedNpcs();
  const guests = targets.flatMap((npc) => guestMeantBy(npc) ?? []);
  const isAtAnother = (roll.target !== undefined || targets.length > 0) && guests.length === 0;
  if (inCombat || roll.otherAction || isAtAnother) return null;
  // The GM picks among several guests who are targeted at once.
  const [guest, another] = targets.length > 0 ? guests : [addressedGuest()];
  return newAttempt(roller, another ? undefined : guest, skill);
}

/** Tells whether an attempt's dice are kept from its roller: it is to discover, or checks on its guest are blind. */
function isBlindAttempt({ use, npc }: AttemptCard): boolean {
  const guest = personOnAttempt(npc);
  return use === "discovery" || (guest !== null && detailOf(guest, "blind") === true);
}

/** Gives the fields of a message that carries an attempt. */
export const attemptFields = (card: AttemptCard): CardFields => ({
  flags: cardFlags({ attempt: card }),
  ...(isBlindAttempt(card) && { blind: !game.user.isGM, whisper: gmIds() }),
});

/** Posts an attempt that has no dice, for the GM to grade. Its text names no guest, since what they are known as can change. */
async function postWithoutDice(roller: Person, card: AttemptCard): Promise<Message | undefined> {
  const content = `<p>${foundry.utils.escapeHTML(t("influence.tries", { skill: card.skill[0] ?? "" }))}</p>`;
  return ChatMessage.create({ speaker: speakerFor(shapeOf(roller)), content, flags: cardFlags({ attempt: card }) });
}

/**
 * Makes an attempt on a guest with the skill that goes by one of some names. It rolls the system's own check if the
 * character has that skill, and otherwise leaves the posting to `otherwise`. It resolves to the message.
 */
export async function rollAttempt(
  roller: Person,
  guest: Guest,
  { skill, use }: { skill: readonly string[]; use?: Use },
  otherwise = postWithoutDice,
): Promise<Message | null> {
  if (!roller.isOwner) throw new Refusal("notOwner", { name: nameOf(roller) });
  const actor = shapeOf(roller);
  const own = systemSkills(actor).find(({ names }) => skill.some((name) => isSkillNamed(names, name)));
  const attempt = newAttempt(roller, guest, own?.names ?? skill);
  if (!attempt) throw new Refusal(runningEncounter() ? "noCharacter" : "noEncounter");
  const card = { ...attempt, ...(use && { use }) };
  if (!own || !systemCan("rollSkill")) return (await otherwise(roller, card)) ?? null;

  const isPostedAs = (message: Message): boolean =>
    findPerson(message.speakerActor) === roller && recogniseSkill(message)?.key === own.key;
  return awaitSystemRoll({ isPostedAs, fields: () => attemptFields(card) }, () =>
    rollSystemSkill(actor, own.key, { secret: isBlindAttempt(card) }),
  );
}

/** Tells whether the GM could make a message an attempt: an encounter is running, and a character posted it. */
export function couldBeAttempt(message: Message): boolean {
  const roller = findPerson(message.speakerActor);
  return roller !== null && newAttempt(roller, undefined, []) !== null;
}

/** Makes any message of a character's an attempt, such as a roll that the module cannot read. */
export async function useAsAttempt(message: Message): Promise<void> {
  const roller = findPerson(message.speakerActor);
  const attempt = roller && newAttempt(roller, addressedGuest(), skillNamesOn(message));
  if (attempt) await writeCard(message, { attempt });
}
