import { DEFAULT_TOKEN } from "../../common/constants.ts";
import { applyChanges, deepClone, expandObject, type Data } from "../../common/objects.ts";
import { canvas, type Token } from "../canvas.ts";
import { folders, packs, scenes } from "../collections.ts";
import type { Compendium } from "../compendium.ts";
import { host, type Renderable } from "../host.ts";
import { sendDelta, type WriteOptions } from "../writes.ts";
import { Document } from "./document.ts";
import type { Folder } from "./small.ts";
import { TokenDocument } from "./token.ts";

export class Actor extends Document {
  static override documentName = "Actor" as const;
  static TYPES = ["character", "npc"];
  /** What a game system's data model fills in. */
  static template: Data = {};

  static getDefaultArtwork(_data: Data = {}): { img: string; texture: { src: string } } {
    return { img: DEFAULT_TOKEN, texture: { src: DEFAULT_TOKEN } };
  }

  declare type: string;
  declare img: string;
  declare system: Data;
  declare prototypeToken: Data;
  /** The unlinked tokens whose actors have been built on this one. */
  readonly dependents = new Set<TokenDocument>();
  #sheet: Renderable | undefined;

  override initialize(): void {
    super.initialize();
    this.system = applyChanges(deepClone((this.constructor as typeof Actor).template), this.system);
  }

  get isToken(): boolean {
    return this.parent !== null;
  }
  get token(): TokenDocument | null {
    return this.parent as TokenDocument | null;
  }
  get folder(): Folder | null {
    return folders.get(this._source.folder as string | null) ?? null;
  }
  get compendium(): Compendium | null {
    return packs.get(this.pack) ?? null;
  }
  get inCompendium(): boolean {
    return this.pack !== null;
  }
  get sheet(): Renderable {
    return (this.#sheet ??= host.createSheet(this));
  }

  getRollData(): Data {
    return this.system;
  }

  getActiveTokens(linked = false, asDocuments = false): (Token | TokenDocument)[] {
    const mine = ({ document }: Token): boolean =>
      this.token ? document === this.token : document.actorId === this.id && (!linked || document.actorLink);
    return canvas.tokens.placeables.filter(mine).map((token) => (asDocuments ? token.document : token));
  }

  async getTokenDocument(data: Data = {}): Promise<TokenDocument> {
    const source = applyChanges({ ...deepClone(this.prototypeToken), actorId: this.id }, expandObject(data));
    return new TokenDocument(source);
  }

  override async update(changes: Data, options: WriteOptions = {}): Promise<Document | undefined> {
    return this.token ? (await sendDelta(this, this.token, changes, options))[0] : super.update(changes, options);
  }

  override async delete(options: WriteOptions = {}): Promise<Document | undefined> {
    if (this.token) throw new Error("A token's actor cannot be deleted. Delete the token.");
    return super.delete(options);
  }

  override prepareCreate(): void {
    if (!this.name) throw new Error("An Actor needs a name.");
    if (!(this.constructor as typeof Actor).TYPES.includes(this.type))
      throw new Error(`"${this.type}" is not a valid type of Actor.`);
    if (!this.prototypeToken.name)
      this.updateSource({ prototypeToken: { name: this.name, texture: { src: this.img } } });
  }

  override afterUpdate(changes: Data, options: Data): void {
    super.afterUpdate(changes, options);
    for (const token of this.dependents) {
      if (!scenes.get(token.parent?.id)?.tokens.has(token.id)) continue;
      token.refreshActor();
      if (options.render !== false) token.actor?.render();
    }
  }

  override afterDelete(): void {
    super.afterDelete();
    for (const token of this.dependents) token.dropActor();
  }
}
