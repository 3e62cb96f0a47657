// A window for choosing one person out of everyone, by typing part of their name.
import template from "../../../templates/picker/picker.hbs";
import { t } from "../../host/text.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { factionKey, isFactionKey } from "../../store/schemas/keys.ts";
import { plainName } from "../../words/plain-name.ts";
import { personAt } from "../../world/people/people.ts";
import { knownPeople } from "../../world/visibility/find-by-name.ts";
import { distinctNamesOf } from "../../world/visibility/names.ts";
import { knownAs, type NameAndPortrait } from "../../world/visibility/visibility.ts";
import { factionEntries } from "../fields/fields.ts";
import { handleOf, keyOfHandle } from "../fields/handles.ts";
import { View } from "../view/view.ts";
import { openWindow } from "../view/window.ts";

export type PersonFilter = (person: Person) => boolean;

export interface PickerChoice extends NameAndPortrait {
  key: string;
}

/** Lists the factions, for a picker that offers them as well as people. */
export const factionChoices = (): PickerChoice[] =>
  factionEntries().map(([id, name]) => ({ key: factionKey(id), name, img: null }));

const MAX_SHOWN = 30;

interface PickerModel {
  search: string;
  people: (PickerChoice & { faction: boolean })[];
  /** Whether exactly one choice matches, so that Enter picks it. */
  sole: boolean;
  more: string | null;
}

/**
 * Opens the picker, and resolves to the key that is picked, or to null if the window is closed. It lists the choices in
 * `first`, and then the people who fit.
 */
export function pickKey(
  title: string,
  fits: PersonFilter,
  first: readonly PickerChoice[] = [],
): Promise<string | null> {
  const matching = [...distinctNamesOf(knownPeople().filter(fits))].map(([person, name]) => ({
    key: keyOf(person),
    name,
  }));
  const people: (Omit<PickerChoice, "img"> & Partial<PickerChoice>)[] = [...first, ...matching];
  let search = "";

  function model(): PickerModel {
    const found = people.filter(({ name }) => plainName(name).includes(plainName(search)));
    return {
      search,
      people: found.slice(0, MAX_SHOWN).map(({ key, name, img }) => ({
        key: handleOf(key),
        name,
        img: img ?? knownAs(key).img,
        faction: isFactionKey(key),
      })),
      sole: found.length === 1,
      more: found.length > MAX_SHOWN ? t("common.more", { count: found.length - MAX_SHOWN }) : null,
    };
  }

  return new Promise((resolve, reject) => {
    const create = (close: () => void): View =>
      new View({
        template,
        model,
        actions: {
          search: ({ value }) => (search = value),
          pick({ value }) {
            resolve(keyOfHandle(value));
            close();
          },
        },
      });
    openWindow({
      id: "picker",
      title,
      width: 320,
      height: 420,
      create,
      onClose: () => resolve(null),
    }).catch(reject);
  });
}

/** Opens the picker, and resolves to the person who is picked, or to null if the window is closed. */
export const pickPerson = async (title: string, fits: PersonFilter): Promise<Person | null> =>
  personAt((await pickKey(title, fits)) ?? "");
