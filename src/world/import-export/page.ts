// Plans the import of a journal page, or of a whole journal entry, as the NPC whom it is about.
import { t } from "../../host/text.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import { requireGm } from "../../store/commit/permission.ts";
import type { Person } from "../../store/flags/documents.ts";
import { moduleJournalById } from "../../store/records/journals.ts";
import { dossierOf } from "../people/dossier.ts";
import { everyone } from "../people/lists.ts";
import { isNpc } from "../people/roles.ts";
import { nameOf, requireOnlyOne } from "../visibility/names.ts";
import { Directory } from "./directory.ts";
import { planImportRows } from "./import-rows.ts";
import { planActor } from "./new-documents.ts";
import { badImport, emptyPlan, type ImportPlan } from "./plan.ts";

type Page = JournalEntryPage.Implementation;

/**
 * Tells whether a page's picture can be a portrait. A page takes any address, but an actor needs an image's extension.
 */
const isPortrait = ({ type, src }: Page): boolean =>
  type === "image" &&
  Object.hasOwn(CONST.IMAGE_FILE_EXTENSIONS, /\.(\w+)(?:\?.*)?$/.exec(src ?? "")?.[1]?.toLowerCase() ?? "");

/** Finds the NPC whose dossier links to a page, or else the NPC with the page's name. */
function npcFor(uuid: string, name: string): Person | null {
  const linked = everyone().find((person) => isNpc(person) && dossierOf(person).page === uuid);
  const named = linked ? [linked] : new Directory().matching(name);
  if (named.length === 0) return null;
  const npc = requireOnlyOne(named, name);
  if (!isNpc(npc)) throw new Refusal("notNpc", { name: nameOf(npc) });
  return npc;
}

export interface PagePlan {
  /** The plan, which has no changes if the NPC is linked to the page already. */
  plan: ImportPlan;
  /** The NPC, or null if one is to be created. */
  npc: Person | null;
}

export async function planPage(uuid: string): Promise<PagePlan> {
  requireGm();
  const found = await foundry.utils.fromUuid<Page | JournalEntry.Implementation>(uuid as `JournalEntry.${string}`);
  if (!found) throw badImport(t("add.noPage"));
  const isEntry = found.documentName === "JournalEntry";
  if (moduleJournalById((isEntry ? found.id : found.parent?.id) ?? ""))
    throw badImport(t("add.ownPage", { name: found.name }));
  const pages = isEntry ? found.pages.contents.toSorted((a, b) => a.sort - b.sort) : [found];
  const npc = npcFor(uuid, found.name);
  const who = npc ?? { ...planActor(found.name), img: pages.find(isPortrait)?.src ?? undefined };
  const plan: ImportPlan = { ...emptyPlan(true), cause: npc ? "dossier" : "peopleAdded" };
  planImportRows(plan, new Map([[who, { degrees: new Map(), dossier: { page: uuid } }]]));
  return { plan, npc };
}
