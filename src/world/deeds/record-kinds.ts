// The kinds of record that hold the delayed effects of deeds. Only the world journal has them.
import * as v from "valibot";
import { RANGES } from "../../rules/basics/limits.ts";
import { recordKind } from "../../store/schemas/kinds.ts";
import { anyKey, between, changeId, finite, optionalTrue, personKey, userText } from "../../store/schemas/schemas.ts";

const personKeys = v.array(personKey);

const DelayedEffectSchema = v.object({
  /** The deed's id and its sentence. */
  deed: changeId,
  text: userText,
  /** The characters who did it, or the aliases that they had on. */
  doers: v.array(anyKey),
  /** The NPC or faction that the effect is for. */
  who: anyKey,
  steps: between(RANGES.steps),
  award: v.optional(v.object({ points: between(RANGES.points), sized: optionalTrue })),
  /** The world time at which it arrives. */
  due: finite,
  /** `moves` lists the NPCs whom it moves. `spares` lists those who might follow them, but must stay as they are. */
  moves: personKeys,
  spares: personKeys,
  suggested: optionalTrue,
  /** Whether the sentence is shared, for an effect that came without its deed. */
  shared: v.optional(v.boolean()),
});
export type StoredDelayedEffect = v.InferOutput<typeof DelayedEffectSchema>;

/** Same person leaves an effect as it is, so that its deed can still be undone. Merges are applied on reading it. */
export const DELAYED_EFFECTS = recordKind({
  name: "word",
  keys: ["id"],
  schema: DelayedEffectSchema,
  seenBy: "gm",
  tokenFollows: false,
  isHistory: true,
});

/** That the effect with this id has been applied or dropped. The cause of the record's change says which. */
export const RESOLVED_EFFECTS = recordKind({
  name: "heard",
  keys: ["id"],
  schema: v.literal(true),
  seenBy: "gm",
  tokenFollows: false,
  isHistory: true,
});

export const DEED_KINDS = [DELAYED_EFFECTS, RESOLVED_EFFECTS];
