// A recap as text for the clipboard, and as a journal page.
import { Refusal } from "../../rules/basics/refusal.ts";
import type { Person } from "../../store/flags/documents.ts";
import { awaitWrite } from "../../store/records/write.ts";

export interface RecapSection {
  heading: string;
  lines: string[];
}

export const recapText = (title: string, sections: readonly RecapSection[]): string =>
  [title, ...sections.map(({ heading, lines }) => [heading, ...lines.map((line) => `- ${line}`)].join("\n"))].join(
    "\n\n",
  );

/**
 * Escapes text for a journal page. A word joiner before each bracket stops Foundry from making a link or a roll of
 * `@UUID[…]` or `[[…]]`.
 */
const escapeForPage = (text: string): string => foundry.utils.escapeHTML(text).replaceAll("[", "\u2060[");

/**
 * Creates a journal entry that holds a recap. The players of the `readers` may read it, and with no readers only GMs
 * may.
 */
export async function writeRecap(
  title: string,
  sections: readonly RecapSection[],
  readers: readonly Person[],
): Promise<void> {
  const content = sections
    .map(
      ({ heading, lines }) =>
        `<h2>${escapeForPage(heading)}</h2><ul>${lines.map((line) => `<li>${escapeForPage(line)}</li>`).join("")}</ul>`,
    )
    .join("");
  const { NONE, OBSERVER } = CONST.DOCUMENT_OWNERSHIP_LEVELS;
  const players = game.users.filter(
    (user) => !user.isGM && readers.some((character) => character.testUserPermission(user, "OWNER")),
  );
  const ownership = { default: NONE, ...Object.fromEntries(players.map(({ id }) => [id, OBSERVER])) };
  const pages = [{ name: title, type: "text" as const, text: { content } }];
  if (!(await awaitWrite(title, JournalEntry.create({ name: title, ownership, pages }))))
    throw new Refusal("cancelled", { name: title });
}
