// Names sessions, and joins them.
import { enqueue } from "../../host/queue.ts";
import { optionalText } from "../../rules/basics/limits.ts";
import { type Change, commit, newChangeId } from "../../store/commit/commit.ts";
import { requireGm } from "../../store/commit/permission.ts";
import { ensureWorldJournal } from "../../store/records/journals.ts";
import { SESSION_MARKS } from "./record-kinds.ts";
import { marksOn, type Run } from "./runs.ts";

/** Makes one mark of a run and all the marks on it. Without a name, it keeps the earliest that those have. */
const markAsOne = (run: Run, name?: string): Promise<Change> =>
  enqueue("sessions", async () => {
    requireGm();
    const marks = marksOn(run).sort((a, b) => a.start - b.start);
    const [kept, ...replaced] = marks;
    const mark = {
      start: Math.min(run.start, ...marks.map(({ start }) => start)),
      end: Math.max(run.end, ...marks.map(({ end }) => end)),
      name: name ?? marks.find((each) => each.name)?.name ?? "",
    };
    const records = [
      SESSION_MARKS.put(mark, kept?.id ?? newChangeId()),
      ...replaced.map(({ id }) => SESSION_MARKS.put(null, id)),
    ];
    const put = Object.fromEntries(records.flatMap((record) => Object.entries(record)));
    return commit(await ensureWorldJournal(), [], { cause: "session", put });
  });

/** Gives a session a name or, with an empty one, takes its name away. */
export const nameSession = async (session: Run, name: string): Promise<Change> =>
  markAsOne(session, optionalText("name", name));

/** Makes one session of two, and of any between them. If both have a name, it keeps the earlier's. */
export const joinSessions = (earlier: Run, later: Run): Promise<Change> =>
  markAsOne({ start: earlier.start, end: later.end });
