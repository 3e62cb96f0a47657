// The GM's buttons that move world time, since Foundry's clock does not tick by itself.
import { t } from "../../host/text.ts";
import { durationText } from "../../world/clock/duration-text.ts";
import { dayLength, rulesContext } from "../../world/clock/rules-context.ts";
import { canTakeBackSkip, endAllConversations, skipTime, takeBackSkip } from "../../world/timers/passing-time.ts";

export const clockActions = {
  endAll: endAllConversations,
  wait: (): Promise<void> => skipTime(rulesContext().rules.lapseSeconds),
  nextDay: (): Promise<void> => skipTime(dayLength()),
  takeBack: takeBackSkip,
};

/** The model of room/clock.hbs. */
export interface ClockModel {
  wait: string;
  canTakeBack: boolean;
}

const FIVE_MINUTES = 300;

/** Words the Wait button, which skips as much time as a temporary degree lasts, and says how long that is. */
export function waitLabel(): string {
  const seconds = rulesContext().rules.lapseSeconds;
  return seconds === FIVE_MINUTES ? t("time.wait") : t("time.waitSpan", { span: durationText(seconds) });
}

export const clockModel = (): ClockModel => ({ wait: waitLabel(), canTakeBack: canTakeBackSkip() });
