// A recap of what has changed, as headings and lines of plain text. A GM's has everything, and the players' has only
// what they know.
import { getOrCompute } from "../../host/caches.ts";
import { groupBy } from "../../host/lists.ts";
import { ruleSet, ruleSetOf } from "../../host/rule-set.ts";
import { degreeName, listText, shortListText, signed, t } from "../../host/text.ts";
import type { Cause } from "../../rules/basics/causes.ts";
import { isJournal, keyOf } from "../../store/flags/documents.ts";
import type { ChronicleItem } from "../chronicle/chronicle.ts";
import {
  headersOfChanged,
  itemStatus,
  type Movement,
  movementsOn,
  movementText,
  pairText,
  relationReasonLines,
  sharedLogs,
  stillStands,
} from "../chronicle/item.ts";
import { dateOf, dayName } from "../clock/calendar.ts";
import { pendingDelayedEffects } from "../deeds/delayed-effects.ts";
import { causeText } from "../history/change-text.ts";
import { everInFaction, type PastMember } from "../history/past-members.ts";
import { nameAt, nameOf } from "../visibility/names.ts";
import type { RecapSection } from "./page.ts";

/** Groups lines under their headings, in the order in which the headings first occur. */
function sectionsOf(lines: readonly (readonly [heading: string, line: string])[]): RecapSection[] {
  const groups = groupBy(lines, ([heading]) => heading);
  return [...groups].map(([heading, group]) => ({ heading, lines: group.map(([, line]) => line) }));
}

/** Gives the sentence for a movement, or none if the degree did not move or the change does not stand. */
function movedText(movement: Movement, pair = movementText(movement)): string[] {
  const { move, status } = movement;
  if (!move || status !== "stands") return [];
  const from = degreeName(move.from, ruleSetOf(movement));
  const to = degreeName(move.to, ruleSetOf(movement));
  if (from === to) return [];
  return [t(move.temporary ? "recap.movedAWhile" : "recap.moved", { pair, from, to })];
}

/** Gives the sentences for the members who moved along with a faction, though the change stored nothing on them. */
function followersText(movement: Movement, timestamp: number, members: readonly PastMember[]): string[] {
  const { doc, subjects } = movement;
  const followers = members.flatMap((member) => {
    const followed = subjects.filter(
      (subject) => subject !== keyOf(member.npc) && member.followed(doc.id, subject, timestamp),
    );
    return followed.length > 0 ? { npc: member.npc, followed } : [];
  });
  return [...groupBy(followers, ({ followed }) => followed.join()).values()].flatMap((alike) => {
    const names = listText(alike.map(({ npc }) => nameOf(npc)));
    return movedText(movement, pairText(names, alike[0].followed));
  });
}

/** Changes of these kinds are in the recap even if they moved no degree. */
const EVENT_CAUSES: readonly Cause[] = [
  "membership",
  "factionAdded",
  "factionRemoved",
  "unmasked",
  "gone",
  "returned",
  "deed",
];

/**
 * Makes the GM's recap: the changes that stand, by day, and then the pending delayed effects. `items` are newest first,
 * as in the chronicle.
 */
export function gmRecap(items: readonly ChronicleItem[]): RecapSection[] {
  const logOf = sharedLogs();
  const membersByFaction = new Map<string, PastMember[]>();
  const membersOf = ({ doc }: Movement): PastMember[] =>
    isJournal(doc) ? getOrCompute(membersByFaction, doc.id ?? "", everInFaction) : [];
  const lines = items.toReversed().flatMap((item) => {
    const { id, time, timestamp, cause, reason } = item;
    if (!stillStands(itemStatus(item, logOf))) return [];
    const movements = headersOfChanged(item).flatMap((header) => movementsOn(header, logOf));
    const moved = [
      ...movements.flatMap((movement) => movedText(movement)),
      ...movements.flatMap((movement) => followersText(movement, timestamp, membersOf(movement))),
      ...movements.flatMap((movement) =>
        stillStands(movement.status) ? relationReasonLines(id, movement, logOf) : [],
      ),
    ];
    if (moved.length === 0 && !EVENT_CAUSES.includes(cause)) return [];
    const kind = causeText({ cause, rules: movements[0]?.rules ?? ruleSet().id });
    const what = moved.length > 0 ? moved.join(" ") : shortListText(movements.map(movementText));
    return [[dayName(time), t(reason ? "recap.because" : "recap.line", { kind, reason, what }).trim()] as const];
  });
  const pendingLines = pendingDelayedEffects().map(
    ({ who, steps, text, due }) =>
      [
        t("word.heading"),
        t("recap.word", { name: nameAt(who), steps: signed(steps), text, date: dateOf(due) }),
      ] as const,
  );
  return sectionsOf([...lines, ...pendingLines]);
}
