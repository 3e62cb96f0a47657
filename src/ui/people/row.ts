// One person on the players' page.
import { listed, t } from "../../host/text.ts";
import type { Degree } from "../../rules/degrees.ts";
import {
  type Acquaintance,
  beliefsAbout,
  type BeliefToward,
  bestReceived,
  sharedReasons,
} from "../../world/knowledge/acquaintances.ts";
import { eyesOf, firstMet, knownAs } from "../../world/knowledge/clearance.ts";
import { loadHolder, unlessUnreadable } from "../../world/people/holder.ts";
import { keyOf, party, type Person, personAt } from "../../world/people/people.ts";
import { dateOf } from "../../world/time/clock.ts";
import { type ChemistryModel, chemistryModel } from "../fields.ts";
import { handleOf } from "../handles.ts";
import type { PeopleList } from "./list.ts";

const MOST_REASONS = 5;

interface BeliefModel {
  degree: Degree;
  text: string;
}

export interface RowModel {
  handle: string;
  name: string;
  img: string | null;
  met: string;
  /** What this character believes of how they are seen themselves. */
  belief: BeliefModel | null;
  best: BeliefModel | null;
  /** Readings of how they feel about people outside the party. */
  others: BeliefModel[];
  feeling: ChemistryModel | null;
  reasons: { text: string; date: string }[];
  note: string;
  canCheck: boolean;
}

export const handleFor = ({ key, names }: Acquaintance): string => handleOf(`${key} ${names[0]}`);

export function metText({ time, place }: Pick<Acquaintance, "time" | "place">): string {
  if (time === null) return t("people.metOnce");
  return t(place ? "people.metAt" : "people.met", { date: dateOf(time), place: place ?? "" });
}

function subjectName(character: Person, { subject }: BeliefToward): string {
  const eyes = eyesOf(character);
  return knownAs(subject, { eyes, as: firstMet(subject, eyes) }).name;
}

export function rowModel(list: PeopleList, known: Acquaintance): RowModel {
  const { character } = list;
  const { key, name, img } = known;
  const beliefs = beliefsAbout(character, known);
  const own = beliefs.find(({ subject }) => subject === keyOf(character));
  const best = bestReceived(beliefs);
  const outside = beliefs.filter(({ subject }) => party().every((each) => keyOf(each) !== subject));
  const score = known.felt ? unlessUnreadable(() => loadHolder(character, key).relations[key]?.chemistry) : null;
  return {
    handle: handleFor(known),
    name,
    img,
    met: metText(known),
    belief: own
      ? {
          degree: own.degree,
          text: t(own.since === null ? "people.shown" : "people.read", {
            conduct: t(`conduct.${own.degree}`),
            date: dateOf(own.since ?? 0),
          }),
        }
      : null,
    // With only their own to go by there is nothing to compare.
    best:
      best[0] && beliefs.some((each) => each !== own && !outside.includes(each))
        ? {
            degree: best[0].degree,
            text: t("people.best", { names: listed(best.map((each) => subjectName(character, each))) }),
          }
        : null,
    others: outside.map((each) => ({
      degree: each.degree,
      text: t("people.toward", { name: subjectName(character, each), date: dateOf(each.since ?? 0) }),
    })),
    feeling: score == null ? null : chemistryModel(score),
    reasons: sharedReasons(character, known, MOST_REASONS).map(({ reason, time }) => ({
      text: reason,
      date: dateOf(time),
    })),
    note: list.noteOn(known),
    canCheck: !known.gone && personAt(key) !== null,
  };
}
