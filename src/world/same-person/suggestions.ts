// Suggests Same person to the GM when someone turns up with the name of a person who is missing from the world.
import { invalidate } from "../../host/caches.ts";
import { groupBy } from "../../host/lists.ts";
import { runAndReport, withProgress } from "../../host/notify.ts";
import { enqueue } from "../../host/queue.ts";
import { t } from "../../host/text.ts";
import { peek } from "../../host/unknown-values.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import { isOnPurpose } from "../../store/archive/items.ts";
import { reviewArchive } from "../../store/archive/watch.ts";
import { reportFailures } from "../../store/commit/bulk.ts";
import { requireGm } from "../../store/commit/permission.ts";
import { allTokens, keyOf, type Person } from "../../store/flags/documents.ts";
import { isTokenKey, keyOfUuid } from "../../store/schemas/keys.ts";
import { documentsChangedBy, standsOnAny } from "../../store/undo/status.ts";
import { plainName } from "../../words/plain-name.ts";
import { type Message, type Notice, noticeOn, writeCard } from "../chat/card-data.ts";
import { gmIds, postNotice } from "../chat/post.ts";
import { worldPeople } from "../people/lists.ts";
import { currentKeyOf, findPerson, personAt } from "../people/people.ts";
import { mergeableTest, missingPeople } from "./deleted-people.ts";
import { type Heirs, samePeople, samePerson } from "./merge.ts";

type Token = TokenDocument.Implementation;
/** A card that suggests a merge. `old` is the deleted person's key, and `now` is the newcomer's. */
export type SamePersonSuggestion = Extract<Notice, { type: "samePerson" }>;

/** A deleted person's key, and that of the newcomer who may be them. */
type Pair = Pick<SamePersonSuggestion, "old" | "now">;

const pairsIn = ({ old, now, others = [] }: SamePersonSuggestion): Pair[] => [{ old, now }, ...others];

/** Gives the merges that a card suggests, of those whose newcomers are still in the world. */
export const heirsIn = (suggestion: SamePersonSuggestion): Heirs =>
  new Map(
    pairsIn(suggestion).flatMap(({ old, now }) => {
      const person = personAt(now);
      return person ? [[old, person] as const] : [];
    }),
  );

/**
 * Lists the deleted people for whom a card already suggests a merge. Each is suggested only once, or one deleted goblin
 * would be suggested for every new goblin.
 */
const suggestedKeys = (): string[] =>
  game.messages.contents.flatMap((message) => {
    const notice = noticeOn(message);
    return !(notice instanceof Refusal) && notice?.type === "samePerson" ? [...heirsIn(notice).keys()] : [];
  });

/** The suggestions that wait for their card. All that come at one moment share one. */
let waiting: (Pair & { name: string })[] = [];

/** Whispers the waiting suggestions to the GMs. It checks each again, since an earlier card may have dealt with it. */
async function postWaiting(): Promise<void> {
  // Whether someone can be merged depends on their having reached the archive.
  await reviewArchive();
  const taken = new Set(suggestedKeys());
  const isMergeable = mergeableTest();
  const [first, ...rest] = waiting.filter(({ old, now }) => {
    const isOpen = !taken.has(old) && !taken.has(now) && isMergeable(old);
    if (isOpen) taken.add(old).add(now);
    return isOpen;
  });
  waiting = [];
  const others = rest.map(({ old, now }) => ({ old, now }));
  if (first) await postNotice({ type: "samePerson", ...first, ...(others.length > 0 && { others }) }, gmIds());
}

function postSuggestion(old: string, name: string, newcomer: Person): void {
  waiting.push({ old, name, now: keyOf(newcomer) });
  if (waiting.length === 1) void runAndReport(() => enqueue("same person suggestions", postWaiting));
}

/** The actors and unlinked tokens that have been created or renamed just now. */
let justArrived: (Person | Token)[] = [];

async function suggestForArrivals(): Promise<void> {
  // Everyone who comes together is looked at together, since each look may read the whole world.
  await Promise.resolve();
  const arrived = justArrived;
  justArrived = [];
  const missingByName = groupBy([...missingPeople()], ([, name]) => plainName(name));
  const isMergeable = mergeableTest();
  for (const doc of arrived) {
    const isToken = doc.documentName === "Token";
    const namesakes = missingByName.get(plainName(doc.name)) ?? [];
    const [deleted, another] = namesakes.filter(([key]) => isTokenKey(key) === isToken && isMergeable(key));
    // If several deleted tokens had this name, nothing says which of them this one is.
    if (!deleted || (another && isToken)) continue;
    const newcomer = findPerson(doc);
    if (newcomer && keyOf(newcomer) === keyOfUuid(doc.uuid ?? "")) postSuggestion(...deleted, newcomer);
  }
}

/** Suggests Same person if an actor or a token that was just created or renamed has a deleted person's name. */
export function suggestSamePersonFor(doc: Person | Token): void {
  if (!game.user.isActiveGM || doc.pack || (doc.documentName === "Token" && doc.actorLink)) return;
  justArrived.push(doc);
  if (justArrived.length === 1) void runAndReport(suggestForArrivals);
}

/** The people deleted just now, each with the UUID of the token that Foundry says has replaced them, if any. */
let justDeleted: { doc: Person | Token; replacement: unknown }[] = [];

/** Lists who could be a deleted person's successor: the actors, or the same actor's unlinked tokens in other scenes. */
function candidatesFor(deleted: Person | Token, byName: Map<string, (Person | Token)[]>): (Person | Token)[] {
  return (byName.get(plainName(deleted.name)) ?? []).filter((other) => {
    if (deleted.documentName === "Actor" || other.documentName === "Actor")
      return deleted.documentName === other.documentName;
    return !other.actorLink && other.actorId === deleted.actorId && other.parent !== deleted.parent;
  });
}

/**
 * Merges each deleted token into its replacement, and suggests Same person for anyone else who has exactly one namesake.
 * The newcomer may well come first: a character is imported before the old one is deleted, or a token is pasted.
 */
async function findSuccessors(): Promise<void> {
  // Everyone who is deleted together is looked at together.
  await Promise.resolve();
  const deleted = justDeleted;
  justDeleted = [];
  const byName = groupBy([...worldPeople(), ...allTokens()], ({ name }) => plainName(name));
  const replaced: [oldKey: string, replacement: Person][] = [];
  for (const { doc, replacement: uuid } of deleted) {
    const oldKey = keyOfUuid(doc.uuid ?? "");
    // A teleport, a cut and paste and the end of a dnd5e shape all make a new token, and name it as they delete the old.
    const replacement = findPerson(uuid);
    const [only, another] = candidatesFor(doc, byName);
    const newcomer = another ? null : findPerson(only);
    if (replacement?.token) replaced.push([oldKey, replacement]);
    else if (newcomer) postSuggestion(oldKey, doc.name, newcomer);
  }
  await reviewArchive();
  const isMergeable = mergeableTest();
  for (const [oldKey, replacement] of replaced)
    if (isMergeable(oldKey)) reportFailures(await samePerson(oldKey, replacement));
}

/** Looks for a successor to a deleted actor or token, on the active GM's client. */
export function onPersonDeleted(doc: Person | Token, options: unknown): void {
  invalidate("archive");
  const isLinkedToken = doc.documentName === "Token" && doc.actorLink;
  if (!game.user.isActiveGM || doc.pack || isLinkedToken || isOnPurpose(options)) return;
  justDeleted.push({ doc, replacement: peek(options, "replacements", doc.id ?? "") });
  if (justDeleted.length === 1) void runAndReport(findSuccessors);
}

/** Tells whether a suggestion's merges have been made, by its card or otherwise, and are still in force. */
export const isSuggestionAccepted = (suggestion: SamePersonSuggestion): boolean =>
  pairsIn(suggestion).every(({ old, now }) => currentKeyOf(old) === now) ||
  (suggestion.id !== undefined && standsOnAny(suggestion.id, documentsChangedBy(suggestion.id)));

/** Makes the merge that a card suggests, and notes the change's id on the card. */
export const acceptSuggestion = (message: Message, suggestion: SamePersonSuggestion): Promise<void> =>
  enqueue("same person suggestions", async () => {
    requireGm();
    const result = await withProgress(t("same.join"), pairsIn(suggestion).length > 1, (progress) =>
      samePeople(heirsIn(suggestion), progress),
    );
    reportFailures(result);
    if (result.changed.length > 0) await writeCard(message, { notice: { ...suggestion, id: result.id } });
  });
