import { bindContextMenu } from "../apps/context-menu.ts";
import { draw, find, html, icon } from "../apps/dom.ts";
import { currentUser, scenes } from "../client/collections.ts";
import { signals } from "../client/hooks.ts";
import { deleteEntry } from "./deleting.ts";

/** One row of scenes, from which a GM can delete one. Players do not have it. */
export function drawSceneDirectory(): void {
  if (!currentUser().isGM) return;
  const element = find("#scenes");
  function render(): void {
    const entries = scenes.map(
      ({ id, name }) =>
        html`<li class="directory-item entry document scene" data-entry-id="${id}">
          ${icon("fa-solid fa-map")} <span class="entry-name" tabindex="0">${name}</span>
        </li>`,
    );
    element.hidden = !entries.length;
    draw(
      element,
      html`<ol class="directory-list">
        ${entries}
      </ol>`,
    );
  }
  bindContextMenu({ element }, element, "[data-entry-id]", "getSceneContextOptions", [
    deleteEntry(({ dataset }) => scenes.get(dataset.entryId)),
  ]);
  signals.on("Scene", render);
  render();
}
