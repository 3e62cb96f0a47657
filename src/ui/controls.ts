// The module's ways in: the actor directory, the scene controls, a key and the settings window.
import { MODULE } from "../host/module.ts";
import { attempt, fullKey, t } from "../host/text.ts";
import { findPerson } from "../world/people/people.ts";
import { clockActions, waitLabel } from "./clock.ts";
import { planDrop } from "./drag/plans.ts";
import { acceptDrops } from "./drag/zone.ts";
import { openOverview, openRoom, openRuleSets, openSelfTest } from "./open.ts";
import { dataAt } from "./view/control.ts";
import { ignoreRepeats } from "./view/double-click.ts";

export const ICON = "fa-solid fa-masks-theater";

const overviewTitle = (): string => t(game.user.isGM ? "board.title" : "people.title");

export function registerControls(): void {
  game.keybindings.register(MODULE, "overview", {
    name: fullKey("controls.key"),
    // Systems keep taking more keys for themselves, so the user chooses one.
    editable: [],
    onDown() {
      void attempt(openOverview);
      return true;
    },
  });

  registerMenu("ruleSets", "fa-solid fa-book", openRuleSets);
  registerMenu("selfTest", "fa-solid fa-stethoscope", openSelfTest);
}

function registerMenu(name: "ruleSets" | "selfTest", icon: string, open: () => Promise<void>): void {
  /** Foundry wants a class at start. This one only fetches the real window. */
  class Menu extends foundry.applications.api.ApplicationV2 {
    override async render(): Promise<this> {
      await attempt(open);
      return this;
    }
  }
  const texts = { name: fullKey(`${name}.title`), label: fullKey(`${name}.open`), hint: fullKey(`${name}.hint`) };
  game.settings.registerMenu(MODULE, name, { ...texts, icon, type: Menu, restricted: true });
}

export function addSceneControls(controls: Record<string, foundry.applications.ui.SceneControls.Control>): void {
  const tools = controls.tokens?.tools;
  if (!tools) return;
  const add = (id: string, title: string, icon: string, act: () => Promise<unknown>, repeats = false): void => {
    const name = `${MODULE}-${id}`;
    tools[name] = {
      name,
      title,
      icon,
      order: Object.keys(tools).length + 1,
      button: true,
      onChange(event) {
        if (!repeats) ignoreRepeats(event);
        void attempt(act);
      },
    };
  };
  add("overview", overviewTitle(), ICON, openOverview);
  if (!game.user.isGM) return;
  add("room", t("room.title"), "fa-solid fa-door-open", openRoom);
  add("end", t("time.endAll"), "fa-solid fa-comment-slash", clockActions.endAll);
  add("wait", waitLabel(), "fa-solid fa-hourglass-half", clockActions.wait, true);
  add("day", t("time.nextDay"), "fa-solid fa-sun", clockActions.nextDay);
}

/** Foundry asks for the scene controls again only on a reset, and one of their labels names the lapse. */
export function relabelSceneControls(setting: string): void {
  if (setting === "lapseSeconds") void ui.controls?.render({ reset: true });
}

export function addDirectoryControls(directory: HTMLElement): void {
  acceptDrops(directory, (over, payload, temporary) => {
    const element = over.closest<HTMLElement>("[data-entry-id]");
    const npc = element && findPerson(game.actors.get(dataAt(element, "entry-id")));
    return { element: element ?? directory, ...planDrop(payload, { npc }, temporary) };
  });

  if (directory.querySelector(`.${MODULE}-overview`)) return;
  const button = document.createElement("button");
  button.type = "button";
  button.className = `${MODULE}-overview`;
  button.innerHTML = `<i class="${ICON}" inert></i> `;
  button.append(overviewTitle());
  button.addEventListener("click", (event) => {
    ignoreRepeats(event);
    void attempt(openOverview);
  });
  (directory.querySelector(".header-actions") ?? directory).append(button);
}
