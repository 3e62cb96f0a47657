// Sheets that the module does not know. Each is laid out in a way that some real system's is, and would suffer from an
// element that a module put among its own.
import { html, type Markup } from "../../apps/dom.ts";
import type { Actor } from "../../client/documents/actor.ts";
import type { Layout, SheetFamily } from "./layout.ts";
import { abilities, biography, identity, portrait, skills, statBlock, tabs, traits, vitals } from "./pieces.ts";
import { forEveryone } from "./plain.ts";

const heading = (actor: Actor): Markup =>
  html`<header class="sheet-header sandbox-heading" role="none" data-application-part="header">
    ${portrait(actor)}${identity(actor)}
  </header>`;

const scrollingBody = (actor: Actor): Markup =>
  html`<section class="sheet-body" tabindex="0" aria-label="${actor.name}: details" data-application-part="body">
    ${abilities()}${statBlock(actor)}
  </section>`;

const stacked = (actor: Actor): Markup =>
  html`${heading(actor)}${tabs("sheet-tabs", ["Stats", "Gear", "Notes"])}${scrollingBody(actor)}`;

const sideBySide = (actor: Actor): Markup =>
  html`<aside role="none" data-application-part="side">${portrait(actor)}${identity(actor)}${vitals()}</aside>
    ${scrollingBody(actor)}`;

const printed = (actor: Actor): Markup =>
  html`<div class="sandbox-paper" data-application-part="paper">
    <div class="sandbox-heading">${portrait(actor)}${identity(actor)}</div>
    ${biography(actor)}${skills(actor)}${traits().slice(0, 2)}
    <p class="sandbox-last-line">Signed, the Keeper of Records</p>
  </div>`;

const withOverhang = (actor: Actor): Markup =>
  html`${stacked(actor)}
    <div class="sandbox-tools" data-application-part="tools">${vitals()}</div>`;

const family = (name: string, body: Layout["body"], more: Partial<Layout> = {}): SheetFamily =>
  forEveryone({
    classes: ["sandbox-unknown", `sandbox-${name}`],
    generation: 2,
    width: 560,
    height: 480,
    body,
    ...more,
  });

export const UNKNOWN_FAMILIES: Record<string, SheetFamily> = {
  document: family("column", stacked, { skipsActorSheet: true }),
  "document-v1": family("page", stacked, { skipsActorSheet: true, generation: 1 }),
  grid: family("grid", stacked),
  row: family("row", sideBySide),
  clipped: family("clipped", printed),
  overhang: family("overhang", withOverhang),
};
