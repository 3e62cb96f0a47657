import { ApplicationV2 } from "../../apps/application.ts";
import { delegate, draw, find, html, icon, Markup } from "../../apps/dom.ts";
import { enrichHTML } from "../../apps/enrich.ts";
import { currentUser } from "../../client/collections.ts";
import type { JournalEntry, JournalEntryPage } from "../../client/documents/journal.ts";
import type { Data } from "../../common/objects.ts";
import { mayView, sheetPosition } from "../sheets/behaviour.ts";
import { bindDrags } from "./links.ts";

const isReadable = (page: JournalEntryPage): boolean =>
  page.testUserPermission(currentUser(), page.type === "image" ? "LIMITED" : "OBSERVER");

async function contentOf(page: JournalEntryPage): Promise<Markup> {
  if (page.type === "text")
    return new Markup(await enrichHTML(page.text.content, { relativeTo: page, secrets: page.isOwner }));
  return html`<figure>
    ${page.src && html`<img src="${page.src}" alt="${page.name}" />`}
    <figcaption>${page.image.caption}</figcaption>
  </figure>`;
}

const editorOf = (page: JournalEntryPage): Markup =>
  html`<textarea aria-label="The page's HTML">${page.text.content}</textarea>
    <button type="button" data-action="savePage">${icon("fa-solid fa-floppy-disk")} Save page</button>`;

/** Shows one page at a time. Every render makes the page's elements anew. */
export class JournalEntrySheet extends ApplicationV2 {
  static override DEFAULT_OPTIONS = {
    id: "JournalEntrySheet-{id}",
    tag: "form",
    classes: ["sheet", "journal-sheet", "journal-entry"],
    window: { resizable: true, icon: "fa-solid fa-book-open" },
  };

  readonly document: JournalEntry;
  #pageId: unknown;
  #editing = false;

  constructor(entry: JournalEntry) {
    super({ uniqueId: entry.uuid.replaceAll(".", "-"), position: sheetPosition({ width: 640, height: 560 }) });
    this.document = entry;
  }

  override get title(): string {
    return this.document.name;
  }

  get #pages(): JournalEntryPage[] {
    return this.document.pages.filter(isReadable).sort((a, b) => a.sort - b.sort);
  }

  get #page(): JournalEntryPage | undefined {
    return this.#pages.find(({ id }) => id === this.#pageId) ?? this.#pages[0];
  }

  override _canRender(): boolean {
    return mayView(this.document);
  }

  override async _renderHTML(_context: Data, { pageId }: Data): Promise<Markup> {
    if (pageId) [this.#pageId, this.#editing] = [pageId, false];
    const page = this.#page;
    const contents = this.#pages.map(
      (each) =>
        html`<li class="page" data-page-id="${each.id}" data-uuid="${each.uuid}" draggable="true">
          <span class="page-title" role="button" tabindex="0" aria-current="${String(each === page)}"
            >${each.name}</span
          >
        </li>`,
    );
    const pencil = html`<button type="button" class="icon" data-action="editPage" aria-label="Edit page">
      ${icon("fa-solid fa-pen")}
    </button>`;
    const article =
      page &&
      html`<article class="journal-entry-page ${page.type}" data-page-id="${page.id}">
        <div class="journal-page-header">
          <h3>${page.name}</h3>
          ${page.isOwner && page.type === "text" && !this.#editing && pencil}
        </div>
        <div class="journal-page-content">${this.#editing ? editorOf(page) : await contentOf(page)}</div>
      </article>`;
    return html`<ol class="toc" aria-label="Pages">
        ${contents}
      </ol>
      <div class="journal-entry-pages">${article}</div>`;
  }

  override _replaceHTML(result: Markup, content: HTMLElement): void {
    draw(content, result);
  }

  override async _onFirstRender(): Promise<void> {
    this.document.apps[this.id] = this;
    const turnTo = ({ dataset }: HTMLElement): unknown => this.render({ pageId: dataset.pageId });
    delegate(this.element, "click", ".toc .page", turnTo);
    delegate(this.element, "keydown", ".toc .page", (item, { key }) => key === "Enter" && turnTo(item));
    bindDrags(this.element, ".toc .page");
  }

  override _onClickAction(_event: MouseEvent, { dataset }: HTMLElement): void {
    if (dataset.action !== "editPage" && dataset.action !== "savePage") return;
    this.#editing = dataset.action === "editPage";
    if (this.#editing) return void this.render();
    const { value } = find<HTMLTextAreaElement>("textarea", this.element);
    void this.#page?.update({ "text.content": value }).then((changed) => void (changed ?? this.render()));
  }

  override _onClose(): void {
    this.#editing = false;
    Reflect.deleteProperty(this.document.apps, this.id);
  }
}
