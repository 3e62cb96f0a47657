// Posts a card that has no dice. Its stored content is a plain line of text, and each viewer's card is drawn later from
// its flags.
import { t } from "../../host/text.ts";
import type { Person } from "../../store/flags/documents.ts";
import { awaitWrite } from "../../store/records/write.ts";
import { hash64 } from "../../store/schemas/hashes.ts";
import { type CardData, cardFlags, type Notice } from "./card-data.ts";

export const gmIds = (): string[] => game.users.filter((user) => user.isGM).map((user) => user.id);

export const speakerFor = (person: Person): ChatMessage.SpeakerData =>
  ChatMessage.getSpeaker(
    person.token ? { token: person.token as TokenDocument.Stored } : { actor: person as Actor.Stored },
  );

/** Posts a card as a whisper to some users. With an empty list it is public. */
export async function postCard(card: CardData, text: string, whisper: string[], id?: string): Promise<void> {
  const content = `<p>${foundry.utils.escapeHTML(text)}</p>`;
  const speaker = { alias: t("common.title") };
  const data = { speaker, content, whisper, flags: cardFlags(card), ...(id && { _id: id }) };
  await awaitWrite(t("card.thisCard"), ChatMessage.create(data, { keepId: id !== undefined }));
}

export const postNotice = (notice: Notice, whisper: string[] = [], id?: string): Promise<void> =>
  postCard({ notice }, t(`notice.${notice.type}`), whisper, id);

/** Whispers a change's card to the GMs, unless it has one. Resolves to whether it posted it. */
export async function postOnce(notice: Extract<Notice, { lines: unknown }>): Promise<boolean> {
  const messageId = `aff${hash64(notice.id)}`;
  if (game.messages.has(messageId)) return false;
  await postNotice(notice, gmIds(), messageId);
  return true;
}
