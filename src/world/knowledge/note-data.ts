// Stores a player's own notes on people. They are kept on the User document, which a player can write with no GM
// online, and no log records them.
import * as v from "valibot";
import { MODULE } from "../../host/module.ts";
import { peek } from "../../host/unknown-values.ts";
import { orThrow } from "../../rules/basics/refusal.ts";
import { keysAt, userFlags } from "../../store/flags/flags.ts";
import { awaitWrite } from "../../store/records/write.ts";
import { personKey, unwrap, userText, wrap } from "../../store/schemas/schemas.ts";

/** The notes on one person: one for each appearance that has been written about. `as` is the appearance's id. */
const NotesSchema = v.array(v.object({ as: v.string(), text: userText }));

/** One user's part of an export. */
export const UserNotesSchema = v.object({ name: v.string(), notes: v.record(personKey, NotesSchema) });

export type Note = v.InferOutput<typeof NotesSchema>[number];
export type UserNotes = v.InferOutput<typeof UserNotesSchema>;

/** Lists the keys of the people on whom a user has notes. */
export const peopleNoted = (user: User.Implementation): string[] => keysAt(user, "flags", MODULE, "notes");

/**
 * Reads a user's notes on one person.
 *
 * @throws {Refusal} If they are damaged, or in a newer format.
 */
export const notesOn = (user: User.Implementation, key: string): Note[] =>
  orThrow(unwrap(v.object({ value: NotesSchema }), peek(userFlags(user), "notes", key)))?.value ?? [];

export async function writeNotes(user: User.Implementation, notes: Record<string, Note[]>): Promise<void> {
  const records = Object.fromEntries(Object.entries(notes).map(([key, value]) => [key, wrap({ value })]));
  await awaitWrite(user.name, user.update({ flags: { [MODULE]: { notes: records } } }));
}
