// Asks the user to confirm something, in a small window that lists what it will do.
import template from "../../../templates/view/question.hbs";
import { t } from "../../host/text.ts";
import { View } from "./view.ts";
import { openWindow } from "./window.ts";

export interface Question {
  title: string;
  /**
   * Each list has a sentence that leads into it. One with no lines is only that sentence. Names are short, so a list
   * that `isNames` is set in columns.
   */
  lists: { heading: string; lines: readonly string[]; isNames?: boolean }[];
  /** The words on the button that goes ahead. */
  confirm: string;
}

interface QuestionModel {
  lists: { heading: string; lines: string[]; isNames: boolean }[];
  confirm: string;
}

const MAX_LINES = 100;

/** Keeps the first lines of a list, and adds one that says how many more there are. */
export const shortened = (lines: readonly string[], max = MAX_LINES): string[] =>
  lines.length > max ? [...lines.slice(0, max), t("common.more", { count: lines.length - max })] : [...lines];

/** Resolves to true if the user goes ahead, and to false if they cancel or close the window. */
export function ask({ title, lists, confirm }: Question): Promise<boolean> {
  return new Promise((resolve, reject) => {
    const model = (): QuestionModel => ({
      confirm,
      lists: lists.map(({ heading, lines, isNames = false }) => ({ heading, lines: shortened(lines), isNames })),
    });
    function create(close: () => void): View {
      const answer = (isYes: boolean) => (): void => {
        resolve(isYes);
        close();
      };
      return new View({ template, model, people: () => [], actions: { confirm: answer(true), cancel: answer(false) } });
    }
    openWindow({ id: "question", title, width: 440, isDialog: true, create, onClose: () => resolve(false) }).catch(
      reject,
    );
  });
}
