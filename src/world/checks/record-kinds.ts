// The kinds of record in which an NPC remembers each roller's checks, apart from the entries in its log.
import * as v from "valibot";
import { recordKind } from "../../store/schemas/kinds.ts";
import { anyKey, changeId, finite, OutcomeSchema } from "../../store/schemas/schemas.ts";

/** One roller's attempts on one day. Without `tried`, they tried only the relation toward themselves. */
export const ATTEMPTS = recordKind({
  name: "attempts",
  keys: ["person"],
  schema: v.object({ day: finite, tried: v.optional(v.array(anyKey)), latest: v.nullable(changeId) }),
  seenBy: "rules",
  tokenFollows: false,
  isLocal: true,
});

/**
 * One roller's latest checks that changed nothing, with the outcome and timestamp of the last. Earlier releases stored
 * this in place of an entry. It is no longer written, and is read so that their cards are not applied a second time.
 */
export const NO_OP_CHECKS = recordKind({
  name: "blanks",
  keys: ["person"],
  schema: v.object({ ids: v.array(changeId), outcome: OutcomeSchema, timestamp: v.optional(finite) }),
  seenBy: "rules",
  tokenFollows: false,
  isLocal: true,
});

/**
 * That the NPC has had a roller in sight since resenting them, and in which scene. `threat` is the timestamp of the
 * change that left the resentment, so that what was seen after an earlier threat does not count.
 */
export const IN_SIGHT = recordKind({
  name: "inSight",
  keys: ["person"],
  schema: v.object({ scene: v.string(), threat: finite }),
  seenBy: "rules",
  tokenFollows: false,
  isLocal: true,
});

export const CHECK_KINDS = [ATTEMPTS, NO_OP_CHECKS, IN_SIGHT];
