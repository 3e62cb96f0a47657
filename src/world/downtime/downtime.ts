// Passes days of downtime in which characters court NPCs. Each day has one check by the ordinary rules, and all the
// days are stored as one change.
import { dequal } from "dequal";
import { getOrCompute } from "../../host/caches.ts";
import { groupBy } from "../../host/lists.ts";
import { enqueue } from "../../host/queue.ts";
import { ruleSet } from "../../host/rule-set.ts";
import { t } from "../../host/text.ts";
import type { Degree } from "../../rules/basics/degrees.ts";
import { requireInRange } from "../../rules/basics/limits.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import type { Skill } from "../../rules/basics/skills.ts";
import { actionOf, type Check, termsOf } from "../../rules/engine/check.ts";
import { type Command, reduce } from "../../rules/engine/reduce.ts";
import { applyElapsedTime, standing } from "../../rules/engine/standing.ts";
import type { AffinityState, RulesContext } from "../../rules/engine/state.ts";
import { relationValues } from "../../rules/log/records.ts";
import { checkFormula } from "../../rules/sets/grading.ts";
import { checksIn, countsGoodDays, ruleSetField } from "../../rules/sets/in-use.ts";
import { type BulkResult, commitAll } from "../../store/commit/bulk.ts";
import { finishIfAskedAgain } from "../../store/commit/finish.ts";
import { newChangeId, requirePossible } from "../../store/commit/commit.ts";
import { requireGm } from "../../store/commit/permission.ts";
import type { CommitJob } from "../../store/commit/turns.ts";
import type { Conclusion } from "../../store/features.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { loadDocument, loadState } from "../../store/load.ts";
import { isAliasKey } from "../../store/schemas/keys.ts";
import { replacementRecords } from "../attitudes/relations.ts";
import type { Notice } from "../chat/card-data.ts";
import { postOnce } from "../chat/post.ts";
import { difficultyNumbersOf } from "../checks/request.ts";
import { requireSkillNumber } from "../checks/roller-numbers.ts";
import { rulesContext } from "../clock/rules-context.ts";
import { requireAffectable } from "../deeds/plan.ts";
import { meetingsToUndo } from "../knowledge/meet.ts";
import { subjectFor } from "../people/aliases.ts";
import { skipTime } from "../timers/passing-time.ts";
import { fullNameAt, nameOf } from "../visibility/names.ts";

export interface Courtship {
  character: Person;
  npc: Person;
  skill: Skill;
}

/** Tells whether downtime can do anything. Without the rule that good days win an NPC over, no success would last. */
export const hasDowntime = (): boolean => ruleSet().checks !== null && countsGoodDays(rulesContext());

/** Lists the skills with which the rule set lets a character improve an attitude. */
export const courtingSkills = (): Skill[] =>
  ruleSet().checks?.skills.filter((skill) => actionOf({ skill, goal: "improve" }, rulesContext())) ?? [];

const daysLater = (start: RulesContext, days: number): RulesContext => ({
  ...start,
  now: start.now + days * start.dayLength,
});

interface CourtshipResult {
  state: AffinityState;
  tries: number;
  successes: number;
}

/**
 * Rolls each day of one courtship, and stores nothing. No check is rolled on a day when the degree can go no higher, or
 * when an earlier failure bars the skill.
 */
async function rollCourtship(
  { character, npc, skill }: Courtship,
  days: number,
  id: string,
  start: RulesContext,
): Promise<CourtshipResult> {
  const aim = { roller: subjectFor(npc, character), skill, goal: "improve" } as const;
  const stored = loadState(npc, aim.roller);
  const bonus = requireSkillNumber(character, skill);
  const check: Check = { ...aim, ...difficultyNumbersOf(npc, stored, actionOf(aim, start)), skillValue: bonus };
  // No conversation lasts from one day to the next.
  const relations = { [aim.roller]: applyElapsedTime(stored, aim.roller, start) };
  const result: CourtshipResult = {
    state: reduce({ ...stored, relations }, [{ type: "talk", talking: false }], { ...start, id }).holder,
    tries: 0,
    successes: 0,
  };

  for (let day = 0; day < days; day++) {
    // Each day has its own id, for what its check leaves behind. `a1b2c3d4D3` is the fourth day of `a1b2c3d4`.
    const context = { ...daysLater(start, day), id: `${id}D${day}` };
    const { obstacle, tooSoon, favour } = termsOf(result.state, check, context);
    if (obstacle || tooSoon) continue;
    const roll = await new Roll(checkFormula(checksIn(start), favour, bonus)).evaluate({ allowInteractive: false });
    const kept = roll.dice[0]?.results.filter(({ active }) => active !== false).map(({ result }) => result) ?? [];
    const { holder: state, outcome } = reduce(
      result.state,
      [{ type: "check", check, dice: { total: roll.total, kept } }],
      context,
    );
    result.state = state;
    result.tries += 1;
    result.successes += Number(outcome?.success);
  }
  return result;
}

export function requireCourtable(courtships: readonly Courtship[], days: number): void {
  requireGm();
  requireInRange("days", days);
  if (!ruleSet().checks) throw new Refusal("noChecks");
  if (!hasDowntime()) throw new Refusal("noGoodDays");
  if (courtships.length === 0) throw new Refusal("noNpc");
  for (const { character, npc, skill } of courtships) {
    requireAffectable(npc);
    requirePossible(npc, [{ type: "interact", subject: subjectFor(npc, character) }]);
    if (!courtingSkills().includes(skill)) throw new Refusal("noRule");
    requireSkillNumber(character, skill);
  }
}

/** What follows downtime's writes: the clock moves from one world time to another, and the card is posted. */
export interface DowntimeEnding {
  type: "downtime";
  from: number;
  to: number;
  card: Extract<Notice, { type: "downtime" }>;
}

export async function concludeDowntime(
  { from, to, card }: DowntimeEnding,
  { changed, failed, isComplete }: Conclusion,
): Promise<void> {
  if (!isComplete || (changed.length === 0 && failed.length > 0)) return;
  // The clock may have been moved since, by hand or by an attempt that failed only at the card.
  const { worldTime } = game.time;
  if (worldTime >= from && worldTime < to) await skipTime(to - worldTime);
  await postOnce({ ...card, lines: card.lines.filter(({ key }) => !failed.includes(key)) });
}

/**
 * Rolls every day, stores where that leaves each NPC, moves the clock and posts the card. The change is dated at the end
 * of the days. Undo leaves the clock alone.
 */
export const passDowntime = (courtships: readonly Courtship[], days: number): Promise<BulkResult> =>
  enqueue("downtime", async () => {
    requireCourtable(courtships, days);
    // Some of the days are stored already if this was cut short, so asking again finishes it.
    const asked = courtships.map(({ character, npc, skill }) => `${keyOf(character)} ${keyOf(npc)} ${skill}`);
    const signature = { topic: "downtime", details: [days, ...asked.sort()].join() };
    const unfinished = finishIfAskedAgain(signature);
    if (unfinished) return unfinished;
    const id = newChangeId();
    const start = rulesContext();
    const end = daysLater(start, days);
    const jobs = new Map<Person, CommitJob & { commands: Command[]; put: object; mentions: string[] }>();
    const lines = [];

    for (const courtship of courtships) {
      const { character, npc, skill } = courtship;
      const subject = subjectFor(npc, character);
      const { state, tries, successes } = await rollCourtship(courtship, days, id, start);
      const stored = loadDocument(npc, [subject]);
      const after = applyElapsedTime(state, subject, end);
      const job = getOrCompute(jobs, npc, () => ({ doc: npc, commands: [], put: {}, mentions: [] }));
      job.mentions.push(subject);
      if (stored.state.talking !== null || !dequal(after, applyElapsedTime(stored.state, subject, end))) {
        job.commands.push({ type: "talk", talking: false }, { type: "interact", subject });
        Object.assign(job.put, replacementRecords(stored, subject, relationValues(subject, after)));
      }
      const lineValues = { name: fullNameAt(subject), npc: nameOf(npc), skill: t(`skill.${skill}`), tries, successes };
      const shift: [Degree, Degree] = [
        standing(stored.state, subject, start).permanent,
        standing(state, subject, end).permanent,
      ];
      lines.push({
        key: keyOf(npc),
        text: t("downtime.line", lineValues),
        ...(isAliasKey(subject) && { alias: subject }),
        shift,
      });
    }

    const meetings = [...groupBy(courtships, ({ character }) => character)].map(([character, theirs]) => ({
      doc: character,
      put: meetingsToUndo(
        character,
        theirs.map(({ npc }) => npc),
        end.now,
      ),
    }));
    const card = { type: "downtime", id, days, lines, ...ruleSetField(ruleSet()) } as const;
    const ending: DowntimeEnding = { type: "downtime", from: start.now, to: end.now, card };
    const options = { id, cause: "downtime", time: end.now, multiDocument: true, signature, ending } as const;
    return commitAll([...jobs.values(), ...meetings], options);
  });
