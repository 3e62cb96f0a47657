// What the sheets have in common. Only the name, portrait, biography and rolls are the actor's; the rest takes up room.
import { html, icon, type Markup } from "../../apps/dom.ts";
import type { Actor } from "../../client/documents/actor.ts";
import { getProperty } from "../../common/objects.ts";
import { signed, titleCase } from "../../common/text.ts";
import { activeSystem } from "../../systems/index.ts";

const ABILITIES = { Str: 0, Dex: 1, Con: 1, Int: 0, Wis: 2, Cha: 2 };

const TRAITS = {
  Speed: ["Walks", "Climbs stairs"],
  Senses: ["Hears a coin drop", "Smells trouble"],
  Resistances: ["Flattery", "Weak ale", "Hard-luck stories"],
  Languages: ["Common", "Dwarvish", "Market slang"],
  Habitat: ["Town", "Roadside"],
  Treasure: ["A purse", "A ring of keys"],
};

const ACTIONS = {
  Cudgel: "A short swing at whoever stands nearest.",
  "Thrown tankard": "Reaches the far table, and rarely spills.",
  "Hard stare": "One creature that can see it thinks again.",
  "Call for help": "Two regulars get up from their bench.",
  "Duck behind the furniture": "Takes cover until the next turn.",
  "Know the way out": "Leaves by a door that nobody had noticed.",
  "Second wind": "Once a day, after a bowl of stew.",
};

export const portrait = (actor: Actor): Markup => html`<img class="sandbox-portrait" src="${actor.img}" alt="" />`;

export const identity = (actor: Actor): Markup =>
  html`<div class="sandbox-identity">
    <input type="text" name="name" value="${actor.name}" aria-label="Name" />
    <span>${actor.type === "npc" ? "Non-player character" : titleCase(actor.type)}</span>
  </div>`;

export const biography = (actor: Actor): Markup =>
  html`<p class="sandbox-biography">${getProperty(actor.system, "details.biography.value")}</p>`;

export function skills(actor: Actor): Markup {
  const buttons = (actor.limited ? [] : activeSystem().rolls(actor)).map(
    ({ key, label, bonus, shown = signed(bonus) }) =>
      html`<button type="button" data-sandbox-roll="${key}" title="Alt for advantage, Ctrl for disadvantage">
        ${icon("fa-solid fa-dice-d20")} ${label} <b>${shown}</b>
      </button>`,
  );
  return html`<div class="sandbox-skills">${buttons}</div>`;
}

const figures = (values: Record<string, string | number>): Markup =>
  html`<div class="sandbox-figures">
    ${Object.entries(values).map(([label, value]) => html`<div>${label} <b>${value}</b></div>`)}
  </div>`;

export const abilities = (): Markup =>
  figures(Object.fromEntries(Object.entries(ABILITIES).map(([label, bonus]) => [label, signed(bonus)])));

export const vitals = (): Markup => figures({ AC: 12, HP: 27, Init: "+1" });

export const traits = (): Markup[] =>
  Object.entries(TRAITS).map(
    ([label, values]) =>
      html`<div class="sandbox-trait">
        <h3>${label}</h3>
        ${values.map((value) => html`<span>${value}</span>`)}
      </div>`,
  );

export const actions = (): Markup =>
  html`<div class="sandbox-actions">
    <h3>Actions</h3>
    ${Object.entries(ACTIONS).map(([label, text]) => html`<p><b>${label}</b> ${text}</p>`)}
  </div>`;

/** The first tab's content. */
export const statBlock = (actor: Actor): Markup => html`${biography(actor)}${skills(actor)}${actions()}`;

/** Only the first tab exists, so the row is a picture of tabs. */
export const tabs = (classes: string, labels: (string | Markup)[]): Markup =>
  html`<nav class="${classes}" aria-hidden="true">
    ${labels.map((label, index) => html`<span class="item ${index === 0 && "active"}">${label}</span>`)}
  </nav>`;
