// Tells what some changes did to one person or faction, in short sentences for a GM.
import { getOrCompute } from "../../host/caches.ts";
import { groupBy } from "../../host/lists.ts";
import { ruleSetOf } from "../../host/rule-set.ts";
import { degreeName, t } from "../../host/text.ts";
import type { Cause } from "../../rules/basics/causes.ts";
import { rank } from "../../rules/basics/degrees.ts";
import { compareNewestFirst, type DegreeMove, type LogEntry, narrowed, rollerIn } from "../../rules/log/entry.ts";
import { isJournal, keyOf } from "../../store/flags/documents.ts";
import type { EntryHeader } from "../../store/log/headers.ts";
import type { Log } from "../../store/log/log.ts";
import {
  type LogOf,
  type Movement,
  movementsOn,
  recordLinesOf,
  sharedLogs,
  stillStands,
  wordMovement,
} from "../chronicle/item.ts";
import { causeText } from "../history/change-text.ts";
import { everInFaction, type PastMember } from "../history/past-members.ts";
import { isFoldedAway } from "../sessions/prep.ts";
import { inFull, type Naming, peopleText } from "../visibility/names.ts";

/** A line of a recap, which is worded with whatever `naming` puts in the place of each name. */
export type Wording = (naming: Naming) => string;

/** A degree that moved toward some subjects, of which null is the default. */
interface Shift extends Pick<Movement, "subjects" | "rules">, DegreeMove {
  /** The reason that these relations have for themselves, or else empty. */
  reason: string;
  /** The members who moved along with a faction, by the subjects toward whom they did. */
  followers: { keys: string[]; subjects: Movement["subjects"] }[];
}

/** What one change did. */
interface Event {
  entry: LogEntry;
  reason: string;
  /** What it stored apart from degrees. */
  records: Wording[];
  shifts: Shift[];
  /** It concerned relations, whether or not any moved. */
  isAboutRelations: boolean;
}

/** These say nothing of why a degree moved, so a sentence does not name them. */
const UNNAMED_CAUSES: readonly Cause[] = ["set", "setTemporary", "default", "follow", "membership", "deed"];

function followersOf({ doc, subjects }: Movement, timestamp: number, members: PastMember[]): Shift["followers"] {
  const followers = members.flatMap((member) => {
    const key = keyOf(member.npc);
    const followed = subjects.filter((subject) => subject !== key && member.followed(doc.id, subject, timestamp));
    return followed.length > 0 ? { key, followed } : [];
  });
  return [...groupBy(followers, ({ followed }) => followed.join()).values()].map((alike) => ({
    keys: alike.map(({ key }) => key),
    subjects: alike[0].followed,
  }));
}

const isStill = ({ from, to, ...origin }: Pick<Shift, "from" | "to" | "rules">): boolean =>
  degreeName(from, ruleSetOf(origin)) === degreeName(to, ruleSetOf(origin));

function shiftsOf(movement: Movement, log: Log, entry: LogEntry, members: () => PastMember[]): Shift[] {
  const { move, rules, status } = movement;
  if (!move || status !== "stands" || isStill({ ...move, rules })) return [];
  const byReason = groupBy(movement.subjects, (subject) => log.relationReason(entry.id, [subject])?.text ?? "");
  return [...byReason].map(([reason, subjects]) => {
    const followers = followersOf({ ...movement, subjects }, entry.timestamp, members());
    return { ...move, rules, subjects, reason, followers };
  });
}

function eventOf(header: EntryHeader, logOf: LogOf, members: () => PastMember[]): Event | [] {
  const log = logOf(header.doc);
  const entry = log.ownEntry(header.id);
  if (!entry || !stillStands(log.status(entry))) return [];
  const movements = movementsOn(header, logOf);
  const [regrouped] = movements.filter(({ membershipChanges }) => membershipChanges.length > 0);
  const isToldByRecord = (path: string): boolean => entry.parts[path]?.moves.length === 0;
  const lines = recordLinesOf(log, narrowed(entry, isToldByRecord));
  // Prep that stored several things, as a new faction does, is better told by its cause.
  const told = lines.length > 1 && isFoldedAway(header) ? [] : lines;
  return {
    entry,
    reason: header.reason,
    records: [
      ...(regrouped ? [(naming: Naming) => wordMovement({ ...regrouped, subjects: [] }, naming)] : []),
      ...told.map((line) => () => line),
    ],
    shifts: movements.flatMap((movement) => shiftsOf(movement, log, entry, members)),
    isAboutRelations: movements.some(({ subjects }) => subjects.length > 0),
  };
}

const isBare = ({ entry, reason, records, shifts }: Event): boolean =>
  UNNAMED_CAUSES.includes(entry.cause) &&
  !reason &&
  records.length === 0 &&
  shifts.every((shift) => !shift.reason && shift.followers.length === 0);

/** Makes one shift of those that the GM made one after another on the same relations, with nothing else to tell. */
function joinBareShifts(events: readonly Event[]): void {
  const open = new Map<string, Shift>();
  for (const event of events) {
    if (!isBare(event)) {
      if (event.shifts.length > 0) open.clear();
      continue;
    }
    event.shifts = event.shifts.filter((shift) => {
      const relations = [...shift.subjects, shift.temporary].join();
      const earlier = open.get(relations);
      if (earlier?.to !== shift.from) return open.set(relations, shift);
      earlier.to = shift.to;
      return false;
    });
  }
}

function subjectsText(subjects: Movement["subjects"], naming: Naming): string {
  const keys = subjects.filter((subject) => subject !== null);
  return keys.length > 0 ? peopleText(keys, inFull(naming)) : t("recap.everyoneElse");
}

/** `roller` is whoever has just been named as making the check, if it was one. */
function shiftText(shift: Shift, roller: string | null, naming: Naming): string {
  const { from, to, subjects, temporary } = shift;
  const text = t(rank(to) > rank(from) ? "recap.warmed" : "recap.cooled", {
    subject: roller && subjects.every((key) => key === roller) ? t("recap.them") : subjectsText(subjects, naming),
    from: degreeName(from, ruleSetOf(shift)),
    to: degreeName(to, ruleSetOf(shift)),
  });
  return temporary ? t("recap.temporarily", { what: text }) : text;
}

const followersTexts = (shift: Shift, naming: Naming): string[] =>
  shift.followers.map(({ keys, subjects }) =>
    t(subjects.length === shift.subjects.length ? "recap.followed" : "recap.followedToward", {
      names: peopleText(keys, naming),
      subject: subjectsText(subjects, naming),
    }),
  );

/** Says what happened, as far as the shifts do not. */
function openingsOf({ entry, reason, records, shifts, isAboutRelations }: Event, naming: Naming): string[] {
  const told = records.map((record) => record(naming));
  const roller = rollerIn(entry);
  if (roller) {
    const words = { name: inFull(naming)(roller), check: causeText(entry) };
    return [t(entry.roll?.success ? "recap.succeeded" : "recap.failed", words), ...told];
  }
  if (told.length > 0) return told;
  const namesCause = shifts.length > 0 ? !UNNAMED_CAUSES.includes(entry.cause) : reason !== "" || !isAboutRelations;
  return namesCause ? [causeText(entry)] : [];
}

const because = (what: string, reason: string): string =>
  reason && !what.includes(t("common.quoted", { text: reason })) ? t("recap.because", { what, reason }) : what;

/** Ends a sentence, unless it ends in a user's text that has done so. */
export const asSentence = (what: string): string =>
  /\p{Sentence_Terminal}\s?\p{Quotation_Mark}?$/u.test(what) ? what : t("recap.sentence", { what });

/** Words a change. Its reason follows what happened or, if the shifts are all that did, the first of those. */
function eventText(event: Event, naming: Naming): string {
  const openings = openingsOf(event, naming);
  const shifts = event.shifts.flatMap((shift) => [
    because(shiftText(shift, rollerIn(event.entry), naming), shift.reason),
    ...followersTexts(shift, naming),
  ]);
  const explained = Math.max(openings.length - 1, 0);
  return [...openings, ...shifts]
    .map((sentence, index) => asSentence(index === explained ? because(sentence, event.reason) : sentence))
    .join(" ");
}

/** Gives what a line says of whom, by which two lines can be compared. */
export const gistOf = (line: Wording): string => line((key) => key);

/** Tells the changes that stand among those on one person or faction, oldest first. What was repeated is told once. */
export function sentencesFor(headers: readonly EntryHeader[]): Wording[] {
  const logOf = sharedLogs();
  const membersByFaction = new Map<string, PastMember[]>();
  const events = headers
    .toSorted((a, b) => compareNewestFirst(b, a))
    .flatMap((header) => {
      const { doc } = header;
      const members = (): PastMember[] =>
        isJournal(doc) ? getOrCompute(membersByFaction, doc.id ?? "", everInFaction) : [];
      return eventOf(header, logOf, members);
    });
  joinBareShifts(events);

  const lines: { event: Event; gist: string; count: number }[] = [];
  for (const event of events) {
    event.shifts = event.shifts.filter((shift) => !isStill(shift));
    const gist = gistOf((naming) => eventText(event, naming));
    const last = lines.at(-1);
    if (last?.gist === gist) last.count++;
    else if (gist) lines.push({ event, gist, count: 1 });
  }
  return lines.map(({ event, count }) => (naming) => {
    const what = eventText(event, naming);
    return count > 1 ? t("recap.repeated", { what, count }) : what;
  });
}
