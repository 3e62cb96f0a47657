// The sheets of a system that no module knows.
import { html, type Markup } from "../../apps/dom.ts";
import type { Actor } from "../../client/documents/actor.ts";
import type { Layout, SheetFamily } from "./layout.ts";
import { biography, identity, portrait, skills } from "./pieces.ts";

const withHeader = (actor: Actor): Markup =>
  html`<header class="sheet-header sandbox-heading" role="none" data-application-part="header">
      ${portrait(actor)}${identity(actor)}
    </header>
    <section class="sheet-body" data-application-part="body">${biography(actor)}${skills(actor)}</section>`;

const inOnePart = (actor: Actor): Markup =>
  html`<div data-application-part="all">
    <div class="sandbox-heading">${portrait(actor)}${identity(actor)}</div>
    ${skills(actor)}
  </div>`;

export const plainLayout = (classes: string[], generation: 1 | 2, body = withHeader): Layout => ({
  classes: [...classes, "sandbox-plain"],
  generation,
  width: 560,
  height: 480,
  body,
});

export const forEveryone = (layout: Layout): SheetFamily => ({
  deskWidth: 576,
  npc: layout,
  character: layout,
  other: layout,
});

export const generic = forEveryone(plainLayout(["generic"], 2));
export const v1 = forEveryone(plainLayout(["generic"], 1));
export const bare = forEveryone(plainLayout([], 2, inOnePart));
