// Reads a list of skills, such as "DC 15 Arcana or Nature (her garden), Diplomacy DC 21".
import { type StatLine, plainFacts } from "./lines.ts";
import { OTHER_SKILL, SURE_SKILL } from "./skill-names.ts";
import { ITEM, PARAGRAPH, SENTENCE_END, cutAt, hideBrackets, matchAt, oneLine, withCapitals } from "./text.ts";

interface Skill {
  name: string;
  hint: string;
}

/** One DC with the skills that share it, and their place in the list. */
interface Entry {
  dc: number;
  skills: Skill[];
  /** This hint comes after the DC or the last skill, and is for all of the entry's skills. */
  hint: string;
  start: number;
  end: number;
}

/** No entry has more skills than this, so a long list of names without a DC costs no more to try. */
const MOST_SKILLS = 20;

const DC_FIRST = /dc:?\s?(\d{1,3})(?:\s?[:–—-])?\s?/iy;
const DC_LAST = /[\s:–—-]{0,3}dc:?\s?(\d{1,3})\b/iy;
const NUMBER_LAST = /:? (\d{1,2})(?=$|[,;.]|[^\S ]| \()/y;
const DC_IN_BRACKETS = /^dc:? ?(\d{1,3})\b[ ,;:–—-]*(.*)$/i;
const SURE_NAME = new RegExp(SURE_SKILL, "iuy");
const OTHER_NAME = new RegExp(OTHER_SKILL, "uy");
const CHECK_WORD = /\schecks?\b/iy;
const BRACKETS = /\s?\(_*\)/y;
const OR = /,?\s(?:or|and)\s|\s?\/\s?/iy;
const COMMA = /,\s?/y;
/** In "DC 14 Society, Diplomacy DC 21", the second DC has no skill after it, so it belongs to the one before it. */
const OWN_DC = new RegExp(String.raw`[\s:(–—-]{1,3}dc:?\s?\d{1,3}\b(?!\s${SURE_SKILL}(?![\s:]{1,2}dc))`, "iuy");
const AFTER_SEPARATOR = /(?<=^|[^\S ]|[,;.|·)\d]\s?|\b(?:or|and) )/iy;
const AFTER_ARTICLE = /(?<=\b(?:an?|the)\s)/iy;
/** A hint without brackets runs to the end of its sentence, or to a row that does not continue it. */
const LOOSE_HINT_END = new RegExp(`[${ITEM}${PARAGRAPH}]|\\n(?![\\p{Ll}(–—-])|(?<=${SENTENCE_END})\\s`, "gu");

/** Walks through a list. Each `take` method moves past what it has read. */
class ListReader {
  readonly #text: string;
  /** This is the text with its hints hidden, so that their commas and DCs are not taken for the list's own. */
  readonly #outline: string;
  #at = 0;

  constructor(text: string) {
    this.#text = text;
    this.#outline = hideBrackets(text);
  }

  findEntries(): Entry[] {
    const entries: Entry[] = [];
    for (const { index } of this.#outline.matchAll(/\p{L}+/gu)) {
      if (index < (entries.at(-1)?.end ?? 0)) continue;
      this.#at = index;
      const entry = this.#sees(DC_FIRST) ? this.#takeWithDcFirst() : this.#takeWithDcLast();
      if (entry) entries.push({ ...entry, start: index, end: this.#at });
    }
    return entries;
  }

  #sees(pattern: RegExp): boolean {
    return matchAt(pattern, this.#outline, this.#at) !== null;
  }

  #take(pattern: RegExp): RegExpExecArray | null {
    const found = matchAt(pattern, this.#outline, this.#at);
    if (found) this.#at += found[0].length;
    return found;
  }

  /** Takes the words of any brackets that come next. */
  #takeHint(): string {
    const hints: string[] = [];
    for (let found = this.#take(BRACKETS); found; found = this.#take(BRACKETS)) {
      hints.push(oneLine(this.#text.slice(found.index + found[0].indexOf("(") + 1, this.#at - 1)));
    }
    return joinHints(hints);
  }

  #takeSkill(): Skill | null {
    const name = this.#take(SURE_NAME) ?? this.#take(OTHER_NAME);
    if (!name) return null;
    this.#take(CHECK_WORD);
    return { name: withCapitals(name[0]), hint: this.#takeHint() };
  }

  /** Takes the next skill of "A, B, or C", unless what follows is another entry or other words. */
  #takeAlternative(isDcFirst: boolean): Skill | null {
    const start = this.#at;
    const isAfterOr = this.#take(OR) !== null;
    if (isAfterOr || this.#take(COMMA)) {
      const isSure = this.#sees(SURE_NAME);
      const skill = this.#takeSkill();
      const isListed = isSure || isAfterOr || this.#sees(OR) || this.#sees(COMMA);
      const hasOwnDc = isDcFirst && (this.#sees(OWN_DC) || DC_IN_BRACKETS.test(skill?.hint ?? ""));
      if (skill && isListed && !hasOwnDc) return skill;
    }
    this.#at = start;
    return null;
  }

  #takeSkills(isDcFirst: boolean): Skill[] {
    const skills: Skill[] = [];
    for (let skill = this.#takeSkill(); skill; skill = this.#takeAlternative(isDcFirst)) {
      skills.push(skill);
      if (skills.length === MOST_SKILLS || DC_IN_BRACKETS.test(skill.hint)) break;
    }
    return completeLores(skills);
  }

  /** Takes "DC 21 Diplomacy", but not from a sentence such as "She needs a DC 21 Medicine check". */
  #takeWithDcFirst(): Omit<Entry, "start" | "end"> | null {
    if (this.#sees(AFTER_ARTICLE)) return null;
    const dc = Number(this.#take(DC_FIRST)?.[1]);
    const skills = this.#takeSkills(true);
    return skills.length > 0 ? { dc, skills, hint: "" } : null;
  }

  /** Takes "Diplomacy DC 21", "Diplomacy (DC 21)" or "Diplomacy 21". */
  #takeWithDcLast(): Omit<Entry, "start" | "end"> | null {
    if (!this.#sees(AFTER_SEPARATOR)) return null;
    const isSure = this.#sees(SURE_NAME);
    const skills = this.#takeSkills(false);
    const last = skills.at(-1);
    if (!last) return null;
    const [, bracketedDc, hint = ""] = DC_IN_BRACKETS.exec(last.hint) ?? [];
    if (bracketedDc) return { dc: Number(bracketedDc), skills: skills.with(-1, { ...last, hint: "" }), hint };
    const dc = this.#take(DC_LAST) ?? (isSure ? this.#take(NUMBER_LAST) : null);
    return dc && { dc: Number(dc[1]), skills, hint: this.#takeHint() };
  }
}

/** Gives each Lore its whole name, where it was written as "Lore (Cooking)" or as "Legal or Guild Lore". */
function completeLores(skills: Skill[]): Skill[] {
  const endsWithLore = skills.at(-1)?.name.endsWith(" Lore");
  return skills.map(({ name, hint }) => {
    if (name === "Lore" && /^\p{Lu}\p{Ll}+$/u.test(hint)) return { name: `${hint} Lore`, hint: "" };
    const isShortened = endsWithLore && !matchAt(SURE_NAME, name, 0);
    return { name: isShortened ? `${name} Lore` : name, hint };
  });
}

const joinHints = (hints: string[]): string => hints.filter(Boolean).join("; ");

/** Takes off the punctuation and the "or" that only join some words to the entries around them. */
const withoutJoiners = (words: string): string =>
  words.replace(/^\s?(?:[.:–—]|-(?=\s))/, "").replace(/(?:^|[,;]\s?|\s)(?:or|and)\s$/i, "");

/** Divides the words after an entry into a hint without brackets, as in "Diplomacy to calm her", and all the rest. */
function divideGap(gap: string): { hint: string; rest: string } {
  if (/^[,;.]/.test(gap)) return { hint: "", rest: withoutJoiners(gap) };
  const [hint = "", ...rest] = cutAt(gap, LOOSE_HINT_END);
  return { hint: oneLine(withoutJoiners(hint)), rest: withoutJoiners(rest.join("\n")) };
}

/** Reads the section under a label such as "Discovery". A skill without a hint shares that of the next in its entry. */
export function readSkills(type: "discovery" | "influence", label: string, body: string): StatLine[] {
  const entries = new ListReader(body).findEntries();
  const [first] = entries;
  if (!first) return [{ type: "fact", label, text: oneLine(body) }];
  const lines = entries.flatMap((entry, index) => {
    const gap = divideGap(body.slice(entry.end, entries[index + 1]?.start));
    const toLine = ({ name }: Skill, position: number): StatLine => {
      const ownHint = entry.skills.slice(position).find((skill) => skill.hint)?.hint ?? "";
      return { type, skill: name, dc: entry.dc, hint: joinHints([ownHint, entry.hint, gap.hint]) };
    };
    return [...entry.skills.map(toLine), ...plainFacts(gap.rest)];
  });
  return [...plainFacts(body.slice(0, first.start)), ...lines];
}
