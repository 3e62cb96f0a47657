// Has the game system roll, and adds the module's fields to the message that it posts. They are added as the message
// goes out, since not every system lets a caller pass flags.
import { enqueue } from "../../host/queue.ts";
import type { Message } from "./card-data.ts";

/** What the module adds to a system's message: its card, and who may see the dice. */
export type CardFields = Pick<ChatMessage.CreateData, "flags" | "blind" | "whisper">;

interface AwaitedRoll {
  /** Tells that roll's message from the others, since the user can roll something else while its dialog is open. */
  isPostedAs(message: Message): boolean;
  fields(): CardFields;
}

let awaited: AwaitedRoll | null = null;

/** Runs `roll`, after any earlier one, and resolves to its message. That is null if the user has cancelled it. */
export const awaitSystemRoll = (expected: AwaitedRoll, roll: () => Promise<unknown>): Promise<Message | null> =>
  enqueue("system roll", async () => {
    let posted: Message | null = null;
    awaited = expected;
    const hook = Hooks.on("createChatMessage", (message, _options, userId) => {
      if (userId === game.userId && expected.isPostedAs(message)) posted ??= message;
    });
    try {
      await roll();
      return posted;
    } finally {
      awaited = null;
      Hooks.off("createChatMessage", hook);
    }
  });

/** Gives the fields for a message that is about to be created, if it is the roll which is awaited. */
export const awaitedFieldsFor = (message: Message): CardFields | null =>
  awaited?.isPostedAs(message) ? awaited.fields() : null;
