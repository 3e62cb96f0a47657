// Exports the permanent degrees as a CSV grid, with NPCs down the first column and characters along the header.
import { notify } from "../../host/notify.ts";
import { shortListText, t } from "../../host/text.ts";
import { allTokens, type Person } from "../../store/flags/documents.ts";
import { deltaFlags } from "../../store/flags/flags.ts";
import { hasOwnRecords, loadDocument, subjectsHeld, unlessUnreadable } from "../../store/load.ts";
import { isPersonKey } from "../../store/schemas/keys.ts";
import { everyone, party } from "../people/lists.ts";
import { personAt } from "../people/people.ts";
import { isListedNpc, isNpc } from "../people/roles.ts";
import { nameAt, sortByName } from "../visibility/names.ts";
import { Directory } from "./directory.ts";
import { writeGrid } from "./grid.ts";
import { permanentOf } from "./import-rows.ts";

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

export function exportCsv(): string {
  const directory = new Directory();
  const npcs = everyone().filter((person) => isListedNpc(person) && (!person.isToken || hasOwnRecords(person)));
  const heldToward = [...new Set(npcs.flatMap(subjectsHeld))].flatMap((key) => personAt(key) ?? []);
  warnOfDeleted(npcs);
  const subjects = sortByName(new Set([...party(), ...heldToward.filter((person) => !isNpc(person))]));
  const cells = (npc: Person): string[] =>
    subjects.map((subject) => unlessUnreadable(() => permanentOf(npc, subject)) ?? "");
  return writeGrid([
    [t("board.npc"), ...subjects.map((subject) => directory.labelOf(subject))],
    ...sortByName(npcs).map((npc) => [directory.labelOf(npc), ...cells(npc)]),
  ]);
}
