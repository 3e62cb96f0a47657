// What a check's card asks for, and the ids of the changes that it makes.
import type { Check } from "../../rules/check.ts";
import { Refusal } from "../../rules/refusal.ts";
import type { Holder } from "../../rules/state.ts";
import { recognise, systemDifficulty } from "../../systems/active.ts";
import { diceOf, type RolledDice } from "../../systems/adapter.ts";
import { sightingsBy } from "../knowledge/meet.ts";
import { inScene } from "../people/names.ts";
import { isNpc, type Person, personAt } from "../people/people.ts";
import { witnesses } from "../people/sight.ts";
import { type Message, type Request, resultOn } from "../storage/cards.ts";

export {
  insightOn,
  type InsightRoll,
  isEdited,
  isOurs,
  type FirstRolls,
  meetingOn,
  type MeetingRoll,
  type Notice,
  noticeOn,
  problemOn,
  requestOn,
  type Result,
} from "../storage/cards.ts";
export { type Message, type Request, resultOn };

export const newRequest = (
  fields: Pick<Request, "dice" | "skill" | "roller" | "npcs"> & Partial<Request>,
): Request => ({
  goal: "improve",
  about: null,
  trust: false,
  favour: 0,
  tn: null,
  rolled: 0,
  extra: 0,
  auto: false,
  replaces: {},
  as: {},
  ...fields,
});

/** What only the roller's client knows, at the moment of the roll. With no NPC named, any in the scene may be meant. */
export function asRolled(request: Request): Request {
  const roller = personAt(request.roller ?? "");
  const npcs = (): Person[] =>
    request.npcs.length > 0 ? request.npcs.flatMap((key) => personAt(key) ?? []) : inScene().filter(isNpc);
  const seen = roller && request.skill === "intimidation" ? witnesses(roller, npcs()) : undefined;
  const as = { ...sightingsBy(roller, [...request.npcs, request.about]), ...request.as };
  return { ...request, time: game.time.worldTime, ...(seen && { seen }), as };
}

/** A player cannot name the TN or add favour, whatever their card says. */
export const asPlayersRequest = (request: Request): Request => ({ ...request, favour: 0, tn: null });

/** A card's request as it will be applied, unless the GM edits it. */
export function trustedRequest(message: Message, request: Request): Request {
  if (message.author?.isGM) return request;
  const results = request.npcs.flatMap((key) => resultOn(message, key) ?? []);
  return { ...asPlayersRequest(request), tn: results.sort((a, b) => b.round - a.round)[0]?.named ?? null };
}

export const changeIdOf = (message: Message, round: number): string => `${message.id?.slice(-8)}${round || ""}`;

/** The round of one of a card's own changes. Null for any other id. */
export function roundOf(message: Message, id: string): number | null {
  const stem = changeIdOf(message, 0);
  return id.startsWith(stem) && /^\d*$/.test(id.slice(stem.length)) ? Number(id.slice(stem.length)) : null;
}

/** What the id of each backfire of a check starts with. */
export const backfireStem = (id: string): string => `${id}B`;

/** The dice as rolled. The system's adapter knows its own rolls best. */
export function diceOn(message: Message, { roll }: Pick<Request, "roll"> = {}): RolledDice | null {
  if (roll) return diceOf(message, roll);
  const known = recognise(message);
  const dice = diceOf(message);
  return known
    ? { faces: [], ...dice, total: known.total, kept: known.kept, favour: known.favour ?? dice?.favour ?? 0 }
    : dice;
}

export const difficultyOf = (npc: Person, holder: Holder): number | null => holder.traits.base ?? systemDifficulty(npc);

export function checkOf(request: Request, npc: Person, holder: Holder): Check {
  const { roller, skill, goal, about, trust, favour, tn } = request;
  if (!roller) throw new Refusal("noCharacter");
  return { roller, skill, goal, about, trust, favour, tn, base: difficultyOf(npc, holder) };
}
