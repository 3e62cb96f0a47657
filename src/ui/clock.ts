// Foundry's clock does not tick by itself, so the GM gets buttons that move it.
import { t } from "../host/text.ts";
import { STANDARD_RULES } from "../rules/house-rules.ts";
import { moment } from "../world/clock.ts";
import { canTakeBackSkip, endAllConversations, skipTime } from "../world/passing-time.ts";

export const clockActions = {
  endAll: endAllConversations,
  wait: (): Promise<void> => skipTime("lapse"),
  nextDay: (): Promise<void> => skipTime("day"),
  takeBack: (): Promise<void> => skipTime("back"),
};

export function clockModel(): { wait: string; canTakeBack: boolean } {
  const seconds = moment().rules.lapseSeconds;
  const wait = seconds === STANDARD_RULES.lapseSeconds ? t("time.wait") : t("time.waitSeconds", { seconds });
  return { wait, canTakeBack: canTakeBackSkip() };
}
