// Finds what the Undo button beside an NPC's meetings, masks and readings takes back.
import type { RecordPath } from "../../rules/log/records.ts";
import { type AffinityDocument, keyOf, type Person } from "../../store/flags/documents.ts";
import { ownFlags } from "../../store/flags/flags.ts";
import { unlessUnreadable } from "../../store/load.ts";
import { Log } from "../../store/log/log.ts";
import { findWorldJournal } from "../../store/records/journals.ts";
import { pathsUnder } from "../../store/records/read.ts";
import { kindAt, peopleIn } from "../../store/schemas/kinds.ts";
import { type UndoTarget, undoTargetFor } from "../../store/undo/targets.ts";
import { party } from "../people/lists.ts";
import { GONE } from "../people/record-kinds.ts";
import { KNOWLEDGE_KINDS, OWN_NAMES } from "../visibility/record-kinds.ts";
import { keeperOfOwnNames } from "./masks.ts";
/** Gives the target for the latest change to what any of the party knows of a person. It reaches nothing else. */
export function undoTargetForKnowledge(npc: Person): UndoTarget | null {
  const key = keyOf(npc);
  const keyedKinds = KNOWLEDGE_KINDS.filter(({ keys }) => keys.length > 0);
  const isAboutThem = (path: RecordPath): boolean =>
    keyedKinds.some((kind) => kind === kindAt(path)) && peopleIn(path)[0] === key;
  const pathsAboutThem = (doc: AffinityDocument): RecordPath[] =>
    keyedKinds.flatMap((kind) => unlessUnreadable(() => pathsUnder(ownFlags(doc), kind.path(key))) ?? []);

  const journal = findWorldJournal();
  const keepers: AffinityDocument[] = [...(journal ? [journal] : []), ...party()];
  const places = [
    ...keepers.map((doc) => ({ doc, paths: pathsAboutThem(doc) })),
    { doc: keeperOfOwnNames(npc), paths: [OWN_NAMES.path()] },
    // Marking someone as gone is undone where it was done. Only telling the players of it belongs here.
    {
      doc: npc,
      paths: new Log(npc).entry(new Log(npc).latestIdOn(GONE.path()) ?? "")?.cause === "toldGone" ? [GONE.path()] : [],
    },
  ];
  const found = places.flatMap(({ doc, paths }) => {
    const log = new Log(doc);
    const entry = log.newestOwn(paths.flatMap((path) => log.latestIdOn(path) ?? []));
    return entry ? { doc, paths, entry } : [];
  });
  const [latest] = found.sort((a, b) => b.entry.timestamp - a.entry.timestamp);
  const target = latest && undoTargetFor(latest.doc, latest.entry.id);
  if (!target) return null;
  if (!keepers.includes(latest.doc))
    return { ...target, docs: [latest.doc], scope: (path) => latest.paths.includes(path) };
  return { ...target, docs: target.docs.filter((doc) => keepers.includes(doc)), scope: isAboutThem };
}
