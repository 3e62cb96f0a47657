// Catches the module's commands as they are sent from the chat box.
import { typedText } from "../../host/compat.ts";
import { VOCABULARIES } from "../../words/vocabulary.ts";
import { isRepeatedByDoubleClick } from "./repeats.ts";
import { commandNamed, runCommand } from "./run.ts";

/**
 * Types a refused command into the chat box again, so that it can be corrected. Foundry empties the box once a module
 * has taken its line.
 */
function retype(box: Element, text: string): void {
  const page = box.ownerDocument;
  const content = box.matches("textarea") ? (box as HTMLTextAreaElement).value : box.textContent;
  // This is the only way to type that both v13's text area and v14's editor understand.
  if (page.activeElement === box && !content.trim()) page.execCommand("insertText", false, text);
}

/**
 * Runs a line if it is one of the module's commands, and then returns false to keep it out of the chat. Foundry needs
 * that answer at once, so the command is not awaited.
 */
export function onChatLine(line: string): boolean {
  const text = typedText(line).trim();
  const [, typedName = "", rest = ""] = /^\/(\S+)(?:\s(.*))?$/s.exec(text) ?? [];
  const name = commandNamed(typedName);
  if (!name) return true;
  // Waiting twice is the one thing that two quick clicks are meant to do, as on the clock's own button.
  const isWait = name === "affinity" && VOCABULARIES.some((words) => words.after("keyword.wait", rest) !== null);
  if (isRepeatedByDoubleClick(text) && !isWait) return false;
  // A macro's command was never in the chat box, so it is not typed there again.
  const focused = globalThis.document?.activeElement;
  const box = focused?.closest("#chat-message") && focused;
  void runCommand(name, rest).then((done) => {
    if (!done && box) setTimeout(retype, 0, box, text);
  });
  return false;
}
