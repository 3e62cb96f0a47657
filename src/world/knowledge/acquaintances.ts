// The people whom one character has met, each as that character knows them.
import { rank } from "../../rules/degrees.ts";
import type { Meeting, Reading } from "../../rules/knowledge.ts";
import { viewReason } from "../../rules/view.ts";
import { latestReasons, type Line } from "../changes/history.ts";
import { load, unlessUnreadable } from "../people/holder.ts";
import { holders, isGone, isNpc, keyOf, party, type Person, personAt } from "../people/people.ts";
import { Log } from "../storage/log.ts";
import { type Belief, beliefOf } from "./beliefs.ts";
import { clearanceOn, eyesOf, knownAs, type Named } from "./clearance.ts";
import { meetingsOf, mindsOf, peopleRemembered, subjectsRead } from "./memory.ts";

/** One guise of one person. Until the GM says otherwise, nothing links it with their others. */
export interface Acquaintance extends Named, Pick<Meeting, "time" | "place"> {
  key: string;
  /** The names under which they were met, and those of the same person's other guises. */
  names: (string | null)[];
  otherNames: (string | null)[];
  /** The guise that was met first has whatever belongs to no guise in particular. */
  isFirst: boolean;
  /** The character's Chemistry, if they have any, is toward this guise. */
  felt: boolean;
  gone: boolean;
}

export const isTheirs = ({ names, otherNames, isFirst }: Acquaintance, as: string | null): boolean =>
  names.includes(as) || (isFirst && !otherNames.includes(as));

/** Everyone whom a character may know. Format 1 has its meetings on the NPCs. */
export const candidatesFor = (character: Person): string[] => [
  ...new Set([...mindsOf([character]).flatMap(peopleRemembered), ...holders().map(keyOf)]),
];

export function acquaintancesAt(character: Person, key: string): Acquaintance[] {
  const meetings = mindsOf([character]).flatMap((mind) => meetingsOf(mind, key));
  const person = meetings.length > 0 ? personAt(key) : null;
  if (person && !isNpc(person)) return [];
  const guises = new Map<string, [Named, Meeting[]]>();
  for (const as of meetings) {
    const known = knownAs(person ?? key, { eyes: eyesOf(character), as });
    if (!guises.get(known.name)?.[1].push(as)) guises.set(known.name, [known, [as]]);
  }
  return [...guises.values()].map(([known, own], index) => {
    const { time, place } = own.reduce((a, b) => ((b.time ?? -Infinity) > (a.time ?? -Infinity) ? b : a));
    const names = own.map(({ name }) => name);
    const otherNames = meetings.map(({ name }) => name).filter((name) => !names.includes(name));
    return {
      key,
      ...known,
      time,
      place,
      names,
      otherNames,
      isFirst: index === 0,
      felt: own.some(({ felt }) => felt),
      gone: !!person && isGone(person),
    };
  });
}

export interface BeliefToward extends Belief {
  subject: string;
}

/** Toward each of the party, in its order, and then toward anyone else. */
export function beliefsAbout(character: Person, known: Acquaintance): BeliefToward[] {
  const minds = mindsOf([character]);
  const subjects = new Set([...party().map(keyOf), ...minds.flatMap((mind) => subjectsRead(mind, known.key))]);
  const fits = ({ as }: Reading): boolean => isTheirs(known, as);
  return [...subjects].flatMap((subject) => {
    const belief = beliefOf(minds, known.key, subject, fits);
    return belief ? { subject, ...belief } : [];
  });
}

/** The members of the party who are best received, as far as these beliefs go. */
export function bestReceived(beliefs: readonly BeliefToward[]): BeliefToward[] {
  const members = beliefs.filter(({ subject }) => party().some((each) => keyOf(each) === subject));
  const best = Math.max(...members.map(({ degree }) => rank(degree)));
  return members.filter(({ degree }) => rank(degree) === best);
}

/** The newest of the reasons that the GM has shared, for changes that stand. They say nothing of degrees. */
export function sharedReasons(character: Person, known: Acquaintance, most: number): Pick<Line, "reason" | "time">[] {
  const person = known.isFirst && personAt(known.key);
  if (!person) return [];
  const allowed = clearanceOn(person, { eyes: eyesOf(character) });
  const isShared = (log: Log, id: string): boolean => viewReason(log.reasonRecord(id), allowed) !== "";
  const subjects = party().map(keyOf);
  const lines = unlessUnreadable(() => latestReasons(person, load(person, subjects), subjects, most, isShared));
  return (lines ?? []).map(({ reason, time }) => ({ reason, time }));
}
