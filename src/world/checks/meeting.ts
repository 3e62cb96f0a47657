// What the card of a first meeting carries.
import * as v from "valibot";
import { peek } from "../../host/module.ts";
import { RANGES } from "../../rules/limits.ts";
import type { Refusal } from "../../rules/refusal.ts";
import type { Message } from "./card.ts";
import { ownFlags } from "../storage/flags.ts";
import { between, changeId, degree, finite, unwrap } from "../storage/schemas.ts";

const MeetingSchema = v.object({
  id: changeId,
  rolls: v.array(
    v.object({
      holder: v.string(),
      subject: v.string(),
      dice: v.array(finite),
      penalty: v.array(finite),
      /** Null for 3d6. */
      score: v.nullable(between(RANGES.score)),
      /** The permanent degree before and after; null for someone who holds no Affinity. */
      shift: v.nullable(v.tuple([degree, degree])),
    }),
  ),
});

export type Meeting = v.InferOutput<typeof MeetingSchema>;
export type Entry = Meeting["rolls"][number];

export const meetingOn = (message: Message): Meeting | Refusal | null =>
  unwrap(MeetingSchema, peek(ownFlags(message), "meeting"));
