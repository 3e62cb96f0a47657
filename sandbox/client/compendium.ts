import { DOCUMENT_OWNERSHIP_LEVELS, PACK_SETTING, USER_ROLES } from "../common/constants.ts";
import type { Data } from "../common/objects.ts";
import type { DocumentName } from "../common/protocol.ts";
import { Collection } from "./collection.ts";
import { currentUser, documentClasses, journal, packs, scenes, worldCollection } from "./collections.ts";
import type { Document } from "./documents/document.ts";
import type { User } from "./documents/small.ts";
import { settings } from "./settings.ts";

const [CORE, SETTING] = PACK_SETTING.split(".") as [string, string];

interface Configuration {
  locked?: boolean;
  ownership?: Partial<Record<keyof typeof USER_ROLES, keyof typeof DOCUMENT_OWNERSHIP_LEVELS>>;
}

const configurations = (): Record<string, Configuration> =>
  settings.get(CORE, SETTING) as Record<string, Configuration>;

export class Compendium {
  /** The sandbox holds them all; a module sees one only after asking for it. */
  readonly stored = new Collection<Document>();
  readonly #loaded = new Set<string>();
  readonly #locked: boolean;
  readonly collection: string;
  readonly title: string;
  readonly documentName: DocumentName;

  constructor(id: string, title: string, documentName: DocumentName, locked: boolean) {
    this.collection = id;
    this.title = title;
    this.documentName = documentName;
    this.#locked = locked;
  }

  get locked(): boolean {
    return configurations()[this.collection]?.locked ?? this.#locked;
  }

  get visible(): boolean {
    return this.getUserLevel(currentUser()) >= DOCUMENT_OWNERSHIP_LEVELS.OBSERVER;
  }

  /** A user has the best level of their own role and those below it. */
  getUserLevel(user: User): number {
    const { ownership = { PLAYER: "OBSERVER", ASSISTANT: "OWNER" } } = configurations()[this.collection] ?? {};
    const levels = Object.entries({ GAMEMASTER: "OWNER" as const, ...ownership })
      .filter(([role]) => user.role >= USER_ROLES[role as keyof typeof USER_ROLES])
      .map(([, level]) => DOCUMENT_OWNERSHIP_LEVELS[level]);
    return Math.max(DOCUMENT_OWNERSHIP_LEVELS.NONE, ...levels);
  }

  async configure(changes: Configuration): Promise<void> {
    const all = configurations();
    await settings.set(CORE, SETTING, { ...all, [this.collection]: { ...all[this.collection], ...changes } });
  }

  async getDocument(id: string): Promise<Document | null> {
    this.#loaded.add(id);
    return this.stored.get(id) ?? null;
  }

  async getDocuments(): Promise<Document[]> {
    for (const id of this.stored.keys()) this.#loaded.add(id);
    return this.stored.contents;
  }

  importDocument(document: Document): Promise<Document | undefined> {
    return documentClasses[this.documentName].create(
      { ...document.toObject(), folder: null },
      { pack: this.collection },
    );
  }

  /** The document if it has been loaded, and otherwise only its index entry. */
  peek(id: string): Document | Data | null {
    const document = this.stored.get(id);
    if (!document || this.#loaded.has(id)) return document ?? null;
    const { name, type, img } = document._source;
    return { _id: id, name, type, img, uuid: document.uuid, pack: this.collection };
  }
}

function inPack(uuid: string): { pack: Compendium | undefined; id: string } | null {
  const [prefix, scope, name, , id = ""] = uuid.split(".");
  return prefix === "Compendium" ? { pack: packs.get(`${scope}.${name}`), id } : null;
}

export function fromUuidSync(uuid: unknown): Document | Data | null {
  if (typeof uuid !== "string") return null;
  const entry = inPack(uuid);
  if (entry) return entry.pack?.peek(entry.id) ?? null;
  const [type = "", id, embedded, embeddedId, inner] = uuid.split(".");
  if (!embedded) return worldCollection(type)?.get(id) ?? null;
  if (type === "JournalEntry" && embedded === "JournalEntryPage") return journal.get(id)?.pages.get(embeddedId) ?? null;
  const scene = type === "Scene" ? scenes.get(id) : undefined;
  if (embedded === "Wall") return scene?.walls.get(embeddedId) ?? null;
  const token = embedded === "Token" ? scene?.tokens.get(embeddedId) : undefined;
  return (inner ? inner === "Actor" && token?.actor : token) || null;
}

export async function fromUuid(uuid: unknown): Promise<Document | null> {
  const entry = typeof uuid === "string" ? inPack(uuid) : null;
  return entry ? (entry.pack?.getDocument(entry.id) ?? null) : (fromUuidSync(uuid) as Document | null);
}
