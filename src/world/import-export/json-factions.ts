// Matching a file's factions with this world's.
import { t } from "../../host/text.ts";
import { factionJournal } from "../../store/records/journals.ts";
import { plainName } from "../../words/plain-name.ts";
import { factions } from "../people/factions.ts";
import { FACTION_NAME } from "../people/record-kinds.ts";
import type { ParsedDocument } from "./backup-documents.ts";

export const factionNameIn = ({ story }: ParsedDocument): string =>
  String(story.records[FACTION_NAME.path()]?.value ?? "").trim();

/**
 * Maps the id of each faction in a file to its id here. A faction that is here keeps its id. Another takes the id of an
 * unclaimed faction of the same name. Any other is restored or created under its own id, or under a new one if an
 * unrelated journal entry has that.
 */
export function matchFactions(fileFactions: Record<string, ParsedDocument>): Map<string, string> {
  const unclaimed = factions().filter(({ id }) => !(id in fileFactions));
  const ids = new Map<string, string>();
  for (const [id, parsed] of Object.entries(fileFactions)) {
    const isHere = factions().some((faction) => faction.id === id);
    const namesakeIndex = isHere
      ? -1
      : unclaimed.findIndex(({ name }) => plainName(name) === plainName(factionNameIn(parsed)));
    const [namesake] = namesakeIndex >= 0 ? unclaimed.splice(namesakeIndex, 1) : [];
    const isTakenByOther = game.journal.has(id) && !factionJournal(id);
    if (namesake) ids.set(id, namesake.id);
    else ids.set(id, isTakenByOther ? foundry.utils.randomID() : id);
  }
  return ids;
}

/**
 * Gives the name that each faction will have, by its id in the file. A name that another faction here has gets a
 * number. Namesakes in the file stay so, as they were in the world that it came from.
 */
export function factionNames(
  fileFactions: Record<string, ParsedDocument>,
  ids: Map<string, string>,
): Map<string, string> {
  const matched = new Set(ids.values());
  const taken = new Set(
    factions()
      .filter(({ id }) => !matched.has(id))
      .map(({ name }) => plainName(name)),
  );
  const names = new Map<string, string>();
  for (const [id, parsed] of Object.entries(fileFactions)) {
    const wanted = factionNameIn(parsed) || t("traits.faction");
    let name = wanted;
    for (let mark = 2; taken.has(plainName(name)); mark++) name = t("common.namesake", { name: wanted, mark });
    if (name !== wanted) taken.add(plainName(name));
    names.set(id, name);
  }
  return names;
}
