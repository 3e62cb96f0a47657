// Builds one person's card in "People we know".
import { ruleSet } from "../../host/rule-set.ts";
import { conductText, listText, t, type TextKey } from "../../host/text.ts";
import type { Degree } from "../../rules/basics/degrees.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { dateOf, daysAgoText } from "../../world/clock/calendar.ts";
import {
  type Acquaintance,
  acquaintanceId,
  acquaintancesAt,
  beliefsAbout,
  type BeliefToward,
  bestReceived,
  REASONS_SHOWN,
  sharedReasons,
} from "../../world/knowledge/acquaintances.ts";
import { scoreToward } from "../../world/knowledge/feelings.ts";
import { party } from "../../world/people/lists.ts";
import { personAt } from "../../world/people/people.ts";
import { viewerFor } from "../../world/visibility/viewer.ts";
import { knownAs } from "../../world/visibility/visibility.ts";
import { type ChemistryModel, chemistryModelIfShown } from "../attitudes/chemistry.ts";
import { handleOf } from "../fields/handles.ts";
import { pageAt } from "../parts/page.ts";
import type { KnownPeopleList } from "./list.ts";

/** A text that says how long ago something happened, with the date for its tooltip. */
export interface DatedText {
  text: string;
  date: string | null;
}

interface BeliefModel extends DatedText {
  degree: Degree;
}

export interface KnownPersonModel {
  handle: string;
  /** The key of the page that the name opens. Only a GM has one. */
  page: string | null;
  name: string;
  img: string | null;
  met: DatedText;
  /** What the character believes of this person's attitude toward them. */
  belief: BeliefModel | null;
  /** Which members of the party this person is believed to like best. */
  best: BeliefModel | null;
  /** What the character has read of this person's attitudes toward people outside the party. */
  others: BeliefModel[];
  feeling: ChemistryModel | null;
  reasons: (DatedText & { reason: string })[];
  note: string;
  canCheck: boolean;
}

export const acquaintanceHandle = (acquaintance: Acquaintance): string => handleOf(acquaintanceId(acquaintance));

const datedText = (key: TextKey, time: number, words: Record<string, string> = {}): DatedText => ({
  text: t(key, { ...words, when: daysAgoText(time) }),
  date: dateOf(time),
});

/** Says when and where someone was last met, as far as that is known. */
export function lastMet({ time, place }: Pick<Acquaintance, "time" | "place">): DatedText {
  if (time === null) return { text: t("people.metOnce"), date: null };
  return place ? datedText("people.metAt", time, { place }) : datedText("people.met", time);
}

function ownBelief({ degree, since }: BeliefToward): BeliefModel {
  const conduct = conductText(degree);
  return { degree, ...(since === null ? { text: conduct, date: null } : datedText("people.read", since, { conduct })) };
}

const subjectName = (character: Person, { subject, toward }: BeliefToward): string =>
  knownAs(subject, { viewer: viewerFor(character), as: toward }).name;

function bestReceivedModel(character: Person, beliefs: BeliefToward[]): BeliefModel | null {
  const best = bestReceived(beliefs);
  if (!best[0]) return null;
  const names = listText(best.map((belief) => subjectName(character, belief)));
  return { degree: best[0].degree, text: t("people.best", { names }), date: null };
}

export function knownPersonModel(list: KnownPeopleList, acquaintance: Acquaintance): KnownPersonModel {
  const { character } = list;
  const { key, name, img } = acquaintance;
  const beliefs = beliefsAbout(character, acquaintance);
  const towardSelf = beliefs.find(({ subject }) => subject === keyOf(character));
  const towardOutsiders = beliefs.filter(({ subject }) => party().every((member) => keyOf(member) !== subject));
  // A character who knows only how they themselves are seen has nothing to compare.
  const canCompare = beliefs.some((belief) => belief !== towardSelf && !towardOutsiders.includes(belief));
  // Two appearances that lost their buttons at one moment would be known for one person.
  const seemsToExist = personAt(key) !== null || acquaintancesAt(character, key).length > 1;
  const score = scoreToward(character, key, acquaintance.appearances[0]);
  return {
    handle: acquaintanceHandle(acquaintance),
    page: pageAt(key),
    name,
    img,
    met: lastMet(acquaintance),
    belief: towardSelf ? ownBelief(towardSelf) : null,
    best: canCompare ? bestReceivedModel(character, beliefs) : null,
    others: towardOutsiders.map((belief) => ({
      degree: belief.degree,
      ...datedText("people.toward", belief.since ?? 0, { name: subjectName(character, belief) }),
    })),
    feeling: chemistryModelIfShown(score),
    reasons: sharedReasons(character, acquaintance, REASONS_SHOWN).map(({ reason, time }) => ({
      reason,
      text: daysAgoText(time),
      date: dateOf(time),
    })),
    note: list.noteOn(acquaintance),
    canCheck: !acquaintance.gone && seemsToExist && ruleSet().checks !== null,
  };
}
