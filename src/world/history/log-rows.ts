// The log as the API gives it: a row for each relation that a change touched.
import type { Degree } from "../../rules/basics/degrees.ts";
import {
  compareNewestFirst,
  type EntryStatus,
  type LogEntry,
  movesBySubject,
  netMove,
  subjectIn,
} from "../../rules/log/entry.ts";
import { earnersIn } from "../../rules/log/points.ts";
import { isMention } from "../../rules/log/records.ts";
import { archivedDocuments, isMergedAway } from "../../store/archive/items.ts";
import { requireGm } from "../../store/commit/permission.ts";
import { type AffinityDocument, isArchived, uuidOf } from "../../store/flags/documents.ts";
import { ownFlags } from "../../store/flags/flags.ts";
import { hasEntryFor } from "../../store/log/brought.ts";
import { Log } from "../../store/log/log.ts";
import { factionJournals, findWorldJournal } from "../../store/records/journals.ts";
import { uuidOfKey } from "../../store/schemas/keys.ts";
import { foldedName } from "../../words/plain-name.ts";
import { aliasAt, allAliases, keyBehind } from "../people/aliases.ts";
import { peopleWithData } from "../people/lists.ts";

export interface LogRow {
  id: string;
  /** The world time. */
  time: number;
  cause: string;
  /** The UUID of whoever holds the attitude. It is null, as the degrees are, for a deed that names nobody. */
  npc: string | null;
  /** The subject's UUID, or null for the default. For an alias, it is the character's. */
  subject: string | null;
  /** The alias's name, if the relation is toward one. */
  alias?: string;
  /** `from` and `to` are the permanent degrees for a permanent change, and otherwise the degrees in force. */
  from: Degree | null;
  to: Degree | null;
  reason: string;
  undone: boolean;
  /** How the change stands on this relation. */
  status: EntryStatus;
}

export interface LogRowFilter {
  npc?: AffinityDocument | undefined;
  /** The subject's key. A character's stands for their aliases too. */
  subject?: string | undefined;
  /** Any part of the reason, in upper or lower case. */
  text?: string | undefined;
  /** Also lists the checks, deeds and points that moved no attitude. */
  all?: boolean | undefined;
}

const reasonTextsFor = (log: Log, id: string): string[] => [
  log.reason(id),
  ...log.relationReasons(id).map(({ text }) => text),
];

/** Makes an entry's rows, each with its subject's key. On the world journal, a deed has one for each of its doers. */
function rowsOf(log: Log, entry: LogEntry, all: boolean): [string | null, LogRow][] {
  const { id, time, cause } = entry;
  function rowToward(key: string | null, relation: Pick<LogRow, "npc" | "from" | "to">): [string | null, LogRow] {
    const alias = aliasAt(key ?? "");
    const toward = { subject: key && uuidOfKey(keyBehind(key)), ...(alias && { alias: alias.name }) };
    const status = log.statusToward(entry, key);
    const reason = log.reason(id, key);
    return [key, { id, time, cause, ...relation, ...toward, reason, undone: status === "undone", status }];
  }
  if (log.doc === findWorldJournal()) {
    const mentions = Object.keys(entry.parts).filter(isMention);
    return mentions.map((path) => rowToward(subjectIn(entry, path), { npc: null, from: null, to: null }));
  }
  const npc = uuidOf(log.doc);
  const rows = [...movesBySubject(entry)].flatMap(([key, moves]) => {
    const move = netMove(entry, moves);
    return move && (all || !move.unmoved) ? [rowToward(key, { npc, from: move.from, to: move.to })] : [];
  });
  const earners = all && rows.length === 0 ? earnersIn(Object.keys(entry.parts)) : [];
  const status = log.status(entry);
  const ofPoints = earners.map((earner): [string | null, LogRow] => {
    const [key, row] = rowToward(earner, { npc, from: null, to: null });
    return [key, { ...row, status, undone: status === "undone" }];
  });
  return [...rows, ...ofPoints];
}

/**
 * Lists the rows that match a filter, newest first. The entries that a duplicated NPC took over from the original are
 * listed only when that NPC is asked for.
 */
export function logRows({ npc, subject, text = "", all = false }: LogRowFilter): LogRow[] {
  requireGm();
  const search = foldedName(text);
  const isMatch = (reason: string): boolean => foldedName(reason).includes(search);
  const aliases = allAliases().filter(({ of }) => of === subject);
  const subjects = subject === undefined ? null : [subject, ...aliases.map(({ key }) => key)];
  const everyone = (): AffinityDocument[] => [
    ...peopleWithData(),
    ...factionJournals(),
    ...archivedDocuments(),
    ...(all ? [findWorldJournal() ?? []].flat() : []),
  ];
  const found = (npc ? [npc] : everyone()).flatMap((doc: AffinityDocument) => {
    const log = new Log(doc);
    const entries = [
      ...log.entries(
        aliases.length > 0 || all ? undefined : subject,
        (id) => !search || reasonTextsFor(log, id).some(isMatch),
      ),
    ];
    const listed = npc
      ? entries
      : entries.filter((entry) =>
          entry.on === null ? !isArchived(doc) || !isMergedAway(doc) : hasEntryFor(ownFlags(doc), doc, entry.id),
        );
    return listed.map((entry) => ({ log, entry }));
  });
  // Save to actor copies a token's entries to its actor. Drop a copy wherever its original is listed too.
  const originalIds = new Set(found.filter(({ entry }) => entry.on !== null).map(({ entry }) => entry.id));
  return found
    .filter(({ entry }) => entry.on !== null || !originalIds.has(entry.id))
    .sort((a, b) => compareNewestFirst(a.entry, b.entry))
    .flatMap(({ log, entry }) => rowsOf(log, entry, all))
    .filter(([key, { reason }]) => (!subjects || subjects.includes(key ?? "")) && (!search || isMatch(reason)))
    .map(([, row]) => row);
}
