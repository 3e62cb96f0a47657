import { html, icon, type Markup } from "../../apps/dom.ts";
import type { Actor } from "../../client/documents/actor.ts";
import { isEditable } from "./behaviour.ts";
import type { Layout, SheetFamily } from "./layout.ts";
import { abilities, biography, identity, portrait, statBlock, tabs, traits, vitals } from "./pieces.ts";
import { plainLayout } from "./plain.ts";

const TAB_ICONS = ["list", "suitcase", "book", "bolt", "feather", "star"];

const header = (content: Markup): Markup =>
  html`<header class="sheet-header" role="none" data-application-part="header">${content}</header>`;

/** The three containers are no parts, so they outlast a redraw. */
const body = (sidebar: Markup | null, tab: string, content: Markup): Markup =>
  html`<div class="sheet-body">
    <div class="main-content" data-container-id="main">
      ${sidebar && html`<div class="sidebar" data-application-part="sidebar">${sidebar}</div>`}
      <div class="tab-body" data-container-id="tabs">
        <section class="tab active" data-tab="${tab}" data-application-part="${tab}">${content}</section>
      </div>
    </div>
  </div>`;

const floating = (actor: Actor): Markup =>
  html`${tabs(
    "tabs tabs-right",
    TAB_ICONS.map((name) => icon(`fa-solid fa-${name}`)),
  )}
  ${isEditable(actor) && html`<button type="button" class="create-child always-interactive" aria-label="Create item" data-sandbox-unmodelled>${icon("fa-solid fa-plus")}</button>`}`;

const limited = (actor: Actor): Markup =>
  html`${header(html`${portrait(actor)}${identity(actor)}`)}${body(null, "biography", biography(actor))}`;

const npc = (actor: Actor): Markup =>
  html`${header(
    html`<div class="left">${portrait(actor)}${vitals()}</div>
      <div class="right stats">${identity(actor)}${abilities()}</div>`,
  )}
  ${body(html`${traits()}`, "features", statBlock(actor))} ${floating(actor)}`;

const character = (actor: Actor): Markup =>
  html`${header(identity(actor))} ${body(html`${portrait(actor)}${vitals()}${traits()}`, "details", statBlock(actor))}
    <div class="ability-scores" data-application-part="abilityScores">${abilities()}</div>
    ${floating(actor)}`;

const layout = (width: number, height: number, full: Layout["body"]): Layout => ({
  classes: ["dnd5e2", "standard-form", "vertical-tabs"],
  generation: 2,
  width,
  height,
  overhang: 41,
  body: (actor) => (actor.limited ? limited(actor) : full(actor)),
});

export const dnd5e: SheetFamily = {
  deskWidth: 790,
  npc: layout(700, 700, npc),
  character: layout(800, 1000, character),
  other: plainLayout(["dnd5e2"], 2),
};
