import { DOCUMENT_OWNERSHIP_LEVELS } from "../../common/constants.ts";
import { applyChanges, deepClone, diffObject, expandObject, getProperty, type Data } from "../../common/objects.ts";
import type { Address, DocumentName, Source } from "../../common/protocol.ts";
import { knownFields, ownershipLevel, withDefaults } from "../../common/schema.ts";
import { unmodelled } from "../../common/strict.ts";
import type { Collection } from "../collection.ts";
import { addressIn, currentUser, documentClasses, packs, users } from "../collections.ts";
import { host, session, type Renderable } from "../host.ts";
import { sendCreate, sendDelete, sendUpdate, type WriteOptions } from "../writes.ts";
import type { User } from "./small.ts";

export interface Context {
  parent?: Document | null;
  pack?: string | null;
  /** The data comes from the world, so it is complete and nobody else holds it. */
  stored?: boolean;
}

function checkScope(scope: string): void {
  if (!["core", "world", session.system, host.module?.manifest.id].includes(scope)) {
    throw new Error(`Flag scope "${scope}" is not valid or not currently active`);
  }
}

export class Document {
  static documentName: DocumentName;

  static get implementation(): typeof Document {
    return documentClasses[this.documentName];
  }

  static async create(data: Data | Data[], options: WriteOptions = {}): Promise<Document | undefined> {
    const created = await this.createDocuments([data].flat(), options);
    return (Array.isArray(data) ? created : created[0]) as Document | undefined;
  }

  static createDocuments(data: Data[], options: WriteOptions = {}): Promise<Document[]> {
    return sendCreate(this.documentName, data, options);
  }

  static updateDocuments(updates: Data[], options: WriteOptions = {}): Promise<Document[]> {
    return sendUpdate(this.documentName, updates, options);
  }

  static deleteDocuments(ids: string[], options: WriteOptions = {}): Promise<Document[]> {
    return sendDelete(this.documentName, ids, options);
  }

  _source: Source;
  readonly parent: Document | null;
  readonly pack: string | null;
  readonly apps: Record<string, Renderable> = {};
  declare flags: Data;
  declare name: string;

  constructor(data: Data, { parent = null, pack = null, stored = false }: Context = {}) {
    this.parent = parent;
    this.pack = pack;
    this._source = stored ? (data as Source) : withDefaults(this.documentName, expandObject(data));
    this.initialize();
  }

  /** Fields are copies of the source, so changing one saves nothing. A getter of the same name takes precedence. */
  initialize(): void {
    const prototype = Object.getPrototypeOf(this) as object;
    for (const key in this._source) if (!(key in prototype)) (this as Data)[key] = deepClone(this._source[key]);
  }

  get id(): string {
    return this._source._id;
  }
  get documentName(): DocumentName {
    return (this.constructor as typeof Document).documentName;
  }

  get address(): Address {
    return addressIn(this.documentName, this.parent, this.pack);
  }

  get uuid(): string {
    const prefix = this.parent ? `${this.parent.uuid}.` : this.pack ? `Compendium.${this.pack}.` : "";
    return `${prefix}${this.documentName}.${this.id}`;
  }

  get isOwner(): boolean {
    return this.testUserPermission(currentUser(), "OWNER");
  }
  get limited(): boolean {
    return this.testUserPermission(currentUser(), "LIMITED", { exact: true });
  }
  get visible(): boolean {
    return this.testUserPermission(currentUser(), "LIMITED");
  }
  get hasPlayerOwner(): boolean {
    return users.some((user) => !user.isGM && this.testUserPermission(user, "OWNER"));
  }

  getUserLevel(user: User): number {
    return packs.get(this.pack)?.getUserLevel(user) ?? ownershipLevel(this._source, user.id);
  }

  testUserPermission(
    user: User,
    permission: keyof typeof DOCUMENT_OWNERSHIP_LEVELS | number,
    { exact = false } = {},
  ): boolean {
    const needed = typeof permission === "number" ? permission : DOCUMENT_OWNERSHIP_LEVELS[permission];
    const level = user.isGM ? DOCUMENT_OWNERSHIP_LEVELS.OWNER : this.getUserLevel(user);
    return exact ? level === needed : level >= needed;
  }

  toObject(): Source {
    return deepClone(this._source);
  }
  toJSON(): Source {
    return this.toObject();
  }
  toDragData(): Data {
    return { type: this.documentName, uuid: this.uuid };
  }

  clone(changes: Data = {}, { save = false } = {}): Document | Promise<Document | undefined> {
    const data = applyChanges({ ...this.toObject(), _id: null }, expandObject(changes));
    const Class = documentClasses[this.documentName];
    const context = { parent: this.parent, pack: this.pack };
    return save ? Class.create(data, context) : new Class(data, context);
  }

  updateSource(changes: Data): Data {
    const diff = diffObject(this._source, knownFields(this.documentName, expandObject(changes)));
    applyChanges(this._source, diff);
    this.initialize();
    return diff;
  }

  async update(changes: Data, options: WriteOptions = {}): Promise<Document | undefined> {
    const updates = [{ ...changes, _id: this.id }];
    return (await sendUpdate(this.documentName, updates, { ...options, parent: this.parent, pack: this.pack }))[0];
  }

  async delete(options: WriteOptions = {}): Promise<Document | undefined> {
    return (await sendDelete(this.documentName, [this.id], { ...options, parent: this.parent, pack: this.pack }))[0];
  }

  getFlag(scope: string, key: string): unknown {
    checkScope(scope);
    return getProperty(this.flags[scope], key);
  }

  async setFlag(scope: string, key: string, value: unknown): Promise<Document | undefined> {
    checkScope(scope);
    return this.update({ flags: { [scope]: { [key]: value } } });
  }

  async unsetFlag(scope: string, key: string): Promise<Document | undefined> {
    checkScope(scope);
    return this.update({ [`flags.${scope}.${key.replace(/[^.]+$/, "-=$&")}`]: null });
  }

  getEmbeddedCollection(type: DocumentName): Collection<Document> {
    return unmodelled(`${type} documents in this ${this.documentName}`);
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

  render(): void {
    for (const app of Object.values(this.apps)) app.render();
  }

  closeApps(): void {
    for (const app of Object.values(this.apps)) app.close();
  }

  /** Runs on the creating client before the preCreate hook, and throws if the data is invalid. */
  prepareCreate(_options: Data): void {}

  /** Runs on the updating client, and may amend the changes before they are compared with the source. */
  prepareUpdate(_changes: Data, _options: Data): void {}

  /** Runs on every client, to apply an update that the world has accepted. */
  receiveChanges(changes: Data): void {
    applyChanges(this._source, changes);
    this.initialize();
  }

  /** Runs on every client after the source has changed, before the hook. */
  afterUpdate(_changes: Data, options: Data): void {
    if (options.render !== false) this.render();
  }

  /** Runs on every client once the document is in its collection, before the hook. */
  afterCreate(_options: Data): void {}

  afterDelete(): void {
    this.closeApps();
  }
}
