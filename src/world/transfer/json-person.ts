// One person's part of a JSON import.
import * as v from "valibot";
import { peek } from "../../host/module.ts";
import { localised, t } from "../../host/text.ts";
import { same } from "../../rules/draft.ts";
import { requireLength } from "../../rules/limits.ts";
import type { Command } from "../../rules/reduce.ts";
import { Refusal } from "../../rules/refusal.ts";
import { standing } from "../../rules/standing.ts";
import type { Relation, Traits } from "../../rules/state.ts";
import { moment } from "../time/clock.ts";
import { dryRun } from "../changes/commit.ts";
import { ownFlags } from "../storage/flags.ts";
import { keyOf, nameAt, nameOf, type Person } from "../people/people.ts";
import {
  changeId,
  orThrow,
  packRelation,
  personKey,
  ProfileSchema,
  RelationSchema,
  TalkingSchema,
  unwrap,
  wrap,
} from "../storage/schemas.ts";
import { load } from "../storage/store.ts";
import { type ImportPlan, orProblem } from "./plan.ts";

/** A key of the file as a key of this world; null for someone who is not to be found here. */
export type Translate = (key: string) => string | null;

const RecordsSchema = v.object({
  profile: v.optional(v.unknown()),
  talking: v.optional(v.unknown()),
  relations: v.nullish(v.record(personKey, v.unknown())),
  notes: v.nullish(v.record(changeId, v.string())),
});

/** What a file holds on one person, in this world's keys. A null relation is one that was removed. */
export interface Records {
  traits: Traits | undefined;
  relations: Map<string, (Relation & { name: string }) | null>;
  talking: unknown;
  notes: Record<string, string>;
}

export function readRecords(
  plan: ImportPlan,
  person: Person,
  raw: unknown,
  here: Translate,
  factionIds: Map<string, string>,
): Records {
  const name = nameOf(person);
  const read = <T>(schema: v.GenericSchema<unknown, T>, record: unknown): T | null =>
    orThrow(localised(unwrap(schema, record), { name }));
  const parsed = v.safeParse(RecordsSchema, raw);
  if (!parsed.success) throw new Refusal("damagedData", { name });
  const { profile, talking = null, notes } = parsed.output;
  const traits = read(ProfileSchema, profile)?.traits;
  read(TalkingSchema, talking);
  for (const note of Object.values(notes ?? {})) requireLength("note", note);

  const relations: Records["relations"] = new Map();
  for (const [key, record] of Object.entries(parsed.output.relations ?? {})) {
    const subject = here(key);
    if (!subject || record == null || subject === keyOf(person)) continue;
    const readRelation = (): void => {
      const relation = read(RelationSchema, record);
      for (const lie of relation?.attitude.lies ?? []) lie.about &&= here(lie.about) ?? lie.about;
      relations.set(subject, relation && { ...relation, undo: null });
    };
    orProblem(readRelation, ({ message }) => plan.problems.push(message));
  }
  const faction = factionIds.get(traits?.faction ?? "") ?? traits?.faction ?? null;
  return { traits: traits && { ...traits, faction }, relations, talking, notes: notes ?? {} };
}

/** The flags that no command writes. A token's record is its own even where it equals its actor's. */
function extraFlags(person: Person, { traits, relations, talking, notes }: Records): Record<string, unknown> {
  const own = (...path: string[]): unknown => peek(ownFlags(person), ...path) ?? null;
  const extra: Record<string, unknown> = {};
  const silent = person.isToken ? null : [];
  if (!same(own("talking") ?? silent, talking ?? silent)) extra.talking = talking;
  if (Object.entries(notes).some(([id, note]) => own("notes", id) !== note)) extra.notes = notes;
  if (!person.isToken) return extra;
  if (traits && !own("profile")) extra.profile = wrap({ traits, undo: null });
  for (const [subject, relation] of relations) {
    if (!own("relations", subject))
      extra[`relations.${subject}`] = wrap(relation && packRelation(relation, relation.name));
  }
  return extra;
}

export function planPerson(plan: ImportPlan, person: Person, records: Records): void {
  const { traits, relations } = records;
  const commands: Command[] = traits ? [{ type: "traits", traits }] : [];
  const names: Record<string, string> = {};
  for (const [subject, relation] of relations) {
    commands.push(relation ? { type: "restore", subject, ...relation } : { type: "remove", subject });
    if (relation) names[subject] = relation.name;
  }

  const name = nameOf(person);
  const before = load(person).holder;
  const { holder, patch } = dryRun(person, commands);
  const extra = extraFlags(person, records);
  const paths = Object.keys({ ...patch, ...extra });
  if (paths.some((path) => !path.startsWith("relations.")))
    plan.changes.push({ text: t("transfer.details", { name }) });
  for (const subject of relations.keys()) {
    if (!paths.includes(`relations.${subject}`)) continue;
    const [from, to] = [before, holder].map((each) => standing(each, subject, moment()).degree);
    const text = t("common.toward", { name, subject: nameAt(subject, names[subject]) });
    plan.changes.push({ text, ...(holder.npc && from && to && { from: from !== to && from, to }) });
  }
  if (paths.length > 0) plan.jobs.push({ person, commands, names, extra: () => extra });
}
