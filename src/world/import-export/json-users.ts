// Exports and imports what each user keeps: notes on people, and arrangements of the web. Neither is logged or can be
// undone, so an import only adds to them.
import { dequal } from "dequal";
import { t } from "../../host/text.ts";
import { unlessUnreadable } from "../../store/load.ts";
import type { KeyMap } from "../../store/schemas/rekey.ts";
import { plainName } from "../../words/plain-name.ts";
import { type Note, notesOn, peopleNoted } from "../knowledge/note-data.ts";
import { currentKeyOf } from "../people/people.ts";
import { rekeyArrangements, storedArrangements } from "../web/arrangements.ts";
import type { Backup } from "./backup-file.ts";
import type { ImportPlan } from "./plan.ts";

const userFor = (id: string, name: string): User.Implementation | undefined =>
  game.users.get(id) ?? game.users.find((other) => plainName(other.name) === plainName(name));

export function exportNotes(): Backup["notes"] {
  const all = game.users.contents.flatMap((user) => {
    const byPerson = peopleNoted(user).map((key) => [key, unlessUnreadable(() => notesOn(user, key)) ?? []] as const);
    const notes = byPerson.filter(([, list]) => list.length > 0);
    return notes.length > 0 ? [[user.id, { name: user.name, notes: Object.fromEntries(notes) }] as const] : [];
  });
  return Object.fromEntries(all);
}

/**
 * Plans each user's notes, finding the user by id or else by name. Notes on a person are added only if the user has
 * none on them.
 */
export function planNotes(plan: ImportPlan, file: Backup, localKey: KeyMap): void {
  for (const [id, { name, notes }] of Object.entries(file.notes)) {
    const user = userFor(id, name);
    if (!user) {
      plan.notices.push(t("transfer.noUser", { name }));
      continue;
    }
    const added: Record<string, Note[]> = {};
    let conflicts = 0;
    for (const [fileKey, fileNotes] of Object.entries(notes)) {
      const key = localKey(fileKey);
      // Notes stay under the key that they were written for, even after Same person.
      if (
        dequal(
          unlessUnreadable(() => notesOn(user, fileKey)),
          fileNotes,
        )
      )
        continue;
      const existing = unlessUnreadable(() => notesOn(user, key));
      if (existing?.length === 0) added[key] = fileNotes;
      else if (!dequal(existing, fileNotes)) conflicts++;
    }
    const count = Object.keys(added).length;
    if (conflicts > 0) plan.notices.push(t("transfer.notesKept", { name: user.name, count: conflicts }));
    if (count === 0) continue;
    plan.notes.push({ user, added });
    plan.changes.push({ text: t("transfer.notes", { name: user.name, count }) });
  }
}

/** Gives every user's arrangements, and calls `onKey` with the key of each person and faction in them. */
export function exportArrangements(onKey: (key: string) => void): Backup["webs"] {
  const all = game.users.contents.flatMap((user) => {
    const webs = rekeyArrangements(storedArrangements(user), (key) => {
      onKey(key);
      return key;
    });
    return Object.keys(webs).length > 0 ? [[user.id, { name: user.name, webs }] as const] : [];
  });
  return Object.fromEntries(all);
}

/** Plans each user's arrangements, for the focuses that they have not arranged here. */
export function planArrangements(plan: ImportPlan, file: Backup, localKey: KeyMap): void {
  for (const [id, { name, webs }] of Object.entries(file.webs)) {
    const user = userFor(id, name);
    if (!user) continue;
    const here = rekeyArrangements(storedArrangements(user), (key) => currentKeyOf(key));
    const added = Object.entries(rekeyArrangements(webs, localKey)).filter(([focus]) => !(focus in here));
    if (added.length === 0) continue;
    plan.arrangements.push({ user, added: Object.fromEntries(added) });
    plan.changes.push({ text: t("transfer.webs", { name: user.name, count: added.length }) });
  }
}
