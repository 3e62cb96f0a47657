// The heading of one person or faction in the briefing, with how they feel toward the party now.
import { groupBy } from "../../../host/lists.ts";
import { stepOf } from "../../../host/rule-set.ts";
import { type Degree, rank } from "../../../rules/basics/degrees.ts";
import { standing } from "../../../rules/engine/standing.ts";
import { keyOf } from "../../../store/flags/documents.ts";
import { holdsAttitudes, loadState, unlessUnreadable } from "../../../store/load.ts";
import { rulesContext } from "../../../world/clock/rules-context.ts";
import { occupationOf } from "../../../world/people/dossier.ts";
import { party } from "../../../world/people/lists.ts";
import { personAt, personOrFactionAt } from "../../../world/people/people.ts";
import { peopleText } from "../../../world/visibility/names.ts";
import { withAliasesInUse } from "../../attitudes/faces.ts";
import { type Likeness, likenessAt } from "../../parts/likeness.ts";
import { pageAt } from "../../parts/page.ts";

/** The model of board/briefing-tab/person.hbs. */
export interface PersonModel {
  name: string;
  page: string | null;
  portrait: Likeness;
  occupation: string;
  /** The degrees in force toward the characters and their aliases, best first. Neutral goes unsaid beside any other. */
  attitudes: { degree: Degree; temporary: boolean; toward: string }[];
}

function attitudesAt(key: string): PersonModel["attitudes"] {
  const holder = personOrFactionAt(key);
  if (!holder || !holdsAttitudes(holder)) return [];
  const subjects = withAliasesInUse(holder, party().map(keyOf));
  const state = loadState(holder, ...subjects);
  const standings = subjects.map((subject) => {
    const { degree, temporary } = standing(state, subject, rulesContext());
    return { subject, degree: stepOf(degree), temporary: Boolean(temporary) };
  });
  const marked = standings.filter(({ degree, temporary }) => degree !== "neutral" || temporary);
  return [
    ...groupBy(marked.length > 0 ? marked : standings, ({ degree, temporary }) => `${degree} ${temporary}`).values(),
  ]
    .map((alike) => ({ ...alike[0], toward: peopleText(alike.map(({ subject }) => subject)) }))
    .sort((a, b) => rank(b.degree) - rank(a.degree));
}

export function personModel(key: string, name: string): PersonModel {
  const person = personAt(key);
  return {
    name,
    page: pageAt(key),
    portrait: likenessAt(key),
    occupation: (person && unlessUnreadable(() => occupationOf(person))) ?? "",
    attitudes: unlessUnreadable(() => attitudesAt(key)) ?? [],
  };
}
