// Choosing one person out of everyone, by typing part of the name.
import template from "../../../templates/picker.hbs";
import { t } from "../../host/text.ts";
import { knownPeople, plainName } from "../../world/names.ts";
import { keyOf, nameOf, type Person, personAt, portraitFor } from "../../world/people.ts";
import type { Fits } from "../fields.ts";
import { View } from "../view.ts";
import { openWindow } from "./window.ts";

const MOST_SHOWN = 30;

export function pick(title: string, fits: Fits): Promise<Person | null> {
  const people = knownPeople().filter(fits);
  let search = "";

  function model(): object {
    const found = people.filter((person) => plainName(nameOf(person)).includes(plainName(search)));
    return {
      search,
      people: found
        .slice(0, MOST_SHOWN)
        .map((person) => ({ key: keyOf(person), name: nameOf(person), img: portraitFor(person, game.user) })),
      more: found.length > MOST_SHOWN && t("common.more", { count: found.length - MOST_SHOWN }),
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
