// Reading a JSON export, and matching its people, factions and settings with this world's.
import * as v from "valibot";
import { MODULE, peek } from "../../host/module.ts";
import { isValidSetting, setting, WORLD_SETTINGS } from "../../host/settings.ts";
import { localised, reasonOf, someOf, t } from "../../host/text.ts";
import { same } from "../../rules/draft.ts";
import type { Refusal } from "../../rules/refusal.ts";
import { dateOf } from "../time/clock.ts";
import { factions, FactionsSchema, readFactions } from "../storage/factions.ts";
import { ownFlags } from "../storage/flags.ts";
import { onlyOne } from "../people/names.ts";
import { holders, keyOf, nameAt, nameOf, type Person, personAt } from "../people/people.ts";
import { finite, FORMAT, orThrow, personKey, unwrap } from "../storage/schemas.ts";
import { storedSubjects } from "../storage/store.ts";
import { Directory } from "./directory.ts";
import { planPerson, readRecords, type Records, type Translate } from "./json-person.ts";
import { badImport, emptyPlan, type ImportPlan, orProblem } from "./plan.ts";

const FileSchema = v.object({
  module: v.literal(MODULE),
  format: v.literal(FORMAT),
  worldTime: finite,
  settings: v.record(v.string(), v.unknown()),
  factions: v.unknown(),
  /** Everyone who existed at the export. Any other key is of someone who had been deleted. */
  names: v.record(personKey, v.string()),
  records: v.record(personKey, v.unknown()),
});

type File = v.InferOutput<typeof FileSchema>;

function readFile(text: string): File {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw badImport(t("transfer.notJson", { reason: reasonOf(error) }));
  }
  const version = peek(json, "format");
  if (typeof version === "number" && version > FORMAT) throw badImport(t("transfer.newer", { version }));
  const parsed = v.safeParse(FileSchema, json, { abortEarly: true });
  if (!parsed.success) throw badImport(t("transfer.notOurs", { path: v.getDotPath(parsed.issues[0]) ?? "" }));
  return parsed.output;
}

/** People are found by UUID, and else by a name that only one has. */
function matchPeople(plan: ImportPlan, { names }: File): Translate {
  const directory = new Directory();
  const found = new Map<string, string | null>();
  const taken = new Set(Object.keys(names).filter(personAt));
  for (const [key, name] of Object.entries(names)) {
    if (personAt(key)) continue;
    const named = key.startsWith("Actor") ? directory.actorsNamed(name) : directory.tokensNamed(name);
    const person = orProblem(
      () => onlyOne(named, name),
      ({ message }) => plan.problems.push(message),
    );
    const isTaken = person && taken.has(keyOf(person));
    if (isTaken) plan.problems.push(t("transfer.twice", { name }));
    found.set(key, person && !isTaken ? keyOf(person) : null);
    if (person) taken.add(keyOf(person));
  }
  return (key) => (found.has(key) ? (found.get(key) ?? null) : key);
}

function planSettings(plan: ImportPlan, { settings }: File): void {
  for (const name of WORLD_SETTINGS) {
    if (!(name in settings) || settings[name] === setting(name)) continue;
    const text = t("transfer.setting", { name: t(`settings.${name}.name`) });
    if (!isValidSetting(name, settings[name])) plan.problems.push(t("refusal.damagedData", { name: text }));
    else {
      Object.assign(plan.settings, { [name]: settings[name] });
      plan.changes.push({ text });
    }
  }
}

/** A faction takes the place of the one here with its id or its name. Returns the id that each has here. */
function planFactions(plan: ImportPlan, file: File, here: Translate): Map<string, string> {
  const ids = new Map<string, string>();
  const tell = (refusal: Refusal): unknown => plan.problems.push(refusal.message);
  const read = localised(unwrap(FactionsSchema, file.factions), { name: t("factions.title") });
  const given = orProblem(() => orThrow(read) && orThrow(readFactions()) && orThrow(read)?.factions, tell);
  for (const faction of given ?? []) {
    const old =
      factions().find(({ id }) => id === faction.id) ??
      factions().find(({ name }) => name.toLowerCase() === faction.name.toLowerCase());
    const degrees = Object.entries(faction.degrees).map(([key, degree]) => [here(key), degree]);
    const next = {
      ...faction,
      id: old?.id ?? faction.id,
      degrees: Object.fromEntries(degrees.filter(([key]) => key)),
      history: faction.history.map((line) => ({
        ...line,
        subject: line.subject && (here(line.subject) ?? line.subject),
      })),
    };
    ids.set(faction.id, next.id);
    if (same(next, old)) continue;
    plan.factions.push(next);
    plan.changes.push({ text: t("transfer.faction", faction as { name: string }) });
  }
  return ids;
}

export function planJson(text: string): ImportPlan {
  const file = readFile(text);
  const plan = emptyPlan();
  const here = matchPeople(plan, file);
  planSettings(plan, file);
  const factionIds = planFactions(plan, file, here);
  const covered = new Map<Person, Records["relations"]>();
  for (const [key, raw] of Object.entries(file.records)) {
    const person = personAt(here(key) ?? "");
    if (person)
      orProblem(
        () => {
          const records = readRecords(plan, person, raw, here, factionIds);
          covered.set(person, records.relations);
          planPerson(plan, person, records);
        },
        ({ message }) => plan.problems.push(message),
      );
    else if (!(key in file.names)) plan.problems.push(t("refusal.unknownActor", { name: key }));
  }
  const kept = holders().flatMap((person) =>
    storedSubjects(person)
      .filter((subject) => peek(ownFlags(person), "relations", subject, 0) && !covered.get(person)?.has(subject))
      .map((subject) => t("common.toward", { name: nameOf(person), subject: nameAt(subject) })),
  );
  if (kept.length > 0) plan.notices.push(t("transfer.kept", { relations: someOf(kept) }));
  const { worldTime } = game.time;
  if (file.worldTime !== worldTime)
    plan.notices.push(t("transfer.clock", { then: dateOf(file.worldTime), now: dateOf(worldTime) }));
  return plan;
}
