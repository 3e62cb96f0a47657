// The facts on an NPC's or a faction's page: the ones that the GM has written, a line that adds another, and the
// details of the page itself, such as the occupation, which are revealed in the same way.
import { t } from "../../host/text.ts";
import { type AffinityDocument, keyOf } from "../../store/flags/documents.ts";
import { dossierFactsOf, type Fact, profileFactsOf, writtenFactsOf } from "../../world/facts/facts.ts";
import { factLine } from "../../world/facts/record-kinds.ts";
import { formerFactsOf } from "../../world/facts/reveal.ts";
import { requirePersonAt } from "../../world/people/people.ts";
import type { LastChange } from "../changes/last-change.ts";
import { linkedText, type LinkedTextModel } from "../parts/linked-text.ts";
import { type MenuModel, menuModel } from "../parts/menu.ts";
import { type Control, dataAt, type ViewAction } from "../view/control.ts";
import { keepText, keptText } from "../view/drafts.ts";
import { Pager } from "../view/pager.ts";
import { type AudienceModel, audienceModel, formerStatusText, hideItems } from "./audience.ts";
import { add, hide, markFalse, remove, reveal, rewrite } from "./changes.ts";
import { hearersOf, unlessDone } from "./reveal-button.ts";

const FACTS_PER_PAGE = 8;

/** The model of facts/row.hbs. */
interface FactModel {
  id: string;
  /** The whole fact in plain words, which names its row. */
  title: string;
  label: string;
  /** The text. It is empty for a detail whose text is elsewhere on the page. */
  pieces: LinkedTextModel;
  isFalse: boolean;
  /** The field in which a written fact is edited. */
  field: { line: string; draft: string } | null;
  status: string;
  /** Null for a fact that is no longer written, which can only be hidden. */
  audience: AudienceModel | null;
  menu: MenuModel;
}

export interface FactListModel {
  rows: FactModel[];
  more: string | null;
}

/** The model of facts/section.hbs. */
export interface FactsModel {
  written: FactListModel;
  /** What has been typed for a new fact. */
  newLine: string;
  details: FactListModel;
  /** The lines of an NPC's influence profile. */
  profile: FactModel[];
}

/** Runs a change, and gives the view's Undo button what it has done. */
export type RunChange = (work: () => Promise<LastChange | null>) => Promise<void>;

function factModel(holder: AffinityDocument, fact: Fact): FactModel {
  const { id, label, text, isFalse } = fact;
  const title = factLine(fact);
  const audience = audienceModel(holder, fact);
  const isWritten = fact.source === "written";
  const edits = [
    isFalse
      ? { action: "markFactTrue", value: id, icon: "check", text: t("fact.markTrue") }
      : { action: "markFactFalse", value: id, icon: "mask", text: t("fact.markFalse"), hint: t("fact.falseHint") },
    { action: "removeFact", value: id, icon: "trash", text: t("fact.remove"), hint: t("fact.removeHint") },
  ];
  return {
    id,
    title,
    label,
    pieces: linkedText(text),
    isFalse,
    field: isWritten ? { line: label ? `${label}: ${text}` : text, draft: `${keyOf(holder)} ${id}` } : null,
    status: audience.status,
    audience,
    menu: menuModel(t("fact.menu", { fact: title }), hideItems(holder, fact), isWritten ? edits : []),
  };
}

/** Builds the row of a detail. A membership keeps its text, since that alone tells it from another. */
function detailModel(holder: AffinityDocument, fact: Fact, isOnPage: (id: string) => boolean): FactModel {
  const model = factModel(holder, fact);
  return fact.source === "field" && isOnPage(fact.id) ? { ...model, pieces: [] } : model;
}

function formerModel(holder: AffinityDocument, fact: Fact): FactModel {
  const model = factModel(holder, fact);
  const menu = menuModel(model.menu.label, hideItems(holder, fact));
  return { ...model, field: null, status: formerStatusText(holder, fact), audience: null, menu };
}

/** The facts of one page, with how many of them are shown. */
export class FactsSection {
  readonly #holder: AffinityDocument;
  readonly #written = new Pager(FACTS_PER_PAGE);
  readonly #details = new Pager(FACTS_PER_PAGE);
  #newLine: string;

  constructor(holder: AffinityDocument) {
    this.#holder = holder;
    this.#newLine = keptText(this.#draftName);
  }

  get #draftName(): string {
    return `new fact ${keyOf(this.#holder)}`;
  }

  #setNewLine(line: string): void {
    this.#newLine = line;
    keepText(this.#draftName, line);
  }

  /** Lists the details, and then what was told and is no longer written. `isOnPage` says whose text is in view already. */
  details(isOnPage: (id: string) => boolean): FactListModel {
    const holder = this.#holder;
    const current = dossierFactsOf(holder);
    const { rows, more } = this.#details.page([...current, ...formerFactsOf(holder)]);
    return {
      rows: rows.map((fact) =>
        current.includes(fact) ? detailModel(holder, fact, isOnPage) : formerModel(holder, fact),
      ),
      more,
    };
  }

  model(): FactsModel {
    const { rows, more } = this.#written.page(writtenFactsOf(this.#holder));
    return {
      written: { rows: rows.map((fact) => factModel(this.#holder, fact)), more },
      newLine: this.#newLine,
      details: this.details(() => true),
      profile: profileFactsOf(this.#holder).map((fact) => factModel(this.#holder, fact)),
    };
  }

  /** The field is emptied at once, so that the next fact can be typed while this one is being stored. */
  async #add(button: Control, run: RunChange): Promise<void> {
    const line = this.#newLine;
    const field = button.parentElement?.querySelector("input");
    if (!field || !line.trim()) return field?.focus();
    const fill = (text: string): void => this.#setNewLine((field.value = text));
    fill("");
    field.focus();
    try {
      await run(() => add(this.#holder, line));
    } catch (error) {
      fill([line, this.#newLine].filter(Boolean).join(" / "));
      throw error;
    }
    this.#written.reach(writtenFactsOf(this.#holder).length - 1);
  }

  /** Returns the section's actions, to spread into a view's own. A view that turns from page to page changes `current`. */
  static actions(current: () => FactsSection, run: RunChange): Record<string, ViewAction> {
    const change =
      (work: (holder: AffinityDocument, control: Control) => Promise<LastChange | null>) => (control: Control) => {
        const holder = current().#holder;
        return run(() => work(holder, control));
      };
    const idAt = (control: Control): string => dataAt(control, "fact");
    return {
      newFact: ({ value }) => current().#setNewLine(value),
      addFact: (control) => current().#add(control, run),
      editFact: change((holder, control) => rewrite(holder, idAt(control), control.value)),
      revealFact: unlessDone(
        change((holder, control) =>
          reveal(holder, idAt(control), hearersOf(control.value ? requirePersonAt(control.value) : null)),
        ),
      ),
      hideFact: change((holder, { value }) => {
        const [id = "", character] = value.split(" ");
        return hide(holder, id, character ? requirePersonAt(character) : null);
      }),
      markFactFalse: change((holder, { value }) => markFalse(holder, value, true)),
      markFactTrue: change((holder, { value }) => markFalse(holder, value, false)),
      removeFact: change((holder, { value }) => remove(holder, value)),
      moreFacts: () => current().#written.more(),
      moreDetails: () => current().#details.more(),
    };
  }
}

/** Makes Enter end the editing of a fact, which is one line however far it wraps. Call it once on a view's root. */
export function saveFactsOnEnter(root: HTMLElement): void {
  root.addEventListener("keydown", (event) => {
    const field = event.target as Element;
    if (event.key !== "Enter" || event.isComposing || !field.matches("[data-affinity=editFact]")) return;
    event.preventDefault();
    field.closest<HTMLElement>("[data-fact]")?.focus();
  });
}
