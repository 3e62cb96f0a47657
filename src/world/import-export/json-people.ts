// Matching a file's people with this world's.
import { shortListText, t } from "../../host/text.ts";
import { peek } from "../../host/unknown-values.ts";
import { detailPath, INHERITANCE_PATHS } from "../../rules/log/records.ts";
import type { About } from "../../store/archive/items.ts";
import { archivedAt, keyOf, type Person } from "../../store/flags/documents.ts";
import { isTokenKey } from "../../store/schemas/keys.ts";
import { kindAt } from "../../store/schemas/kinds.ts";
import { MERGES } from "../../store/schemas/own-kinds.ts";
import type { KeyMap } from "../../store/schemas/rekey.ts";
import { plainName } from "../../words/plain-name.ts";
import { currentKeyOf, personAt } from "../people/people.ts";
import { clashesInMerge } from "../same-person/merge.ts";
import { nameOf, requireOnlyOne } from "../visibility/names.ts";
import { MEETINGS } from "../visibility/record-kinds.ts";
import type { Backup } from "./backup-file.ts";
import { Directory } from "./reading/directory.ts";
import { valuesOf } from "./json-records.ts";
import { planActor, type PlannedDocument } from "./new-documents.ts";
import { type ImportPlan, orProblem } from "./plan.ts";

/**
 * Tells whether someone in a file was an NPC. If the file has no list, an NPC is anyone marked as one, or holding what
 * only NPCs do.
 */
function wasNpc({ npcs, people }: Backup, key: string): boolean {
  if (npcs) return npcs.includes(key);
  const values = valuesOf(people[key]?.story);
  const isAffinity = ([path, value]: [string, unknown]): unknown =>
    INHERITANCE_PATHS.includes(path) || path.startsWith("lies/")
      ? value
      : (peek(value, "permanent") ?? peek(value, "temporary"));
  return Boolean(values[detailPath("npc")] ?? Object.entries(values).some(isAffinity));
}

export interface MatchedPeople {
  /** Turns a key in the file into a key in this world. Someone who is not here keeps their key. */
  localKey: KeyMap;
  /** The actors to create, by the key that each will have. */
  newActors: Map<string, PlannedDocument>;
}

/** Gives what the archive is to say of someone in a file who is not in this world. */
export function aboutInFile(file: Backup, key: string): About {
  const existed = key in file.names;
  // The file's list of NPCs leaves out the deleted, of whom only a character has met anyone.
  const hasMetAnyone = Object.keys(valuesOf(file.people[key]?.story)).some((path) => kindAt(path) === MEETINGS);
  const isCharacter = !isTokenKey(key) && (existed ? !wasNpc(file, key) : hasMetAnyone);
  const name = file.names[key] ?? file.gone[key] ?? "";
  return file.about[key] ?? { name, role: isCharacter ? "character" : "npc", why: existed ? "awaited" : "deleted" };
}

/**
 * Matches each person by UUID, or else by a name that only one has. Only NPC actors are ever planned as new. Anyone else
 * who is missing waits in the archive, and is merged with their namesake by a later import that finds one.
 */
export function matchPeople(plan: ImportPlan, file: Backup): MatchedPeople {
  const directory = new Directory();
  const found = new Map<string, string>();
  const newActors = new Map<string, PlannedDocument>();
  const taken = new Set(
    Object.keys(file.names)
      .map((key) => currentKeyOf(key))
      .filter(personAt),
  );
  const namesInFile = new Set(Object.values(file.names).map(plainName));
  const waiting: string[] = [];

  function match(key: string, name: string): void {
    const named = isTokenKey(key) ? directory.tokensNamed(name) : directory.actorsNamed(name);
    // A namesake who is in the file too is someone else, and so is Éloïse to Eloise if the file has both.
    const isSomeoneElse = (person: Person): boolean =>
      keyOf(person) in file.names ||
      (plainName(nameOf(person)) !== plainName(name) && namesInFile.has(plainName(nameOf(person))));
    const namesakes = named.filter((person) => !isSomeoneElse(person));
    const canBeMade = !isTokenKey(key) && name.trim() !== "" && wasNpc(file, key);
    if (namesakes.length === 0) {
      if (canBeMade) plan.missing.add(name);
      if (!canBeMade || !plan.create) return void waiting.push(name);
      const actor = planActor(name, key);
      newActors.set(actor.key, actor);
      return void found.set(key, actor.key);
    }
    const person = requireOnlyOne(namesakes, name);
    if (taken.has(keyOf(person))) return void plan.problems.push(t("transfer.twice", { name }));
    taken.add(keyOf(person));
    if (!archivedAt(key)) return void found.set(key, keyOf(person));
    plan.merges.set(key, person);
    plan.changes.push({ text: t("transfer.joins", { name }) });
  }

  // Actors come first, since a token is merged as a token of its actor.
  for (const [key, name] of Object.entries(file.names).sort(
    ([a], [b]) => Number(isTokenKey(a)) - Number(isTokenKey(b)),
  )) {
    // Someone who was merged before the export has their own part of the file, which says so.
    const wasMerged = file.people[key]?.story.records[MERGES.path(key)]?.value != null;
    if (personAt(key) && wasMerged) continue;
    if (personAt(currentKeyOf(key))) found.set(key, currentKeyOf(key));
    else if (!personAt(key))
      orProblem(
        () => match(key, name),
        ({ message }) => plan.problems.push(message),
      );
  }
  plan.notices.push(...clashesInMerge(plan.merges));
  if (waiting.length > 0) plan.notices.push(t("transfer.waiting", { names: shortListText(waiting) }));
  return { localKey: (key) => found.get(key) ?? key, newActors };
}
