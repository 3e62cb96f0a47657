// Decides whether Foundry lets this user open what a link points at, and opens it. A link can point at a journal entry,
// one of its pages or an actor, in the world or in a compendium, and may end in the `#anchor` of a heading.
import { openPage } from "./journal.ts";
import { peek } from "./unknown-values.ts";

type Linked = Actor.Implementation | JournalEntry.Implementation | JournalEntryPage.Implementation;

const LINKABLE = /^(?:Compendium\.([\w-]+\.[\w-]+)\.)?(?:Actor\.\w+|JournalEntry\.\w+(?:\.JournalEntryPage\.\w+)?)$/;
const TOKEN_ACTOR = /^Scene\.\w+\.Token\.\w+\.Actor\.\w+$/;

/** The world setting that says who may see each compendium. */
export const PACK_SETTING = "core.compendiumConfiguration";

const find = (uuid: string): unknown => foundry.utils.fromUuidSync(uuid as `Actor.${string}`, { strict: false });

/** A page is shown in its entry's sheet, so the user must be let into both. A page's own ownership may be inherited. */
const mayOpen = (doc: Linked): boolean =>
  doc.documentName === "JournalEntryPage"
    ? doc.testUserPermission(game.user, "OBSERVER") && doc.parent?.visible === true
    : doc.visible;

/**
 * Finds a document in a compendium, or its line in the index. The index has no pages, so until an entry has been loaded
 * it stands in for each of them.
 */
function findInPack(uuid: string): unknown {
  const [entryUuid = "", pageId] = uuid.split(".JournalEntryPage.");
  const found = find(entryUuid);
  return pageId && found instanceof JournalEntry ? found.pages.get(pageId) : found;
}

/**
 * Gives the name of what a link points at, if this user may open it. It gives null alike for what they may not open,
 * what has been deleted, and any other type of document.
 */
export function nameIfOpenable(link: string): string | null {
  const [uuid = ""] = link.split("#");
  if (!LINKABLE.test(uuid) && !TOKEN_ACTOR.test(uuid)) return null;
  const pack = LINKABLE.exec(uuid)?.[1];
  if (pack) {
    // A compendium ignores its documents' ownership, and goes by the user's role.
    const name = game.packs.get(pack)?.visible && peek(findInPack(uuid), "name");
    return typeof name === "string" ? name : null;
  }
  const doc = find(uuid) as Linked | null;
  return doc && mayOpen(doc) ? doc.name : null;
}

/** Opens what a link points at, and tells whether it could. The permission may have gone since the link was drawn. */
export async function openLink(link: string): Promise<boolean> {
  if (nameIfOpenable(link) === null) return false;
  const [uuid = "", anchor] = link.split("#");
  const doc = (await foundry.utils.fromUuid(uuid)) as Linked | null;
  if (doc?.documentName === "Actor") await doc.sheet?.render(true);
  else if (doc) await openPage(uuid, anchor);
  return Boolean(doc);
}

/** Tells whether an update to a journal entry or a page may change how a link to it is shown. */
export const changesLinks = (changed: object): boolean =>
  Object.keys(changed).some((field) => /^(==)?(name|ownership)$/.test(field));
