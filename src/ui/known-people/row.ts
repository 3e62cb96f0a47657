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
import { learntOf } from "../../world/knowledge/learnt.ts";
import { aliasAt, keyBehind } from "../../world/people/aliases.ts";
import { party } from "../../world/people/lists.ts";
import { personAt } from "../../world/people/people.ts";
import { trackAt } from "../../world/points/tracks.ts";
import { isSpokenOf } from "../../world/visibility/spoken-of.ts";
import { viewerFor } from "../../world/visibility/viewer.ts";
import { knownAs } from "../../world/visibility/visibility.ts";
import { type ChemistryModel, chemistryModelIfShown } from "../attitudes/chemistry.ts";
import { handleOf } from "../fields/handles.ts";
import { knownFactionBadge, type KnownFactionBadgeModel } from "../parts/faction-badge.ts";
import { linkedText, type LinkedTextModel } from "../parts/linked-text.ts";
import { pageAt } from "../parts/page.ts";
import { type LearntModel, learntModel } from "./learnt.ts";
import type { KnownPeopleList } from "./list.ts";
import { type KnownStandingModel, knownStandingModel } from "./standing.ts";

/** A text that says how long ago something happened, with the date for its tooltip. */
export interface DatedText {
  text: string;
  date: string | null;
}

interface BeliefModel extends DatedText {
  degree: Degree;
}

export interface KnownPersonModel extends LearntModel {
  handle: string;
  /** The key of the page that the name opens. Only a GM has one. */
  page: string | null;
  name: string;
  img: string | null;
  occupation: LinkedTextModel;
  factions: KnownFactionBadgeModel[];
  met: DatedText;
  /** It is shown only under who they really are, so that it never links two appearances. */
  standing: KnownStandingModel | null;
  /** What the character believes of this person's attitude toward them, and then toward each of their aliases. */
  own: BeliefModel[];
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

/** Words the beliefs toward a character and their aliases. Where an alias is among them, each says whom it is toward. */
function ownBeliefs(character: Person, beliefs: readonly BeliefToward[]): BeliefModel[] {
  const hasAlias = beliefs.some(({ subject }) => aliasAt(subject));
  return beliefs.map((belief) => {
    const model = ownBelief(belief);
    const name = aliasAt(belief.subject)?.name ?? character.name;
    return hasAlias ? { ...model, text: t("people.as", { name, text: model.text }) } : model;
  });
}

const subjectName = (character: Person, { subject, toward }: BeliefToward): string =>
  knownAs(subject, { viewer: viewerFor(character), as: toward }).name;

function bestReceivedModel(character: Person, beliefs: BeliefToward[]): BeliefModel | null {
  const best = bestReceived(beliefs);
  if (!best[0]) return null;
  const names = listText(best.map((belief) => subjectName(character, belief)));
  return { degree: best[0].degree, text: t("people.best", { names }), date: null };
}

const isThemselves = (character: Person, { key, appearances }: Acquaintance): boolean =>
  isSpokenOf(viewerFor(character), key, undefined, appearances[0]);

export function knownPersonModel(list: KnownPeopleList, acquaintance: Acquaintance): KnownPersonModel {
  const { character } = list;
  const { key, name, img } = acquaintance;
  const beliefs = beliefsAbout(character, acquaintance);
  const learnt = learntOf(character, key, acquaintance.appearances[0]);
  const towardSelf = beliefs.filter(({ subject }) => keyBehind(subject) === keyOf(character));
  const towardOthers = beliefs.filter((belief) => !towardSelf.includes(belief));
  const towardOutsiders = towardOthers.filter(({ subject }) => party().every((member) => keyOf(member) !== subject));
  // A character who knows only how they themselves are seen has nothing to compare.
  const canCompare = towardOthers.length > towardOutsiders.length;
  // Two appearances that lost their buttons at one moment would be known for one person.
  const seemsToExist = personAt(key) !== null || acquaintancesAt(character, key).length > 1;
  const score = scoreToward(character, key, acquaintance.appearances[0]);
  return {
    handle: acquaintanceHandle(acquaintance),
    page: pageAt(key),
    name,
    img,
    occupation: linkedText(learnt.occupation),
    factions: learnt.factions.flatMap(({ key: faction }) => knownFactionBadge(faction) ?? []),
    ...learntModel(learnt, name),
    met: lastMet(acquaintance),
    standing: trackAt(key) && isThemselves(character, acquaintance) ? knownStandingModel(character, key) : null,
    own: ownBeliefs(character, towardSelf),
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
