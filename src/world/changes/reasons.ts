// A change's reason, which can be given or edited afterwards. The reason for a lie is its label.
import { reasonPath } from "../../rules/log/records.ts";
import type { Keeper } from "../people/people.ts";
import { tokenOf } from "../storage/flags.ts";
import { Log } from "../storage/log.ts";
import { type BulkResult, commitAll } from "./bulk.ts";
import { checkedReason } from "./commit.ts";
import { keepersOf } from "./undo.ts";

/** An unlinked token's lie may be one that its actor was told. */
export const reasonFor = (keeper: Keeper, id: string): string => {
  const base = tokenOf(keeper)?.baseActor;
  return new Log(keeper).reason(id) || (base && !new Log(keeper).entry(id) ? new Log(base).reason(id) : "");
};

/** Gives a change its reason, on every document that it was made on. That is a change too. */
export async function saveReason(keeper: Keeper, id: string, reason: string): Promise<BulkResult> {
  const text = checkedReason(reason);
  const put = { [reasonPath(id)]: { value: text ? { text } : null } };
  const result = await commitAll(
    keepersOf(id, keeper).map((each) => ({ keeper: each, put })),
    { cause: "reason" },
  );
  const [failure] = result.failed;
  if (failure) throw failure.error;
  return result;
}
