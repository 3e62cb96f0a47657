// An unlinked token that is deleted in favour of another hands its records on.
import { isRecord, MODULE, peek } from "../../host/module.ts";
import { attempt } from "../../host/text.ts";
import { same } from "../../rules/draft.ts";
import { deltaFlags } from "./flags.ts";
import { findPerson } from "../people/people.ts";

/** dnd5e ends a shape with a new token that has the flags from before it, and would forget all that happened since. */
export function handOnRecords(token: TokenDocument.Implementation, options: unknown, userId: string): void {
  const records = deltaFlags(token);
  if (userId !== game.userId || !isRecord(records)) return;
  const heir = findPerson(peek(options, "replacements", token.id ?? ""));
  if (!heir?.token || same(deltaFlags(heir.token), records)) return;
  void attempt(() => heir.update({ flags: { [MODULE]: records } }, { render: false }));
}
