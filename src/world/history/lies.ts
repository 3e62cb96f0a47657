// The lies that an NPC has been told: those that they still believe, and those that they know to be lies.
import { t } from "../../host/text.ts";
import type { Lie } from "../../rules/engine/state.ts";
import { type LogEntry, movesBySubject } from "../../rules/log/entry.ts";
import type { Person } from "../../store/flags/documents.ts";
import { loadDocument, subjectsMaybeActive } from "../../store/load.ts";
import { causeIn } from "../../store/log/headers.ts";
import { Log } from "../../store/log/log.ts";
import { keysIn, kindAt } from "../../store/schemas/kinds.ts";
import { aliasAt } from "../people/aliases.ts";
import { KNOWN_ALIASES } from "../people/record-kinds.ts";
import { reasonFor } from "./reasons.ts";

export interface ToldLie extends Pick<Lie, "about"> {
  /** The key of whoever told the lie. */
  liar: string;
  label: string;
  /** The world time at which the lie was told or, for a known lie, found out. */
  time: number;
}

/** Lists the lies that an NPC still believes, newest first. */
export const openLies = (npc: Person): ToldLie[] =>
  Object.entries(loadDocument(npc, subjectsMaybeActive(npc)).state.relations)
    .flatMap(([liar, { lies }]) =>
      lies.map(({ id, time, about }) => ({ liar, time, about, label: reasonFor(npc, id) })),
    )
    .sort((a, b) => b.time - a.time);

/** Gives an alias that an entry saw through, as the lie that its character told by wearing it. */
function aliasExposedIn({ parts, time }: LogEntry): ToldLie | null {
  const [key = ""] = Object.keys(parts).flatMap((path) => (kindAt(path) === KNOWN_ALIASES ? keysIn(path) : []));
  const alias = aliasAt(key);
  return alias && { liar: alias.of, label: t("alias.passedAs", { alias: alias.name }), time, about: null };
}

/**
 * Gives the lie that an entry exposed, if any. An imported entry does not say which lie it was, so its own reason is
 * the label.
 */
function exposedLieIn(npc: Person, entry: LogEntry): ToldLie | null {
  if (entry.cause === "seenThrough") return aliasExposedIn(entry);
  const [liar] = movesBySubject(entry).keys();
  const isExposed = entry.cause === "lieRevealed" || entry.roll?.effects.includes("wary");
  if (!liar || !isExposed) return null;
  const [path, part] = Object.entries(entry.parts).find(([candidate]) => candidate.startsWith("lies/")) ?? [];
  const lieId = path?.split("/")[2] ?? entry.id;
  const label = reasonFor(npc, lieId) || reasonFor(npc, entry.id);
  return { liar, label, time: entry.time, about: (part?.before?.value as Lie | null | undefined)?.about ?? null };
}

/**
 * Lists the lies that were revealed or seen through at once, and the aliases that were seen through, newest first. An
 * unlinked token's are followed by its actor's.
 */
export function* knownLies(npc: Person): Generator<ToldLie> {
  // Save to actor copies a token's entries to its actor, so the same entry may be in both logs.
  const seenIds = new Set<string>();
  for (const doc of [npc, npc.token?.baseActor].filter((doc) => doc != null)) {
    const log = new Log(doc);
    const mayExposeLie = (id: string): boolean =>
      ["lieRevealed", "seenThrough", "deception"].includes(String(causeIn(doc, id) ?? "deception"));
    for (const entry of log.entries(undefined, mayExposeLie)) {
      const lie = exposedLieIn(npc, entry);
      if (lie && !seenIds.has(entry.id) && log.status(entry) === "stands" && !log.takenBackBy(entry.id)) yield lie;
      seenIds.add(entry.id);
    }
  }
}
