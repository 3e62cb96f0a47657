// How a user has arranged the web, for each focus. It is stored in the `webs` flag of their User, and is not logged.
import * as v from "valibot";
import { MODULE } from "../../host/module.ts";
import { peek } from "../../host/unknown-values.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import { keysAt, userFlags } from "../../store/flags/flags.ts";
import { awaitWrite } from "../../store/records/write.ts";
import type { KeyMap } from "../../store/schemas/rekey.ts";
import { finite, unwrap, wrap } from "../../store/schemas/schemas.ts";
import { currentKeyOf } from "../people/people.ts";

export const ArrangementSchema = v.object({
  places: v.array(v.tuple([v.string(), finite, finite])),
  hidden: v.array(v.string()),
});

/** Each node's place as `[id, x, y]`, and the ids of the nodes that the user has hidden. */
export type Arrangement = v.InferOutput<typeof ArrangementSchema>;

/** Gives a focus or a node's id with a new key for each person and faction in it. */
const rekeyId = (id: string, newKeyOf: KeyMap): string =>
  id.replace(/(?:Scene_[^\W_]+_Token|Actor|JournalEntry)_[^\W_]+/g, (key) => newKeyOf(key));

/** Gives some arrangements, by focus, with new keys for everyone in them. */
export const rekeyArrangements = (
  arrangements: Record<string, Arrangement>,
  newKeyOf: KeyMap,
): Record<string, Arrangement> =>
  Object.fromEntries(
    Object.entries(arrangements).map(([focus, { places, hidden }]) => [
      rekeyId(focus, newKeyOf),
      {
        places: places.map(([id, x, y]) => [rekeyId(id, newKeyOf), x, y]),
        hidden: hidden.map((id) => rekeyId(id, newKeyOf)),
      },
    ]),
  );

/** Reads a user's arrangements as they are stored, by focus. One that cannot be read counts as none. */
export function storedArrangements(user: User.Implementation): Record<string, Arrangement> {
  const flags = userFlags(user);
  const all = keysAt(flags, "webs").flatMap((focus) => {
    const parsed = unwrap(ArrangementSchema, peek(flags, "webs", focus));
    return parsed && !(parsed instanceof Refusal) ? [[focus, parsed] as const] : [];
  });
  return Object.fromEntries(all);
}

/** Reads this user's arrangement for a focus. Someone who has turned out to be an archived person takes their place. */
export function arrangementOf(focus: string): Arrangement | null {
  const stored = storedArrangements(game.user);
  const wasCleared = peek(userFlags(game.user), "webs", focus) != null && !stored[focus];
  const own = stored[focus] ? { [focus]: stored[focus] } : stored;
  return wasCleared ? null : (rekeyArrangements(own, (key) => currentKeyOf(key))[focus] ?? null);
}

export async function addArrangements(
  user: User.Implementation,
  arrangements: Record<string, Arrangement>,
): Promise<void> {
  const webs = Object.fromEntries(
    Object.entries(arrangements).map(([focus, arrangement]) => [focus, wrap(arrangement)]),
  );
  await awaitWrite(user.name, user.update({ flags: { [MODULE]: { webs } } }));
}

/** Stores this user's arrangement for a focus or, with null, clears it. */
export async function saveArrangement(focus: string, arrangement: Arrangement | null): Promise<void> {
  const webs = { [focus]: arrangement ? wrap(arrangement) : [] };
  await awaitWrite(game.user.name, game.user.update({ flags: { [MODULE]: { webs } } }));
}
