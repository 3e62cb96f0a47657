// How much an import may hold. Past a limit it is refused, with that limit.
import { textLanguage } from "../../../host/language.ts";
import { t } from "../../../host/text.ts";
import type { Refusal } from "../../../rules/basics/refusal.ts";
import { isOwnExport, mayBeOwnExport } from "./own-exports.ts";
import { badImport } from "./refusal.ts";

const MEGABYTE = 1024 * 1024;
const MAX_MEGABYTES = 200;
const MAX_TABLE_MEGABYTES = 5;
const MAX_ROWS = 5000;
/** Lines are counted before anything is parsed, so that a far longer list is refused at once. */
const MAX_LINES = 100_000;
const MAX_COLUMNS = 500;

/** Refuses what is too large even for one of the module's own exports. */
export function requireImportSize({ size }: Pick<Blob, "size">): void {
  if (size > MAX_MEGABYTES * MEGABYTE) throw badImport(t("transfer.tooBig", { limit: MAX_MEGABYTES }));
}

function requireTableSize({ size }: Pick<Blob, "size">): void {
  if (size > MAX_TABLE_MEGABYTES * MEGABYTE) throw badImport(t("transfer.tableTooBig", { limit: MAX_TABLE_MEGABYTES }));
}

/** Refuses texts that are too large together. The module's own exports have the larger limit. */
export function requireSizes(texts: readonly string[]): void {
  const others = texts.filter((text) => !isOwnExport(text));
  // A character takes at least a byte, so a text that is far too long is refused without being encoded.
  const lengthOf = (some: readonly string[]): { size: number } => ({
    size: some.reduce((sum, { length }) => sum + length, 0),
  });
  requireTableSize(lengthOf(others));
  requireImportSize(lengthOf(texts));
  requireTableSize(new Blob(others));
  requireImportSize(new Blob([...texts]));
  if (others.some((text) => text.split(/[\r\n]+/, MAX_LINES + 2).filter(Boolean).length > MAX_LINES))
    throw tooManyRows();
}

/** So many bytes of a file show whether it may be one of the module's exports. */
const OPENING_BYTES = 4096;

/** Refuses a file that its size and its opening show to be too large, so that the rest need not be read. */
export async function requireFileSize(file: Blob): Promise<void> {
  if (mayBeOwnExport(await file.slice(0, OPENING_BYTES).text())) requireImportSize(file);
  else requireTableSize(file);
}

function tooManyRows(): Refusal {
  const { format } = new Intl.NumberFormat(textLanguage());
  return badImport(t("transfer.tooManyRows", { limit: format(MAX_ROWS), lines: format(MAX_LINES) }));
}

export function requireFewRows(count: number): void {
  if (count > MAX_ROWS) throw tooManyRows();
}

export function requireFewColumns(count: number): void {
  if (count > MAX_COLUMNS) throw badImport(t("transfer.tooManyColumns", { limit: MAX_COLUMNS }));
}
