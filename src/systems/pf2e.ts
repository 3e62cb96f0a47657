// The adapter for Pathfinder Second Edition (pf2e).
import { MODULE } from "../host/module.ts";
import { t } from "../host/text.ts";
import { peek } from "../host/unknown-values.ts";
import { type Goal, type Skill, SKILLS } from "../rules/basics/skills.ts";
import type { Defence } from "../rules/sets/rule-set.ts";
import { diceOf, type SystemAdapter } from "./adapter.ts";
import { peopleAmong } from "./generic.ts";
import { date, dayOffset } from "./pf2e-clock.ts";
import type {
  ActorPf2e,
  CheckContext,
  GamePf2e,
  NpcSourcePf2e,
  PartyPf2e,
  RollTwiceRule,
  TokenPf2e,
} from "./pf2e-types.ts";

const IMPROVING_ACTIONS = ["make-an-impression", "coerce"];
const SOCIAL_ACTIONS = [...IMPROVING_ACTIONS, "request", "lie"];
const COMBAT_ACTIONS = ["demoralize", "feint", "bon-mot"];
const COMPANION_TRAITS = ["minion", "eidolon", "summoned"];

const FORTUNE = { rollTwice: "keep-higher", against: "lower", cancelledBy: "misfortune" } as const;
const MISFORTUNE = { rollTwice: "keep-lower", against: "higher", cancelledBy: "fortune" } as const;

/** Favour is fortune in pf2e, and slight is misfortune. */
function luckFor(favour: number): typeof FORTUNE | typeof MISFORTUNE | null {
  if (favour === 0) return null;
  return favour > 0 ? FORTUNE : MISFORTUNE;
}

const asPf2e = (actor: Actor.Implementation): ActorPf2e => actor as unknown as ActorPf2e;

const contextOf = (message: ChatMessage.Implementation): CheckContext | undefined =>
  peek(message.flags, game.system.id, "context") as CheckContext | undefined;
const targetIn = ({ target }: CheckContext): string | undefined => target?.token ?? target?.actor;

/**
 * Gives the goal to suggest for a roll's actions. A plain skill roll may be for anything, so it suggests "improve" too.
 */
function goalOf(actions: readonly string[]): Goal {
  return actions.length === 0 || actions.some((action) => IMPROVING_ACTIONS.includes(action)) ? "improve" : "other";
}

/**
 * Tells whether one of an actor's own effects would have this skill rolled twice, keeping the higher or the lower die.
 */
function rollsTwiceKeeping(
  { skills, synthetics }: ActorPf2e,
  skill: Skill,
  keep: RollTwiceRule["keep"],
  extraOptions: string[],
): boolean {
  const check = skills?.[skill]?.check;
  if (!check) return false;
  const options = check.createRollOptions({
    extraRollOptions: [`check:statistic:${skill}`, "check:type:skill", ...extraOptions],
  });
  return check.domains
    .flatMap((domain) => synthetics.rollTwice[domain] ?? [])
    .some((rule) => rule.keep === keep && rule.predicate.test(options));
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
    const context = contextOf(message);
    if (context?.type !== "skill-check") return null;
    const { options = [], domains = [], isReroll, dc, outcome } = context;
    const actions = options.flatMap((option) => /^action:([^:]+)$/.exec(option)?.[1] ?? []);
    const skill =
      SKILLS.find((name) => options.includes(`check:statistic:${name}`)) ??
      SKILLS.find((name) => domains.includes(name));
    const dice = diceOf(message);
    if (!skill || !dice || actions.some((action) => COMBAT_ACTIONS.includes(action))) return null;
    return {
      ...dice,
      skill,
      goal: goalOf(actions),
      target: targetIn(context),
      reroll: isReroll === true,
      action: actions.find((action) => SOCIAL_ACTIONS.includes(action)) ?? actions[0],
      graded: outcome && dc ? { grade: outcome, tn: dc.value } : undefined,
    };
  },

  // The roll gets no DC, since its card could give that away. The action's name brings in the bonuses for that action.
  async roll(actor, skill, { favour, bonus, action, secret }) {
    const { Modifier } = peek(game, "pf2e") as GamePf2e;
    const extra = { slug: MODULE, label: t("common.title"), modifier: bonus, type: "untyped" } as const;
    const luck = luckFor(favour);
    const options = [...(action ? [`action:${action}`] : []), ...(secret ? ["secret"] : [])];
    return asPf2e(actor).skills?.[skill]?.roll({
      skipDialog: true,
      modifiers: bonus === 0 ? [] : [new Modifier(extra)],
      rollTwice: luck?.rollTwice ?? false,
      // Our `rollTwice` overrides the actor's own. If theirs is the opposite, we say so, and pf2e then cancels the two.
      extraRollOptions:
        luck && rollsTwiceKeeping(asPf2e(actor), skill, luck.against, options)
          ? [...options, luck.cancelledBy]
          : options,
    });
  },
};
