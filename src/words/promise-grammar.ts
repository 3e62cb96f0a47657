// The grammar of a promise in one line: "Find his brother to Marta in 10 days, shared", or "Marta owes Aria a room".
//
// The text is free, so its words look like the grammar's own. Clauses are therefore taken off the ends of the line for as
// long as they make sense, and what is left is the text. Whatever in that might have been meant as a clause is reported.
import { Sentence, unquoted } from "./sentence.ts";
import { isUnitOfTime } from "./spans.ts";

/** What the grammar needs to know of the world. */
export interface PromiseLexicon<Side> {
  /** Finds whom some words name, if anyone. */
  sideNamed(words: string): Side | null;
  /** Tells whether the party is dealing with someone other than this side, to whom the promise may be made instead. */
  hasRival(side: Side): boolean;
  isDate(words: string): boolean;
}

interface Clauses<Side> {
  from?: Side;
  to?: Side;
  /** The due date as it was typed. It may be unreadable. */
  due?: string;
  shared?: boolean;
}

export interface TypedPromise<Side> extends Clauses<Side> {
  text: string;
  /** Some words of the text that look like a clause, and could not be read as one. */
  doubt?: string;
  /** Some words of the text that may say whom the promise is with, as "for Marta" does, and whom they name. */
  mention?: { words: string; side: Side | null };
}

/** No name, date or other clause has more words than this, nor more characters. So a long line costs no more to try. */
const CLAUSE_WORDS = 12;
const CLAUSE_LENGTH = 200;

const DUE_WORD = /^(due|in|within|by|on|before|until|today|tonight|tomorrow|next)$/;
/** The words that begin a date far more often than anything else. */
const SURE_DUE_WORD = /^(due|within|by|before|until|today|tonight|tomorrow)$/;
const TIME_WORD = /^\d|^((mon|tues|wednes|thurs|fri|satur|sun)day|dawn|dusk|noon|midnight|morning|evening|moon)$/;
const SHARED = /^(and )?(shared?|public(ly)?)( with (the )?(players|party))?$/;
const PRIVATE = /^(and |in )?(private(ly)?|secret(ly)?|not shared)$/;
const PLEDGES = /^(owe[sd]?|promise[sd]?|will)$/;
const DETERMINER = /^(the|an?|his|her|its|their|our|my|that|this)$/;
/** The name after these words is where the deed leads, as in "Talk to Silas". */
const ENDS_BEFORE_TO = /^(talk|speak|go|come|return|back|listen|lie|write|report|apologi[sz]e|travel|loyal|nothing)$/;
/** In "Deliver the letter to Silas", the promise may be made to Silas or to whoever wrote the letter. */
const STARTS_BEFORE_TO = /^(give|deliver|bring|take|carry|send|hand|escort|lead|sell|show|return|pass)$/;
/** The name after these words is whom the deed takes from, as in "Steal it from Silas". */
const STARTS_BEFORE_FROM =
  /^(steal|rescue|save|free|protect|defend|guard|hide|keep|take|get|fetch|recover|retrieve|collect|buy|borrow|stay)$/;

const range = (start: number, end: number): number[] =>
  Array.from({ length: Math.max(0, end - start) }, (_, offset) => start + offset);

/** Reads one line. The words from `#first` up to `#end` are those that no clause has taken yet. */
class PromiseParser<Side> {
  readonly #words: Sentence;
  readonly #lexicon: PromiseLexicon<Side>;
  readonly #clauses: Clauses<Side> = {};
  #first = 0;
  #end: number;
  /** A word that stands where the name of who is owed would, and was not taken as one. */
  #unreadName: string | null = null;

  constructor(line: string, lexicon: PromiseLexicon<Side>) {
    this.#words = new Sentence(line);
    this.#lexicon = lexicon;
    this.#end = this.#words.length;
  }

  parse(): TypedPromise<Side> {
    if (!this.#takeLeadingName()) this.#takeSubject();
    while (this.#takeName() || this.#takeDate() || this.#takeSharing() || this.#takeDateAfterName());
    const doubt = this.#unreadName ?? this.#findDoubt();
    const mention = this.#findMention();
    const text = this.#words.text(this.#first, this.#end);
    return { ...this.#clauses, text, ...(doubt && { doubt }), ...(mention && { mention }) };
  }

  parseDueDate(): Pick<TypedPromise<Side>, "text" | "due"> {
    this.#takeDate();
    return { ...this.#clauses, text: this.#words.text(0, this.#end) };
  }

  /** Lists where a clause that ends at a word may start, with the longest first. */
  #startsBefore(end: number): number[] {
    const starts = range(Math.max(this.#first, end - CLAUSE_WORDS), end);
    return starts.filter((start) => this.#words.phrase(start, end).length <= CLAUSE_LENGTH);
  }

  /** Lists where a clause that starts at a word may end, with the shortest first. */
  #endsAfter(start: number): number[] {
    const ends = range(start + 1, Math.min(this.#end, start + CLAUSE_WORDS) + 1);
    return ends.filter((end) => this.#words.phrase(start, end).length <= CLAUSE_LENGTH);
  }

  /** No name ends in "the", so "owes Marta the money" leaves that word to the text, though she is Marta the Innkeeper. */
  #sideIn(start: number, end: number): Side | null {
    const name = unquoted(this.#words.phrase(start, end));
    return name && !/^(the|of|a)$/.test(this.#words.bare(end - 1)) ? this.#lexicon.sideNamed(name) : null;
  }

  /** Finds the longest name that starts at a word. */
  #nameAt(start: number): { side: Side; end: number } | null {
    for (const end of this.#endsAfter(start).toReversed()) {
      const side = this.#sideIn(start, end);
      if (side) return { side, end };
    }
    return null;
  }

  /** Reads some words as "to Marta" or "from Aria", unless that side has been named already. */
  #clauseIn(start: number, end: number): Pick<Clauses<Side>, "from" | "to"> | null {
    const keyword = this.#words.bare(start);
    if ((keyword !== "to" && keyword !== "from") || keyword in this.#clauses) return null;
    const side = this.#sideIn(start + 1, end);
    return side && { [keyword]: side };
  }

  #takeUpTo(end: number, clause: Clauses<Side>): true {
    Object.assign(this.#clauses, clause);
    this.#first = end;
    return true;
  }

  #takeFrom(start: number, clause: Clauses<Side>): true {
    Object.assign(this.#clauses, clause);
    this.#end = start;
    return true;
  }

  /** Takes a name that comes first and is set off, as in "to Marta: find his brother". */
  #takeLeadingName(): boolean {
    for (const end of this.#endsAfter(0).toReversed()) {
      const clause = this.#words.hasPauseBefore(end) && this.#clauseIn(0, end);
      if (clause) return this.#takeUpTo(end, clause);
    }
    return false;
  }

  /** Takes "Marta will", or "Marta owes" or "Marta promises" with the name of who is owed, if that comes next. */
  #takeSubject(): void {
    const verbAt = this.#endsAfter(0).find((at) => PLEDGES.test(this.#words.bare(at)));
    const from = verbAt && this.#sideIn(0, verbAt);
    if (!from) return;
    const verb = this.#words.bare(verbAt);
    this.#takeUpTo(this.#afterTo(verbAt + 1), { from });
    if (verb.startsWith("owe") || (verb !== "will" && this.#first === verbAt + 1)) this.#takeObject();
  }

  /** Steps over the "to" of "promises to pay", which is only grammar. */
  #afterTo(index: number): number {
    return this.#words.bare(index) === "to" ? index + 1 : index;
  }

  /** Only a capital makes a name sure here. "Old" is none in "owes old debts to Marta", though there is an Old Brannoc. */
  #takeObject(): void {
    const word = this.#words.phrase(this.#first, Math.min(this.#end, this.#first + 1));
    const isCapitalised = /^\p{Lu}\p{Ll}/u.test(word);
    const name = this.#nameAt(this.#first);
    const hasOtherName = (at: number): boolean => this.#words.bare(at) === "to" && this.#nameAt(at + 1) !== null;
    if (name && (isCapitalised || !this.#startsBefore(this.#end).some(hasOtherName)))
      this.#takeUpTo(this.#afterTo(name.end), { to: name.side });
    else if (name || isCapitalised) this.#unreadName = word;
  }

  /** Tells whether the clause that starts at a word may complete the text, which would make less sense without it. */
  #completesText(start: number, to?: Side): boolean {
    const verb = this.#words.bare(this.#afterTo(this.#first));
    if (!to) return STARTS_BEFORE_FROM.test(verb);
    if (ENDS_BEFORE_TO.test(this.#words.bare(start - 1))) return true;
    const hasOwnTo = range(this.#first + 1, start).some((at) => this.#words.bare(at) === "to");
    return STARTS_BEFORE_TO.test(verb) && !hasOwnTo && !("from" in this.#clauses) && this.#lexicon.hasRival(to);
  }

  #takeName(): boolean {
    for (const start of this.#startsBefore(this.#end)) {
      const clause = this.#clauseIn(start, this.#end);
      if (clause) return !this.#completesText(start, clause.to) && this.#takeFrom(start, clause);
    }
    return false;
  }

  #takeDateWhere(fits: (start: number, words: string) => boolean): boolean {
    if ("due" in this.#clauses) return false;
    const start = this.#startsBefore(this.#end).find((at) => fits(at, this.#words.phrase(at, this.#end)));
    return start !== undefined && this.#takeFrom(start, { due: this.#words.phrase(start, this.#end) });
  }

  #takeDate(): boolean {
    return this.#takeDateWhere((at, words) => DUE_WORD.test(this.#words.bare(at)) && this.#lexicon.isDate(words));
  }

  #followsName(end: number): boolean {
    return this.#startsBefore(end).some((start) => this.#clauseIn(start, end));
  }

  /** After a name the text is over. So "10 days" there is a date, and so is "in a jiffy", though it cannot be read. */
  #takeDateAfterName(): boolean {
    return this.#takeDateWhere(
      (at, words) => this.#followsName(at) && (DUE_WORD.test(this.#words.bare(at)) || this.#lexicon.isDate(words)),
    );
  }

  /** "Private" is the text's in "Keep it private". It is a clause only after punctuation, a name or a date. */
  #takeSharing(): boolean {
    if ("shared" in this.#clauses) return false;
    for (const start of this.#startsBefore(this.#end)) {
      const words = range(start, this.#end).map((at) => this.#words.bare(at));
      const shared = SHARED.test(words.join(" "));
      if ((shared || PRIVATE.test(words.join(" "))) && this.#isSetOff(start)) return this.#takeFrom(start, { shared });
    }
    return false;
  }

  #isSetOff(start: number): boolean {
    const isDate = (at: number): boolean => this.#lexicon.isDate(this.#words.phrase(at, start));
    return this.#words.hasPauseBefore(start) || this.#followsName(start) || this.#startsBefore(start).some(isDate);
  }

  /** Tells whether a word of the text starts what looks like a clause that the line lacks. */
  #looksLikeClause(index: number): boolean {
    const word = this.#words.bare(index);
    if (word === "to") return !("to" in this.#clauses) && index > this.#first;
    if (word === "from") return !("from" in this.#clauses) && !this.#isSource(index);
    if (word === "owes") return !("from" in this.#clauses);
    if (word === "shared") return index === this.#end - 1;
    if ("due" in this.#clauses || !DUE_WORD.test(word)) return false;
    const following = range(index + 1, Math.min(index + 5, this.#end)).map((at) => this.#words.bare(at));
    return SURE_DUE_WORD.test(word) || following.some((each) => TIME_WORD.test(each) || isUnitOfTime(each));
  }

  /** Tells whether a "from" most likely says where something comes from, as in "Wine from the cellar". */
  #isSource(index: number): boolean {
    return this.#completesText(index) || DETERMINER.test(this.#words.bare(index + 1));
  }

  #clauseFrom(start: number): string {
    return this.#words.phrase(start, Math.min(this.#end, start + CLAUSE_WORDS));
  }

  #findDoubt(): string | null {
    const start = range(this.#first, this.#end).findLast((at) => this.#looksLikeClause(at));
    return start === undefined ? null : this.#clauseFrom(start);
  }

  /** Looks for a name that opens the text, and then for one near its end after "to", "for" or "from". */
  #findMention(): TypedPromise<Side>["mention"] {
    const first = this.#first;
    const last = this.#startsBefore(this.#end).toReversed();
    const prepositions = [...new Set([first, ...last])].filter((at) => /^(to|for|from)$/.test(this.#words.bare(at)));
    for (const start of new Set([first, ...prepositions])) {
      const name = this.#nameAt(prepositions.includes(start) ? start + 1 : start);
      if (name) return { words: this.#words.phrase(start, name.end), side: name.side };
    }
    // Nobody has been found, but "She will hide them" and "A boat from the gild" still speak of who owes.
    const source = last.find((at) => this.#words.bare(at) === "from");
    const start = this.#words.bare(first + 1) === "will" ? first : source;
    return start === undefined ? undefined : { words: this.#clauseFrom(start), side: null };
  }
}

export const parsePromise = <Side>(line: string, lexicon: PromiseLexicon<Side>): TypedPromise<Side> =>
  new PromiseParser(line, lexicon).parse();

/** Splits a due date off the end of a promise's text, where the sides are chosen in another way. */
export const splitDueDate = (line: string, isDate: (words: string) => boolean): { text: string; due?: string } =>
  new PromiseParser(line, { sideNamed: () => null, hasRival: () => false, isDate }).parseDueDate();
