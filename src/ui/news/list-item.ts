// One piece of news, which is a deed's delayed effect, wherever it is listed, with its buttons.
import { notify } from "../../host/notify.ts";
import { t, type TextKey } from "../../host/text.ts";
import { reportFailures } from "../../store/commit/bulk.ts";
import { dateOf } from "../../world/clock/calendar.ts";
import { effectText } from "../../world/deeds/card-lines.ts";
import { type DelayedEffect, pendingDelayedEffects } from "../../world/deeds/delayed-effects.ts";
import { resolveDelayedEffect } from "../../world/deeds/resolve.ts";
import { personOrFactionAt } from "../../world/people/people.ts";
import { nameAt, type Naming } from "../../world/visibility/names.ts";
import { askAndUndo, wholeChange } from "../changes/ask-undo.ts";
import { type Likeness, likenessAt } from "../parts/likeness.ts";
import { type SentenceModel, sentenceModel } from "../parts/sentence.ts";
import { uncountedActions, type UncountedModel, uncountedModels } from "../points/uncounted.ts";
import type { ViewAction } from "../view/control.ts";

/** The model of news/list-item.hbs. */
export interface NewsModel extends Pick<DelayedEffect, "id" | "resolvedBy" | "isDue"> {
  portrait: Likeness;
  /** Whom it moves and how far, as in "Guild −1". */
  effect: SentenceModel;
  undoLabel: string;
  /** The deed's sentence. */
  text: string;
  state: string;
  uncounted: UncountedModel[];
}

function stateKey({ resolvedBy, dropped, isDue, isVoid }: DelayedEffect): TextKey {
  if (!resolvedBy && isVoid) return "word.void";
  if (resolvedBy) return dropped ? "cause.wordDropped" : "word.applied";
  return isDue ? "word.arrived" : "word.due";
}

export function newsModel(effect: DelayedEffect): NewsModel {
  const { id, resolvedBy, isDue, who, text, due } = effect;
  const word = (naming: Naming): string => effectText(naming(who), effect);
  return {
    id,
    resolvedBy,
    isDue,
    text,
    portrait: likenessAt(who),
    effect: sentenceModel(word),
    undoLabel: t("word.undo", { effect: word(nameAt) }),
    state: t(stateKey(effect), { date: dateOf(due) }),
    uncounted: resolvedBy ? uncountedModels(resolvedBy, [personOrFactionAt(who)]) : [],
  };
}

async function resolveAndNotify(id: string, applies: boolean): Promise<void> {
  const isVoid = pendingDelayedEffects().some((effect) => effect.id === id && effect.isVoid);
  const result = await resolveDelayedEffect(id, applies);
  if (!result) return;
  reportFailures(result);
  if (result.isUnfinished) return;
  if (!applies || isVoid) notify("info", t(isVoid ? "word.wasVoid" : "word.wasDropped"));
  // One document always changes: the one that notes that the effect is resolved.
  else notify("info", t(result.changed.length === 1 ? "word.movedNobody" : "word.wasApplied"));
}

export const newsActions: Record<string, ViewAction> = {
  ...uncountedActions,
  applyWord: ({ value }) => resolveAndNotify(value, true),
  dropWord: ({ value }) => resolveAndNotify(value, false),
  undoWord: ({ value }) => askAndUndo(wholeChange(value)),
};
