// The kind of record by which the GM names a session, or joins two. Only the world journal has it.
import * as v from "valibot";
import { t } from "../../host/text.ts";
import { recordKind } from "../../store/schemas/kinds.ts";
import { finite, userText } from "../../store/schemas/schemas.ts";

const SessionMarkSchema = v.object({ start: finite, end: finite, name: userText });

/**
 * Says that all play between two real times is one session, and what that is called, if anything. It names no change,
 * so it holds whichever of them are undone.
 */
export type SessionMark = v.InferOutput<typeof SessionMarkSchema>;

/** Players' clients read the times, since a join holds for their recap too. They are never shown the name. */
export const SESSION_MARKS = recordKind({
  name: "sessions",
  keys: ["id"],
  schema: SessionMarkSchema,
  seenBy: "rules",
  tokenFollows: false,
  describe: ({ name }) => (name ? t("record.session", { name }) : ""),
});
