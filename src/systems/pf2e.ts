// The adapter for Pathfinder Second Edition (pf2e).
import { peek } from "../host/unknown-values.ts";
import { type Goal, SKILLS } from "../rules/basics/skills.ts";
import type { Defence } from "../rules/sets/rule-set.ts";
import type { SystemAdapter } from "./adapter.ts";
import { peopleAmong } from "./generic.ts";
import {
  asPf2e,
  checkIn,
  contextOf,
  recogniseSkill,
  rollCheck,
  skills,
  SOCIAL_ACTIONS,
  targetIn,
} from "./pf2e-checks.ts";
import { date, dayOffset } from "./pf2e-clock.ts";
import type { GamePf2e, NpcSourcePf2e, PartyPf2e, TokenPf2e } from "./pf2e-types.ts";

const IMPROVING_ACTIONS = ["make-an-impression", "coerce"];
const COMPANION_TRAITS = ["minion", "eidolon", "summoned"];

/**
 * Gives the goal to suggest for a roll's actions. A plain skill roll may be for anything, so it suggests "improve" too.
 */
function goalOf(actions: readonly string[]): Goal {
  return actions.length === 0 || actions.some((action) => IMPROVING_ACTIONS.includes(action)) ? "improve" : "other";
}

/**
 * Tells whether nobody has filled in an NPC's sheet: its saves and its Perception are all still +0. pf2e gives it a
 * DC of 10 for each, which is no number of its own.
 */
function isBlank(npc: Actor.Implementation): boolean {
  const { saves, perception } = (npc._source.system ?? {}) as Partial<NpcSourcePf2e>;
  return (npc.type as string) === "npc" && !perception?.mod && !Object.values(saves ?? {}).some(({ value }) => value);
}

function defence(npc: Actor.Implementation, name: Defence): number | null {
  const { saves, perception } = asPf2e(npc);
  return isBlank(npc) ? null : ({ will: saves?.will, perception, intelligence: undefined }[name]?.dc.value ?? null);
}

export const pf2e: SystemAdapter = {
  id: "pf2e",
  ruleSet: "pf2e",
  die: "d20",
  ownsDisposition: true,
  // An NPC whose alliance is left unset counts as opposition. Null makes it neutral. A blank NPC's Will and
  // Perception are +0, and +5 gives them the rule set's usual DC of 15, in pf2e's own actions too.
  plainNpc: { details: { alliance: null }, saves: { will: { value: 5 } }, perception: { mod: 5 } },
  dayOffset,
  date,

  isNeither: (actor) => COMPANION_TRAITS.some((trait) => asPf2e(actor).traits.has(trait)),

  hidesName(token) {
    const { HOVER, ALWAYS } = CONST.TOKEN_DISPLAY_MODES;
    // Only a placed token has pf2e's own answer.
    const { playersCanSeeName = token.displayName === HOVER || token.displayName === ALWAYS } =
      token as Partial<TokenPf2e>;
    return (peek(game, "pf2e") as GamePf2e).settings.tokens.nameVisibility && !playersCanSeeName;
  },

  recogniseInsight(message) {
    const context = contextOf(message);
    return context?.options?.includes("action:sense-motive") ? { target: targetIn(context) } : null;
  },

  bonus: (actor, skill) => asPf2e(actor).skills?.[skill]?.mod ?? null,

  difficulty: (npc) => defence(npc, "will"),
  defence,

  members: (actor) =>
    (actor.type as string) === "party" ? peopleAmong((actor as unknown as PartyPf2e).members) : null,

  recognise(message) {
    const check = checkIn(message, SKILLS);
    if (check?.context.type !== "skill-check") return null;
    const { key, dice, actions, context } = check;
    const { isReroll, dc, outcome } = context;
    return {
      ...dice,
      skill: key,
      goal: goalOf(actions),
      target: targetIn(context),
      reroll: isReroll === true,
      action: actions.find((action) => SOCIAL_ACTIONS.includes(action)) ?? actions[0],
      graded: outcome && dc ? { grade: outcome, tn: dc.value } : undefined,
    };
  },

  roll: rollCheck,

  skills,
  recogniseSkill,
  rollSkill: (actor, key, { secret }) => rollCheck(actor, key, { favour: 0, bonus: 0, secret }),
};
