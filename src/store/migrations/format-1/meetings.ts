// Format 1 kept no meetings. This works out from its rolls and cards who must have met.
import { MODULE } from "../../../host/module.ts";
import { isPlainObject, peek } from "../../../host/unknown-values.ts";
import { CAUSES } from "../../../rules/basics/causes.ts";
import { SKILLS } from "../../../rules/basics/skills.ts";

const ROLLS: unknown[] = [...SKILLS, "chemistry" as const].map((cause) => CAUSES.indexOf(cause));

/** Lists the world times of a relation's checks and Chemistry rolls. Null if it has had neither. */
function rollsToward(flags: unknown, subject: string): number[] | null {
  const record = peek(flags, "relations", subject, 0);
  const lines = peek(record, "history");
  const rolls = (Array.isArray(lines) ? lines : []).filter((line) => ROLLS.includes(peek(line, 2)));
  // A history drops its oldest lines, and a check that changed nothing is only in the ledger.
  const hasRolled = (rolls[0] ?? peek(flags, "ledger", subject, 0) ?? peek(record, "attitude", "chemistry")) != null;
  return hasRolled ? rolls.map((line) => Number(peek(line, 1))).filter(Number.isFinite) : null;
}

/**
 * Tells whether a character has met an NPC and, if that is known, when they last did. They have if there was a check,
 * or Chemistry either way, or if the NPC was set to show a degree.
 */
export function impliedMeeting(
  [character, characterFlags]: [key: string, flags: unknown],
  [npc, npcFlags]: [key: string, flags: unknown],
): { time: number | null } | null {
  const rolls = [rollsToward(npcFlags, character), rollsToward(characterFlags, npc)].filter((times) => times !== null);
  const shown = peek(npcFlags, "profile", 0, "traits", "shown") ?? "hidden";
  if (rolls.length === 0 && shown === "hidden") return null;
  return { time: rolls.flat().length > 0 ? Math.max(...rolls.flat()) : null };
}

/** Tells whether some raw flags have anything from which a meeting could follow. */
export const mayImplyMeetings = (flags: unknown): boolean =>
  isPlainObject(flags) && ("relations" in flags || "profile" in flags || "ledger" in flags);

/** Format 1 had no other language than English, so its cards start like this whoever reads them. */
const FLAVOR_START = "Social check against ";

/**
 * Gives the key of the NPC on a card of format 1, and the name that they went by, which only the card's flavour text
 * has.
 */
export function nameOnOldCard({
  flags,
  flavor,
}: {
  flags: unknown;
  flavor: string;
}): [npc: string, name: string] | null {
  const request = peek(flags, MODULE, "check", 0);
  if (peek(request, "v") !== 1 || !flavor.startsWith(FLAVOR_START)) return null;
  const name = foundry.utils.unescapeHTML(flavor.slice(FLAVOR_START.length));
  return [String(peek(request, "npcs", 0)), name];
}
