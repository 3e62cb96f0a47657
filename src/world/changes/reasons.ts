// A change's reason, which can be given or edited afterwards. The reason for a lie is its label.
import type { Cause } from "../../rules/causes.ts";
import { reasonPath } from "../../rules/log/records.ts";
import { Refusal } from "../../rules/refusal.ts";
import type { Reason } from "../../rules/view.ts";
import { guiseInMind } from "../knowledge/masks.ts";
import type { Keeper } from "../people/people.ts";
import { isActor, tokenOf } from "../storage/flags.ts";
import { Log } from "../storage/log.ts";
import { type BulkResult, commitAll, requireWhole } from "./bulk.ts";
import { checkedReason } from "./commit.ts";
import { queued } from "./queue.ts";
import { isDeed, keepersOf } from "./undo.ts";

/** An unlinked token's lie may be one that its actor was told. */
export const reasonFor = (keeper: Keeper, id: string): string => {
  const base = tokenOf(keeper)?.baseActor;
  return new Log(keeper).reason(id) || (base && !new Log(keeper).entry(id) ? new Log(base).reason(id) : "");
};

/** A reason goes on every document that its change was made on. Editing it is a change too. */
async function putReason(
  keeper: Keeper,
  id: string,
  cause: Cause,
  valueOn: (each: Keeper) => Reason | null,
): Promise<BulkResult> {
  const keepers = keepersOf(id, keeper);
  const jobs = keepers.map((each) => ({
    keeper: each,
    put: { [reasonPath(id)]: { value: valueOn(each) } },
  }));
  return requireWhole(await commitAll(jobs, { cause, together: isDeed(id, keepers) }));
}

/** One that is shared stays shared. */
export async function saveReason(keeper: Keeper, id: string, reason: string): Promise<BulkResult> {
  const text = checkedReason(reason);
  return queued(`reason ${id}`, () =>
    putReason(keeper, id, "reason", (each) => (text ? { ...new Log(each).reasonRecord(id), text } : null)),
  );
}

/** What a reason's record says of who may know it. */
export function toldOf(keeper: Keeper, shared: boolean, secret = false): Omit<Reason, "text"> {
  const as = shared && isActor(keeper) && guiseInMind(keeper);
  return { ...(shared && { shared }), ...(as && { as }), ...(secret && { secret }) };
}

/** It waits for the text, which may have been typed a moment before. */
export const shareReason = (keeper: Keeper, id: string, shared: boolean): Promise<BulkResult> =>
  queued(`reason ${id}`, async () => {
    const text = new Log(keeper).reason(id);
    if (!text) throw new Refusal("noReason");
    return putReason(keeper, id, "reasonShared", (each) => {
      return { text, ...toldOf(each, shared, new Log(each).reasonRecord(id)?.secret) };
    });
  });
