// A window for choosing one person out of everyone, by typing part of their name or of what is known of them.
import template from "../../../templates/picker/picker.hbs";
import { t } from "../../host/text.ts";
import type { Appearance } from "../../rules/knowledge/appearances.ts";
import type { Person } from "../../store/flags/documents.ts";
import { factionKey } from "../../store/schemas/keys.ts";
import {
  type Contact,
  contactId,
  contactKnownAs,
  contactNames,
  knownContacts,
} from "../../world/knowledge/contacts.ts";
import { occupationOf } from "../../world/people/dossier.ts";
import type { Emblem } from "../../world/people/heraldry.ts";
import { personAt } from "../../world/people/people.ts";
import { searchOf } from "../../world/search/search.ts";
import type { NameAndPortrait } from "../../world/visibility/visibility.ts";
import { factionEntries } from "../fields/fields.ts";
import { handleOf, keyOfHandle } from "../fields/handles.ts";
import { emblemAt } from "../parts/faction-badge.ts";
import { View } from "../view/view.ts";
import { openWindow } from "../view/window.ts";

/** `as` is the appearance in question, where a player knows someone by more than the one in view. */
export type PersonFilter = (person: Person, as?: Appearance) => boolean;

export interface PickerChoice extends NameAndPortrait {
  key: string;
}

/** Lists the factions, for a picker that offers them as well as people. */
export const factionChoices = (): PickerChoice[] =>
  factionEntries().map(([id, name]) => ({ key: factionKey(id), name, img: null }));

const MAX_SHOWN = 30;

interface PickerModel {
  search: string;
  /** Enter picks the one that is `sole`. */
  people: (PickerChoice & { emblem: Emblem | null; about: string; sole: boolean })[];
  more: string | null;
}

/** A choice whose portrait is looked up only when it is drawn. */
type Choice = Omit<PickerChoice, "img"> & { img: PickerChoice["img"] | (() => PickerChoice["img"]) };

const choicesOf = (names: ReadonlyMap<Contact, string>): Choice[] =>
  [...names].map(([contact, name]) => ({ key: contactId(contact), name, img: () => contactKnownAs(contact).img }));

function occupationAt(key: string): string {
  const person = personAt(key);
  return person ? occupationOf(person) : "";
}

/** Opens the picker on some choices, and resolves to the key that is picked, or to null if the window is closed. */
function pickAmong(title: string, choices: readonly Choice[]): Promise<string | null> {
  const find = searchOf(choices);
  let search = "";

  function model(): PickerModel {
    const { items, sole } = find(search);
    return {
      search,
      people: items.slice(0, MAX_SHOWN).map((choice) => ({
        key: handleOf(choice.key),
        name: choice.name,
        img: typeof choice.img === "function" ? choice.img() : choice.img,
        emblem: emblemAt(choice.key),
        about: occupationAt(choice.key),
        sole: choice === sole,
      })),
      more: items.length > MAX_SHOWN ? t("common.more", { count: items.length - MAX_SHOWN }) : null,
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
      isDialog: true,
      create,
      onClose: () => resolve(null),
    }).catch(reject);
  });
}

/**
 * Lists the choices in `first` and then the people who fit, and resolves to the key that is picked, or to null if the
 * window is closed. For a player, that is the id of a contact.
 */
export function pickKey(
  title: string,
  fits: PersonFilter,
  first: readonly PickerChoice[] = [],
): Promise<string | null> {
  const contacts = knownContacts().filter(({ person, as }) => fits(person, as));
  return pickAmong(title, [...first, ...choicesOf(contactNames(contacts))]);
}

/** Asks which of several people a typed name means. It resolves to null if the window is closed. */
export async function askWhich(typed: string, contacts: readonly Contact[]): Promise<Contact | null> {
  const names = contactNames(contacts);
  for (const [contact, name] of names) {
    const hasTokensHere = contacts.some(({ person }) => person.token?.baseActor === contact.person);
    if (hasTokensHere && game.user.isGM) names.set(contact, t("common.everyToken", { name }));
  }
  const id = await pickAmong(t("common.which", { name: typed }), choicesOf(names));
  return contacts.find((contact) => contactId(contact) === id) ?? null;
}

/** Opens the picker, and resolves to the person who is picked, or to null if the window is closed. */
export const pickPerson = async (title: string, fits: PersonFilter): Promise<Person | null> =>
  personAt((await pickKey(title, fits)) ?? "");
