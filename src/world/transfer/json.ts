// Everything, as JSON: each person's records exactly as they are stored, with the factions and the world settings.
import * as v from "valibot";
import { isRecord, MODULE, peek } from "../../host/module.ts";
import { isValidSetting, setting, WORLD_SETTINGS } from "../../host/settings.ts";
import { localised, reasonOf, t } from "../../host/text.ts";
import { same } from "../../rules/draft.ts";
import { requireLength } from "../../rules/limits.ts";
import type { Command } from "../../rules/reduce.ts";
import { Refusal } from "../../rules/refusal.ts";
import { standing } from "../../rules/standing.ts";
import { dateOf, moment } from "../clock.ts";
import { rehearse } from "../commit.ts";
import { factions, FactionsSchema, readFactions } from "../faction-store.ts";
import { ownFlags } from "../flags.ts";
import { holders, keyOf, nameAt, nameOf, type Person, personAt } from "../people.ts";
import {
  changeId,
  finite,
  FORMAT,
  orThrow,
  personKey,
  ProfileSchema,
  RelationSchema,
  TalkingSchema,
  unwrap,
  wrap,
} from "../records.ts";
import { load, storedSubjects } from "../store.ts";
import { Directory, onlyOne } from "./directory.ts";
import { badImport, emptyPlan, type ImportPlan, orProblem } from "./plan.ts";

export function exportJson(): string {
  // The ledger is about chat messages, which stay behind.
  const records = holders().map((person) => {
    const flags = ownFlags(person);
    return [keyOf(person), isRecord(flags) ? { ...flags, ledger: undefined } : flags] as const;
  });
  const mentioned = [
    ...holders().flatMap((person) => [keyOf(person), ...storedSubjects(person)]),
    ...factions().flatMap(({ degrees }) => Object.keys(degrees)),
  ];
  return JSON.stringify({
    module: MODULE,
    format: FORMAT,
    worldTime: game.time.worldTime,
    settings: Object.fromEntries(WORLD_SETTINGS.map((name) => [name, setting(name)])),
    factions: setting("factions"),
    names: Object.fromEntries([...new Set(mentioned)].filter(personAt).map((key) => [key, nameAt(key)])),
    records: Object.fromEntries(records),
  });
}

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

const RecordsSchema = v.object({
  profile: v.optional(v.unknown()),
  talking: v.optional(v.unknown()),
  relations: v.nullish(v.record(personKey, v.unknown())),
  notes: v.nullish(v.record(changeId, v.string())),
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

/** A key of the file as a key of this world; null for someone who is not to be found here. */
type Translate = (key: string) => string | null;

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

function planPerson(
  plan: ImportPlan,
  person: Person,
  raw: unknown,
  here: Translate,
  factionIds: Map<string, string>,
): void {
  const name = nameOf(person);
  const read = <T>(schema: v.GenericSchema<unknown, T>, record: unknown): T | null =>
    orThrow(localised(unwrap(schema, record), { name }));
  const parsed = v.safeParse(RecordsSchema, raw);
  if (!parsed.success) throw new Refusal("damagedData", { name });
  const { relations, notes } = parsed.output;
  const traits = read(ProfileSchema, parsed.output.profile)?.traits;
  const talking = read(TalkingSchema, parsed.output.talking);
  for (const note of Object.values(notes ?? {})) requireLength("note", note);

  const commands: Command[] = [];
  const names: Record<string, string> = {};
  if (traits)
    commands.push({
      type: "traits",
      traits: { ...traits, faction: factionIds.get(traits.faction ?? "") ?? traits.faction },
    });
  for (const [key, record] of Object.entries(relations ?? {})) {
    const subject = here(key);
    if (!subject || record == null || subject === keyOf(person)) continue;
    const addCommand = (): unknown => {
      const relation = read(RelationSchema, record);
      if (!relation) return commands.push({ type: "remove", subject });
      const lies = relation.attitude.lies.map((lie) => ({
        ...lie,
        about: lie.about && (here(lie.about) ?? lie.about),
      }));
      names[subject] = relation.name;
      return commands.push({
        type: "restore",
        subject,
        attitude: { ...relation.attitude, lies },
        history: relation.history,
      });
    };
    orProblem(addCommand, ({ message }) => plan.problems.push(message));
  }

  const before = load(person).holder;
  const { holder, patch } = rehearse(person, commands);
  const extra = {
    ...(before.talking !== (talking?.since ?? null) && { talking: wrap(talking) }),
    ...(Object.entries(notes ?? {}).some(([id, note]) => peek(ownFlags(person), "notes", id) !== note) && { notes }),
  };
  if (patch.profile || Object.keys(extra).length > 0) plan.changes.push({ text: t("transfer.details", { name }) });
  for (const subject of Object.keys({ ...before.relations, ...holder.relations })) {
    if (!(`relations.${subject}` in patch)) continue;
    const [from, to] = [before, holder].map((each) => standing(each, subject, moment()).degree);
    const text = t("common.toward", { name, subject: nameAt(subject, names[subject]) });
    plan.changes.push({ text, ...(holder.npc && from && to && { from: from !== to && from, to }) });
  }
  if (Object.keys({ ...patch, ...extra }).length > 0) plan.jobs.push({ person, commands, names, extra: () => extra });
}

export function planJson(text: string): ImportPlan {
  const file = readFile(text);
  const plan = emptyPlan();
  const here = matchPeople(plan, file);
  planSettings(plan, file);
  const factionIds = planFactions(plan, file, here);
  for (const [key, raw] of Object.entries(file.records)) {
    const person = personAt(here(key) ?? "");
    if (person)
      orProblem(
        () => planPerson(plan, person, raw, here, factionIds),
        ({ message }) => plan.problems.push(message),
      );
    else if (!(key in file.names)) plan.problems.push(t("refusal.unknownActor", { name: key }));
  }
  const { worldTime } = game.time;
  if (file.worldTime !== worldTime)
    plan.notices.push(t("transfer.clock", { then: dateOf(file.worldTime), now: dateOf(worldTime) }));
  return plan;
}
