// Choosing one person out of everyone, by typing part of the name.
import template from "../../../templates/picker.hbs";
import { t } from "../../host/text.ts";
import { knownPeople, namesApart, plainName } from "../../world/people/names.ts";
import { keyOf, type Person, personAt, portraitFor } from "../../world/people/people.ts";
import type { Fits } from "../choose-person.ts";
import { View } from "../view/view.ts";
import { openWindow } from "./window.ts";

const MOST_SHOWN = 30;

interface PickerModel {
  search: string;
  people: { key: string; name: string; img: string | null }[];
  /** Enter picks the only one that matches. */
  sole: boolean;
  more: string | null;
}

export function pick(title: string, fits: Fits): Promise<Person | null> {
  const people = [...namesApart(knownPeople().filter(fits))];
  let search = "";

  function model(): PickerModel {
    const found = people.filter(([, name]) => plainName(name).includes(plainName(search)));
    return {
      search,
      people: found
        .slice(0, MOST_SHOWN)
        .map(([person, name]) => ({ key: keyOf(person), name, img: portraitFor(person, game.user) })),
      sole: found.length === 1,
      more: found.length > MOST_SHOWN ? t("common.more", { count: found.length - MOST_SHOWN }) : null,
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
            resolve(personAt(value));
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
