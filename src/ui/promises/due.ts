// Words when a promise is due. It names nobody, and so is safe on a player's page.
import { daysAgo, t } from "../../host/text.ts";
import { dayName, daysSince } from "../../world/clock/calendar.ts";
import { isOverdue } from "../../world/promises/promises.ts";
import type { StoredPromise } from "../../world/promises/record-kinds.ts";

/** The model of promises/due.hbs. */
export interface DueModel {
  text: string;
  /** The day on which it is due or was settled, by the game's calendar. */
  date: string | null;
  isOverdue: boolean;
}

/** Words a due date from today: "Due in 10 days", "Due today" or "Overdue by 11 days". */
export function dueText(due: number): string {
  const days = daysSince(due);
  if (game.time.worldTime <= due) return t("promise.due", { when: daysAgo(days) });
  return days === 0 ? t("promise.overdueToday") : t("promise.overdueBy", { count: days });
}

/** Says where a promise stands: when it is due or, once it is settled, how it ended. */
export function dueModel(promise: StoredPromise): DueModel {
  const { settled, due } = promise;
  if (settled) return { text: t(`promise.status.${settled.as}`), date: dayName(settled.time), isOverdue: false };
  if (due === undefined) return { text: t("promise.noDue"), date: null, isOverdue: false };
  return { text: dueText(due), date: dayName(due), isOverdue: isOverdue(promise) };
}
