import template from "../../../templates/cards/check.hbs";
import { localised, t } from "../../host/text.ts";
import { Refusal } from "../../rules/refusal.ts";
import { meetingOn, type Message, requestOn } from "../../world/checks/card.ts";
import { keyOfUuid } from "../../world/people/people.ts";
import { View } from "../view/view.ts";
import { createCheckCard } from "./check-card.ts";
import { createMeetingCard } from "./meeting-card.ts";

function problemCard(message: Message, problem: Refusal): View {
  const model = (): never => {
    throw localised(problem, { name: t("card.thisCard"), key: keyOfUuid(message.uuid ?? "") });
  };
  return new View({ template, model });
}

/** What this user is shown of a message, and whether it takes the place of the message's own content. */
export function cardFor(message: Message): { view: View; replaces: boolean } | null {
  const request = requestOn(message);
  const meeting = meetingOn(message);
  if (request instanceof Refusal) return { view: problemCard(message, request), replaces: false };
  if (meeting instanceof Refusal) return { view: problemCard(message, meeting), replaces: false };
  const visible = message.isContentVisible;
  if (request && (visible || game.user.isGM))
    return { view: createCheckCard(message, request), replaces: visible && request.dice === "own" };
  return meeting && visible ? { view: createMeetingCard(message, meeting), replaces: true } : null;
}
