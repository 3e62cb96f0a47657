// Keeps text that has been typed and not yet stored, so that it outlives its window and a reload of the page. A field
// asks for this with `data-draft`, whose value says what the text is about. Drafts stay in this browser, and each is
// given back only to the user who typed it, in the world where they did.
import * as v from "valibot";
import { saveSetting, setting } from "../../host/settings.ts";
import { type Control, identityOf, type InteractionState } from "./control.ts";

const DraftSchema = v.object({
  id: v.string(),
  text: v.string(),
  /** What was stored when the typing began, by which a later change from elsewhere is noticed. */
  base: v.string(),
});
type Draft = v.InferOutput<typeof DraftSchema>;

function readDrafts(): Draft[] {
  const stored = setting("drafts");
  return Array.isArray(stored) ? stored.filter((draft) => v.is(DraftSchema, draft)) : [];
}

const draftAt = (id: string): Draft | undefined => readDrafts().find((draft) => draft.id === id);

function writeDraft(id: string, draft: Omit<Draft, "id"> | null): void {
  const others = readDrafts().filter((other) => other.id !== id);
  // A browser whose storage is full must not interrupt the typing, and the text is still in its field.
  saveSetting("drafts", draft ? [...others, { id, ...draft }] : others).catch(console.warn);
}

const draftId = (...names: (string | undefined)[]): string => JSON.stringify([game.world.id, game.user.id, ...names]);

/** Gives the text that `keepText` has kept under a name. */
export const keptText = (name: string): string => draftAt(draftId(name))?.text ?? "";

/** Keeps the text of a field whose model shows it and decides when it is used. An empty text is forgotten. */
export const keepText = (name: string, text: string): void =>
  writeDraft(draftId(name), text ? { text, base: "" } : null);

/** Gives the text that a draft comes back as. If something else has been stored since, both are shown. */
function restoredText({ text, base }: Draft, control: Control): string {
  const stored = control.value;
  if (stored.trim() === base.trim() || text.includes(stored)) return text;
  return [stored, text].filter(Boolean).join(control.matches("textarea") ? "\n" : " / ");
}

/** The drafts of one view's fields. */
export class Drafts {
  readonly #interaction: InteractionState;
  readonly #resolve: (name: string) => string;
  /** What the model held for each field at the last draw, by the id of its draft. */
  #stored = new Map<string, string>();

  /** `resolve` turns a field's `data-draft` into a name that is the same after a reload. */
  constructor(interaction: InteractionState, resolve = (name: string): string => name) {
    this.#interaction = interaction;
    this.#resolve = resolve;
  }

  #idOf({ dataset: { draft, affinity, field } }: Control): string | null {
    if (!draft) return null;
    return draftId(affinity, field, this.#resolve(draft));
  }

  /** Call it whenever a field's text changes. */
  keep(control: Control): void {
    const id = this.#idOf(control);
    if (id) writeDraft(id, { text: control.value, base: draftAt(id)?.base ?? this.#stored.get(id) ?? "" });
  }

  /** Call it once a field's text has been stored. Whatever has been typed in the meantime stays a draft. */
  settle(control: Control, saved: string): void {
    const id = this.#idOf(control);
    const draft = id && draftAt(id);
    if (!draft) return;
    this.#stored.set(id, saved);
    writeDraft(id, draft.text === saved ? null : { text: draft.text, base: saved });
  }

  /** Takes the fields of a draw, holding the model's text, and gives their drafts to those that have just appeared. */
  restore(controls: readonly Control[]): void {
    const before = this.#stored;
    this.#stored = new Map();
    for (const control of controls) {
      const id = this.#idOf(control);
      if (!id) continue;
      this.#stored.set(id, control.value);
      const draft = !before.has(id) && !this.#interaction.unsaved.has(identityOf(control)) && draftAt(id);
      if (!draft) continue;
      const text = restoredText(draft, control);
      // The page may have been closed after the text was sent, and before it heard that it was stored.
      const isStored = text.trim() === control.value.trim();
      writeDraft(id, isStored ? null : { text, base: control.value });
      if (!isStored) this.#interaction.unsaved.set(identityOf(control), { value: text, state: "restored" });
    }
  }
}
