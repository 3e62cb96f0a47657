// Word of a deed wherever it is listed, and telling the GM when it has arrived.
import { attempt, notify, signed, someSentences, t } from "../../host/text.ts";
import { keepersOf, undoChange } from "../../world/changes/undo.ts";
import { pendingWord, type Tidings } from "../../world/deeds/word.ts";
import { nameAt } from "../../world/knowledge/clearance.ts";
import { dateOf } from "../../world/time/clock.ts";
import { openWord, settleWord } from "../open.ts";
import type { Action } from "../view/control.ts";

/** For parts/word.hbs. */
export interface WordModel extends Pick<Tidings, "id" | "heard" | "isDue"> {
  effect: string;
  /** The deed's sentence. */
  text: string;
  state: string;
}

export function wordModel({ id, heard, dropped, isDue, who, steps, text, due }: Tidings): WordModel {
  const state = heard ? (dropped ? "cause.wordDropped" : "word.applied") : isDue ? "word.arrived" : "word.due";
  return {
    id,
    heard,
    isDue,
    text,
    effect: t("deed.effect", { name: nameAt(who), steps: signed(steps) }),
    state: t(state, { date: dateOf(due) }),
  };
}

export const wordActions: Record<string, Action> = {
  applyWord: ({ value }) => settleWord(value, true),
  dropWord: ({ value }) => settleWord(value, false),
  undoWord: ({ value }) => undoChange(value, keepersOf(value)),
};

let told: string[] = [];

/** Call when the game is ready, when the clock has moved, and when there is new word. */
export function watchWord(): void {
  const due = game.user.isGM ? pendingWord().filter(({ isDue }) => isDue) : [];
  const news = due.filter(({ id }) => !told.includes(id));
  told = due.map(({ id }) => id);
  if (news.length === 0) return;
  notify("info", someSentences(news.map(({ who, text }) => t("word.reaches", { name: nameAt(who), text }))));
  if (globalThis.document) void attempt(openWord);
}
