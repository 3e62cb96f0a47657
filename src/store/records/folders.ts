// Makes the module's folders in the sidebar, each when it is first needed.
import { t } from "../../host/text.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import { awaitWrite } from "./write.ts";

const FOLDERS = { JournalEntry: "npcAffinityFiles", Actor: "npcAffinityFolks" };

/**
 * Creates documents unless they exist. Another GM may be creating the same ones, so an error is ignored if they exist
 * afterwards. `name` is for the text of a refusal.
 */
export async function createUnlessPresent(
  name: string,
  isThere: () => boolean,
  create: () => Promise<unknown>,
): Promise<void> {
  if (isThere()) return;
  const creation = create().catch((error: unknown) => {
    if (!isThere()) throw error;
  });
  await awaitWrite(name, creation);
  if (!isThere()) throw new Refusal("cancelled", { name });
}

/** Makes the module's folder for a type of document if it is missing, and resolves to its id. */
export async function ensureModuleFolder(type: keyof typeof FOLDERS): Promise<string> {
  const id = FOLDERS[type];
  const name = t("common.title");
  await createUnlessPresent(
    name,
    () => game.folders.has(id),
    () => Folder.create({ _id: id, name, type }, { keepId: true }),
  );
  return id;
}

/** Deletes the module's folder for a type of document, if nothing is left in it. */
export async function removeModuleFolderIfEmpty(type: keyof typeof FOLDERS): Promise<void> {
  const folder = game.folders.get(FOLDERS[type]);
  if (folder && (folder.contents as unknown[]).length === 0 && folder.getSubfolders().length === 0)
    await awaitWrite<unknown>(folder.name, folder.delete());
}
