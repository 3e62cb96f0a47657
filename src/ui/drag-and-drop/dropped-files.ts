// Lists the files that have been dropped from the user's computer, with those inside any dropped folders.

export interface FileAt {
  /** Its name, after the dropped folders that it is in. */
  path: string;
  file: File;
}

export const carriesFiles = ({ dataTransfer }: DragEvent): boolean => dataTransfer?.types.includes("Files") ?? false;

/** A folder gives its entries a few at a time, and then none. */
async function entriesOf(reader: FileSystemDirectoryReader): Promise<FileSystemEntry[]> {
  const some = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
  return some.length > 0 ? [...some, ...(await entriesOf(reader))] : [];
}

async function filesIn(entry: FileSystemEntry): Promise<FileAt[]> {
  if (entry.isDirectory) {
    const entries = await entriesOf((entry as FileSystemDirectoryEntry).createReader());
    return (await Promise.all(entries.map(filesIn))).flat();
  }
  const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
  return [{ path: entry.fullPath.slice(1), file }];
}

/** Call it during the drop itself, since the browser takes the files back afterwards. */
export async function droppedFiles({ dataTransfer }: DragEvent): Promise<FileAt[]> {
  const found = [...(dataTransfer?.items ?? [])].map(async (item) => {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    if (entry?.isDirectory) return filesIn(entry);
    return file ? [{ path: file.name, file }] : [];
  });
  return (await Promise.all(found)).flat();
}
