// Lists a pf2e actor's skills, reads a check from its chat message, and rolls one.
import { MODULE } from "../host/module.ts";
import { t } from "../host/text.ts";
import { peek } from "../host/unknown-values.ts";
import { diceOf, type RecognisedSkill, type RolledDice, type RollOptions, type SystemSkill } from "./adapter.ts";
import type { ActorPf2e, CheckContext, GamePf2e, RollTwiceRule, Statistic } from "./pf2e-types.ts";
import { nameFromId, skillNamed } from "./skills.ts";

const CHECK_TYPES = ["skill-check", "perception-check"];
const COMBAT_ACTIONS = ["demoralize", "feint", "bon-mot"];
export const SOCIAL_ACTIONS = ["make-an-impression", "coerce", "request", "lie"];
/** The actions with which a character sways or reads someone. The last two come only from macros and inline checks. */
const ACTIONS_AT_A_GUEST = [...SOCIAL_ACTIONS, "perform", "sense-motive", "influence", "discover"];
/** Finds an action's slug in a roll option, such as `action:lie`, `action:recall-knowledge:arcana` or `self:action:slug:seek`. */
const ACTION_OPTION = /^(?:action|self:action:slug):([^:]+)/;

const FORTUNE = { rollTwice: "keep-higher", against: "lower", cancelledBy: "misfortune" } as const;
const MISFORTUNE = { rollTwice: "keep-lower", against: "higher", cancelledBy: "fortune" } as const;

/** Favour is fortune in pf2e, and slight is misfortune. */
function luckFor(favour: number): typeof FORTUNE | typeof MISFORTUNE | null {
  if (favour === 0) return null;
  return favour > 0 ? FORTUNE : MISFORTUNE;
}

export const asPf2e = (actor: Actor.Implementation): ActorPf2e => actor as unknown as ActorPf2e;

export const contextOf = (message: ChatMessage.Implementation): CheckContext | undefined =>
  peek(message.flags, game.system.id, "context") as CheckContext | undefined;

export const targetIn = ({ target }: CheckContext): string | undefined => target?.token ?? target?.actor;

/** Gives an actor's skills, Lores and Perception by their slugs. pf2e keeps Perception apart from the others. */
function statisticsOf(actor: Actor.Implementation): Partial<Record<string, Statistic>> {
  const { skills, perception } = asPf2e(actor);
  return { ...skills, ...(perception && { perception }) };
}

/** Words a Lore's name as a stat block does. A player may have typed "Cooking Lore" as "Cooking" or "Lore: Cooking". */
function asLore(name: string): string {
  if (/\blore$/i.test(name)) return name;
  const subject = name.replace(/\blore\b( of( the)?\b)?[\s:–-]*/i, "").trim();
  return `${subject.replace(/^\((.+)\)$/, "$1")} Lore`;
}

/**
 * Gives the names of a skill. A slug is English even where the label has been translated. A Lore's label is whatever
 * the player typed, so only an English client is shown it with the word "Lore" added.
 */
function namesOf(slug: string, { label, lore }: Statistic): string[] {
  if (!lore) return [label, nameFromId(slug)];
  const shown = game.i18n.lang === "en" ? asLore(label) : label;
  return [shown, label, asLore(label), asLore(nameFromId(slug))];
}

export const skills = (actor: Actor.Implementation): SystemSkill[] =>
  Object.entries(statisticsOf(actor)).flatMap(([slug, statistic]) =>
    statistic ? skillNamed(slug, namesOf(slug, statistic)) : [],
  );

interface Check<Key> {
  key: Key;
  dice: RolledDice;
  /** The slugs of the actions that the check was rolled for. */
  actions: string[];
  context: CheckContext;
}

/**
 * Reads a message's check, if it is of one of these skills and is for no combat action. A statistic that a feat builds
 * on a skill has a slug of its own, but keeps that skill's domains, and so counts as that skill. Initiative is built on
 * Perception in the same way, and only its type tells it apart.
 */
export function checkIn<Key extends string>(
  message: ChatMessage.Implementation,
  keys: readonly Key[],
): Check<Key> | null {
  const context = contextOf(message);
  if (!context || !CHECK_TYPES.includes(context.type)) return null;
  const { options = [], domains = [] } = context;
  const actions = options.flatMap((option) => ACTION_OPTION.exec(option)?.[1] ?? []);
  const key =
    keys.find((slug) => options.includes(`check:statistic:${slug}`)) ?? keys.find((slug) => domains.includes(slug));
  const dice = diceOf(message);
  if (!key || !dice || actions.some((action) => COMBAT_ACTIONS.includes(action))) return null;
  return { key, dice, actions, context };
}

export function recogniseSkill(message: ChatMessage.Implementation): RecognisedSkill | null {
  const speaker = message.speakerActor;
  const check = speaker && checkIn(message, Object.keys(statisticsOf(speaker)));
  // Trip, Grapple, Escape and their like have the attack trait.
  if (!check || check.context.options?.includes("attack")) return null;
  const { key, dice, actions, context } = check;
  const isOtherAction = actions.length > 0 && !actions.some((action) => ACTIONS_AT_A_GUEST.includes(action));
  return {
    ...dice,
    key,
    target: targetIn(context),
    reroll: context.isReroll === true,
    ...(isOtherAction && { otherAction: true }),
  };
}

/**
 * Tells whether one of an actor's own effects would have this skill rolled twice, keeping the higher or the lower die.
 */
function rollsTwiceKeeping(
  actor: Actor.Implementation,
  key: string,
  keep: RollTwiceRule["keep"],
  extraOptions: string[],
): boolean {
  const { skills, synthetics } = asPf2e(actor);
  const check = skills?.[key]?.check;
  if (!check) return false;
  const options = check.createRollOptions({
    extraRollOptions: [`check:statistic:${key}`, "check:type:skill", ...extraOptions],
  });
  return check.domains
    .flatMap((domain) => synthetics.rollTwice[domain] ?? [])
    .some((rule) => rule.keep === keep && rule.predicate.test(options));
}

/**
 * Rolls a skill, a Lore or Perception. The roll gets no DC, since its card could give that away. The action's name
 * brings in the bonuses for that action.
 */
export async function rollCheck(
  actor: Actor.Implementation,
  key: string,
  { favour, bonus, action, secret }: RollOptions,
): Promise<unknown> {
  const { Modifier } = peek(game, "pf2e") as GamePf2e;
  const extra = { slug: MODULE, label: t("common.title"), modifier: bonus, type: "untyped" } as const;
  const luck = luckFor(favour);
  const options = [...(action ? [`action:${action}`] : []), ...(secret ? ["secret"] : [])];
  return statisticsOf(actor)[key]?.roll({
    skipDialog: true,
    modifiers: bonus === 0 ? [] : [new Modifier(extra)],
    rollTwice: luck?.rollTwice ?? false,
    // Our `rollTwice` overrides the actor's own. If theirs is the opposite, we say so, and pf2e then cancels the two.
    extraRollOptions:
      luck && rollsTwiceKeeping(actor, key, luck.against, options) ? [...options, luck.cancelledBy] : options,
  });
}
