// Lists the Chemistry that one person feels toward others.
import { sortedBy } from "../../host/lists.ts";
import type { Person } from "../../store/flags/documents.ts";
import type { LoadedDocument } from "../../store/load.ts";
import { acquaintanceId, acquaintancesAt } from "../../world/knowledge/acquaintances.ts";
import { scoreToward } from "../../world/knowledge/feelings.ts";
import { personAt } from "../../world/people/people.ts";
import { isNpc } from "../../world/people/roles.ts";
import { nameAt } from "../../world/visibility/names.ts";
import { knownAs, type NameAndPortrait } from "../../world/visibility/visibility.ts";
import { handleOf } from "../fields/handles.ts";
import { pageAt } from "../parts/page.ts";
import { type ChemistryModel, chemistryModel } from "./chemistry.ts";

export interface FeelingModel extends ChemistryModel, NameAndPortrait {
  key: string;
  /** The key of the page that the name opens, which only a GM is given. */
  page: string | null;
}

/** Describes a character's scores toward an NPC for their player: one for each appearance that was met and rolled for. */
const feelingsAsKnown = (character: Person, key: string): FeelingModel[] =>
  acquaintancesAt(character, key).flatMap((acquaintance) => {
    const { name, img, appearances } = acquaintance;
    const score = scoreToward(character, key, appearances[0]);
    return score === null
      ? []
      : { key: handleOf(acquaintanceId(acquaintance)), page: null, name, img, ...chemistryModel(score) };
  });

/** Describes each of a person's Chemistry scores. A player sees no score toward an NPC whom the person has not met. */
export function feelingModels({ state, names }: LoadedDocument): FeelingModel[] {
  const person = personAt(state.key);
  const feelings = Object.entries(state.relations).flatMap(([key, { chemistry }]) => {
    if (chemistry === null) return [];
    const subject = personAt(key);
    // Someone who was deleted may have been an NPC whom the character never met, so the meetings decide for them too.
    if (!game.user.isGM && (!subject || isNpc(subject))) return person ? feelingsAsKnown(person, key) : [];
    const img = subject && knownAs(subject).img;
    return {
      key: handleOf(key),
      page: pageAt(key),
      name: nameAt(key, names[key]),
      img,
      ...chemistryModel(chemistry),
    };
  });
  // As they are stored, two appearances of one person would stand side by side.
  return game.user.isGM ? feelings : sortedBy(({ name }) => name, feelings);
}
