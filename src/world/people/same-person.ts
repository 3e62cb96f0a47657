// Joining two identities: all that is held toward the old one, and all that it holds, goes to the new.
import {
  attitudePath,
  type Content,
  detailPath,
  GONE,
  heirPath,
  isPersonal,
  kindOf,
  lostPath,
  type Path,
  subjectOf,
  type Values,
  valuesIn,
} from "../../rules/log/records.ts";
import { Refusal } from "../../rules/refusal.ts";
import { same } from "../../rules/same.ts";
import { type BulkResult, commitAfter, type Failure, failureLine, type Job } from "../changes/bulk.ts";
import { requireGm } from "../changes/permission.ts";
import { pastOf } from "../changes/save-to-actor.ts";
import { nameOf } from "../knowledge/clearance.ts";
import { formerMeetingRecords } from "../knowledge/memory.ts";
import { ownFlags } from "../storage/flags.ts";
import { hasRelation } from "../storage/glimpse.ts";
import { existingOwnJournal, factionJournals } from "../storage/journal.ts";
import { keptRecordsOf, mentions, movableRecords } from "../storage/movable.ts";
import { isKnowledge, peopleIn, translated, translatedPath, translatedValue } from "../storage/translate.ts";
import { load, requireReadable } from "./holder.ts";
import { holders, isNpc, type Keeper, keyOf, party, type Person, personAt, subjectKey } from "./people.ts";

type Put = Record<Path, Content>;

/** What the newer identity has stands. Meetings and renames are one for each guise, so those of both are kept. */
function joined(path: Path, newer: unknown, older: unknown): unknown {
  if (!Array.isArray(newer) || !Array.isArray(older)) return newer ?? older;
  const field = kindOf(path) === "met" ? "name" : "was";
  const [all, guise] = [newer as Values[], (each: Values): unknown => each[field]];
  const kept = (older as Values[]).map((each) => all.find((other) => guise(other) === guise(each)) ?? each);
  return [...new Set([...kept, ...all])];
}

/** One document's records that name `old`, under `now`. */
function toward(keeper: Keeper, old: string, now: string): Put {
  const own = { ...formerMeetingRecords(keeper, old), ...movableRecords(keeper, old) };
  const theirs = movableRecords(keeper, now);
  const here = (key: string): string => (key === old ? now : key);
  const keepsNewer = hasRelation(keeper, now) || keyOf(keeper) === now;
  const put: Put = {};
  for (const [path, value] of Object.entries(own)) {
    const [moved, content] = [translatedPath(path, here) ?? path, translatedValue(path, value, here)];
    if (moved === path) {
      put[path] = { value: content };
      continue;
    }
    put[path] = { value: kindOf(path) === "met" ? [] : null };
    if (keepsNewer && !isKnowledge(path)) continue;
    put[moved] = { value: joined(path, theirs[moved], content) };
    if (path === attitudePath(old) || isKnowledge(path)) put[heirPath(old)] = { value: now };
  }
  return put;
}

const ROLE = [detailPath("npc"), detailPath("neither")];

/** What `old` holds, as far as `now` has nothing of the kind. */
function inherited(from: Values, old: string, now: Person): Put {
  const key = keyOf(now);
  const stored = load(now);
  requireReadable(stored, Object.keys(stored.unreadable));
  const [own, inForce] = [movableRecords(now), valuesIn(stored.records)];
  const isTaken = (path: Path): boolean => {
    const subject = subjectOf(path) ?? (kindOf(path) === "landings" ? peopleIn(path)[0] : null);
    return subject ? subject === key || hasRelation(now, subject) : isPersonal(path) || ROLE.includes(path);
  };
  const given = Object.entries(translated(from, (each) => (each === old ? key : each)));
  return Object.fromEntries(
    given
      .filter(([path]) => !isTaken(path))
      .map(([path, value]): [Path, Content] => [path, { value: joined(path, own[path], value) }])
      .filter(([path, { value }]) => value !== null && !same(value, inForce[path])),
  );
}

/** An NPC whose place has been taken leaves the lists. It keeps its details, which its tokens may follow. */
function emptied(old: Person): Put {
  const paths = Object.keys(movableRecords(old)).filter((path) => kindOf(path) !== "details");
  return {
    ...Object.fromEntries(paths.map((path) => [path, { value: null }])),
    ...(isNpc(old) && { [GONE]: { value: true } }),
  };
}

function heldBy(old: Person): Values {
  const stored = load(old);
  requireReadable(stored, Object.keys(stored.unreadable));
  return { ...formerMeetingRecords(old), ...valuesIn(stored.records), ...movableRecords(old) };
}

/** The documents that may hold something toward a person. */
export const keepersToward = (key: string): Keeper[] =>
  [...new Set([...holders(), ...party(), ...factionJournals()])].filter(
    (keeper) => mentions(ownFlags(keeper), key) || Object.keys(formerMeetingRecords(keeper, key)).length > 0,
  );

/** `old` is a key, since it may be that of someone who has been deleted. One change, with one Undo. */
export async function samePerson(old: string, now: Person): Promise<BulkResult> {
  requireGm();
  const [key, former] = [subjectKey(now), personAt(old)];
  if (key === old) throw new Refusal("alreadySame", { name: nameOf(now) });

  const held = former ? heldBy(former) : keptRecordsOf(old);
  const put = { ...(former && pastOf(former, now)), ...inherited(held, old, now), ...toward(now, old, key) };
  const jobs: Job[] = former ? [{ keeper: former, put: emptied(former) }] : [];
  const journal = existingOwnJournal();
  if (journal && !former) jobs.push({ keeper: journal, put: { [lostPath(old)]: { value: null } } });
  const unread: Failure[] = [];
  for (const keeper of keepersToward(old).filter((each) => each !== now && each !== former)) {
    try {
      jobs.push({ keeper, put: toward(keeper, old, key) });
    } catch (error) {
      unread.push({ keeper, error });
    }
  }
  const names = former ? load(former).names : undefined;
  const result = await commitAfter({ keeper: now, put, names }, jobs, { cause: "samePerson" });
  return {
    ...result,
    failed: [...unread, ...result.failed],
    problems: [...unread.map(failureLine), ...result.problems],
  };
}
