import type { DocumentName, DocumentOperation, Operation, Source } from "../common/protocol.ts";
import type { Store } from "./store.ts";

/**
 * What the server does to the contents of the folders that an operation deletes. `deleteSubfolders` and
 * `deleteContents` each delete their kind, and whatever is spared moves up to the nearest folder that stays.
 */
export function folderEffects(store: Store, operation: Operation): DocumentOperation[] {
  if (operation.action !== "delete" || operation.address.type !== "Folder") return [];
  const { deleteSubfolders, deleteContents } = operation.options;
  const folders = store.table(operation.address);
  const asked = new Set(operation.data.map(({ _id }) => _id));
  const doomed = new Set(asked);
  // A set's loop also visits what is added to it on the way, so this reaches every depth.
  for (const id of deleteSubfolders ? doomed : []) {
    for (const { _id, folder } of folders.values()) if (folder === id) doomed.add(_id);
  }
  const survivorAt = (id: unknown): unknown =>
    doomed.has(String(id)) ? survivorAt(folders.get(String(id))?.folder) : (id ?? null);
  const types = new Set([...doomed].flatMap((id) => (folders.get(id)?.type as DocumentName | undefined) ?? []));

  return [...types, "Folder" as const].flatMap((type): DocumentOperation[] => {
    const address = { ...operation.address, type };
    const isInside = ({ _id, folder }: Source): boolean =>
      doomed.has(String(folder)) && !(type === "Folder" && asked.has(_id));
    const deletes = type === "Folder" ? deleteSubfolders : deleteContents;
    const data = [...store.table(address).values()]
      .filter(isInside)
      .map(({ _id, folder }) => (deletes ? { _id } : { _id, folder: survivorAt(folder) }));
    return data.length ? [{ action: deletes ? "delete" : "update", address, data, options: { render: true } }] : [];
  });
}
