// Reads a journal page, or a whole journal entry, for the import.
import { t } from "../../host/text.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import { requireGm } from "../../store/commit/permission.ts";
import type { Person } from "../../store/flags/documents.ts";
import { moduleJournalById } from "../../store/records/journals.ts";
import { dossierOf } from "../people/dossier.ts";
import { everyone } from "../people/lists.ts";
import { isNpc } from "../people/roles.ts";
import { nameOf, requireOnlyOne } from "../visibility/names.ts";
import { emptyRow } from "./import-row.ts";
import { planActor } from "./new-documents.ts";
import { emptyPlan, type ImportPlan } from "./plan.ts";
import { planRows } from "./planned-rows.ts";
import { Choices } from "./reading/choices.ts";
import { Directory } from "./reading/directory.ts";
import type { TextFile } from "./reading/entry.ts";
import { hasWordFor } from "./reading/headings.ts";
import { markdownOf } from "./reading/html.ts";
import { badImport } from "./reading/refusal.ts";
import { readingOf } from "./reading/reading.ts";
import { sourcesOf } from "./reading/sources.ts";

type Page = JournalEntryPage.Implementation;

/**
 * Tells whether a page's picture can be a portrait. A page takes any address, but an actor needs an image's extension.
 */
const isPortrait = ({ type, src }: Page): boolean =>
  type === "image" &&
  Object.hasOwn(CONST.IMAGE_FILE_EXTENSIONS, /\.(\w+)(?:\?.*)?$/.exec(src ?? "")?.[1]?.toLowerCase() ?? "");

const fileOf = (name: string, uuid: string, pages: readonly Page[]): Required<TextFile> => ({
  name: `${name}.md`,
  text: pages.map(({ text }) => markdownOf(text.content ?? "")).join("\n"),
  page: { uuid, name, img: pages.find(isPortrait)?.src ?? undefined },
});

/** Tells whether a text has more for the import than prose, which is as well read on its page. */
function needsPreview(file: TextFile, directory: Directory): boolean {
  return sourcesOf([file], directory).some((source) => {
    const { rows, columns, level } = readingOf(source, new Choices(), directory);
    if (level !== "file") return rows.filter(({ isTicked }) => isTicked).length > 1;
    return columns.some(({ use }) => use !== "name" && use !== "notes" && use !== "fact");
  });
}

export type PagePlan =
  /** The text lists people, or has fields, so the GM is shown how it is read. */
  | { files: TextFile[] }
  /** The page is about one NPC, who is null if they are to be created. The plan links them to it, unless they are. */
  | { plan: ImportPlan; npc: Person | null };

export async function planPage(uuid: string): Promise<PagePlan> {
  requireGm();
  const found = await foundry.utils.fromUuid<Page | JournalEntry.Implementation>(uuid as `JournalEntry.${string}`);
  if (!found) throw badImport(t("add.noPage"));
  const isEntry = found.documentName === "JournalEntry";
  if (moduleJournalById((isEntry ? found.id : found.parent?.id) ?? ""))
    throw badImport(t("add.ownPage", { name: found.name }));
  const pages = isEntry ? found.pages.contents.toSorted((a, b) => a.sort - b.sort) : [found];
  const linked = everyone().find((person) => isNpc(person) && dossierOf(person).page === uuid);
  // An entry such as "NPCs" has a page for each of them.
  if (!linked && pages.length > 1 && hasWordFor("many", found.name))
    return { files: pages.map((page) => fileOf(page.name, page.uuid, [page])) };
  const file = fileOf(found.name, uuid, pages);
  const directory = new Directory();
  if (!linked && needsPreview(file, directory)) return { files: [file] };

  const named = linked ? [linked] : directory.matching(found.name);
  const npc = named.length > 0 ? requireOnlyOne(named, found.name) : null;
  if (npc && !isNpc(npc)) throw new Refusal("notNpc", { name: nameOf(npc) });
  const plan: ImportPlan = { ...emptyPlan(true), cause: npc ? "dossier" : "peopleAdded" };
  planRows(plan, new Map([[npc ?? { ...planActor(found.name), img: file.page.img }, { ...emptyRow(), page: uuid }]]));
  return { plan, npc };
}
