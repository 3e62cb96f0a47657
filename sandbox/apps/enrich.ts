import { worldCollection } from "../client/collections.ts";
import { fromUuid } from "../client/compendium.ts";
import { textEditorConfig, type Enricher } from "../client/enrichers.ts";
import type { Data } from "../common/objects.ts";
import { unmodelled } from "../common/strict.ts";
import { build, html, icon } from "./dom.ts";

const WRAPPER = "enriched-content";
const LINK_TYPES = "Actor|Cards|Item|Scene|JournalEntry|Macro|RollTable|PlaylistSound|Compendium|UUID";

async function contentLink([, type = "", target = "", label]: RegExpMatchArray): Promise<HTMLElement> {
  const listed = worldCollection(type);
  const found = type === "UUID" ? await fromUuid(target) : (listed?.get(target) ?? listed?.getName(target));
  const name = label ?? found?.name ?? target;
  return build(
    found
      ? html`<a class="content-link" draggable="true" data-link data-uuid="${found.uuid}"
          >${icon("fa-solid fa-link")}${name}</a
        >`
      : html`<a class="content-link broken">${icon("fa-solid fa-link-slash")}${name}</a>`,
  );
}

/** Core's own, under the option that turns each off. They run first, so they cut up any custom pattern around them. */
const CORE: Record<string, Enricher> = {
  documents: { pattern: new RegExp(`@(${LINK_TYPES})\\[([^\\]]+)](?:{([^}]+)})?`, "g"), enricher: contentLink },
  links: { pattern: /https?:\/\/[^\s<]+/gi, enricher: ([url]) => build(html`<a href="${url}">${url}</a>`) },
  rolls: {
    pattern: /\[\[(?:\/[a-z]+\s)?(.*?)]{2,3}(?:{([^}]+)})?/gi,
    enricher: ([, formula, label]) => build(html`<a class="inline-roll">${label ?? formula}</a>`),
  },
};

function textNodes(root: Node): Text[] {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const nodes: Text[] = [];
  while (walker.nextNode()) nodes.push(walker.currentNode as Text);
  return nodes;
}

function wrapped(element: HTMLElement, { id, onRender }: Enricher): HTMLElement {
  if (!id || !onRender) return element;
  const wrapper = document.createElement(WRAPPER);
  wrapper.setAttribute("enricher", id);
  wrapper.append(element);
  return wrapper;
}

/** A pattern sees one text node at a time, with entities decoded, and also the text that earlier enrichers made. */
async function apply(config: Enricher, root: HTMLElement, options: Data): Promise<void> {
  if (config.replaceParent) unmodelled("an enricher's replaceParent");
  for (const node of textNodes(root)) {
    // Without the g flag this throws. The last match goes first, so no enricher can count on the order of its calls.
    for (const match of [...node.data.matchAll(config.pattern)].reverse()) {
      const element = await config.enricher(match, options);
      if (!element) continue;
      const matched = node.splitText(match.index);
      matched.splitText(match[0].length);
      matched.replaceWith(wrapped(element, config));
    }
  }
}

/** Gives a string, so an enricher's listeners, properties and shadow roots are lost. */
export async function enrichHTML(content: string | undefined, options: Data = {}): Promise<string> {
  const root = document.createElement("div");
  root.innerHTML = content ?? "";
  if (!options.secrets) for (const secret of root.querySelectorAll("section.secret:not(.revealed)")) secret.remove();
  for (const [option, config] of Object.entries(CORE))
    if (options[option] !== false) await apply(config, root, options);
  if (options.custom !== false) for (const config of textEditorConfig.enrichers) await apply(config, root, options);
  return root.innerHTML;
}

/** `onRender` runs each time the element is attached, so again after a move, and for one that was written by hand. */
export function defineEnrichedContent(): void {
  customElements.define(
    WRAPPER,
    class extends HTMLElement {
      connectedCallback(): void {
        textEditorConfig.enrichers.find(({ id }) => id === this.getAttribute("enricher"))?.onRender?.(this);
      }
    },
  );
}
