// Carries out /promise. A line that is clear is recorded at once, and any other opens the dialog, filled with it.
import { shortListText, t } from "../../host/text.ts";
import { ownVocabulary } from "../../host/typed-words.ts";
import { requireLength } from "../../rules/basics/limits.ts";
import { requireGm } from "../../store/commit/permission.ts";
import { keyOf } from "../../store/flags/documents.ts";
import { isFactionKey } from "../../store/schemas/keys.ts";
import { bareName } from "../../words/plain-name.ts";
import { parsePromise, type TypedPromise } from "../../words/promise-grammar.ts";
import type { Vocabulary } from "../../words/vocabulary.ts";
import { PARTY } from "../../world/attitudes/toward.ts";
import { isDueDate, readDueDate } from "../../world/clock/typed-dates.ts";
import { keyWorn } from "../../world/people/aliases.ts";
import { personAt, personOrFactionAt } from "../../world/people/people.ts";
import { isNpc } from "../../world/people/roles.ts";
import { addPromise, type NewPromise } from "../../world/promises/edits.ts";
import { distinctNamesAt, nameAt } from "../../world/visibility/names.ts";
import { factionChoices } from "../picker/picker.ts";
import { openPromiseDialog, type PromiseDraft } from "../promises/dialog.ts";
import { confirmPromise } from "../promises/notices.ts";
import { keysNamed, npcsAtHand, partyAliases } from "./names.ts";

/** A name as it was typed, with the keys of all whom it fits. */
interface Side {
  typed: string;
  keys: string[];
}

/** Lists the keys of all whom a name fits, with or without its article. */
function keysFitting(typed: string, words: Vocabulary): string[] {
  const noun = words.without("whom.article", typed);
  const others = [...factionChoices(), ...partyAliases()];
  // "The guild" is the Dyers' Guild. But "the door" is not the Door Guard, and "town" is not the Town Watch.
  const endsName = (key: string): boolean => ` ${bareName(nameAt(key))}`.endsWith(` ${bareName(noun)}`);
  const mayBeNoName = (key: string): boolean =>
    /^\p{Ll}/u.test(typed) &&
    (isFactionKey(key) ? /^\p{Ll}\P{Lu}*$/u.test(noun) : noun !== typed && /^\p{Ll}/u.test(noun));
  for (const name of new Set([typed, noun])) {
    const fitting = keysNamed(name, others);
    const whole = fitting("words");
    const keys = whole.length > 0 ? whole : fitting("someWords").filter((key) => !mayBeNoName(key) || endsName(key));
    if (keys.length > 0) return keys;
  }
  return [];
}

function sideNamed(typed: string, words: Vocabulary): Side | null {
  const keys = words.has("whom.party", typed) || words.has("whom.players", typed) ? [PARTY] : keysFitting(typed, words);
  return keys.length > 0 ? { typed, keys } : null;
}

function isHolder(key: string): boolean {
  const person = key === PARTY ? null : personAt(key);
  return isFactionKey(key) || (person !== null && isNpc(person));
}

const keysAtHand = (): string[] => npcsAtHand().map(keyOf);

const hasRival = ({ keys }: Side): boolean =>
  keys.some(isHolder) && keysAtHand().length > 0 && !keysAtHand().some((key) => keys.includes(key));

interface Sides extends Pick<NewPromise, "character" | "owedBy"> {
  /** The NPCs and factions that may be meant. It is null if the line names none. */
  named: string[] | null;
}

/** Sorts the names into the players' side and the other. If the players' side is not named, it is the party. */
function sidesOf({ from, to }: TypedPromise<Side>): Sides {
  const owedBy = (from ? from.keys.some(isHolder) : to && !to.keys.some(isHolder)) ? "holder" : "players";
  const [players, holder] = owedBy === "players" ? [from, to] : [to, from];
  const [character] = players?.keys.filter((key) => key !== PARTY && !isHolder(key)) ?? [];
  return { owedBy, character, named: holder?.keys.filter(isHolder) ?? null };
}

/** Tells whether both names are on one side, as two NPCs are. */
const isOneSided = ({ from, to }: TypedPromise<Side>): boolean =>
  from !== undefined && to !== undefined && new Set([...from.keys, ...to.keys].map(isHolder)).size === 1;

/** Says what is unclear about a line, or gives null if nothing is. */
function doubtAbout(typed: TypedPromise<Side>, { named }: Sides): string | null {
  const { from, to, due, doubt, mention, text } = typed;
  const ambiguous = [from, to].find((side) => side && side.keys.length > 1);
  if (ambiguous) {
    const names = shortListText(distinctNamesAt(ambiguous.keys).map(([, name]) => name));
    return t("promise.unsureWho", { name: ambiguous.typed, names });
  }
  if (isOneSided(typed)) return t("refusal.badPromise");
  if (due && readDueDate(due) === null) return t("promise.unsureWhen", { words: due });
  const words = doubt ?? (named ? undefined : mention?.words);
  if (words) return t("promise.unsureWords", { words });
  if ((named ?? keysAtHand()).length !== 1) return t("promise.unsureWhom");
  return text ? null : t("promise.unsureWhat");
}

/** A character gives their word under the alias that is worn even if the NPC knows it, since players may be shown that. */
function keyGoneBy(key: string): string {
  const character = personAt(key);
  return character ? keyWorn(character) : key;
}

/** Reads a line as the dialog would show it. The draft has a note if anything is unclear. */
export function draftFromLine(line: string): PromiseDraft & Pick<NewPromise, "text" | "owedBy"> {
  const typed = parsePromise(line, { sideNamed, hasRival, isDate: isDueDate }, ownVocabulary());
  const { due, shared, to } = typed;
  const sides = sidesOf(typed);
  const { character, owedBy, named } = sides;
  const mentioned = typed.mention?.side?.keys.filter(isHolder) ?? [];
  const [only, another] = named ?? (keysAtHand().length > 0 ? keysAtHand() : mentioned);
  const holder = only && !another ? personOrFactionAt(only) : null;
  return {
    holder,
    candidates: [...(named ?? keysAtHand()), ...mentioned],
    character: character && keyGoneBy(character),
    owedBy,
    // The dialog has no place for a second name on one side, so that name goes back into the text.
    text: to && isOneSided(typed) ? `${typed.text} ${typed.vocabulary.usual("pledge.to")} ${to.typed}` : typed.text,
    due,
    shared,
    note: (line.trim() && doubtAbout(typed, sides)) || undefined,
  };
}

export async function runPromiseCommand(line: string): Promise<void> {
  requireGm();
  const draft = draftFromLine(line);
  const { holder, character, owedBy, text, due, shared, note } = draft;
  requireLength("promise", text);
  if (!holder || !text || note) return openPromiseDialog({ ...draft, onMade: confirmPromise });
  const terms = { text, due: due ? readDueDate(due) : null, shared };
  return confirmPromise(await addPromise(holder, { ...terms, character, owedBy }));
}
