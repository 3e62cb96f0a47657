import { html, icon, type Markup } from "../../apps/dom.ts";
import type { Actor } from "../../client/documents/actor.ts";
import { getProperty } from "../../common/objects.ts";
import { signed, titleCase } from "../../common/text.ts";
import { activeSystem } from "../../systems/index.ts";

export interface Layout {
  classes: string[];
  generation: 1 | 2;
  /** Its DOM is built once and kept, as a Svelte sheet's is. */
  persistent?: boolean;
  body(actor: Actor): Markup;
}

const identity = (actor: Actor): Markup =>
  html`<img class="sandbox-portrait" src="${actor.img}" alt="" />
    <div class="sandbox-identity">
      <input type="text" name="name" value="${actor.name}" aria-label="Name" />
      <span>${actor.type === "npc" ? "Non-player character" : titleCase(actor.type)}</span>
    </div>`;

const biography = (actor: Actor): Markup =>
  html`<p class="sandbox-biography">${getProperty(actor.system, "details.biography.value")}</p>`;

function skills(actor: Actor): Markup {
  const buttons = (actor.limited ? [] : activeSystem().rolls(actor)).map(
    ({ key, label, bonus }) =>
      html`<button type="button" data-sandbox-roll="${key}" title="Alt for advantage, Ctrl for disadvantage">
        ${icon("fa-solid fa-dice-d20")} ${label} <b>${signed(bonus)}</b>
      </button>`,
  );
  return html`<div class="sandbox-skills">${buttons}</div>`;
}

const generic = (actor: Actor): Markup =>
  html`<header class="sheet-header sandbox-heading" role="none" data-application-part="header">
      ${identity(actor)}
    </header>
    <section class="sheet-body" data-application-part="body">${biography(actor)}${skills(actor)}</section>`;

function dnd5e(actor: Actor): Markup {
  const header = html`<header class="sheet-header sandbox-heading" role="none" data-application-part="header">
    ${identity(actor)}
  </header>`;
  if (actor.limited)
    return html`${header}
      <section class="tab" data-tab="biography" data-application-part="biography">${biography(actor)}</section>`;
  return html`${header}
    <div class="sheet-body">
      <div class="main-content">
        <div class="sidebar" data-application-part="sidebar">${skills(actor)}</div>
        <div class="tab-body">
          <section class="tab active" data-tab="biography" data-application-part="biography">
            ${biography(actor)}
          </section>
        </div>
      </div>
    </div>`;
}

const tidy = (actor: Actor): Markup =>
  html`<header class="sheet-header" role="none">
      <div class="sandbox-heading" data-tidy-sheet-part="actor-name">${identity(actor)}</div>
      <div data-tidy-sheet-part="actor-details-row"></div>
      <div data-tidy-sheet-part="sheet-header-actions-container"></div>
    </header>
    <div class="sheet-body">
      <div class="main-content">
        <div class="sidebar flexcol" hidden></div>
        <div class="tidy-tab active">${biography(actor)}${skills(actor)}</div>
      </div>
    </div>`;

function pf2e(actor: Actor): Markup {
  if (actor.limited)
    return html`<div class="sandbox-heading">${identity(actor)}</div>
      ${biography(actor)}`;
  const tab = (content: Markup): Markup =>
    html`<nav class="sheet-tabs" aria-label="${actor.name}: sections">
        <span class="item active" data-tab="main">Main</span>
      </nav>
      <section class="sheet-body"><div class="tab main active" data-tab="main">${content}</div></section>`;
  if (actor.type !== "npc")
    return html`<header class="char-header sandbox-heading" role="none">${identity(actor)}</header>
      ${tab(html`${biography(actor)}${skills(actor)}`)}`;
  return html`<section class="sidebar">${skills(actor)}</section>
    <div class="npc-body">
      <header class="npc-sheet-header sandbox-heading" role="none">${identity(actor)}</header>
      ${tab(biography(actor))}
    </div>`;
}

const bare = (actor: Actor): Markup =>
  html`<div data-application-part="all">
    <div class="sandbox-heading">${identity(actor)}</div>
    ${skills(actor)}
  </div>`;

export const LAYOUTS: Record<string, Layout> = {
  generic: { classes: ["generic"], generation: 2, body: generic },
  v1: { classes: ["generic"], generation: 1, body: generic },
  dnd5e: { classes: ["dnd5e2"], generation: 2, body: dnd5e },
  tidy: { classes: ["tidy5e-sheet", "quadrone"], generation: 2, persistent: true, body: tidy },
  pf2e: { classes: ["pf2e"], generation: 1, body: pf2e },
  bare: { classes: [], generation: 2, body: bare },
};
