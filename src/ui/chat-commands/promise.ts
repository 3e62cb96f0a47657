// Carries out /promise. A line that is clear is recorded at once, and any other opens the dialog, filled with it.
import { shortListText, t } from "../../host/text.ts";
import { requireLength } from "../../rules/basics/limits.ts";
import { requireGm } from "../../store/commit/permission.ts";
import { keyOf } from "../../store/flags/documents.ts";
import { isFactionKey } from "../../store/schemas/keys.ts";
import { bareName } from "../../words/plain-name.ts";
import { PARTY } from "../../world/attitudes/toward.ts";
import { readDueDate } from "../../world/clock/typed-dates.ts";
import { personAt, personOrFactionAt } from "../../world/people/people.ts";
import { isNpc } from "../../world/people/roles.ts";
import { addPromise } from "../../world/promises/edits.ts";
import { distinctNamesAt, nameAt } from "../../world/visibility/names.ts";
import { factionChoices } from "../picker/picker.ts";
import { openPromiseDialog, type PromiseDraft } from "../promises/dialog.ts";
import { confirmPromise } from "../promises/notices.ts";
import { keysNamed, npcsAtHand, partyAliases } from "./names.ts";
import { parsePromiseCommand, type PromiseCommand } from "./parse-promise.ts";

/** A name as it was typed, with the keys of all whom it fits. */
interface Side {
  typed: string;
  keys: string[];
}

function sideNamed(typed: string): Side | null {
  if (/^((the )?(whole )?party|us)$/i.test(typed)) return { typed, keys: [PARTY] };
  const fitting = keysNamed(typed, [...factionChoices(), ...partyAliases()]);
  // "The guild" is the Dyers' Guild, but "the door" is not the Door Guard.
  const endsName = (key: string): boolean => ` ${bareName(nameAt(key))}`.endsWith(` ${bareName(typed)}`);
  const isDescription = /^the \p{Ll}/u.test(typed) && fitting("words").length === 0;
  const keys = fitting("someWords").filter((key) => !isDescription || endsName(key));
  return keys.length > 0 ? { typed, keys } : null;
}

function isHolder(key: string): boolean {
  const person = key === PARTY ? null : personAt(key);
  return isFactionKey(key) || (person !== null && isNpc(person));
}

type Sides = Pick<PromiseDraft, "character" | "owedBy"> & { candidates: string[] };

/** Sorts the names into the players' side and the other. A side that is not named is the party, or the NPC at hand. */
function sidesOf({ from, to }: PromiseCommand<Side>): Sides {
  const owedBy = (to ? !to.keys.some(isHolder) : from?.keys.some(isHolder)) ? "holder" : "players";
  const [players, holder] = owedBy === "players" ? [from, to] : [to, from];
  const [character] = players?.keys.filter((key) => key !== PARTY && !isHolder(key)) ?? [];
  return { owedBy, character, candidates: holder?.keys.filter(isHolder) ?? npcsAtHand().map(keyOf) };
}

/** Tells whether both names are on one side, as two NPCs are. */
const isOneSided = ({ from, to }: PromiseCommand<Side>): boolean =>
  from !== undefined && to !== undefined && new Set([...from.keys, ...to.keys].map(isHolder)).size === 1;

/** Says what is unclear about a line, or gives null if nothing is. */
function doubtAbout(command: PromiseCommand<Side>, { candidates }: Sides): string | null {
  const { from, to, due, doubt, text } = command;
  const ambiguous = [from, to].find((side) => side && side.keys.length > 1);
  if (ambiguous) {
    const names = shortListText(distinctNamesAt(ambiguous.keys).map(([, name]) => name));
    return t("promise.unsureWho", { name: ambiguous.typed, names });
  }
  if (isOneSided(command)) return t("refusal.badPromise");
  if (due && readDueDate(due) === null) return t("promise.unsureWhen", { words: due });
  if (doubt) return t("promise.unsureWords", { words: doubt });
  if (candidates.length !== 1) return t("promise.unsureWhom");
  return text ? null : t("promise.unsureWhat");
}

export async function runPromiseCommand(line: string): Promise<void> {
  requireGm();
  const command = parsePromiseCommand(line, { sideNamed, isDate: (words) => readDueDate(words) !== null });
  const { due, shared, from } = command;
  requireLength("promise", command.text);
  const sides = sidesOf(command);
  const { character, owedBy = "players", candidates } = sides;
  const holder = candidates.length === 1 ? personOrFactionAt(candidates[0] ?? "") : null;
  const doubt = doubtAbout(command, sides);
  if (holder && !doubt) {
    const terms = { text: command.text, due: due ? readDueDate(due) : null, shared };
    return confirmPromise(await addPromise(holder, { ...terms, character, owedBy }));
  }
  // The dialog has no place for a second NPC, so that name goes back into the text.
  const text = from && isOneSided(command) ? `${command.text} from ${from.typed}` : command.text;
  const note = line.trim() && doubt ? doubt : undefined;
  return openPromiseDialog({ ...sides, holder, text, due, shared, note, onMade: confirmPromise });
}
