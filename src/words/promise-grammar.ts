// The grammar of a promise in one line: "Find his brother to Marta in 10 days, shared", or "Marta owes Aria a room".
//
// The text is free, so its words look like the grammar's own. Clauses are therefore taken off the ends of the line for as
// long as they make sense, and what is left is the text. Whatever in that might have been meant as a clause is reported.
import { Sentence, unquoted } from "./sentence.ts";
import { isUnitOfTime } from "./spans.ts";
import { ENGLISH, VOCABULARIES, type Vocabulary, type WordKey } from "./vocabulary.ts";

/** What the grammar needs to know of the world. */
export interface PromiseLexicon<Side> {
  /** Finds whom some words name, if anyone. */
  sideNamed(words: string, vocabulary: Vocabulary): Side | null;
  /** Tells whether the party is dealing with someone other than this side, to whom the promise may be made instead. */
  hasRival(side: Side): boolean;
  isDate(words: string, vocabulary: Vocabulary): boolean;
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
  /** The language that the line was read in. */
  vocabulary: Vocabulary;
  /** Some words of the text that look like a clause, and could not be read as one. */
  doubt?: string;
  /** Some words of the text that may say whom the promise is with, as "for Marta" does, and whom they name. */
  mention?: { words: string; side: Side | null };
}

/** No name, date or other clause has more words than this, nor more characters. So a long line costs no more to try. */
const CLAUSE_WORDS = 12;
const CLAUSE_LENGTH = 200;

/** No keyword has more words than "de la part de". */
const KEYWORD_WORDS = 4;

/** A loose keyword has other uses, as the "de" of "le frère de Marta" has, so it names a side only after a pause. */
const SIDE_KEYWORDS = [
  { clause: "to", sure: "pledge.to", loose: "pledge.looseTo" },
  { clause: "from", sure: "pledge.from", loose: "pledge.looseFrom" },
] as const;
const TO: WordKey[] = ["pledge.to", "pledge.looseTo"];
const PLEDGES: WordKey[] = ["pledge.owes", "pledge.promises", "pledge.will"];
const DUE_WORDS: WordKey[] = ["date.due", "date.preposition", "date.opening"];
const MENTIONS: WordKey[] = [...TO, "pledge.for", "pledge.from", "pledge.looseFrom"];

const range = (start: number, end: number): number[] =>
  Array.from({ length: Math.max(0, end - start) }, (_, offset) => start + offset);

/** Reads one line in one language. The words from `#first` up to `#end` are those that no clause has taken yet. */
class PromiseParser<Side> {
  readonly #words: Sentence;
  readonly #lexicon: PromiseLexicon<Side>;
  readonly #vocabulary: Vocabulary;
  readonly #clauses: Clauses<Side> = {};
  #first = 0;
  #end: number;
  /** A word that stands where the name of who is owed would, and was not taken as one. */
  #unreadName: string | null = null;
  /** How many clauses have been read that speak for this language. */
  evidence = 0;

  constructor(line: string, lexicon: PromiseLexicon<Side>, vocabulary: Vocabulary) {
    this.#vocabulary = vocabulary;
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
    return {
      ...this.#clauses,
      text,
      vocabulary: this.#vocabulary,
      ...(doubt && { doubt }),
      ...(mention && { mention }),
    };
  }

  parseDueDate(): Pick<TypedPromise<Side>, "text" | "due"> {
    this.#takeDate();
    return { ...this.#clauses, text: this.#words.text(0, this.#end) };
  }

  /** Finds the longest entry of some lists that starts at a word, and gives where it ends. Null if there is none. */
  #after(index: number, ...keys: WordKey[]): number | null {
    const isEntry = (end: number): boolean => {
      const words = range(index, end).map((at) => this.#words.bare(at));
      return (
        words.every(Boolean) && keys.some((key) => this.#vocabulary.has(key, words.join(" ").replaceAll("' ", "'")))
      );
    };
    return range(index + 1, Math.min(this.#end, index + KEYWORD_WORDS) + 1).findLast(isEntry) ?? null;
  }

  #is(index: number, ...keys: WordKey[]): boolean {
    return this.#after(index, ...keys) !== null;
  }

  #isDate(start: number, end: number): boolean {
    const words = this.#words.phrase(start, end);
    if (!this.#lexicon.isDate(words, this.#vocabulary)) return false;
    // "Find Morgen" may speak of someone of that name, and not of tomorrow.
    return this.#lexicon.isDate(words, ENGLISH) || !/^\p{Lu}/u.test(words) || !this.#sideIn(start, end);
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
    return name && !this.#is(end - 1, "whom.neverLast") ? this.#lexicon.sideNamed(name, this.#vocabulary) : null;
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
    const isSetOff = start === 0 || this.#words.hasPauseBefore(start);
    // The "a" of "Marta debe una cena a Aria" follows a thing that is owed, and so can hardly mean anything else.
    const followsThing = this.#first > 0 && this.#is(this.#first, "pledge.article");
    for (const { clause, sure, loose } of SIDE_KEYWORDS) {
      const keys = isSetOff || (clause === "to" && followsThing) ? [sure, loose] : [sure];
      const nameStart = clause in this.#clauses ? null : this.#after(start, ...keys);
      const side = nameStart && this.#sideIn(nameStart, end);
      if (side && !this.#isInsideName(start, end)) return { [clause]: side };
    }
    return null;
  }

  /** Names have the small words of other languages in them, as "Iseult aux Blanches Mains" has. */
  #isInsideName(start: number, end: number): boolean {
    return this.#vocabulary !== ENGLISH && start > this.#first && this.#sideIn(start - 1, end) !== null;
  }

  /** The "a" of "Hire a guard" is English, though it is "to" in Spanish, and in French that is typed without accents. */
  #isEnglishArticle(index: number): boolean {
    return ENGLISH.has("pledge.article", this.#words.phrase(index, index + 1));
  }

  #note(start: number, clause: Clauses<Side>): void {
    const isUnread = clause.due !== undefined && !this.#lexicon.isDate(clause.due, this.#vocabulary);
    if (!isUnread && !(clause.to && this.#isEnglishArticle(start))) this.evidence++;
    Object.assign(this.#clauses, clause);
  }

  #takeUpTo(end: number, clause: Clauses<Side>): true {
    this.#note(this.#first, clause);
    this.#first = end;
    return true;
  }

  #takeFrom(start: number, clause: Clauses<Side>): true {
    this.#note(start, clause);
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
    const verbAt = this.#endsAfter(0).find((at) => this.#is(at, ...PLEDGES));
    const from = verbAt && this.#sideIn(0, verbAt);
    if (!from) return;
    const afterVerb = this.#after(verbAt, ...PLEDGES) ?? verbAt;
    const hasObject =
      this.#is(verbAt, "pledge.owes") || (!this.#is(verbAt, "pledge.will") && this.#afterTo(afterVerb) === afterVerb);
    this.#takeUpTo(this.#afterTo(afterVerb), { from });
    if (hasObject) this.#takeObject();
  }

  /** Steps over the "to" of "promises to pay", which is only grammar. */
  #afterTo(index: number): number {
    return this.#after(index, "pledge.infinitive") ?? index;
  }

  /** Only a capital makes a name sure here. "Old" is none in "owes old debts to Marta", though there is an Old Brannoc. */
  #takeObject(): void {
    // In "Marta doit à Aria une chambre", the name has a keyword of its own.
    const afterKeyword = this.#after(this.#first, ...TO);
    const introduced = afterKeyword && this.#nameAt(afterKeyword);
    if (introduced) return void this.#takeUpTo(this.#afterTo(introduced.end), { to: introduced.side });
    const word = this.#words.phrase(this.#first, Math.min(this.#end, this.#first + 1));
    const isCapitalised = /^\p{Lu}\p{Ll}/u.test(word);
    const name = this.#nameAt(this.#first);
    const hasOtherName = (at: number): boolean => this.#nameAt(this.#after(at, ...TO) ?? this.#end) !== null;
    if (name && (isCapitalised || !this.#startsBefore(this.#end).some(hasOtherName)))
      this.#takeUpTo(this.#afterTo(name.end), { to: name.side });
    else if (name || isCapitalised) this.#unreadName = word;
  }

  /** Tells whether the clause that starts at a word may complete the text, which would make less sense without it. */
  #completesText(start: number, to?: Side): boolean {
    const verbAt = this.#afterTo(this.#first);
    // In "Steal it from Silas", the name is whom the deed takes from.
    if (!to) return this.#is(verbAt, "pledge.takingVerb");
    // In "Talk to Silas", it is where the deed leads.
    if (this.#is(start - 1, "pledge.needsTo")) return true;
    // In "Deliver the letter to Silas", the promise may be made to Silas or to whoever wrote the letter.
    const hasOwnTo = range(this.#first + 1, start).some((at) => this.#is(at, "pledge.to"));
    return (
      this.#is(verbAt, "pledge.givingVerb") && !hasOwnTo && !("from" in this.#clauses) && this.#lexicon.hasRival(to)
    );
  }

  #takeName(): boolean {
    for (const start of this.#startsBefore(this.#end)) {
      const clause = this.#clauseIn(start, this.#end);
      if (clause) return !this.#completesText(start, clause.to) && this.#takeFrom(start, clause);
    }
    return false;
  }

  #takeDateWhere(fits: (start: number) => boolean): boolean {
    if ("due" in this.#clauses) return false;
    const start = this.#startsBefore(this.#end).find(fits);
    return start !== undefined && this.#takeFrom(start, { due: this.#words.phrase(start, this.#end) });
  }

  #takeDate(): boolean {
    return this.#takeDateWhere((at) => this.#is(at, ...DUE_WORDS) && this.#isDate(at, this.#end));
  }

  #followsName(end: number): boolean {
    return this.#startsBefore(end).some((start) => this.#clauseIn(start, end));
  }

  /** After a name the text is over. So "10 days" there is a date, and so is "in a jiffy", though it cannot be read. */
  #takeDateAfterName(): boolean {
    return this.#takeDateWhere(
      (at) => this.#followsName(at) && (this.#is(at, ...DUE_WORDS) || this.#isDate(at, this.#end)),
    );
  }

  /** "Private" is the text's in "Keep it private". It is a clause only after punctuation, a name or a date. */
  #takeSharing(): boolean {
    if ("shared" in this.#clauses) return false;
    for (const start of this.#startsBefore(this.#end)) {
      const wordAt = this.#after(start, "whom.and") ?? start;
      const afterShared = this.#after(wordAt, "pledge.shared");
      const shared =
        afterShared !== null && (this.#after(afterShared, "pledge.withPlayers") ?? afterShared) === this.#end;
      const isPrivate = this.#after(wordAt, "pledge.private") === this.#end;
      if ((shared || isPrivate) && this.#isSetOff(start)) return this.#takeFrom(start, { shared });
    }
    return false;
  }

  #isSetOff(start: number): boolean {
    const isDate = (at: number): boolean => this.#isDate(at, start);
    return this.#words.hasPauseBefore(start) || this.#followsName(start) || this.#startsBefore(start).some(isDate);
  }

  /** Tells whether a word of the text starts what looks like a clause that the line lacks. */
  #looksLikeClause(index: number): boolean {
    const afterTo = this.#after(index, ...TO);
    if (afterTo) {
      const isSure = this.#is(index, "pledge.to") && !this.#isEnglishArticle(index);
      return !("to" in this.#clauses) && index > this.#first && (isSure || this.#nameAt(afterTo) !== null);
    }
    if (this.#is(index, "pledge.from")) return !("from" in this.#clauses) && !this.#isSource(index);
    if (this.#is(index, "pledge.sureOwes")) return !("from" in this.#clauses);
    if (this.#is(index, "pledge.sureShared")) return index === this.#end - 1;
    if ("due" in this.#clauses || !this.#is(index, ...DUE_WORDS)) return false;
    const isOfTime = (at: number): boolean =>
      /^\d/.test(this.#words.bare(at)) ||
      this.#is(at, "date.moment") ||
      isUnitOfTime(this.#words.bare(at), this.#vocabulary);
    return this.#is(index, "date.sure") || range(index + 1, Math.min(index + 5, this.#end)).some(isOfTime);
  }

  /** Tells whether a "from" most likely says where something comes from, as in "Wine from the cellar". */
  #isSource(index: number): boolean {
    return this.#completesText(index) || this.#is(index + 1, "pledge.article", "pledge.determiner");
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
    const prepositions = [...new Set([first, ...last])].filter((at) => this.#is(at, ...MENTIONS));
    for (const start of new Set([first, ...prepositions])) {
      const name = this.#nameAt(this.#after(start, ...MENTIONS) ?? start);
      if (name) return { words: this.#words.phrase(start, name.end), side: name.side };
    }
    // Nobody has been found, but "She will hide them" and "A boat from the gild" still speak of who owes.
    const source = last.find((at) => this.#is(at, "pledge.from"));
    const start = this.#is(first + 1, "pledge.will") ? first : source;
    return start === undefined ? undefined : { words: this.#clauseFrom(start), side: null };
  }
}

/**
 * Reads a line in the language that makes sense of the most clauses. English wins a tie, so an English line is never
 * taken for another language. But if the user's `own` language does as well and reads the line differently, as Spanish
 * does "Pagar a Marta", the words that they differ on are reported as a doubt.
 */
export function parsePromise<Side>(line: string, lexicon: PromiseLexicon<Side>, own = ENGLISH): TypedPromise<Side> {
  const readings = [...new Set([ENGLISH, own, ...VOCABULARIES])].map((vocabulary) => {
    const parser = new PromiseParser(line, lexicon, vocabulary);
    return { promise: parser.parse(), evidence: parser.evidence };
  });
  const most = Math.max(...readings.map(({ evidence }) => evidence));
  const [first, second] = readings.filter(({ evidence }) => evidence === most).map(({ promise }) => promise);
  const best = first as TypedPromise<Side>;
  if (second?.vocabulary !== own) return best;
  const { text, doubt, mention } = second;
  if (text !== best.text) return { ...best, doubt: best.text.replace(text, "").trim() };
  return { ...(doubt && { doubt }), ...(mention && { mention }), ...best };
}

/** Splits a due date off the end of a promise's text, where the sides are chosen in another way. */
export function splitDueDate(line: string, isDate: PromiseLexicon<never>["isDate"]): { text: string; due?: string } {
  const lexicon = { sideNamed: () => null, hasRival: () => false, isDate };
  const splits = VOCABULARIES.map((vocabulary) => new PromiseParser(line, lexicon, vocabulary).parseDueDate());
  return splits.reduce((best, split) => (split.text.length < best.text.length ? split : best));
}
