// Adds a tie from a person's or a faction's page, and opens its editor, so that the next click says what the tie is.
import { notify } from "../../host/notify.ts";
import { t } from "../../host/text.ts";
import { type AffinityDocument, isJournal, keyOf } from "../../store/flags/documents.ts";
import { hasOwnRelation } from "../../store/records/raw-flags.ts";
import { party } from "../../world/people/lists.ts";
import { personOrFactionAt } from "../../world/people/people.ts";
import { planAddRelation } from "../changes/plans.ts";
import { toggleEditor } from "../editor/editor.ts";
import { factionChoices, pickKey } from "../picker/picker.ts";
import type { View } from "../view/view.ts";

/**
 * Asks for a person or a faction, gives the holder a tie toward them unless it has one, and opens the editor on that
 * tie's face in the view. A view that shows its ties a page at a time passes `turnTo`, which brings that one in.
 */
export async function addTie(
  view: View,
  holder: AffinityDocument,
  turnTo?: (subject: string) => void,
): Promise<unknown> {
  const otherFactions = factionChoices().filter(({ key }) => key !== keyOf(holder));
  // Each of the party has a face already, and so is no tie to add.
  const key = await pickKey(
    t("factions.addTie"),
    (person) => person !== holder && !party().includes(person),
    otherFactions,
  );
  const subject = key && personOrFactionAt(key);
  if (!subject) return null;

  const plan = planAddRelation(holder, subject);
  if (!plan.run) notify("info", plan.text);
  const change = await plan.run?.();
  turnTo?.(key);
  view.draw();

  // Two factions usually feel alike about each other, but a feeling that the other has already is not overwritten.
  const isNewBetweenFactions = plan.run !== undefined && isJournal(holder) && isJournal(subject);
  const bothWays = isNewBetweenFactions && !hasOwnRelation(subject, keyOf(holder));
  const face = view.root.querySelector<HTMLElement>(`[data-affinity=edit][data-subject="${key}"]`);
  if (face) {
    face.scrollIntoView({ block: "nearest" });
    toggleEditor(face, holder, key, { bothWays });
  }
  return change;
}
