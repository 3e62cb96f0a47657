// Works out from an NPC's log which faction they followed at an earlier moment, and whether they moved with it.
import { getOrCompute } from "../../host/caches.ts";
import { peek } from "../../host/unknown-values.ts";
import { firstFaction, parseMemberships } from "../../rules/engine/factions.ts";
import type { Traits } from "../../rules/engine/state.ts";
import { attitudePath, detailPath, type RecordPath, subjectOf } from "../../rules/log/records.ts";
import { archivedDocuments, isMergedAway } from "../../store/archive/items.ts";
import { type AffinityDocument, isJournal } from "../../store/flags/documents.ts";
import { baseDocumentOf } from "../../store/flags/flags.ts";
import { holdsAttitudes, unlessUnreadable } from "../../store/load.ts";
import { wasEverInFaction } from "../../store/log/headers.ts";
import { Log } from "../../store/log/log.ts";
import { ownRecord } from "../../store/records/read.ts";
import { factions } from "../people/factions.ts";
import { peopleWithData } from "../people/lists.ts";
import { stepsIn } from "./timeline-steps.ts";

type Steps = ReturnType<typeof stepsIn>;

/** One NPC's past. It keeps what it has read of their log, so make a new one once anything has been written. */
export class PastMember {
  readonly npc: AffinityDocument;
  /** The NPC's log and, for an unlinked token, its actor's. Each has its steps, by subject, as far as they are read. */
  readonly #logs: { log: Log; steps: Map<string | null, Steps> }[];

  constructor(npc: AffinityDocument) {
    this.npc = npc;
    const docs = [npc, baseDocumentOf(npc)].filter((doc) => doc != null);
    this.#logs = docs.map((doc) => ({ log: new Log(doc), steps: new Map() }));
  }

  #valueAt(path: RecordPath, timestamp: number): unknown {
    const contents = this.#logs.map(({ log, steps }) => {
      const all = getOrCompute(steps, subjectOf(path), (subject) => stepsIn(log, subject));
      const next = all.findLast((step) => step.timestamp > timestamp && path in step.before);
      return next?.before[path] ?? unlessUnreadable(() => ownRecord(log.doc, path));
    });
    return contents.find((content) => content && !content.follows)?.value ?? null;
  }

  /** Gives the id of the faction that the NPC followed at a timestamp. */
  factionAt(timestamp: number): string | undefined {
    const stored = this.#valueAt(detailPath("faction"), timestamp) as Traits["faction"];
    return firstFaction(parseMemberships(stored), factions())?.id;
  }

  /** Tells whether the NPC then took a faction's degree toward a subject or, with null, its default. */
  followed(faction: string | null, subject: string | null, timestamp: number): boolean {
    if (this.factionAt(timestamp) !== faction || this.#valueAt(detailPath("default"), timestamp)) return false;
    return subject === null || !peek(this.#valueAt(attitudePath(subject), timestamp), "permanent");
  }
}

/** Lists everyone who is in a faction or ever was, deleted people too. */
export const everInFaction = (id: string): PastMember[] =>
  [...peopleWithData(), ...archivedDocuments().filter((doc) => !isMergedAway(doc))]
    .filter((doc) => !isJournal(doc) && wasEverInFaction(doc, id) && holdsAttitudes(doc))
    .map((npc) => new PastMember(npc));
