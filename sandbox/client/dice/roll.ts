import { getProperty, type Data } from "../../common/objects.ts";
import { escapeHTML } from "../../common/text.ts";
import { documentClasses } from "../collections.ts";
import { audience, currentMode, modeKey, requestedMode } from "../modes.ts";
import { interactiveRolls } from "../probe.ts";
import { parseFormula } from "./grammar.ts";
import { createTerm, Die, OperatorTerm, type Term } from "./terms.ts";

export class Roll {
  /** The classes that a stored roll may name. */
  static readonly classes: (typeof Roll)[] = [Roll];

  static create(formula: string, data?: Data, options?: Data): Roll {
    return new Roll(formula, data, options);
  }

  static fromJSON(json: string): Roll {
    return Roll.fromData(JSON.parse(json) as Data);
  }

  static fromData(data: Data): Roll {
    const Class = Roll.classes.find(({ name }) => name === data.class) ?? Roll;
    const roll = new Class("0", {}, data.options as Data);
    roll.terms = (data.terms as Data[]).map(createTerm);
    if (data.evaluated) roll.#total = data.total as number;
    return roll;
  }

  terms: Term[];
  readonly data: Data;
  readonly options: Data;
  #total: number | undefined;

  constructor(formula: string, data: Data = {}, options: Data = {}) {
    const filled = formula.replace(/@([\w.-]+)/g, (_, path: string) => String(getProperty(data, path) ?? 0));
    this.terms = parseFormula(filled).map(createTerm);
    this.data = data;
    this.options = options;
  }

  get formula(): string {
    return this.terms
      .map(({ formula }) => formula)
      .join("")
      .trim();
  }
  get total(): number | undefined {
    return this.#total;
  }
  get _evaluated(): boolean {
    return this.#total !== undefined;
  }
  get dice(): Die[] {
    return this.terms.filter((term) => term instanceof Die);
  }

  async evaluate({ allowInteractive = true } = {}): Promise<this> {
    if (this._evaluated) throw new Error("This Roll has already been evaluated.");
    if (allowInteractive) interactiveRolls.push(this.formula);
    for (const die of this.dice) die.evaluate();
    let sign = 1;
    let total = 0;
    for (const term of this.terms) {
      if (term instanceof OperatorTerm) sign = term.operator === "-" ? -1 : 1;
      else total += sign * term.total;
    }
    this.#total = total;
    return this;
  }

  async render({ isPrivate = false } = {}): Promise<string> {
    const faces = this.dice.flatMap(({ faces, results }) =>
      results.map(
        ({ result, active }) =>
          `<li class="roll die d${Number(faces)}${active ? "" : " discarded"}">${Number(result)}</li>`,
      ),
    );
    return `<div class="dice-roll"><div class="dice-result">
      <div class="dice-formula">${isPrivate ? "???" : escapeHTML(this.formula)}</div>
      ${isPrivate ? "" : `<ol class="dice-rolls">${faces.join("")}</ol>`}
      <div class="dice-total">${isPrivate ? "?" : Number(this.total)}</div>
    </div></div>`;
  }

  async toMessage(given: Data | null = {}, options: Data = {}): Promise<unknown> {
    if (!this._evaluated) await this.evaluate();
    const mode = requestedMode(options) ?? currentMode();
    const data: Data = { content: String(this.total), ...given, rolls: [JSON.stringify(this)] };
    if (options.create === false) return { ...data, ...audience(mode, data.whisper as unknown[] | undefined) };
    return documentClasses.ChatMessage.create(data, { [modeKey()]: mode });
  }

  toJSON(): Data {
    const { options, formula, total } = this;
    const terms = this.terms.map((term) => term.toJSON());
    return { class: this.constructor.name, options, dice: [], formula, terms, total, evaluated: this._evaluated };
  }
}
