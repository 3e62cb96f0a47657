// A relation's permanent degree over time. It is found by starting from today's records and taking the logged changes
// back one at a time, working out the degree at each point.
import type { Degree } from "../../rules/basics/degrees.ts";
import { firstFaction, type InheritedDegree, inheritedDegree, parseMemberships } from "../../rules/engine/factions.ts";
import { pendingResentmentDrop } from "../../rules/engine/standing.ts";
import type { Membership, RulesContext, Traits } from "../../rules/engine/state.ts";
import { compareNewestFirst, type LogEntry } from "../../rules/log/entry.ts";
import {
  attitudePath,
  detailPath,
  effectiveValues,
  followsActor,
  type RecordContent,
  type RecordPath,
  stateFromValues,
} from "../../rules/log/records.ts";
import { type AffinityDocument, isJournal, keyOf } from "../../store/flags/documents.ts";
import { baseDocumentOf } from "../../store/flags/flags.ts";
import { loadDocument, unlessUnreadable } from "../../store/load.ts";
import { Log } from "../../store/log/log.ts";
import { factionJournal } from "../../store/records/journals.ts";
import { factionKey } from "../../store/schemas/keys.ts";
import { rulesContext } from "../clock/rules-context.ts";
import { factionOf } from "../people/factions.ts";
import { personAt } from "../people/people.ts";
import {
  factionRemovalSteps,
  permanentAttitude,
  resentmentSteps,
  stepsOn,
  type TimelineSource,
  type TimelineStep,
} from "./timeline-steps.ts";

export interface TimelinePoint {
  degree: Degree;
  /** Where the degree was inherited from. It is null if the relation had a degree of its own. */
  follows: InheritedDegree | null;
  /** The change that led to this degree. It is null for the first point. */
  change: (Pick<LogEntry, "time" | "cause" | "rules"> & { reason: string }) | null;
}

/** Every document that a relation's degree has depended on. */
interface Sources {
  holder: TimelineSource;
  /** The holder's actor, if the holder is an unlinked token. */
  baseActor: TimelineSource | null;
  /** The factions that the holder has ever been in, or the holder itself if it is a faction. */
  factions: TimelineSource[];
  /** The subject, if that is a person. Which faction they were openly in may have decided the degree. */
  member: TimelineSource | null;
}

const loadSource = (doc: AffinityDocument, subjects: string[]): TimelineSource => ({
  log: new Log(doc),
  records: loadDocument(doc, subjects).records,
});

const membershipsIn = (stored: unknown): readonly Membership[] =>
  parseMemberships((stored ?? null) as Traits["faction"]);

/** Lists the ids of the factions that a person is in today, or was in before one of the steps. */
function factionsEverJoined(sources: readonly TimelineSource[], steps: readonly TimelineStep[]): string[] {
  const path = detailPath("faction");
  const versions = [
    ...sources.flatMap(({ records }) => [records.own[path]?.value, records.actorValues?.[path]]),
    ...steps.map(({ before }) => before[path]?.value),
  ];
  return [...new Set(versions.flatMap(membershipsIn).map(({ id }) => id))];
}

/** Loads some factions. Unreadable ones are left out. */
const loadFactions = (ids: readonly string[], subjects: string[]): TimelineSource[] =>
  ids
    .flatMap((id) => factionJournal(id) ?? [])
    .flatMap((journal) => unlessUnreadable(() => loadSource(journal, subjects)) ?? []);

/** Overwrites some of a source's records, in memory only. */
function overwrite({ records }: TimelineSource, contents: Record<RecordPath, RecordContent>): void {
  for (const [path, content] of Object.entries(contents)) records.own[path] = { ...content, last: null };
}

/** Loads a relation's sources as they are today, and lists every step that led there, newest first. */
function loadHistory(
  doc: AffinityDocument,
  subject: string,
  context: RulesContext,
): { sources: Sources; steps: TimelineStep[] } {
  // A faction's degree toward the subject's public faction counts toward the subject too.
  const person = personAt(subject);
  const member = person && unlessUnreadable(() => loadSource(person, []));
  const memberSteps = member ? stepsOn(member, null) : [];
  const subjects = [subject, ...factionsEverJoined(member ? [member] : [], memberSteps).map(factionKey)];

  const holder = loadSource(doc, subjects);
  const actor = baseDocumentOf(doc);
  const baseActor = actor ? loadSource(actor, subjects) : null;
  const holderAndActor = baseActor ? [holder, baseActor] : [holder];
  const steps = holderAndActor.flatMap((source) => [...stepsOn(source, subject), ...stepsOn(source, null)]);

  const factions = isJournal(doc) ? holderAndActor : loadFactions(factionsEverJoined(holderAndActor, steps), subjects);
  for (const faction of factions) {
    // The holder's own steps toward the subject and on its default are listed already.
    const unread = faction === holder ? subjects.slice(1) : [...subjects, null];
    steps.push(...unread.flatMap((key) => stepsOn(faction, key)), ...factionRemovalSteps(faction));
  }

  const pendingDrop = pendingResentmentDrop(loadDocument(doc, [subject]).state, subject, context);
  const attitudeSource = baseActor && followsActor(holder.records, attitudePath(subject)) ? baseActor : holder;
  const drops = holderAndActor.flatMap((source) =>
    resentmentSteps(source, subject, steps, source === attitudeSource ? pendingDrop : null),
  );
  // A drop that is due is part of today's degree, though it has not been stored.
  if (pendingDrop) overwrite(attitudeSource, { [attitudePath(subject)]: permanentAttitude(pendingDrop.to) });

  const sources = { holder, baseActor, factions, member };
  return { sources, steps: [...steps, ...memberSteps, ...drops].sort(compareNewestFirst) };
}

/** Lists a relation's permanent degrees, oldest first, with a point for each move. Undone changes are left out. */
export function attitudeTimeline(doc: AffinityDocument, subject: string): TimelinePoint[] {
  const context = rulesContext();
  const { sources, steps } = loadHistory(doc, subject, context);
  // Factions that have no journal entry yet have no log, so they count as they are today.
  const withoutJournals = context.factions.filter(({ id }) => !factionJournal(id));

  /** Works out the degree from the sources' records, as far as they have been taken back. */
  function currentPoint(change: TimelinePoint["change"]): TimelinePoint {
    const actorValues = sources.baseActor && effectiveValues(sources.baseActor.records);
    const values = effectiveValues({ own: sources.holder.records.own, actorValues });
    const state = stateFromValues({ key: keyOf(doc), npc: true }, values);
    const factions = sources.factions.flatMap(
      ({ log, records }) => factionOf(log.doc.id ?? "", log.doc.name, records) ?? [],
    );
    const permanent = state.relations[subject]?.permanent;
    const joined = membershipsIn(sources.member && effectiveValues(sources.member.records)[detailPath("faction")]);
    const open = joined.filter(({ secret }) => !secret);
    const inherited = inheritedDegree(state, subject, {
      factions: [...factions, ...withoutJournals],
      publicFactionOf: () => firstFaction(open, context.factions)?.key,
    });
    return { degree: permanent ?? inherited.degree, follows: permanent ? null : inherited, change };
  }

  const points: TimelinePoint[] = [];
  for (const { source, before, time, cause, rules, reason } of steps) {
    points.push(currentPoint({ time, cause, rules, reason }));
    overwrite(source, before);
  }
  points.push(currentPoint(null));
  return points.reverse().filter(({ degree }, index, all) => degree !== all[index - 1]?.degree);
}
