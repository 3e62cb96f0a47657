// The two ways to start Same person by hand: from the person who remains, or from a deleted subject.
import { t } from "../../host/text.ts";
import type { Progress } from "../../store/commit/turns.ts";
import type { Person } from "../../store/flags/documents.ts";
import { deletedPeople } from "../../world/same-person/deleted-people.ts";
import { clashesInMerge, samePerson } from "../../world/same-person/merge.ts";
import { nameAt, nameOf } from "../../world/visibility/names.ts";
import { lastBulkChangeOf, type LastChange } from "../changes/last-change.ts";
import { pickKey, pickPerson } from "../picker/picker.ts";
import { ask } from "../view/ask.ts";

/** A merge for a window's last-change bar to run, or null if the user cancelled the search. */
export type MergeAction = ((progress: Progress) => Promise<LastChange | null>) | null;

/** Prepares a merge. If the two people clash anywhere, the GM is first shown what would be dropped. */
async function mergeAction(oldKey: string, name: string, target: Person): Promise<MergeAction> {
  const lines = clashesInMerge(new Map([[oldKey, target]]));
  const question = { title: t("same.join"), lists: [{ heading: t("same.clashes"), lines }], confirm: t("same.join") };
  if (lines.length > 0 && !(await ask(question))) return null;
  return async () =>
    lastBulkChangeOf(await samePerson(oldKey, target), () => t("same.joinedText", { old: name, name: nameOf(target) }));
}

/** Asks who is to be merged into this person. People who have been deleted are listed first. */
export async function chooseEarlierIdentity(target: Person): Promise<MergeAction> {
  const deleted = deletedPeople();
  const choices = deleted.map(([key, name]) => ({
    key,
    name: t("common.namesake", { name, mark: t("common.deleted") }),
    img: null,
  }));
  const oldKey = await pickKey(t("same.pickOld", { name: nameOf(target) }), (person) => person !== target, choices);
  return oldKey ? mergeAction(oldKey, nameAt(oldKey, Object.fromEntries(deleted)[oldKey]), target) : null;
}

/** Asks whom someone deleted is to be merged into. `doc` holds a relation toward them, and so is not offered. */
export async function chooseMergeTarget(oldKey: string, name: string, doc: Person | null): Promise<MergeAction> {
  const target = await pickPerson(t("same.pickNew", { name }), (person) => person !== doc);
  return target && mergeAction(oldKey, name, target);
}
