// Lists the campaign's sessions, for a GM. A session is a run of play, and is read from the log.
import { cached, type CacheSource } from "../../host/caches.ts";
import { textLanguage } from "../../host/language.ts";
import { t } from "../../host/text.ts";
import type { AffinityDocument } from "../../store/flags/documents.ts";
import type { EntryHeader } from "../../store/log/headers.ts";
import { documentsWithStory } from "../people/lists.ts";
import { headersOn, latestStoryOn, realTimeOf } from "./logs.ts";
import { isFoldedAway, isPlay } from "./prep.ts";
import { BREAK, isWithin, lastRunIn, marksOn, type Run, runsOf } from "./runs.ts";

/** A session. All the changes whose real time was not stored make one, which starts and ends at 0. */
export interface Session extends Run {
  /** What the GM has called it, or else empty. */
  name: string;
}

const EVERYTHING: readonly CacheSource[] = ["people", "tokens", "actorRecords", "factions", "archive"];

const sessionOf = ({ start, end }: Run): Session => ({
  start,
  end,
  name: marksOn({ start, end }).find(({ name }) => name)?.name ?? "",
});

const playOn = (doc: AffinityDocument): EntryHeader[] => headersOn(doc).filter(isPlay);

/** Lists every document with the real time of its latest change that is not prep. */
const latestByDocument = cached(EVERYTHING, () =>
  documentsWithStory().map((doc) => ({ doc, latest: latestStoryOn(doc) })),
);

/** Lists every session, newest first. It reads the whole log, so use `lastSession` where that is enough. */
export const allSessions = cached(EVERYTHING, (): readonly Session[] =>
  runsOf(documentsWithStory().flatMap(playOn)).map(sessionOf),
);

/** Finds the last session before a real time at which none was running, such as the start of another. */
export const lastSessionBefore = cached(EVERYTHING, (realTime: number): Session | null => {
  const run = lastRunIn(
    latestByDocument().map(({ doc, latest }) => ({
      latest: Math.min(latest, realTime),
      read: () => playOn(doc).filter((header) => realTimeOf(header) < realTime),
    })),
  );
  return run && sessionOf(run);
});

/** Finds the latest session, which may still be running. Null if there has been no play. */
export const lastSession = (): Session | null => lastSessionBefore(Infinity);

/** Tells whether a change belongs to a session. What was arranged just before its first play, or after its last, does. */
export const isInSession = (session: Run, change: { timestamp: number }): boolean =>
  isWithin(session, realTimeOf(change));

/** Lists the headers of a session's changes, without its prep. It reads only the documents that the session changed. */
export const storyOf = (session: Session): EntryHeader[] =>
  latestByDocument()
    .filter(({ latest }) => latest > session.start - BREAK)
    .flatMap(({ doc }) => headersOn(doc).filter((header) => isInSession(session, header) && !isFoldedAway(header)));

/** Tells whether there has been no break since a session's last play. */
export const isRunning = ({ end }: Run): boolean => Date.now() - end < BREAK;

const dayFormat = cached([], (language: string) => new Intl.DateTimeFormat(language, { dateStyle: "full" }));

/** Names the real day on which a session began. */
export const sessionDate = ({ start, end }: Run): string =>
  end > 0 ? dayFormat(textLanguage()).format(start || end) : t("session.undated");

/** Gives a session's name or, if it has none, its day. */
export const sessionTitle = (session: Session): string => session.name || sessionDate(session);
