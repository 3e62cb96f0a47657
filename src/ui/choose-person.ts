// A list of the people at hand, whose last option opens a search of everyone.
import { t } from "../host/text.ts";
import { inScene } from "../world/people/names.ts";
import { byName, party, type Person, personAt } from "../world/people/people.ts";
import { type Option, options, personEntries } from "./fields.ts";
import { pickPerson } from "./open.ts";
import type { Control } from "./view/control.ts";

const SOMEONE_ELSE = "*";

export type Fits = (person: Person) => boolean;

export const anyone: Fits = () => true;

export function personOptions(none: string, chosen: string | null, fits: Fits): Option[] {
  const current = chosen ? personAt(chosen) : null;
  const atHand = new Set([...[...party(), ...inScene()].filter(fits), ...(current ? [current] : [])]);
  return options([["", none], ...personEntries(byName(atHand)), [SOMEONE_ELSE, t("common.someoneElse")]], chosen);
}

/** Hands over whom the list now names, or null for nobody. A search that is cancelled hands over nothing. */
export async function whenChosen(select: Control, fits: Fits, take: (person: Person | null) => unknown): Promise<void> {
  if (select.value !== SOMEONE_ELSE) return void take(personAt(select.value));
  const person = await pickPerson(t("common.someoneElse"), fits);
  if (person) take(person);
}
