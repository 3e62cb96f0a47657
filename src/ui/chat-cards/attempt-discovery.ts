// The part of an attempt's card on which the GM picks what has been discovered, or words a false fact.
import { t } from "../../host/text.ts";
import type { Grade } from "../../rules/basics/grades.ts";
import type { LineType } from "../../rules/influence/profile.ts";
import { DISCOVERIES } from "../../rules/influence/results.ts";
import type { Person } from "../../store/flags/documents.ts";
import { wordsOfLine } from "../../world/facts/profile.ts";
import type { Discovery } from "../../world/influence/apply.ts";
import { discoverableLines } from "../../world/influence/judge.ts";
import { type SelectOption, selectOptions } from "../fields/fields.ts";

/** A false fact as the GM is typing it. */
export interface Falsehood {
  type: LineType;
  text: string;
}

const DISCOVERABLE_TYPES = ["influence", "weakness", "resistance", "bias"] as const;

export interface DiscoveryModel {
  heading: string;
  /** How many facts have to be picked. */
  count: number;
  facts: { id: string; label: string; text: string; isPicked: boolean }[];
  falsehood: { types: SelectOption[]; text: string; example: string } | null;
}

/** Builds what there is to pick or to word for a grade. It is null if there is nothing, and Apply is all that it takes. */
export function discoveryModel(
  npc: Person,
  grade: Grade,
  { picked, falsehood }: { picked: readonly string[]; falsehood: Falsehood },
  replacedId: string | undefined,
): DiscoveryModel | null {
  const { count, isFalse } = DISCOVERIES[grade];
  if (isFalse) {
    const types = selectOptions(
      DISCOVERABLE_TYPES.map((type) => [type, t(`influence.type.${type}`)]),
      falsehood.type,
    );
    const example = t(falsehood.type === "influence" ? "influence.falseSkill" : "influence.falseTrait");
    return {
      heading: t("influence.wordFalsehood"),
      count,
      facts: [],
      falsehood: { types, text: falsehood.text, example },
    };
  }
  const lines = count > 0 ? discoverableLines(npc, count, replacedId) : [];
  if (lines.length === 0) return null;
  const needed = Math.min(count, lines.length);
  return {
    heading: t("influence.pick", { count: needed }),
    count: needed,
    facts: lines.map((line) => ({ ...wordsOfLine(line), id: line.id, isPicked: picked.includes(line.id) })),
    falsehood: null,
  };
}

/** Reads what the GM has typed. A false skill may have a hint in brackets, as a true one does. */
export function falsehoodFrom({ type, text }: Falsehood): NonNullable<Discovery["falsehood"]> {
  if (type !== "influence") return { type, name: "", text };
  const [, name = text, hint = ""] = /^([^(]*)\((.*)\)\s*$/.exec(text) ?? [];
  return { type, name, text: hint };
}
