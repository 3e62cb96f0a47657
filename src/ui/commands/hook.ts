import { typedText } from "../../host/compat.ts";
import { attempt } from "../../host/text.ts";

/** Takes the module's commands out of the chat. Foundry needs the answer at once; the work can follow. */
export function onChatLine(line: string): boolean {
  const [, name, rest = ""] = /^\s*\/(social|chemistry|affinity)(?:\s(.*))?$/is.exec(typedText(line)) ?? [];
  if (!name) return true;
  void attempt(async () => (await import("./run.ts")).runCommand(name.toLowerCase(), rest));
  return false;
}
