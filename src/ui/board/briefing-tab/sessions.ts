// The part of the briefing that tells what happened: the last session and, above it, the one that is running.
import { daysAgo, t } from "../../../host/text.ts";
import { storiesOf, type Story } from "../../../world/recap/gm.ts";
import {
  isRunning,
  lastSession,
  lastSessionBefore,
  type Session,
  sessionDate,
  sessionTitle,
  storyOf,
} from "../../../world/sessions/sessions.ts";
import { type SentenceModel, sentenceModel } from "../../parts/sentence.ts";
import type { Pagers } from "./pagers.ts";
import { type PersonModel, personModel } from "./person.ts";

const STORIES = 8;
const LINES = 6;
const DAY_MS = 24 * 60 * 60 * 1000;

interface StoryModel {
  /** The name of the list of its lines. */
  list: string;
  heading: string;
  /** Null for the deeds and for the whole party, which have an icon. */
  person: PersonModel | null;
  icon: string;
  lines: SentenceModel[];
  more: string | null;
}

/** The model of board/briefing-tab/session.hbs. */
export interface SessionModel {
  /** The name of the list of its stories. */
  list: string;
  start: number;
  label: string;
  title: string;
  when: string;
  stories: StoryModel[];
  hasMore: boolean;
}

function storyModel({ about, heading, lines }: Story, session: string, pagers: Pagers): StoryModel {
  const key = typeof about === "string" ? null : about.key;
  const list = `${session} ${key ?? (about as string)}`;
  const { rows, more } = pagers.of(list, LINES).page(lines);
  return {
    list,
    heading,
    person: key ? personModel(key, heading) : null,
    icon: about === "deeds" ? "feather-pointed" : "users",
    lines: rows.map(sentenceModel),
    more,
  };
}

const midnightBefore = (realTime: number): number => new Date(realTime).setHours(0, 0, 0, 0);

/** Says how long ago a session began, and on what day unless its title does. */
function whenText(session: Session): string {
  if (session.start === 0) return "";
  const ago = daysAgo(Math.round((midnightBefore(Date.now()) - midnightBefore(session.start)) / DAY_MS));
  return session.name ? t("briefing.when", { date: sessionDate(session), ago }) : ago;
}

function sessionModel(session: Session, pagers: Pagers): SessionModel {
  const list = `session ${session.start}`;
  const { count } = pagers.of(list, STORIES);
  const stories: Story[] = [];
  // One story more than is shown is enough to tell that there are more.
  for (const story of storiesOf(storyOf(session))) if (stories.push(story) > count) break;
  return {
    list,
    start: session.start,
    label: t(isRunning(session) ? "briefing.thisSession" : "briefing.lastSession"),
    title: sessionTitle(session),
    when: whenText(session),
    stories: stories.slice(0, count).map((story) => storyModel(story, list, pagers)),
    hasMore: stories.length > count,
  };
}

/** Settling one promise starts a session, so the one before it stays in the briefing for as long as that runs. */
export function sessionModels(pagers: Pagers): SessionModel[] {
  const latest = lastSession();
  const before = latest && isRunning(latest) ? lastSessionBefore(latest.start) : null;
  return [latest, before].flatMap((session) => (session ? sessionModel(session, pagers) : []));
}
