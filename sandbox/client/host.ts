import type Handlebars from "handlebars";
import type { Data } from "../common/objects.ts";
import type { Platform, Source, Transport } from "../common/protocol.ts";
import type { Actor } from "./documents/actor.ts";
import type { JournalEntry } from "./documents/journal.ts";
import type { Notice } from "./probe.ts";

export interface Manifest {
  id: string;
  title: string;
  version: string;
  esmodules?: string[];
  styles?: (string | { src: string })[];
  languages?: { lang: string; path: string }[];
}

export interface ModulePack {
  id: string;
  label: string;
  documents: Source[];
}

export interface Renderable {
  render(options?: boolean | Data): unknown;
  close(): unknown;
}

export interface Toast {
  /** Shows the notice as it is now. */
  redraw(): void;
  remove(): void;
}

export interface ClientOptions extends Partial<Platform> {
  /** The major version of dnd5e. */
  version?: number;
  /** The client's language, which the module need not ship. */
  lang?: string;
  stretch?: number;
  calendar?: string;
  hoursPerDay?: number;
  /** Seeds the dice, so that they fall the same way after each load. */
  luck?: number;
  dice3d?: boolean;
}

/** All that the client core needs from a browser, or from whatever stands in for one. */
export interface Host {
  transport: Transport;
  handlebars: typeof Handlebars;
  module: { manifest: Manifest; packs: ModulePack[]; load(): unknown } | null;
  storage: Pick<Storage, "getItem" | "setItem">;
  /** Added to `foundry.applications`. */
  applications: object;
  read(path: string): Promise<string>;
  sanitize(html: string): string;
  /** Takes an error that Foundry would log and swallow. */
  report(error: unknown): void;
  /** Shows a notice, if there is a page to show it on. */
  notify(notice: Notice): Toast | null;
  /** Stands for a game system's roll dialog. */
  ask(title: string, choices: string[]): Promise<string | null>;
  readFile(file: File): Promise<string>;
  copyText(text: string): Promise<void>;
  saveFile(data: string, type: string, name: string): void;
  createSheet(actor: Actor): Renderable;
  createJournalSheet(entry: JournalEntry): Renderable;
  /** Runs between `setup` and the first drawing of the canvas. */
  drawInterface(): unknown;
}

/** A realm holds one client, so the core keeps its state in modules. Filled in by `startClient`. */
export const host = {} as Host;
export const session = { userId: "", core: 14, system: "generic", version: 6, ready: false } as Platform & {
  userId: string;
  version: number;
  ready: boolean;
};
