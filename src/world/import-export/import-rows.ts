// Turns what a list, a grid or a journal page says about each NPC into planned changes and their preview lines.
import { dequal } from "dequal";
import { t } from "../../host/text.ts";
import type { Degree } from "../../rules/basics/degrees.ts";
import { serializeMemberships } from "../../rules/engine/factions.ts";
import type { Command } from "../../rules/engine/reduce.ts";
import { standing } from "../../rules/engine/standing.ts";
import type { Membership, Traits } from "../../rules/engine/state.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { loadState } from "../../store/load.ts";
import { hasOwnRelation } from "../../store/records/raw-flags.ts";
import { rulesContext } from "../clock/rules-context.ts";
import { membershipsText } from "../factions/members.ts";
import { type Dossier, type DossierField, dossierOf, dossierRecords } from "../people/dossier.ts";
import { party } from "../people/lists.ts";
import { membershipsOf } from "../people/memberships.ts";
import { valueText } from "../people/record-kinds.ts";
import { nameOf } from "../visibility/names.ts";
import { type PlannedActor, type PlannedFaction, planNewFactions } from "./new-documents.ts";
import type { ImportPlan, PreviewLine } from "./plan.ts";

/** Someone whom an import names: an existing person, or an actor that is yet to be created. */
export type ImportedPerson = Person | PlannedActor;

export const isNew = (who: ImportedPerson): who is PlannedActor => !("documentName" in who);
const keyFor = (who: ImportedPerson): string => (isNew(who) ? who.key : keyOf(who));
export const nameFor = (who: ImportedPerson): string => (isNew(who) ? who.name : nameOf(who));

/** What an import says about one NPC. Whatever it leaves out stays as it is. */
export interface ImportRow {
  degrees: Map<ImportedPerson, Degree>;
  default?: Degree | undefined;
  factions?: (PlannedFaction & { secret: boolean })[] | undefined;
  dossier: Partial<Dossier>;
}

export type ImportRows = Map<ImportedPerson, ImportRow>;

export const permanentOf = (npc: Person, subject: ImportedPerson): Degree =>
  standing(loadState(npc, keyFor(subject)), keyFor(subject), rulesContext()).permanent;

/** Gives the memberships that a row asks for. A secret membership stays secret even if the row does not say so. */
function membershipsFor(who: ImportedPerson, { factions = [] }: ImportRow): Membership[] {
  const before = isNew(who) ? [] : membershipsOf(who);
  return factions.map(({ id, secret }) => ({
    id,
    ...((secret || before.some((membership) => membership.id === id && membership.secret)) && { secret: true }),
  }));
}

const factionsText = (who: ImportedPerson, importRow: ImportRow): string =>
  membershipsText(
    membershipsFor(who, importRow),
    (importRow.factions ?? []).map(({ id, name }) => ({ id, name, default: null, degrees: {} })),
  );

/** Gives the row's default and factions, where they differ from the NPC's. */
function traitsFor(who: ImportedPerson, importRow: ImportRow | undefined): Partial<Traits> {
  if (!importRow?.default && !importRow?.factions) return {};
  const before = isNew(who) ? null : loadState(who).traits;
  const faction = serializeMemberships(membershipsFor(who, importRow));
  return {
    ...(importRow.default && importRow.default !== before?.default && { default: importRow.default }),
    ...(importRow.factions && !dequal(faction, before?.faction) && { faction }),
  };
}

/** Tells whether a degree can be skipped. Setting it again would end its temporary degree and clear its marks. */
function isAlreadySo(npc: Person, subject: ImportedPerson, degree: Degree, importRows: ImportRows): boolean {
  if (permanentOf(npc, subject) !== degree) return false;
  const key = keyFor(subject);
  const baseActor = npc.token?.baseActor;
  // A token that follows its actor would go along with what the file gives the actor.
  const toBase = baseActor && !hasOwnRelation(npc, key) && importRows.get(baseActor)?.degrees.get(subject);
  if (toBase) return toBase === degree;
  if (loadState(npc, key).relations[key]?.permanent) return true;
  // The degree is only inherited, and the same file may change the default or faction that it comes from.
  return [npc, baseActor, subject].every((who) => !who || dequal(traitsFor(who, importRows.get(who)), {}));
}

const setCommand = ([subject, degree]: [ImportedPerson, Degree]): Command => ({
  type: "set",
  subject: keyFor(subject),
  degree,
});

const commandsFor = (traits: Partial<Traits>, degrees: readonly [ImportedPerson, Degree][]): Command[] => [
  ...(dequal(traits, {}) ? [] : [{ type: "traits", traits } as const]),
  ...degrees.map(setCommand),
];

export const pairText = (who: ImportedPerson, subject: ImportedPerson): string =>
  t("common.toward", { name: nameFor(who), subject: nameFor(subject) });

const fieldsOf = ({ dossier }: ImportRow): [DossierField, string][] =>
  Object.entries(dossier) as [DossierField, string][];

function planNpc(plan: ImportPlan, npc: Person, importRow: ImportRow, importRows: ImportRows): void {
  const traits = traitsFor(npc, importRow);
  const before = dossierOf(npc);
  const degrees = [...importRow.degrees].filter(([subject, degree]) => !isAlreadySo(npc, subject, degree, importRows));
  const fields = fieldsOf(importRow).filter(([field, text]) => text !== before[field]);
  const line = (detail: DossierField | "default" | "faction", from: string, to: string): PreviewLine => ({
    text: t("transfer.value", { name: nameOf(npc), what: t(`detail.${detail}`), from: from || valueText(null), to }),
  });
  const lines = [
    ...(traits.faction ? [line("faction", membershipsText(membershipsOf(npc)), factionsText(npc, importRow))] : []),
    ...(traits.default ? [line("default", valueText(loadState(npc).traits.default), valueText(traits.default))] : []),
    ...fields.map(([field, text]) => line(field, before[field], text)),
    ...degrees.map(([subject, to]): PreviewLine => {
      const from = permanentOf(npc, subject);
      return { text: pairText(npc, subject), from: from !== to && from, to };
    }),
  ];
  if (lines.length === 0) return;
  plan.changes.push(...lines);
  const put = dossierRecords(Object.fromEntries(fields));
  plan.jobs.push({ doc: npc, commands: commandsFor(traits, degrees), put });
}

/** Gives the degree that a row has toward every member of the party, if it is the same for all of them. */
function degreeTowardWholeParty({ degrees }: ImportRow): Degree | undefined {
  const [first, ...others] = party().map((character) => degrees.get(character));
  return others.every((degree) => degree === first) ? first : undefined;
}

/**
 * Plans a new NPC. One preview line sums them up, with their degree toward the whole party or else their default, and a
 * line follows for each other degree.
 */
function planNewNpc(plan: ImportPlan, who: PlannedActor, importRow: ImportRow): void {
  const toParty = degreeTowardWholeParty(importRow);
  const isInParty = (subject: ImportedPerson): boolean => party().some((character) => character === subject);
  const about = [
    ...(importRow.factions ? [["faction", factionsText(who, importRow)] as const] : []),
    ...fieldsOf(importRow),
    ...(toParty && importRow.default ? [["default", valueText(importRow.default)] as const] : []),
  ].map(([detail, text]) => t("transfer.about", { what: t(`detail.${detail}`), text }));
  const to = toParty ?? importRow.default;
  plan.changes.push(
    { text: t("transfer.newNpc", { name: who.name }), about: about.join(" · "), ...(to && { to }) },
    ...[...importRow.degrees]
      .filter(([subject]) => !toParty || !isInParty(subject))
      .map(([subject, degree]) => ({ text: pairText(who, subject), to: degree })),
  );
  const commands = commandsFor(traitsFor(who, importRow), [...importRow.degrees]);
  plan.newActors.push({ actor: who, commands, put: dossierRecords(importRow.dossier) });
}

export function planImportRows(plan: ImportPlan, importRows: ImportRows): void {
  // Someone whose own row is left out is not made, so nobody can feel anything toward them.
  for (const { degrees } of importRows.values())
    for (const subject of degrees.keys()) if (isNew(subject) && !importRows.has(subject)) degrees.delete(subject);
  const named = [...importRows.values()].flatMap(({ factions = [] }) => factions.filter((faction) => faction.isNew));
  planNewFactions(plan, new Map(named.map((each) => [each.id, each])).values());
  for (const [who, importRow] of importRows) {
    if (isNew(who)) planNewNpc(plan, who, importRow);
    else planNpc(plan, who, importRow, importRows);
  }
}
