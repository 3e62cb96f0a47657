// Reads and saves how a faction presents itself: its emblem, its description, and its goal with its clock.
import { enqueue } from "../../host/queue.ts";
import { requireLength } from "../../rules/basics/limits.ts";
import { type Change, commit } from "../../store/commit/commit.ts";
import { type AffinityDocument, keyOf } from "../../store/flags/documents.ts";
import { factionJournal } from "../../store/records/journals.ts";
import { recordValue } from "../../store/values.ts";
import { plainName } from "../../words/plain-name.ts";
import { factions } from "../people/factions.ts";
import { designerBeside, type Emblem } from "../people/heraldry.ts";
import { EMBLEM, FACTION_PROFILE } from "../people/record-kinds.ts";
import { GOAL_CLOCK, type GoalClock } from "./record-kinds.ts";

/** Gives a faction's emblem. One from before there were emblems has none stored, and wears one that comes from its key. */
export const emblemOf = (faction: AffinityDocument): Emblem =>
  recordValue(faction, EMBLEM) ?? designerBeside([])(keyOf(faction));

/** Makes a function that designs the emblems of new factions, each unlike those of this world and those before it. */
export function emblemDesigner(): (name: string) => Emblem {
  const worn = factions()
    .flatMap(({ id }) => factionJournal(id) ?? [])
    .map(emblemOf);
  const design = designerBeside(worn);
  return (name) => design(plainName(name));
}

/** Changes some of an emblem. It waits for earlier choices, so a quick icon and then a colour are both kept. */
export const saveEmblem = (faction: AffinityDocument, parts: Partial<Emblem>): Promise<Change> =>
  enqueue(`emblem ${keyOf(faction)}`, async () => {
    requireLength("name", parts.img ?? "");
    return commit(faction, [], { cause: "emblem", put: EMBLEM.put({ ...emblemOf(faction), ...parts }) });
  });

export type ProfileField = keyof typeof FACTION_PROFILE;

/** Gives a faction's description or its goal. It is empty if there is none, and for a player. */
export const profileText = (faction: AffinityDocument, field: ProfileField): string =>
  recordValue(faction, FACTION_PROFILE[field]) ?? "";

/** Saves a faction's description or its goal. A blank text clears it. */
export async function saveProfileText(faction: AffinityDocument, field: ProfileField, typed: string): Promise<Change> {
  const text = typed.trim();
  requireLength("note", text);
  return commit(faction, [], { cause: field, put: FACTION_PROFILE[field].put(text || null) });
}

export const goalClockOf = (faction: AffinityDocument): GoalClock | null => recordValue(faction, GOAL_CLOCK);

/** Changes the size of the clock on a faction's goal, or how much of it is filled. With null, it removes the clock. */
export const saveGoalClock = (faction: AffinityDocument, parts: Partial<GoalClock> | null): Promise<Change> =>
  enqueue(`clock ${keyOf(faction)}`, async () => {
    const { size = 4, filled = 0 } = { ...goalClockOf(faction), ...parts };
    const clock = parts && { size, filled: Math.min(filled, size) };
    return commit(faction, [], { cause: "clock", put: GOAL_CLOCK.put(clock) });
  });
