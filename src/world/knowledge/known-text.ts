// What a player's search looks in, apart from the name. It is the text that People we know shows them of one person:
// where they last met, the player's own note, and the facts, factions, promises and reasons that the GM has shared.
import { cached } from "../../host/caches.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { foldedName } from "../../words/plain-name.ts";
import { plainText } from "../facts/links.ts";
import { currentViewer } from "../visibility/viewer.ts";
import { type Acquaintance, acquaintancesAt, REASONS_SHOWN, sharedReasons } from "./acquaintances.ts";
import { contactAt, isSameContact } from "./contacts.ts";
import { type Learnt, learntOf } from "./learnt.ts";
import { noteTextFor } from "./notes.ts";

/** Gives the text of some facts and promises, through `foldedName`. */
export const learntText = ({ facts, promises }: Pick<Learnt, "facts" | "promises">): string =>
  foldedName(
    [...facts.flatMap(({ label, text }) => [label, plainText(text)]), ...promises.map(({ text }) => text)].join(" "),
  );

/** Gives the text by which a character's acquaintance is found, through `foldedName`. `author` is whose note counts. */
export function knownTextOf(character: Person, acquaintance: Acquaintance, author?: User.Implementation): string {
  const reasons = sharedReasons(character, acquaintance, REASONS_SHOWN).map(({ reason }) => reason);
  const note = author ? noteTextFor(author, character, acquaintance) : "";
  const { occupation, factions, ...learnt } = learntOf(character, acquaintance.key, acquaintance.appearances[0]);
  const texts = [
    acquaintance.place ?? "",
    note,
    ...reasons,
    plainText(occupation),
    ...factions.map(({ name }) => name),
  ];
  return foldedName([...texts, learntText(learnt)].join(" "));
}

/** Lists the appearances under which this player's characters know the NPC with a key, each with its text. */
const knownTexts = cached(["settings", "people", "tokens", "actorRecords", "factions", "archive"], (key: string) =>
  currentViewer()
    .characters()
    .flatMap((character) =>
      acquaintancesAt(character, key).map((acquaintance) => ({
        as: acquaintance.appearances[0],
        text: knownTextOf(character, acquaintance, game.user),
      })),
    ),
);

/**
 * Gives that text for the contact with an id (see `contactId`), from all of this player's characters. What they know of
 * the same person in another disguise is left out. For anyone whom they have not met, it is blank.
 */
export function knownTextAt(id: string): string {
  const contact = contactAt(id);
  if (!contact) return "";
  const { person } = contact;
  return knownTexts(keyOf(person))
    .filter(({ as }) => isSameContact(contact, { person, as }))
    .map(({ text }) => text)
    .join(" ");
}
