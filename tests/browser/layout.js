// Finds text that does not fit its place.
import { expect, settled } from "./table.js";

/** Makes a function that fails the test, naming a part of the interface, if any text spills over or is not filled in. */
export const watchLayout = (gm) => async (part) => {
  await settled(gm);
  const faults = await gm.evaluate(() => {
    const visible = (selector) =>
      [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility());
    const spills = visible(
      ".npc-affinity :is(.aff-view, .aff-row, .aff-bar, .aff-card, .aff-field, .aff-button, .aff-chip, .aff-cell, .aff-now, .aff-degree, .aff-follow-up, .aff-outcome, .aff-empty, .aff-cast-card, .aff-banner, [role=menu], [role=menuitem], p:not(.aff-name))",
    ).filter((element) => element.clientWidth > 0 && element.scrollWidth > element.clientWidth + 1);
    const unfilled = visible(".npc-affinity").filter(({ innerHTML }) =>
      /NPCAFFINITY\.|undefined|\{\w+\}/.test(innerHTML),
    );
    return [...spills, ...unfilled].map(({ className, innerText }) => `${className}: ${innerText.slice(0, 80)}`);
  });
  expect.soft(faults, part).toEqual([]);
};
