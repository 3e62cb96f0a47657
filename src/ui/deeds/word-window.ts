// The small window that says that word has arrived. It goes when none waits.
import template from "../../../templates/deeds/word.hbs";
import { notify, t } from "../../host/text.ts";
import { reportFailures } from "../../world/changes/bulk.ts";
import { settleWord } from "../../world/deeds/record.ts";
import { pendingWord, wordOf } from "../../world/deeds/word.ts";
import { View } from "../view/view.ts";
import { openWindow } from "../windows/window.ts";
import { wordActions, type WordModel, wordModel } from "./word.ts";

export async function settle(id: string, applies: boolean): Promise<void> {
  const result = await settleWord(id, applies);
  if (result) reportFailures(result);
  const outcome = !applies ? "word.wasDropped" : result?.changed.length === 1 ? "word.movedNobody" : "word.wasApplied";
  if (result && !result.finish) notify("info", t(outcome));
}

function create(close: () => void): View {
  /** One that has been dealt with keeps its row, so that no other's buttons come under the pointer. */
  const deeds = new Map<string, string>();
  function model(): { words: WordModel[] } {
    const due = pendingWord().filter(({ isDue }) => isDue);
    for (const { id, deed } of due) deeds.set(id, deed);
    if (due.length === 0) setTimeout(close);
    return { words: [...deeds].flatMap(([id, deed]) => wordOf(deed).filter((word) => word.id === id)).map(wordModel) };
  }
  return new View({ template, clock: true, people: () => [], model, actions: wordActions });
}

export const open = (): Promise<void> =>
  openWindow({ id: "word", title: t("word.arrived"), width: 420, keep: true, unasked: true, create });
