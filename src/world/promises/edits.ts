// Makes, changes and settles promises.
import { enqueue } from "../../host/queue.ts";
import { t } from "../../host/text.ts";
import { requireText } from "../../rules/basics/limits.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import type { Command } from "../../rules/engine/reduce.ts";
import { type Change, commit, commitUnwatched, commitWithinQueue, newChangeId } from "../../store/commit/commit.ts";
import { requireGm } from "../../store/commit/permission.ts";
import { type AffinityDocument, isActor, keyOf } from "../../store/flags/documents.ts";
import { recordValue } from "../../store/values.ts";
import { requireNpc } from "../attitudes/require-npc.ts";
import { stepCommands } from "../attitudes/toward.ts";
import { keyBehind, subjectFor, subjectMeant } from "../people/aliases.ts";
import { party } from "../people/lists.ts";
import { personAt, personOrFactionAt, storyAt } from "../people/people.ts";
import { isNpc } from "../people/roles.ts";
import { appearanceSpokenOf } from "../visibility/spoken-of.ts";
import type { RecordedPromise } from "./promises.ts";
import { PROMISES, type Settlement, type StoredPromise } from "./record-kinds.ts";

/** What the GM may change of a promise after it is made. A due date of null is none. */
export interface PromiseTerms {
  text: string;
  due?: number | null | undefined;
  shared?: boolean | undefined;
}

export type NewPromise = PromiseTerms & Pick<StoredPromise, "character" | "owedBy">;

/** All that it takes to find a promise. */
export type PromiseRef = Pick<RecordedPromise, "holder" | "id">;

function validateTerms({ text, due, shared }: PromiseTerms): Pick<StoredPromise, "text" | "due" | "shared"> {
  if (due != null && !Number.isFinite(due)) throw new Refusal("notTime", { value: String(due) });
  return { text: requireText("promise", text), ...(due != null && { due }), ...(shared && { shared: true }) };
}

/** Records a promise between the players' side and an NPC or a faction. The change's id is the promise's too. */
export async function addPromise(
  holder: AffinityDocument,
  { character, owedBy, ...terms }: NewPromise,
): Promise<Change> {
  requireGm();
  if (isActor(holder)) requireNpc(holder);
  const person = character === undefined ? null : personAt(keyBehind(character));
  if (character !== undefined && (!person || isNpc(person))) throw new Refusal("badPromise");
  const as = appearanceSpokenOf(holder, person ? [person] : party());
  const promise = { ...validateTerms(terms), ...(character && { character }), owedBy, time: game.time.worldTime };
  const id = newChangeId();
  const put = PROMISES.put({ ...promise, ...(as && { as }) }, keyOf(holder), id);
  return commit(holder, [], { id, cause: "promiseMade", put });
}

/** Runs a change to a promise once the earlier changes to its holder are stored, so that it is never settled twice. */
const withPromise = (
  { holder, id }: PromiseRef,
  work: (doc: AffinityDocument, promise: StoredPromise) => Promise<Change>,
): Promise<Change> =>
  enqueue(holder, async () => {
    requireGm();
    const doc = storyAt(holder);
    const promise = doc && recordValue(doc, PROMISES, holder, id);
    if (!promise) throw new Refusal("unknownPromise");
    return work(doc, promise);
  });

export const editPromise = (ref: PromiseRef, terms: Partial<PromiseTerms>): Promise<Change> =>
  withPromise(ref, (doc, { text, due, shared, ...rest }) => {
    const edited = { ...validateTerms({ text, due, shared, ...terms }), ...rest };
    return commitWithinQueue(doc, [], { cause: "promiseEdited", put: PROMISES.put(edited, ref.holder, ref.id) });
  });

/**
 * Lists the subjects toward whom the holder would move a step, leaving out any at the end of the scale. The party is
 * whoever the holder takes its members for now, as in a deed.
 */
export function subjectsToStep(
  { holder, character }: Pick<RecordedPromise, "holder" | "character">,
  steps: 1 | -1,
): string[] {
  const doc = personOrFactionAt(holder);
  if (!doc) return [];
  const subjects =
    character === undefined ? party().map((member) => subjectFor(doc, member)) : [subjectMeant(doc, character)];
  return subjects.filter((key) => personAt(keyBehind(key)) && stepCommands(doc, key, steps, false).length > 0);
}

const SETTLED_CAUSES = { kept: "promiseKept", broken: "promiseBroken", dropped: "promiseDropped" } as const;

function stepsFor(promise: Pick<RecordedPromise, "holder" | "character">, as: Settlement): Command[] {
  if (as === "dropped") return [];
  return subjectsToStep(promise, as === "kept" ? 1 : -1).map((subject) => ({ type: SETTLED_CAUSES[as], subject }));
}

/**
 * Settles a promise. With `step`, the same change moves the holder one step, up if it was kept and down if it was
 * broken, with the promise as the reason. Settling it again in the same way changes nothing.
 */
export const settlePromise = (ref: PromiseRef, as: Settlement, { step = false } = {}): Promise<Change> =>
  withPromise(ref, async (doc, promise) => {
    if (promise.settled?.as === as) return commitUnwatched(doc, []);
    if (promise.settled) throw new Refusal("alreadySettled", { status: t(`promise.status.${promise.settled.as}`) });
    const id = newChangeId();
    const put = PROMISES.put({ ...promise, settled: { as, time: game.time.worldTime, id } }, ref.holder, ref.id);
    const commands = step ? stepsFor({ ...promise, ...ref }, as) : [];
    const reason = commands.length > 0 ? promise.text : undefined;
    return commitUnwatched(doc, commands, { id, cause: SETTLED_CAUSES[as], put, reason });
  });
