// What a check's chat message carries: the roller's request, and the GM's result for each NPC.
import * as v from "valibot";
import { MODULE, peek } from "../../host/module.ts";
import { reasonOf } from "../../host/text.ts";
import { type Check, GOALS, SKILLS } from "../../rules/check.ts";
import { Refusal, REFUSAL_CODES } from "../../rules/refusal.ts";
import type { Holder } from "../../rules/state.ts";
import { recognise, systemDifficulty } from "../../systems/active.ts";
import { diceOf, type RolledDice } from "../../systems/adapter.ts";
import { ownFlags } from "../storage/flags.ts";
import type { Person } from "../people/people.ts";
import { changeId, degree, finite, OutcomeSchema, personKey, unwrap, wrap } from "../storage/schemas.ts";

export type Message = ChatMessage.Implementation;

const MOST_NPCS = 200;

const RequestSchema = v.object({
  /** The module's own 2d10; the system's skill, rolled for the module; or a roll that was made without it. */
  dice: v.picklist(["own", "system", "sheet"]),
  skill: v.picklist(SKILLS),
  goal: v.picklist(GOALS),
  roller: v.nullable(personKey),
  npcs: v.pipe(v.array(personKey), v.maxLength(MOST_NPCS)),
  about: v.nullable(personKey),
  trust: v.boolean(),
  /** What the GM adds and names. */
  favour: finite,
  tn: v.nullable(finite),
  /** For system dice: the net favour that was passed to the system, and how far the bonus was above the sheet's. */
  rolled: finite,
  extra: finite,
  /** Whether it applies without the GM's click, unless it is held as a retry. */
  auto: v.boolean(),
  /** For a reroll, the change that the first roll made on each NPC. */
  replaces: v.record(personKey, changeId),
  /** Which of the message's rolls counts, where the GM has picked one out of several. */
  roll: v.optional(v.pipe(v.number(), v.safeInteger(), v.minValue(0))),
});

const ResultSchema = v.object({
  /** How often the card was applied to this NPC before. It keeps the change's id unique without chance. */
  round: v.pipe(v.number(), v.safeInteger(), v.minValue(0)),
  status: v.picklist(["applied", "waiting", "refused", "undone", "declined"]),
  outcome: v.optional(OutcomeSchema),
  /** Which of the outcome's two degrees were temporary. */
  temporary: v.optional(v.object({ from: v.boolean(), to: v.boolean() })),
  /** The degree that players were shown at the time. An old card must not change with what they are shown now. */
  shown: v.optional(degree),
  code: v.optional(v.picklist(REFUSAL_CODES)),
  details: v.optional(v.record(v.string(), v.union([v.string(), v.number()]))),
});

export type Request = v.InferOutput<typeof RequestSchema>;
export type Result = v.InferOutput<typeof ResultSchema>;

export const newRequest = (
  fields: Pick<Request, "dice" | "skill" | "roller" | "npcs"> & Partial<Request>,
): Request => ({
  ...{
    goal: "improve",
    about: null,
    trust: false,
    favour: 0,
    tn: null,
    rolled: 0,
    extra: 0,
    auto: false,
    replaces: {},
  },
  ...fields,
});

/** A player cannot name the TN or add favour, whatever their card says. */
export const asPlayersRequest = (request: Request): Request => ({ ...request, favour: 0, tn: null });

/** A card's request as it will be applied, unless the GM edits it. */
export const trustedRequest = (message: Message, request: Request): Request =>
  message.author?.isGM ? request : asPlayersRequest(request);

export const requestOn = (message: Message): Request | Refusal | null =>
  unwrap(RequestSchema, peek(ownFlags(message), "check"));

/** Whether someone other than a GM changed the card after posting it, or posted it with results filled in. */
export const isEdited = (message: Message): boolean => peek(ownFlags(message), "edited") === true;

export function resultOn(message: Message, npc: string): Result | null {
  const result = unwrap(ResultSchema, peek(ownFlags(message), "results", npc));
  return result instanceof Refusal || isEdited(message) ? null : result;
}

export const changeIdOf = (message: Message, round: number): string => `${message.id?.slice(-8)}${round || ""}`;

export const backfireId = (id: string): string => `${id}B`;

export const requestFlags = (request: Request): { [MODULE]: Record<string, unknown> } => ({
  [MODULE]: { check: wrap(request) },
});

export async function writeCard(message: Message, flags: Record<string, unknown>): Promise<void> {
  await message.update({ flags: { [MODULE]: flags } }).catch((error: unknown) => {
    throw new Refusal("writeFailed", { name: message.alias, reason: reasonOf(error) });
  });
}

/** The dice as rolled. The system's adapter knows its own rolls best. */
export function diceOn(message: Message, { roll }: Pick<Request, "roll"> = {}): RolledDice | null {
  if (roll) return diceOf(message, roll);
  const known = recognise(message);
  const dice = diceOf(message);
  return known
    ? { faces: [], ...dice, total: known.total, kept: known.kept, favour: known.favour ?? dice?.favour ?? 0 }
    : dice;
}

export const difficultyOf = (npc: Person, holder: Holder): number | null =>
  holder.profile.traits.base ?? systemDifficulty(npc);

export function checkOf(request: Request, npc: Person, holder: Holder): Check {
  const { roller, skill, goal, about, trust, favour, tn } = request;
  if (!roller) throw new Refusal("noCharacter");
  return { roller, skill, goal, about, trust, favour, tn, base: difficultyOf(npc, holder) };
}

/** Where a change stands on an NPC: it can be undone, something has happened since, or it has been undone. */
export function changeState(holder: Holder, id: string): "latest" | "overtaken" | "undone" {
  const relations = Object.values(holder.relations);
  if (relations.some(({ undo }) => undo?.id === id)) return "latest";
  return relations.some(({ history }) => history.some((line) => line.id === id)) ? "overtaken" : "undone";
}
