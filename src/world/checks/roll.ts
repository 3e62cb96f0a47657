// Makes a check on the roller's client: forecasts its odds, rolls its dice, and posts the card that asks the GM to
// apply it.
import { chosenRollVisibility, evaluateRoll, rollVisibilityOption } from "../../host/compat.ts";
import { waitForDice } from "../../host/dice-so-nice.ts";
import { ruleSet } from "../../host/rule-set.ts";
import { localiseRefusal, t } from "../../host/text.ts";
import { REQUEST_SIZES, type RequestSize } from "../../rules/basics/asks.ts";
import type { Grade } from "../../rules/basics/grades.ts";
import { requireInRange, requireOneOf } from "../../rules/basics/limits.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import { type Goal, GOALS, type Skill } from "../../rules/basics/skills.ts";
import { actionOf, type Check, sharedFavour, type Terms, termsOf } from "../../rules/engine/check.ts";
import { gradeOdds, oddsOf } from "../../rules/engine/odds.ts";
import type { AffinityState } from "../../rules/engine/state.ts";
import type { Appearance } from "../../rules/knowledge/appearances.ts";
import { type PersonVisibility, visibleState } from "../../rules/knowledge/visibility.ts";
import { checkFormula } from "../../rules/sets/grading.ts";
import { checksIn } from "../../rules/sets/in-use.ts";
import { requireGm, requireWritable } from "../../store/commit/permission.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { loadState } from "../../store/load.ts";
import { systemBonus, systemDiceFor } from "../../systems/active.ts";
import { diceOf } from "../../systems/adapter.ts";
import { type AttemptCard, cardFlags, type CheckRequest, type Message } from "../chat/card-data.ts";
import { speakerFor } from "../chat/post.ts";
import { rulesContext } from "../clock/rules-context.ts";
import { attemptFields, guestMeantBy, rollAttempt } from "../influence/rolling.ts";
import { isSameContact } from "../knowledge/contacts.ts";
import { sightingBy, sightingsBy } from "../knowledge/meet.ts";
import { keyWorn, subjectFor } from "../people/aliases.ts";
import { type PersonRef, requirePerson, subjectKey } from "../people/people.ts";
import { roleOf } from "../people/roles.ts";
import { shapeOf } from "../people/tokens.ts";
import type { Guest } from "../room/encounter.ts";
import { skillNamed } from "../rule-sets/names.ts";
import { nameOf } from "../visibility/names.ts";
import { knownAs, visibilityOf } from "../visibility/visibility.ts";
import { applyCard, throwRefusal } from "./apply.ts";
import { mustBeBlind, rollForRequest, secrecyOf } from "./outgoing.ts";
import { checkOf, diceOn, newRequest, requireFewListeners, stampRequest } from "./request.ts";
import { requireSkillNumber, rollsUnderSkill, sheetBonus } from "./roller-numbers.ts";

export interface CheckOptions {
  skill: Skill;
  goal?: Goal;
  /** The whole bonus, or the skill to roll under, in place of the roller's own. */
  bonus?: number | null;
  /** Favour that the GM adds. A negative number is slight. */
  favour?: number;
  about?: PersonRef | null;
  tn?: number | null;
  /** True for an `other` check that asks the NPC to trust or follow the roller. */
  trust?: boolean;
  /** How much an `other` check asks. Only a GM can say. */
  asks?: RequestSize | undefined;
}

/** The appearances that a player has chosen, where they know the NPC or the third party by more than the one in view. */
export interface ChosenAppearances {
  npc?: Appearance | undefined;
  about?: Appearance | undefined;
}

export interface CheckResult {
  /** Null for a player's blind roll. A player's total leaves out the trust modifier, which is hidden. */
  total: number | null;
  success?: boolean;
  /** In a rule set whose checks do more than succeed or fail. */
  grade?: Grade;
  tn?: number;
  favour?: number;
}

interface RollPlan {
  request: CheckRequest;
  state: AffinityState;
  check: Check;
  bonus: number;
}

/** Gives the roller's number in the skill: the one that the caller gave, or else the one on their sheet. */
function skillNumberFor(roller: Person, skill: Skill, { bonus, tn }: Partial<CheckOptions>): number {
  if (bonus != null) return bonus;
  return tn == null ? requireSkillNumber(roller, skill) : (sheetBonus(roller, skill) ?? 0);
}

/** Refuses the options that this user or this skill cannot have, whoever listens. */
export function requireUsableOptions(skill: Skill, { favour, tn, asks, bonus }: Partial<CheckOptions>): void {
  if (favour || tn != null || asks) requireGm();
  if (bonus != null && ruleSet().checks?.rollsUnder && !rollsUnderSkill(skill)) throw new Refusal("noBonus");
}

/** Validates a caller's options, and builds the request and the check against one NPC. */
function planRoll(npc: Person, roller: Person, options: Partial<CheckOptions> = {}): RollPlan {
  const skill = skillNamed(options.skill);
  requireUsableOptions(skill, options);
  const request = newRequest({
    dice: systemDiceFor(shapeOf(roller), skill) ? "system" : "own",
    skill,
    goal: requireOneOf("goal", GOALS, options.goal ?? "improve"),
    roller: subjectKey(roller),
    npcs: [subjectKey(npc)],
    about: options.about ? subjectKey(requirePerson(options.about)) : null,
    trust: Boolean(options.trust),
    favour: requireInRange("favour", options.favour ?? 0),
    tn: options.tn ?? null,
    ...(options.asks && { asks: requireOneOf("asks", REQUEST_SIZES, options.asks) }),
    auto: true,
  });
  if (request.asks && !actionOf(request, rulesContext())?.willDo) throw new Refusal("noRule");
  const takenFor = subjectFor(npc, roller);
  const state = loadState(npc, takenFor, request.about);
  const bonus = requireInRange("bonus", skillNumberFor(roller, skill, options));
  if (rollsUnderSkill(skill) && request.tn === null) request.skillValue = bonus;
  return { request, state, check: checkOf(request, npc, state, takenFor), bonus };
}

/** Gives a check's terms. A refusal calls the NPC by `name`. */
function termsFor(name: string, state: AffinityState, check: Check): Terms {
  try {
    return termsOf(state, check, rulesContext());
  } catch (error) {
    throw localiseRefusal(error, { name });
  }
}

export interface Forecast {
  /**
   * The terms as this user knows them. If they are shown a false degree the terms match it, since missing terms would
   * give the lie away.
   */
  terms: Terms | null;
  odds: number | null;
  /** The chance of each grade, in a rule set whose checks do more than succeed or fail. */
  grades: Map<Grade, number> | null;
  systemDice: boolean;
}

/**
 * Gives the options by which the roller's client plans a check. A player may ask an NPC about another appearance of
 * that very NPC. Refusing would give that away, so it is planned with no third party, and the GM's card refuses it.
 */
function optionsToPlan(npc: Person, options: CheckOptions, chosen: ChosenAppearances): CheckOptions {
  const isAboutThemselves = options.about && requirePerson(options.about) === npc;
  const isSecret =
    isAboutThemselves && !isSameContact({ person: npc, as: chosen.npc }, { person: npc, as: chosen.about });
  return isSecret ? { ...options, about: null } : options;
}

/**
 * Decides what this user may know of an NPC's degree, under the appearance that they have chosen or that is in view. For
 * the roller it goes by the alias that is worn, so that the answer is the same whether or not the NPC knows it.
 */
const visibilityAs = (npc: Person, roller: Person, subject: string, chosen?: Appearance): PersonVisibility =>
  visibilityOf(npc, {
    subject: subject === keyOf(roller) ? keyWorn(roller) : subject,
    as: game.user.isGM ? undefined : (sightingBy(roller, npc, chosen) ?? undefined),
  });

/** Gives the guest whom a check is at, if it is a character's. Of several it is the first, which the GM can change. */
const guestAmong = (npcs: readonly Person[], roller: Person, chosen: ChosenAppearances): Guest | undefined =>
  roleOf(roller) === "character"
    ? npcs.flatMap((npc) => guestMeantBy(npc, npcs.length === 1 ? chosen.npc : undefined) ?? [])[0]
    : undefined;

/** Works out a check's terms and odds, as far as this user may know them. */
export function forecast(npc: Person, roller: Person, options: CheckOptions, chosen: ChosenAppearances = {}): Forecast {
  // An attempt's odds would give its DC away, and an ordinary check's are not the ones that count.
  if (guestAmong([npc], roller, chosen)) return { terms: null, odds: null, grades: null, systemDice: false };
  const { name } = knownAs(npc, { as: chosen.npc });
  const planned = optionsToPlan(npc, options, chosen);
  const { request, state, check, bonus } = planRoll(npc, roller, planned);
  const systemDice = request.dice === "system";
  termsFor(name, state, check);
  const allowedOn = (subject: string): PersonVisibility => visibilityAs(npc, roller, subject, chosen.npc);
  const visible = planned === options ? visibleState(state, check, allowedOn, rulesContext()) : null;
  const terms = visible && termsFor(name, visible, check);
  const { checks } = ruleSet();
  if (!terms || !checks || (terms.obstacle === "noDifficulty" && !game.user.isGM))
    return { terms: null, odds: null, grades: null, systemDice };
  if (terms.obstacle) throw new Refusal(terms.obstacle, { name, degree: terms.degree });
  const dice = systemDice ? systemDiceFor(shapeOf(roller), check.skill)?.dice : checks.dice;
  if (!dice) return { terms, systemDice, odds: null, grades: null };
  return {
    terms,
    systemDice,
    odds: oddsOf(terms, bonus, checks, dice),
    grades: gradeOdds(terms, bonus, ruleSet(), dice),
  };
}

/** Rolls a check at a guest as an attempt, which waits for the GM's click. */
async function rollAtGuest(guest: Guest, roller: Person, options: CheckOptions): Promise<CheckResult> {
  const skill = skillNamed(options.skill);
  async function rollOwnDice(_roller: Person, card: AttemptCard): Promise<Message | undefined> {
    const bonus = requireInRange("bonus", skillNumberFor(roller, skill, options));
    const fields = attemptFields({ ...card, ownDice: true });
    const flavor = foundry.utils.escapeHTML(card.skill[0] ?? "");
    const visibility = fields.blind ? "blind" : chosenRollVisibility();
    const roll = await evaluateRoll(checkFormula(checksIn(rulesContext()), 0, bonus), visibility);
    return roll.toMessage(
      { speaker: speakerFor(shapeOf(roller)), flavor, ...fields },
      rollVisibilityOption(visibility),
    );
  }
  const message = await rollAttempt(roller, guest, { skill: [t(`skill.${skill}`), skill] }, rollOwnDice);
  return { total: message && (game.user.isGM || !message.blind) ? (diceOf(message)?.total ?? null) : null };
}

async function postOwnDice(roller: Person, { request, bonus }: RollPlan, favour: number): Promise<Message | null> {
  const visibility = secrecyOf(request) ?? chosenRollVisibility();
  const roll = await evaluateRoll(checkFormula(checksIn(rulesContext()), favour, bonus), visibility);
  // The flavor names nobody, since what someone is known as can change.
  const isSpeech = request.npcs.filter((key) => request.as[key]).length > 1;
  const flavor = foundry.utils.escapeHTML(t(isSpeech ? "card.flavorSpeech" : "card.flavor"));
  const data = { speaker: speakerFor(shapeOf(roller)), flavor, flags: cardFlags({ check: request }) };
  return (await roll.toMessage(data, rollVisibilityOption(visibility))) ?? null;
}

function postSystemDice(roller: Person, { request, bonus }: RollPlan, favour: number): Promise<Message | null> {
  const { skill } = request;
  const extra = bonus - (systemBonus(shapeOf(roller), skill) ?? 0);
  const { slug: action, secret } = actionOf(request, rulesContext()) ?? {};
  const roll = async (): Promise<unknown> =>
    systemDiceFor(shapeOf(roller), skill)?.roll?.(shapeOf(roller), skill, {
      favour,
      bonus: extra,
      ...(action && { action, secret }),
    });
  return rollForRequest({ ...request, rolled: favour, extra: bonus - (sheetBonus(roller, skill) ?? 0) }, roll);
}

interface ListenerPlan extends RollPlan {
  name: string;
  favour: number;
  /** Why this NPC cannot be moved, if it cannot. */
  atLimit: Refusal | null;
}

/** Plans the roll against one of the NPCs who hear it. `listeners` is how many they are. */
function planForListener(
  npc: Person,
  roller: Person,
  options: CheckOptions,
  listeners: number,
  chosen: ChosenAppearances,
): ListenerPlan {
  const { name } = knownAs(npc, { as: chosen.npc });
  if (game.user.isGM) requireWritable(npc);
  const planned = planRoll(npc, roller, optionsToPlan(npc, options, chosen));
  const { request, state, check } = planned;
  const { subject, degree, favour, obstacle } = termsFor(name, state, { ...check, listeners });
  // A player's roll can wait for the GM to name its difficulty, but a GM's own roll never waits.
  if (obstacle === "noDifficulty" && game.user.isGM) throw new Refusal(obstacle);
  // Against a blind NPC the dice are rolled all the same, and only the GM's card shows the refusal.
  const isStuck = obstacle === "atLimit" && !mustBeBlind(request.npcs);
  const details = { name, ...(visibilityAs(npc, roller, subject, chosen.npc).degree === "truth" && { degree }) };
  return { ...planned, name, favour, atLimit: isStuck ? new Refusal("atLimit", details) : null };
}

/**
 * Rolls one check, to an NPC or as a speech to several, and posts its card. A GM's is applied before this resolves;
 * a player's is left to the queue.
 */
export async function rollCheck(
  npcs: readonly Person[],
  roller: Person,
  options: CheckOptions,
  chosen: ChosenAppearances = {},
): Promise<CheckResult> {
  if (!roller.isOwner) throw new Refusal("notOwner", { name: nameOf(roller) });
  requireFewListeners(npcs);
  const guest = guestAmong(npcs, roller, chosen);
  if (guest) return rollAtGuest(guest, roller, options);
  const listeners = npcs.map((npc) => planForListener(npc, roller, options, npcs.length, chosen));
  const movable = listeners.filter(({ atLimit }) => !atLimit);
  const [first] = movable;
  if (!first) throw listeners[0]?.atLimit ?? new Refusal("noNpc");

  const about = options.about ? requirePerson(options.about) : null;
  const aboutAs = about && sightingsBy(roller, [keyOf(about)], chosen.about);
  const sightings = {
    as: { ...aboutAs, ...sightingsBy(roller, npcs.map(keyOf), chosen.npc) },
    ...(about && npcs.includes(about) && { aboutAs: aboutAs?.[keyOf(about)] }),
  };
  const sheet = sheetBonus(roller, first.request.skill);
  const request = stampRequest({
    ...first.request,
    npcs: npcs.map(keyOf),
    about: about && keyOf(about),
    sheet,
    ...sightings,
  });
  const favour = sharedFavour(movable.map((listener) => listener.favour));
  const message = await (request.dice === "own"
    ? postOwnDice(roller, { ...first, request }, favour)
    : postSystemDice(roller, { ...first, request }, favour));
  const dice = message && diceOn(message, request);
  if (!message || !dice) throw new Refusal("cancelled", { name: first.name });
  if (!game.user.isGM) return { total: message.isContentVisible ? dice.total : null };

  await waitForDice(message);
  const results = await applyCard(message, request.npcs, 0, { request, dice, byGm: true });
  throwRefusal(results.filter((_, index) => !listeners[index]?.atLimit));
  const outcome = results.find((result) => result.outcome)?.outcome;
  if (!outcome) return { total: dice.total };
  const { total = dice.total, success, grade, tn } = outcome;
  return { total, success, ...(grade && { grade }), tn, favour: outcome.favour };
}
