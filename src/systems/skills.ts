// What the adapters share in listing an actor's skills.
import type { SystemSkill } from "./adapter.ts";

/** Turns a system's id, such as "sleightOfHand" or "athletics", into English words that start with a capital. */
export const nameFromId = (id: string): string =>
  id.replace(/(?<=[a-z])(?=[A-Z])|[-_]/g, " ").replace(/(?<=^| )[a-z]/g, (letter) => letter.toUpperCase());

/** Makes a skill from its names, leaving out any that is missing or repeated. A skill with no name goes by its key. */
export function skillNamed(key: string, candidates: unknown[]): SystemSkill {
  const given = candidates.filter((name): name is string => typeof name === "string" && name !== "");
  const lowered = given.map((name) => name.toLowerCase());
  const names = given.filter((name, index) => lowered.indexOf(name.toLowerCase()) === index);
  return { key, names: names.length > 0 ? names : [key] };
}
