// The lists from which the two sides of a promise are chosen.
import { t } from "../../host/text.ts";
import { keyOf } from "../../store/flags/documents.ts";
import { aliasesOf } from "../../world/people/aliases.ts";
import { party } from "../../world/people/lists.ts";
import { isListedNpc } from "../../world/people/roles.ts";
import { npcsInRoom } from "../../world/room/room.ts";
import { distinctNamesAt, fullNameAt } from "../../world/visibility/names.ts";
import { type SelectOption, selectOptions } from "../fields/fields.ts";
import { factionChoices, pickKey } from "../picker/picker.ts";

const SOMEONE_ELSE = "*";

/** Lists the party, and then each character with their aliases. */
export function characterOptions(chosen: string | undefined): SelectOption[] {
  const keys = party().flatMap((character) => [keyOf(character), ...aliasesOf(character).map(({ key }) => key)]);
  const entries = [...new Set([...keys, ...(chosen ? [chosen] : [])])].map((key) => [key, fullNameAt(key)] as const);
  return selectOptions([["", t("promise.theParty")], ...entries], chosen);
}

/** Lists the likeliest NPCs and factions. The last option opens a search of them all. */
export function holderOptions(chosen: string | null, candidates: readonly string[]): SelectOption[] {
  const keys = [...candidates, ...npcsInRoom().map(keyOf), ...factionChoices().map(({ key }) => key)];
  const entries = distinctNamesAt([...new Set(chosen && !keys.includes(chosen) ? [chosen, ...keys] : keys)]);
  return [
    { value: "", label: t("common.choose"), selected: chosen === null, prompt: true },
    ...selectOptions([...entries, [SOMEONE_ELSE, t("common.someoneElse")]], chosen),
  ];
}

/** Gives the key of whoever was chosen in that list, or null if the search was opened and cancelled. */
export const chosenHolder = async (value: string): Promise<string | null> =>
  value === SOMEONE_ELSE ? pickKey(t("common.someoneElse"), isListedNpc, factionChoices()) : value;
