// Handing what an unlinked token has come to feel to its actor, and so to its other tokens.
import { movesBySubject } from "../../rules/log/entry.ts";
import {
  type Content,
  FOLLOWS,
  isPersonal,
  pastPath,
  type Path,
  reasonPath,
  relationValues,
  subjectOf,
} from "../../rules/log/records.ts";
import { Refusal } from "../../rules/refusal.ts";
import { settle } from "../../rules/standing.ts";
import { load, requireReadable } from "../people/holder.ts";
import { keyOf, type Person } from "../people/people.ts";
import { asPast } from "../storage/entries.ts";
import { Log } from "../storage/log.ts";
import { moment } from "../time/clock.ts";
import { type BulkResult, commitAfter } from "./bulk.ts";
import { replacing } from "./operations.ts";
import { queued } from "./queue.ts";

/** Someone's own past goes along, as history, so that the relations which another takes over still say why. */
export function pastOf(from: Person, to: Person): Record<Path, Content> {
  const [log, known] = [new Log(from), new Log(to)];
  const entries = [...log.entries()].filter(
    (entry) => log.status(entry) === "stands" && movesBySubject(entry).size > 0 && !known.entry(entry.id),
  );
  const records = entries.flatMap((entry): [Path, Content][] => [
    [pastPath(entry.id), { value: asPast(entry, "stands") }],
    [reasonPath(entry.id), { value: log.reasonRecord(entry.id) }],
  ]);
  return Object.fromEntries(records);
}

/**
 * Only what lasts is saved. What runs on the count stays with the token that was talked to, which keeps
 * that relation; in all else it follows its actor again.
 */
export async function saveToActor(token: Person): Promise<BulkResult> {
  const base = token.token?.baseActor;
  if (!base) throw new Refusal("unknownActor", { name: token.name });
  const [mine, theirs] = await queued(keyOf(token), async () => [load(token), load(base)] as const);
  const own = Object.entries(mine.records.own).filter(
    ([path, slot]) => !slot.follows && !isPersonal(path) && subjectOf(path) !== keyOf(base),
  );
  const subjects = [...new Set(own.flatMap(([path]) => subjectOf(path) ?? []))];
  requireReadable(mine, Object.keys(mine.unreadable));

  const toBase = Object.fromEntries(
    own.filter(([path]) => subjectOf(path) === null).map(([path, { value }]): [Path, Content] => [path, { value }]),
  );
  const running: (string | null)[] = [];
  for (const subject of subjects) {
    const { permanent, marks, lies, chemistry, until } = settle(mine.holder, subject, moment());
    const lasting = { ...settle(theirs.holder, subject, moment()), permanent, marks, lies, chemistry };
    Object.assign(
      toBase,
      replacing(theirs, subject, mine.holder.relations[subject] ? relationValues(subject, lasting) : {}),
    );
    if (until !== null) running.push(subject);
  }
  const toToken = Object.fromEntries(
    own.filter(([path]) => !running.includes(subjectOf(path))).map(([path]) => [path, FOLLOWS]),
  );

  const first = { keeper: base, put: { ...toBase, ...pastOf(token, base) }, names: mine.names };
  return commitAfter(first, [{ keeper: token, put: toToken }], { cause: "savedToActor" });
}
