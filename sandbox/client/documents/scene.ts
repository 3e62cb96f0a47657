import type { Data } from "../../common/objects.ts";
import type { DocumentName, Source } from "../../common/protocol.ts";
import { unmodelled } from "../../common/strict.ts";
import { drawScene } from "../canvas.ts";
import { Collection } from "../collection.ts";
import { scenes } from "../collections.ts";
import { sendCreate, sendDelete, sendUpdate } from "../writes.ts";
import { Document, type Context } from "./document.ts";
import { WallDocument } from "./small.ts";
import { TokenDocument } from "./token.ts";

export class Scene extends Document {
  static override documentName = "Scene" as const;

  declare active: boolean;
  declare width: number;
  declare height: number;
  declare grid: { size: number };
  declare background: { src: string | null };
  readonly tokens = new Collection<TokenDocument>();
  readonly walls = new Collection<WallDocument>();

  constructor(data: Data, context: Context = {}) {
    super(data, context);
    const { tokens = [], walls = [], ...source } = this._source;
    this._source = source;
    const inner = { parent: this, stored: context.stored };
    (tokens as Source[]).forEach((token, index) =>
      this.tokens.set(token._id ?? `${index}`, new TokenDocument(token, inner)),
    );
    (walls as Source[]).forEach((wall, index) => this.walls.set(wall._id ?? `${index}`, new WallDocument(wall, inner)));
  }

  get isView(): boolean {
    return scenes.viewed === this;
  }

  override toObject(): Source {
    const sources = (collection: Collection<Document>): Source[] => collection.map((document) => document.toObject());
    return { ...super.toObject(), tokens: sources(this.tokens), walls: sources(this.walls) };
  }

  override prepareUpdate(changes: Data): void {
    if ("tokens" in changes || "walls" in changes) unmodelled("updating tokens or walls through their scene");
  }

  getEmbeddedCollection(type: DocumentName): Collection<Document> {
    return type === "Token" ? this.tokens : type === "Wall" ? this.walls : unmodelled(`a scene's ${type} documents`);
  }

  createEmbeddedDocuments(type: DocumentName, data: Data[], options: Data = {}): Promise<Document[]> {
    this.getEmbeddedCollection(type);
    return sendCreate(type, data, { ...options, parent: this });
  }

  updateEmbeddedDocuments(type: DocumentName, updates: Data[], options: Data = {}): Promise<Document[]> {
    return sendUpdate(type, updates, { ...options, parent: this });
  }

  deleteEmbeddedDocuments(type: DocumentName, ids: string[], options: Data = {}): Promise<Document[]> {
    return sendDelete(type, ids, { ...options, parent: this });
  }

  async view(): Promise<this> {
    drawScene(this);
    return this;
  }

  async activate(): Promise<this> {
    await sendUpdate(
      "Scene",
      scenes.map((scene) => ({ _id: scene.id, active: scene === this })),
      {},
    );
    return this;
  }

  override afterUpdate(changes: Data): void {
    if (changes.active) drawScene(this);
  }

  override afterDelete(): void {
    for (const token of this.tokens) token.afterDelete();
    if (this.isView) drawScene(null);
  }
}
