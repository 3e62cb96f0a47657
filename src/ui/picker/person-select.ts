// A select list of the party and the people in the scene. Its last option opens a search of everyone.
import { sortedBy } from "../../host/lists.ts";
import { t } from "../../host/text.ts";
import type { Appearance } from "../../rules/knowledge/appearances.ts";
import type { Person } from "../../store/flags/documents.ts";
import { contactAt, contactId, contactKnownAs, contactNames, contactsNearby } from "../../world/knowledge/contacts.ts";
import { nameOf } from "../../world/visibility/names.ts";
import { type SelectOption, selectOptions } from "../fields/fields.ts";
import { handleOf, keyOfHandle } from "../fields/handles.ts";
import type { Control } from "../view/control.ts";
import { type PersonFilter, pickKey } from "./picker.ts";

const SOMEONE_ELSE = "*";

export const anyone: PersonFilter = () => true;

/** Builds the list's options. The first, labelled `noneLabel`, stands for nobody. `chosen` is a key, or a contact's id. */
export function personOptions(noneLabel: string, chosen: string | null, fits: PersonFilter): SelectOption[] {
  const nearby = contactsNearby().filter(({ person, as }) => fits(person, as));
  const current = chosen && nearby.every((contact) => contactId(contact) !== chosen) ? contactAt(chosen) : null;
  const contacts = sortedBy(
    ({ person, as }) => (as ? contactKnownAs({ person, as }).name : nameOf(person)),
    current ? [...nearby, current] : nearby,
  );
  const entries = [...contactNames(contacts)].map(([contact, name]) => [handleOf(contactId(contact)), name] as const);
  return selectOptions(
    [["", noneLabel], ...entries, [SOMEONE_ELSE, t("common.someoneElse")]],
    chosen && handleOf(chosen),
  );
}

/**
 * Calls `onChoose` with the person who was chosen in the list, or with null for nobody. It is not called if the user
 * opens the search and cancels it.
 */
export async function handlePersonChoice(
  select: Control,
  fits: PersonFilter,
  onChoose: (person: Person | null, as?: Appearance) => unknown,
): Promise<void> {
  const id = select.value === SOMEONE_ELSE ? await pickKey(t("common.someoneElse"), fits) : keyOfHandle(select.value);
  if (id === null) return;
  const contact = contactAt(id);
  onChoose(contact?.person ?? null, contact?.as);
}
