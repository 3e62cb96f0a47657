// Reads and saves an NPC's dossier: the notes that the GM has written about them.
import { requireLength } from "../../rules/basics/limits.ts";
import type { RecordContent, RecordPath } from "../../rules/log/records.ts";
import { type Change, commit } from "../../store/commit/commit.ts";
import type { Person } from "../../store/flags/documents.ts";
import { recordValue } from "../../store/values.ts";
import { DOSSIER } from "./record-kinds.ts";

export type DossierField = keyof typeof DOSSIER;

/** The text of each field. A field that is not filled in is an empty string. */
export type Dossier = Record<DossierField, string>;

export function dossierOf(person: Person): Dossier {
  return Object.fromEntries(
    Object.entries(DOSSIER).map(([field, kind]) => [field, recordValue(person, kind) ?? ""]),
  ) as Dossier;
}

/** Gives someone's occupation. It is empty if they have none, and for a player. */
export const occupationOf = (person: Person): string => recordValue(person, DOSSIER.calling) ?? "";

/**
 * Makes the records that store these texts. A blank text clears its field.
 *
 * @throws {Refusal} If a text is too long.
 */
export function dossierRecords(fields: Partial<Dossier>): Record<RecordPath, RecordContent> {
  const records = Object.entries(fields).map(([field, typed]): [RecordPath, RecordContent] => {
    const text = typed.trim();
    requireLength("note", text);
    return [DOSSIER[field as DossierField].path(), { value: text || null }];
  });
  return Object.fromEntries(records);
}

export const saveDossier = async (person: Person, fields: Partial<Dossier>): Promise<Change> =>
  commit(person, [], { cause: "dossier", put: dossierRecords(fields) });
