// The window for a guest's influence profile. A pasted stat block becomes rows, which are its preview, and the GM can
// correct those or fill them in by hand before saving.
import template from "../../../templates/influence/profile.hbs";
import { errorText, t } from "../../host/text.ts";
import { unlessRefused } from "../../rules/basics/refusal.ts";
import { LINE_TYPES } from "../../rules/influence/profile.ts";
import type { Change } from "../../store/commit/commit.ts";
import { requireGm } from "../../store/commit/permission.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { saveProfile, type TypedLine, validateLine } from "../../world/influence/profiles.ts";
import { nameOf } from "../../world/visibility/names.ts";
import { type SelectOption, selectOptions, typedNumber } from "../fields/fields.ts";
import { type Control, dataAt, type ViewAction } from "../view/control.ts";
import { View } from "../view/view.ts";
import { openWindow } from "../view/window.ts";
import { type DraftRow, ProfileDraft } from "./profile-draft.ts";

interface RowModel extends Pick<DraftRow, "key" | "name" | "number" | "text"> {
  types: SelectOption[];
  /** What each field is for in this kind of row. A field that the row does not have is null. */
  labels: { name: string | null; number: string | null; text: string };
  /** Null for a row that cannot be strong. */
  strength: { isStrong: boolean } | null;
  isFalse: boolean;
  problem: string | null;
}

interface ProfileModel {
  pasted: string;
  rows: RowModel[];
}

function labelsFor(type: TypedLine["type"]): RowModel["labels"] {
  if (type === "discovery" || type === "influence")
    return { name: t("influence.skill"), number: t("influence.dc"), text: t("influence.hint") };
  if (type === "threshold") return { name: null, number: t("points.title"), text: t("points.earns") };
  return { name: type === "fact" ? t("influence.label") : null, number: null, text: t("influence.words") };
}

const problemWith = ({ type, ...line }: TypedLine): string | null =>
  type === "fact" ? null : unlessRefused(() => validateLine(type, line) && null, errorText);

function rowModel(row: DraftRow, showsProblem: boolean): RowModel {
  const { type } = row;
  return {
    ...row,
    types: selectOptions(
      [...LINE_TYPES, "fact" as const].map((each) => [each, t(`influence.type.${each}`)]),
      type,
    ),
    labels: labelsFor(type),
    strength: type === "weakness" || type === "resistance" ? { isStrong: row.strong === true } : null,
    isFalse: row.isFalse === true,
    problem: showsProblem ? problemWith(row) : null,
  };
}

/** The drafts that were closed with changes in them. Each comes back when its guest's profile is opened again. */
const unsaved = new Map<Person, ProfileDraft>();

function createView(npc: Person, onSaved: (change: Change) => void, close: () => void): View {
  const earlier = unsaved.get(npc);
  const draft = earlier?.isChanged ? earlier : new ProfileDraft(npc);
  unsaved.set(npc, draft);
  /** The rows that Save has found fault with. */
  let faulty: DraftRow[] = [];

  const onRow =
    (read: (control: Control) => Partial<TypedLine>): ViewAction =>
    (control) =>
      draft.edit(Number(dataAt(control, "row")), read(control));

  const view: View = new View({
    template,
    people: () => [],
    model: (): ProfileModel => ({
      pasted: draft.pasted,
      rows: draft.rows.map((row) => rowModel(row, faulty.includes(row))),
    }),
    actions: {
      paste: ({ value }) => draft.paste(value),
      type: onRow(({ value }) => ({ type: value as TypedLine["type"] })),
      name: onRow(({ value }) => ({ name: value })),
      number: onRow((control) => ({ number: typedNumber(control) })),
      text: onRow(({ value }) => ({ text: value })),
      strong: onRow(({ checked }) => ({ strong: checked || undefined })),
      remove: ({ value }) => draft.remove(Number(value)),
      add() {
        const { key } = draft.add();
        view.draw();
        view.root.querySelector<HTMLElement>(`[data-row="${key}"] select`)?.focus();
      },
      async save() {
        const { rows, removedIds } = draft.changes;
        faulty = rows.filter(problemWith);
        onSaved(await saveProfile(npc, rows, removedIds));
        unsaved.delete(npc);
        close();
      },
      cancel() {
        unsaved.delete(npc);
        close();
      },
    },
  });
  view.root.classList.add("aff-profile");
  return view;
}

export async function openProfile(npc: Person, onSaved: (change: Change) => void = () => null): Promise<void> {
  requireGm();
  await openWindow({
    id: `profile-${keyOf(npc)}`,
    title: t("influence.profileOf", { name: nameOf(npc) }),
    width: 760,
    height: 640,
    isDialog: true,
    reuse: true,
    create: (close) => createView(npc, onSaved, close),
  });
}
