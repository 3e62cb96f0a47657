// The grammar of /promise, as in "Find his brother to Marta in 10 days, shared".
//
// The text is free, so its words look like the command's own. Clauses are therefore taken off the end of the line, in
// any order, for as long as they make sense, and what is left is the text.
import { foldedName } from "../../words/plain-name.ts";
import { isUnitOfTime } from "../../words/spans.ts";

/** What the grammar needs to know of the world. */
export interface PromiseLexicon<Side> {
  /** Finds whom some words name, if anyone. */
  sideNamed(words: string): Side | null;
  isDate(words: string): boolean;
}

export interface PromiseCommand<Side> {
  text: string;
  from?: Side;
  to?: Side;
  /** The due date as it was typed. It may be unreadable. */
  due?: string;
  shared?: boolean;
  /** Some words that may be the text's, or may have been meant as a clause. */
  doubt?: string;
}

interface Word {
  /** The word in lower case, without the punctuation around it. It is "" for anything in quotes. */
  bare: string;
  start: number;
  end: number;
}

/** No name, date or other clause has more words than this, nor more characters. So a long line costs no more to try. */
const CLAUSE_WORDS = 12;
const CLAUSE_LENGTH = 200;

/** Matches text in quotes, or a run of anything but spaces. A quote is given up at the next one that opens. */
const WORD = /["“„«][^"“”„«»]*["“”»]|['‘](?:[^'‘’]|['’](?=\p{L})(?<=\p{L}.))*['’]|\S+/gu;
const QUOTED = /^(?:["“„«]([^"“”„«»]*)["“”»]|['‘]((?:[^'‘’]|['’]\p{L})*)['’])$/u;
const SEPARATORS = " \t\n,;:()[]–—-";

const DUE_WORD = /^(due|in|within|by|on|before|until|today|tonight|tomorrow|next)$/;
/** The words that begin a date far more often than anything else. */
const SURE_DUE_WORD = /^(due|within|by|before|until|today|tonight|tomorrow)$/;
const TIME_WORD = /^\d|^((mon|tues|wednes|thurs|fri|satur|sun)day|dawn|dusk|noon|midnight|morning|evening|moon)$/;
const SHARED = /^(and )?(shared?|public(ly)?)( with (the )?(players|party))?$/;
const PRIVATE = /^(and |in )?(private(ly)?|secret(ly)?|not shared)$/;
/** A name after these words is where the deed leads, or what it takes from, as in "Talk to Silas" and "Steal it from Silas". */
const ENDS_BEFORE_TO = /^(talk|speak|go|come|return|back|listen|lie|write|report|apologi[sz]e|travel|loyal|nothing)$/;
const STARTS_BEFORE_FROM =
  /^(steal|rescue|save|free|protect|defend|guard|hide|keep|take|get|fetch|recover|retrieve|collect|buy|borrow|stay)$/;

/** Strips some characters from both ends of a text. */
function stripped(text: string, characters: string): string {
  let [start, end] = [0, text.length];
  while (start < end && characters.includes(text.charAt(start))) start++;
  while (start < end && characters.includes(text.charAt(end - 1))) end--;
  return text.slice(start, end);
}

const withoutPunctuation = (text: string): string => stripped(text, `${SEPARATORS}.!`);

function unquoted(text: string): string {
  const [, double, single] = QUOTED.exec(text) ?? [];
  return (double ?? single ?? text).trim();
}

const wordsOf = (line: string): Word[] =>
  [...line.matchAll(WORD)].flatMap(({ 0: word, index }) => {
    const bare = QUOTED.test(word) ? "" : foldedName(withoutPunctuation(word));
    return withoutPunctuation(word) ? { bare, start: index, end: index + word.length } : [];
  });

/** Reads one line. The words from `#first` up to `#end` are those that no clause has taken yet. */
class PromiseParser<Side> {
  readonly #line: string;
  readonly #words: Word[];
  readonly #lexicon: PromiseLexicon<Side>;
  readonly #clauses: Omit<PromiseCommand<Side>, "text"> = {};
  #first = 0;
  #end: number;

  constructor(line: string, lexicon: PromiseLexicon<Side>) {
    this.#line = line;
    this.#words = wordsOf(line);
    this.#lexicon = lexicon;
    this.#end = this.#words.length;
  }

  parse(): PromiseCommand<Side> {
    this.#takeLeadingName();
    while (this.#takeName() || this.#takeDate() || this.#takeSharing() || this.#takeUnreadableDate());
    const start = this.#first === 0 ? 0 : this.#words[this.#first]?.start;
    const text = this.#line.slice(start ?? Infinity, this.#words[this.#end]?.start);
    const doubt = this.#findDoubt();
    return { ...this.#clauses, text: unquoted(this.#tidied(text)), ...(doubt && { doubt }) };
  }

  /** Drops what only set the text off from a clause. A bracket that belongs to the text stays. */
  #tidied(text: string): string {
    return (this.#end < this.#words.length ? stripped(`.${text}`, " \t\n,;:–—-").slice(1) : text).trim();
  }

  #bare(index: number): string {
    return this.#words[index]?.bare ?? "";
  }

  #phrase(start: number, end: number): string {
    return start < end
      ? withoutPunctuation(this.#line.slice(this.#words[start]?.start, this.#words[end - 1]?.end))
      : "";
  }

  /** Lists where a clause that ends at a word may start, with the longest first. */
  #startsBefore(end: number): number[] {
    const first = Math.max(this.#first, end - CLAUSE_WORDS);
    const starts = Array.from({ length: Math.max(0, end - first) }, (_, offset) => first + offset);
    return starts.filter((start) => this.#phrase(start, end).length <= CLAUSE_LENGTH);
  }

  /** Reads some words as "to Marta" or "from Aria", unless that side has been named already. */
  #nameIn(start: number, end: number): Pick<PromiseCommand<Side>, "from" | "to"> | null {
    const keyword = this.#bare(start);
    if ((keyword !== "to" && keyword !== "from") || keyword in this.#clauses) return null;
    const name = unquoted(this.#phrase(start + 1, end));
    const side = name ? this.#lexicon.sideNamed(name) : null;
    return side && { [keyword]: side };
  }

  /** Takes a name that comes first and ends in a colon or a comma, as in "to Marta: find his brother". */
  #takeLeadingName(): void {
    const endsClause = ({ end }: Word): boolean => /[:,]/.test(this.#line.charAt(end - 1));
    const end = this.#words.slice(0, CLAUSE_WORDS).findIndex(endsClause) + 1;
    const name = this.#startsBefore(end)[0] === 0 && this.#nameIn(0, end);
    if (!name) return;
    Object.assign(this.#clauses, name);
    this.#first = end;
  }

  /** Tells whether the name that starts at a word completes the text, which would make no sense without it. */
  #completesText(start: number): boolean {
    if (this.#bare(start) === "to") return ENDS_BEFORE_TO.test(this.#bare(start - 1));
    return STARTS_BEFORE_FROM.test(this.#bare(this.#first));
  }

  #takeName(): boolean {
    for (const start of this.#startsBefore(this.#end)) {
      const name = this.#nameIn(start, this.#end);
      if (!name) continue;
      if (this.#completesText(start)) return false;
      return this.#take(start, name);
    }
    return false;
  }

  #take(start: number, clause: Partial<PromiseCommand<Side>>): true {
    Object.assign(this.#clauses, clause);
    this.#end = start;
    return true;
  }

  #dueStarts(): number[] {
    return "due" in this.#clauses ? [] : this.#startsBefore(this.#end).filter((at) => DUE_WORD.test(this.#bare(at)));
  }

  #takeDate(): boolean {
    const start = this.#dueStarts().find((at) => this.#lexicon.isDate(this.#phrase(at, this.#end)));
    return start !== undefined && this.#take(start, { due: this.#phrase(start, this.#end) });
  }

  #followsName(end: number): boolean {
    return this.#startsBefore(end).some((start) => this.#nameIn(start, end));
  }

  /** After a name the text is over, so "in a jiffy" there is a date, though it cannot be read. */
  #takeUnreadableDate(): boolean {
    const start = this.#dueStarts().find((at) => this.#followsName(at));
    return start !== undefined && this.#take(start, { due: this.#phrase(start, this.#end) });
  }

  /** "Private" is the text's in "Keep it private". It is a clause only after punctuation, a name or a date. */
  #takeSharing(): boolean {
    if ("shared" in this.#clauses) return false;
    for (const start of this.#startsBefore(this.#end)) {
      const words = this.#words.slice(start, this.#end).map(({ bare }) => bare);
      const shared = SHARED.test(words.join(" "));
      if ((shared || PRIVATE.test(words.join(" "))) && this.#isSetOff(start)) return this.#take(start, { shared });
    }
    return false;
  }

  #isSetOff(start: number): boolean {
    const around = this.#line.slice((this.#words[start - 1]?.end ?? 1) - 1, (this.#words[start]?.start ?? 0) + 1);
    const isDate = (at: number): boolean => DUE_WORD.test(this.#bare(at));
    return /[,;.([–—-]/.test(around) || this.#followsName(start) || this.#startsBefore(start).some(isDate);
  }

  /** Tells whether a word of the text starts what looks like a clause that the line lacks. */
  #looksLikeClause(index: number): boolean {
    const word = this.#bare(index);
    if (word === "to" || word === "from") return !(word in this.#clauses);
    if (word === "shared") return index === this.#end - 1;
    if ("due" in this.#clauses || !DUE_WORD.test(word)) return false;
    const following = this.#words.slice(index + 1, Math.min(index + 5, this.#end));
    return SURE_DUE_WORD.test(word) || following.some(({ bare }) => TIME_WORD.test(bare) || isUnitOfTime(bare));
  }

  #findDoubt(): string | null {
    // The "to" of "/promise to pay" is only grammar.
    const first = this.#bare(this.#first) === "to" ? this.#first + 1 : this.#first;
    for (let index = this.#end - 1; index >= first; index--)
      if (this.#looksLikeClause(index)) return this.#phrase(index, Math.min(this.#end, index + CLAUSE_WORDS));
    return null;
  }
}

export const parsePromiseCommand = <Side>(line: string, lexicon: PromiseLexicon<Side>): PromiseCommand<Side> =>
  new PromiseParser(line, lexicon).parse();
