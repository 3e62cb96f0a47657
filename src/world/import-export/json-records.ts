// Works out what a file's records would change on one person or faction, and the preview lines that say so.
import { dequal } from "dequal";
import { listText, t, type TextKey } from "../../host/text.ts";
import { isPlainObject, peek } from "../../host/unknown-values.ts";
import { parseMemberships } from "../../rules/engine/factions.ts";
import { applyElapsedTime, pendingResentmentDrop, standing } from "../../rules/engine/standing.ts";
import type { AffinityState, RulesContext, Traits } from "../../rules/engine/state.ts";
import {
  attitudePath,
  attitudeValue,
  effectiveValues,
  FOLLOWS_ACTOR,
  followsActor,
  type RecordContent,
  type RecordPath,
  type Records,
  type RecordValues,
  stateFromValues,
  subjectOf,
  TALKING_PATH,
} from "../../rules/log/records.ts";
import type { Story } from "../../store/log/adoption.ts";
import { keysIn, kindAt, peopleIn } from "../../store/schemas/kinds.ts";
import { REASONS, RELATION_REASONS } from "../../store/schemas/own-kinds.ts";
import { membershipsText } from "../factions/members.ts";
import { valueText } from "../people/record-kinds.ts";
import { withoutIdleTimer } from "./backup-documents.ts";
import type { PreviewLine } from "./plan.ts";

/** Gives the values of a story's records, without those in which a token follows its actor. */
export const valuesOf = (story: Story | undefined): RecordValues =>
  Object.fromEntries(
    Object.entries(story?.records ?? {}).flatMap(([path, { value, follows }]) => (follows ? [] : [[path, value]])),
  );

const isReason = (path: RecordPath): boolean => kindAt(path) === REASONS || kindAt(path) === RELATION_REASONS;

const isDetail = (path: RecordPath): boolean => path.startsWith("details/") && path !== TALKING_PATH;

/** Tells whether a record is one that only its kind can word, such as a fact. Characters' knowledge is only counted. */
const isOtherRecord = (path: RecordPath): boolean =>
  !path.startsWith("details/") && subjectOf(path) === null && kindAt(path)?.seenBy !== "owner";

/**
 * Gives the records to write so that a document holds what a file does. A relation in the file replaces the one here,
 * and so do the file's details if it has any. A token's record becomes its own even if it equals its actor's.
 */
export function recordsToWrite(
  records: Records,
  fileValues: RecordValues,
  isKnownHere: (path: RecordPath) => boolean,
): Record<RecordPath, RecordContent> {
  const nothing: RecordContent = records.actorValues ? FOLLOWS_ACTOR : { value: null };
  const subjects = new Set(Object.keys(fileValues).map(subjectOf));
  const hasDetails = Object.keys(fileValues).some(isDetail);
  const isReplaced = (path: RecordPath): boolean =>
    subjectOf(path) === null ? path === TALKING_PATH || (hasDetails && isDetail(path)) : subjects.has(subjectOf(path));
  const wanted = {
    ...Object.fromEntries(
      Object.keys(records.own)
        .filter(isReplaced)
        .map((path) => [path, nothing]),
    ),
    ...Object.fromEntries(
      Object.entries(fileValues).map(([path, value]): [RecordPath, RecordContent] => [path, { value }]),
    ),
  };
  const isAlreadySo = (path: RecordPath, { value, follows: toFollow }: RecordContent): boolean => {
    // History is added to, and never replaced. An emptied record of it says nothing about this world.
    if (kindAt(path)?.isHistory && !isReason(path)) return value === null || isKnownHere(path);
    if ((kindAt(path)?.tokenFollows && followsActor(records, path)) || toFollow)
      return followsActor(records, path) === Boolean(toFollow);
    return dequal(withoutIdleTimer(path, records.own[path]?.value ?? null), value);
  };
  return Object.fromEntries(Object.entries(wanted).filter(([path, content]) => !isAlreadySo(path, content)));
}

/** Gives the records as they would be after writing `put`. */
export const withPut = ({ own, actorValues }: Records, put: Record<RecordPath, RecordContent>): Records => ({
  own: {
    ...own,
    ...Object.fromEntries(Object.entries(put).map(([path, content]) => [path, { ...content, last: null }])),
  },
  actorValues,
});

function detailValueText(detail: string, value: unknown, { factions }: RulesContext): string {
  if (detail === "talking" || detail === "listed") return valueText(value != null);
  if (isPlainObject(value)) return kindAt(`details/${detail}`)?.describe?.(value, []) ?? "";
  if (value === "hidden" || value === "truth")
    return t(value === "hidden" ? "traits.shownHidden" : "traits.shownTruth");
  return valueText(
    detail === "faction" ? membershipsText(parseMemberships(value as Traits["faction"]), factions) : value,
  );
}

/** Words a change's reason, or the list of those that single relations have for it. */
function reasonText(reason: unknown): string {
  if (Array.isArray(reason)) return listText(reason.map(reasonText));
  const text = valueText(peek(reason, "text"));
  return peek(reason, "shared") ? t("transfer.shared", { text }) : text;
}

export interface Snapshot {
  records: Records;
  context: RulesContext;
}

/**
 * Tells whether a file's attitude differs from the one here only by a resentment drop, which time has made in both and
 * which has been stored here. `after` has the file's attitude in place.
 */
export function isDropStored(path: RecordPath, holder: Comparison["holder"], here: Records, after: Snapshot): boolean {
  const subject = subjectOf(path);
  const stored = here.own[path]?.value;
  if (!stored || subject === null || path !== attitudePath(subject)) return false;
  if (!peek(after.records.own[path]?.value, "resentful")) return false;
  const state = stateFromValues(holder, effectiveValues(after.records));
  return (
    pendingResentmentDrop(state, subject, after.context) !== null &&
    dequal(withoutIdleTimer(path, stored), attitudeValue(applyElapsedTime(state, subject, after.context)))
  );
}

/** One document before and after an import, with the records that are written. */
export interface Comparison {
  name: string;
  holder: Pick<AffinityState, "key" | "npc">;
  before: Snapshot;
  after: Snapshot;
  put: Record<RecordPath, RecordContent>;
  /** The ids of the entries that are added to its history. */
  addedIds: ReadonlySet<string>;
  nameAt(subject: string): string;
}

/** Makes a line for each record that changes, and one each for added knowledge and entries. */
export function previewLines({ name, holder, before, after, put, addedIds, nameAt }: Comparison): PreviewLine[] {
  const valuesBefore = effectiveValues(before.records);
  const valuesAfter = effectiveValues(after.records);
  const stateBefore = stateFromValues(holder, valuesBefore);
  const stateAfter = stateFromValues(holder, valuesAfter);
  const paths = Object.keys(put);
  const details = paths
    .filter((path) => path.startsWith("details/"))
    .flatMap((path) => {
      const detail = path.slice("details/".length);
      const from = detailValueText(detail, valuesBefore[path], before.context);
      const to = detailValueText(detail, valuesAfter[path], after.context);
      return from === to
        ? []
        : { text: t("transfer.value", { name, what: t(`detail.${detail}` as TextKey), from, to }) };
    });
  const subjects = new Set(paths.flatMap((path) => subjectOf(path) ?? []));
  const relations = [...subjects]
    .filter((subject) => stateBefore.relations[subject] ?? stateAfter.relations[subject])
    .map((subject): PreviewLine => {
      const pair = t("common.toward", { name, subject: nameAt(subject) });
      const from = standing(stateBefore, subject, before.context).degree;
      const to = standing(stateAfter, subject, after.context).degree;
      const text = stateAfter.relations[subject] ? pair : t("transfer.removed", { pair });
      return { text, ...(holder.npc && { from: from !== to && from, to }) };
    });
  const reasons = paths
    .filter((path) => isReason(path) && !addedIds.has(keysIn(path)[0] ?? ""))
    .map((path) => ({
      text: t("transfer.value", {
        name,
        what: t("cause.reason"),
        from: reasonText(valuesBefore[path]),
        to: reasonText(valuesAfter[path]),
      }),
    }));
  const others = paths.filter(isOtherRecord).flatMap((path) => {
    const [from, to] = [valuesBefore[path], valuesAfter[path]].map((value) =>
      value == null ? "" : (kindAt(path)?.describe?.(value, keysIn(path)) ?? ""),
    );
    if (from === to) return [];
    return {
      text: to ? t("transfer.about", { what: name, text: to }) : t("transfer.without", { name, text: from ?? "" }),
    };
  });
  const count = addedIds.size;
  const knownCount = new Set(paths.filter((path) => kindAt(path)?.seenBy === "owner").map((path) => peopleIn(path)[0]))
    .size;
  const lines = [
    ...details,
    ...relations,
    ...reasons,
    ...others,
    ...(knownCount > 0 ? [{ text: t("transfer.known", { name, count: knownCount }) }] : []),
    ...(count > 0 ? [{ text: t("transfer.entries", { name, count }) }] : []),
  ];
  return lines.length === 0 && paths.length > 0 ? [{ text: t("transfer.details", { name }) }] : lines;
}
