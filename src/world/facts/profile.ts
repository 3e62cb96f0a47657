// The lines of a guest's influence profile. Each is a fact too, which players can come to know without its DC.
import * as v from "valibot";
import { t, type TextKey } from "../../host/text.ts";
import { typedWords } from "../../host/typed-words.ts";
import { RANGES } from "../../rules/basics/limits.ts";
import { isSkillLine, LINE_TYPES, type ProfileLine, USES } from "../../rules/influence/profile.ts";
import type { AffinityDocument } from "../../store/flags/documents.ts";
import { baseDocumentOf } from "../../store/flags/flags.ts";
import { recordKind } from "../../store/schemas/kinds.ts";
import { between, optionalTrue, userText } from "../../store/schemas/schemas.ts";
import { keysOfKind, recordValue } from "../../store/values.ts";
import { factLine, type Telling } from "./record-kinds.ts";

/** Makes a pattern for a word in any shipped language, since the GM may write a line in any of them. */
const anyOf = (key: TextKey): string =>
  `(?:${typedWords(key)
    .map((word) => word.replace(/[^\p{L} ]/gu, "."))
    .join("|")})`;

const DC = String.raw`\b${anyOf("typed.dc.name")}`;

/** Matches a DC that is written into a line's own words, as in "DC 20", "DC of 20", "DC to 20" or "dc:20". */
const WRITTEN_DC = new RegExp(String.raw`(?<=${DC})(?:\s+${anyOf("typed.dc.becomes")})?[\s:=]*\d+`, "gi");

/**
 * Matches any other number that may be a DC: one later in the same sentence, as in "the DC drops from 21 to 19", or one
 * just before the word. The size of a change, as in "by 2", "+2" or "2 higher", is none.
 */
const LOOSE_DC = new RegExp(
  String.raw`(?<!\b${anyOf("typed.dc.by")}\s(?:another\s|an\s\w+\s)?|[+−-])\b` +
    String.raw`(?:(?<=${DC}\b[^.!?]*)\d+\b(?!\s${anyOf("typed.dc.higher")})|\d+(?=\s${DC}\b))`,
  "gi",
);

/** Matches another DC in a skill's hint, where print leaves out the word, as in "18 if she is drunk". */
const DC_IN_HINT = new RegExp(String.raw`\b\d+(?=,?\s${anyOf("typed.dc.condition")}\b)`, "gi");

/** Takes every DC out of some words of a stat block. */
export const withoutDcs = (text: string): string => text.replace(WRITTEN_DC, "").replace(LOOSE_DC, "…");

/** Words a line as players are told it: with its skill and its hint, and never a DC. */
export function wordsOfLine(line: ProfileLine): Pick<Telling, "label" | "text" | "skill"> {
  const label = t(`influence.line.${line.type}`, { points: "points" in line ? line.points : 0 });
  const text = withoutDcs(line.text);
  if (!isSkillLine(line)) return { label, text };
  const { skill, type } = line;
  return {
    label,
    text: text ? t("influence.hinted", { skill, hint: text.replace(DC_IN_HINT, "…") }) : skill,
    skill: { name: skill, use: type },
  };
}

const common = { text: userText, isFalse: optionalTrue };

/** One line of a profile, by its id. */
export const PROFILE_LINES = recordKind<ProfileLine>({
  name: "profileLines",
  keys: ["id"],
  schema: v.union([
    v.object({ type: v.picklist(USES), skill: userText, dc: v.optional(between(RANGES.tn)), ...common }),
    v.object({ type: v.literal("threshold"), points: between(RANGES.influence), ...common }),
    v.object({ type: v.picklist(["resistance", "weakness", "bias"]), strong: optionalTrue, ...common }),
  ]),
  seenBy: "gm",
  tokenFollows: true,
  describe: (line) => {
    const fact = factLine(wordsOfLine(line));
    return line.isFalse ? t("record.falseFact", { fact }) : fact;
  },
});

export type StoredLine = ProfileLine & { id: string };

const numberOf = (line: ProfileLine): number => ("points" in line ? line.points : isSkillLine(line) && line.dc) || 0;

/** Lists a guest's profile in the order of a stat block. An unlinked token has its actor's. Only a GM is given any. */
export function profileOf(doc: AffinityDocument): StoredLine[] {
  const actor = baseDocumentOf(doc);
  const ids = new Set([...(actor ? keysOfKind(actor, PROFILE_LINES) : []), ...keysOfKind(doc, PROFILE_LINES)]);
  const lines = [...ids].flatMap((id) => {
    const line = recordValue(doc, PROFILE_LINES, id);
    return line ? { ...line, id } : [];
  });
  return lines.sort((a, b) => LINE_TYPES.indexOf(a.type) - LINE_TYPES.indexOf(b.type) || numberOf(a) - numberOf(b));
}
