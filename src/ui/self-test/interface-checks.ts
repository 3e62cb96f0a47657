// The self-test's checks of Foundry's own interface and styles, which no declaration describes.
import { version } from "../../../module.json";
import template from "../../../templates/self-test/sample.hbs";
import { bindHud } from "../../host/compat.ts";
import { MODULE } from "../../host/module.ts";
import { showSetting } from "../../host/settings.ts";
import { t } from "../../host/text.ts";
import type { Person } from "../../store/flags/documents.ts";
import { findPerson } from "../../world/people/people.ts";
import { isNpc } from "../../world/people/roles.ts";
import { expectSame, type SelfTestChecks, Skipped } from "../../world/self-test/fixtures.ts";
import { showRelevantSettings } from "../../world/settings/relevant-settings.ts";
import { createStrip } from "../strip/strip.ts";
import { View } from "../view/view.ts";
import { AffinityWindow } from "../view/window.ts";
import { drawn } from "./strip-fit.ts";

/** More lines than any screen holds. */
const MANY_ROWS = 200;
/** An allowance for rounding. */
const SLACK_PX = 1;

function isOnScreen(element: Element | null): boolean {
  const box = element?.getBoundingClientRect();
  return !!box && box.height > 0 && box.top >= -SLACK_PX && box.bottom <= innerHeight + SLACK_PX;
}

function overlap(one: Element, other: Element): boolean {
  const a = one.getBoundingClientRect();
  const b = other.getBoundingClientRect();
  const width = Math.min(a.right, b.right) - Math.max(a.left, b.left);
  return width > SLACK_PX && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK_PX;
}

/** Gives the font that the page draws its icons in, and those that a strip asks for. */
function iconFonts(npc: Person): { page: string; strip: string[] } {
  const { element, view } = createStrip(npc);
  const icon = Object.assign(document.createElement("i"), { className: "fa-solid fa-users" });
  document.body.append(element, icon);
  const fontsOf = (some: Element): string[] =>
    getComputedStyle(some, "::before")
      .fontFamily.split(",")
      .map((name) => name.replaceAll('"', "").trim());
  const fonts = { page: fontsOf(icon)[0] ?? "", strip: fontsOf(view.root.querySelector("i") ?? element) };
  element.remove();
  icon.remove();
  return fonts;
}

/** Tells whether a setting is listed in a new settings window. The GM's own may hold changes that are not saved yet. */
async function isListed(name: string): Promise<boolean> {
  const settings = new foundry.applications.settings.SettingsConfig({ id: `${MODULE}-self-test-settings` });
  try {
    await settings.render({ force: true });
    return settings.element.querySelector(`[name="${MODULE}.${name}"]`) !== null;
  } finally {
    await settings.close({ animate: false });
  }
}

export const INTERFACE_CHECKS: SelfTestChecks = {
  /** The server reads the manifest itself, and a host may go on serving the script from before an update. */
  version: () => expectSame(version, game.modules.get(MODULE).version),

  async window() {
    const rows: number[] = [];
    const view = new View({ template, people: () => [], model: () => ({ rows }) });
    const title = t("selfTest.title");
    const sample = new AffinityWindow({ id: "sample", title, width: 320, keepsFocus: true, create: () => view });
    try {
      await sample.open();
      rows.push(...Array(MANY_ROWS).keys());
      view.draw();
      await drawn();
      const { root } = view;
      const scrolls = root.scrollHeight > root.clientHeight;
      expectSame([isOnScreen(sample.element), scrolls, isOnScreen(root.querySelector("button"))], [true, true, true]);
    } finally {
      await sample.close({ animate: false });
    }
  },

  async icons(fixtures) {
    const { page, strip } = iconFonts(await fixtures.npc());
    expectSame(strip.includes(page) ? page : strip, page);
  },

  async hud() {
    const token = canvas.tokens?.placeables.find(({ document }) => {
      const person = findPerson(document);
      return person && isNpc(person);
    });
    const hud = canvas.hud?.token;
    if (!canvas.ready || !token || !hud) throw new Skipped(t("selfTest.noToken"));
    try {
      await bindHud(hud, token);
      await drawn();
      const ours = hud.element.querySelector(`.col.right > .${MODULE}-hud`);
      const others = [...hud.element.querySelectorAll(".control-icon, input")].filter(
        (control) => control !== ours && control.checkVisibility({ visibilityProperty: true }),
      );
      const covered = others.filter((control) => ours && overlap(ours, control));
      expectSame([ours?.checkVisibility(), covered.map(({ className }) => className)], [true, []]);
    } finally {
      await hud.close();
    }
  },

  async settings() {
    const listed: boolean[] = [];
    try {
      for (const shown of [false, true]) {
        showSetting("badges", shown);
        listed.push(await isListed("badges"));
      }
    } finally {
      showRelevantSettings();
    }
    expectSame(listed, [false, true]);
  },
};
