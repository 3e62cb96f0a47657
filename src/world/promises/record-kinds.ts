// The kind of record that holds a promise. It is stored on the NPC or the faction, whichever way the promise goes.
import * as v from "valibot";
import { t } from "../../host/text.ts";
import { recordKind } from "../../store/schemas/kinds.ts";
import { anyKey, APPEARANCE_FIELDS, changeId, finite, optionalTrue, userText } from "../../store/schemas/schemas.ts";
import { fullNameAt, nameAt } from "../visibility/names.ts";

export const SETTLEMENTS = ["kept", "broken", "dropped"] as const;
export type Settlement = (typeof SETTLEMENTS)[number];

const PromiseSchema = v.object({
  text: userText,
  /** The character or the alias on the players' side. It is left out for the party. */
  character: v.optional(anyKey),
  /** Who has to keep it: the players' side, or the NPC or faction that holds the record. */
  owedBy: v.picklist(["players", "holder"]),
  /** The world times at which it was made, and at which it falls due. */
  time: finite,
  due: v.optional(finite),
  shared: optionalTrue,
  /** How the NPC appeared when it was made. It is left out for who they really are, and for a faction. */
  as: v.optional(v.object(APPEARANCE_FIELDS)),
  /** How it ended, at what world time, and by which change. */
  settled: v.optional(v.object({ as: v.picklist(SETTLEMENTS), time: finite, id: changeId })),
});
export type StoredPromise = v.InferOutput<typeof PromiseSchema>;

/** Names who owes a promise and who is owed it, given the name of the NPC or the faction. */
export function sidesOf(
  { character, owedBy }: Pick<StoredPromise, "character" | "owedBy">,
  holderName: string,
  naming: (key: string) => string = fullNameAt,
): { from: string; to: string } {
  if (owedBy === "holder") return { from: holderName, to: character ? naming(character) : t("common.theParty") };
  return { from: character ? naming(character) : t("promise.theParty"), to: holderName };
}

export const PROMISES = recordKind({
  name: "promises",
  keys: ["self", "id"],
  schema: PromiseSchema,
  seenBy: "rules",
  tokenFollows: false,
  tiedTo: (promise, as) => ({ ...promise, as: promise.as ?? as }),
  describe(promise, [holder = ""]) {
    const words = { ...sidesOf(promise, nameAt(holder)), text: promise.text };
    return promise.settled ? t(`record.promise.${promise.settled.as}`, words) : t("record.promise.open", words);
  },
});
