// The windows, each loaded when it is first opened.
import type { Person } from "../world/people.ts";

export const openBoard = async (): Promise<void> => (await import("./board/board.ts")).open();
export const openPeople = async (): Promise<void> => (await import("./windows/people.ts")).open();
export const openFactions = async (): Promise<void> => (await import("./windows/factions.ts")).open();
export const openTransfer = async (): Promise<void> => (await import("./windows/transfer.ts")).open();
export const openSelfTest = async (): Promise<void> => (await import("./self-test/window.ts")).open();
export const openWidget = async (person: Person): Promise<void> => (await import("./windows/widget.ts")).open(person);
export const openWhy = async (npc: Person, subject: string): Promise<void> =>
  (await import("./windows/why.ts")).open(npc, subject);

export const openCheck = async (npc: Person | null, roller: Person | null): Promise<void> =>
  (await import("./windows/check.ts")).open(npc, roller);

export const openChemistry = async (person: Person | null, subject: Person | null): Promise<void> =>
  (await import("./windows/chemistry.ts")).open(person, subject);

/** The board for a GM, and for a player what they know. */
export const openOverview = (): Promise<void> => (game.user.isGM ? openBoard() : openPeople());
