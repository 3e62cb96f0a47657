// The windows, each loaded when it is first opened.
import type { Person } from "../world/people/people.ts";

const openBoard = async (): Promise<void> => (await import("./board/board.ts")).open();
export const openPeople = async (): Promise<void> => (await import("./windows/people.ts")).open();
export const openFactions = async (): Promise<void> => (await import("./windows/factions.ts")).open();
export const openTransfer = async (): Promise<void> => (await import("./windows/transfer.ts")).open();
export const openSelfTest = async (): Promise<void> => (await import("./self-test/window.ts")).open();

/** With a subject, it opens at the history of that relation. */
export const openPerson = async (person: Person, subject?: string): Promise<void> =>
  (await import("./person/window.ts")).open(person, subject);

export const pickPerson = async (title: string, fits: (person: Person) => boolean): Promise<Person | null> =>
  (await import("./windows/picker.ts")).pick(title, fits);

export const openCheck = async (npcs: Person[], roller: Person | null): Promise<void> =>
  (await import("./windows/check.ts")).open(npcs, roller);

export const openChemistry = async (person: Person | null, subject: Person | null, dice = 0): Promise<void> =>
  (await import("./windows/chemistry.ts")).open(person, subject, dice);

/** The board for a GM, and for a player what they know. */
export const openOverview = (): Promise<void> => (game.user.isGM ? openBoard() : openPeople());
