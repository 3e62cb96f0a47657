// Makes the board's first opening about as quick as a later one. A browser runs code slowly the first time, so the
// People tab is worked out once while the GM's client has nothing else to do, and the result is thrown away. The last
// session, which decides the tab that the board opens on, is found then too, and is remembered.
import template from "../../../templates/board/people-tab/tab.hbs";
import { unlessUnreadable } from "../../store/load.ts";
import { lastSession } from "../../world/sessions/sessions.ts";
import { peopleTabModel } from "./people-tab/model.ts";
import { PeopleTabState } from "./people-tab/state.ts";

/** Call when the game is ready. Where the browser cannot say when it is idle, the first opening is simply slower. */
export function warmUpBoard(): void {
  if (!game.user.isGM) return;
  globalThis.requestIdleCallback?.(() => unlessUnreadable(() => template(peopleTabModel(new PeopleTabState(), null))));
  globalThis.requestIdleCallback?.(() => unlessUnreadable(lastSession));
}
