// Asks the user to confirm something, in a small window that lists what it will do.

import template from "../../../templates/view/question.hbs";
import { t } from "../../host/text.ts";
import { View } from "./view.ts";
import { openWindow } from "./window.ts";

export interface Question {
  title: string;
  /** Each list has a sentence that leads into it. One with no lines is only that sentence. */
  lists: { heading: string; lines: readonly string[] }[];
  /** The words on the button that goes ahead. */
  confirm: string;
}

interface QuestionModel {
  lists: { heading: string; lines: string[] }[];
  confirm: string;
}

const MAX_LINES = 100;

const shortened = (lines: readonly string[]): string[] =>
  lines.length > MAX_LINES
    ? [...lines.slice(0, MAX_LINES), t("common.more", { count: lines.length - MAX_LINES })]
    : [...lines];

/** Resolves to true if the user goes ahead, and to false if they cancel or close the window. */
export function ask({ title, lists, confirm }: Question): Promise<boolean> {
  return new Promise((resolve, reject) => {
    const model = (): QuestionModel => ({
      confirm,
      lists: lists.map(({ heading, lines }) => ({ heading, lines: shortened(lines) })),
    });
    function create(close: () => void): View {
      const answer = (isYes: boolean) => (): void => {
        resolve(isYes);
        close();
      };
      return new View({ template, model, people: () => [], actions: { confirm: answer(true), cancel: answer(false) } });
    }
    openWindow({ id: "question", title, width: 440, create, onClose: () => resolve(false) }).catch(reject);
  });
}
