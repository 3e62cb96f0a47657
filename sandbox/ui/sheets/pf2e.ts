import { html, type Markup } from "../../apps/dom.ts";
import type { Actor } from "../../client/documents/actor.ts";
import type { SheetFamily } from "./layout.ts";
import { abilities, biography, identity, portrait, statBlock, tabs, traits, vitals } from "./pieces.ts";
import { plainLayout } from "./plain.ts";

const limited = (actor: Actor): Markup =>
  html`<div class="sandbox-limited">
    <div class="sandbox-heading">${portrait(actor)}${identity(actor)}</div>
    ${biography(actor)}
  </div>`;

const npc = (actor: Actor): Markup =>
  html`<section class="sidebar" tabindex="0" aria-label="${actor.name}: defences">
      ${portrait(actor)}${vitals()}${traits()}
    </section>
    <div class="npc-body">
      <header role="none">${identity(actor)}</header>
      ${tabs("sheet-tabs", ["Main", "Inventory", "Spells", "Effects", "Notes"])}
      <section class="sheet-body">
        <div class="tab main active" data-tab="main">${abilities()}${statBlock(actor)}</div>
      </section>
    </div>`;

const character = (actor: Actor): Markup =>
  html`<aside role="none">
      <div class="sidebar" tabindex="0" role="group" aria-label="${actor.name}: defences">
        ${portrait(actor)}${vitals()}${traits()}
      </div>
    </aside>
    <header class="char-header" role="none">${identity(actor)}</header>
    ${tabs("sheet-navigation", ["Character", "Actions", "Inventory", "Spells", "Feats"])}
    <section class="sheet-body">
      <section class="sheet-content">
        <div class="tab active" data-tab="character">${abilities()}${statBlock(actor)}</div>
      </section>
    </section>`;

export const pf2e: SheetFamily = {
  deskWidth: 766,
  npc: {
    classes: ["pf2e"],
    generation: 1,
    width: 650,
    height: 680,
    body: (actor) => (actor.limited ? limited(actor) : npc(actor)),
  },
  character: {
    classes: ["pf2e"],
    generation: 1,
    width: 750,
    height: 750,
    formClasses: "crb-style",
    body: (actor) => (actor.limited ? limited(actor) : character(actor)),
  },
  other: plainLayout(["pf2e"], 1),
};
