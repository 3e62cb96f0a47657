// Turns the arguments of `importData` into what the preview would have been told.
import * as v from "valibot";
import { t } from "../../host/text.ts";
import { requireOneOf } from "../../rules/basics/limits.ts";
import { Choices, KINDS, NUMBERS, type Use } from "./reading/choices.ts";
import { Directory } from "./reading/directory.ts";
import type { TextFile } from "./reading/entry.ts";
import { keyOfHeading } from "./reading/header.ts";
import { FIELDS, isWordFor } from "./reading/headings.ts";
import { badImport } from "./reading/refusal.ts";
import type { Reading } from "./reading/reading.ts";

export interface ImportOptions {
  skipBadRows?: boolean;
  create?: boolean;
  as?: (typeof KINDS)[number];
  /**
   * What columns hold, in order or by heading: a heading such as "Occupation", a character's name, "fact", or null to
   * leave one out.
   */
  columns?: readonly (string | null)[] | Readonly<Record<string, string | null>>;
  /** Whether the first row after any titles is a header. */
  header?: boolean;
  /** What a number in a column of attitudes means. */
  numbers?: (typeof NUMBERS)[number];
}

const FilesSchema = v.pipe(v.array(v.object({ name: v.string(), text: v.string() })), v.nonEmpty());

export function filesIn(input: unknown): TextFile[] {
  const files = v.safeParse(FilesSchema, typeof input === "string" ? [{ name: "", text: input }] : input);
  if (!files.success) throw badImport(t("transfer.notText"));
  return files.output;
}

function useNamed(word: unknown, directory: Directory): Use {
  if (word === null) return "skip";
  const name = String(word as string);
  const field = FIELDS.find((each) => isWordFor(each, name));
  if (field) return field;
  if (directory.matching(name).length > 0) return `toward:${name}`;
  return requireOneOf("columns", [...FIELDS, "skip"], name);
}

export function choicesIn({ as, columns, header, numbers }: ImportOptions): Choices {
  const choices = new Choices();
  const directory = new Directory();
  choices.as = as && requireOneOf("as", KINDS, as);
  choices.numbers = numbers && requireOneOf("numbers", NUMBERS, numbers);
  choices.header = header ?? undefined;
  choices.byPosition = Array.isArray(columns);
  for (const [key, word] of Object.entries(columns ?? {}))
    choices.uses.set(choices.byPosition ? `#${key}` : keyOfHeading(key), useNamed(word, directory));
  return choices;
}

/** Refuses a heading in `columns` that no table has, since the program then means something else than is read. */
export function requireColumnsFound({ columns }: ImportOptions, readings: readonly Reading[]): void {
  const headings = Array.isArray(columns) ? [] : Object.keys(columns ?? {});
  const lost = headings.find((heading) => readings.every((reading) => !reading.headings.has(keyOfHeading(heading))));
  if (lost !== undefined) throw badImport(t("transfer.noColumn", { name: lost }));
}
