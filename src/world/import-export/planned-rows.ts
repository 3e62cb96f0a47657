// Turns what an import says about each NPC and faction into planned changes and their preview lines.
import { dequal } from "dequal";
import { t } from "../../host/text.ts";
import type { Degree } from "../../rules/basics/degrees.ts";
import { serializeMemberships } from "../../rules/engine/factions.ts";
import type { Command } from "../../rules/engine/reduce.ts";
import { type Membership, NO_TRAITS, type Traits } from "../../rules/engine/state.ts";
import { type AffinityDocument, isActor } from "../../store/flags/documents.ts";
import { loadState } from "../../store/load.ts";
import { factionJournal } from "../../store/records/journals.ts";
import { hasOwnRelation } from "../../store/records/raw-flags.ts";
import { isFactionKey } from "../../store/schemas/keys.ts";
import { newFactionRecords } from "../factions/edits.ts";
import { membershipsText } from "../factions/members.ts";
import { emblemDesigner } from "../factions/profile.ts";
import { factions } from "../people/factions.ts";
import { party } from "../people/lists.ts";
import { membershipsOf } from "../people/memberships.ts";
import { valueText } from "../people/record-kinds.ts";
import {
  emptyRow,
  type Holder,
  type ImportRow,
  type ImportRows,
  isNew,
  keyFor,
  nameFor,
  pairText,
  permanentOf,
} from "./import-row.ts";
import type { PlannedDocument } from "./new-documents.ts";
import type { ImportPlan, PlannedDetail, PreviewLine } from "./plan.ts";
import { plannedPoints } from "./planned-points.ts";
import { plannedTexts } from "./planned-texts.ts";

/** A deleted faction keeps its members, so that Undo can give it back. No table names it, so none is compared with it. */
function membershipsBefore(who: Holder, { replacesFactions }: ImportRow): readonly Membership[] {
  const all = isNew(who) ? [] : membershipsOf(who);
  return replacesFactions ? all.filter(({ id }) => factions().some((faction) => faction.id === id)) : all;
}

/** Gives the memberships that a row asks for. A secret membership stays secret even if the row does not say so. */
function membershipsFor(who: Holder, row: ImportRow): Membership[] {
  const before = membershipsBefore(who, row);
  const ids = new Set([...(row.replacesFactions ? [] : before.map(({ id }) => id)), ...row.factions.keys()]);
  const isSecret = (id: string): boolean =>
    Boolean(row.factions.get(id)?.secret || before.find((each) => each.id === id)?.secret);
  return [...ids].map((id) => (isSecret(id) ? { id, secret: true } : { id }));
}

/** Gives the row's default, beauty and factions, where they differ from what is stored. */
function traitsFor(who: Holder, row: ImportRow | undefined): Partial<Traits> {
  if (!row) return {};
  const before = isNew(who) ? NO_TRAITS : loadState(who).traits;
  const memberships = membershipsFor(who, row);
  return {
    ...(memberships.length > 0 &&
      !dequal(memberships, membershipsBefore(who, row)) && { faction: serializeMemberships(memberships) }),
    ...(row.default && row.default !== before.default && { default: row.default }),
    ...(row.beauty && row.beauty !== before.beauty && { beauty: row.beauty }),
  };
}

function traitDetails(who: Holder, row: ImportRow, traits: Partial<Traits>): PlannedDetail[] {
  const before = isNew(who) ? NO_TRAITS : loadState(who).traits;
  const details = (["default", "beauty"] as const)
    .filter((trait) => trait in traits)
    .map((trait) => ({
      what: t(`detail.${trait}`),
      from: valueText(before[trait]),
      to: valueText(row[trait]),
      put: {},
    }));
  if (!traits.faction) return details;
  const named = [...row.factions.values()].map(({ id, name }) => ({ id, name, default: null, degrees: {} }));
  const from = isNew(who) ? "" : membershipsText(membershipsOf(who));
  const to = membershipsText(membershipsFor(who, row), [...named, ...factions()]);
  return [{ what: t("detail.faction"), from, to, put: {} }, ...details];
}

/** Tells whether a degree can be skipped. Setting it again would end its temporary degree and clear its marks. */
function isAlreadySo(doc: AffinityDocument, subject: Holder, degree: Degree, rows: ImportRows): boolean {
  if (permanentOf(doc, subject) !== degree) return false;
  const key = keyFor(subject);
  const baseActor = isActor(doc) ? doc.token?.baseActor : null;
  // A token that follows its actor would go along with what the file gives the actor.
  const toBase = baseActor && !hasOwnRelation(doc, key) && rows.get(baseActor)?.degrees.get(subject);
  if (toBase) return toBase === degree;
  if (loadState(doc, key).relations[key]?.permanent) return true;
  // The degree is only inherited, and the same import may change the default or the faction that it comes from.
  const journals = membershipsOf(doc).flatMap(({ id }) => factionJournal(id) ?? []);
  const keepsTraits = [doc, baseActor, subject, ...journals].every(
    (who) => !who || dequal(traitsFor(who, rows.get(who)), {}),
  );
  return keepsTraits && journals.every((journal) => (rows.get(journal)?.degrees.get(subject) ?? degree) === degree);
}

function jobFor(
  traits: Partial<Traits>,
  degrees: Iterable<[Holder, Degree]>,
  details: readonly PlannedDetail[],
): { commands: Command[]; put: PlannedDetail["put"] } {
  const sets = [...degrees].map(([subject, degree]): Command => ({ type: "set", subject: keyFor(subject), degree }));
  return {
    commands: dequal(traits, {}) ? sets : [{ type: "traits", traits }, ...sets],
    put: Object.fromEntries(details.flatMap(({ put }) => Object.entries(put))),
  };
}

const detailsFor = (who: Holder, row: ImportRow, traits: Partial<Traits>): PlannedDetail[] => [
  ...traitDetails(who, row, traits),
  ...plannedTexts(who, row),
  ...plannedPoints(who, row),
];

function planExisting(plan: ImportPlan, doc: AffinityDocument, row: ImportRow, rows: ImportRows): void {
  const traits = traitsFor(doc, row);
  const details = detailsFor(doc, row, traits);
  const degrees = [...row.degrees].filter(([subject, degree]) => !isAlreadySo(doc, subject, degree, rows));
  if (details.length + degrees.length === 0) return;
  plan.changes.push(
    ...details.map(({ what, from, to }) => ({
      text: t("transfer.value", { name: nameFor(doc), what, from: from || valueText(null), to }),
    })),
    ...degrees.map(([subject, to]): PreviewLine => {
      const from = permanentOf(doc, subject);
      return { text: pairText(doc, subject), from: from !== to && from, to };
    }),
  );
  plan.jobs.push({ doc, ...jobFor(traits, degrees, details) });
}

/** Gives the degree that a row has toward every member of the party, if it is the same for all of them. */
function degreeTowardWholeParty({ degrees }: ImportRow): Degree | undefined {
  const [first, ...others] = party().map((character) => degrees.get(character));
  return others.every((degree) => degree === first) ? first : undefined;
}

/**
 * Plans someone new. One preview line sums them up, with their degree toward the whole party or else their default, and
 * a line follows for each other degree.
 */
function planNew(
  plan: ImportPlan,
  who: PlannedDocument,
  row: ImportRow,
  emblemFor: ReturnType<typeof emblemDesigner>,
): void {
  const { id, name, key } = who;
  const traits = traitsFor(who, row);
  const details = detailsFor(who, row, traits);
  const toParty = degreeTowardWholeParty(row);
  const to = toParty ?? row.default;
  const about = details
    .filter(({ what }) => toParty || what !== t("detail.default"))
    .map(({ what, to: text }) => t("transfer.about", { what, text }));
  plan.changes.push(
    {
      text: t(isFactionKey(key) ? "transfer.newFaction" : "transfer.newNpc", { name }),
      about: about.join(" · "),
      ...(to && { to }),
    },
    ...[...row.degrees]
      .filter(([subject]) => !toParty || !party().some((character) => character === subject))
      .map(([subject, degree]) => ({ text: pairText(who, subject), to: degree })),
  );
  const { commands, put } = jobFor(traits, row.degrees, details);
  if (isFactionKey(key))
    plan.factions.push({ id, name, commands, put: { ...newFactionRecords(id, emblemFor(name)), ...put } });
  else plan.newActors.push({ actor: who, commands, put });
}

export function planRows(plan: ImportPlan, given: ImportRows): void {
  // Someone whose own row is left out is not made, so nobody can feel anything toward them.
  for (const { degrees } of given.values())
    for (const subject of degrees.keys()) if (isNew(subject) && !given.has(subject)) degrees.delete(subject);
  const joined = [...given.values()].flatMap(({ factions }) => [...factions.values()].map(({ holder }) => holder));
  const rows: ImportRows = new Map([
    ...joined.filter(isNew).map((faction) => [faction, emptyRow()] as const),
    ...given,
  ]);
  const emblemFor = emblemDesigner();
  for (const [who, row] of rows) {
    if (isNew(who)) planNew(plan, who, row, emblemFor);
    else planExisting(plan, who, row, rows);
  }
}
