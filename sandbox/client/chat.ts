import { CHAT_MESSAGE_STYLES } from "../common/constants.ts";
import { unescapeHTML } from "../common/text.ts";
import { currentUser, documentClasses } from "./collections.ts";
import { Roll } from "./dice/roll.ts";
import type { ChatMessage, Speaker } from "./documents/chat-message.ts";
import { Hooks } from "./hooks.ts";
import { session } from "./host.ts";
import { modeOption, type Visibility } from "./modes.ts";

const ROLL_COMMANDS: Record<string, Visibility | null> = {
  r: null,
  roll: null,
  pr: "public",
  publicroll: "public",
  gmr: "gm",
  gmroll: "gm",
  br: "blind",
  broll: "blind",
  blindroll: "blind",
  sr: "self",
  selfroll: "self",
};

export async function processMessage(given: string, options: { speaker?: Speaker } = {}): Promise<unknown> {
  const message = given.trim();
  if (!message) return undefined;
  const Message = documentClasses.ChatMessage as typeof ChatMessage;
  const speaker = options.speaker ?? Message.getSpeaker();
  if (!Hooks.call("chatMessage", chat, message, { user: session.userId, speaker })) return undefined;

  const line = session.core >= 14 ? message.replace(/^<p>(.*)<\/p>$/s, "$1") : message;
  const [, word, rest = line] = /^\/(\S+)\s*(.*)$/s.exec(line) ?? [];
  const command = word?.toLowerCase() ?? (speaker.actor ? "ic" : "ooc");
  if (Object.hasOwn(ROLL_COMMANDS, command)) {
    const [formula = "", flavor = ""] = unescapeHTML(rest.replaceAll("&nbsp;", " ")).split("#");
    const visibility = ROLL_COMMANDS[command];
    const roll = new Roll(formula, Message.getSpeakerActor(speaker)?.getRollData());
    return roll.toMessage({ speaker, flavor: flavor.trim() }, visibility ? modeOption(visibility) : {});
  }
  const content = rest.replaceAll("\n", "<br>");
  if (command === "ooc")
    return Message.create({ content, style: CHAT_MESSAGE_STYLES.OOC, speaker: { alias: currentUser().name } });
  if (command !== "ic") throw new Error(`/${word} is not a valid chat message command.`);
  if (!speaker.actor) throw new Error("Speaking in character needs a character or a selected token.");
  return Message.create({ content, style: CHAT_MESSAGE_STYLES.IC, speaker });
}

export const chat = { processMessage };
