// The two rolls of a first meeting, 3d6 and Chemistry, and their cards.
import { chosenVisibility, visibilityOption } from "../../host/compat.ts";
import { showDice } from "../../host/dice-so-nice.ts";
import { MODULE } from "../../host/module.ts";
import { t } from "../../host/text.ts";
import { chemistryPool, chemistryScore, HIT, type Pool, trustModifier, USUAL_BEAUTY } from "../../rules/chemistry.ts";
import { type Degree, degreeFor3d6 } from "../../rules/degrees.ts";
import { within } from "../../rules/limits.ts";
import type { Command } from "../../rules/reduce.ts";
import { standing } from "../../rules/standing.ts";
import { beautyAtPath, warnOfBeauty } from "../people/data-paths.ts";
import { type BulkResult, commitAll, type Job, type Progress } from "../changes/bulk.ts";
import { moment } from "../time/clock.ts";
import { type Change, commit, dryRun, requireGm, requirePossible } from "../changes/commit.ts";
import type { Entry, Meeting } from "./meeting.ts";
import { gmIds } from "./outgoing.ts";
import { isNpc, keyOf, nameOf, type Person, refuseGroup, subjectKey } from "../people/people.ts";
import { wrap } from "../storage/schemas.ts";
import { speakerFor } from "./roll.ts";
import { loadHolder } from "../storage/store.ts";

export interface ChemistryOptions {
  /** In place of the subject's own Beauty. */
  beauty?: number | null;
  /** Bonus or penalty dice for the situation, on top of the subject's standing ones. */
  dice?: number;
}

const typedBeauty = (person: Person): number | null => loadHolder(person).profile.traits.beauty;

export const beautyOf = (person: Person): number => typedBeauty(person) ?? beautyAtPath(person) ?? USUAL_BEAUTY;

export function poolToward(subject: Person, { beauty, dice }: ChemistryOptions = {}): Pool {
  const others = loadHolder(subject).profile.traits.dice + within("dice", dice ?? 0);
  return chemistryPool(beauty ?? beautyOf(subject), others, moment().rules);
}

const facesOf = (roll: Roll, term: number): number[] => roll.dice[term]?.results.map(({ result }) => result) ?? [];

export function poolFormula({ dice, penalty, explode }: Pool): string {
  // Foundry takes `xcs>=4` for one modifier, and loses its number in splitting it. The 6 keeps the two apart.
  const hits = (count: number): string => (count === 0 ? "0" : `${count}d6${explode ? "x6" : ""}cs>=${HIT}`);
  return penalty > 0 ? `${hits(dice)} - ${hits(penalty)}` : hits(dice);
}

async function rollPool(
  pool: Pool,
  allowInteractive: boolean,
): Promise<[Roll, Pick<Entry, "dice" | "penalty"> & { score: number }]> {
  const roll = await new Roll(poolFormula(pool)).evaluate({ allowInteractive });
  const faces = { dice: facesOf(roll, 0), penalty: facesOf(roll, 1) };
  return [roll, { ...faces, score: chemistryScore(faces.dice, faces.penalty) }];
}

function shiftIn({ holder, events }: Change, subject: string): Entry["shift"] {
  const { permanent } = standing(holder, subject, moment());
  return holder.npc ? [events.find((event) => event.subject === subject)?.permanentFrom ?? permanent, permanent] : null;
}

const secretAudience = (): string[] => (chosenVisibility() === "self" ? [game.user.id] : gmIds());

/** A card for GMs carries no rolls, since Foundry would show the players that something was rolled. */
async function postToGms(meeting: Meeting, text: string): Promise<void> {
  const content = `<p>${foundry.utils.escapeHTML(text)}</p>`;
  const speaker = { alias: t("common.title") };
  await ChatMessage.create({
    speaker,
    content,
    whisper: secretAudience(),
    flags: { [MODULE]: { meeting: wrap(meeting) } },
  });
}

/** Stores a roll's result and posts its card: to GMs for an NPC, and as the user has chosen for anyone else. */
async function record(
  person: Person,
  subject: Person,
  roll: Roll,
  command: Command,
  entry: Pick<Entry, "dice" | "penalty" | "score">,
): Promise<void> {
  const secret = isNpc(person);
  if (secret) await showDice(roll, secretAudience());
  const change = await commit(person, [command]);
  const whole = { ...entry, holder: keyOf(person), subject: keyOf(subject), shift: shiftIn(change, keyOf(subject)) };
  const meeting = { id: change.changed ? change.id : "", rolls: [whole] };
  const text = t(entry.score === null ? "meeting.affinityOf" : "meeting.chemistryOf", {
    name: nameOf(person),
    subject: nameOf(subject),
  });
  if (secret) await postToGms(meeting, text);
  else {
    const data = {
      speaker: speakerFor(person),
      flavor: foundry.utils.escapeHTML(t("meeting.flavor")),
      flags: { [MODULE]: { meeting: wrap(meeting) } },
    };
    await roll.toMessage(data, visibilityOption(chosenVisibility()));
  }
}

export async function rollAffinity(npc: Person, subject: Person): Promise<Degree> {
  const command = { type: "rollAffinity", subject: subjectKey(subject), total: 10 } as const;
  requirePossible(npc, [command]);
  const roll = await new Roll("3d6").evaluate();
  const entry = { dice: facesOf(roll, 0), penalty: [], score: null };
  await record(npc, subject, roll, { ...command, total: roll.total }, entry);
  return degreeFor3d6(roll.total);
}

export async function rollChemistry(
  person: Person,
  subject: Person,
  options?: ChemistryOptions,
): Promise<{ score: number; trust: number }> {
  const command = { type: "rollChemistry", subject: subjectKey(subject), score: 0 } as const;
  refuseGroup(person);
  requirePossible(person, [command]);
  if ((options?.beauty ?? typedBeauty(subject)) === null) warnOfBeauty([subject]);
  const [roll, entry] = await rollPool(poolToward(subject, options), chosenVisibility() !== "blind");
  await record(person, subject, roll, { ...command, score: entry.score }, entry);
  return { score: entry.score, trust: trustModifier(entry.score) };
}

/** Rolls Chemistry for every pair that has not met, as one change with one card. */
export async function meetCrowd(
  npcs: readonly Person[],
  others: readonly Person[],
  bothWays: boolean,
  progress?: Progress,
): Promise<BulkResult> {
  requireGm();
  const directions = npcs.map((npc) => [npc, others] as const);
  if (bothWays) directions.push(...others.map((other) => [other, npcs] as const));
  const jobs: Job[] = [];
  const unrolled: BulkResult["failed"] = [];
  const entries = new Map<Person, Entry[]>();

  for (const [person, subjects] of directions) {
    try {
      const rolled: (Omit<Entry, "shift"> & { score: number })[] = [];
      for (const subject of subjects) {
        const key = subjectKey(subject);
        if (subject === person || loadHolder(person, key).relations[key]?.attitude.chemistry != null) continue;
        rolled.push({ ...(await rollPool(poolToward(subject), false))[1], holder: keyOf(person), subject: key });
      }
      const commands = rolled.map(({ subject, score }) => ({ type: "rollChemistry", subject, score }) as const);
      const change = dryRun(person, commands);
      entries.set(
        person,
        rolled.map((entry) => ({ ...entry, shift: shiftIn(change, entry.subject) })),
      );
      jobs.push({ person, commands });
    } catch (error) {
      unrolled.push({ person, error });
    }
  }

  const met = new Set([...entries.values()].flat().map(({ subject }) => subject));
  warnOfBeauty([...npcs, ...others].filter((each) => met.has(keyOf(each)) && typedBeauty(each) === null));
  const result = await commitAll(jobs, progress);
  const rolls = [...entries].flatMap(([person, each]) => (result.changed.includes(person) ? each : []));
  if (rolls.length > 0) await postToGms({ id: result.id, rolls }, t("meeting.crowd", { count: rolls.length }));
  return { ...result, failed: [...unrolled, ...result.failed] };
}
