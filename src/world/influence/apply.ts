// Applies an attempt on a GM's click: stores its result on the guest, and tells the party what it has discovered.
import { enqueue } from "../../host/queue.ts";
import type { Grade } from "../../rules/basics/grades.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import { DISCOVERIES, INFLUENCE_POINTS } from "../../rules/influence/results.ts";
import { type Change, commit, commitUnwatched, newChangeId } from "../../store/commit/commit.ts";
import { requireGm } from "../../store/commit/permission.ts";
import type { CommitJob } from "../../store/commit/turns.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { Log } from "../../store/log/log.ts";
import { hash32 } from "../../store/schemas/hashes.ts";
import { type AttemptCard, changeIdOf, type Message, writeCard } from "../chat/card-data.ts";
import { factOfLine } from "../facts/facts.ts";
import { PROFILE_LINES, type StoredLine } from "../facts/profile.ts";
import { revealRecord } from "../facts/reveal.ts";
import { documentsWith, party } from "../people/lists.ts";
import { guestFor } from "../room/encounter.ts";
import { cardIdOf, eventReplacedBy, personOnAttempt, trustedAttemptOn } from "./cards.ts";
import { type AttemptChoices, discoverableLines, judgeAttempt } from "./judge.ts";
import { eventsOf, nextOrder, withThresholdsTold } from "./points.ts";
import { type TypedLine, validateLine } from "./profiles.ts";
import { type Attempt, INFLUENCE_EVENTS } from "./record-kinds.ts";

/** What the GM picks for an attempt to discover. */
export interface Discovery {
  /** The ids of the lines that a success discovers. */
  lines?: readonly string[] | undefined;
  /** The false line that a critical failure gives. */
  falsehood?: Pick<TypedLine, "name" | "text"> & { type: StoredLine["type"] };
}

/** Gives the lines that a grade discovers, of those that the GM has picked. `replacedId` is the change that it replaces. */
function discoveredLines(npc: Person, grade: Grade, picked: Discovery, replacedId?: string): StoredLine[] {
  const { count, isFalse } = DISCOVERIES[grade];
  const { lines = [], falsehood } = picked;
  if (!isFalse)
    return discoverableLines(npc, count, replacedId)
      .filter(({ id }) => lines.includes(id))
      .slice(0, count);
  if (!falsehood) throw new Refusal("noText", { field: "fact" });
  return [{ ...validateLine(falsehood.type, { ...falsehood, number: null, isFalse }), id: newChangeId() }];
}

/** Makes the records by which the party learns some lines. A false one is added to the profile, marked as false. */
function discoveryRecords(
  npc: Person,
  lines: readonly StoredLine[],
  changeId: string,
  as: AttemptCard["as"],
): CommitJob["put"] {
  const records = lines.flatMap(({ id, ...line }) => [
    line.isFalse ? PROFILE_LINES.put(line, id) : {},
    revealRecord(npc, factOfLine({ id, ...line }), party(), changeId, as),
  ]);
  return Object.assign({}, ...records);
}

function requireAttempt(message: Message): { card: AttemptCard; npc: Person; roller: Person } {
  const card = trustedAttemptOn(message);
  const roller = card && personOnAttempt(card.roller);
  if (!card || !roller) throw new Refusal("badCard");
  const npc = personOnAttempt(card.npc);
  if (!npc) throw new Refusal("noGuest");
  return { card, npc, roller };
}

/** Takes back a card's result on any guest but its own. One GM may have applied it while another changed its guest. */
async function undoOnOtherGuests(message: Message, card: AttemptCard, npc: Person): Promise<void> {
  for (const other of documentsWith(INFLUENCE_EVENTS).flatMap((doc) => personOnAttempt(keyOf(doc)) ?? [])) {
    const change = other !== npc && eventReplacedBy(message, card, other)?.attempt?.change;
    if (change) await commit(other, [], { undo: [change] });
  }
}

/** Gives the key for a card's new event. A reroll takes that of its first roll, unless another character's event has it. */
const newEventKey = (message: Message, { rerolls }: AttemptCard, npc: Person): string =>
  rerolls && !eventsOf(npc).some(({ id }) => id === rerolls) ? rerolls : cardIdOf(message);

/**
 * Applies the attempt on a card. It takes the place of the card's own earlier result, and of the roll that it rerolls.
 * The change's id comes from the message and the guest, so two GMs who click at once make one change.
 */
export const applyAttempt = (message: Message, choices: AttemptChoices = {}, picked: Discovery = {}): Promise<Change> =>
  enqueue("attempts", () => applyNow(message, choices, picked));

async function applyNow(message: Message, choices: AttemptChoices, picked: Discovery): Promise<Change> {
  requireGm();
  const { card, npc, roller } = requireAttempt(message);
  await undoOnOtherGuests(message, card, npc);
  return withThresholdsTold(npc, async () => {
    const { use, skill, grade, total, dc, adjustments } = judgeAttempt(message, card, npc, choices);
    if (!grade) throw new Refusal("noGrade");
    const replaced = eventReplacedBy(message, card, npc);
    const lines = use === "discovery" ? discoveredLines(npc, grade, picked, replaced?.attempt?.change) : [];
    const order = replaced?.order ?? nextOrder(npc);
    // This is undone by itself, so that an Undo of the new result does not bring back the one that it replaced.
    if (replaced?.attempt) await commitUnwatched(npc, [], { undo: [replaced.attempt.change] });

    const round = new Log(npc).idsStartingWith(cardIdOf(message)).length;
    const id = `${changeIdOf(message, round)}G${hash32(keyOf(npc))}`;
    const attempt: Attempt = {
      change: id,
      card: cardIdOf(message),
      encounter: card.encounter,
      round: card.round,
      character: keyOf(roller),
      use,
      skill,
      grade,
      ...(total !== null && { total }),
      ...(dc !== null && !choices.grade && { dc }),
      adjustments,
      discovered: lines.map((line) => line.id),
    };
    const event = { order, points: use === "influence" ? INFLUENCE_POINTS[grade] : 0, attempt };
    const put = {
      ...INFLUENCE_EVENTS.put(event, keyOf(npc), replaced?.id ?? newEventKey(message, card, npc)),
      ...discoveryRecords(npc, lines, id, card.as),
    };
    // All results of a roll and its reroll share this key, so none is redone while another stands on any guest.
    const once = `${card.rerolls ?? cardIdOf(message)}R${hash32(card.roller)}`;
    return commitUnwatched(npc, [], { id, cause: "attempt", put, once });
  });
}

/** Changes what a card says of its attempt, such as whom it is at. */
export async function editAttempt(message: Message, edits: Partial<AttemptCard>): Promise<void> {
  requireGm();
  const card = trustedAttemptOn(message);
  const npc = personOnAttempt(edits.npc ?? null);
  if (card) await writeCard(message, { attempt: { ...card, ...edits, ...(npc && { as: guestFor(npc)?.as }) } });
}
