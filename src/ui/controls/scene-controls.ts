// The module's buttons among the token controls, at the side of the map.
import { MODULE } from "../../host/module.ts";
import { runAndReport } from "../../host/notify.ts";
import { t } from "../../host/text.ts";
import { runningEncounter } from "../../world/room/encounter.ts";
import { openPlayersRoom } from "../influence/players-window.ts";
import { clockActions, waitLabel } from "../room/clock.ts";
import { openRoom } from "../room/window.ts";
import { ignoreRepeats } from "../view/double-click.ts";
import { ICON } from "../view/icon.ts";
import { openOverview, overviewTitle } from "./overview.ts";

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
        void runAndReport(act);
      },
    };
  };
  add("overview", overviewTitle(), ICON, openOverview);
  if (!game.user.isGM && runningEncounter())
    add("encounter", t("influence.title"), "fa-solid fa-champagne-glasses", openPlayersRoom);
  if (!game.user.isGM) return;
  add("room", t("room.title"), "fa-solid fa-door-open", openRoom);
  add("end", t("time.endAll"), "fa-solid fa-comment-slash", clockActions.endAll);
  add("wait", waitLabel(), "fa-solid fa-hourglass-half", clockActions.wait, true);
  add("day", t("time.nextDay"), "fa-solid fa-sun", clockActions.nextDay);
}

/**
 * Rebuilds the scene controls when the lapse setting changes, since the Wait button's label says how long the lapse is.
 * Foundry asks for the controls again only on a reset.
 */
export function relabelSceneControls(setting: string): void {
  if (setting === "lapseSeconds") void ui.controls?.render({ reset: true });
}
