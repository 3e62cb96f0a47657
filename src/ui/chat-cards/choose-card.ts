// Chooses which card, if any, this user is shown for a chat message.
import template from "../../../templates/chat-cards/check.hbs";
import { localiseRefusal, t } from "../../host/text.ts";
import { orThrow, type Refusal } from "../../rules/basics/refusal.ts";
import { keyOfUuid } from "../../store/schemas/keys.ts";
import {
  firstImpressionsOn,
  insightOn,
  type Message,
  noticeOn,
  problemOn,
  requestOn,
} from "../../world/chat/card-data.ts";
import { trustedAttemptOn } from "../../world/influence/cards.ts";
import { View } from "../view/view.ts";
import { createAttemptCard } from "./attempt-card.ts";
import { createPlayersAttemptCard } from "./attempt-for-players.ts";
import { createCheckCard } from "./check-card.ts";
import { createDeedCard } from "./deed-card.ts";
import { createDisguisesCard } from "./disguises-card.ts";
import { createFirstImpressionCard } from "./first-impression-card.ts";
import { createInsightCard } from "./insight-card.ts";
import { createNoticeCard } from "./notice-card.ts";
import { createWelcomeCard } from "./welcome-card.ts";

/** Makes a view whose model throws, so that `View` draws the refusal in place of a card. */
function problemCard(message: Message, problem: Refusal): View {
  const model = (): never => {
    throw localiseRefusal(problem, { name: t("card.thisCard"), key: keyOfUuid(message.uuid ?? "") });
  };
  return new View({ template, model });
}

/** What this user is shown of a message, and whether it takes the place of the message's own content. */
export function cardFor(message: Message): { view: View; replaces: boolean } | null {
  const problem = problemOn(message);
  if (problem) return { view: problemCard(message, problem), replaces: false };
  const request = orThrow(requestOn(message));
  const firstImpressions = orThrow(firstImpressionsOn(message));
  const insight = orThrow(insightOn(message));
  const notice = orThrow(noticeOn(message));
  const visible = message.isContentVisible;
  const attempt = trustedAttemptOn(message);
  if (attempt && game.user.isGM) return { view: createAttemptCard(message, attempt), replaces: false };
  if (attempt) return visible ? { view: createPlayersAttemptCard(message, attempt), replaces: false } : null;
  if (insight && game.user.isGM) return { view: createInsightCard(message, insight), replaces: false };
  if (notice && "lines" in notice)
    return game.user.isGM && message.author?.isGM ? { view: createDeedCard(message, notice), replaces: true } : null;
  if (notice?.type === "disguises")
    return game.user.isGM && message.author?.isGM
      ? { view: createDisguisesCard(message, notice), replaces: true }
      : null;
  // Only a GM's notice is drawn. Otherwise a player could forge one, and have a GM's click merge any two people.
  if (notice && visible && message.author?.isGM)
    return {
      view: notice.type === "ruleSet" ? createWelcomeCard(notice.set) : createNoticeCard(message, notice),
      replaces: true,
    };
  if (request && (visible || game.user.isGM))
    return { view: createCheckCard(message, request), replaces: visible && request.dice === "own" };
  return firstImpressions && visible
    ? { view: createFirstImpressionCard(message, firstImpressions), replaces: true }
    : null;
}
