// Decides whom an NPC takes a card's roller for: the character, or the alias that they had on when they rolled.
import { thirdParty } from "../../rules/engine/check.ts";
import { rollerIn } from "../../rules/log/entry.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { Log } from "../../store/log/log.ts";
import { changeIdOf, type CheckRequest, type Message } from "../chat/card-data.ts";
import { type Alias, aliasAt, knowsAlias } from "../people/aliases.ts";
import { currentKeyOf } from "../people/people.ts";
import { roundOf } from "./request.ts";

/** Gives the alias that a check or an insight roll was made under. A stamp counts only if the alias is the roller's. */
export function aliasOnCard({ roller, alias }: Pick<CheckRequest, "roller" | "alias">): Alias | null {
  const stamped = aliasAt(alias ?? "");
  return stamped && roller && [roller, currentKeyOf(roller)].includes(stamped.of) ? stamped : null;
}

/**
 * Gives the key of whom a card's check counts for with one NPC. While the card or the roll that it replaces stands
 * applied, that is whom the NPC took the roller for at the time, whatever they have learnt since. It is empty if the
 * card has no roller.
 */
export function rollerFor(message: Message, request: CheckRequest, npc: Person): string {
  const roller = request.roller ?? "";
  const alias = aliasOnCard(request);
  if (!alias) return roller;
  const log = new Log(npc);
  const ownIds = log.idsStartingWith(changeIdOf(message, 0)).filter((id) => roundOf(message, id) !== null);
  const applied = [...ownIds, request.replaces[keyOf(npc)] ?? ""]
    .flatMap((id) => log.ownEntry(id) ?? [])
    .find((entry) => log.status(entry) === "stands" && !log.takenBackBy(entry.id));
  const isTakenForAlias = applied ? rollerIn(applied) === alias.key : !knowsAlias(npc, alias.key);
  return isTakenForAlias ? alias.key : roller;
}

/** Gives the subject of the relation that a card's check aims at with one NPC: its third party, or else its roller. */
export const subjectOfCheck = (message: Message, request: CheckRequest, npc: Person): string =>
  thirdParty(request) ?? rollerFor(message, request, npc);
