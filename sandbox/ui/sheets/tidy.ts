import { html, type Markup } from "../../apps/dom.ts";
import type { Actor } from "../../client/documents/actor.ts";
import type { Layout, SheetFamily } from "./layout.ts";
import { abilities, biography, identity, portrait, statBlock, tabs, traits, vitals } from "./pieces.ts";

const TABS = ["Statblock", "Inventory", "Spellbook", "Effects", "Biography"];

const limited = (actor: Actor, bodyClass: string): Markup =>
  html`<header class="sheet-header sandbox-heading" role="none">${portrait(actor)}${identity(actor)}</header>
    <div class="${bodyClass} limited-sheet">${biography(actor)}</div>`;

const header = (actor: Actor): Markup =>
  html`<div class="sheet-header-content">
    <div class="actor-vitals-container">${portrait(actor)}${vitals()}</div>
    <div class="actor-details-container">
      <div data-tidy-sheet-part="actor-name">${identity(actor)}</div>
      <div data-tidy-sheet-part="sheet-header-actions-container"></div>
      <div data-tidy-sheet-part="actor-details-row">${abilities()}</div>
    </div>
  </div>`;

const current = (actor: Actor): Markup =>
  actor.limited
    ? limited(actor, "sheet-body")
    : html`<header class="sheet-header" role="none">
          ${header(actor)}
          <div class="tabs-row">${tabs("tidy-tabs", TABS)}</div>
        </header>
        <div class="sheet-body">
          <div class="main-content">
            <div class="sidebar flexcol" hidden>${traits()}</div>
            <div class="tidy-tab active">${statBlock(actor)}</div>
          </div>
        </div>`;

const classic = (actor: Actor): Markup =>
  actor.limited
    ? limited(actor, "tidy-sheet-body")
    : html`<header class="tidy5e-sheet-header" role="none">${header(actor)}</header>
        ${tabs("tidy-tabs", TABS)}
        <section class="tidy-sheet-body"><div class="tidy-tab active">${statBlock(actor)}</div></section>`;

function family(name: string, body: Layout["body"]): SheetFamily {
  const layout: Layout = {
    classes: ["tidy5e-sheet", name],
    generation: 2,
    width: 740,
    height: 810,
    persistent: true,
    body,
  };
  return { deskWidth: 766, moduleStyle: "tidy.css", npc: layout, character: layout, other: layout };
}

export const tidy = family("quadrone", current);
export const tidyClassic = family("classic", classic);
