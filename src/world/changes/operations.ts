// What the GM does beyond a single command.
import { peek } from "../../host/module.ts";
import { requireLength } from "../../rules/limits.ts";
import type { Command } from "../../rules/reduce.ts";
import { Refusal } from "../../rules/refusal.ts";
import { standing } from "../../rules/standing.ts";
import { moment } from "../time/clock.ts";
import { type Change, commit, queued, requireGm, requireWritable, write } from "./commit.ts";
import { ownFlags } from "../storage/flags.ts";
import { keyOf, type Person } from "../people/people.ts";
import { wrap } from "../storage/schemas.ts";
import { isOwnRecord, load, loadHolder, requireReadable, storedSubjects } from "../storage/store.ts";

/** The commands that give a relation the degrees which another one has now. */
export function copyCommands(source: Person, sourceSubject: string, subject: string): Command[] {
  const { permanent, temporary } = standing(loadHolder(source, sourceSubject), sourceSubject, moment());
  const commands: Command[] = [{ type: "set", subject, degree: permanent }];
  return temporary ? [...commands, { type: "set", subject, degree: temporary, temporary: true }] : commands;
}

export const toggleTalk = (npc: Person): Promise<Change> =>
  commit(npc, [{ type: "talk", talking: loadHolder(npc).talking === null }]);

export const endConversation = (npc: Person): Promise<Change> => commit(npc, [{ type: "endConversation" }]);

/** Keeps a note on a change. The note on the change that left a lie is that lie's label. */
export async function saveNote(person: Person, id: string, note: string): Promise<void> {
  requireGm();
  requireWritable(person, []);
  requireLength("note", note);
  load(person, []);
  await queued(keyOf(person), () => write(person, { [`notes.${id}`]: note.trim() }));
}

export const hasOwnRecords = (token: Person): boolean =>
  isOwnRecord(token, "profile") || storedSubjects(token).some((subject) => isOwnRecord(token, "relations", subject));

/** Moves an unlinked token's own records to its base actor, which the token then follows again. Resolves to the change's id. */
export async function saveToActor(token: Person): Promise<string> {
  const base = token.token?.baseActor;
  if (!base) throw new Refusal("unknownActor", { name: token.name });
  const stored = await queued(keyOf(token), async () => load(token));
  const own = storedSubjects(token).filter(
    (subject) => isOwnRecord(token, "relations", subject) && subject !== keyOf(base),
  );
  requireReadable(stored, own);
  const { relations, profile, talking } = stored.holder;
  const commands = own.map((subject): Command => {
    const relation = relations[subject];
    return relation ? { type: "restore", subject, ...relation } : { type: "remove", subject };
  });
  const flags = ownFlags(token);
  const paths = ["profile", ...(talking === null ? ["talking"] : []), ...own.map((subject) => `relations.${subject}`)];
  const records = paths.map((path) => [path, peek(flags, ...path.split(".")) ?? null]);
  const notes = peek(flags, "notes");
  const { id } = await commit(base, [{ type: "traits", traits: profile.traits }, ...commands], {
    bulk: true,
    names: stored.names,
    extra: () => (notes ? { notes } : {}),
  });
  // The token keeps what it has given up, for Undo.
  const patch = { ...Object.fromEntries(paths.map((path) => [path, null])), saved: wrap({ id, records }) };
  await queued(keyOf(token), () => write(token, patch));
  return id;
}
