// The small dialog that makes a promise, or edits one.
import template from "../../../templates/promises/dialog.hbs";
import { t } from "../../host/text.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import type { Change } from "../../store/commit/commit.ts";
import { requireGm } from "../../store/commit/permission.ts";
import { type AffinityDocument, keyOf } from "../../store/flags/documents.ts";
import { splitDueDate } from "../../words/promise-grammar.ts";
import { dayName, secondsIn } from "../../world/clock/calendar.ts";
import { isDueDate, readDueDate } from "../../world/clock/typed-dates.ts";
import { personOrFactionAt } from "../../world/people/people.ts";
import { addPromise, editPromise } from "../../world/promises/edits.ts";
import type { RecordedPromise } from "../../world/promises/promises.ts";
import type { StoredPromise } from "../../world/promises/record-kinds.ts";
import type { SelectOption } from "../fields/fields.ts";
import { keepText, keptText } from "../view/drafts.ts";
import { View } from "../view/view.ts";
import { openWindow } from "../view/window.ts";
import { dueText } from "./due.ts";
import { characterOptions, chosenHolder, holderOptions } from "./sides.ts";
import { sidesText } from "./wording.ts";

/** What the dialog for a new promise is filled with. */
export interface PromiseDraft {
  /** The NPC or the faction. */
  holder?: AffinityDocument | null | undefined;
  /** The key of a character or an alias. Without one, the promise is the party's. */
  character?: string | undefined;
  text?: string | undefined;
  owedBy?: StoredPromise["owedBy"] | undefined;
  /** The due date in words, such as "in 10 days". */
  due?: string | undefined;
  shared?: boolean | undefined;
  /** The keys of those whom a typed name may mean, to be offered first. */
  candidates?: readonly string[] | undefined;
  /** Why the dialog has opened, where a command was not understood. */
  note?: string | undefined;
  onMade?(change: Change): unknown;
}

interface PromiseDialogModel {
  text: string;
  note: string | null;
  /** Whoever owes and whoever is owed, to be chosen. A promise that exists has only `owes`, since its sides stay. */
  sides: { from: SideModel; to: SideModel } | null;
  owes: string | null;
  due: string;
  dueExample: string;
  /** The day that `due` means, or that it cannot be read. */
  dueResult: string;
  shared: boolean;
  confirm: string;
}

interface SideModel {
  action: "holder" | "character";
  options: SelectOption[];
}

/** Reads the due date's field, where a bare number counts days. Null is no due date, and undefined is unreadable. */
function readDueField(typed: string): number | null | undefined {
  if (!typed.trim()) return null;
  return readDueDate(/^\s*\d+\s*$/.test(typed) ? `${typed} days` : typed) ?? undefined;
}

function dueResult(due: number | null | undefined): string {
  if (due === undefined) return t("promise.dueUnreadable");
  return due === null ? t("promise.noDue") : `${dueText(due)} · ${dayName(due)}`;
}

function create(name: string, draft: PromiseDraft, edited: RecordedPromise | null, close: () => void): View {
  let { character, owedBy = "players", due = "", shared = false } = draft;
  let holder = draft.holder ? keyOf(draft.holder) : null;
  let text = keptText(name) || (draft.text ?? "");

  /** Reads the two fields. A new promise's text may end in its due date, so that it can be made in one line. */
  function typedTerms(): { text: string; due: number | null | undefined } {
    // A due date that is left alone keeps its time of day.
    if (edited && due === draft.due) return { text, due: edited.due ?? null };
    const split = edited || due.trim() ? null : splitDueDate(text, isDueDate);
    return split?.due && split.text
      ? { text: split.text, due: readDueDate(split.due) }
      : { text, due: readDueField(due) };
  }

  function sidesModel(): PromiseDialogModel["sides"] {
    const players: SideModel = { action: "character", options: characterOptions(character) };
    const other: SideModel = { action: "holder", options: holderOptions(holder, draft.candidates ?? []) };
    return owedBy === "players" ? { from: players, to: other } : { from: other, to: players };
  }

  const model = (): PromiseDialogModel => ({
    text,
    note: draft.note ?? null,
    sides: edited ? null : sidesModel(),
    owes: edited && sidesText(edited),
    due,
    dueExample: t("promise.dueExample", { date: dayName(game.time.worldTime + secondsIn("week")) }),
    dueResult: dueResult(typedTerms().due),
    shared,
    confirm: t(edited ? "promise.save" : "promise.record"),
  });

  function store(): Promise<Change> {
    const terms = { ...typedTerms(), shared };
    if (terms.due === undefined) throw new Refusal("badDate", { value: due.trim() });
    if (edited) return editPromise(edited, terms);
    const doc = personOrFactionAt(holder ?? "");
    if (!doc) throw new Refusal("badPromise");
    return addPromise(doc, { ...terms, character, owedBy });
  }

  return new View({
    template,
    model,
    clock: true,
    actions: {
      text: ({ value }) => keepText(name, (text = value)),
      due: ({ value }) => (due = value),
      shared: ({ checked }) => (shared = checked),
      character: ({ value }) => (character = value || undefined),
      holder: async ({ value }) => (holder = (await chosenHolder(value)) ?? holder),
      swap: () => (owedBy = owedBy === "players" ? "holder" : "players"),
      async save() {
        const change = await store();
        keepText(name, "");
        close();
        await draft.onMade?.(change);
      },
    },
  });
}

function open(name: string, draft: PromiseDraft, edited: RecordedPromise | null): Promise<void> {
  requireGm();
  return openWindow({
    id: name,
    title: t(edited ? "promise.edit" : "promise.new"),
    width: 440,
    isDialog: true,
    reuse: true,
    create: (close) => create(name, draft, edited, close),
    // A dialog that came with a text is never opened again under the same name, and an abandoned edit is not wanted.
    onClose: () => draft.text && keepText(name, ""),
  });
}

/** Opens the dialog for a new promise. One that comes with a text has a window of its own, and so replaces no other. */
export function openPromiseDialog(draft: PromiseDraft = {}): Promise<void> {
  const { holder, character, text } = draft;
  const about = text ? [foundry.utils.randomID()] : [holder && keyOf(holder), character];
  return open(["promise", ...about].filter(Boolean).join("-"), draft, null);
}

export function openPromiseEditor(promise: RecordedPromise): Promise<void> {
  const { id, text, due, shared } = promise;
  return open(`promise-${id}`, { text, shared, due: due === undefined ? "" : dayName(due) }, promise);
}
