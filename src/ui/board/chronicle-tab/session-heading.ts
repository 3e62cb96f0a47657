// The heading of a session in the chronicle, where the GM can name it, recap it, or join it to the one before.
import { t } from "../../../host/text.ts";
import { joinSessions, nameSession } from "../../../world/sessions/edits.ts";
import type { Period } from "../../../world/sessions/periods.ts";
import { allSessions, type Session, sessionDate, sessionTitle } from "../../../world/sessions/sessions.ts";
import { type LastChange, lastChangeOf } from "../../changes/last-change.ts";
import { type MenuModel, menuModel } from "../../parts/menu.ts";
import { type Control, dataAt, type ViewAction } from "../../view/control.ts";
import { openRecap } from "./recap.ts";

/** The model of board/chronicle-tab/session-heading.hbs. */
export interface SessionHeadingModel {
  key: string;
  /** The session's date or, for a break, what stands in its place. */
  title: string;
  session: { start: number; name: string; menu: MenuModel } | null;
}

/** Builds a period's heading. A campaign that has had no session yet needs none. */
export function sessionHeadingModel({ session, earlier }: Period): SessionHeadingModel | null {
  if (!session) {
    if (earlier) return { key: `after ${earlier.start}`, title: t("session.between"), session: null };
    return allSessions().length > 0 ? { key: "before", title: t("session.beforeFirst"), session: null } : null;
  }
  const { start, name } = session;
  const menu = menuModel(t("session.menu", { session: sessionTitle(session) }), [
    { action: "recapSession", icon: "scroll", text: t("session.recap") },
    { action: "joinSession", icon: "link", text: t("session.join"), off: !earlier },
  ]);
  return { key: String(start), title: sessionDate(session), session: { start, name, menu } };
}

/** Finds the session whose heading a control is in, and the one before it. Another GM may have joined it to that since. */
function sessionsAt(control: Control): Session[] {
  const start = Number(dataAt(control, "session"));
  return allSessions().filter((session) => session.start <= start);
}

/** Makes the headings' actions. `report` is given each change, to show it with its Undo. */
export const sessionActions = (report: (change: LastChange | null) => void): Record<string, ViewAction> => ({
  async nameSession(control) {
    const [session] = sessionsAt(control);
    const text = t(control.value.trim() ? "session.named" : "session.unnamed");
    if (session) report(lastChangeOf(await nameSession(session, control.value), text));
  },
  async joinSession(control) {
    const [session, earlier] = sessionsAt(control);
    if (!session || !earlier || String(session.start) !== dataAt(control, "session")) return;
    report(lastChangeOf(await joinSessions(earlier, session), t("session.joined")));
  },
  recapSession: (control) => openRecap({ session: Number(dataAt(control, "session")) }),
});
