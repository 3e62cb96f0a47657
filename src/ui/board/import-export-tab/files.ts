// Reads the files that the GM has chosen or dropped as text, and saves an export as a file.
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { sortedBy } from "../../../host/lists.ts";
import { MODULE } from "../../../host/module.ts";
import { shortListText, t } from "../../../host/text.ts";
import { Refusal } from "../../../rules/basics/refusal.ts";
import { exportData, type Exports } from "../../../world/import-export/operations.ts";
import type { TextFile } from "../../../world/import-export/reading/entry.ts";
import { requireFileSize, requireImportSize } from "../../../world/import-export/reading/limits.ts";
import { badImport } from "../../../world/import-export/reading/refusal.ts";
import type { FileAt } from "../../drag-and-drop/dropped-files.ts";

/** A folder of notes also has pictures, and the settings of its editor, which are no part of the import. */
const isText = (path: string): boolean =>
  /\.(?:md|markdown|txt|csv|tsv)$/i.test(path) && !/(?:^|\/)(?:\.|__MACOSX)/.test(path);

async function unzipped(file: File): Promise<TextFile[]> {
  requireImportSize(file);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const total = { size: 0 };
  function filter({ name, originalSize }: { name: string; originalSize: number }): boolean {
    if (isText(name)) total.size += originalSize;
    requireImportSize(total);
    return isText(name);
  }
  try {
    return Object.entries(unzipSync(bytes, { filter })).map(([name, data]) => ({ name, text: strFromU8(data) }));
  } catch (error) {
    throw error instanceof Refusal ? error : badImport(t("transfer.badZip", { name: file.name }));
  }
}

async function textsIn({ path, file }: FileAt): Promise<TextFile[]> {
  if (/^[^/]*\.zip$/i.test(path)) return unzipped(file);
  if (!isText(path) && !/^[^/]*\.json$/i.test(path)) return [];
  await requireFileSize(file);
  return [{ name: path, text: await foundry.utils.readTextFromFile(file) }];
}

/** Reads tables, notes and backups, and those in a zip. The second result says which other files are left out. */
export async function readFiles(files: readonly FileAt[]): Promise<{ texts: TextFile[]; unread: string[] }> {
  const read = await Promise.all(files.map(textsIn));
  const unread = files
    .filter(({ path }, index) => read[index]?.length === 0 && !path.includes("/."))
    .map(({ path }) => path);
  const texts = sortedBy(({ name }) => name, read.flat());
  if (texts.length === 0) throw badImport(t("transfer.unread", { names: shortListText(unread) }));
  return { texts, unread };
}

/** Foundry's own helper takes only text. */
function saveZip(files: readonly TextFile[], name: string): void {
  const zip = zipSync(Object.fromEntries(files.map((file) => [file.name, strToU8(file.text)])));
  const href = URL.createObjectURL(new Blob([zip as Uint8Array<ArrayBuffer>], { type: "application/zip" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href));
}

export async function saveExport(format: keyof Exports): Promise<void> {
  const name = `${MODULE}-${game.world.id}`;
  const data = await exportData(format);
  if (typeof data !== "string") saveZip(data, `${name}-notes.zip`);
  else if (format === "json") foundry.utils.saveDataToFile(data, "application/json", `${name}.json`);
  // Excel reads a CSV file as UTF-8 only if it starts with a byte order mark.
  else foundry.utils.saveDataToFile(`\uFEFF${data}`, "text/csv", `${name}${format === "table" ? "-cast" : ""}.csv`);
}
