// Reveals facts to characters, takes that back, and tells the GM who knows what.
import { groupBy } from "../../host/lists.ts";
import { enqueue } from "../../host/queue.ts";
import type { Cause } from "../../rules/basics/causes.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import type { Appearance } from "../../rules/knowledge/appearances.ts";
import { type BulkResult, commitAll, throwIfAnyFailed } from "../../store/commit/bulk.ts";
import { newChangeId } from "../../store/commit/commit.ts";
import { requireGm } from "../../store/commit/permission.ts";
import type { CommitJob, Progress } from "../../store/commit/turns.ts";
import { type AffinityDocument, isActor, keyOf, type Person } from "../../store/flags/documents.ts";
import { baseDocumentOf } from "../../store/flags/flags.ts";
import { savableRecords } from "../../store/load.ts";
import { isFactionKey } from "../../store/schemas/keys.ts";
import { documentsWith, party } from "../people/lists.ts";
import { subjectKey } from "../people/people.ts";
import { isNpc } from "../people/roles.ts";
import { encounterGuests } from "../room/encounter.ts";
import { meetingsKnownTo } from "../visibility/recognition.ts";
import { appearanceSpokenOf, isSpokenOf } from "../visibility/spoken-of.ts";
import { viewerFor } from "../visibility/viewer.ts";
import { type Fact, factsOf, isFieldId, requireFact, wordsTold } from "./facts.ts";
import { idsTold, ownTellings, tellersFor, tellingKindOf, tellingsOf } from "./known.ts";
import { FACTS, type Telling, TOLD_FACTS } from "./record-kinds.ts";

/**
 * What one character has been told of a fact. They `know` it as it is written now, and of the appearance that they are
 * dealing with. Otherwise they may have been told it in `otherWords`, or of an `otherAppearance`.
 */
export type FactKnowledge = "knows" | "otherWords" | "otherAppearance" | "hidden";

/** Gives the appearance that a fact is told of. A guest of an encounter is in view as the players' room shows them. */
const appearanceMeant = (doc: AffinityDocument, character: Person): Appearance | undefined =>
  encounterGuests().find(({ npc }) => npc === doc)?.as ?? appearanceSpokenOf(doc, [character]);

/** Picks the tellings that a character has heard of one appearance. */
function heardOf(doc: AffinityDocument, character: Person, as: Appearance | undefined): (telling: Telling) => boolean {
  return (telling) =>
    telling.to.includes(keyOf(character)) && isSpokenOf(viewerFor(character), keyOf(doc), telling.as, as);
}

export function knowledgeOf(doc: AffinityDocument, fact: Fact, character: Person, as?: Appearance): FactKnowledge {
  const heard = tellingsOf(doc, fact.id).filter(({ to }) => to.includes(keyOf(character)));
  if (heard.length === 0) return "hidden";
  const latest = heard.findLast(heardOf(doc, character, as ?? appearanceMeant(doc, character)));
  if (!latest) return "otherAppearance";
  const { label, text } = wordsTold(fact);
  // The label of a field is in the language of the GM who revealed it, and so is not compared.
  const isSame = latest.text === text && (fact.source !== "written" || latest.label === label);
  return isSame ? "knows" : "otherWords";
}

/** Tells whether a fact that is revealed now would show on a character's page. It waits until they have met. */
export function wouldShowTo(doc: AffinityDocument, character: Person): boolean {
  const key = keyOf(doc);
  const viewer = viewerFor(character);
  const as = appearanceMeant(doc, character);
  return isFactionKey(key) || meetingsKnownTo(viewer, key).some((met) => isSpokenOf(viewer, key, as, met));
}

/** Lists what characters were told that is no longer written down, such as the wants that have since been cleared. */
export function formerFactsOf(doc: AffinityDocument): Fact[] {
  const current = new Set(factsOf(doc).map(({ id }) => id));
  return idsTold(doc).flatMap((id): Fact | [] => {
    const told = current.has(id) ? undefined : tellingsOf(doc, id).at(-1);
    if (!told) return [];
    const source = isFactionKey(id) ? "membership" : "written";
    return { id, source: isFieldId(id) ? "field" : source, label: told.label, text: told.text, isFalse: false };
  });
}

/** Gives tellings without some of their hearers. A telling that nobody is left in is dropped. */
const without = (tellings: readonly Telling[], isDropped: (telling: Telling, key: string) => boolean): Telling[] =>
  tellings
    .map((telling) => ({ ...telling, to: telling.to.filter((key) => !isDropped(telling, key)) }))
    .filter(({ to }) => to.length > 0);

const tellingsRecord = (doc: AffinityDocument, id: string, tellings: Telling[]): CommitJob["put"] =>
  tellingKindOf(id).put(tellings.length > 0 ? tellings : null, keyOf(doc), id);

/**
 * Makes the record by which some characters learn a fact. It replaces what they had heard of the same appearance, which
 * is the one that they are dealing with unless another is `meant`.
 */
export function revealRecord(
  doc: AffinityDocument,
  fact: Fact,
  characters: readonly Person[],
  id: string,
  meant?: Appearance,
): CommitJob["put"] {
  const learners = characters
    .filter((character) => knowledgeOf(doc, fact, character, meant) !== "knows")
    .map((character) => ({ character, key: keyOf(character), as: meant ?? appearanceMeant(doc, character) }));
  if (learners.length === 0) return {};
  const isReplaced = (telling: Telling, hearer: string): boolean =>
    learners.some(({ character, key, as }) => key === hearer && heardOf(doc, character, as)(telling));
  const added = [...groupBy(learners, ({ as }) => JSON.stringify(as ?? null)).values()].map((alike): Telling => {
    const [{ as }] = alike;
    const to = alike.map(({ key }) => key);
    const { skill } = fact;
    return { ...wordsTold(fact), ...(skill && { skill }), to, ...(as && { as }), time: game.time.worldTime, id };
  });
  return tellingsRecord(doc, fact.id, [...without(ownTellings(doc, fact.id), isReplaced), ...added]);
}

/** Plans a change once the earlier ones to facts are stored, since it starts from who knows them then. */
const commitInOrder = (cause: Cause, plan: (id: string) => CommitJob[], progress?: Progress): Promise<BulkResult> =>
  enqueue("facts", () => {
    const id = newChangeId();
    return commitAll(plan(id), { id, cause, progress });
  });

/** Reveals the facts that `pick` gives for each of some NPCs or factions, as one change. It introduces nobody. */
export function revealOfEach(
  docs: readonly AffinityDocument[],
  pick: (doc: AffinityDocument) => Fact[],
  characters: readonly Person[],
  progress?: Progress,
): Promise<BulkResult> {
  function plan(changeId: string): CommitJob[] {
    requireGm();
    if (characters.length === 0 || characters.some(isNpc)) throw new Refusal("noCharacter");
    characters.forEach(subjectKey);
    return docs.map((doc) => {
      const records = pick(doc).map((fact) => revealRecord(doc, fact, [...new Set(characters)], changeId));
      return { doc, put: Object.fromEntries(records.flatMap((record) => Object.entries(record ?? {}))) };
    });
  }
  return commitInOrder("factRevealed", plan, progress);
}

/** Reveals some of the facts about one NPC or faction. */
export const revealFacts = (
  doc: AffinityDocument,
  ids: readonly string[],
  characters: readonly Person[] = party(),
): Promise<BulkResult> =>
  revealOfEach([doc], () => ids.map((id) => requireFact(doc, id)), characters).then(throwIfAnyFailed);

function hidingJobs(doc: AffinityDocument, id: string, isDropped: (key: string) => boolean): CommitJob[] {
  return tellersFor(doc).flatMap((teller) => {
    const tellings = ownTellings(teller, id);
    if (!tellings.some(({ to }) => to.some(isDropped))) return [];
    const left = without(tellings, (_telling, key) => isDropped(key));
    return { doc: teller, put: tellingsRecord(teller, id, left) };
  });
}

/** Takes a fact off some characters' pages or, if none are given, off everyone's. */
export const hideFact = (doc: AffinityDocument, id: string, characters?: readonly Person[]): Promise<BulkResult> =>
  commitInOrder("factHidden", () => hidingJobs(doc, id, (key) => characters?.map(keyOf).includes(key) ?? true)).then(
    throwIfAnyFailed,
  );

/** Lists an actor's unlinked tokens of whom one of its facts has been told, unless they have since rewritten it. */
const tokensToldOf = (actor: AffinityDocument, id: string): AffinityDocument[] =>
  documentsWith(TOLD_FACTS)
    .filter(isActor)
    .filter((token) => baseDocumentOf(token) === actor && ownTellings(token, id).length > 0)
    .filter((token) => savableRecords(token).every(([path]) => path !== FACTS.path(id)));

/** Removes a written fact, and takes it off the pages of whoever was told it. */
export const removeFact = (doc: AffinityDocument, id: string): Promise<BulkResult> =>
  commitInOrder("factRemoved", () => {
    if (requireFact(doc, id).source !== "written") throw new Refusal("unknownFact");
    const onTokens = tokensToldOf(doc, id).map((token) => ({ doc: token, put: tellingsRecord(token, id, []) }));
    return [...onTokens, { doc, put: { ...FACTS.put(null, id), ...tellingsRecord(doc, id, []) } }];
  }).then(throwIfAnyFailed);
