// Plans the texts that an import gives someone: their dossier or their profile, and their hidden facts.
import { pageName } from "../../host/journal.ts";
import { groupBy } from "../../host/lists.ts";
import { t } from "../../host/text.ts";
import { MAX_TEXT_LENGTH, requireLength } from "../../rules/basics/limits.ts";
import { newChangeId } from "../../store/commit/commit.ts";
import { isFactionKey } from "../../store/schemas/keys.ts";
import { recordValue } from "../../store/values.ts";
import { plainName } from "../../words/plain-name.ts";
import { factRecord, writtenFactsOf } from "../facts/facts.ts";
import { FACTS } from "../facts/record-kinds.ts";
import { DOSSIER, FACTION_PROFILE } from "../people/record-kinds.ts";
import { type Holder, type ImportedFact, type ImportRow, isNew, keyFor } from "./import-row.ts";
import type { PlannedDetail } from "./plan.ts";

const KINDS = { ...DOSSIER, ...FACTION_PROFILE };

const storedText = (who: Holder, field: keyof typeof KINDS): string =>
  isNew(who) ? "" : (recordValue(who, KINDS[field]) ?? "");

const sentencesOf = (text: string): string[] => text.split(/(?<=\n|[.!?] )/);

/** Refuses a text that has a sentence too long to store, unless an earlier format has stored just that text. */
export function requireStorable(who: Holder, text: string): string {
  const isStored =
    text.length > MAX_TEXT_LENGTH &&
    Object.keys(KINDS).some((field) => storedText(who, field as keyof typeof KINDS) === text);
  if (!isStored) for (const sentence of sentencesOf(text)) requireLength("note", sentence.trim());
  return text;
}

/** Divides a text between its sentences into parts that can each be stored. */
function partsOf(text: string): string[] {
  const parts = [""];
  for (const sentence of sentencesOf(text)) {
    const joined = parts.at(-1) + sentence;
    if (joined.trimEnd().length <= MAX_TEXT_LENGTH) parts[parts.length - 1] = joined;
    else parts.push(sentence);
  }
  return parts.map((part) => part.trim()).filter(Boolean);
}

function previewOf({ text, isFalse, hidesDcs }: ImportedFact): string {
  const fact = isFalse ? t("record.falseFact", { fact: text }) : text;
  return hidesDcs ? t("transfer.withoutDcs", { fact }) : fact;
}

/** A fact that is there already is left alone. One with the label of a fact that the file does not repeat rewrites it. */
function plannedFacts(who: Holder, given: readonly ImportedFact[]): PlannedDetail[] {
  const identityOf = ({ label, text }: Omit<ImportedFact, "isFalse">): string => `${plainName(label)}\n${text}`;
  const parts = given.flatMap((fact) => partsOf(fact.text).map((text) => ({ ...fact, text })));
  const wanted = new Map(parts.map((fact) => [identityOf(fact), fact]));
  const stored = isNew(who) ? [] : writtenFactsOf(who);
  const repeated = new Map(stored.map((fact) => [identityOf(fact), fact]));
  const others = groupBy(
    stored.filter((fact) => fact.label && !wanted.has(identityOf(fact))),
    ({ label }) => plainName(label),
  );
  return [...wanted].flatMap(([identity, { label, text, ...fact }]): PlannedDetail | [] => {
    const before = repeated.get(identity) ?? others.get(plainName(label))?.shift();
    const after = {
      label,
      text,
      isFalse: fact.isFalse ?? before?.isFalse,
      hidesDcs: fact.hidesDcs ?? before?.hidesDcs,
    };
    if (before?.text === text && before.isFalse === after.isFalse && before.hidesDcs === after.hidesDcs) return [];
    const on = (before && !isNew(who) && recordValue(who, FACTS, before.id)?.on) || keyFor(who);
    return {
      what: label || t("transfer.fact"),
      from: before ? previewOf(before) : "",
      to: previewOf(after),
      put: factRecord(on, before?.id ?? newChangeId(), after),
    };
  });
}

/** What does not fit in a field goes on in hidden facts, which have the field's name as their label. */
export function plannedTexts(who: Holder, { texts, facts, page }: ImportRow): PlannedDetail[] {
  const wants = [...texts.wants].join("\n");
  const notes = [...texts.notes].join("\n");
  const given = isFactionKey(keyFor(who))
    ? { goal: wants, description: notes }
    : { calling: [...texts.calling].join(", "), wants, notes, page: page ?? "" };
  const overflow: ImportedFact[] = [];
  const fields = (Object.entries(given) as [keyof typeof KINDS, string][]).flatMap(
    ([field, text]): PlannedDetail | [] => {
      const what = t(`detail.${field}`);
      const from = storedText(who, field);
      const [to, ...rest] = text === from ? [] : partsOf(text);
      overflow.push(...rest.map((part) => ({ label: what, text: part, isFalse: undefined })));
      const shown = (value: string): string => (field === "page" && value ? (pageName(value) ?? value) : value);
      return to && to !== from ? { what, from: shown(from), to: shown(to), put: KINDS[field].put(to) } : [];
    },
  );
  return [...fields, ...plannedFacts(who, [...overflow, ...facts])];
}
