// What an import says about one NPC or faction, whichever rows and files it comes from.
import { t } from "../../host/text.ts";
import type { Degree } from "../../rules/basics/degrees.ts";
import { standing } from "../../rules/engine/standing.ts";
import { type AffinityDocument, keyOf } from "../../store/flags/documents.ts";
import { loadState } from "../../store/load.ts";
import { rulesContext } from "../clock/rules-context.ts";
import { nameOf } from "../visibility/names.ts";
import type { PlannedDocument, PlannedFaction } from "./new-documents.ts";
import type { FactHeading } from "./reading/headings.ts";
import { badImport } from "./reading/refusal.ts";

/** Someone whom an import names: a person or a faction that exists, or one that is yet to be created. */
export type Holder = AffinityDocument | PlannedDocument;

export const isNew = (who: Holder): who is PlannedDocument => "isPlanned" in who;
export const keyFor = (who: Holder): string => (isNew(who) ? who.key : keyOf(who));
export const nameFor = (who: Holder): string => (isNew(who) ? who.name : nameOf(who));

export const pairText = (who: Holder, subject: Holder): string =>
  t("common.toward", { name: nameFor(who), subject: nameFor(subject) });

export const permanentOf = (doc: AffinityDocument, subject: Holder): Degree =>
  standing(loadState(doc, keyFor(subject)), keyFor(subject), rulesContext()).permanent;

export const TEXT_FIELDS = ["calling", "wants", "notes"] as const;

export interface ImportedFact extends FactHeading {
  text: string;
}

/** Whatever it leaves out stays as it is. */
export interface ImportRow {
  degrees: Map<Holder, Degree>;
  /** Totals by character, and under null for the whole party. */
  points: Map<Holder | null, number>;
  default?: Degree | undefined;
  beauty?: number | undefined;
  /** By their ids, in order. */
  factions: Map<string, PlannedFaction & { secret: boolean }>;
  /** Whether they leave the factions that are not among those. */
  replacesFactions?: boolean | undefined;
  /** The different texts that its columns give for each field. A faction's are its goal and its description. */
  texts: Record<(typeof TEXT_FIELDS)[number], Set<string>>;
  facts: ImportedFact[];
  /** The UUID of the journal page that it came from. */
  page?: string | undefined;
}

export type ImportRows = Map<Holder, ImportRow>;

export const emptyRow = (): ImportRow => ({
  degrees: new Map(),
  points: new Map(),
  factions: new Map(),
  texts: { calling: new Set(), wants: new Set(), notes: new Set() },
  facts: [],
});

/**
 * Adds what another row says of someone.
 *
 * @throws {Refusal} If the two disagree on an attitude or a number. Nothing is added then.
 */
export function addRow(all: ImportRows, who: Holder, row: ImportRow): void {
  const earlier = all.get(who) ?? emptyRow();
  function requireAgreement<T>(before: T | undefined, after: T | undefined, what: () => string): void {
    if (before !== undefined && after !== undefined && before !== after)
      throw badImport(t("transfer.conflict", { what: what() }));
  }
  const detail = (what: string) => (): string => t("transfer.about", { what: nameFor(who), text: what });
  for (const [subject, degree] of row.degrees)
    requireAgreement(earlier.degrees.get(subject), degree, () => pairText(who, subject));
  for (const [subject, total] of row.points)
    requireAgreement(earlier.points.get(subject), total, detail(t("points.title")));
  requireAgreement(earlier.default, row.default, () => t("common.towardAnyone", { name: nameFor(who) }));
  requireAgreement(earlier.beauty, row.beauty, detail(t("detail.beauty")));

  for (const [subject, degree] of row.degrees) earlier.degrees.set(subject, degree);
  for (const [subject, total] of row.points) earlier.points.set(subject, total);
  for (const [id, faction] of row.factions)
    earlier.factions.set(id, earlier.factions.get(id)?.secret ? { ...faction, secret: true } : faction);
  for (const field of TEXT_FIELDS) for (const text of row.texts[field]) earlier.texts[field].add(text);
  earlier.facts.push(...row.facts);
  earlier.default ??= row.default;
  earlier.beauty ??= row.beauty;
  earlier.replacesFactions ||= row.replacesFactions;
  earlier.page ??= row.page;
  all.set(who, earlier);
}
