import type { SystemId } from "./constants.ts";
import type { Data } from "./objects.ts";

export type DocumentName =
  | "Actor"
  | "ChatMessage"
  | "Combat"
  | "Folder"
  | "JournalEntry"
  | "JournalEntryPage"
  | "Macro"
  | "Scene"
  | "Token"
  | "User"
  | "Wall";
export type Source = Data & { _id: string };

/** What a scene holds, and the field of its data that each is listed in. */
export const EMBEDDED = [
  { type: "Token", field: "tokens" },
  { type: "Wall", field: "walls" },
] as const;

/** Where documents live: in the world, in a scene, in a journal entry or in a compendium. */
export interface Address {
  type: DocumentName;
  scene?: string;
  entry?: string;
  pack?: string;
}

export type Operation =
  | { action: "create" | "update" | "delete"; address: Address; data: Source[]; options: Data }
  /** An update of unlinked tokens' actors. Each `_id` is a token's. */
  | { action: "delta"; address: Address; data: Source[]; options: Data }
  | { action: "setting"; key: string; value: unknown; options: Data }
  | { action: "targets"; tokens: string[] }
  | { action: "ping" };

export type DocumentOperation = Extract<Operation, { address: Address }>;

export interface Request {
  id: number;
  operation: Operation;
}

export interface Platform {
  core: 13 | 14;
  system: SystemId;
}

export interface Welcome {
  kind: "welcome";
  userId: string;
  platform: Platform;
  active: string[];
  settings: Data;
  tables: { address: Address; data: Source[] }[];
}

export type Packet =
  | Welcome
  /** Only the connection that asked gets `id`. A `silent` operation fires no hook. */
  | { kind: "done"; id?: number; userId: string; operation: Operation; silent?: boolean }
  | { kind: "refused"; id: number; message: string }
  | { kind: "presence"; userId: string; active: boolean };

/** The server closes a page's socket with this code to have the page reload. It is WebSocket's "Service Restart". */
export const RELOAD_CODE = 1012;

/** Carries JSON text between one client and the world. */
export interface Transport {
  send(text: string): void;
  listen(receive: (text: string) => void): void;
}
