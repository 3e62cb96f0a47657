// What is open on a relation, each thing with its buttons. A relation with nothing open shows none.
import { t } from "../../host/text.ts";
import type { Degree } from "../../rules/degrees.ts";
import { settle } from "../../rules/standing.ts";
import type { Holder } from "../../rules/state.ts";
import { dateOf, moment } from "../../world/clock.ts";
import { heldRolls } from "../../world/held-rolls.ts";
import { nameAt, type Person } from "../../world/people.ts";
import { noteOn } from "../../world/store.ts";
import { captionOf } from "../cards/check-words.ts";
import { type DaysModel, daysModel } from "../good-days.ts";

export interface FollowUpsModel {
  /** The temporary degree, which can be made permanent. */
  keep: Degree | null;
  canEnd: boolean;
  resentful: boolean;
  lies: { id: string; label: string; date: string }[];
  held: { id: string; text: string }[];
  days: DaysModel | null;
}

export function followUpsModel(npc: Person, holder: Holder, subject: string): FollowUpsModel {
  const { temporary, resentful, until, lies } = settle(holder, subject, moment()).attitude;
  return {
    keep: temporary?.degree ?? null,
    canEnd: until !== null,
    resentful,
    lies: lies.map(({ id, time, about }) => ({
      id,
      label: noteOn(npc, id) || (about ? t("followUp.lieAbout", { name: nameAt(about) }) : t("followUp.lie")),
      date: dateOf(time),
    })),
    held: heldRolls(holder.key, subject).map(({ message, request }) => ({
      id: message.id ?? "",
      text: captionOf(request),
    })),
    days: daysModel(holder, subject),
  };
}
