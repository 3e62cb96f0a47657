// The last session, at the top of "People we know".
import type { KnownSection } from "../../world/recap/players.ts";
import { emblemAt } from "../parts/faction-badge.ts";
import type { Likeness } from "../parts/likeness.ts";
import type { Pager } from "../view/pager.ts";
import type { KnownPeopleList } from "./list.ts";

export interface LastSessionModel {
  date: string;
  sections: { heading: string; lines: string[]; portrait: Likeness & { icon: string | null } }[];
  more: string | null;
}

function portraitOf({ topic, heading }: KnownSection): LastSessionModel["sections"][number]["portrait"] {
  if (!topic) return { name: heading, img: null, emblem: null, icon: "feather-pointed" };
  return { name: topic.name, img: "img" in topic ? topic.img : null, emblem: emblemAt(topic.key), icon: null };
}

export function lastSessionModel({ lastSession }: KnownPeopleList, pager: Pager): LastSessionModel | null {
  if (!lastSession) return null;
  const { rows, more } = pager.page(lastSession.sections);
  const sections = rows.map((row) => ({ heading: row.heading, lines: [...row.lines], portrait: portraitOf(row) }));
  return { date: lastSession.date, sections, more };
}
