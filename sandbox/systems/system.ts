import type { CalendarData } from "../client/calendar.ts";
import type { Actor } from "../client/documents/actor.ts";
import type { ChatMessage } from "../client/documents/chat-message.ts";

/** 1 is advantage or fortune, and -1 the opposite. */
export type Edge = -1 | 0 | 1;

export interface SheetRoll {
  key: string;
  label: string;
  bonus: number;
  /** What its button shows, if not the bonus with its sign. */
  shown?: string;
  roll(edge: Edge): Promise<unknown>;
}

export interface GameSystem {
  title: string;
  version(): string;
  Actor: typeof Actor;
  /** What the system adds to `CONFIG`. */
  config?: object;
  /** The system's own calendar of a name, or its usual one. */
  calendar?(name?: string): CalendarData | undefined;
  init?(): void;
  /** What the system does to a drawn message after core's hook. */
  finishMessage?(message: ChatMessage, element: HTMLElement): Promise<void>;
  /** The roll buttons on an actor's sheet. */
  rolls(actor: Actor): SheetRoll[];
}
