import { DOCUMENT_OWNERSHIP_LEVELS } from "../../common/constants.ts";
import type { Data } from "../../common/objects.ts";
import { canvas, type Token } from "../canvas.ts";
import { actors, currentUser, scenes, users } from "../collections.ts";
import { Roll } from "../dice/roll.ts";
import { host, session } from "../host.ts";
import { audience, requestedMode } from "../modes.ts";
import type { Actor } from "./actor.ts";
import { Document } from "./document.ts";
import type { Scene } from "./scene.ts";
import type { User } from "./small.ts";
import type { TokenDocument } from "./token.ts";

export interface Speaker {
  scene: string | null;
  token: string | null;
  actor: string | null;
  alias: string;
}

const idOf = (value: unknown): unknown => (value instanceof Document ? value.id : value);

export class ChatMessage extends Document {
  static override documentName = "ChatMessage" as const;

  static getSpeaker(
    given: { scene?: Scene; actor?: Actor | null; token?: Token | TokenDocument | null; alias?: string } = {},
  ): Speaker {
    const user = currentUser();
    const implied = given.actor ? (given.actor.token ?? given.actor.getActiveTokens()[0]) : canvas.tokens.controlled[0];
    const actor = given.actor ?? (given.token || implied ? null : user.character);
    const found = given.token ?? implied ?? actor?.getActiveTokens()[0];
    const token = found && "document" in found ? found.document : found;
    return {
      scene: (token?.parent ?? given.scene ?? canvas.scene)?.id ?? null,
      token: token?.id ?? null,
      actor: (token?.actor ?? actor)?.id ?? null,
      alias: given.alias ?? (token ?? actor ?? user).name,
    };
  }

  static getSpeakerActor(speaker?: Speaker): Actor | null {
    return scenes.get(speaker?.scene)?.tokens.get(speaker?.token)?.actor ?? actors.get(speaker?.actor) ?? null;
  }

  declare speaker: Speaker;
  declare content: string;
  declare flavor: string;
  declare whisper: string[];
  declare blind: boolean;
  declare style: number;
  declare timestamp: number | null;
  declare rolls: Roll[];

  override initialize(): void {
    const source = this._source;
    source.author = idOf(source.author) ?? session.userId;
    source.whisper = (source.whisper as unknown[]).map(idOf);
    source.rolls = (source.rolls as unknown[]).map((roll) => (typeof roll === "string" ? roll : JSON.stringify(roll)));
    super.initialize();
    this.rolls = (source.rolls as string[]).flatMap((json) => {
      // Foundry leaves out a roll that it cannot read, and shows the rest of the message.
      try {
        return [Roll.fromJSON(json)];
      } catch {
        return [];
      }
    });
  }

  get author(): User | null {
    return users.get(this._source.author as string) ?? null;
  }
  get isAuthor(): boolean {
    return this._source.author === session.userId;
  }
  get isRoll(): boolean {
    return this.rolls.length > 0;
  }
  get speakerActor(): Actor | null {
    return ChatMessage.getSpeakerActor(this.speaker);
  }
  get alias(): string {
    return this.speaker.alias || (this.speakerActor ?? this.author)?.name || "";
  }

  override get visible(): boolean {
    return !this.whisper.length || this.isRoll || this.isAuthor || this.whisper.includes(session.userId);
  }

  get isContentVisible(): boolean {
    return !this.whisper.length || this.whisper.includes(session.userId) || (this.isAuthor && !this.blind);
  }

  override getUserLevel(user: User): number {
    return user.id === this._source.author ? DOCUMENT_OWNERSHIP_LEVELS.OWNER : DOCUMENT_OWNERSHIP_LEVELS.NONE;
  }

  override prepareCreate(options: Data): void {
    if (this.rolls.some((roll) => roll.total === undefined))
      throw new Error("A ChatMessage's rolls must be evaluated.");
    const mode = requestedMode(options);
    const text = { content: host.sanitize(String(this.content)), flavor: host.sanitize(this.flavor ?? "") };
    this.updateSource({ ...text, ...(mode && audience(mode, this.whisper)) });
  }

  override prepareUpdate(changes: Data): void {
    for (const key of ["content", "flavor"]) if (key in changes) changes[key] = host.sanitize(String(changes[key]));
  }
}
