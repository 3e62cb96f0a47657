// Reads and writes what the module's chat messages carry in their flags.
import * as v from "valibot";
import { MODULE } from "../../host/module.ts";
import { peek } from "../../host/unknown-values.ts";
import { REQUEST_SIZES } from "../../rules/basics/asks.ts";
import { RANGES } from "../../rules/basics/limits.ts";
import { Refusal, REFUSAL_CODES } from "../../rules/basics/refusal.ts";
import { ALL_SKILLS, GOALS } from "../../rules/basics/skills.ts";
import { USES } from "../../rules/influence/profile.ts";
import { RULE_SET_CHOICES } from "../../rules/sets/choice.ts";
import { keysAt } from "../../store/flags/flags.ts";
import { awaitWrite } from "../../store/records/write.ts";
import {
  anyKey,
  APPEARANCE_FIELDS,
  between,
  changeId,
  degree,
  finite,
  optionalTrue,
  OutcomeSchema,
  personKey,
  ruleSetId,
  SightingSchema,
  unwrap,
  wrap,
} from "../../store/schemas/schemas.ts";
import { cardFlagsOf } from "../../store/upgrade/implied.ts";

export type Message = ChatMessage.Implementation;

export const MAX_NPCS_ON_CARD = RANGES.listeners[1];

const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const npcs = v.pipe(v.array(personKey), v.maxLength(MAX_NPCS_ON_CARD));
const alias = v.optional(anyKey);
const tokenName = v.optional(v.string());
/** How the people on a card appeared to the roller. Players are told nothing of anyone who is not among them. */
const sightings = v.record(personKey, SightingSchema);

/** What a check's card asks the GM to apply. */
const RequestSchema = v.object({
  /**
   * Whose dice were rolled: `own` is the module's, `system` is the game system's at the module's request, and `sheet`
   * is any message that was posted without the module, with a roll or none.
   */
  dice: v.picklist(["own", "system", "sheet"]),
  skill: v.picklist(ALL_SKILLS),
  goal: v.picklist(GOALS),
  roller: v.nullable(personKey),
  /** The key of the alias that the roller had on. A player can write any key here, so read it with `aliasOnCard`. */
  alias,
  /** The name on the roller's token, if that was not their usual one. */
  tokenName,
  npcs,
  about: v.nullable(personKey),
  trust: v.boolean(),
  /** The favour that the GM adds. */
  favour: finite,
  /** The Target Number that the GM names. */
  tn: v.nullable(finite),
  asks: v.optional(v.picklist(REQUEST_SIZES)),
  /** For `system` dice, the net favour that the system was asked to roll with. It is not the roll's result. */
  rolled: finite,
  /** For `system` dice, how far the bonus that was rolled with is above the one on the roller's sheet. */
  extra: finite,
  /** Whether it applies without the GM's click, unless it is held as a retry. */
  auto: v.boolean(),
  /** For a reroll, the change that the first roll made on each NPC. */
  replaces: v.record(personKey, changeId),
  /** Which of the message's rolls counts, where the GM has picked one out of several. */
  roll: v.optional(count),
  /** The world time of the roll. */
  time: v.optional(finite),
  /** The bonus that was on the roller's sheet at the time. */
  sheet: v.nullish(finite),
  /** For the module's own roll under a skill, the number that was rolled under. */
  skillValue: v.optional(finite),
  /** For a threat, the scene in which it was made and the NPCs who saw it. */
  seen: v.optional(v.object({ scene: v.string(), by: npcs })),
  /** What each person was seen as: their name and portrait, as the roller saw them. */
  as: v.optional(sightings, {}),
  /** How the third party was seen, if that is another appearance of the NPC who is spoken to. */
  aboutAs: v.optional(SightingSchema),
  /** The roll has been counted as an attempt already, though it has not been applied. */
  counted: optionalTrue,
  /** The NPCs whom the GM added, and whose verdict players are told without a name. */
  added: v.optional(npcs),
  rules: ruleSetId,
});

/** What came of a check's card for one NPC. */
const ResultSchema = v.object({
  /** Counts from 0 as a card is applied again. It gives each change an id of its own without using chance. */
  round: count,
  /** What was done with the card. Only the log says how a change that it made stands now. */
  status: v.picklist(["applied", "waiting", "refused", "undone", "declined"]),
  outcome: v.optional(OutcomeSchema),
  /** Which of the outcome's two degrees were temporary. */
  temporary: v.optional(v.object({ from: v.boolean(), to: v.boolean() })),
  /** The degree that players were shown at the time. An old card must not change with what they are shown now. */
  shown: v.optional(degree),
  /** The Target Number that a GM named on applying the card. One in a player's request is not trusted. */
  named: v.optional(finite),
  /** If the NPC's log lacks the change, that is because it was undone. */
  undoneIfMissing: optionalTrue,
  code: v.optional(v.picklist(REFUSAL_CODES)),
  details: v.optional(v.record(v.string(), v.union([v.string(), v.number()]))),
});

/** The rolls on a first impression's card, which are stored under `meeting`. */
const FirstImpressionRollsSchema = v.object({
  id: changeId,
  rolls: v.array(
    v.object({
      holder: v.string(),
      subject: v.string(),
      /** The key of the subject's alias, if that is whom the holder took them for. */
      alias,
      /** The faces that the dice showed. */
      dice: v.array(finite),
      /** The faces that Chemistry's penalty dice showed. */
      penalty: v.array(finite),
      /** What was added to the dice of a random attitude. */
      bonus: v.optional(finite),
      /** Null for a random attitude. */
      score: v.nullable(between(RANGES.score)),
      /** The permanent degree before and after; null for someone who holds no Affinity. */
      shift: v.nullable(v.tuple([degree, degree])),
      /** If the holder's log lacks the change, that is because it was undone. */
      undoneIfMissing: optionalTrue,
    }),
  ),
  /** The name and portrait that each person was seen as. */
  as: v.optional(sightings, {}),
  rules: ruleSetId,
});

/** What a deed, downtime or an encounter did to one NPC or faction, and under which alias. Only GMs are shown it. */
const LineSchema = v.object({
  key: v.string(),
  text: v.string(),
  alias,
  shift: v.optional(v.tuple([degree, degree])),
  /** What came of its points: the new totals, and any new rank. */
  notes: v.optional(v.array(v.string())),
});

/** A roll to tell what someone feels. `as` has the name and portrait that the roller saw each person as. */
const InsightSchema = v.object({ roller: v.nullable(personKey), alias, tokenName, npcs, as: sightings });

/** An attempt in an influence encounter. Its result is on the guest, and not on the card. */
const AttemptSchema = v.object({
  encounter: changeId,
  round: between(RANGES.rounds),
  roller: personKey,
  /** The guest. It is null until the GM has said who that is. */
  npc: v.nullable(personKey),
  /** How the guest appeared to the players at the time. */
  as: v.optional(v.object(APPEARANCE_FIELDS)),
  /** The names that the skill goes by, starting with the one to show. There are none if it is not known. */
  skill: v.array(v.string()),
  /** What the player meant it for, if they said. */
  use: v.optional(v.picklist(USES)),
  /** The module rolled the rule set's own dice. */
  ownDice: optionalTrue,
  /** For a reroll, the key of the first roll's record on the guest. */
  rerolls: v.optional(changeId),
  /** The GM has said that it does not count. */
  declined: optionalTrue,
});

/** A card without dice. `samePerson`, `disguises` and `ruleSet` suggest a change, and the others report one by its id. */
const NoticeSchema = v.variant("type", [
  v.object({
    type: v.literal("deed"),
    id: changeId,
    text: v.string(),
    doers: v.string(),
    /** The keys of the aliases that the doers had on. */
    aliases: v.optional(v.array(anyKey)),
    lines: v.array(LineSchema),
    rules: ruleSetId,
  }),
  v.object({ type: v.literal("downtime"), id: changeId, days: count, lines: v.array(LineSchema), rules: ruleSetId }),
  v.object({ type: v.literal("encounter"), id: changeId, rounds: count, lines: v.array(LineSchema), rules: ruleSetId }),
  v.object({
    type: v.literal("reading"),
    id: changeId,
    character: personKey,
    npc: personKey,
    subject: personKey,
    /** The key of the subject's alias, if the reading is of the attitude toward that. */
    alias,
    degree,
    /** The name and portrait that the character saw each person as. */
    as: sightings,
    rules: ruleSetId,
  }),
  v.object({
    type: v.literal("unmasked"),
    id: changeId,
    npc: personKey,
    /** The appearances that the NPC was known by, and the one that they turn out to have. */
    were: v.array(v.object(APPEARANCE_FIELDS)),
    is: v.object(APPEARANCE_FIELDS),
  }),
  v.object({
    type: v.literal("samePerson"),
    id: v.optional(changeId),
    /** The earlier person's key and name. `now` is the key of whoever may be the same person. */
    old: personKey,
    name: v.string(),
    now: personKey,
    /** The other pairs that turned up at the same moment, as the people of a moved campaign do. */
    others: v.optional(v.array(v.object({ old: personKey, now: personKey }))),
  }),
  v.object({ type: v.literal("disguises"), names: v.array(v.object({ npc: personKey, name: v.string() })) }),
  v.object({ type: v.literal("ruleSet"), set: v.picklist(RULE_SET_CHOICES) }),
]);

export type CheckRequest = v.InferOutput<typeof RequestSchema>;
export type CardResult = v.InferOutput<typeof ResultSchema>;
export type FirstImpressionRolls = v.InferOutput<typeof FirstImpressionRollsSchema>;
export type InsightRoll = v.InferOutput<typeof InsightSchema>;
export type AttemptCard = v.InferOutput<typeof AttemptSchema>;
export type Notice = v.InferOutput<typeof NoticeSchema>;
export type FirstImpressionRoll = FirstImpressionRolls["rolls"][number];

/** Gives the flags as they are stored, for questions that are the same in every format. */
const storedOn = (message: Message): unknown => peek(message, "flags", MODULE);

const readCardRecord = <T>(
  schema: v.GenericSchema<unknown, T>,
  message: Message,
  ...path: string[]
): T | Refusal | null =>
  peek(storedOn(message), ...path) == null ? null : unwrap(schema, peek(cardFlagsOf(message), ...path));

export const hasModuleFlags = (message: Message): boolean => storedOn(message) != null;
export const requestOn = (message: Message): CheckRequest | Refusal | null =>
  readCardRecord(RequestSchema, message, "check");
export const firstImpressionsOn = (message: Message): FirstImpressionRolls | Refusal | null =>
  readCardRecord(FirstImpressionRollsSchema, message, "meeting");
export const insightOn = (message: Message): InsightRoll | Refusal | null =>
  readCardRecord(InsightSchema, message, "insight");
export const attemptOn = (message: Message): AttemptCard | Refusal | null =>
  readCardRecord(AttemptSchema, message, "attempt");
export const noticeOn = (message: Message): Notice | Refusal | null => readCardRecord(NoticeSchema, message, "notice");

const partsOn = (message: Message): unknown[] =>
  [requestOn, firstImpressionsOn, insightOn, attemptOn, noticeOn].map((readPart) => readPart(message));

/** Tells whether the module has used a message for anything. */
export const isCard = (message: Message): boolean => partsOn(message).some(Boolean);

/**
 * Spells the id of the change that a card makes in a round: the last eight characters of the message's id, and then the
 * round unless it is 0. For example, `a1b2c3d4` is round 0 and `a1b2c3d42` is round 2.
 */
export const changeIdOf = (message: Message, round: number): string => `${message.id?.slice(-8)}${round || ""}`;

/** Says why the data on a message cannot be read, if it cannot. */
export const problemOn = (message: Message): Refusal | undefined =>
  partsOn(message).find((part) => part instanceof Refusal);

/** Tells whether someone other than a GM changed the card after posting it, or posted it with results filled in. */
export const isEditedByPlayer = (message: Message): boolean => peek(storedOn(message), "edited") === true;

/** Reads a card's result for an NPC. It returns null if that is unreadable, or if a player has edited the card. */
export function resultOn(message: Message, npc: string): CardResult | null {
  const result = readCardRecord(ResultSchema, message, "results", npc);
  return result instanceof Refusal || isEditedByPlayer(message) ? null : result;
}

/** Lists the keys of the NPCs that a card has any result for, readable or not. */
export const npcsWithResults = (message: Message): string[] => keysAt(storedOn(message), "results");

/**
 * Tells whether any result on a card waits for the GM. It does not validate, since it is asked of the whole chat log.
 */
export const hasWaitingResult = (message: Message): boolean =>
  npcsWithResults(message).some((npc) => peek(storedOn(message), "results", npc, 0, "status") === "waiting");

/** Lists the keys of the NPCs that a line of speech was spoken to. */
export function listenersOf(message: Message): string[] {
  const keys = peek(storedOn(message), "heardBy");
  return Array.isArray(keys) ? keys.map(String) : [];
}

/** What to write on a card. Null removes a record, and whatever is left out stays as it is. */
export interface CardData {
  check?: CheckRequest | null;
  /** A first impression's rolls. Despite the key, this is not a character's record of a meeting. */
  meeting?: v.InferInput<typeof FirstImpressionRollsSchema> | null;
  insight?: InsightRoll | null;
  attempt?: AttemptCard | null;
  notice?: Notice | null;
  results?: Record<string, CardResult | null>;
  edited?: boolean;
  heardBy?: string[];
}

function wrapRecords(records: Record<string, object | null | undefined>): object {
  const present = Object.entries(records).filter(([, record]) => record !== undefined);
  return Object.fromEntries(present.map(([key, record]) => [key, record ? wrap(record) : []]));
}

/** Turns a card's data into the flags of a chat message. */
export function cardFlags({ check, meeting, insight, attempt, notice, results, ...plain }: CardData): {
  [MODULE]: Record<string, unknown>;
} {
  return {
    [MODULE]: {
      ...plain,
      ...wrapRecords({ check, meeting, insight, attempt, notice }),
      ...(results && { results: wrapRecords(results) }),
    },
  };
}

export async function writeCard(message: Message, card: CardData): Promise<void> {
  await awaitWrite(message.alias, message.update({ flags: cardFlags(card) }));
}

/** Tells whether an update to a message touches the module's flags. */
export const touchesCard = (changed: object): boolean => peek(changed, "flags", MODULE) !== undefined;

/** Gives all of the module's flags on a message, under an empty path, if any of them is damaged. */
export const damageOnCard = (message: Message): Record<string, unknown> =>
  problemOn(message)?.code === "damagedData" ? { "": storedOn(message) } : {};

/** Makes a card an ordinary message again. */
export const removeCard = (message: Message): Promise<void> =>
  writeCard(message, { check: null, meeting: null, insight: null, attempt: null, notice: null });
