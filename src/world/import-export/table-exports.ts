// Exports what a GM can edit elsewhere and import again: the grid of attitudes, and the cast as a table or as notes.
import { stringify } from "yaml";
import { notify } from "../../host/notify.ts";
import { shortListText, t } from "../../host/text.ts";
import { allTokens, keyOf, type Person } from "../../store/flags/documents.ts";
import { deltaFlags } from "../../store/flags/flags.ts";
import { hasOwnRecords, loadDocument, loadState, subjectsHeld, unlessUnreadable } from "../../store/load.ts";
import { isPersonKey } from "../../store/schemas/keys.ts";
import { recordValue } from "../../store/values.ts";
import { foldedName } from "../../words/plain-name.ts";
import { writtenFactsOf } from "../facts/facts.ts";
import { FACTS } from "../facts/record-kinds.ts";
import { dossierOf } from "../people/dossier.ts";
import { factions } from "../people/factions.ts";
import { everyone, party } from "../people/lists.ts";
import { membershipsOf } from "../people/memberships.ts";
import { personAt } from "../people/people.ts";
import { isListedNpc, isNpc } from "../people/roles.ts";
import { nameAt, sortByName } from "../visibility/names.ts";
import { permanentOf } from "./import-row.ts";
import { factionCell } from "./reading/cells.ts";
import { writeCsv } from "./reading/delimited.ts";
import { Directory } from "./reading/directory.ts";
import type { TextFile } from "./reading/entry.ts";
import { factHeading } from "./reading/headings.ts";
import { CAST_HEADINGS, GRID_CORNER, NOTE_OPENING } from "./reading/own-exports.ts";

/** Warns the GM about the deleted people who still have records, since a grid has no place for them. */
function warnOfDeleted(npcs: readonly Person[]): void {
  const deleted = npcs.flatMap((npc) => {
    const keys = subjectsHeld(npc).filter((key) => isPersonKey(key) && !personAt(key));
    return keys.map((key) => nameAt(key, unlessUnreadable(() => loadDocument(npc, [key]).names[key]) ?? undefined));
  });
  const orphans = allTokens().filter((token) => deltaFlags(token) != null && !token.baseActor);
  const names = [...new Set([...deleted, ...orphans.map(({ name }) => name)])];
  if (names.length > 0) notify("warn", t("transfer.leftOut", { names: shortListText(names) }));
}

/** Lists the NPCs, and the characters toward whom they have attitudes. An unlinked token counts once it differs. */
function listCast(): { npcs: Person[]; subjects: Person[] } {
  const npcs = everyone().filter((person) => isListedNpc(person) && (!person.isToken || hasOwnRecords(person)));
  const heldToward = [...new Set(npcs.flatMap(subjectsHeld))].flatMap((key) => personAt(key) ?? []);
  warnOfDeleted(npcs);
  return {
    npcs: sortByName(npcs),
    subjects: sortByName(new Set([...party(), ...heldToward.filter((person) => !isNpc(person))])),
  };
}

/** The grid has every permanent attitude, whether it is the relation's own or follows a default. */
export function exportGrid(): string {
  const directory = new Directory();
  const { npcs, subjects } = listCast();
  const cells = (npc: Person): string[] =>
    subjects.map((subject) => unlessUnreadable(() => permanentOf(npc, subject)) ?? "");
  return writeCsv([
    [GRID_CORNER, ...subjects.map((subject) => directory.labelOf(subject))],
    ...npcs.map((npc) => [directory.labelOf(npc), ...cells(npc)]),
  ]);
}

function factionsText(npc: Person): string {
  const names = membershipsOf(npc).flatMap(({ id, secret }) => {
    const name = factions().find((faction) => faction.id === id)?.name;
    return name ? name + (secret ? " (secret)" : "") : [];
  });
  return names.some((name) => factionCell(name) !== name) ? `${names.join("; ")};` : names.join("; ");
}

/** Lists what is said of each NPC, by heading. It has only their own attitudes, so that the others go on following. */
function describeCast(): Map<string, string>[] {
  const directory = new Directory();
  const { npcs, subjects } = listCast();
  const labels = new Map(subjects.map((subject) => [keyOf(subject), directory.labelOf(subject)]));
  return npcs.map((npc) => {
    const { calling, wants, notes } = dossierOf(npc);
    const state = unlessUnreadable(() => loadState(npc, ...labels.keys()));
    const texts = [
      directory.labelOf(npc),
      calling,
      factionsText(npc),
      state?.traits.default,
      wants,
      state?.traits.beauty,
      notes,
    ];
    const cells = new Map<string, string>(CAST_HEADINGS.map((heading, index) => [heading, String(texts[index] ?? "")]));
    for (const [key, label] of labels) cells.set(label, state?.relations[key]?.permanent ?? "");
    const counts = new Map<string, number>();
    // A token has its actor's facts, which the actor's own row brings.
    const facts = writtenFactsOf(npc).filter(
      ({ id }) => !npc.isToken || recordValue(npc, FACTS, id)?.on === keyOf(npc),
    );
    for (const fact of facts) {
      const first = factHeading(fact, 1).toLowerCase();
      const count = (counts.get(first) ?? 0) + 1;
      counts.set(first, count);
      cells.set(factHeading(fact, count), fact.text);
    }
    return cells;
  });
}

export function exportCastTable(): string {
  const cast = describeCast();
  const headings = [...new Set([...CAST_HEADINGS, ...cast.flatMap((cells) => [...cells.keys()])])];
  return writeCsv([headings, ...cast.map((cells) => headings.map((heading) => cells.get(heading) ?? ""))]);
}

/** Gives a name that any disk, and a wiki link, can take. */
const fileNameFor = (name: string): string =>
  name
    .replace(/[\p{Cc}\\/:*?"<>|#^[\]]/gu, " ")
    .replace(/\s+/g, " ")
    .slice(0, 80)
    .replace(/^[ .]+|[ .]+$/g, "") || "_";

/** Gives a Markdown note for each NPC. Their notes are its text, and all else is its front matter. */
export function exportCastNotes(): TextFile[] {
  const counts = new Map<string, number>();
  return describeCast().map((cells) => {
    const name = fileNameFor(cells.get("Name") ?? "");
    const count = (counts.get(foldedName(name)) ?? 0) + 1;
    counts.set(foldedName(name), count);
    const keys = new Map([...cells].filter(([heading, text]) => text && heading !== "Notes"));
    const text = `${NOTE_OPENING}${stringify(keys, { lineWidth: 0 })}---\n${cells.get("Notes")}\n`;
    return { name: count > 1 ? `${name} (${count}).md` : `${name}.md`, text };
  });
}
