// The whole history of one relation: its logged changes, with the resentment drops between them.
import { ruleSet } from "../../host/rule-set.ts";
import { localiseRefusal } from "../../host/text.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import { pendingResentmentDrop, type ResentmentDrop } from "../../rules/engine/standing.ts";
import type { EntryStatus } from "../../rules/log/entry.ts";
import { attitudePath } from "../../rules/log/records.ts";
import { type AffinityDocument, keyOf } from "../../store/flags/documents.ts";
import type { LoadedDocument } from "../../store/load.ts";
import { Log } from "../../store/log/log.ts";
import { rulesContext } from "../clock/rules-context.ts";
import { nameOf } from "../visibility/names.ts";
import { documentsBehind, followedLines, type HistoryLine, historyLinesOf, takeLines } from "./history.ts";

export interface History {
  lines: HistoryLine[];
  /** Whether there are older lines than these. */
  more: boolean;
  /** Why some entries could not be read, if any could not. */
  problem: Refusal | null;
}

/** Gives a relation's lines in one log, newest first. `pendingDrop` is a drop that is due and not stored yet. */
function* relationLines(log: Log, subject: string, pendingDrop: ResentmentDrop | null): Generator<HistoryLine> {
  const latestId = log.latestIdOn(attitudePath(subject));
  /**
   * Gives the line for the resentment drop that followed a change, if there was one. Null stands for no change at all.
   */
  function* dropAfter(after: string | null, status: EntryStatus, rules: string): Generator<HistoryLine> {
    const drop = after === latestId && pendingDrop ? pendingDrop : log.resentmentDrop(subject, after);
    if (!drop || status !== "stands") return;
    const { time, ...move } = drop;
    yield {
      key: `${after} drop`,
      id: null,
      doc: log.doc,
      subject,
      time,
      cause: "resentment",
      move,
      reason: "",
      shared: false,
      status,
      roll: undefined,
      rules,
    };
  }
  yield* dropAfter(null, "stands", ruleSet().id);
  for (const entry of log.entries(subject)) {
    yield* dropAfter(entry.id, log.statusToward(entry, subject), entry.rules);
    yield* historyLinesOf(log, entry, subject);
  }
}

/** Reads a relation's newest lines, up to a limit. */
export function historyOf(person: AffinityDocument, loaded: LoadedDocument, subject: string, limit: number): History {
  const logs = documentsBehind(person, loaded, attitudePath(subject)).map((doc) => new Log(doc));
  const pendingDrop = pendingResentmentDrop(loaded.state, subject, rulesContext());
  const lines = takeLines(
    limit + 1,
    logs.map((log) => relationLines(log, subject, log === logs.at(-1) ? pendingDrop : null)),
  );
  const broken = logs.find(({ problem }) => problem);
  const problem = broken ? localiseRefusal(broken.problem, { name: nameOf(broken.doc), key: keyOf(broken.doc) }) : null;
  return { lines: lines.slice(0, limit), more: lines.length > limit, problem };
}

/** Reads the newest lines of the default or faction that a relation inherits from, up to a limit. */
export const followedHistory = (
  person: AffinityDocument,
  loaded: LoadedDocument,
  subject: string,
  limit: number,
): HistoryLine[] =>
  takeLines(
    limit,
    followedLines(person, loaded, subject, () => true),
  );
