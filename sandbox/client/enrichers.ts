import type { Data } from "../common/objects.ts";
import { strict } from "../common/strict.ts";

export interface Enricher {
  id?: string;
  pattern: RegExp;
  replaceParent?: boolean;
  enricher(match: RegExpMatchArray, options: Data): HTMLElement | null | Promise<HTMLElement | null>;
  onRender?(element: HTMLElement): void;
}

/** `CONFIG.TextEditor`. */
export const textEditorConfig = strict("CONFIG.TextEditor", { enrichers: [] as Enricher[] });
