// What every reader gives, whatever the format: entries, each of which becomes a row of the preview.

export interface TextFile {
  /** The file's name, after any folders that it is in. It is empty for pasted text. */
  name: string;
  text: string;
  /** The journal page that the text is from, and its portrait. Whoever the whole text is about is linked to it. */
  page?: { uuid: string; name: string; img: string | undefined };
}

export interface Entry extends Pick<TextFile, "page"> {
  /** The line or the row at which it starts, and its file if its table is made of several. */
  line: number;
  file?: string;
  /** The texts that only their order, or a header row, explains. */
  cells: string[];
  /** The texts that bring their own label, as in "Role: smith". */
  fields: [label: string, text: string][];
  /** The heading that it stands under, which may be its faction. */
  above: string;
  /** Why it is probably nobody, whatever its name. */
  flaw?: string;
}

export interface Entries {
  entries: Entry[];
  /** The text that belongs to no entry. */
  leftOut: string[];
  /** That text is so much of the whole that people have probably been missed. */
  isMuchLeftOut?: boolean;
}
