import type { Stored } from "../../world/people/holder.ts";
import { nameAt, nameFor, personAt, portraitFor } from "../../world/people/people.ts";
import { type ChemistryModel, chemistryModel } from "../fields.ts";

export interface FeelingModel extends ChemistryModel {
  key: string;
  name: string;
  img: string | null;
}

/** The Chemistry that someone feels toward others, with their names as a user knows them. */
export function feelingsOf({ holder, names }: Stored, user: User.Implementation = game.user): FeelingModel[] {
  return Object.entries(holder.relations).flatMap(([key, attitude]) => {
    if (attitude.chemistry === null) return [];
    const subject = personAt(key);
    return {
      key,
      name: subject ? nameFor(subject, user) : nameAt(key, names[key]),
      img: subject && portraitFor(subject, user),
      ...chemistryModel(attitude.chemistry),
    };
  });
}
