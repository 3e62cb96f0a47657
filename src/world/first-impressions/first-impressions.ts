// Makes the two rolls of a first meeting, the rule set's random attitude and Chemistry, and posts their cards.
import { chosenRollVisibility, evaluateRoll, type RollVisibility, rollVisibilityOption } from "../../host/compat.ts";
import { showDice } from "../../host/dice-so-nice.ts";
import { groupBy } from "../../host/lists.ts";
import { ruleSet } from "../../host/rule-set.ts";
import { setting } from "../../host/settings.ts";
import { t } from "../../host/text.ts";
import type { Degree } from "../../rules/basics/degrees.ts";
import { requireInRange } from "../../rules/basics/limits.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import {
  chemistryPool,
  type ChemistryPool,
  chemistryScore,
  DEFAULT_BEAUTY,
  LOWEST_HIT,
  trustModifier,
} from "../../rules/engine/chemistry.ts";
import type { Command } from "../../rules/engine/reduce.ts";
import { standing } from "../../rules/engine/standing.ts";
import type { Appearance, Sighting } from "../../rules/knowledge/appearances.ts";
import { degreeForTotal, formulaOf } from "../../rules/sets/first-impression.ts";
import { withBonus } from "../../rules/sets/formula.ts";
import { ruleSetField } from "../../rules/sets/in-use.ts";
import { type Change, commit, dryRun, requirePossible } from "../../store/commit/commit.ts";
import { requireWritable } from "../../store/commit/permission.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { loadState } from "../../store/load.ts";
import { isAliasKey } from "../../store/schemas/keys.ts";
import { bonusIn } from "../../systems/adapter.ts";
import { type CardData, cardFlags, type FirstImpressionRoll } from "../chat/card-data.ts";
import { gmIds, postCard, speakerFor } from "../chat/post.ts";
import { sheetBonus } from "../checks/roller-numbers.ts";
import { rulesContext } from "../clock/rules-context.ts";
import { furtherFeeling, isFurtherAppearance } from "../knowledge/feelings.ts";
import {
  meetingRecords,
  meetingsToUndo,
  type Occasion,
  recordMeetings,
  sightingBy,
  sightingsBy,
} from "../knowledge/meet.ts";
import { type Alias, aliasAt, keyBehind, knowsAlias, subjectFor, wornAlias } from "../people/aliases.ts";
import { personAt, refuseGroup, subjectKey } from "../people/people.ts";
import { isNpc } from "../people/roles.ts";
import { beautyAtPath, warnOfBeauty } from "../settings/data-paths.ts";
import { fullNameAt, nameOf } from "../visibility/names.ts";

export interface ChemistryOptions {
  /** In place of the subject's own Beauty. */
  beauty?: number | null;
  /** Bonus or penalty dice for the situation, on top of the subject's standing ones. */
  dice?: number;
}

/** Gives the Beauty that is typed under a person's Details, if any. */
export const typedBeauty = (person: Person): number | null => loadState(person).traits.beauty;

export const beautyOf = (person: Person): number => typedBeauty(person) ?? beautyAtPath(person) ?? DEFAULT_BEAUTY;

/** Gives the dice that anyone rolls for Chemistry toward a subject. */
export function poolToward(subject: Person, { beauty, dice }: ChemistryOptions = {}): ChemistryPool {
  const otherDice = loadState(subject).traits.dice + requireInRange("dice", dice ?? 0);
  return chemistryPool(beauty ?? beautyOf(subject), otherDice, rulesContext().rules);
}

const facesOf = (roll: Roll, term: number): number[] => roll.dice[term]?.results.map(({ result }) => result) ?? [];

export function poolFormula({ dice, penalty, explode }: ChemistryPool): string {
  // Foundry takes `xcs>=4` for one modifier, and loses its number in splitting it. The 6 keeps the two apart.
  const hits = (count: number): string => (count === 0 ? "0" : `${count}d6${explode ? "x6" : ""}cs>=${LOWEST_HIT}`);
  return penalty > 0 ? `${hits(dice)} - ${hits(penalty)}` : hits(dice);
}

export async function rollPool(
  pool: ChemistryPool,
  visibility: RollVisibility,
): Promise<[Roll, Pick<FirstImpressionRoll, "dice" | "penalty"> & { score: number }]> {
  const roll = await evaluateRoll(poolFormula(pool), visibility);
  const faces = { dice: facesOf(roll, 0), penalty: facesOf(roll, 1) };
  return [roll, { ...faces, score: chemistryScore(faces.dice, faces.penalty) }];
}

/** Gives the permanent degree toward a subject before and after a change, or null if the holder is no NPC. */
export function shiftIn({ state, events }: Change, subject: string): FirstImpressionRoll["shift"] {
  const { permanent } = standing(state, subject, rulesContext());
  if (!state.npc) return null;
  const before = events.find((event) => event.subject === subject)?.permanentFrom ?? permanent;
  return [before, permanent];
}

export function requireChemistry(): void {
  if (!setting("chemistry")) throw new Refusal("noChemistry");
}

const secretAudience = (): string[] => (chosenRollVisibility() === "self" ? [game.user.id] : gmIds());

/** Posts a first impression for GMs alone. It carries no rolls, since Foundry would show players that one was made. */
export const postToGms = (meeting: NonNullable<CardData["meeting"]>, text: string): Promise<void> =>
  postCard({ meeting }, text, secretAudience());

const FELT: Occasion = { how: "chemistry", felt: true };

/**
 * Records that the characters in some Chemistry rolls have met the other party, whichever of the two rolled. It runs on
 * a GM's client.
 */
export async function recordChemistryMeetings(rolls: readonly FirstImpressionRoll[]): Promise<void> {
  const meetings = rolls
    .filter(({ score }) => score !== null)
    .flatMap((roll) => [
      { key: roll.subject, other: roll.holder, occasion: { how: "chemistry", alias: aliasMetIn(roll) } as Occasion },
      { key: roll.holder, other: roll.subject, occasion: FELT },
    ]);
  const alike = groupBy(meetings, ({ key, occasion }) => [key, occasion.felt, occasion.alias?.key].join());
  for (const group of alike.values()) {
    const [{ key, occasion }] = group;
    const character = personAt(key);
    const others = group.map(({ other }) => other);
    if (character && !isNpc(character)) await recordMeetings(character, sightingsBy(character, others), occasion);
  }
}

/** Gives the alias under which a roll's subject met its holder: the one rolled for, or one that is worn and known. */
function aliasMetIn({ holder, subject, alias }: FirstImpressionRoll): Alias | null {
  if (alias) return aliasAt(alias);
  const npc = personAt(holder);
  const character = personAt(subject);
  const worn = character && wornAlias(character);
  return npc && worn && knowsAlias(npc, worn.key) ? worn : null;
}

/** Gives the key of whom a first impression is of. An NPC's goes by the alias that is worn, but characters know each other. */
export function impressionSubject(holder: Person, subject: Person): string {
  const key = subjectKey(subject);
  return isNpc(holder) ? subjectFor(holder, subject) : key;
}

/** Makes the fields of a card's roll that say whom it was toward. */
export const subjectFields = (key: string): Pick<FirstImpressionRoll, "subject" | "alias"> =>
  isAliasKey(key) ? { subject: keyBehind(key), alias: key } : { subject: key };

/** Gives the appearance in which a character sees the subject of their roll, if they may see them at all. */
const subjectSeenBy = (person: Person, subject: Person, chosen?: Appearance): Sighting | null =>
  isNpc(person) ? null : sightingBy(person, subject, chosen);

/** Stores a roll's result and posts its card: to GMs for an NPC, and as the user has chosen for anyone else. */
async function storeAndPost(
  person: Person,
  subject: Person,
  roll: Roll,
  command: Command & { subject: string },
  rolled: Pick<FirstImpressionRoll, "dice" | "penalty" | "bonus" | "score">,
  { reason, as }: { reason?: string | undefined; as?: Appearance | undefined },
): Promise<void> {
  const isSecret = isNpc(person);
  const set = ruleSet();
  if (isSecret) await showDice(roll, secretAudience());
  const key = keyOf(subject);
  const seen = subjectSeenBy(person, subject, as);
  const sightings = isSecret ? {} : { ...sightingsBy(person, [keyOf(person)]), ...(seen && { [key]: seen }) };
  const further =
    seen &&
    rolled.score !== null &&
    isFurtherAppearance(person, key, seen) &&
    furtherFeeling(person, key, seen, rolled.score);
  // With no GM online a player still writes their own character, so that meeting goes in the same update.
  const change = further
    ? await commit(person, [], {
        cause: "chemistry",
        put: { ...further, ...meetingsToUndo(person, [subject], game.time.worldTime, as) },
      })
    : await commit(person, [command], { reason, bookkeeping: () => meetingRecords(person, sightings, FELT) });
  const cardRoll = {
    ...rolled,
    holder: keyOf(person),
    ...subjectFields(command.subject),
    shift: shiftIn(change, command.subject),
  };
  const meeting = { id: change.changed ? change.id : "", rolls: [cardRoll], as: sightings, ...ruleSetField(set) };
  if (isSecret) await recordChemistryMeetings([cardRoll]);
  const text = t(rolled.score === null ? "meeting.affinityOf" : "meeting.chemistryOf", {
    name: nameOf(person),
    subject: fullNameAt(command.subject),
  });
  if (isSecret) await postToGms(meeting, text);
  else {
    const data = {
      speaker: speakerFor(person),
      flavor: foundry.utils.escapeHTML(t("common.chemistry")),
      flags: cardFlags({ meeting }),
    };
    await roll.toMessage(data, rollVisibilityOption(chosenRollVisibility()));
  }
}

export interface AffinityOptions {
  /** In place of the subject's own reaction modifier. */
  modifier?: number | null | undefined;
  reason?: string | undefined;
}

/** Rolls an NPC's permanent degree toward a subject on the rule set's table, stores it and posts its card. */
export async function rollAffinity(npc: Person, subject: Person, options: AffinityOptions = {}): Promise<Degree> {
  const key = impressionSubject(npc, subject);
  requirePossible(npc, [{ type: "follow", subject: key }]);
  const { id: rules, firstImpression } = ruleSet();
  const { plain, takesModifier } = formulaOf(firstImpression);
  if (!takesModifier && options.modifier != null) throw new Refusal("noModifier", { dice: plain });
  const modifier = takesModifier
    ? requireInRange("bonus", options.modifier ?? sheetBonus(subject, "reaction") ?? 0)
    : 0;
  const roll = await evaluateRoll(withBonus(plain, modifier), chosenRollVisibility());
  const dice = roll.dice.flatMap((_, term) => facesOf(roll, term));
  const bonus = bonusIn({ total: roll.total, kept: dice });
  const rolled = { dice, penalty: [], score: null, ...(bonus !== 0 && { bonus }) };
  await storeAndPost(
    npc,
    subject,
    roll,
    { type: "rollAffinity", subject: key, total: roll.total, rules },
    rolled,
    options,
  );
  return degreeForTotal(firstImpression, roll.total);
}

/** Throws the refusal that a Chemistry roll would meet, if any. */
export function requireChemistryPossible(person: Person, subject: Person, as?: Appearance): void {
  const command = { type: "rollChemistry", subject: impressionSubject(person, subject), score: 0 } as const;
  requireChemistry();
  refuseGroup(person);
  requireWritable(person, [command]);
  const seen = subjectSeenBy(person, subject, as);
  if (!seen || !isFurtherAppearance(person, command.subject, seen)) dryRun(person, [command]);
}

/** Rolls anyone's Chemistry toward a subject, stores it and posts its card. `as` is the appearance that a player chose. */
export async function rollChemistry(
  person: Person,
  subject: Person,
  options: ChemistryOptions = {},
  as?: Appearance,
): Promise<{ score: number; trust: number }> {
  requireChemistryPossible(person, subject, as);
  const key = impressionSubject(person, subject);
  if ((options.beauty ?? typedBeauty(subject)) === null) warnOfBeauty([subject]);
  const [roll, rolled] = await rollPool(poolToward(subject, options), chosenRollVisibility());
  await storeAndPost(person, subject, roll, { type: "rollChemistry", subject: key, score: rolled.score }, rolled, {
    as,
  });
  return { score: rolled.score, trust: trustModifier(rolled.score) };
}
