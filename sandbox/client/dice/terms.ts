import type { Data } from "../../common/objects.ts";
import { seeded } from "../../common/seeded.ts";

export interface DieResult {
  result: number;
  active: boolean;
  discarded?: boolean;
  exploded?: boolean;
  rerolled?: boolean;
  success?: boolean;
  count?: number;
}

const MOST_DICE = 999;
const COMPARISONS: Record<string, (face: number, target: number) => boolean> = {
  ">=": (face, target) => face >= target,
  "<=": (face, target) => face <= target,
  ">": (face, target) => face > target,
  "<": (face, target) => face < target,
};

/** Faces that a test wants next. */
export const queuedFaces: number[] = [];
let facesInHand = 0;
let chance = (): number => Math.random();

export function seedDice(seed: number): void {
  chance = seeded(seed);
}

export const Dice = {
  randomUniform(): number {
    const face = queuedFaces.shift();
    if (face === undefined) return chance();
    if (face < 1 || face > facesInHand) throw new Error(`A queued ${face} does not fit a d${facesInHand}.`);
    return 1 - (face - 0.5) / facesInHand;
  },
};

export class OperatorTerm {
  readonly operator: string;

  constructor({ operator }: { operator: string }) {
    this.operator = operator;
  }
  get formula(): string {
    return ` ${this.operator} `;
  }
  toJSON(): Data {
    return { class: "OperatorTerm", operator: this.operator };
  }
}

export class NumericTerm {
  readonly number: number;

  constructor({ number }: { number: number }) {
    this.number = number;
  }
  get formula(): string {
    return `${this.number}`;
  }
  get total(): number {
    return this.number;
  }
  toJSON(): Data {
    return { class: "NumericTerm", number: this.number };
  }
}

export class Die {
  number: number;
  readonly faces: number;
  readonly modifiers: string[];
  readonly results: DieResult[];
  readonly options: Data = {};

  constructor({
    number,
    faces,
    modifiers = [],
    results = [],
  }: {
    number: number;
    faces: number;
    modifiers?: string[];
    results?: DieResult[];
  }) {
    this.number = number;
    this.faces = faces;
    this.modifiers = modifiers;
    this.results = results;
  }

  get formula(): string {
    return `${this.number}d${this.faces}${this.modifiers.join("")}`;
  }
  get values(): number[] {
    return this.#active.map(({ result, count }) => count ?? result);
  }
  get total(): number {
    return this.values.reduce((sum, value) => sum + value, 0);
  }
  get #active(): DieResult[] {
    return this.results.filter(({ active }) => active);
  }

  evaluate(): void {
    if (this.number > MOST_DICE) throw new Error(`A term may not have more than ${MOST_DICE} dice.`);
    // dnd5e rolls the extra dice of advantage as part of the term, which then counts them in its number.
    if (this.modifiers.some((modifier) => modifier === "adv" || modifier === "dis")) this.number *= 2;
    for (let rolled = 0; rolled < this.number; rolled++) this.#roll();
    for (const modifier of this.modifiers) this.#modify(modifier);
  }

  #roll(): void {
    if (this.results.length > MOST_DICE) throw new Error("The dice explode without end.");
    facesInHand = this.faces;
    this.results.push({ result: Math.max(1, Math.ceil((1 - Dice.randomUniform()) * this.faces)), active: true });
  }

  #keep(count: number, highest: boolean): void {
    const ranked = this.#active.sort((a, b) => (highest ? b.result - a.result : a.result - b.result));
    for (const result of ranked.slice(Math.max(0, count))) Object.assign(result, { active: false, discarded: true });
  }

  #modify(modifier: string): void {
    const [, name = "", comparison = "", digits] = /^([a-z]+)([<>=]*)(\d+)?$/.exec(modifier) ?? [];
    const value = Number(digits ?? 1);
    if (name === "adv" || name === "dis") this.#keep(this.number / 2, name === "adv");
    else if (name.startsWith("k")) this.#keep(value, name !== "kl");
    else if (name.startsWith("d")) this.#keep(this.#active.length - value, name === "dl");
    else if (name.startsWith("x")) {
      for (const result of name === "x" ? this.results : [...this.results]) {
        if (!result.active || result.result !== Number(digits ?? this.faces)) continue;
        result.exploded = true;
        this.#roll();
      }
    } else if (name === "cs") {
      for (const result of this.results) {
        result.success = COMPARISONS[comparison]?.(result.result, value) ?? result.result === Number(digits);
        result.count = Number(result.success);
      }
    } else {
      const beyond = ({ result }: DieResult): boolean => (name === "min" ? result < value : result > value);
      for (const result of this.results.filter(beyond)) Object.assign(result, { count: value, rerolled: true });
    }
  }

  toJSON(): Data {
    return { class: "Die", number: this.number, faces: this.faces, modifiers: this.modifiers, results: this.results };
  }
}

export type Term = Die | NumericTerm | OperatorTerm;

export function createTerm(data: Data): Term {
  if ("operator" in data) return new OperatorTerm(data as never);
  return data.faces === undefined ? new NumericTerm(data as never) : new Die(data as never);
}
